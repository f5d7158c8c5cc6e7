package io.ladle.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import io.ladle.pipeline.Run;
import io.ladle.pipeline.testing.TestCopy;
import io.ladle.pipeline.testing.TestHops;
import io.ladle.pipeline.testing.TestRun;
import io.ladle.pipeline.testing.TestTarget;
import io.ladle.pipeline.testing.TestTarget.Kind;
import io.ladle.settings.LadleException;
import io.ladle.settings.Values;
import io.ladle.storage.StoppedException;
import io.ladle.storage.TemporaryName;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class HdfsOutputTest {
  private static final List<Column> TEXT = List.of(new Column("text", ColumnType.STRING));

  @TempDir Path home;

  @ParameterizedTest
  @EnumSource
  void copiesWritePartsOfTheirOwnAndPassTheRowsOn(Kind kind) throws IOException {
    TestTarget target = new TestTarget(kind, home);
    TestHops first = rows("a", "b", "c");
    write(
        target.values(
            "hierarchy", "/dt=${dateformat(yyyy/MM/dd, -1, DAY)}/",
            "base_time", "2027-03-01",
            "split_size", "9",
            "header", "Y",
            "marker", "_SUCCESS"),
        first,
        rows(),
        rows("d"));
    assertThat(target.texts())
        .isEqualTo(
            Map.of(
                "dt=2027/02/28/part-00000-00000.csv", "text\na\nb\n",
                "dt=2027/02/28/part-00000-00001.csv", "text\nc\n",
                "dt=2027/02/28/part-00002-00000.csv", "text\nd\n",
                "dt=2027/02/28/_SUCCESS", ""));
    assertThat(first.rows(1)).containsExactly(List.of("a"), List.of("b"), List.of("c"));
    assertThat(first.resultFiles).hasSize(2).last().asString().endsWith("part-00000-00001.csv");
  }

  @ParameterizedTest
  @CsvSource({"LOCAL,replace", "HDFS,replace", "S3,replace"})
  void aRerunLeavesExactlyItsPartsAndAllOtherFiles(Kind kind, String rule) throws IOException {
    TestTarget target = new TestTarget(kind, home);
    String base = "orders_of_every_customer_in_every_region_by_the_day";
    Map<String, String> expected = new HashMap<>(Map.of(base + "-00000-00000.csv", "n\n"));
    for (String other :
        List.of(
            base + ".csv",
            base + "-20270101.csv",
            base + "-00001-00000-00000.csv",
            base + "-00000-00001.csv.bak",
            "sub/" + base + "-00000-00001.csv",
            ".notes.tmp",
            TemporaryName.random("other-00000-00000.csv"))) {
      target.put(other, "theirs");
      expected.put(other, "theirs");
    }
    for (String old : List.of("00000-00000.csv", "00000-00001.csv.gz.enc", "00007-00000.parquet")) {
      target.put(base + "-" + old, "o\n");
      target.put(TemporaryName.random(base + "-" + old), "killed");
    }
    write(target.values("file_name", base, "on_duplicate", rule), rows("n"));
    assertThat(target.texts()).isEqualTo(expected);
  }

  @ParameterizedTest
  @EnumSource
  void stopFailsAtAnyOldPartBeforeItTouchesAnything(Kind kind) throws IOException {
    TestTarget target = new TestTarget(kind, home);
    Map<String, String> before = Map.of("part-00005-00003.csv.gz", "old", "done", "");
    target.put("part-00005-00003.csv.gz", "old");
    target.put("done", "");
    assertThatThrownBy(() -> write(target.values("marker", "done"), rows("a"), rows("b")))
        .hasMessageContainingAll("part-00005-00003.csv.gz", "on_duplicate");
    assertThat(target.texts()).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource({"LOCAL,true", "LOCAL,false", "HDFS,true", "HDFS,false", "S3,true", "S3,false"})
  void aFailureOrStopShowsNoPartAndKeepsTheOldOnes(Kind kind, boolean stopped) throws IOException {
    TestTarget target = new TestTarget(kind, home);
    target.put("part-00000-00000.csv", "old");
    target.put("part-00009-00000.csv", "older");
    target.put("done", "");
    TestRun run = new TestRun(home);
    // Enough for a finished part, and for a multipart upload that is under way.
    TestHops breaking =
        new TestHops(TEXT, Collections.nCopies(24, new Object[] {"x".repeat(1 << 20)}).iterator()) {
          @Override
          public Object[] read() {
            Object[] row = super.read();
            if (row == null && stopped) {
              run.cancellation.cancel();
              throw new StoppedException();
            }
            return Optional.ofNullable(row).orElseThrow(() -> new LadleException("upstream"));
          }
        };
    Values values = target.values("on_duplicate", "replace", "marker", "done", "split_size", "12M");
    assertThatThrownBy(() -> run.run(new HdfsOutput(), values, List.of(rows("a"), breaking)))
        .hasMessage(stopped ? "Stopped" : "upstream");
    assertThat(target.texts())
        .isEqualTo(Map.of("part-00000-00000.csv", "old", "part-00009-00000.csv", "older"));
  }

  @Test
  void nothingShowsUnlessTheWholeTransformationSucceeds() throws IOException {
    TestTarget target = new TestTarget(Kind.LOCAL, home);
    TestCopy copy = start(target.values("marker", "done"), new TestCopy(0, 1, false), rows("a"));
    assertThat(target.names()).singleElement().asString().startsWith(".").endsWith(".tmp");
    copy.end(false);
    assertThat(target.names()).isEmpty();
  }

  @Test
  void aPartThatCannotGetItsNameTakesTheOthersBack() throws IOException {
    TestTarget target = new TestTarget(Kind.HDFS, home);
    Values values = target.values("marker", "done", "split_size", "1");
    TestCopy copy = start(values, new TestCopy(0, 1, false), rows("a", "b", "c"));
    target.put("part-00000-00001.csv", "theirs");
    assertThatThrownBy(() -> copy.end(true)).hasMessageContaining("part-00000-00001.csv");
    assertThat(target.texts()).isEqualTo(Map.of("part-00000-00001.csv", "theirs"));
  }

  @Test
  void theMarkerWaitsForTheEndingsOfOtherSteps() throws IOException {
    TestTarget target = new TestTarget(Kind.LOCAL, home);
    TestCopy copy = start(target.values("marker", "done"), new TestCopy(0, 1, false), rows("a"));
    copy.endings.get(0).run(true);
    copy.endings.get(0).conclude(false);
    assertThat(target.names()).containsExactly("part-00000-00000.csv");
  }

  @Test
  void twoStepsCannotWriteOneNameAtOnce() throws IOException {
    TestTarget target = new TestTarget(Kind.LOCAL, home);
    Values values = target.values("on_duplicate", "replace");
    TestCopy first = start(values, new TestCopy(0, 1, false), rows("a"));
    assertThatThrownBy(() -> write(values, rows("b"))).hasMessageContaining("file_name");
    first.end(true);
    assertThat(target.texts()).isEqualTo(Map.of("part-00000-00000.csv", "a\n"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"stop", "replace"})
  void slavesLeaveEachOthersPartsAlone(String rule) throws IOException {
    TestTarget target = new TestTarget(Kind.LOCAL, home);
    if (rule.equals("replace")) {
      target.put("part-00001-00001.csv", "old");
      target.put("part-00003-00000.csv", "old");
    }
    Values values = target.values("on_duplicate", rule);
    start(values, new TestCopy(2, 3, true), rows("c")).end(true);
    TestCopy slow = start(values, new TestCopy(1, 3, true), rows("b"));
    start(values, new TestCopy(0, 3, true), rows("a")).end(true);
    slow.end(true);
    assertThat(target.texts())
        .isEqualTo(
            Map.of(
                "part-00000-00000.csv", "a\n",
                "part-00001-00000.csv", "b\n",
                "part-00002-00000.csv", "c\n"));
    assertThatThrownBy(() -> start(values.with("marker", "done"), new TestCopy(0, 3, true), rows()))
        .hasMessageContainingAll("clustered", "marker");
  }

  @Test
  void anEmptyTableIsOnePartWithItsHeader() throws IOException {
    TestTarget target = new TestTarget(Kind.LOCAL, home);
    write(target.values("header", "Y"), rows(), rows());
    assertThat(target.texts()).isEqualTo(Map.of("part-00000-00000.csv", "text\n"));
  }

  @Test
  void aLaterStepMayChangeARowThatIsNotWrittenYet() throws IOException {
    TestTarget target = new TestTarget(Kind.LOCAL, home);
    write(
        target.values(),
        new TestHops(TEXT, List.<Object[]>of(new Object[] {"a"}).iterator()) {
          @Override
          public void write(Object[] row) {
            row[0] = "changed";
          }
        });
    assertThat(target.texts()).containsValue("a\n");
  }

  @Test
  void aValueThatWouldBreakItsRowNamesRowAndField() throws IOException {
    TestTarget target = new TestTarget(Kind.LOCAL, home);
    String[] values = new String[100_000];
    Arrays.fill(values, "fine");
    values[41_999] = "a,b";
    assertThatThrownBy(() -> write(target.values("use_quote", "N"), rows(values)))
        .hasMessageContainingAll("row 42000", "part-00000-00000.csv", "field text", "use_quote");
    assertThat(target.names()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "hierarchy,a/../../b",
    "hierarchy,${UNSET}",
    "file_name,../x",
    "marker,a/b",
    "marker,part-00000-00000.csv",
    "delimiter,\\n",
    "delimiter,\"",
    "null_value,'a,b'",
    "format,binary",
    "compression,zip",
    "encryption,aes-256-gcm-plain"
  })
  void refusesASettingThatWouldDoHarm(String key, String text) throws IOException {
    TestTarget target = new TestTarget(Kind.LOCAL, home);
    assertThatThrownBy(() -> write(target.values(key, text), rows("a")))
        .hasMessageContaining("(" + key + ")");
  }

  private static TestHops rows(String... texts) {
    return new TestHops(TEXT, Stream.of(texts).map(text -> new Object[] {text}).iterator());
  }

  private void write(Values values, TestHops... copies) throws IOException {
    new TestRun(home).run(new HdfsOutput(), values, List.of(copies));
  }

  /** Runs a copy to its last row, but not to the end of its transformation. */
  private TestCopy start(Values values, TestCopy copy, TestHops hops) throws IOException {
    Run run = new TestRun(home).run();
    HdfsOutput step = new HdfsOutput();
    step.run(step.form().resolve(values, run.environment()), run, hops, copy);
    return copy;
  }
}
