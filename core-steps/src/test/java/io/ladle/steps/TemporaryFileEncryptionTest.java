package io.ladle.steps;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.crypto.tink.subtle.AesGcmHkdfStreaming;
import io.ladle.fixtures.files.ExcelFiles;
import io.ladle.fixtures.files.ParquetFiles;
import io.ladle.fixtures.http.TestHttpServer;
import io.ladle.settings.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Inspects the open temporary file, which is what would stay on disk if the JVM were killed. */
@EnabledOnOs(OS.LINUX)
class TemporaryFileEncryptionTest extends BinaryInputTestBase {
  private static final String KEY = "0123456789abcdef".repeat(4);
  private static final int MIN_SPOOLED_BYTES = 128 << 10;

  @ParameterizedTest
  @CsvSource({"a.xlsx,excel", "a.zip,csv", "a.parquet,parquet"})
  void spoolsDecryptedFileWithoutPlaintext(String name, String format) throws Exception {
    List<List<Object>> rows =
        Stream.generate(new Random(1)::nextLong)
            .limit(100)
            .map(seed -> List.<Object>of(createRandomText(seed)))
            .toList();
    byte[] plaintext = createFile(name, rows);
    byte[] encrypted = encrypt(plaintext);
    CompletableFuture<byte[]> spooled = new CompletableFuture<>();
    try (TestHttpServer server = TestHttpServer.start()) {
      String url =
          server.on(
              "/" + name + ".enc",
              call ->
                  call.serve(
                      encrypted.length,
                      (offset, length, out) -> {
                        out.write(encrypted, 0, encrypted.length - 1);
                        out.flush();
                        spooled.complete(waitForTemporaryFile());
                        out.write(encrypted[encrypted.length - 1]);
                      },
                      List.of()));
      Values settings =
          Values.of(
                  "path", url, "format", format, "decryption", "aes-256-gcm", "decryption_key", KEY)
              .withRows("fields", List.of(Values.of("name", "text", "index", "0")));
      assertThat(readRows(settings)).isEqualTo(rows);
    }
    String onDisk = new String(spooled.get(), ISO_8859_1);
    assertThat(onDisk.length()).isGreaterThanOrEqualTo(MIN_SPOOLED_BYTES);
    for (int offset = 0; offset < MIN_SPOOLED_BYTES; offset += 4096) {
      assertThat(onDisk.indexOf(new String(plaintext, offset, 16, ISO_8859_1))).isEqualTo(-1);
    }
  }

  private static String createRandomText(long seed) {
    byte[] bytes = new byte[10_000];
    new Random(seed).nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }

  private byte[] createFile(String name, List<List<Object>> rows) throws IOException {
    Path file = directory.resolve(name);
    List<String> texts = rows.stream().map(row -> (String) row.getFirst()).toList();
    if (name.endsWith(".zip")) {
      return Inputs.zip("a.csv", String.join("\n", texts));
    } else if (name.endsWith(".xlsx")) {
      ExcelFiles.write(file, book -> ExcelFiles.addSheet(book, "Data", List.of(), rows));
    } else {
      ParquetFiles.write(
          file,
          "required binary text (STRING);",
          rows.size(),
          writer -> {},
          (row, number) -> row.add(0, texts.get((int) number)));
    }
    return Files.readAllBytes(file);
  }

  private static byte[] encrypt(byte[] plaintext) throws IOException, GeneralSecurityException {
    ByteArrayOutputStream encrypted = new ByteArrayOutputStream();
    try (OutputStream out =
        new AesGcmHkdfStreaming(HexFormat.of().parseHex(KEY), "HmacSha256", 32, 4096, 0)
            .newEncryptingStream(encrypted, new byte[0])) {
      out.write(plaintext);
    }
    return encrypted.toByteArray();
  }

  /** Returns the content of a temporary file, even an unlinked one, or nothing after a timeout. */
  private static byte[] waitForTemporaryFile() throws IOException {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(30);
    while (System.nanoTime() < deadline) {
      try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
        for (Path descriptor : descriptors.toList()) {
          try {
            if (Files.readSymbolicLink(descriptor).toString().matches(".*/ladle-\\d+\\.tmp.*")
                && Files.size(descriptor) >= MIN_SPOOLED_BYTES) {
              return Files.readAllBytes(descriptor);
            }
          } catch (NoSuchFileException e) {
            // The descriptor was closed after the listing.
          }
        }
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
    }
    return new byte[0];
  }
}
