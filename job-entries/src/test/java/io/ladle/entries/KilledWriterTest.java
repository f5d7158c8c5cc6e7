package io.ladle.entries;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.fixtures.s3.TestS3;
import io.ladle.pipeline.testing.TestRun;
import io.ladle.pipeline.testing.TestTarget;
import io.ladle.pipeline.testing.TestTarget.Kind;
import io.ladle.settings.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code kill -9} at a random moment of the writing, then a rerun. */
@Timeout(120)
class KilledWriterTest {
  private static final String MARKER = "_SUCCESS";
  private static final String THEIRS = ".someone-elses.tmp";
  private static final String OLD = "old";

  @TempDir Path home;

  @ParameterizedTest
  @CsvSource({
    "LOCAL,binary,skip,1",
    "LOCAL,binary,replace,2",
    "LOCAL,csv,replace,3",
    "HDFS,binary,skip,5",
    "HDFS,csv,replace,6"
  })
  void noFileIsPartialAndARerunFinishes(Kind kind, String format, String rule, long seed)
      throws Exception {
    Map<String, String> settings =
        new HashMap<>(Map.of("format", format, "on_duplicate", rule, "marker", MARKER));
    if (format.equals("binary")) {
      TestTarget source = new TestTarget(Kind.LOCAL, home);
      for (int i = 0; i < 40; i++) {
        source.put("d" + i % 3 + "/" + i, (i + " of forty\n").repeat(30_000));
      }
      settings.put("source", source.directory);
    } else {
      settings.put("split_size", "8K");
    }
    Map<String, String> whole = writeInThisJvm(new TestTarget(Kind.LOCAL, home), settings);

    TestTarget target = new TestTarget(kind, home);
    Random random = new Random(seed);
    List<String> old =
        whole.keySet().stream()
            .filter(name -> !name.equals(MARKER) && random.nextBoolean())
            .toList();
    for (String name : old) {
      target.put(name, OLD);
    }
    target.put(MARKER, "");
    target.put(THEIRS, OLD);

    Map<String, String> found = killUntilCaughtWriting(target, settings, random);
    assertThat(found.keySet()).containsAll(old).doesNotContain(MARKER);
    found.keySet().removeIf(name -> name.startsWith(".") || name.contains("/."));
    found.forEach((name, text) ->
        assertThat(text.equals(whole.get(name)) || (text.equals(OLD) && old.contains(name)))
            .as("%s is whole", name)
            .isTrue());

    whole.put(THEIRS, OLD);
    Map<String, String> afterRerun = writeInThisJvm(target, settings);
    assertThat(afterRerun.keySet()).isEqualTo(whole.keySet());
    assertThat(afterRerun.equals(whole)).as("every file has the new content").isTrue();
  }

  @Test
  void aRerunAbortsTheMultipartUploadOfAKilledRun() throws Exception {
    TestTarget source = new TestTarget(Kind.LOCAL, home);
    source.put("large", "0123456789".repeat(3_000_000));
    TestTarget target = new TestTarget(Kind.S3, home);
    Map<String, String> settings =
        Map.of(
            "source",
            source.directory,
            "on_duplicate",
            "replace",
            "directory",
            target.directory,
            "datasource",
            target.dataSource);
    TestS3 s3 = TestS3.shared();
    while (s3.unfinishedUploads().isEmpty()) {
      Process child = ChildWriter.start(home, settings, "-XX:TieredStopAtLevel=1");
      try {
        while (child.isAlive() && s3.unfinishedUploads().isEmpty()) {
          Thread.sleep(20);
        }
      } finally {
        child.destroyForcibly().waitFor();
      }
      assertThat(child.exitValue()).as(ChildWriter.log(home)).isIn(0, 137);
    }

    Map<String, String> afterRerun = writeInThisJvm(target, settings);

    assertThat(s3.unfinishedUploads()).isEmpty();
    assertThat(afterRerun.equals(source.texts())).as("the object is whole").isTrue();
    target.clear();
  }

  /** A child that is quicker than the kill proves nothing, so then there is another. */
  private Map<String, String> killUntilCaughtWriting(
      TestTarget target, Map<String, String> settings, Random random) throws Exception {
    Map<String, String> all = new HashMap<>(settings);
    all.putAll(Map.of("directory", target.directory, "datasource", target.dataSource));
    for (int longestWait = 60; ; longestWait = longestWait / 2 + 1) {
      Process child = ChildWriter.start(home, all, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
      try {
        while (child.isAlive() && target.has(MARKER)) {
          Thread.sleep(5);
        }
        Thread.sleep(longestWait / 2 + random.nextInt(longestWait));
      } finally {
        child.destroyForcibly().waitFor();
      }
      assertThat(child.exitValue()).as(ChildWriter.log(home)).isIn(0, 137);
      if (!target.has(MARKER)) {
        return target.texts();
      }
    }
  }

  private Map<String, String> writeInThisJvm(TestTarget target, Map<String, String> settings)
      throws IOException {
    Values values = target.values();
    for (Map.Entry<String, String> setting : settings.entrySet()) {
      values = values.with(setting.getKey(), setting.getValue());
    }
    new TestRun(home).run(new HdfsWriter(), values, ChildWriter.rows());
    return target.texts();
  }
}
