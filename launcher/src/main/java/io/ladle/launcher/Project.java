package io.ladle.launcher;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The checkout, and what its build has left. */
public final class Project {
  private Project() {}

  /** The folder that the property {@code ladle.home} names, or else the one we are working in. */
  public static Path root() {
    Path start = Path.of(System.getProperty("ladle.home", "")).toAbsolutePath();
    for (Path folder = start; folder != null; folder = folder.getParent()) {
      if (Files.isRegularFile(folder.resolve("assembly/pom.xml"))) {
        return folder;
      }
    }
    throw new IllegalStateException(start + " is not inside Ladle's checkout");
  }

  /** The newest built zip for {@code pdi} or {@code hop}. */
  public static Path zip(String host) throws IOException {
    Path target = Files.createDirectories(root().resolve("assembly/target"));
    try (Stream<Path> files = Files.list(target)) {
      return files
          .filter(file -> file.getFileName().toString().matches("ladle-" + host + "-.*\\.zip"))
          .max(Comparator.comparingLong(file -> file.toFile().lastModified()))
          .orElseThrow(() -> new IOException("There is no zip in " + target + ": run mvn package"));
    }
  }

  /** The installations in PDI_HOME, which is a list of paths. */
  public static List<Path> namedPdiHomes() {
    return Arrays.stream(System.getenv().getOrDefault("PDI_HOME", "").split(File.pathSeparator))
        .filter(home -> !home.isBlank())
        .map(home -> Path.of(home).toAbsolutePath())
        .toList();
  }

  /**
   * Returns the jars of stock Hop plugins that are not on Maven Central, from the directory that
   * HOP_PLUGIN_JARS names, or else from {@code ~/pdi/hop-plugins}.
   */
  public static List<Path> findHopPluginJars() throws IOException {
    Path directory =
        Path.of(
            System.getenv()
                .getOrDefault(
                    "HOP_PLUGIN_JARS", System.getProperty("user.home") + "/pdi/hop-plugins"));
    if (!Files.isDirectory(directory)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(directory)) {
      return files.filter(file -> file.toString().endsWith(".jar")).sorted().toList();
    }
  }

  /** The installations in PDI_HOME, or else those under {@code ~/pdi}. */
  public static List<Path> pdiHomes() throws IOException {
    Path usual = Path.of(System.getProperty("user.home"), "pdi");
    if (!namedPdiHomes().isEmpty() || !Files.isDirectory(usual)) {
      return namedPdiHomes();
    }
    try (Stream<Path> homes = Files.list(usual)) {
      return homes.filter(home -> Files.exists(home.resolve("kitchen.sh"))).sorted().toList();
    }
  }
}
