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
import io.ladle.settings.Values;
import io.ladle.storage.TemporaryName;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** HDFS output in a directory that contains the parts of an earlier run. */
@Timeout(60)
class ExistingPartsTest {
  @TempDir Path home;

  @ParameterizedTest
  @EnumSource
  void skipKeepsExistingPartsAndPassesRowsOn(Kind kind) throws IOException {
    TestTarget target = new TestTarget(kind, home);
    Values values = target.values("on_duplicate", "skip", "marker", "_SUCCESS", "split_size", "1");
    writeRows(values, createHops("a", "b"));
    TestHops firstCopy = createHops("x");

    writeRows(values.with("compression", "gzip"), firstCopy, createHops("y"));

    assertThat(target.texts())
        .isEqualTo(
            Map.of("part-00000-00000.csv", "a\n", "part-00000-00001.csv", "b\n", "_SUCCESS", ""));
    assertThat(firstCopy.rows(1)).containsExactly(List.of("x"));
    assertThat(firstCopy.resultFiles)
        .map(location -> location.substring(location.lastIndexOf('/') + 1))
        .containsExactly("part-00000-00000.csv", "part-00000-00001.csv");
  }

  @Test
  void skipRejectsPartsWithoutTheirMarker() throws IOException {
    TestTarget target = new TestTarget(Kind.LOCAL, home);
    target.put("part-00000-00000.csv", "old");
    Values values = target.values("on_duplicate", "skip", "marker", "_SUCCESS");

    assertThatThrownBy(() -> writeRows(values, createHops("x")))
        .hasMessageContainingAll(
            target.directory, "_SUCCESS is missing", "(on_duplicate) to replace");
    assertThat(target.texts()).isEqualTo(Map.of("part-00000-00000.csv", "old"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"part-00000-00001.csv", "part-00000-lock"})
  void skipRejectsPartsOfInterruptedCommit(String stem) throws IOException {
    TestTarget target = new TestTarget(Kind.LOCAL, home);
    String temporaryName = TemporaryName.random(stem);
    target.put("part-00000-00000.csv", "old");
    target.put(temporaryName, "");

    assertThatThrownBy(() -> writeRows(target.values("on_duplicate", "skip"), createHops("x")))
        .hasMessageContainingAll(temporaryName, "(on_duplicate) to replace");
    assertThat(target.texts()).isEqualTo(Map.of("part-00000-00000.csv", "old", temporaryName, ""));
  }

  @Test
  void skipKeepsPartsThatAnotherJobCommitsDuringTheRun() throws IOException {
    TestTarget target = new TestTarget(Kind.LOCAL, home);
    TestCopy copy = new TestCopy(0, 1, false);
    runCopy(target.values("on_duplicate", "skip", "marker", "_SUCCESS"), copy);
    target.put("part-00000-00000.csv", "other job");
    target.put("_SUCCESS", "");

    assertThatThrownBy(() -> copy.end(true)).hasMessageContaining("Another job committed");
    assertThat(target.texts())
        .isEqualTo(Map.of("part-00000-00000.csv", "other job", "_SUCCESS", ""));
  }

  @Test
  void skipIsRejectedOnCluster() throws IOException {
    Values values = new TestTarget(Kind.LOCAL, home).values("on_duplicate", "skip");

    assertThatThrownBy(() -> runCopy(values, new TestCopy(0, 2, true)))
        .hasMessageContainingAll("clustered", "(on_duplicate) to stop or replace");
  }

  @Test
  void replaceDeletesPlaintextPartsAfterEncryptionIsEnabled() throws IOException {
    TestTarget target = new TestTarget(Kind.LOCAL, home);
    Values values = target.values("on_duplicate", "replace");
    writeRows(values, createHops("a"));

    writeRows(
        values.with("encryption", "aes-256-gcm").with("key", "ab".repeat(32)), createHops("a"));

    assertThat(target.names()).containsExactly("part-00000-00000.csv.enc");
  }

  private static TestHops createHops(String... texts) {
    return new TestHops(
        List.of(new Column("text", ColumnType.STRING)),
        Stream.of(texts).map(text -> new Object[] {text}).iterator());
  }

  private void writeRows(Values values, TestHops... copies) throws IOException {
    new TestRun(home).run(new HdfsOutput(), values, List.of(copies));
  }

  /** Runs one copy to its last row, without ending the transformation. */
  private void runCopy(Values values, TestCopy copy) throws IOException {
    Run run = new TestRun(home).run();
    HdfsOutput step = new HdfsOutput();
    step.run(step.form().resolve(values, run.environment()), run, createHops("x"), copy);
  }
}
