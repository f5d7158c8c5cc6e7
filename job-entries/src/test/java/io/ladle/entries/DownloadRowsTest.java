package io.ladle.entries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import io.ladle.pipeline.Outcome;
import io.ladle.pipeline.Previous;
import io.ladle.pipeline.Row;
import io.ladle.pipeline.testing.TestRun;
import io.ladle.settings.Values;
import io.ladle.storage.StoppedException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows, parameters, names, and what the result says of them. */
class DownloadRowsTest extends DownloadTestBase {
  private void echoTargets() {
    server.otherwise(call -> call.serve(bytes(call.target())));
  }

  private Previous tenRowsWithABadThird() {
    return urls(
        IntStream.range(0, 10)
            .mapToObj(i -> i == 2 ? server.url("/2") : server.put("/" + i, "file " + i))
            .toArray(String[]::new));
  }

  @Test
  void anInterruptedDownloadDoesNotPassForASuccess() {
    Thread entry = Thread.currentThread();
    String url =
        server.on(
            "/a",
            call -> {
              entry.interrupt();
              call.stall();
            });
    assertThatThrownBy(() -> download(url)).isInstanceOf(StoppedException.class);
  }

  @Test
  void oneBadRowAmongTenFailsAlone() throws Exception {
    Outcome outcome = download(settings(), tenRowsWithABadThird());
    assertThat(files()).hasSize(9).containsEntry("9", "file 9");
    assertThat(outcome.errors()).isEqualTo(1);
    assertThat(outcome.files()).hasSize(9).startsWith(target.resolve("0").toString());
    assertThat(outcome.rows().orElseThrow().get(0).values())
        .containsExactly(server.url("/0"), target.resolve("0").toString(), 6L, "downloaded", null);
    assertThat(statuses(outcome).indexOf("failed")).isEqualTo(2);
    assertThat(run.log())
        .contains(
            "ERROR Row 3: " + server.url("/2"),
            "INFO 9 downloaded, 0 skipped, 0 missing, 1 failed");
  }

  @Test
  void stopOnErrorLandsExactlyTheRowsBefore() throws Exception {
    Previous rows = tenRowsWithABadThird();
    server.on(
        "/0",
        call -> {
          Thread.sleep(200);
          call.serve(bytes("slow"));
        });
    Outcome outcome = download(settings("on_error", "stop", "parallel", "4"), rows);
    assertThat(files().keySet()).containsExactly("0", "1");
    assertThat(statuses(outcome))
        .hasSize(10)
        .startsWith("downloaded", "downloaded", "failed", "failed");
    assertThat((String) column(outcome, "download_error").get(9)).contains("earlier row");
    assertThat(outcome.errors()).isEqualTo(1);
  }

  @Test
  void reportFailedKeepsOnlyFailuresWhichCanBeRetried() throws Exception {
    Outcome outcome = download(settings("report", "failed"), tenRowsWithABadThird());
    assertThat(column(outcome, "url")).containsExactly(server.url("/2"));
    assertThat(outcome.files()).isEmpty();

    server.put("/2", "late");
    Outcome again = download(settings(), new Previous(outcome.rows().orElseThrow(), List.of()));
    assertThat(statuses(again)).containsExactly("downloaded");
    assertThat(again.rows().orElseThrow().get(0).columns()).hasSize(5);
  }

  @Test
  void noRowsIsASuccess() throws Exception {
    Outcome outcome = download(settings(), Previous.NOTHING);
    assertThat(outcome.errors()).isZero();
    assertThat(outcome.rows().orElseThrow()).isEmpty();
  }

  @Test
  void missingFilesCanBeIgnored() throws Exception {
    Outcome outcome =
        download(
            settings("on_missing", "ignore"),
            urls(
                server.url("/404"),
                server.on("/410", call -> call.respond(410)),
                server.url("/404")));
    assertThat(statuses(outcome)).containsExactly("missing", "missing", "missing");
    assertThat(outcome.errors()).isZero();
  }

