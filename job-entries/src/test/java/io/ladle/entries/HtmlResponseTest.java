package io.ladle.entries;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.pipeline.Outcome;
import io.ladle.settings.Values;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Responses with a 2xx status that do not contain the requested file. */
class HtmlResponseTest extends DownloadTestBase {
  private static final String MAINTENANCE_PAGE =
      "<html><body>Down for maintenance, back soon</body></html>\n";
  private static final String HTML_TYPE = "Content-Type: text/html; charset=utf-8";

  @ParameterizedTest
  @ValueSource(strings = {"a.csv", "export", "export.php"})
  void rejectsRedirectToSignInPage(String name) throws IOException {
    existing(name, "old");
    server.on("/login.html", call -> call.serve(bytes("<!DOCTYPE html><form>"), HTML_TYPE));
    String url = server.on("/" + name, call -> call.respond(302, "Location: /login.html?s=hush"));

    assertThat(error(download(url)))
        .isEqualTo(
            "%s: the server returned an HTML document from %s instead of the file, probably a"
                + " sign-in or error page. If HTML is expected, set \"Allow HTML\" (allow_html) to Y",
            url, server.url("/login.html?s=***"));
    assertThat(files()).isEqualTo(Map.of(name, "old"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        MAINTENANCE_PAGE,
        "\uFEFF\r\n\r\n\r\n\r\n\r\n\r\n\r\n\r\n\r\n<!-- v2 -->\n<HTML lang=en>",
        "<?xml version=\"1.0\"?>\n<!DOCTYPE html PUBLIC \"-//W3C//DTD XHTML 1.0 Strict//EN\">",
        "<script>location='/login'</script>"
      })
  void rejectsHtmlWithoutContentTypeUnlessAllowed(String page) throws IOException {
    existing("busy.csv", "old");
    String url = server.put("/busy.csv", page);

    assertThat(error(download(url))).contains("busy.csv", "HTML document", "(allow_html)");
    assertThat(files()).isEqualTo(Map.of("busy.csv", "old"));

    download(url, "allow_html", "Y");
    assertThat(files()).isEqualTo(Map.of("busy.csv", page));
  }

  @Test
  void rejectsEncodedPagesAndFragments() throws IOException {
    byte[] compressed = gzip(bytes(MAINTENANCE_PAGE));
    Outcome outcome =
        download(
            settings(),
            urls(
                server.on("/a.csv", call -> call.serve(compressed, "Content-Encoding: gzip")),
                server.on("/b.csv.gz", call -> call.serve(compressed, "Content-Encoding: gzip")),
                server.put("/c.csv", MAINTENANCE_PAGE.getBytes(UTF_16)),
                server.on("/d.csv", call -> call.serve(bytes("<h1>Busy</h1>"), HTML_TYPE))));

    assertThat(column(outcome, "download_error"))
        .hasSize(4)
        .allSatisfy(error -> assertThat(error).asString().contains("HTML document"));
    assertThat(files()).isEmpty();
  }

  @Test
  void acceptsMislabeledDataAndRequestedPages() throws IOException {
    server.put("/docs/", MAINTENANCE_PAGE);
    download(
        settings("allow_html", "N"),
        urls(
            server.on("/a.csv", call -> call.serve(bytes("<5,<html>"), HTML_TYPE)),
            server.on("/a.xml", call -> call.serve(bytes("<header><p/></header>"), HTML_TYPE)),
            server.put("/b.xml", "<table><row/></table>"),
            server.put("/index.html", MAINTENANCE_PAGE),
            server.put("/index.php", MAINTENANCE_PAGE),
            server.on("/docs", call -> call.respond(301, "Location: /docs/"))));

    assertThat(files())
        .isEqualTo(
            Map.of(
                "a.csv",
                "<5,<html>",
                "a.xml",
                "<header><p/></header>",
                "b.xml",
                "<table><row/></table>",
                "index.html",
                MAINTENANCE_PAGE,
                "index.php",
                MAINTENANCE_PAGE,
                "docs",
                MAINTENANCE_PAGE));
  }

  @Test
  void appliesTheTargetFileName() throws IOException {
    String url = server.put("/report.html", MAINTENANCE_PAGE);

    assertThat(error(downloadAs("report.csv", url))).contains("(allow_html)");
  }

  @Test
  void rejectsNoContentStatus() throws IOException {
    existing("a.csv", "old");
    String url = server.on("/a.csv", call -> call.respond(204));

    assertThat(error(download(url))).isEqualTo(url + ": HTTP 204, which does not deliver the file");
    assertThat(files()).isEqualTo(Map.of("a.csv", "old"));
  }

  @Test
  void rejectsHtmlListFile() {
    String url = server.put("/urls.txt", MAINTENANCE_PAGE);

    assertThatThrownBy(() -> download(settings("source", "list", "list_file", url), urls()))
        .hasMessageStartingWith(url + ": the server returned an HTML document");
  }

  @Test
  void writerRejectsHtmlSourceUnlessAllowed() throws IOException {
    existing("busy.csv", "old");
    Values values =
        Values.of(
            "source", server.put("/busy.csv", MAINTENANCE_PAGE),
            "directory", target.toString(),
            "on_duplicate", "replace");

    assertThatThrownBy(() -> run.run(new HdfsWriter(), values, urls()))
        .hasMessageContainingAll("busy.csv", "HTML document", "(allow_html)");
    assertThat(files()).isEqualTo(Map.of("busy.csv", "old"));

    run.run(new HdfsWriter(), values.with("allow_html", "Y"), urls());
    assertThat(files()).isEqualTo(Map.of("busy.csv", MAINTENANCE_PAGE));
  }
}
