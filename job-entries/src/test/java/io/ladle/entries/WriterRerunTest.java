package io.ladle.entries;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.ladle.fixtures.hdfs.TestHdfs;
import io.ladle.pipeline.Outcome;
import io.ladle.pipeline.Previous;
import io.ladle.pipeline.testing.TestRun;
import io.ladle.pipeline.testing.TestTarget;
import io.ladle.pipeline.testing.TestTarget.Kind;
import io.ladle.settings.Values;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The writer in a directory that contains the output of an earlier run. */
@Timeout(60)
class WriterRerunTest {
  private static final String KEY = "ab".repeat(32);

  @TempDir Path home;
  private TestTarget source;

  @BeforeEach
  void createSource() throws IOException {
    source = new TestTarget(Kind.LOCAL, home);
    source.put("d/a.csv", "1,100.00");
  }

  @ParameterizedTest
  @CsvSource({"LOCAL,stop", "LOCAL,skip", "HDFS,stop", "HDFS,skip", "S3,stop", "S3,skip"})
  void skipCopiesModifiedSourceOfSameSize(Kind kind, String firstRule) throws IOException {
    TestTarget target = new TestTarget(kind, home);
    copyFiles(target.values("on_duplicate", firstRule));
    source.put("d/a.csv", "1,999.00");

    assertThat(copyFiles(target.values("on_duplicate", "skip")).fileCount()).isOne();

    assertThat(target.texts()).isEqualTo(Map.of("d/a.csv", "1,999.00"));
    assertThat(copyFiles(target.values("on_duplicate", "skip")).fileCount()).isZero();
  }

  @ParameterizedTest
  @EnumSource(names = {"HDFS", "S3"})
  void skipDetectsSourceReplacedByOlderFile(Kind kind) throws IOException {
    TestTarget target = new TestTarget(kind, home);
    Values values = target.values("on_duplicate", "skip", "compression", "gzip");
    Path file = Path.of(source.directory, "d/a.csv");
    Previous previous = new Previous(List.of(), List.of(file.toString()));
    runWriter(values, previous);
    Files.setLastModifiedTime(Files.writeString(file, "1,999.00"), FileTime.fromMillis(0));

    runWriter(values, previous);

    assertThat(new GZIPInputStream(new ByteArrayInputStream(target.get("a.csv.gz"))))
        .hasBinaryContent("1,999.00".getBytes(UTF_8));
    assertThat(runWriter(values, previous).fileCount()).isZero();
  }

  @Test
  void skipCopiesModifiedObjectFromS3() throws IOException {
    source = new TestTarget(Kind.S3, home);
    source.put("a.csv", "1,100.00");
    TestTarget target = new TestTarget(Kind.LOCAL, home);
    copyFiles(target.values());
    source.put("a.csv", "1,999.00");

    copyFiles(target.values("on_duplicate", "skip"));

    assertThat(target.texts()).isEqualTo(Map.of("a.csv", "1,999.00"));
  }

  @Test
  void skipEncryptsAgainAfterKeyRotation() throws IOException {
    Values values = enableEncryption(new TestTarget(Kind.S3, home).values("on_duplicate", "skip"));
    copyFiles(values);

    assertThat(copyFiles(values).fileCount()).isZero();
    assertThat(copyFiles(values.with("key", "cd".repeat(32))).fileCount()).isOne();
  }

  @ParameterizedTest
  @CsvSource({"LOCAL,replace", "LOCAL,skip", "HDFS,replace", "S3,replace"})
  void enablingEncryptionDeletesPlaintextCopy(Kind kind, String rule) throws IOException {
    TestTarget target = new TestTarget(kind, home);
    target.put("d/other.csv", "unrelated");
    Values values = target.values("on_duplicate", rule);
    copyFiles(values);

    copyFiles(enableEncryption(values));

    assertThat(target.names()).containsExactly("d/a.csv.enc", "d/other.csv");
  }

  @ParameterizedTest
  @EnumSource(names = {"HDFS", "S3"})
  void changingCompressionDeletesEarlierCopy(Kind kind) throws IOException {
    TestTarget target = new TestTarget(kind, home);
    Values values = target.values("on_duplicate", "replace");
    copyFiles(values);

    copyFiles(values.with("compression", "gzip"));
    assertThat(target.names()).containsExactly("d/a.csv.gz");
    copyFiles(values.with("compression", "deflate"));
    assertThat(target.names()).containsExactly("d/a.csv.deflate");
    copyFiles(values);
    assertThat(target.texts()).isEqualTo(Map.of("d/a.csv", "1,100.00"));
  }

