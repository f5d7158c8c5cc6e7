package io.ladle.formats.columnar;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.fixtures.files.ExcelFiles;
import io.ladle.fixtures.files.OrcFiles;
import io.ladle.fixtures.files.ParquetFiles;
import io.ladle.fixtures.files.TableFile;
import io.ladle.formats.BadRecord;
import io.ladle.formats.codec.Compression;
import io.ladle.formats.parquet.ParquetFormat;
import io.ladle.formats.read.Layout;
import io.ladle.formats.read.ReadOptions;
import io.ladle.formats.read.RowOutput;
import io.ladle.formats.read.RowSink;
import io.ladle.formats.read.Source;
import io.ladle.formats.read.TestRead;
import io.ladle.formats.write.RowWriter;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.orc.CompressionKind;
import org.apache.parquet.io.api.Binary;
import org.apache.poi.xssf.streaming.SXSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Reads in a JVM of its own, with a small heap and without what only the reference writers need.
 */
class SmallHeapTest {
  private static final String HEAP = "-Xmx48m";
  private static final int BLOBS = 25_000;
  private static final Pattern TEST_ONLY =
      Pattern.compile(
          "poi-ooxml|xmlbeans|commons-math3|commons-collections4|SparseBitSet|snappy-java|lz4-java|hive-|guava|minicluster|duckdb");

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(names = {"RC_BINARY", "SEQUENCE", "XLS"})
  void needsOnlyTheLibrariesThatShip(TableFile kind) throws Exception {
    assertThat(count(kind.write(folder, 50), kind.format())).isEqualTo("50 rows");
  }

  @Test
  void readsAndWritesParquetRowGroupsLargerThanTheHeap() throws Exception {
    Path file =
        ParquetFiles.write(
            folder.resolve("big.parquet"),
            "required binary a; required binary b; required int64 n;",
            BLOBS,
            writer -> writer.withRowGroupSize(1L << 30).withDictionaryEncoding(false),
            (row, number) ->
                row.append("a", Binary.fromConstantByteArray(blob(number)))
                    .append("b", Binary.fromConstantByteArray(blob(-number)))
                    .append("n", number));
    assertThat(Files.size(file)).isGreaterThan(64 << 20);
    Path copy = folder.resolve("copy.parquet");
    assertThat(count(file, "parquet", copy.toString())).isEqualTo(BLOBS + " rows");
    assertThat(Reads.proposed(copy, "format", "parquet", "start_row", String.valueOf(BLOBS)).get(0))
        .containsExactly(blob(BLOBS - 1), blob(1 - BLOBS), BLOBS - 1L);
  }

  @ParameterizedTest
  @EnumSource(names = {"NONE", "SNAPPY"})
  void readsAnOrcStripeLargerThanTheHeap(CompressionKind codec) throws Exception {
    Path file =
        OrcFiles.write(
            folder.resolve("big.orc"),
            "struct<a:binary,b:binary,n:bigint>",
            writer -> writer.compress(codec).stripeSize(1L << 30),
            () ->
                LongStream.range(0, BLOBS)
                    .<List<?>>mapToObj(number -> List.of(blob(number), blob(-number), number))
                    .iterator());
    assertThat(Files.size(file)).isGreaterThan(64 << 20);
    Path copy = folder.resolve("copy.parquet");
    assertThat(count(file, "orc", copy.toString())).isEqualTo(BLOBS + " rows");
    assertThat(Reads.proposed(copy, "format", "parquet", "start_row", String.valueOf(BLOBS)).get(0))
        .containsExactly(blob(BLOBS - 1), blob(1 - BLOBS), BLOBS - 1L);
  }

  @Test
  void readsSharedStringsLargerThanTheHeap() throws Exception {
    Path file = folder.resolve("big.xlsx");
    String padding = "x".repeat(2000);
    try (SXSSFWorkbook book = new SXSSFWorkbook(null, 100, false, true);
        OutputStream out = Files.newOutputStream(file)) {
      ExcelFiles.addSheet(
          book,
          "Big",
          List.of("id", "text"),
          () ->
              LongStream.range(0, 25_000)
                  .<List<?>>mapToObj(number -> List.of(number, padding + number))
                  .iterator());
      book.write(out);
    }
    Path copy = folder.resolve("copy.parquet");
    assertThat(count(file, "excel", copy.toString())).isEqualTo("25000 rows");
    assertThat(Reads.proposed(copy, "format", "parquet", "start_row", "25000"))
        .containsExactly(List.of(24_999L, padding + 24_999));
  }

  private static byte[] blob(long seed) {
    byte[] bytes = new byte[1400];
    new Random(seed).nextBytes(bytes);
    return bytes;
  }

  private String count(Path file, String... more) throws Exception {
    String classPath =
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> !TEST_ONLY.matcher(Path.of(entry).getFileName().toString()).find())
            .collect(Collectors.joining(File.pathSeparator));
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                HEAP,
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classPath,
                Count.class.getName(),
                file.toString()));
    command.addAll(List.of(more));
    Path output = folder.resolve("output.txt");
    Process process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(process.waitFor(3, TimeUnit.MINUTES)).isTrue();
    } finally {
      process.destroyForcibly();
    }
    List<String> lines = Files.readAllLines(output);
    assertThat(process.exitValue()).as(String.join("\n", lines)).isZero();
    return lines.get(lines.size() - 1);
  }

  /** Arguments: a file, its format, and optionally a Parquet file to copy its rows to. */
  static final class Count {
    public static void main(String[] arguments) throws IOException {
      Path file = Path.of(arguments[0]);
      TestRead read = new TestRead("format", arguments[1]);
      read.getFields(TestRead.sourceOf(file));
      ReadOptions options = new ReadOptions(read.config());
      long[] count = {0};
      try (Source source = TestRead.sourceOf(file);
          OutputStream out =
              arguments.length > 2
                  ? Files.newOutputStream(Path.of(arguments[2]))
                  : OutputStream.nullOutputStream()) {
        RowWriter copy =
            new ParquetFormat(Compression.SNAPPY, ZoneId.systemDefault())
                .open(new Layout(options.config()).columns(), out);
        RowOutput output =
            new RowOutput(
                options.config(),
                new RowSink() {
                  @Override
                  public void row(Object[] row, long weight) {
                    try {
                      copy.write(row);
                    } catch (IOException e) {
                      throw new UncheckedIOException(e);
                    }
                    count[0]++;
                  }

                  @Override
                  public void reject(Object[] row, BadRecord record, long weight) {
                    throw new AssertionError(record);
                  }

                  @Override
                  public void notice(String remark) {}
                });
        output.startFile("big", "big", new Object[0], 0);
        options.format().newReader().read(source, options, output);
        copy.finish();
      }
      System.out.println(count[0] + " rows");
    }
  }
}
