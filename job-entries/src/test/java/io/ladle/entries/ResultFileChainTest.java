package io.ladle.entries;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.fixtures.http.TestHttpServer;
import io.ladle.pipeline.Outcome;
import io.ladle.pipeline.Previous;
import io.ladle.pipeline.testing.TestRun;
import io.ladle.pipeline.testing.TestTarget;
import io.ladle.pipeline.testing.TestTarget.Kind;
import io.ladle.settings.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The writer with a blank source, after a download. */
@Timeout(60)
class ResultFileChainTest {
  @AutoClose private final TestHttpServer server = TestHttpServer.start();
  @TempDir private Path home;
  private TestRun run;
  private TestTarget target;
  private Path downloadDirectory;

  ResultFileChainTest() throws IOException {}

  @BeforeEach
  void createTarget() throws IOException {
    run = new TestRun(home);
    target = new TestTarget(Kind.LOCAL, home);
    downloadDirectory = home.resolve("download");
  }

  @Test
  void rerunCopiesSkippedDownloads() throws IOException {
    String url = server.put("/a.csv", "1");
    downloadUrl(url);

    Outcome rerun = downloadUrl(url);
    run.run(
        new HdfsWriter(),
        target.values("marker", "_SUCCESS"),
        new Previous(List.of(), rerun.files()));

    assertThat(target.texts()).isEqualTo(Map.of("a.csv", "1", "_SUCCESS", ""));
    assertThat(rerun.fileCount()).isZero();
  }

  @Test
  void skippedArchiveMembersAreResultFiles() throws IOException {
    ByteArrayOutputStream archive = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(archive)) {
      for (String name : List.of("a.csv", "d/b.csv")) {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(name.getBytes(UTF_8));
      }
    }
    Files.writeString(Files.createDirectories(downloadDirectory).resolve("a.csv"), "old");

    Outcome outcome = downloadUrl(server.put("/all.zip", archive.toByteArray()));

    assertThat(outcome.files())
        .containsExactlyInAnyOrder(downloadDirectory + "/a.csv", downloadDirectory + "/d/b.csv");
  }

  @Test
  void noResultFilesIsAnErrorUnlessIgnored() throws IOException {
    Values values = target.values("marker", "_SUCCESS");

    assertThatThrownBy(() -> run.run(new HdfsWriter(), values, Previous.NOTHING))
        .hasMessageContainingAll("(source) is blank", "no result files", "source_on_missing");
    assertThat(target.names()).isEmpty();

    run.run(new HdfsWriter(), values.with("source_on_missing", "ignore"), Previous.NOTHING);
    assertThat(target.names()).containsExactly("_SUCCESS");
  }

  @Test
  void sourceDirectoryWithOnlyTheMarkerIsAnError() throws IOException {
    Files.writeString(Files.createDirectories(downloadDirectory).resolve("_SUCCESS"), "");
    Values values = target.values("source", downloadDirectory.toString(), "marker", "_SUCCESS");

    assertThatThrownBy(() -> run.run(new HdfsWriter(), values, Previous.NOTHING))
        .hasMessageContainingAll(downloadDirectory.toString(), "source_on_missing");
    assertThat(target.names()).isEmpty();
  }

  @Test
  void sourceEntryExcludesFilesOfOtherOrigin() throws IOException {
    Previous previous = new Previous(List.of(), downloadUrl(server.put("/a.csv", "1")).files());

    assertThatThrownBy(
            () -> run.run(new HdfsWriter(), target.values("source_entry", "other"), previous))
        .hasMessageContaining("the entry \"other\" added no result files");
    assertThat(target.names()).isEmpty();
  }

  @Test
  void summaryNamesTheFullTarget() throws IOException {
    TestTarget bucket = new TestTarget(Kind.S3, home);
    Previous previous = new Previous(List.of(), downloadUrl(server.put("/a.csv", "1")).files());

    run.run(new HdfsWriter(), bucket.values("hierarchy", "dt=1"), previous);

    assertThat(run.logLines)
        .filteredOn(line -> line.contains("0 failed"))
        .satisfiesExactly(
            line ->
                assertThat(line).contains("1 downloaded").endsWith("Target: " + downloadDirectory),
            line ->
                assertThat(line)
                    .matches(".*1 written.*Target: s3a?://[^/]+/" + bucket.directory + "/dt=1"));
  }

  private Outcome downloadUrl(String url) throws IOException {
    Values values =
        Values.of("source", "urls", "urls", url, "on_existing", "skip", "compression", "auto")
            .with("target", downloadDirectory.toString());
    return run.run(new HttpDownload(), values, Previous.NOTHING);
  }
}
