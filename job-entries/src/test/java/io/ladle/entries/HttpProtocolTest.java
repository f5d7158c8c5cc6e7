package io.ladle.entries;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.fixtures.http.TestHttpServer;
import java.io.IOException;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Cookies, message framing and error responses. */
class HttpProtocolTest extends DownloadTestBase {
  private static final String CHUNKED_BODY = "4\r\ntext\r\n0\r\n\r\n";

  private static Map<String, String> getCookiesByPath(TestHttpServer host) {
    return host.calls().stream()
        .collect(toMap(call -> call.path(), call -> call.headers().getOrDefault("Cookie", "")));
  }

  @Test
  void keepsCookiesAlongOneRedirectChain() throws IOException {
    try (TestHttpServer otherOrigin = TestHttpServer.start()) {
      String foreignUrl =
          otherOrigin.on(
              "/sso",
              call -> call.respond(302, "Location: " + server.url("/file"), "Set-Cookie: sso=1"));
      String url =
          server.on(
              "/a.csv",
              call ->
                  call.respond(
                      302,
                      "Location: /auth/step",
                      "Set-Cookie: session=s1; Path=/; HttpOnly; Max-Age=60",
                      "Set-Cookie: temp=1; Path=/",
                      "Set-Cookie: scoped=1; Path=/other",
                      "Set-Cookie: tls=1; Secure",
                      "Set-Cookie: foreign=1; Domain=other.invalid"));
      server.on(
          "/auth/step",
          call ->
              call.respond(302, "Location: " + foreignUrl, "Set-Cookie: temp=; Path=/; Max-Age=0"));
      server.put("/file", "text");

      download(
          withHeader(settings("parallel", "1"), "Cookie", "own=1; session=s0"),
          urls(url, server.put("/b.csv", "text")));

      assertThat(getCookiesByPath(server))
          .isEqualTo(
              Map.of(
                  "/a.csv", "own=1; session=s0",
                  "/auth/step", "own=1; session=s1; temp=1",
                  "/file", "session=s1",
                  "/b.csv", "own=1; session=s0"));
      assertThat(getCookiesByPath(otherOrigin)).isEqualTo(Map.of("/sso", ""));
      assertThat(files()).isEqualTo(Map.of("a.csv", "text", "b.csv", "text"));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Transfer-Encoding: chunked\r\nTransfer-Encoding: chunked\r\n\r\n" + CHUNKED_BODY,
        "Transfer-Encoding: chunked, Chunked\r\nContent-Length: 2\r\n\r\n" + CHUNKED_BODY,
        "Transfer-Encoding: identity\r\nContent-Length: 4\r\nContent-Length: 4, 4\r\n\r\ntext"
      })
  void acceptsConsistentFramingHeaders(String response) throws IOException {
    download(
        server.on("/a.csv", call -> call.raw("HTTP/1.1 200 OK\r\n" + response)), "retries", "0");

    assertThat(files()).isEqualTo(Map.of("a.csv", "text"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Content-Length: 4, 3 | invalid Content-Length 4, 3",
        "Content-Length: -4 | invalid Content-Length -4",
        "Transfer-Encoding: gzip, chunked | unsupported Transfer-Encoding gzip, chunked"
      })
  void rejectsInconsistentFramingWithoutRetry(String header, String cause) throws IOException {
    String url =
        server.on("/a.csv", call -> call.raw("HTTP/1.1 200 OK\r\n" + header + "\r\n\r\ntext"));

    assertThat(error(download(url))).isEqualTo(url + ": the response has the " + cause);
    assertThat(server.calls()).hasSize(1);
  }

  @Test
  void completesUnrequestedPartialResponse() throws IOException {
    String url =
        server.on(
            "/a.csv",
            call -> call.respond(206, bytes("te"), "Content-Range: bytes 0-1/4", "ETag: \"v\""),
            call -> call.respond(206, bytes("xt"), "Content-Range: bytes 2-3/4", "ETag: \"v\""));

    download(url);

    assertThat(files()).isEqualTo(Map.of("a.csv", "text"));
  }

  @Test
  void retriesGzipResponseThatIsTruncatedBetweenMembers() throws IOException {
    existing("a.csv", "old");
    byte[] member = gzip(bytes("1,a\n"));
    String response =
        "HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\nContent-Length: %d\r\n\r\n%s"
            .formatted(2 * member.length, new String(member, ISO_8859_1));

    assertThat(error(download(server.on("/a.csv", call -> call.raw(response)), "retries", "1")))
        .contains("closed after %d of %d bytes".formatted(member.length, 2 * member.length));
    assertThat(server.calls()).hasSize(2);
    assertThat(files()).isEqualTo(Map.of("a.csv", "old"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "403 | {\"error\":\"quota exceeded\"} | {\"error\":\"quota exceeded\"}",
        "403 | <Error><Code>SignatureDoesNotMatch</Code></Error> | SignatureDoesNotMatch",
        "401 | <html><style>p{}</style><p>Expired</p></html> | Expired. Check the credentials",
        "500 | 配额已用完 | 配额已用完"
      })
  void reportsTheServersReason(int status, String body, String expectedReason) throws IOException {
    byte[] encoded = body.getBytes(Charset.forName("GBK"));
    String url =
        server.on(
            "/a.csv",
            call -> call.respond(status, encoded, "Content-Type: text/plain; charset=GBK"));

    assertThat(error(download(url, "retries", "0")))
        .isEqualTo(url + ": HTTP " + status + ": " + expectedReason);
  }

  @Test
  void truncatesLongReasonToOneLine() throws IOException {
    String url = server.on("/a.csv", call -> call.respond(400, bytes("bad\r\n".repeat(50_000))));

    assertThat(error(download(url))).isEqualTo(url + ": HTTP 400: " + "bad ".repeat(50) + "...");
  }

  /** The whole body would take more than ten minutes. */
  @Test
  @Timeout(value = 15, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void abandonsSlowErrorBody() throws IOException {
    String url =
        server.on(
            "/a.csv",
            call -> call.respondSlowly(404, bytes("x".repeat(8000)), Duration.ofMillis(100)));

    assertThat(error(download(url, "timeout", "1"))).startsWith(url + ": HTTP 404");
  }
}
