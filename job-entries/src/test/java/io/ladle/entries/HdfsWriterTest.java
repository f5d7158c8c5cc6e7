package io.ladle.entries;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.ladle.fixtures.hdfs.TestHdfs;
import io.ladle.pipeline.Outcome;
import io.ladle.pipeline.Previous;
import io.ladle.pipeline.Row;
import io.ladle.pipeline.testing.TestRun;
import io.ladle.pipeline.testing.TestTarget;
import io.ladle.pipeline.testing.TestTarget.Kind;
import io.ladle.settings.Values;
import io.ladle.storage.TemporaryName;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.fs.FsShell;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
class HdfsWriterTest {
  private static final String KEY = "0123456789abcdefFEDCBA9876543210".repeat(2);
  private static final String IV = "a1b2c3d4".repeat(4);
  private static final String LINES =
      IntStream.range(0, 40_000).mapToObj(i -> i + ",报表\n").collect(joining());

  @TempDir Path home;
  private TestTarget source;
  private TestRun run;

  @BeforeEach
  void makeSource() throws IOException {
    source = new TestTarget(Kind.LOCAL, home);
    source.put("a.txt", "a");
    source.put("d/b 100%.txt", "bb");
  }

  @ParameterizedTest
  @EnumSource
  void copiesTheTreeWithItsHiddenFilesAndMarksTheEnd(Kind kind) throws IOException {
    TestTarget target = new TestTarget(kind, home);
    source.put(".hidden", "h");
    source.put("d/finish.txt", "the source's marker");
    source.put(TemporaryName.random("a.txt"), "unfinished");
    Outcome outcome = copy(target.values("marker", "finish.txt", "hierarchy", "x"));
    assertThat(target.texts())
        .isEqualTo(
            Map.of("x/a.txt", "a", "x/d/b 100%.txt", "bb", "x/.hidden", "h", "x/finish.txt", ""));
    assertThat(outcome.errors()).isZero();
    assertThat(outcome.fileCount()).isEqualTo(3);
    assertThat(run.log()).contains("3 written");
  }

  @Test
  void keepsThePathsBelowAWildcard() throws IOException {
    TestTarget target = new TestTarget(Kind.LOCAL, home);
    write(target.values("source", source.directory + "/*/*.txt"), Previous.NOTHING);
    assertThat(target.names()).containsExactly("d/b 100%.txt");
  }

  @Test
  void copiesResultFilesByTheirLiteralNames() throws IOException {
    TestTarget target = new TestTarget(Kind.LOCAL, home);
    source.put("*.txt", "star");
    write(target.values(), resultFiles("*.txt", "d/b 100%.txt"));
    assertThat(target.texts()).isEqualTo(Map.of("*.txt", "star", "b 100%.txt", "bb"));
  }

  @Test
  void twoFilesForOneNameFailBeforeAnyIsWritten() throws IOException {
    TestTarget target = new TestTarget(Kind.LOCAL, home);
    source.put("d/a.txt", "other");
    assertThatThrownBy(() -> write(target.values(), resultFiles("a.txt", "d/a.txt")))
        .hasMessageContainingAll("a.txt", "different names");
    assertThat(target.names()).isEmpty();
  }

  @Test
  void aSourceThatMatchesNothingIsAnErrorUnlessIgnored() throws IOException {
    TestTarget target = new TestTarget(Kind.LOCAL, home);
    Values values = target.values("source", source.directory + "/*.csv", "marker", "done");
    assertThatThrownBy(() -> write(values, Previous.NOTHING))
        .hasMessageContainingAll("*.csv", "source_on_missing");
    assertThat(target.names()).isEmpty();
    write(values.with("source_on_missing", "ignore"), Previous.NOTHING);
    assertThat(target.names()).containsExactly("done");
  }

  @ParameterizedTest
  @EnumSource
  void stopFailsBeforeItTouchesAnything(Kind kind) throws IOException {
    TestTarget target = new TestTarget(kind, home);
    target.put("d/b 100%.txt", "another size");
    target.put("done", "");
    assertThatThrownBy(() -> copy(target.values("marker", "done")))
        .hasMessageContainingAll("b 100%.txt", "on_duplicate");
    assertThat(target.texts()).isEqualTo(Map.of("d/b 100%.txt", "another size", "done", ""));
  }

