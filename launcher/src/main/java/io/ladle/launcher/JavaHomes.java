package io.ladle.launcher;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Locates the older JDKs that PDI runs on. */
public final class JavaHomes {
  private JavaHomes() {}

  /**
   * The home of a Java version: {@code JAVA<version>_HOME}, else this JVM's if it has that version,
   * else {@code ~/.cache/ladle/jdk<version>}, where {@code .ci/run} installs it.
   */
  public static Optional<Path> findHome(int javaVersion) {
    String configuredHome = System.getenv().getOrDefault(getVariableName(javaVersion), "");
    if (!configuredHome.isBlank()) {
      return Optional.of(Path.of(configuredHome).toAbsolutePath());
    }
    if (javaVersion == Runtime.version().feature()) {
      return Optional.of(Path.of(System.getProperty("java.home")));
    }
    return Optional.of(Path.of(System.getProperty("user.home"), ".cache/ladle/jdk" + javaVersion))
        .filter(home -> Files.isExecutable(home.resolve("bin/java")));
  }

  /** The environment variable that selects the home of a Java version. */
  public static String getVariableName(int javaVersion) {
    return "JAVA" + javaVersion + "_HOME";
  }
}