  @Test
  void anExistingFileIsReplacedSkippedOrAStop() throws Exception {
    existing("b", "old");
    Previous rows = urls(server.put("/a", "a"), server.put("/b", "b"), server.put("/c", "c"));
    assertThat(error(download(settings("on_existing", "stop"), rows)))
        .contains("exists", "on_existing");
    assertThat(files()).isEqualTo(Map.of("a", "a", "b", "old"));
    assertThat(statuses(download(settings("on_existing", "skip"), rows)))
        .containsExactly("skipped", "skipped", "downloaded");
    assertThat(files()).containsEntry("b", "old");
    download(settings(), rows);
    assertThat(files()).containsEntry("b", "b");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"../x", "a/../../x", "/x", "C:\\x", "..\\x", "\\\\host\\x", "a/", ".", "a\0b"})
  void aNameCannotLeaveTheTarget(String name) throws Exception {
    assertThat(error(downloadAs(name, server.put("/a", "text")))).contains("is refused");
    assertThat(home).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "100%.csv",
        "a%20b.csv",
        "a#1.csv",
        "报表.csv",
        "${X}.csv",
        "a*?.csv",
        "sub/dir/a.csv"
      })
  void aRowsNameIsKeptExactly(String name) throws Exception {
    run.variable("X", "expanded");
    assertThat(downloadAs(name, server.put("/a", "text")).files())
        .containsExactly(target.resolve(name).toString());
    assertOnlyFile(name, bytes("text"));
  }

  @Test
  void theLongestNameStillHasATemporaryName() throws Exception {
    String name = "表".repeat(83) + ".csv";
    downloadAs(name, server.put("/a", "text"));
    assertOnlyFile(name, bytes("text"));
  }

  @Test
  void ofTwoUrlsForOneNameTheSecondFails() throws Exception {
    Outcome outcome =
        download(
            settings(),
            urls(server.put("/1/a", "first"), server.put("/2/a", "second"), server.url("/1/a")));
    assertThat(statuses(outcome)).containsExactly("downloaded", "failed", "skipped");
    assertThat(error(outcome)).contains("already goes to");
    assertOnlyFile("a", bytes("first"));
  }

  @Test
  void aRepeatOfAFailedRowFailsToo() throws Exception {
    assertThat(statuses(download(settings(), urls(server.url("/a"), server.url("/a")))))
        .containsExactly("failed", "failed");
  }

  @ParameterizedTest
  @CsvSource({
    "/a b.csv, /a%20b.csv, a b.csv",
    "/a%20b.csv, /a%20b.csv, a b.csv",
    "/报表.csv?q=年 度, /%E6%8A%A5%E8%A1%A8.csv?q=%E5%B9%B4%20%E5%BA%A6, 报表.csv",
    "/100%.csv, /100%25.csv, 100%.csv",
    "/a+b[1].csv#top, /a+b%5B1%5D.csv, a+b[1].csv",
    "//twice//a?sig=a%2Fb%3D&x=/, //twice//a?sig=a%2Fb%3D&x=/, a",
    "/%B1%A8.csv, /%B1%A8.csv, %B1%A8.csv"
  })
  void aUrlIsEncodedOnce(String path, String sent, String name) throws Exception {
    echoTargets();
    download(server.url(path));
    assertOnlyFile(name, bytes(sent));
  }

  @Test
  void theQueryCanStayInTheName() throws Exception {
    download(server.put("/a.csv", "text") + "?day=1/2", "strip_query", "N");
    assertOnlyFile("a.csv?day=1%2F2", bytes("text"));
  }

  @Test
  void aUrlWithoutANameAsksForOne() throws Exception {
    assertThat(error(download(server.url("/folder/")))).contains("file_name");
    assertThat(error(download(server.url("/..%2F..%2Fx")))).contains("is refused");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"file:///etc/hostname", "/etc/hostname", "ftp://127.0.0.1/a", "jar:file:/a!/b"})
  void onlyHttpIsFetched(String url) throws Exception {
    assertThat(error(download(url))).contains("only http: and https:");
    assertThat(files()).isEmpty();
  }

  @Test
  void parametersStayTextWhereverTheyStand() throws Exception {
    echoTargets();
    run.variable("BASE", server.url("")).variable("ID", "the variable").variable("X", "expanded");
    Values values =
        settings(
                "url",
                "${BASE}/${dateformat(yyyy/MM, -1, MONTH)}/${DIR}/f?id=${ID}",
                "file_name",
                "out",
                "base_time",
                "2027-01-31")
            .withRows("parameters", List.of(Values.of("name", "DIR", "field", "Folder")));
    download(
        values,
        TestRun.rows(new String[] {"folder", "id"}, new String[] {"a b/c?d#%41", "1&admin=${X}/"}));
    assertOnlyFile("out", bytes("/2026/12/a%20b/c%3Fd%23%2541/f?id=1%26admin%3D%24%7BX%7D%2F"));

    assertThat(
            error(
                download(
                    values,
                    TestRun.rows(new String[] {"folder", "id"}, new String[] {"../up", "1"}))))
        .contains("${DIR}", "..");
    assertThat(
            error(
                download(
                    values, TestRun.rows(new String[] {"folder", "id"}, new String[] {"a", null}))))
        .contains("${ID} is empty");
    assertThat(error(download(values, TestRun.rows(new String[] {"id"}, new String[] {"1"}))))
        .contains("\"Folder\"", "fields are: id");
  }

  @Test
  void numbersAndDatesAreWrittenPlainly() throws Exception {
    echoTargets();
    List<Column> columns =
        List.of(
            new Column("n", ColumnType.DOUBLE),
            new Column("day", ColumnType.DATE).withFormat("yyyyMMdd", "", ""));
    Row row = new Row(columns, new Object[] {12_000_000.0, java.sql.Date.valueOf("2027-01-02")});
    download(settings("url", server.url("/${day}/${n}")), new Previous(List.of(row), List.of()));
    assertOnlyFile("12000000", bytes("/20270102/12000000"));
  }

  @Test
  void aSingleUrlTreatsVariablesAsARowsValues() throws Exception {
    echoTargets();
    run.variable("URL", server.url("/a b"))
        .variable("FILENAME", "${X}.csv")
        .variable("X", "expanded")
        .variable("PATH", target.toUri());
    download(
        settings("source", "single", "file_name", "${FILENAME}", "target", "${PATH}"),
        Previous.NOTHING);
    assertOnlyFile("${X}.csv", bytes("/a%20b"));
  }

  @Test
  void rejectsBlankVariableForSingleUrl() throws Exception {
    run.variable("URL", server.put("/a.csv", "text")).variable("EMPTY", " ");
    Values single = settings("source", "single");

    for (Values values :
        List.of(
            single.with("file_name", "${EMPTY}"),
            single.with("file_name", "orders${EMPTY}.csv"),
            single.with("checksum", "${EMPTY}"),
            withHeader(single, "X-Tenant", "${EMPTY}"))) {
      assertThat(error(download(values, Previous.NOTHING)))
          .endsWith("the variable ${EMPTY} is blank");
    }
    assertThat(server.calls()).isEmpty();
  }

  @Test
  void rejectsBlankFieldThatIsDirectoryOrBaseName() throws Exception {
    existing("d.csv", "other data");
    Previous row =
        TestRun.rows(new String[] {"url", "blank"}, new String[] {server.put("/a.csv", "new"), ""});

    for (String name : List.of("./${BLANK}/d.csv", "${BLANK}.csv", "d\\${BLANK}${BLANK}.csv")) {
      assertThat(error(download(settings("file_name", name), row))).startsWith("${BLANK} is blank");
    }
    for (String name : List.of("${BLANK}", "${BLANK}b.csv", "c${BLANK}.csv")) {
      download(settings("file_name", name), row);
    }
    assertThat(files())
        .isEqualTo(Map.of("a.csv", "new", "b.csv", "new", "c.csv", "new", "d.csv", "other data"));
  }

  @Test
  void typedUrlsTakeLinesAndTheSeparator() throws Exception {
    echoTargets();
    download(
        settings(
            "source",
            "urls",
            "urls",
            server.url("/a") + " | " + server.url("/b") + "\r\n\r\n" + server.url("/c")),
        Previous.NOTHING);
    assertThat(files().keySet()).containsExactly("a", "b", "c");
  }

  @Test
  void anUnsetVariableIsNotAFolder() {
    assertThatThrownBy(() -> download(server.url("/a"), "target", home + "/${NOWHERE}"))
        .hasMessageContainingAll("target", "${NOWHERE}");
    assertThat(home).isEmptyDirectory();
  }

  @Test
  void aTargetThatIsAFileIsNamed() throws Exception {
    Files.writeString(target, "a file");
    assertThat(error(download(server.put("/a", "text")))).contains(target + " is a file");
  }

  @Test
  void onlyLeftoversOfTheFilesInHandAreCleared() throws Exception {
    for (String name : List.of(".a.1f.ladle.tmp", ".b.1f.ladle.tmp", ".a.tmp")) {
      existing(name, "partial");
    }
    download(server.put("/a", "text"));
    assertThat(files().keySet()).containsExactly(".a.tmp", ".b.1f.ladle.tmp", "a");
  }
}
