package io.ladle.entries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.fixtures.Relay;
import io.ladle.fixtures.http.Call;
import io.ladle.fixtures.http.TestHttpServer.Handler;
import io.ladle.fixtures.s3.TestS3;
import io.ladle.pipeline.Previous;
import io.ladle.pipeline.testing.TestRun;
import io.ladle.settings.Values;
import io.ladle.storage.StoppedException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One large file, on connections that each carry little. */
class DownloadRangesTest extends DownloadTestBase {
  private static final int MIB = 1 << 20;
  private static final long RATE = 80_000_000;
  private static final byte[] FILE = random(1, 73 * MIB + 12_345);

  private static void serve(Call call, byte[] content, String version) throws IOException {
    serve(call, content, version, RATE);
  }

  private static void serve(Call call, byte[] content, String version, long bytesPerSecond)
      throws IOException {
    call.atRate(bytesPerSecond)
        .serve(
            content.length,
            (offset, length, out) -> out.write(content, (int) offset, (int) length),
            List.of("ETag: \"" + version + "\""));
  }

  /** The handler takes the nth range that has an end, from 1. Any other request is served. */
  private String fileWhoseRange(int nth, Handler handler) {
    AtomicInteger ranges = new AtomicInteger();
    return server.on(
        "/big",
        call -> {
          if (isBounded(call) && ranges.incrementAndGet() == nth) {
            handler.handle(call);
          } else {
            serve(call, FILE, "1");
          }
        });
  }

  private String file() {
    return server.on("/big", call -> serve(call, FILE, "1"));
  }

  private static boolean isBounded(Call call) {
    return call.headers().getOrDefault("Range", "").matches("bytes=\\d+-\\d+");
  }

  private long boundedRanges() {
    return server.calls().stream().filter(DownloadRangesTest::isBounded).count();
  }

  private void assertLanded(byte[] content) throws IOException {
    assertThat(target.toFile().list()).as(run.log()).containsExactly("big");
    assertThat(Arrays.mismatch(Files.readAllBytes(target.resolve("big")), content)).isEqualTo(-1);
  }

  @Test
  void comesInRangesAndPassesItsChecksum() throws Exception {
    // Ranges start only if the connection is slower than the hashing, whose speed can be below
    // RATE.
    String url =
        server.on("/big", call -> serve(call, FILE, "1", isBounded(call) ? RATE : RATE / 8));
    assertThat(download(url, "checksum", hex("MD5", FILE)).errors()).isZero();
    assertLanded(FILE);
    assertThat(boundedRanges()).isGreaterThan(3);
  }

  @Test
  void keepsWithinTheRequestsThatItMayHave() throws IOException {
    download(file(), "parallel", "4");
    assertLanded(FILE);
    assertThat(server.calls()).hasSize(1);
  }

  @Test
  void aSignedUrlIsAskedOnlyOnce() throws IOException {
    download(file() + "?expires=1");
    assertLanded(FILE);
    assertThat(server.calls()).hasSize(1);
  }

  @Test
  void aUrlThatServesOnlyOneRequestIsReadToItsEnd() throws IOException {
    download(server.on("/big", call -> serve(call, FILE, "1"), call -> call.respond(403)));
    assertLanded(FILE);
    assertThat(boundedRanges()).isPositive();
  }

  @ParameterizedTest
  @ValueSource(strings = {"refused", "cut", "ignored"})
  void aRangeThatFailsLosesNothing(String how) throws IOException {
    download(
        fileWhoseRange(
            5,
            call -> {
              switch (how) {
                case "refused" -> call.respond(403);
                case "cut" -> serve(call.cutAfter(MIB), FILE, "1");
                default -> call.respond(200, FILE, "ETag: \"1\"");
              }
            }));
    assertLanded(FILE);
    assertThat(boundedRanges()).isGreaterThanOrEqualTo(5);
  }

  @Test
  void aFileThatChangesBetweenRangesIsFetchedAnew() throws IOException {
    byte[] newer = random(2, FILE.length);
    AtomicBoolean changed = new AtomicBoolean();
    download(
        server.on(
            "/big",
            call -> {
              changed.compareAndSet(false, boundedRanges() >= 5);
              serve(call, changed.get() ? newer : FILE, changed.get() ? "2" : "1");
            }));
    assertLanded(newer);
  }

  @Test
  void stopEndsARangeThatStallsAndTheNextRunGoesOn() throws IOException {
    String url =
        fileWhoseRange(
            5,
            call -> {
              run.cancellation.cancel();
              call.stall();
            });
    assertThatThrownBy(() -> download(url)).isInstanceOf(StoppedException.class);
    run = new TestRun(home);
    download(url);
    assertLanded(FILE);
    assertThat(run.log()).contains("Going on with " + url + " after");
  }

  @Test
  void anObjectComesInRangesToo() throws IOException {
    TestS3 s3 = TestS3.shared();
    s3.put("ranges/big", FILE);
    try (Relay network = new Relay(s3.port()).atRate(RATE)) {
      s3.writeDataSource(run.dataSourceFolder(), "lake", "endpoint", "http://" + network.address());
      Values copy =
          Values.of(
              "source", "ranges/big", "source_datasource", "lake", "directory", target.toString());
      assertThat(run.run(new HdfsWriter(), copy, Previous.NOTHING).errors()).isZero();
    } finally {
      s3.delete("ranges/big");
    }
    assertLanded(FILE);
    assertThat(run.log()).contains("ranges at a time").doesNotContain("with one connection");
  }
}
