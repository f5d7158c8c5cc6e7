package io.ladle.assembly;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

final class FileTrees {
  private FileTrees() {}

  /** Returns the text of every file below a directory, hidden files included, by relative path. */
  static Map<String, String> readTree(Path directory) throws IOException {
    Map<String, String> texts = new TreeMap<>();
    if (Files.exists(directory)) {
      try (Stream<Path> files = Files.walk(directory)) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          texts.put(directory.relativize(file).toString(), Files.readString(file));
        }
      }
    }
    return texts;
  }
}
