package io.ladle.steps;

import static io.ladle.steps.Inputs.column;
import static io.ladle.steps.Inputs.idAndName;
import static io.ladle.steps.Inputs.lines;
import static io.ladle.steps.Inputs.range;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.ladle.fixtures.http.Call;
import io.ladle.fixtures.http.TestHttpServer;
import io.ladle.pipeline.testing.TestHops;
import io.ladle.pipeline.testing.TestRun;
import io.ladle.settings.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The HTTP list reader against a server that limits the number of concurrent responses. */
@Timeout(120)
class ConnectionLimitTest {
  private static final int FILE_COUNT = 5;

  /** The status of a server that queues excess requests instead of rejecting them. */
  private static final int QUEUE = 0;

  /** Larger than the socket buffers, so that an unread response keeps its slot. */
  private static final int FILE_BYTES = 12 << 20;

  private static final byte[] LINE = ("x".repeat(65_535) + "\n").getBytes(UTF_8);

  @AutoClose private final TestHttpServer server = TestHttpServer.start();
  private final Semaphore slots = new Semaphore(2, true);
  private final CountDownLatch slotsTaken = new CountDownLatch(2);
  @TempDir Path home;

  ConnectionLimitTest() throws IOException {}

  private void serveWithLimit(Call call, int rejectionStatus, List<String> headers)
      throws IOException, InterruptedException {
    // Later files take both slots before the first file is served.
    if (call.path().equals("/0")) {
      slotsTaken.await();
    }
    if (rejectionStatus == QUEUE) {
      slots.acquire();
    } else if (!slots.tryAcquire()) {
      call.respond(rejectionStatus);
      return;
    }
    try {
      slotsTaken.countDown();
      call.serve(
          FILE_BYTES,
          (offset, length, out) -> {
            for (long sent = 0; sent < length; sent += LINE.length) {
              out.write(LINE);
            }
          },
          headers);
    } finally {
      slots.release();
    }
  }

  private void assertAllRowsArrive(int rejectionStatus, List<String> headers, String... settings)
      throws IOException {
    server.otherwise(call -> serveWithLimit(call, rejectionStatus, headers));
    List<String> urls =
        IntStream.range(0, FILE_COUNT).mapToObj(index -> server.url("/" + index)).toList();
    Values values =
        Values.of(settings)
            .with("urls", String.join("|", urls))
            .with("file_field", "file")
            .withRows("fields", List.of(Values.of("name", "source", "value", "test")));

    TestHops hops = new TestRun(home).run(new HttpInput(), values, new TestHops());

    assertThat(column(hops.written, 1))
        .isEqualTo(
            urls.stream()
                .flatMap(url -> Stream.generate(() -> url).limit(FILE_BYTES / LINE.length))
                .toList());
  }

  @Test
  void readsFromServerThatQueues() throws IOException {
    assertAllRowsArrive(QUEUE, List.of("ETag: \"1\""), "timeout", "10", "retries", "0");
  }

  @Test
  void readsFromServerThatRespondsWith503() throws IOException {
    assertAllRowsArrive(503, List.of("ETag: \"1\""), "retries", "0");
  }

  @Test
  void probesSizesForCopiesBeforeOpeningAnyFile() throws IOException {
    String urls =
        IntStream.range(0, 8)
            .mapToObj(index -> server.put("/" + index, lines(index, index + 1)))
            .collect(joining("|"));

    new TestRun(home)
        .run(new HttpInput(), idAndName("urls", urls), List.of(new TestHops(), new TestHops()));

    assertThat(server.calls())
        .map(call -> call.headers().containsKey("Range"))
        .isEqualTo(IntStream.range(0, 16).mapToObj(index -> index < 8).toList());
  }

  @Test
  @Tag("large")
  void readsGeneratedResponsesFromServerThatRespondsWith429() throws IOException {
    assertAllRowsArrive(429, List.of(), "retries", "0");
  }

  @Test
  @Tag("large")
  void readsGeneratedResponsesFromServerThatQueues() throws IOException {
    assertAllRowsArrive(QUEUE, List.of(), "timeout", "6", "retries", "0");
  }

  @Test
  @Tag("large")
  void requestsEachFileOnceWhenOnlyTheNextStepIsSlow() throws IOException {
    String urls =
        IntStream.range(0, 3)
            .mapToObj(
                index -> server.put("/" + index, lines(index * 100_000, (index + 1) * 100_000)))
            .collect(joining("|"));
    TestHops hops =
        new TestHops() {
          @Override
          public void write(Object[] row) {
            if (written.isEmpty()) {
              assertThatCode(() -> Thread.sleep(2000)).doesNotThrowAnyException();
            }
            super.write(row);
          }
        };

    new TestRun(home).run(new HttpInput(), idAndName("urls", urls), hops);

    assertThat(column(hops.written, 0)).isEqualTo(range(0, 300_000));
    assertThat(server.calls()).hasSize(3);
  }
}
