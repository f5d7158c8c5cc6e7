package io.ladle.steps;

import static io.ladle.steps.Inputs.column;
import static io.ladle.steps.Inputs.gzip;
import static io.ladle.steps.Inputs.idAndName;
import static io.ladle.steps.Inputs.lines;
import static io.ladle.steps.Inputs.range;
import static io.ladle.steps.Inputs.zip;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.fixtures.files.TableFile;
import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import io.ladle.pipeline.Copy;
import io.ladle.pipeline.Run;
import io.ladle.pipeline.read.Preview;
import io.ladle.pipeline.testing.TestCopy;
import io.ladle.pipeline.testing.TestHops;
import io.ladle.pipeline.testing.TestRun;
import io.ladle.settings.Environment;
import io.ladle.settings.Values;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What all three steps do with files, whichever store they come from. */
@Timeout(60)
class InputFilesTest {
  private final OssInput step = new OssInput();
  @TempDir Path folder;
  @TempDir Path home;

  private Path put(String name, byte[] content) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.write(folder.resolve(name), content);
  }

  private Path put(String name, String text) throws IOException {
    return put(name, text.getBytes(UTF_8));
  }

  private Values all(String... settings) {
    return idAndName(settings).with("path", folder + "/");
  }

  private TestHops read(Values values) throws IOException {
    return read(values, new TestHops());
  }

  private TestHops read(Values values, TestHops hops) throws IOException {
    return new TestRun(home).run(step, values, hops);
  }

  @Test
  void emptyFilesAndMarkersAmongOthersGiveNoRows() throws IOException {
    put("000000_0", "");
    put("_SUCCESS", "done");
    put("a.csv", "id,name\n1,a\n");
    put("b.csv", "id,name\n");
    put("c.csv.gz", gzip(new byte[0]));
    put("d/e.csv", "id,name\n2,b\n");
    TestHops hops = read(all("header", "Y"));
    assertThat(column(hops.written, 0)).isEqualTo(range(1, 3));
    assertThat(hops.resultFiles).hasSize(5).contains(folder.resolve("a.csv").toString());
    assertThatThrownBy(() -> read(all("header", "Y", "on_empty", "fail")))
        .hasMessageContainingAll("000000_0 is empty", "(on_empty)");
  }

  @Test
  void anAcidTableWithADeletionGivesNoRow() throws IOException {
    TableFile.ORC.write(Files.createDirectory(folder.resolve("base_0000001")), 3);
    assertThat(read(all("format", "orc")).written).hasSize(3);
    TableFile.ORC.write(
        Files.createDirectory(folder.resolve("delete_delta_0000002_0000002_0000")), 1);
    TestHops hops = new TestHops();
    assertThatThrownBy(() -> read(all("format", "orc"), hops))
        .hasMessageContainingAll("base_0000001", "ACID");
    assertThat(hops.written).isEmpty();
  }

  @Test
  void aMissingPathIsAnErrorUnlessIgnored() throws IOException {
    Path file = put("a.csv", lines(0, 2));
    Values values = idAndName("path", folder + "/none*|" + file + "|" + folder + "/*.csv");
    assertThatThrownBy(() -> read(values)).hasMessageContainingAll("none*", "(on_missing)");
    assertThat(column(read(values.with("on_missing", "ignore")).written, 0)).isEqualTo(range(0, 2));
  }

  @Test
  void everyGzipMemberIsReadAndACutFileIsAnError() throws IOException {
    byte[] packed = gzip(lines(0, 100_000), lines(100_000, 100_003));
    put("a.csv.gz", packed);
    assertThat(column(read(all()).written, 0)).isEqualTo(range(0, 100_003));
    for (int length : new int[] {0, 50, packed.length / 2, packed.length - 1}) {
      put("a.csv.gz", Arrays.copyOf(packed, length));
      assertThatThrownBy(() -> read(all())).hasMessageContainingAll("a.csv.gz", "ends too early");
    }
  }

  @Test
  void gzipUnderAPlainNameNamesTheSetting() throws IOException {
    put("a.csv", gzip(lines(0, 3)));
    assertThatThrownBy(() -> read(all()))
        .hasMessageContainingAll("a.csv", "set compression to gzip");
    assertThat(column(read(all().with("compression", "gzip")).written, 0)).isEqualTo(range(0, 3));
  }

  @Test
  void rejectsCompressedContentInSplitFile() throws IOException {
    put("a.csv", gzip(lines(0, 3000)));
    Values values = all("format", "text", "min_split_size", "1K");
    TestCopy firstCopy = new TestCopy(0, 2, false);
    assertThatThrownBy(() -> runCopy(values, new TestHops(), firstCopy))
        .hasMessageContainingAll("a.csv", "set compression to gzip");
  }

  @Test
  void eachMemberOfAZipIsAFileWithItsOwnHeader() throws IOException {
    Path file =
        put(
            "a.zip",
            zip(
                "a.csv",
                "id,name\n1,a",
                "报表.csv",
                "id,name\n2,b",
                "__MACOSX/._a.csv",
                "\0\5",
                ".DS_Store",
                "\0",
                "d/c.csv",
                "id,name\n3,c"));
    TestHops hops = read(all("header", "Y", "file_field", "file", "member_name_encoding", "GBK"));
    assertThat(column(hops.written, 0)).isEqualTo(range(1, 4));
    assertThat(column(hops.written, 2))
        .containsExactly(file + "!/a.csv", file + "!/报表.csv", file + "!/d/c.csv");
  }

  @Test
  void anEndRowLeavesTheRestOfAPackedFileUnread() throws IOException {
    put("a.zip", zip("a.csv", lines(0, 100_000), "b.csv", lines(2, 100_000)));
    put("b.csv.gz", gzip(lines(4, 100_000)));
    assertThat(column(read(all("end_row", "2")).written, 0)).isEqualTo(range(0, 6));
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 100_000})
  void noRowPassesBeforeItsFilesMd5(int rows) throws Exception {
    put("a.csv", lines(0, rows));
    put(
        "a.csv.md5",
        String.format(
            "%032x", new BigInteger(1, MessageDigest.getInstance("MD5").digest(lines(0, rows)))));
    assertThat(read(all("md5_extension", ".md5")).written).hasSize(rows);
    put("a.csv", lines(1, rows));
    TestHops hops = new TestHops();
    assertThatThrownBy(() -> read(all("md5_extension", ".md5"), hops))
        .hasMessageContainingAll("a.csv", "MD5");
    assertThat(hops.written).isEmpty();
  }

  @Test
  void aBadRecordTakesTheErrorHopOrFailsTheStep() throws IOException {
    put("a.csv", "1,a\n12abc,b\n3,c\n");
    TestHops hops = read(all(), new TestHops().withErrorHop());
    assertThat(column(hops.written, 0)).containsExactly(1L, 3L);
    String[] facts = {"a.csv", "line 2", "field id", "12abc", "not a whole number"};
    assertThat(hops.rejected).singleElement().asString().contains(facts);
    assertThatThrownBy(() -> read(all())).hasMessageContainingAll(facts);
  }

  @Test
  void aFaultOfTheFileNamesIt() throws IOException {
    put("a.csv", "1,杭州\n".getBytes("GBK"));
    assertThatThrownBy(() -> read(all(), new TestHops().withErrorHop()))
        .hasMessageContainingAll("a.csv: line 1", "(encoding)");
  }

  @Test
  void pathsComeFromIncomingRowsWhoseFieldsPassAlong() throws IOException {
    List<Column> columns =
        List.of(new Column("tag", ColumnType.LONG), new Column("Where", ColumnType.STRING));
    Object[][] rows = {
      {7L, put("a.csv", lines(0, 2)).toString(), "spare"},
      {8L, null},
      {9L, put("b.csv", lines(2, 3)).toString()}
    };
    TestHops hops =
        read(
            idAndName("path_field", "where"),
            new TestHops(columns, Arrays.asList(rows).iterator()).withErrorHop());
    assertThat(column(hops.written, 0)).containsExactly(7L, 7L, 9L);
    assertThat(column(hops.written, 2)).isEqualTo(range(0, 3));
    assertThat(hops.rejected).singleElement().asString().contains("line 2", "the path is empty");
    assertThatThrownBy(() -> read(idAndName("path_field", "where")))
        .hasMessageContainingAll("(path_field)", "no hop");
  }

  @Test
  void binaryAndListGiveARowForEachFile() throws IOException {
    Path first = put("a.bin", new byte[] {1, 2, 3});
    Path second = put("b.bin", "");
    Values values = Values.of("path", folder + "/");
    assertThat(read(values.with("format", "list")).rows(2))
        .containsExactly(List.of("a.bin", first.toString()), List.of("b.bin", second.toString()));
    TestHops binary = read(values.with("format", "binary"));
    assertThat(binary.rows(2)).containsExactly(List.of("a.bin", 3L), List.of("b.bin", 0L));
    assertThat(binary.written.get(0)[2]).isEqualTo(new byte[] {1, 2, 3});
    put("c.bin.gz", gzip(new byte[3]));
    assertThat(
            read(
                    values.with("format", "binary").with("max_binary_size", "2"),
                    new TestHops().withErrorHop())
                .rejected)
        .hasSize(2)
        .allSatisfy(bad -> assertThat(bad).asString().contains("(max_binary_size)"));
  }

  @Test
  void copiesShareFilesBySizeAndALargeOneByRanges() throws IOException {
    put("0-large.csv", lines(0, 30_000));
    put("1-packed.csv.gz", gzip(lines(30_000, 33_000)));
    for (int i = 0; i < 60; i++) {
      put("2-small-" + i + ".csv", lines(33_000 + i * 100, 33_100 + i * 100));
    }
    for (String format : List.of("csv", "text")) {
      Values values = all("format", format, "min_split_size", "100K");
      List<TestHops> together = List.of(new TestHops(), new TestHops(), new TestHops());
      new TestRun(home).run(step, values, together);
      List<TestHops> apart = List.of(new TestHops(), new TestHops(), new TestHops());
      for (int i = 0; i < 3; i++) {
        runOnSlave(values, apart.get(i), i, 3);
      }
      for (List<TestHops> copies : List.of(together, apart)) {
        assertThat(
                copies.stream().flatMap(hops -> column(hops.written, 0).stream()).sorted().toList())
            .isEqualTo(range(0, 39_000));
        assertThat(copies)
            .allSatisfy(hops -> assertThat(hops.written.size()).isBetween(11_000, 16_000));
        assertThat(copies.stream().flatMap(hops -> hops.resultFiles.stream()))
            .hasSize(62)
            .doesNotHaveDuplicates();
      }
    }
  }

  @Test
  void aClusteredRunFailsIfItsCopiesMayHaveSeenDifferentFiles() throws IOException {
    put("b.csv", lines(0, 1));
    TestHops arriving =
        new TestHops() {
          @Override
          public void addResultFile(String location) {
            assertThatCode(() -> put("a.csv", lines(1, 2))).doesNotThrowAnyException();
          }
        };
    assertThatThrownBy(() -> runOnSlave(all(), arriving, 0, 2))
        .hasMessageContaining("changed during this clustered run");
  }

  @Test
  void copiesThatNameDifferentFilesFailInsteadOfLeavingSomeUnread() throws IOException {
    put("0/a.csv", lines(0, 1));
    put("1/a.csv", lines(1, 2));
    TestCopy first = new TestCopy(0, 2, false);
    runCopy(all().with("path", folder + "/0/"), new TestHops(), first);
    assertThatThrownBy(
            () -> runCopy(all().with("path", folder + "/1/"), new TestHops(), first.next()))
        .hasMessageContaining("name different files");
  }

  private void runOnSlave(Values values, TestHops hops, int index, int count) throws IOException {
    runCopy(values, hops, new TestCopy(index, count, true));
  }

  private void runCopy(Values values, TestHops hops, Copy copy) throws IOException {
    Run run = new TestRun(home).run();
    step.run(step.form().resolve(values, run.environment()), run, hops, copy);
  }

  @Test
  void getFieldsAndPreviewWorkOnADraft() throws IOException {
    put("day=2027-01-30/000000_0", "");
    put(
        "day=2027-01-31/a.csv.gz",
        gzip(("Report\ncode;n\n" + "007;1\n".repeat(500_000)).getBytes(UTF_8)));
    Run run = new TestRun(home).run();
    Values values = Values.of("path", folder + "/", "path_field", "later");
    values = step.describe(step.form().draft(values, run.environment()), run).applyTo(values);
    Preview preview = step.preview(step.form().draft(values, run.environment()), run, 5);
    assertThat(preview.columns())
        .map(String::valueOf)
        .containsExactly("code String", "n Long", "day String");
    assertThat(preview.rows())
        .hasSize(5)
        .allSatisfy(row -> assertThat(row.values()).startsWith("007", 1L, "2027-01-31"));
    assertThat(run.cancellation().isCancelled()).isFalse();
  }

  @Test
  void laterStepsSeeTheFieldsWhileVariablesAreUnset() {
    Values values = idAndName("path", "${IN}", "format", "${FORMAT}", "file_field", "file");
    assertThat(step.columns(step.form().draft(values, Environment.of(Map.of()))))
        .map(String::valueOf)
        .containsExactly("id Long", "name String", "file String");
  }

  @Test
  void settingsThatCannotWorkAreRefusedBeforeAnyFile() {
    assertThatThrownBy(() -> read(idAndName())).hasMessageContaining("(path) must be set");
    assertThatThrownBy(() -> read(Values.of("path", "x")))
        .hasMessageContaining("there is no field");
    assertThatThrownBy(() -> read(all("file_field", "ID")))
        .hasMessageContaining("two fields are named");
    assertThatThrownBy(() -> read(all("delimiter", "\""))).hasMessageContaining("(delimiter)");
    assertThatThrownBy(() -> read(all("start_row", "3", "end_row", "2")))
        .hasMessageContaining("(end_row)");
  }
}