  @Test
  void stopLooksIntoArchives() throws IOException {
    TestTarget target = new TestTarget(Kind.LOCAL, home);
    target.put("member", "old");
    try (ZipOutputStream zip =
        new ZipOutputStream(Files.newOutputStream(Path.of(source.directory, "z.zip")))) {
      zip.putNextEntry(new ZipEntry("member"));
    }
    assertThatThrownBy(() -> copy(target.values("source_compression", "auto")))
        .hasMessageContainingAll("member", "on_duplicate");
    assertThat(target.texts()).isEqualTo(Map.of("member", "old"));
  }

  @ParameterizedTest
  @EnumSource
  void skipKeepsNewerFileOfSameSizeAndReplaceAlwaysWrites(Kind kind) throws IOException {
    Files.setLastModifiedTime(Path.of(source.directory, "a.txt"), FileTime.fromMillis(0));
    TestTarget target = new TestTarget(kind, home);
    target.put("a.txt", "X");
    target.put("d/b 100%.txt", "XXX");
    copy(target.values("on_duplicate", "skip"));
    assertThat(target.texts()).isEqualTo(Map.of("a.txt", "X", "d/b 100%.txt", "bb"));
    copy(target.values("on_duplicate", "replace", "temp_file", "N"));
    assertThat(target.texts()).isEqualTo(source.texts());
  }

  @ParameterizedTest
  @EnumSource(names = {"HDFS", "S3"})
  void skipGoesByTheRecordedSizeOfAnEncryptedFilesSource(Kind kind) throws IOException {
    TestTarget target = new TestTarget(kind, home);
    Previous files = resultFiles("a.txt", "d/b 100%.txt");
    write(encrypting(target), files);
    byte[] unchanged = target.get("a.txt.gz.enc");
    source.put("d/b 100%.txt", "longer");
    assertThat(write(encrypting(target).with("on_duplicate", "skip"), files).fileCount()).isOne();
    assertThat(target.get("a.txt.gz.enc")).isEqualTo(unchanged);
  }

  @ParameterizedTest
  @EnumSource
  void whatIsEncryptedComesBackAndNoKeyIsLogged(Kind kind) throws IOException {
    TestTarget vault = new TestTarget(kind, home);
    source.put("large", LINES);
    source.put("empty", "");
    copy(encrypting(vault).with("marker", "done"));
    assertThat(vault.names())
        .containsExactly(
            "a.txt.gz.enc", "d/b 100%.txt.gz.enc", "done", "empty.gz.enc", "large.gz.enc");
    assertNoKeyIn(run.log());

    TestTarget back = new TestTarget(Kind.LOCAL, home);
    Values decrypting =
        back.values(
            "source",
            vault.directory + "/",
            "source_datasource",
            vault.dataSource,
            "source_compression",
            "auto",
            "source_decryption",
            "aes-256-gcm",
            "source_decryption_key",
            KEY,
            "marker",
            "done");
    assertThat(write(decrypting, Previous.NOTHING).errors()).isEqualTo(4);
    assertThat(run.log()).contains("large.gz.enc", "the key or IV is wrong");
    assertNoKeyIn(run.log());
    assertThat(back.names()).isEmpty();

    write(decrypting.with("source_decryption_iv", IV), Previous.NOTHING);
    source.put("done", "");
    assertThat(back.texts()).isEqualTo(source.texts());
  }

  @Test
  void aMistypedKeyIsNotQuoted() throws IOException {
    Values values = encrypting(new TestTarget(Kind.LOCAL, home)).with("key", KEY.substring(0, 40));
    assertThatThrownBy(() -> copy(values))
        .hasMessageContaining("64 hex digits")
        .satisfies(failure -> assertNoKeyIn(failure.getMessage()));
  }

