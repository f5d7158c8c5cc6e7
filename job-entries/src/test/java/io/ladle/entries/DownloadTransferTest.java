package io.ladle.entries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.fixtures.http.Call;
import io.ladle.fixtures.http.TestHttpServer.Handler;
import io.ladle.pipeline.Outcome;
import io.ladle.pipeline.Previous;
import io.ladle.settings.Values;
import io.ladle.storage.StoppedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Servers that fail, stall, cut and change their files. */
class DownloadTransferTest extends DownloadTestBase {
  private static final byte[] BODY = random(1, 300_000);
  private static final byte[] OTHER = random(2, 300_000);
  private static final byte[] LARGE = random(3, 9 << 20);

  @Test
  void aMissingFileLeavesTheOldOneIntact() throws Exception {
    existing("a.csv", "old");
    assertThat(error(download(server.url("/a.csv")))).contains("/a.csv", "404", "on_missing");
    assertThat(files()).isEqualTo(Map.of("a.csv", "old"));
    assertThat(server.calls()).hasSize(1);
  }

  @Test
  void aBrokenTransferLeavesTheOldOneIntact() throws Exception {
    existing("a.csv", "old");
    String url = server.on("/a.csv", call -> call.cutAfter(10).serve(BODY));
    assertThat(error(download(url, "retries", "1")))
        .contains("/a.csv", "closed after 10 of", "tried 2 times");
    assertThat(files()).isEqualTo(Map.of("a.csv", "old"));
  }

  @Test
  void aShortBodyGoesOnFromItsOffset() throws Exception {
    download(server.on("/a", call -> call.cutAfter(1000).serve(BODY), call -> call.serve(BODY)));
    assertOnlyFile("a", BODY);
    assertThat(server.calls().get(1).headers()).containsEntry("Range", "bytes=1000-");
  }

  @Test
  void progressEarnsTheTriesBack() throws Exception {
    download(server.on("/a", call -> call.cutAfter(110_000).serve(BODY)), "retries", "1");
    assertOnlyFile("a", BODY);
  }

  @ParameterizedTest
  @ValueSource(strings = {"5\r\nhel", "5\r\nhello\r\n", "5\r\nhello\r\n6"})
  void aCutInChunksIsNeverTakenForTheEnd(String chunks) throws Exception {
    String head = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n";
    Handler cut = call -> call.raw(head + chunks);
    assertThat(error(download(server.on("/a", cut), "retries", "0"))).contains("/a");
    assertThat(files()).isEmpty();

    download(
        server.on("/a", cut, call -> call.raw(head + "5\r\nhello\r\n6\r\n world\r\n0\r\n\r\n")));
    assertOnlyFile("a", bytes("hello world"));
  }

  @Test
  void passingTroubleIsRetried() throws Exception {
    List<String> urls = new ArrayList<>();
    for (int status : new int[] {500, 502, 503, 504, 408, 429}) {
      urls.add(
          server.on(
              "/" + status,
              call -> call.respond(status, bytes("error page")),
              call -> call.serve(BODY)));
    }
    urls.add(server.on("/reset", Call::reset, call -> call.serve(BODY)));
    Outcome outcome = download(settings(), urls(urls.toArray(String[]::new)));
    assertThat(statuses(outcome)).hasSize(7).containsOnly("downloaded");
    assertThat(column(outcome, "download_bytes")).containsOnly((long) BODY.length);
  }

  @ParameterizedTest
  @ValueSource(ints = {500, 503})
  void theTriesAreCountedAndBackOff(int status) throws Exception {
    assertThat(error(download(server.on("/a", call -> call.respond(status)), "retries", "2")))
        .contains("" + status, "tried 3 times");
    assertThat(server.calls()).hasSize(3);
    assertThat(gapBefore(2)).isGreaterThanOrEqualTo(Duration.ofMillis(500));
  }

  @ParameterizedTest
  @ValueSource(ints = {400, 401, 403, 202, 304, 501})
  void otherAnswersFailAtOnce(int status) throws Exception {
    assertThat(error(download(server.on("/a", call -> call.respond(status)))))
        .contains("HTTP " + status);
    assertThat(server.calls()).hasSize(1);
    assertThat(files()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "Sun, 06 Nov 1994 08:49:38 GMT"})
  void retryAfterIsWaitedFor(String wait) throws Exception {
    download(
        server.on(
            "/a",
            call ->
                call.respond(429, "Retry-After: " + wait, "Date: Sun, 06 Nov 1994 08:49:37 GMT"),
            call -> call.serve(BODY)));
    assertOnlyFile("a", BODY);
    assertThat(gapBefore(1)).isGreaterThanOrEqualTo(Duration.ofSeconds(1));
  }

  @Test
  void anEndlessRetryAfterIsRefused() throws Exception {
    assertThat(error(download(server.on("/a", call -> call.respond(503, "Retry-After: 86400")))))
        .contains("86400 s");
  }

