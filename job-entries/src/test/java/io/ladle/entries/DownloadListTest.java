package io.ladle.entries;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.pipeline.Outcome;
import io.ladle.pipeline.Previous;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** List files, as people save them. */
class DownloadListTest extends DownloadTestBase {
  @BeforeEach
  void echoPaths() {
    server.otherwise(call -> call.serve(bytes(call.path())));
  }

  private Path list(String name, String text, Charset encoding) throws IOException {
    Path file = Files.createDirectories(home.resolve("lists")).resolve(name);
    return Files.writeString(file, text.replace("@", server.url("/")), encoding);
  }

  private Outcome downloadList(Object list, String... keysAndTexts) throws IOException {
    return download(
        settings(keysAndTexts).with("source", "list").with("list_file", list.toString()),
        Previous.NOTHING);
  }

  @Test
  void rejectsListWithUnderscorePrefixUnlessNamed() throws Exception {
    list("urls.txt", "@a", UTF_8);
    Path hidden = list("_2027.txt", "@b", UTF_8);

    assertThatThrownBy(() -> downloadList(hidden.getParent()))
        .hasMessageContainingAll("_2027.txt", "(list_file)");
    downloadList(hidden);
    assertThat(files()).isEqualTo(Map.of("b", "/b"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"@a,1\n@报表\n", "\uFEFF@a,1\r\n@报表", "# nightly\r\r  @a,1 \r\t\r@报表\r"})
  void aPlainListHasAUrlOnEachLine(String text) throws Exception {
    Outcome outcome = downloadList(list("urls.txt", text, UTF_8));
    assertThat(files()).isEqualTo(Map.of("a,1", "/a,1", "报表", "/报表"));
    assertThat(column(outcome, "url")).containsExactly(server.url("/a,1"), server.url("/报表"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "filename,url\n\"x,y\",@a\n#1,@b\n",
        "\uFEFF# nightly\r\n\"FileName\", URL \r\n\r\n\"x,y\",\"@a\"\r\n#1, @b\r\n,\r\n"
      })
  void aCsvListGivesRows(String text) throws Exception {
    downloadList(list("files.CSV", text, UTF_8), "file_name", "${FILENAME}");
    assertThat(files()).isEqualTo(Map.of("x,y", "/a", "#1", "/b"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "filename;url~a;@a|list_delimiter",
        "a,@a~b,@b|must start with a header",
        "Nightly files~filename,url~a,@a|line 2 has 2 columns",
        "filename,url~a,@a~\"b,@b~c,@c|line 3 is never closed"
      })
  void aFaultyListFailsBeforeAnyDownload(String text, String message) throws Exception {
    Path list = list("files.csv", text.replace('~', '\n'), UTF_8);
    assertThatThrownBy(() -> downloadList(list)).hasMessageContainingAll(list.toString(), message);
    assertThat(server.calls()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"GBK", "UTF-16"})
  void anotherEncodingMustBeNamed(String encoding) throws Exception {
    Path list = list("urls.txt", "@报表\r\n", Charset.forName(encoding));
    assertThatThrownBy(() -> downloadList(list)).hasMessageContaining("list_encoding");
    downloadList(list, "list_encoding", encoding);
    assertOnlyFile("报表", bytes("/报表"));
  }

  @Test
  void aListMayBeMadeAfreshForEachRequest() throws IOException {
    String url = server.put("/a.txt", "a");
    String list =
        server.on(
            "/list",
            call -> call.respond(200, bytes("# 9\n" + url)),
            call -> call.respond(200, bytes("# 10\n" + url)));
    download(settings("source", "list", "list_file", list), Previous.NOTHING);
    assertOnlyFile("a.txt", bytes("a"));
  }

  @Test
  void aFolderOrPatternGivesItsListsInNameOrder() throws Exception {
    list("2.csv", "url\n@b", UTF_8);
    list("1.txt", "@a", UTF_8);
    list("_SUCCESS", "not a list", UTF_8);
    Files.write(home.resolve("lists/3.txt.gz"), gzip(bytes(server.url("/c"))));
    assertThat(column(downloadList(home.resolve("lists")), "url"))
        .containsExactly(server.url("/a"), server.url("/b"), server.url("/c"));
    assertThat(column(downloadList(home + "/lists/*.txt"), "url"))
        .containsExactly(server.url("/a"));
  }

  @Test
  void aListCanLieOnAServer() throws Exception {
    downloadList(server.put("/list.txt", server.url("/a")));
    assertOnlyFile("a", bytes("/a"));
  }

  @Test
  void aMissingListFollowsTheRuleForMissingFiles() throws Exception {
    assertThatThrownBy(() -> downloadList(home + "/*.txt"))
        .hasMessageContainingAll("no list file", "on_missing");
    assertThat(downloadList(home + "/*.txt", "on_missing", "ignore").errors()).isZero();
  }

  @Test
  void aLongListKeepsItsOrder() throws Exception {
    List<Object> urls =
        IntStream.range(0, 1500)
            .<Object>mapToObj(i -> server.url("/" + i + "?" + "x".repeat(200)))
            .toList();
    Outcome outcome =
        downloadList(
            list("urls.txt", urls.stream().map(Object::toString).collect(joining("\n")), UTF_8));
    assertThat(column(outcome, "url")).isEqualTo(urls);
    assertThat(files())
        .hasSize(1500)
        .allSatisfy((name, text) -> assertThat(text).isEqualTo("/" + name));
    assertThat(server.connections()).isLessThanOrEqualTo(32);
  }
}
