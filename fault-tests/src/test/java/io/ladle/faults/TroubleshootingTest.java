package io.ladle.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.faults.Job.Result;
import io.ladle.faults.Job.Work;
import io.ladle.fixtures.Scratch;
import io.ladle.fixtures.http.TestHttpServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The causes in docs/troubleshooting.md give the messages that it quotes, and its cures work. */
class TroubleshootingTest {
  @TempDir private Path home;
  @AutoClose private final TestHttpServer web = TestHttpServer.start();

  TroubleshootingTest() throws IOException {}

  @Test
  void anUnsetVariable() throws IOException {
    assertQuoted(download("urls", web.url("/a"), "target", "${X}"), "the variable ${X} is not set");
  }

  @Test
  void aMissingDataSource() throws IOException {
    assertQuoted(download("urls", web.url("/a"), "datasource", "web"), "There is no data source");
  }

  @Test
  void twoUrlsOfOneName() throws IOException {
    String list = "id,url\n1," + web.put("/1/a.csv", "1") + "\n2," + web.put("/2/a.csv", "2");
    Job job = download("source", "list", "list_file", web.put("/list.csv", list));
    assertQuoted(job, "Another file of this run already goes to");
    assertCured(job.with("file_name", "${ID}.csv"));
    assertThat(home.resolve("out/2.csv")).hasContent("2");
  }

  @Test
  void aRedirectToAnotherOrigin() throws IOException {
    try (TestHttpServer other = TestHttpServer.start()) {
      String guarded = other.on("/a", call -> call.respond(401));
      String moved = web.on("/a", call -> call.respond(302, "Location: " + guarded));
      Scratch.writeDataSource(
          home.resolve("ladle/datasources"),
          "web",
          Map.of("type", "http", "base_url", web.url("/"), "auth", "bearer", "token", "secret"));
      assertQuoted(
          download("urls", moved, "datasource", "web"), "Credentials and headers were not sent");
      assertQuoted(
          download("urls", moved.replace("://", "://user:password@")),
          "Credentials and headers were not sent");
    }
  }

  @Test
  void aRerunOfAWriter() throws IOException {
    Job job = job(Work.COPY).with("source", web.put("/a.csv", "1"));
    assertCured(job);
    assertQuoted(job, "exists already, so nothing was written");
    assertCured(job.with("on_duplicate", "skip"));
    assertCured(job.with("on_duplicate", "replace"));
  }

  @Test
  void aTimeInTheGapOfSpring() throws IOException {
    Job job =
        Job.reading(
            home,
            Map.of(
                "urls",
                web.put("/a.csv", "2027-03-28 02:30:00"),
                "fields_batch",
                "0,at,Date",
                "fields_batch_format",
                "text"));
    TimeZone usual = TimeZone.getDefault();
    try {
      TimeZone.setDefault(TimeZone.getTimeZone("Europe/Berlin"));
      assertQuoted(job, "a local time that does not exist");
      TimeZone.setDefault(TimeZone.getTimeZone("UTC"));
      assertCured(job);
    } finally {
      TimeZone.setDefault(usual);
    }
  }

  private Job download(String... keysAndTexts) {
    return job(Work.DOWNLOAD).with("source", "urls").with(keysAndTexts);
  }

  private Job job(Work work) {
    return new Job(work, home.toString(), Map.of(), Map.of(), List.of()).into(home + "/out", "");
  }

  private static void assertQuoted(Job job, String message) throws IOException {
    Result result = job.run();
    assertThat(result.succeeded()).as(result.log()).isFalse();
    assertThat(result.log()).contains(message);
    assertThat(Files.readString(Path.of("../docs/troubleshooting.md"))).contains(message);
  }

  private static void assertCured(Job job) {
    Result result = job.run();
    assertThat(result.succeeded()).as(result.log()).isTrue();
  }
}
