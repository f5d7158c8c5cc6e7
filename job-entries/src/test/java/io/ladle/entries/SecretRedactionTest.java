package io.ladle.entries;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.pipeline.Outcome;
import io.ladle.settings.Form;
import io.ladle.settings.FormXml;
import io.ladle.settings.Passwords;
import io.ladle.settings.Values;
import java.io.IOException;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Secrets in saved jobs, logs, errors, result rows and result files. */
class SecretRedactionTest extends DownloadTestBase {
  private static final Form FORM = new HttpDownload().form();

  /** Behaves as the hosts' encoder does in a JVM whose default charset is ASCII. */
  private static final Passwords HEX_ENCODER =
      new Passwords() {
        @Override
        public String encode(String clear) {
          return "Encrypted " + HexFormat.of().formatHex(clear.getBytes(US_ASCII));
        }

        @Override
        public String decode(String stored) {
          return stored.startsWith("Encrypted ")
              ? new String(HexFormat.of().parseHex(stored.substring(10)), US_ASCII)
              : stored;
        }
      };

  private String getVisibleText(Outcome outcome) {
    return run.log()
        + column(outcome, "download_file")
        + column(outcome, "download_error")
        + outcome.files();
  }

  @ParameterizedTest
  @ValueSource(strings = {"X-Password", "X-Signature", "Referer", "Accept-Code", ""})
  void obscuresClearHeaderValueOfVersionOneFile(String name) {
    String versionOneXml =
        """
        <ladle><version>1</version><headers>
          <header><name>%s</name><value>hush</value></header>
          <header><name>accept</name><value>text/csv</value></header>
          <header><name>X-Id</name><value>${ID}</value></header>
        </headers></ladle>
        """
            .formatted(name);
    Values values = FormXml.read(FORM, versionOneXml, HEX_ENCODER);

    String saved = FormXml.write(FORM, values, HEX_ENCODER);

    assertThat(saved).doesNotContain("hush").contains("Encrypted 68757368", "text/csv", "${ID}");
    assertThat(FormXml.read(FORM, saved, HEX_ENCODER)).isEqualTo(values);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://etl:hush@files.invalid/报表\\u0041😀.csv",
        "http://files.invalid/${DAY}.csv?day=1&access_token=hush",
        "http://files.invalid/a.csv;jsessionid=hush"
      })
  void obscuresSavedUrlWithCredentials(String url) {
    String publicUrl = "http://etl:${PASSWORD}@files.invalid:81/a.csv?author=jo&token=${TOKEN}";
    Values values = withHeader(Values.of("url", url, "urls", publicUrl), "X-Region", "华东 hush");

    String saved = FormXml.write(FORM, values, HEX_ENCODER);

    assertThat(saved).doesNotContain("hush").contains(publicUrl.replace("&", "&amp;"));
    assertThat(FormXml.read(FORM, saved, HEX_ENCODER)).isEqualTo(values);
  }

  @Test
  void redactsSessionIdInPath() throws Exception {
    server.put("/a.csv;jsessionid=hush", "text");
    server.put("/a.csv.md5;jsessionid=hush", hex("MD5", bytes("text")));
    Outcome outcome =
        download(
            settings("md5_extension", ".md5"),
            urls(
                server.url("/a.csv;jsessionid=hush"),
                server.url("/d;s=hush/(S(hushhushhushhush))/b.csv")));

    assertThat(getVisibleText(outcome))
        .doesNotContain("hush")
        .contains("/a.csv;jsessionid=***", "/d;s=***/(S(***))/b.csv");
    assertThat(files()).isEqualTo(Map.of("a.csv", "text"));
    assertThat(error(download(server.url("/a.csv;jsessionid=***")))).contains("is masked");
  }

  @Test
  void hashesCredentialsInFileName() throws IOException {
    String url = server.put("/a.csv", "text") + "?day=1&token=hush";

    Outcome outcome = download(settings("strip_query", "N"), urls(url + 1, url + 2));

    assertThat(getVisibleText(outcome)).doesNotContain("hush");
    assertThat(files().keySet())
        .hasSize(2)
        .allMatch(name -> name.matches("a\\.csv\\?day=1&token=\\p{XDigit}{12}"));
  }

  @Test
  void redactsQueryOfFileNameInMessages() throws IOException {
    String url = server.put("/a.csv", "text") + "?t=hush";

    download(url, "strip_query", "N");
    String duplicateError = error(download(url, "strip_query", "N", "on_existing", "stop"));
    String nameError = error(downloadAs("../a.csv?t=hush", url));

    assertThat(files()).isEqualTo(Map.of("a.csv?t=hush", "text"));
    assertThat(run.log() + duplicateError + nameError).doesNotContain("hush");
  }

  @Test
  void redactsSecretsThatTheServerEchoes() throws IOException {
    run.dataSource(
        "web", "type=http", "base_url=" + server.url("/"), "auth=basic", "user=etl", "password=p4");
    server.on(
        "/a.csv",
        call ->
            call.respond(
                403,
                bytes(
                    "{\"denied\":\"%s %s p4 query\\/value query%%2Fvalue headerval\",\"token\":\"new\"}"
                        .formatted(call.target(), call.headers().get("Authorization")))));

    Outcome outcome =
        download(
            withHeader(settings("datasource", "web"), "X-Signature", "headervalue"),
            urls("a.csv?q=query%2Fvalue"));

    assertThat(error(outcome))
        .endsWith(
            "HTTP 403: {\"denied\":\"/a.csv?q=*** Basic *** *** ***\\/*** ***%*** ***\",\"token\":\"***\"}");
  }

  /** The proxy receives any request, so no name is resolved. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://user:4321/Qz@host?a=b",
        "http://user:4321/Qz@host",
        "http://jo.doe:4321/Qz@host/a.csv"
      })
  void redactsPasswordThatStartsLikeAPort(String url) throws IOException {
    server.otherwise(call -> call.respond(400));
    run.dataSource("web", "type=http", "proxy=" + server.url(""));

    Outcome outcome = downloadAs("a.csv", url, "datasource", "web");

    assertThat(error(outcome)).contains("***");
    assertThat(getVisibleText(outcome)).doesNotContain("Qz", ":4321");
  }

  @ParameterizedTest
  @ValueSource(strings = {"hush", "hush==", "hush=word", "hush word", "  hush/9+"})
  void redactsWrappedSecretInDataSource(String wrappedLine) throws IOException {
    run.dataSource(
        "web",
        "type=http",
        "base_url=" + server.url("/"),
        "auth=bear\\",
        "  er",
        "token=start",
        "",
        wrappedLine);

    assertThatThrownBy(() -> download("a.csv", "datasource", "web"))
        .hasMessageContainingAll("web.properties: line 7: ", "base_url, auth")
        .hasMessageNotContaining("hush");
  }
}