  @Test
  void aServerThatTakesTwoAtOnceGetsFewerRequests() throws Exception {
    Semaphore places = new Semaphore(2);
    server.otherwise(call -> {
      if (!places.tryAcquire()) {
        call.respond(503);
        return;
      }
      Thread.sleep(20);
      places.release();
      call.serve(bytes(call.path()));
    });
    String[] urls =
        IntStream.range(0, 80).mapToObj(i -> server.url("/" + i)).toArray(String[]::new);
    assertThat(statuses(download(settings(), urls(urls))))
        .as(run.log())
        .hasSize(80)
        .containsOnly("downloaded");
  }

  @Test
  void aStalledServerTimesOut() throws Exception {
    Outcome outcome =
        download(
            settings("timeout", "1", "retries", "0"),
            urls(
                server.on("/head", Call::stall),
                server.on("/body", call -> call.stallAfter(10).serve(BODY))));
    assertThat(column(outcome, "download_error"))
        .allSatisfy(error -> assertThat((String) error).contains("timed out after 1 s"));
    assertThat(files()).isEmpty();
  }

  @Test
  void stopEndsStallsAndWaits() throws Exception {
    Previous rows =
        urls(
            server.on("/head", Call::stall),
            server.on("/body", call -> call.stallAfter(10).serve(BODY)),
            server.on("/wait", call -> call.respond(500, "Retry-After: 600")));
    Future<Outcome> running = inBackground(() -> download(settings(), rows));
    await(() -> server.calls().size() == 3 && Files.exists(target));
    run.cancellation.cancel();
    assertThatThrownBy(() -> running.get(2, TimeUnit.SECONDS))
        .hasCauseInstanceOf(StoppedException.class);
    assertThat(files()).isEmpty();
  }

  @Test
  void aFileThatChangesStartsAgain() throws Exception {
    download(server.on("/a", call -> call.cutAfter(1000).serve(BODY), call -> call.serve(OTHER)));
    assertOnlyFile("a", OTHER);
  }

