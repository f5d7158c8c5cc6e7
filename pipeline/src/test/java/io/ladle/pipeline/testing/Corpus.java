package io.ladle.pipeline.testing;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.nio.file.Path;

/** Public test files, which are not part of the repository. */
public final class Corpus {
  private static final String PROPERTY = "ladle.corpus";

  private Corpus() {}

  /** Returns a file or directory of the corpus. Skips the test if no corpus is configured. */
  public static Path getFile(String relativePath) {
    String directory = System.getProperty(PROPERTY, "");
    assumeFalse(directory.isEmpty(), "-D" + PROPERTY + "=DIRECTORY is not set");
    return Path.of(directory, relativePath);
  }
}
