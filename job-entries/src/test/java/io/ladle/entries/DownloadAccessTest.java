package io.ladle.entries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.fixtures.http.Call;
import io.ladle.fixtures.http.TestCertificate;
import io.ladle.fixtures.http.TestHttpServer;
import io.ladle.pipeline.Outcome;
import io.ladle.pipeline.Previous;
import io.ladle.pipeline.Run;
import io.ladle.pipeline.testing.TestRun;
import io.ladle.settings.Environment;
import io.ladle.settings.Passwords;
import io.ladle.settings.Values;
import io.ladle.storage.Log;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Credentials, headers, redirects, proxies and certificates. */
class DownloadAccessTest extends DownloadTestBase {
  private static String basic(String userAndPassword) {
    return "Basic " + Base64.getEncoder().encodeToString(bytes(userAndPassword));
  }

  @Test
  void aVariableAfterBearerMayHoldAnEncodedToken() throws IOException {
    Passwords host =
        new Passwords() {
          @Override
          public String encode(String clear) {
            return "Encrypted " + clear;
          }

          @Override
          public String decode(String stored) {
            return stored.replaceFirst("^Encrypted ", "");
          }
        };
    Environment environment =
        new Environment(Map.of("TOKEN", host.encode("t0"))::get, host, Instant.now());
    HttpDownload entry = new HttpDownload();
    entry.run(
        entry
            .form()
            .resolve(withHeader(settings(), "Authorization", "Bearer ${TOKEN}"), environment),
        new Run(environment, Log.NONE, run.cancellation, home, null),
        urls(server.put("/a", "a")));
    assertThat(server.calls().get(0).headers().values()).contains("Bearer t0");
  }

  @Test
  void secretsInAUrlAreUsedButNeverShown() throws Exception {
    String withPassword = server.url("").replace("//", "//etl:p%40ss-SECRET@");
    server.put("/ok", "text");
    server.on("/flaky", call -> call.respond(500));
    Outcome outcome =
        download(
            settings("retries", "1"),
            urls(
                withPassword + "/ok?t=SECRET",
                withPassword + "/gone?a=1&sig=SECRET",
                server.url("/flaky?SECRET=="),
                "http://etl:SE/CRET@bad host/a?t=SECRET",
                "ftp://etl:SECRET@host/a"));
    assertThat(server.calls("/ok").get(0).headers())
        .containsEntry("Authorization", basic("etl:p@ss-SECRET"));
    assertThat(outcome.errors()).isEqualTo(4);
    assertThat(run.log() + column(outcome, "download_error"))
        .contains("/gone?a=***&sig=***")
        .doesNotContain("CRET");
  }

  @Test
  void headersTakeParametersButNoLineEnds() throws Exception {
    String url = server.put("/a", "text");
    Values values = withHeader(settings(), "X-Tenant", "t-${TENANT}");
    String[] names = {"url", "tenant"};
    download(values, TestRun.rows(names, new String[] {url, "租户"}));
    assertThat(server.calls().get(0).headers())
        .containsEntry("X-Tenant", "t-租户")
        .doesNotContainKey("Upgrade");
    for (String smuggled : List.of("a\r\nX-Admin: SECRET", "a\nSECRET", "a\rSECRET")) {
      assertThat(error(download(values, TestRun.rows(names, new String[] {url, smuggled}))))
          .contains("X-Tenant", "line end")
          .doesNotContain("SECRET");
    }
    assertThat(server.calls()).hasSize(1);
    assertThatThrownBy(() -> download(withHeader(settings(), "Range", "bytes=0-1"), urls(url)))
        .hasMessageContaining("sets itself");
  }

  @Test
  void credentialsAndHeadersStayWithTheirOrigin() throws Exception {
    try (TestHttpServer other = TestHttpServer.start()) {
      run.dataSource(
              "api", "type=http", "base_url=" + server.url("/v1/"), "auth=bearer", "token=${TOKEN}")
          .variable("TOKEN", "SECRET");
      server.on("/v1/near", call -> call.respond(302, "Location: ../files/报 表"));
      server.put("/files/报 表", "near");
      server.on("/v1/far", call -> call.respond(307, "Location: " + other.put("/far", "far")));
      download(
          withHeader(settings("datasource", "api"), "X-Api-Key", "KEY"),
          urls("near", "/far", other.put("/direct", "direct")));

      assertThat(files()).isEqualTo(Map.of("near", "near", "far", "far", "direct", "direct"));
      assertThat(server.calls())
          .hasSize(3)
          .allSatisfy(call ->
              assertThat(call.headers())
                  .containsEntry("Authorization", "Bearer SECRET")
                  .containsEntry("X-Api-Key", "KEY"));
      assertThat(other.calls())
          .hasSize(2)
          .allSatisfy(
              call -> assertThat(call.headers()).doesNotContainKeys("Authorization", "X-Api-Key"));
      assertThat(error(download("../admin", "datasource", "api"))).contains("under the base URL");
    }
  }

