package io.ladle.steps;

import static io.ladle.steps.Inputs.column;
import static io.ladle.steps.Inputs.gzip;
import static io.ladle.steps.Inputs.idAndName;
import static io.ladle.steps.Inputs.lines;
import static io.ladle.steps.Inputs.range;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.fixtures.http.Call;
import io.ladle.fixtures.http.TestHttpServer;
import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import io.ladle.pipeline.testing.TestHops;
import io.ladle.pipeline.testing.TestRun;
import io.ladle.settings.Values;
import io.ladle.storage.StoppedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class HttpInputTest {
  private final HttpInput step = new HttpInput();
  @AutoClose private final TestHttpServer server = TestHttpServer.start();
  @TempDir Path home;

  HttpInputTest() throws IOException {}

  private TestHops read(Values values) throws IOException {
    return new TestRun(home).run(step, values, new TestHops());
  }

  @Test
  void filesAreFetchedAtOnceButReadInOrder() throws IOException {
    CountDownLatch arrived = new CountDownLatch(20);
    server.otherwise(call -> {
      arrived.countDown();
      int id = Integer.parseInt(call.path().substring(1));
      call.serve(arrived.await(20, TimeUnit.SECONDS) ? lines(id, id + 1) : new byte[0]);
    });
    Path list =
        Files.write(
            home.resolve("urls.txt"),
            IntStream.range(0, 300).mapToObj(id -> server.url("/" + id)).toList());
    assertThat(column(read(idAndName("source", "list", "list_file", list.toString())).written, 0))
        .isEqualTo(range(0, 300));
    assertThat(server.calls()).hasSize(300);
  }

  @Test
  void moreLargeFilesThanConnectionsAllArrive() throws IOException {
    String urls =
        IntStream.range(0, 7)
            .mapToObj(i -> server.put("/" + i, lines(i * 20_000, (i + 1) * 20_000)))
            .collect(joining("|"));
    assertThat(column(read(idAndName("urls", urls, "parallel", "2")).written, 0))
        .isEqualTo(range(0, 140_000));
  }

  @Test
  void aBrokenTransferGoesOnWithoutALostOrRepeatedRow() throws IOException {
    byte[] packed = gzip(lines(0, 150_000));
    String url =
        server.on(
            "/a.csv.gz", call -> call.cutAfter(400_000).serve(packed), call -> call.serve(packed));
    assertThat(column(read(idAndName("urls", url)).written, 0)).isEqualTo(range(0, 150_000));
    assertThat(server.calls()).hasSize(2);
  }

  @Test
  void aMissingUrlIsAnErrorThatHidesItsToken() throws IOException {
    Values values =
        idAndName(
            "urls",
            server.url("/none?token=s3cret")
                + "|"
                + server.put("/a", lines(0, 1))
                + "?token=s3cret",
            "file_field",
            "file");
    assertThatThrownBy(() -> read(values))
        .hasMessageContainingAll("/none", "(on_missing)")
        .hasMessageNotContaining("s3cret");
    assertThat(read(values.with("on_missing", "ignore")).rows(3))
        .singleElement()
        .asString()
        .contains("/a")
        .doesNotContain("s3cret");
  }

  @Test
  void rowsGiveUrlsAndABadOneTakesTheErrorHop() throws IOException {
    Object[][] rows = {
      {server.put("/a", lines(0, 2))}, {home.toUri().toString()}, {server.put("/b", lines(2, 3))}
    };
    TestHops hops =
        new TestHops(List.of(new Column("url", ColumnType.STRING)), Arrays.asList(rows).iterator())
            .withErrorHop();
    new TestRun(home).run(step, idAndName("source", "rows"), hops);
    assertThat(column(hops.written, 0)).containsExactly(rows[0][0], rows[0][0], rows[2][0]);
    assertThat(column(hops.written, 1)).isEqualTo(range(0, 3));
    assertThat(hops.rejected).singleElement().asString().contains("line 2");
  }

  @Test
  void listKeepsASignedUrlUsableButLeavesOutAPassword() throws IOException {
    String signed = server.url("/a.csv?Expires=1&Signature=SIG%2B");
    Values values =
        Values.of(
            "format", "list", "file_field", "file", "urls", signed.replace("//", "//etl:PW@"));
    assertThat(read(values).rows(3))
        .containsExactly(
            List.of(
                "a.csv",
                signed,
                server.url("/a.csv?Expires=***&Signature=***").replace("//", "//***@")));
  }

  @Test
  void redactsSessionIdInPartitionValue() throws IOException {
    Values values =
        Values.of("urls", server.put("/dt=1;jsessionid=s3cret/a.csv", lines(0, 1)))
            .withRows("fields", List.of(Values.of("name", "dt")));
    assertThat(read(values).rows(1)).containsExactly(List.of("1;jsessionid=***"));
  }

  @Test
  void listFetchesNothing() throws IOException {
    assertThat(read(Values.of("format", "list", "urls", server.url("/d/a%20b.csv"))).rows(2))
        .containsExactly(List.of("a b.csv", server.url("/d/a%20b.csv")));
    assertThat(server.calls()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void copiesShareOneUrlIfItsServerHasRanges(boolean ranges) throws IOException {
    byte[] body = lines(0, 20_000);
    String url =
        server.on("/a", ranges ? call -> call.serve(body) : call -> call.respond(200, body));
    List<TestHops> copies = List.of(new TestHops(), new TestHops());
    new TestRun(home)
        .run(step, idAndName("urls", url, "format", "text", "min_split_size", "1K"), copies);
    assertThat(copies.stream().flatMap(hops -> column(hops.written, 0).stream()).toList())
        .isEqualTo(range(0, 20_000));
    assertThat(copies.get(1).written.isEmpty()).isEqualTo(!ranges);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.csv", "a.csv.gz"})
  void stopEndsAStalledReadAndAllItsThreads(String name) throws Exception {
    byte[] body = name.endsWith("gz") ? gzip(lines(0, 200_000)) : lines(0, 200_000);
    String urls =
        server.on("/" + name, call -> call.stallAfter(600_000).serve(body))
            + "|"
            + server.on("/b", Call::stall);
    TestRun run = new TestRun(home);
    TestHops hops =
        new TestHops() {
          @Override
          public void write(Object[] row) {
            if (row[0].equals(0L)) {
              CompletableFuture.delayedExecutor(300, TimeUnit.MILLISECONDS)
                  .execute(run.cancellation::cancel);
            }
          }
        };
    assertThatThrownBy(() -> run.run(step, idAndName("urls", urls, "timeout", "600"), hops))
        .isInstanceOf(StoppedException.class);
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().matches("ladle-(open|parse|unpack)")) {
        thread.join(10_000);
        assertThat(thread.isAlive()).as(thread.getName()).isFalse();
      }
    }
  }
}
