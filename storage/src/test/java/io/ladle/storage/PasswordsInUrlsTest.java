package io.ladle.storage;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.fixtures.Scratch;
import io.ladle.settings.LadleException;
import io.ladle.storage.contract.Session;
import io.ladle.storage.http.Url;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.commons.vfs2.FileObject;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is shown of a location, or of its refusal. Locating connects to nothing. */
class PasswordsInUrlsTest {
  private static final List<String> PIECES =
      List.of(
          "Qz", "Qz", "77", "77", "密", "@", "/", "/", ":", "?", "#", "%", "%40", "&", "=", " ",
          "\\", "[", "]", "!", ".", "*", "\n");

  @TempDir Path folder;
  private Session session;

  @BeforeEach
  void start() throws IOException {
    Vfs knowsSftp =
        new Vfs() {
          @Override
          public boolean hasScheme(String scheme) {
            return scheme.equals("sftp");
          }

          @Override
          public FileObject resolve(String uri) {
            throw new AssertionError("Nothing is opened");
          }
        };
    session = new Session(folder, 0, Duration.ofSeconds(10), knowsSftp);
    Scratch.writeDataSource(
        folder, "web", Map.of("type", "http", "base_url", "http://files.test:8080/in"));
    Scratch.writeDataSource(
        folder,
        "lake",
        Map.of(
            "type", "oss", "endpoint", "http://127.0.0.1:1", "access_key", "a", "secret_key", "b"));
  }

  @AfterEach
  void stop() {
    session.close();
  }

  private String shown(String url, String dataSource) throws IOException {
    try {
      return session.at(url, dataSource).toString();
    } catch (LadleException refused) {
      return LadleException.describe(refused);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://etl",
        "HTTPS://jo.doe",
        "http://jo@corp.test",
        "http:/etl",
        "etl",
        "sftp://etl",
        "hdfs://etl",
        "s3://etl"
      })
  void noPartOfAnAwkwardPasswordIsShown(String start) throws IOException {
    String source = start.startsWith("s3") ? "lake" : start.matches("(sftp|hdfs).*") ? null : "web";
    Random random = new Random(1);
    for (int round = 0; round < 3000; round++) {
      String password =
          random
              .ints(1 + random.nextInt(7), 0, PIECES.size())
              .mapToObj(PIECES::get)
              .collect(joining());
      // That makes a valid URL with a port, whose path or query may well hold an @.
      boolean isPort =
          start.matches("(?i)(hdfs|https?)://[^@]*")
              && password.matches(start.startsWith("hdfs") ? "(?s)\\d+/.*" : "(?s)\\d+[/?#].*");
      // Without a scheme, the user's name passes for one.
      boolean isScheme = start.equals("etl") && password.matches("(?s)([a-z]+:)?/.*");
      String url =
          start + ":" + password + "@127.0.0.1" + List.of("", "/x", ":81/x?a=b").get(round % 3);
      if (!isPort && !isScheme) {
        assertThat(shown(url, source)).as(url).doesNotContainIgnoringCase("Qz", "77", "密", "%E5");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://etl:Qz",
        "http://etl:Qz/Qz",
        "http://bad host/?to=a@b&token=Qz",
        "Qz@host/x"
      })
  void norOfAUrlThatIsMalformedOrCutInTwo(String url) {
    assertThatThrownBy(() -> Url.parse(url)).hasMessageNotContaining("Qz");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://etl:77/Qz@host/x",
        "http://etl:77#Qz@files.test:8080",
        "http://etl:77?Qz@10.0.0.1/x"
      })
  void norOfOneThatStartsLikeAPort(String url) throws IOException {
    assertThat(shown(url, null)).contains("%40", "%2F").doesNotContain("Qz", "77");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://files.test/a@2x.png",
        "http://127.0.0.1:81/jo@corp.test/a.csv",
        "http://localhost:81/jo@corp.test/a.csv",
        "http://[::1]:81/jo@corp.test/a.csv",
        "https://files.test:8443/jo@corp.test/a.csv",
        "http://files:8080/a@2x.png",
        "http://files:8080/@scope/pkg.tgz",
        "http://files:8080/pkg@1.2.3/pkg.tgz",
        "http://files:8080/export?to=jo@corp.test/x"
      })
  void anAtAfterTheHostIsPlainText(String url) {
    assertThat(Url.parse(url).revealed()).isEqualTo(url);
  }

  @Test
  void rejectsHdfsPasswordThatStartsLikePort() throws IOException {
    for (String url : List.of("hdfs://etl:77/Qz@host/x", "webhdfs://etl:77/Qz/Qz@host:81/x")) {
      assertThat(shown(url, null)).contains("Leave the password out").doesNotContain("Qz", "77");
    }
    assertThat(shown("hdfs://nn:8020/user/jo@corp/a", null))
        .isEqualTo("hdfs://nn:8020/user/jo@corp/a");
  }

  @Test
  void soIsOneBelowABaseUrl() throws IOException {
    assertThat(shown("a@2x.png", "web")).isEqualTo("http://files.test:8080/in/a@2x.png");
    Scratch.writeDataSource(folder, "near", Map.of("type", "http", "base_url", "http://files:81"));
    assertThat(shown("jo@corp/a.csv", "near")).isEqualTo("http://files:81/jo%40corp/a.csv");
  }
}
