package io.ladle.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.faults.Job.Result;
import io.ladle.faults.Job.Work;
import io.ladle.fixtures.hdfs.TestSecureHdfs;
import io.ladle.fixtures.http.TestHttpServer;
import io.ladle.pipeline.testing.TestRun;
import io.ladle.storage.Cancellation;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs of two principals in one JVM, whose tickets expire while their files are open. */
@Tag("large")
class ExpiringTicketTest {
  private static final Duration LIFETIME = Duration.ofSeconds(8);
  private static final byte[] BYTES = new byte[3 << 20];

  @TempDir Path home;

  @Test
  void bothFinishUnderTheirOwnNames() throws Exception {
    new Random(1).nextBytes(BYTES);
    try (TestSecureHdfs hdfs = TestSecureHdfs.start();
        TestHttpServer web = TestHttpServer.start();
        Child child = new Child(home, "-Djava.security.krb5.conf=" + hdfs.krb5Conf())) {
      for (String user : TestSecureHdfs.USERS) {
        // Idle connections are dropped, so that the next call needs a valid ticket.
        hdfs.writeDataSource(
            new TestRun(home).dataSourceFolder(),
            user,
            user,
            "hadoop.ipc.client.connection.maxidletime",
            "200");
      }
      // Loading Hadoop on a busy machine could outlast a short ticket.
      runBoth(child, web.put("/quick", BYTES));
      hdfs.setTicketLifetime(LIFETIME);
      runBoth(child, web.on("/slow", call -> call.serve(BYTES.length, this::pausing, List.of())));

      for (String user : TestSecureHdfs.USERS) {
        assertThat(Arrays.equals(hdfs.get("/" + user + "/slow"), BYTES)).isTrue();
        assertThat(hdfs.owner("/" + user + "/slow")).isEqualTo(user);
      }
      assertThat(hdfs.owner("/bo/done")).isEqualTo("bo");
    }
  }

  private void pausing(long offset, long length, OutputStream out) throws IOException {
    out.write(BYTES, (int) offset, (int) length / 2);
    out.flush();
    new Cancellation().sleep(LIFETIME.plusSeconds(3));
    out.write(BYTES, (int) (offset + length / 2), (int) (length - length / 2));
  }

  private void runBoth(Child child, String url) throws Exception {
    Job download = job(Work.DOWNLOAD).into("/ana", "ana").with("source", "urls", "urls", url);
    Job copy = job(Work.COPY).into("/bo", "bo").with("source", url, "marker", "done");
    List<Result> results =
        child.ask(() -> {
          Future<Result> first = Threads.inBackground(download::run);
          return List.of(copy.run(), first.get());
        });
    assertThat(results).allMatch(Result::succeeded);
  }

  private Job job(Work work) {
    return new Job(work, home.toString(), Map.of(), Map.of(), List.of());
  }
}