  @ParameterizedTest
  @CsvSource({"deflate,.deflate", "gzip,.gz", "bzip2,.bz2", "lz4,.lz4", "snappy,.snappy"})
  void hadoopsShellReadsEachCodec(String codec, String extension) throws Exception {
    TestTarget target = new TestTarget(Kind.HDFS, home);
    source.put("rows.csv", LINES);
    write(target.values("compression", codec), resultFiles("rows.csv"));
    String file = TestHdfs.shared().url() + target.directory + "/rows.csv" + extension;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    PrintStream console = System.out;
    System.setOut(new PrintStream(printed));
    try {
      FsShell shell = new FsShell(TestHdfs.shared().fileSystem().getConf());
      assertThat(shell.run(new String[] {"-text", file})).isZero();
    } finally {
      System.setOut(console);
    }
    assertThat(printed.toString(UTF_8)).isEqualTo(LINES);
  }

  @Test
  void theZstdToolReadsZstd() throws Exception {
    assumeTrue(
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, "zstd"))),
        "zstd is not installed");
    TestTarget target = new TestTarget(Kind.LOCAL, home);
    source.put("rows.csv", LINES);
    write(target.values("compression", "zstd"), resultFiles("rows.csv"));
    Process zstd = new ProcessBuilder("zstd", "-dc", target.directory + "/rows.csv.zst").start();
    assertThat(zstd.getInputStream().readAllBytes()).asString(UTF_8).isEqualTo(LINES);
    assertThat(zstd.waitFor()).isZero();
  }

  @Test
  void aTargetInsideTheSourceIsNotCopiedIntoItself() throws IOException {
    Values values = Values.of("directory", source.directory + "/out", "on_duplicate", "replace");
    copy(values);
    copy(values);
    assertThat(source.names())
        .containsExactly("a.txt", "d/b 100%.txt", "out/a.txt", "out/d/b 100%.txt");
    assertThatThrownBy(() -> copy(source.values("on_duplicate", "replace", "temp_file", "N")))
        .hasMessageContaining("onto itself");
    assertThat(source.texts()).containsEntry("a.txt", "a");
  }

  @Test
  void writesResultRows() throws IOException {
    TestTarget target = new TestTarget(Kind.HDFS, home);
    Previous rows = TestRun.rows(new String[] {"a", "b"}, new String[] {"1;2", null});
    Values values =
        target.values(
            "format", "csv", "delimiter", ";", "null_value", "\\N", "line_separator", "\\r\\n");
    assertThat(write(values.with("marker", "done"), rows).fileCount()).isOne();
    assertThat(target.texts())
        .isEqualTo(Map.of("part-00000-00000.csv", "\"1;2\";\\N\r\n", "done", ""));
    assertThatThrownBy(() -> write(values.with("source", "/in"), rows))
        .hasMessageContainingAll("(source)", "binary");
  }

  @Test
  void resultRowsOfDifferentFieldsAreRefused() throws IOException {
    TestTarget target = new TestTarget(Kind.LOCAL, home);
    List<Row> mixed =
        Stream.of("a", "a", "b")
            .map(name -> TestRun.rows(new String[] {name}, new String[] {"1"}).rows().get(0))
            .toList();
    assertThatThrownBy(() -> write(target.values("format", "csv"), new Previous(mixed, List.of())))
        .hasMessageContaining("row 3");
    assertThat(target.names()).isEmpty();
  }

  private static void assertNoKeyIn(String text) {
    assertThat(text).doesNotContainIgnoringCase(KEY.substring(0, 12), IV.substring(0, 12));
  }

  private static Values encrypting(TestTarget target) {
    return target.values("compression", "gzip", "encryption", "aes-256-gcm", "key", KEY, "iv", IV);
  }

  private Previous resultFiles(String... names) {
    return new Previous(
        List.of(), Stream.of(names).map(name -> source.directory + "/" + name).toList());
  }

  private Outcome copy(Values values) throws IOException {
    return write(values.with("source", source.directory), Previous.NOTHING);
  }

  private Outcome write(Values values, Previous previous) throws IOException {
    run = new TestRun(home);
    return run.run(new HdfsWriter(), values, previous);
  }
}
