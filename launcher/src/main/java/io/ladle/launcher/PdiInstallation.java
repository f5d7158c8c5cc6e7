package io.ladle.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An installed PDI.
 *
 * @param home the directory that contains {@code kitchen.sh}
 * @param version the major and minor version, such as {@code 9.4}
 */
public record PdiInstallation(Path home, String version) {
  private static final Pattern ENGINE_JAR = Pattern.compile("kettle-engine-(\\d+\\.\\d+).*\\.jar");

  /**
   * Reads the version from the name of the engine's jar.
   *
   * @throws IOException if {@code home} is not a PDI installation
   */
  public static PdiInstallation fromHome(Path home) throws IOException {
    if (!Files.isRegularFile(home.resolve("kitchen.sh"))) {
      throw new IOException(
          "kitchen.sh not found in " + home + ". Set PDI_HOME to PDI's installation directory.");
    }
    try (Stream<Path> jars = Files.list(home.resolve("lib"))) {
      Matcher engineJar =
          jars.map(jar -> ENGINE_JAR.matcher(jar.getFileName().toString()))
              .filter(Matcher::matches)
              .findAny()
              .orElseThrow(
                  () -> new IOException("kettle-engine jar not found in " + home + "/lib"));
      return new PdiInstallation(home.toRealPath(), engineJar.group(1));
    }
  }

  public int getMajorVersion() {
    return Integer.parseInt(version.substring(0, version.indexOf('.')));
  }

  /** The Java versions on which Ladle is tested with this PDI. The first is the default. */
  public List<Integer> getJavaVersions() {
    return switch (getMajorVersion()) {
      case 9 -> List.of(11);
      case 10 -> List.of(17);
      default -> List.of(21, 25);
    };
  }
}