  @Test
  void stopRejectsPlaintextCopyBeforeWriting() throws IOException {
    TestTarget target = new TestTarget(Kind.LOCAL, home);
    copyFiles(target.values());

    assertThatThrownBy(() -> copyFiles(enableEncryption(target.values())))
        .hasMessageContainingAll("d/a.csv exists", "on_duplicate");
    assertThat(target.names()).containsExactly("d/a.csv");
  }

  @Test
  void compressedFileOfUnknownOriginIsAnErrorAndIsKept() throws IOException {
    TestTarget target = new TestTarget(Kind.LOCAL, home);
    target.put("d/a.csv.gz", "unknown");
    Values values = target.values("on_duplicate", "replace", "marker", "_SUCCESS");

    assertThatThrownBy(() -> copyFiles(enableEncryption(values)))
        .hasMessageContainingAll("d/a.csv.gz may be an earlier copy", "(directory)");
    assertThat(target.names()).containsExactly("d/a.csv.enc", "d/a.csv.gz");
  }

  @Test
  void outputsOfSimilarlyNamedSourcesAreKept() throws IOException {
    TestTarget target = new TestTarget(Kind.S3, home);
    source.put("d/a.csv.gz", "another source");
    target.put("d/a.csv", "plaintext");
    Values values = enableEncryption(target.values("on_duplicate", "replace"));
    copyFiles(values);
    copyFiles(values);
    Files.delete(Path.of(source.directory, "d/a.csv.gz"));

    copyFiles(values);

    assertThat(target.names()).containsExactly("d/a.csv.enc", "d/a.csv.gz.enc");
  }

