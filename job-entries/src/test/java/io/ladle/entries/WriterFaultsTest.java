package io.ladle.entries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.fixtures.hdfs.TestHdfs;
import io.ladle.fixtures.http.TestHttpServer;
import io.ladle.pipeline.Outcome;
import io.ladle.pipeline.Previous;
import io.ladle.pipeline.testing.TestRun;
import io.ladle.pipeline.testing.TestTarget;
import io.ladle.pipeline.testing.TestTarget.Kind;
import io.ladle.settings.LadleException;
import io.ladle.settings.Values;
import io.ladle.storage.StoppedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.hadoop.hdfs.protocol.HdfsConstants;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A store that refuses, a source that breaks, and Stop: for the writer and the download. */
@Timeout(60)
class WriterFaultsTest {
  /** More than one part of a multipart upload. */
  private static final byte[] LARGE = new byte[20 << 20];

  @TempDir Path home;
  @AutoClose private TestHttpServer server;
  private TestRun run;

  @BeforeEach
  void start() throws IOException {
    new Random(1).nextBytes(LARGE);
    server = TestHttpServer.start();
    run = new TestRun(home);
  }

  @ParameterizedTest
  @ValueSource(strings = {"binary", "csv"})
  void aFullQuotaIsAnError(String format) throws IOException {
    TestTarget target = new TestTarget(Kind.HDFS, home);
    target.put("part-00000-00000.csv", "old");
    TestHdfs.shared()
        .fileSystem()
        .setQuota(TestHdfs.path(target.directory), HdfsConstants.QUOTA_DONT_SET, 1000);
    assertThat(failureOf(target, format)).containsIgnoringCase("quota");
    assertThat(target.texts()).isEqualTo(Map.of("part-00000-00000.csv", "old"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"binary", "csv"})
  void noPermissionIsAnError(String format) throws IOException {
    TestTarget target = new TestTarget(Kind.HDFS, home);
    target.put("part-00000-00000.csv", "old");
    TestHdfs.shared().writeDataSource(run.dataSourceFolder(), target.dataSource, "user", "guest");
    assertThat(failureOf(target, format)).containsIgnoringCase("denied").contains("guest");
    assertThat(target.texts()).isEqualTo(Map.of("part-00000-00000.csv", "old"));
  }

  @ParameterizedTest
  @CsvSource({"HDFS,binary", "HDFS,csv", "LOCAL,binary", "LOCAL,csv"})
  void aRenameOntoAFolderIsAnErrorThatKeepsItsContents(Kind kind, String format)
      throws IOException {
    TestTarget target = new TestTarget(kind, home);
    target.put("part-00000-00000.csv/inside", "theirs");
    assertThat(failureOf(target, format)).contains("part-00000-00000.csv");
    assertThat(target.texts()).isEqualTo(Map.of("part-00000-00000.csv/inside", "theirs"));
  }

  @ParameterizedTest
  @EnumSource
  void aBrokenSourceLeavesTheOldFileAndNoUploadOrMarker(Kind kind) throws IOException {
    TestTarget target = new TestTarget(kind, home);
    target.put("broken", "old");
    target.put("done", "");
    String broken = server.on("/broken", call -> call.cutAfter(18 << 20).serve(LARGE));
    Values values =
        replacing(target)
            .with("source", broken + "|" + server.put("/fine", "new"))
            .with("source_retries", "0");
    assertThat(run.run(new HdfsWriter(), values, Previous.NOTHING).errors()).isOne();
    assertThat(target.texts()).isEqualTo(Map.of("broken", "old", "fine", "new"));
  }

  @ParameterizedTest
  @EnumSource
  void stopLeavesTheOldFileAndNoUploadOrMarker(Kind kind) throws IOException {
    TestTarget target = new TestTarget(kind, home);
    target.put("slow", "old");
    String slow =
        server.on(
            "/slow",
            call ->
                call.serve(
                    LARGE.length + 1,
                    (offset, length, out) -> {
                      out.write(LARGE);
                      run.cancellation.cancel();
                    },
                    List.of()));
    assertThatThrownBy(() ->
            run.run(new HdfsWriter(), replacing(target).with("source", slow), Previous.NOTHING))
        .isInstanceOf(StoppedException.class);
    assertThat(target.texts()).isEqualTo(Map.of("slow", "old"));
  }

  @ParameterizedTest
  @EnumSource(names = {"HDFS", "S3"})
  void aDownloadStreamsIntoAStoreWhereTheWriterFindsIt(Kind kind) throws IOException {
    TestTarget landing = new TestTarget(kind, home);
    String large =
        server.on("/large", call -> call.cutAfter(9 << 20).serve(LARGE), call -> call.serve(LARGE));
    Values download =
        Values.of(
            "source",
            "urls",
            "urls",
            large + "|" + server.put("/a b%", "small").replace("%", "%25"),
            "target",
            landing.directory,
            "target_datasource",
            landing.dataSource);
    Outcome downloaded = run.run(new HttpDownload(), download, Previous.NOTHING);
    assertThat(landing.names()).as(run.log()).containsExactly("a b%", "large");
    assertThat(Arrays.equals(landing.get("large"), LARGE)).isTrue();

    TestTarget target = new TestTarget(Kind.LOCAL, home);
    run.run(
        new HdfsWriter(),
        target.values("source_datasource", landing.dataSource),
        new Previous(List.of(), downloaded.files()));
    assertThat(target.get("a b%")).asString().isEqualTo("small");
    assertThat(Arrays.equals(target.get("large"), LARGE)).isTrue();
  }

  /** What the user is told when writing {@code part-00000-00000.csv} fails. */
  private String failureOf(TestTarget target, String format) throws IOException {
    Path file = Files.writeString(home.resolve("part-00000-00000.csv"), "new");
    Previous previous = new Previous(ChildWriter.rows().rows(), List.of(file.toString()));
    try {
      Outcome outcome =
          run.run(new HdfsWriter(), replacing(target).with("format", format), previous);
      assertThat(outcome.errors()).isOne();
      return run.log();
    } catch (IOException failure) {
      return LadleException.describe(failure);
    }
  }

  private static Values replacing(TestTarget target) {
    return target.values("on_duplicate", "replace", "marker", "done");
  }
}
