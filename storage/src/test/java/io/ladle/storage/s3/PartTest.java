package io.ladle.storage.s3;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class PartTest {
  @Test
  @EnabledOnOs(OS.LINUX)
  void encryptsItsTemporaryFile() throws IOException {
    byte[] block = "confidential".repeat(20_000).getBytes(ISO_8859_1);
    try (Part part = new Part()) {
      while (part.isInMemory()) {
        part.write(block, 0, block.length);
      }
      part.write(block, 0, block.length);
      assertThat(readTemporaryFile().length()).isGreaterThan(block.length / 2);
      assertThat(readTemporaryFile().indexOf("confidential")).isEqualTo(-1);
      try (InputStream body = part.body("text/plain").contentStreamProvider().newStream()) {
        body.skipNBytes(part.size() - block.length);
        assertThat(body.readAllBytes()).isEqualTo(block);
      }
    }
  }

  /** The file is unlinked, so only its descriptor leads to it. */
  private static String readTemporaryFile() throws IOException {
    for (File descriptor : new File("/proc/self/fd").listFiles()) {
      Path link = descriptor.toPath();
      try {
        if (Files.readSymbolicLink(link).toString().contains("ladle-part")) {
          return Files.readString(link, ISO_8859_1);
        }
      } catch (NoSuchFileException e) {
        // The descriptor was closed after the listing.
      }
    }
    return "";
  }
}