  @Test
  void aServerThatIgnoresRangesStartsAgain() throws Exception {
    download(
        server.on(
            "/a",
            call -> call.cutAfter(1000).respond(200, BODY, "ETag: \"1\""),
            call -> call.respond(200, BODY, "ETag: \"1\"")));
    assertOnlyFile("a", BODY);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Server: plain",
        "ETag: W/\"weak\"",
        "Last-Modified: Sun, 06 Nov 1994 08:49:37 GMT\r\nDate: Sun, 06 Nov 1994 08:49:37 GMT"
      })
  void withoutAStrongValidatorVersionsAreNeverMixed(String header) throws Exception {
    Function<byte[], Call.Body> body =
        content -> (offset, length, out) -> out.write(content, (int) offset, (int) length);
    download(
        server.on(
            "/a",
            call -> call.cutAfter(1000).serve(BODY.length, body.apply(BODY), List.of(header)),
            call -> call.serve(OTHER.length, body.apply(OTHER), List.of(header))));
    assertOnlyFile("a", OTHER);
  }

  @Test
  void aRangeFromTheWrongPlaceIsNotAppended() throws Exception {
    String tag = "ETag: \"1\"";
    download(
        server.on(
            "/a",
            call -> call.cutAfter(1000).respond(200, BODY, tag),
            call -> call.respond(206, BODY, tag, "Content-Range: bytes 0-299999/300000"),
            call -> call.respond(200, BODY, tag)));
    assertOnlyFile("a", BODY);
  }

  @Test
  void cutsAtRandomOffsetsGiveTheRightBytes() throws Exception {
    Map<String, Random> seeds = new ConcurrentHashMap<>();
    server.otherwise(call ->
        call.cutAfter(
                seeds
                    .computeIfAbsent(call.path(), path -> new Random(path.hashCode() * 7919L))
                    .nextInt(2 * BODY.length))
            .serve(BODY));
    String[] urls =
        IntStream.range(0, 32).mapToObj(i -> server.url("/" + i)).toArray(String[]::new);
    assertThat(download(settings("retries", "10"), urls(urls)).errors()).isZero();
    assertThat(server.calls().size()).isGreaterThan(40);
    for (int i = 0; i < urls.length; i++) {
      assertThat(target.resolve("" + i)).hasBinaryContent(BODY);
    }
  }

  @Test
  void bareResponsesAreFetched() throws Exception {
    download(
        settings(),
        urls(
            server.on("/no-length", call -> call.raw("HTTP/1.0 200 OK\r\n\r\ntext")),
            server.put("/empty", "")));
    assertThat(files()).isEqualTo(Map.of("no-length", "text", "empty", ""));
  }

  @Test
  void aConnectionThatTheServerClosedCostsNoTry() throws Exception {
    server.otherwise(call -> call.raw("HTTP/1.1 200 OK\r\nContent-Length: 1\r\n\r\nx"));
    assertThat(
            statuses(
                download(
                    settings("parallel", "1", "retries", "0"),
                    urls(server.url("/1"), server.url("/2"), server.url("/3")))))
        .containsOnly("downloaded");
  }

  @Test
  void connectionsAreReusedAcrossRuns() throws Exception {
    for (int i = 0; i < 5; i++) {
      download(server.put("/" + i, BODY));
    }
    assertThat(server.connections()).isEqualTo(1);
  }

  @Test
  void contentEncodingGivesTheFileThatTheNamePromises() throws Exception {
    byte[] packed = gzip(BODY);
    String coding = "Content-Encoding: gzip";
    download(
        settings(),
        urls(
            server.on(
                "/a.csv",
                call -> call.cutAfter(100_000).serve(packed, coding),
                call -> call.serve(packed, coding)),
            server.on("/mislabelled.tar.gz", call -> call.serve(packed, coding)),
            server.on("/twice.tar.gz", call -> call.serve(gzip(packed), coding)),
            server.on("/charset.csv", call -> call.serve(BODY, "Content-Encoding: UTF-8"))));
    assertThat(target.resolve("a.csv")).hasBinaryContent(BODY);
    assertThat(target.resolve("mislabelled.tar.gz")).hasBinaryContent(packed);
    assertThat(target.resolve("twice.tar.gz")).hasBinaryContent(packed);
    assertThat(target.resolve("charset.csv")).hasBinaryContent(BODY);
    assertThat(
            error(download(server.on("/b.csv", call -> call.serve(BODY, "Content-Encoding: br")))))
        .contains("Content-Encoding br");
  }

  @Test
  void rejectsTruncatedGzipInCompleteResponse() throws Exception {
    byte[] compressed = gzip(BODY);
    // Truncated in the deflate stream, then in the trailer.
    for (int length : List.of(compressed.length / 2, compressed.length - 1)) {
      byte[] body = Arrays.copyOf(compressed, length);
      String url =
          server.on("/" + length + ".csv", call -> call.serve(body, "Content-Encoding: gzip"));

      assertThat(error(download(url))).contains("The compressed data is truncated");
      assertThat(target.resolve(length + ".csv")).doesNotExist();
    }
  }

  @Test
  void aKilledDownloadGoesOnAtTheNextRun() throws Exception {
    String url =
        server.on(
            "/large", call -> call.stallAfter(5 << 20).serve(LARGE), call -> call.serve(LARGE));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process child =
        new ProcessBuilder(
                java,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Child.class.getName(),
                url,
                home.toString())
            .start();
    try {
      await(() ->
          !child.isAlive()
              || (Files.exists(target)
                  && Stream.of(target.toFile().listFiles())
                      .anyMatch(file -> file.length() == 5 << 20)));
      // While its writer lives, the partial file is neither taken over nor removed.
      downloadAs("large", server.put("/small", "small"));
      assertThat(files()).hasSize(2);
    } finally {
      child.destroyForcibly().waitFor();
    }
    assertThat(files().keySet())
        .anyMatch(name -> name.startsWith(".large.") && name.endsWith(".tmp"));

    Outcome outcome = download(url, "checksum", hex("SHA-256", LARGE));
    assertOnlyFile("large", LARGE);
    assertThat(column(outcome, "download_bytes")).containsExactly((long) LARGE.length);
    assertThat(server.calls().get(server.calls().size() - 1).headers())
        .containsEntry("Range", "bytes=" + (5 << 20) + "-");
  }

  @Test
  void whatAFailedRunKeptServesOnlyTheSameVersion() throws Exception {
    byte[] changed = random(4, LARGE.length);
    String url =
        server.on(
            "/large", call -> call.cutAfter(5 << 20).serve(LARGE), call -> call.serve(changed));
    assertThat(download(url, "retries", "0").errors()).isEqualTo(1);
    assertThat(files().keySet()).singleElement().asString().endsWith(".tmp");
    download(url);
    assertOnlyFile("large", changed);
  }

  @Test
  void whatWasKeptIsDroppedIfTheServerHasNoRanges() throws Exception {
    String url =
        server.on(
            "/large",
            call -> call.cutAfter(5 << 20).respond(200, LARGE, "ETag: \"1\""),
            call -> call.respond(200, LARGE, "ETag: \"1\""));
    download(url, "retries", "0");
    download(url, "checksum", hex("MD5", LARGE));
    assertOnlyFile("large", LARGE);
  }

  @Test
  void theRateHoldsForTheWholeEntry() throws Exception {
    long start = System.nanoTime();
    download(
        settings("max_rate", "1M"),
        urls(server.put("/a", BODY), server.put("/b", BODY), server.put("/c", BODY)));
    assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofMillis(700));
    assertThat(files()).hasSize(3);
  }

  private Duration gapBefore(int call) {
    return Duration.between(
        server.calls().get(call - 1).receivedAt(), server.calls().get(call).receivedAt());
  }

  private static Future<Outcome> inBackground(Callable<Outcome> work) {
    java.util.concurrent.FutureTask<Outcome> task = new java.util.concurrent.FutureTask<>(work);
    new Thread(task).start();
    return task;
  }

  /** A download in a JVM of its own, to be killed. */
  static final class Child {
    public static void main(String[] args) throws IOException {
      new io.ladle.pipeline.testing.TestRun(Path.of(args[1]))
          .run(new HttpDownload(), Values.of("target", args[1] + "/target"), urls(args[0]));
    }
  }
}