  @Test
  void sourceInTargetDirectoryIsKept() throws IOException {
    copyFiles(source.values("on_duplicate", "replace", "compression", "gzip"));

    assertThat(source.names()).containsExactly("d/a.csv", "d/a.csv.gz");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "/d/a.csv"})
  void sourceInTargetDirectoryIsKeptIfReadThroughLink(String linkedPath) throws IOException {
    Path link = home.resolve(linkedPath.isEmpty() ? "link" : "link/d/a.csv");
    Files.createDirectories(link.getParent());
    Files.createSymbolicLink(link, Path.of(source.directory + linkedPath));
    Values values = source.values("on_duplicate", "replace", "compression", "gzip");

    runWriter(values.with("source", home.resolve("link").toString()), Previous.NOTHING);

    assertThat(source.names()).containsExactly("d/a.csv", "d/a.csv.gz");
  }

  @Test
  void resultFileInTargetDirectoryIsKeptIfPathIsNotNormalized() throws IOException {
    TestTarget target = new TestTarget(Kind.HDFS, home);
    target.put("a.csv", "only copy");
    String location = TestHdfs.shared().fileSystem().getUri() + target.directory + "/./a.csv";
    Values values = target.values("on_duplicate", "replace", "compression", "gzip");

    runWriter(
        values.with("source_datasource", target.dataSource),
        new Previous(List.of(), List.of(location)));

    assertThat(target.names()).containsExactly("a.csv", "a.csv.gz");
  }

  @Test
  void earlierCopyWithSourcePathInAnotherStoreIsDeleted() throws IOException {
    Files.setLastModifiedTime(Path.of(source.directory, "d/a.csv"), FileTime.fromMillis(0));
    TestHdfs hdfs = TestHdfs.shared();
    hdfs.put(source.directory + "/d/a.csv", "1,100.00".getBytes(UTF_8));
    Values values = new TestTarget(Kind.HDFS, home).values("on_duplicate", "replace");

    copyFiles(enableEncryption(values).with("directory", source.directory));

    assertThat(hdfs.list(source.directory)).containsExactly(source.directory + "/d/a.csv.enc");
  }

  @Test
  void skipEncryptsAgainIfKeyOfCopyIsUnknown() throws IOException {
    TestTarget target = new TestTarget(Kind.LOCAL, home);
    target.put("d/a.csv.enc", "encrypted with an unknown key");
    Path copy = Path.of(target.directory, "d/a.csv.enc");
    assumeTrue(Files.getFileStore(copy).supportsFileAttributeView("user"));
    // The metadata of version 1.
    Files.setAttribute(copy, "user:ladle.note", "source-size=8".getBytes(UTF_8));
    Files.setLastModifiedTime(Path.of(source.directory, "d/a.csv"), FileTime.fromMillis(0));
    Values values = enableEncryption(target.values("on_duplicate", "skip"));

    assertThat(copyFiles(values).fileCount()).isOne();
    assertThat(copyFiles(values).fileCount()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"replace", "skip"})
  void failedRerunDeletesEarlierCopyOfSourceMarker(String rule) throws IOException {
    TestTarget target = new TestTarget(Kind.LOCAL, home);
    source.put("_SUCCESS", "");
    Values values = target.values("on_duplicate", rule, "source_compression", "auto");
    copyFiles(values);
    source.put("z.csv.gz", "not gzip");
    source.put("_SUCCESS", "second run");

    Outcome failed =
        new TestRun(home)
            .run(new HdfsWriter(), values.with("source", source.directory), Previous.NOTHING);

    assertThat(failed.errors()).isOne();
    assertThat(target.names()).containsExactly("d/a.csv");
  }

  @Test
  void skipRejectsPartsThatKilledRunMayHaveTruncated() throws IOException {
    TestTarget target = new TestTarget(Kind.LOCAL, home);
    target.put("part-00000-00000.csv", "trunc");
    Values values = target.values("format", "csv", "on_duplicate", "skip", "temp_file", "N");

    assertThatThrownBy(() -> runWriter(values, Previous.NOTHING))
        .hasMessageContainingAll("may be incomplete", "(temp_file)", "(marker)");
    target.put("_SUCCESS", "");
    runWriter(values.with("marker", "_SUCCESS"), Previous.NOTHING);
    assertThat(target.texts()).isEqualTo(Map.of("_SUCCESS", "", "part-00000-00000.csv", "trunc"));
  }

  @Test
  void earlierCopyOfMissingSourceIsKept() throws IOException {
    TestTarget target = new TestTarget(Kind.LOCAL, home);
    target.put("gone.csv", "only copy");
    Values values = target.values("on_duplicate", "replace", "source_on_missing", "ignore");

    runWriter(
        enableEncryption(values), new Previous(List.of(), List.of(source.directory + "/gone.csv")));

    assertThat(target.texts()).isEqualTo(Map.of("gone.csv", "only copy"));
  }

  @Test
  void skipKeepsExistingPartsOfResultRows() throws IOException {
    TestTarget target = new TestTarget(Kind.LOCAL, home);
    target.put("part-00000-00000.csv", "old");
    Values values = target.values("format", "csv", "on_duplicate", "skip");

    Outcome outcome = runWriter(values, TestRun.rows(new String[] {"a"}, new String[] {"new"}));
    runWriter(values, Previous.NOTHING);

    assertThat(target.texts()).isEqualTo(Map.of("part-00000-00000.csv", "old"));
    assertThat(outcome.fileCount()).isZero();
  }

  @Test
  void sourceMarkerIsCopiedOnlyAfterAllData() throws IOException {
    TestTarget target = new TestTarget(Kind.LOCAL, home);
    source.put("_SUCCESS", "");
    source.put("z.csv.gz", "not gzip");
    Values values = target.values("source", source.directory, "on_duplicate", "skip");

    Outcome failed =
        new TestRun(home)
            .run(new HdfsWriter(), values.with("source_compression", "auto"), Previous.NOTHING);
    assertThat(failed.errors()).isOne();
    assertThat(target.names()).containsExactly("d/a.csv");

    copyFiles(values);
    assertThat(target.texts()).isEqualTo(source.texts());
  }

  @Test
  void hiddenSourceFilesCanBeExcluded() throws IOException {
    TestTarget target = new TestTarget(Kind.LOCAL, home);
    source.put("_2027.csv", "1");

    assertThatThrownBy(() -> copyFiles(target.values("source_hidden_files", "fail")))
        .hasMessageContainingAll("_2027.csv", "source_hidden_files");
    copyFiles(target.values("source_hidden_files", "skip"));
    assertThat(target.names()).containsExactly("d/a.csv");
  }

  private static Values enableEncryption(Values values) {
    return values.with("encryption", "aes-256-gcm").with("key", KEY);
  }

  private Outcome copyFiles(Values values) throws IOException {
    return runWriter(
        values.with("source", source.directory + "/").with("source_datasource", source.dataSource),
        Previous.NOTHING);
  }

  private Outcome runWriter(Values values, Previous previous) throws IOException {
    Outcome outcome = new TestRun(home).run(new HdfsWriter(), values, previous);
    assertThat(outcome.errors()).isZero();
    return outcome;
  }
}
