package io.ladle.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** A real host with the built zip unpacked as a plugin. Each run is a process of its own. */
public abstract class Engine {
  /** How a run ended. */
  public record Execution(int exitCode, String log) {}

  private final Path folder;
  private final List<String> javaOptions = new ArrayList<>();

  /**
   * @param folder takes the plugin and all that the engine writes; it has no space in its path
   */
  Engine(Family family, Path folder) throws IOException {
    this.folder = Files.createDirectories(folder).toAbsolutePath();
    try (ZipInputStream zip =
        new ZipInputStream(
            new BufferedInputStream(Files.newInputStream(Project.zip(family.folder())), 1 << 16))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        Path file = plugins().resolve(entry.getName());
        Files.createDirectories(requireNonNull(file.getParent()));
        if (!entry.isDirectory()) {
          Files.copy(zip, file, StandardCopyOption.REPLACE_EXISTING);
        }
      }
    }
  }

  public abstract Family family();

  /** The host's own jars. */
  public abstract List<Path> classPath() throws IOException;

  /** The command that runs a file. Each value is both a parameter and a variable. */
  public abstract ProcessBuilder command(Path file, Map<String, String> values) throws IOException;

  /**
   * The command that runs a main class inside the host, as the host's own programs are run.
   *
   * @param more folders of classes, and jars, to add to the host's
   */
  public abstract ProcessBuilder program(String mainClass, List<Path> more) throws IOException;

  /** Adds options for the JVM of every later run, such as {@code -Xmx256m}. */
  public final Engine withJavaOptions(String... options) {
    Collections.addAll(javaOptions, options);
    return this;
  }

  /** Runs the host on this JDK from now on. */
  public abstract Engine withJavaHome(Path javaHome);

  /** Runs a file to its end, and keeps its log. */
  public final Execution run(Path file, Map<String, String> values)
      throws IOException, InterruptedException {
    Path log = Files.createTempFile(folder, "run", ".log");
    Process process =
        command(file, values).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      return new Execution(process.waitFor(), new String(Files.readAllBytes(log), UTF_8));
    } finally {
      end(process);
    }
  }

  /** Ends a run that is still going. PDI's JVM is a grandchild of the process that was started. */
  public static void end(Process process) {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
  }

  /** The folder that holds the plugin's folder. */
  public final Path plugins() {
    return folder.resolve("plugins");
  }

  final Path folder() {
    return folder;
  }

  /** The JVM's options as one argument. PDI's scripts would split a value that has a space. */
  final String optionFile(List<String> more) throws IOException {
    List<String> lines =
        Stream.concat(more.stream(), javaOptions.stream())
            .map(option -> option.replaceAll("[\\\\\"]", "\\\\$0").replace("\n", "\\n"))
            .map(option -> '"' + option + '"')
            .toList();
    return "@" + Files.write(Files.createTempFile(folder, "java", ".options"), lines);
  }
}
