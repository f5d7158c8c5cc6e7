package io.ladle.steps;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.fixtures.http.TestHttpServer;
import io.ladle.pipeline.testing.TestHops;
import io.ladle.pipeline.testing.TestRun;
import io.ladle.settings.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The HTTP list reader with responses that contain no data, and URLs that contain secrets. */
@Timeout(60)
class HttpInputResponseTest {
  private static final String PAGE = "<html><body>Down for maintenance, back soon</body></html>";

  @AutoClose private final TestHttpServer server = TestHttpServer.start();
  @TempDir Path home;

  HttpInputResponseTest() throws IOException {}

  private List<Object[]> readRows(String... keysAndValues) throws IOException {
    Values values =
        Values.of(keysAndValues).withRows("fields", List.of(Values.of("index", "0", "name", "a")));
    return new TestRun(home).run(new HttpInput(), values, new TestHops()).written;
  }

  @ParameterizedTest
  @ValueSource(strings = {"/busy.csv", "/export"})
  void rejectsHtmlUnlessAllowed(String path) throws IOException {
    String url = server.put(path, PAGE + "\n");

    assertThatThrownBy(() -> readRows("urls", url, "header", "Y"))
        .hasMessageContainingAll(url, "HTML document", "(allow_html)");
    assertThat(readRows("urls", url, "header", "N", "delimiter", "|", "allow_html", "Y"))
        .map(row -> row[0])
        .containsExactly(PAGE);
  }

  @Test
  void rejectsNoContentStatus() {
    String url = server.on("/a.csv", call -> call.respond(204));

    assertThatThrownBy(() -> readRows("urls", url)).hasMessageContaining(url + ": HTTP 204");
  }

  @Test
  void redactsSessionIdInRows() throws IOException {
    String url = server.put("/a.csv.gz;jsessionid=hush", Inputs.gzip("1\n".getBytes(UTF_8)));

    assertThat(readRows("urls", url, "file_field", "file"))
        .map(row -> row[0] + " " + row[1])
        .containsExactly("1 " + server.url("/a.csv.gz;jsessionid=***"));
  }
}
