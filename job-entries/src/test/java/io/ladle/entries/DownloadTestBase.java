package io.ladle.entries;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.fixtures.http.TestHttpServer;
import io.ladle.formats.Column;
import io.ladle.pipeline.Outcome;
import io.ladle.pipeline.Previous;
import io.ladle.pipeline.Row;
import io.ladle.pipeline.testing.TestRun;
import io.ladle.settings.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A loopback server, a target folder, and short ways to run a download and look at its result. */
@Timeout(60)
abstract class DownloadTestBase {
  static final String[] FILENAME_AND_URL = {"filename", "url"};

  @TempDir Path home;
  @AutoClose TestHttpServer server;
  Path target;
  TestRun run;

  @BeforeEach
  void startServer() throws IOException {
    server = TestHttpServer.start();
    target = home.resolve("target");
    run = new TestRun(home);
  }

  Values settings(String... keysAndTexts) {
    Values values = Values.of(keysAndTexts);
    return values.keys().contains("target") ? values : values.with("target", target.toString());
  }

  Outcome download(Values values, Previous previous) throws IOException {
    return run.run(new HttpDownload(), values, previous);
  }

  /** Downloads one row with this URL. */
  Outcome download(String url, String... keysAndTexts) throws IOException {
    return download(settings(keysAndTexts), urls(url));
  }

  /** Downloads one row with this file name and URL. */
  Outcome downloadAs(String name, String url, String... keysAndTexts) throws IOException {
    return download(
        settings(keysAndTexts).with("file_name", "${FILENAME}"),
        TestRun.rows(FILENAME_AND_URL, new String[] {name, url}));
  }

  static Previous urls(String... urls) {
    return TestRun.rows(
        new String[] {"url"},
        Stream.of(urls).map(url -> new String[] {url}).toArray(String[][]::new));
  }

  static Values withHeader(Values values, String name, String value) {
    List<Values> rows = new ArrayList<>(values.rows(HttpDownload.URLS.headers));
    rows.add(Values.of("name", name, "value", value));
    return values.withRows("headers", rows);
  }

  static List<Object> column(Outcome outcome, String name) {
    List<Object> values = new ArrayList<>();
    for (Row row : outcome.rows().orElseThrow()) {
      values.add(row.values()[row.columns().stream().map(Column::name).toList().indexOf(name)]);
    }
    return values;
  }

  static List<Object> statuses(Outcome outcome) {
    return column(outcome, "download_status");
  }

  /** The error of the one failed row. */
  static String error(Outcome outcome) {
    assertThat(outcome.errors()).isEqualTo(1);
    return (String) column(outcome, "download_error").get(statuses(outcome).indexOf("failed"));
  }

  /** Every file under the target, temporary ones too, with its text. */
  Map<String, String> files() throws IOException {
    Map<String, String> files = new TreeMap<>();
    if (Files.exists(target)) {
      try (Stream<Path> paths = Files.walk(target)) {
        for (Path file : paths.filter(Files::isRegularFile).toList()) {
          files.put(
              target.relativize(file).toString(), new String(Files.readAllBytes(file), UTF_8));
        }
      }
    }
    return files;
  }

  void assertOnlyFile(String name, byte[] content) throws IOException {
    assertThat(files().keySet()).as(run.log()).containsExactly(name);
    assertThat(Arrays.mismatch(Files.readAllBytes(target.resolve(name)), content)).isEqualTo(-1);
  }

  void existing(String name, String text) throws IOException {
    Files.writeString(Files.createDirectories(target).resolve(name), text);
  }

  static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }

  static byte[] random(long seed, int size) {
    byte[] bytes = new byte[size];
    new SplittableRandom(seed).nextBytes(bytes);
    return bytes;
  }

  static byte[] gzip(byte[] content) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(content);
    }
    return packed.toByteArray();
  }

  static String hex(String algorithm, byte[] content) throws Exception {
    byte[] digest = MessageDigest.getInstance(algorithm).digest(content);
    return String.format("%0" + 2 * digest.length + "x", new BigInteger(1, digest));
  }

  static void await(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      Thread.sleep(10);
    }
  }
}