  @Test
  void aPasswordInTheUrlDoesNotFollowARedirectAway() throws Exception {
    try (TestHttpServer other = TestHttpServer.start()) {
      String url =
          server.on("/a", call -> call.respond(301, "Location: " + other.put("/b", "text")));
      download(withHeader(settings(), "Cookie", "session"), urls(url.replace("//", "//etl:pw@")));
      assertOnlyFile("a", bytes("text"));
      assertThat(other.calls().get(0).headers()).doesNotContainKeys("Authorization", "Cookie");
    }
  }

  @Test
  void basicAuthenticationNeedsNoChallenge() throws Exception {
    run.dataSource(
        "api", "type=http", "base_url=" + server.url(""), "auth=Basic", "user=安", "password=p:w");
    download(server.put("/a", "text"), "datasource", "api");
    assertThat(server.calls())
        .singleElement()
        .satisfies(
            call -> assertThat(call.headers()).containsEntry("Authorization", basic("安:p:w")));
  }

  @Test
  void redirectsEndAtALoopOrAnotherScheme() throws Exception {
    assertThat(error(download(server.on("/loop", call -> call.respond(302, "Location: /loop")))))
        .contains("more than 10 times", "max_redirects");
    assertThat(server.calls()).hasSize(11);
    assertThat(
            error(
                download(
                    server.on("/a", call -> call.respond(302, "Location: file:///etc/hostname")))))
        .contains("only http: and https:");
  }

  @Test
  void aCertificateMustBeTrustedAndMatchItsHost() throws Exception {
    try (TestHttpServer secure = TestHttpServer.startTls()) {
      String url = secure.put("/a", "text");
      assertThat(error(download(url)))
          .contains("not trusted", "trust_store")
          .doesNotContain("tried");

      Path keyStore = TestCertificate.shared().keyStore();
      run.dataSource(
          "p12",
          "type=http",
          "trust_store=" + keyStore,
          "trust_store_password=" + TestCertificate.PASSWORD);
      assertThat(error(download(url.replace("127.0.0.1", "localhost"), "datasource", "p12")))
          .contains("not trusted");
      assertThat(files()).isEmpty();
      download(url, "datasource", "p12");
      assertOnlyFile("a", bytes("text"));

      run.dataSource(
          "locked", "type=http", "trust_store=" + keyStore, "trust_store_password=wrong");
      assertThatThrownBy(() -> download(url, "datasource", "locked"))
          .hasMessageContainingAll("trust_store", "password");
    }
  }

  @Test
  void httpAndHttpsGoThroughTheProxy() throws Exception {
    try (TestHttpServer secure = TestHttpServer.startTls();
        TestHttpServer proxy = TestHttpServer.start()) {
      proxy.otherwise(call -> {
        if (basic("etl:pw").equals(call.headers().get("Proxy-Authorization"))) {
          call.relay();
        } else {
          call.respond(407, "Proxy-Authenticate: Basic realm=\"proxy\"");
        }
      });
      String trust =
          "trust_store="
              + Files.writeString(home.resolve("ca.pem"), TestCertificate.shared().pem());
      String address = "proxy=" + proxy.url("").replace("http://", "");
      Previous rows = urls(secure.put("/secure", "secure"), server.put("/plain", "plain"));

      run.dataSource("wrong", "type=http", trust, address, "proxy_user=etl", "proxy_password=no");
      assertThat(column(download(settings("datasource", "wrong"), rows), "download_error"))
          .allSatisfy(error -> assertThat((String) error).contains("407", "proxy_user"));

      run.dataSource("office", "type=http", trust, address, "proxy_user=etl", "proxy_password=pw");
      download(settings("datasource", "office"), rows);
      assertThat(files()).isEqualTo(Map.of("secure", "secure", "plain", "plain"));
      assertThat(proxy.calls()).extracting(Call::method).contains("CONNECT", "GET");
      assertThat(secure.calls())
          .singleElement()
          .satisfies(call -> assertThat(call.headers()).doesNotContainKey("Proxy-Authorization"));

      int proxied = proxy.calls().size();
      run.dataSource("direct", "type=http", trust, address, "no_proxy=example.invalid, 127.0.*");
      assertThat(download(settings("datasource", "direct"), rows).errors()).isZero();
      assertThat(proxy.calls()).hasSize(proxied);
    }
  }

  @Test
  void withoutADataSourceTheJvmsProxyApplies() throws Exception {
    try (TestHttpServer proxy = TestHttpServer.start().otherwise(Call::relay)) {
      String port = proxy.url("").replaceFirst(".*:", "");
      Map<String, String> properties =
          Map.of("http.proxyHost", "127.0.0.1", "http.proxyPort", port, "http.nonProxyHosts", "");
      properties.forEach(System::setProperty);
      try {
        download(server.put("/a", "text"));
      } finally {
        properties.keySet().forEach(System::clearProperty);
      }
      assertOnlyFile("a", bytes("text"));
      assertThat(proxy.calls()).hasSize(1);
    }
  }

  @Test
  void aFaultyDataSourceIsNamed() throws Exception {
    assertThatThrownBy(() -> download("a", "datasource", "nowhere"))
        .hasMessageContainingAll("nowhere.properties", "LADLE_DATASOURCES");
    run.dataSource("anywhere", "type=http", "auth=bearer", "token=SECRET");
    assertThatThrownBy(() -> download("a", "datasource", "anywhere"))
        .hasMessageContainingAll("anywhere", "base_url");
  }
}
