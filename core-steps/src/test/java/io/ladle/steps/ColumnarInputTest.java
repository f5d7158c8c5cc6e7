package io.ladle.steps;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.fixtures.files.HiveFiles;
import io.ladle.fixtures.files.OrcFiles;
import io.ladle.fixtures.files.ParquetFiles;
import io.ladle.pipeline.testing.Corpus;
import io.ladle.pipeline.testing.TestRun;
import io.ladle.settings.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.apache.orc.CompressionKind;
import org.apache.parquet.example.data.simple.NanoTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Calendars, time zones and sizes of the values in Parquet, ORC and RC files. */
class ColumnarInputTest extends BinaryInputTestBase {
  private static final List<List<Object>> HIVE2_ROWS =
      List.of(
          List.of("2027-01-02", "2027-01-02 10:00:00"),
          List.of("0001-01-01", "0001-01-01 00:00:00"),
          List.of("1900-01-01", "1900-01-01 00:00:00"),
          List.of("9999-12-31", "1988-07-01 12:00:00"));

  private List<List<Object>> readAsText(Path file, String format, String... columns)
      throws IOException {
    return readRows(withStringFields(createSettings(file, "format", format), columns));
  }

  @Test
  void readsHive2ParquetOnTheHybridCalendar() throws IOException {
    setJvmTimeZone("Asia/Shanghai");
    Path file = copyResource("hive2.parquet");
    assertThat(readAsText(file, "parquet", "d", "ts")).isEqualTo(HIVE2_ROWS);
    assertThat(readProposedRows(file, "format", "parquet"))
        .map(row -> row.get(2))
        .isEqualTo(HIVE2_ROWS.stream().map(row -> Timestamp.valueOf((String) row.get(1))).toList());
  }

  @Test
  void showsInstantsInTheDataTimeZone() throws IOException {
    setJvmTimeZone("America/New_York");
    Values settings = Values.of("format", "parquet", "data_time_zone", "Asia/Shanghai");
    Path hiveFile = copyResource("hive2.parquet");
    assertThat(readRows(withStringFields(settings.with("path", hiveFile.toString()), "d", "ts")))
        .isEqualTo(HIVE2_ROWS);
    Path nested =
        ParquetFiles.write(
            directory.resolve("nested.parquet"),
            "repeated int64 times (TIMESTAMP(MILLIS,true));",
            1,
            writer -> {},
            (row, number) ->
                row.append("times", Instant.parse("2027-01-02T02:00:00Z").toEpochMilli())
                    .append("times", Instant.parse("1800-01-01T00:00:00Z").toEpochMilli()));
    assertThat(readRows(withStringFields(settings.with("path", nested.toString()), "times")))
        .containsExactly(List.of("[\"2027-01-02 10:00:00\",\"1800-01-01 08:05:43\"]"));
  }

  /** The stored values come from NanoTimeUtils.getNanoTime of Hive 4.2. */
  @ParameterizedTest
  @CsvSource({
    "0001-01-02 00:00:00,false,1721424,57257",
    "1500-06-01 12:00:00,false,2269085,14057",
    "1500-06-01 12:00:00,true,2269085,14400",
    "1900-01-01 00:00:00,true,2415020,57600"
  })
  void readsEarlyTimestampsOfHive4(
      String expected, boolean legacyConversion, int julianDay, long secondOfDay)
      throws IOException {
    Map<String, String> metadata =
        Map.of(
            "writer.time.zone", "Asia/Shanghai",
            "writer.date.proleptic", "false",
            "writer.zone.conversion.legacy", String.valueOf(legacyConversion));
    Path file =
        ParquetFiles.write(
            directory.resolve("hive4.parquet"),
            "required int96 ts;",
            1,
            writer -> writer.withExtraMetaData(metadata),
            (row, number) -> row.add("ts", new NanoTime(julianDay, secondOfDay * 1_000_000_000)));
    assertThat(readAsText(file, "parquet", "ts")).containsExactly(List.of(expected));
  }

  @Test
  void readsCppOrcOnTheProlepticCalendar() throws IOException {
    assertThat(readAsText(copyResource("cpp-writer.orc"), "orc", "d"))
        .containsExactly(List.of("0001-01-01"), List.of("1500-06-01"));
  }

  @Test
  void usesDataTimeZoneForOrcWithoutWriterTimeZone() throws IOException {
    setJvmTimeZone("UTC");
    Path file =
        OrcFiles.write(
            directory.resolve("a.orc"),
            "struct<ts:timestamp>",
            writer -> writer.compress(CompressionKind.NONE),
            List.of(List.of(LocalDateTime.of(2015, 7, 1, 12, 0))));
    // Turns the stripe footer's writerTimezone (protobuf field 3) into the unknown field 15.
    Files.writeString(
        file, Files.readString(file, ISO_8859_1).replace("\u001a\3UTC", "z\3UTC"), ISO_8859_1);
    // The value counts seconds from 2015-01-01 00:00 in the writer's zone, which was standard time.
    Values settings = createSettings(file, "format", "orc", "data_time_zone", "America/New_York");
    assertThat(readRows(withStringFields(settings, "ts")))
        .containsExactly(List.of("2015-07-01 13:00:00"));
  }

  @Test
  void restoresOverflowedSparkTimestamp() throws IOException {
    setJvmTimeZone("UTC");
    List<List<Object>> rows =
        readProposedRows(
            Corpus.getFile("parquet-edge/int96_from_spark.parquet"), "format", "parquet");
    assertThat(((Timestamp) rows.get(5).getFirst()).toLocalDateTime())
        .isEqualTo(LocalDateTime.of(290_000, 12, 30, 23, 0));
  }

  @Test
  void wrapsNegativeUtcTimeOfDay() throws IOException {
    Path file = Corpus.getFile("parquet-edge/negative-timetz.parquet");
    assertThat(readAsText(file, "parquet", "col33").getFirst()).containsExactly("20:08:21");
    assertThat(readProposedRows(file, "format", "parquet")).hasSize(3);
  }

  @Test
  void omitsGroupWithoutColumns() throws IOException {
    assertThat(
            readProposedRows(
                Corpus.getFile("parquet-edge/empty_group_test.parquet"), "format", "parquet"))
        .containsExactly(List.of(1L, 100L));
  }

  @Test
  void proposesLengthAndPrecision() throws IOException {
    assertThat(getProposedSizes(createSettings(copyResource("hive2.parquet"), "format", "parquet")))
        .containsExactly("-1,-1", "-1,-1", "-1,-1", "10,2", "-1,-1");
    List<List<Object>> rows = List.of(List.of(new BigDecimal("1234567890.12"), "上海", "x"));
    Path orcFile =
        OrcFiles.write(
            directory.resolve("a.orc"),
            "struct<a:decimal(12,2),b:varchar(2),c:string>",
            writer -> {},
            rows);
    Path rcFile =
        new HiveFiles(List.of("decimal(12,2)", "string", "string"), rows)
            .writeRcBinary(directory.resolve("a.rc"), null);
    for (Values settings :
        List.of(
            createSettings(orcFile, "format", "orc"),
            createSettings(
                rcFile, "format", "rc", "rc_types", "decimal(12,2),varchar(2),string"))) {
      assertThat(getProposedSizes(settings)).containsExactly("12,2", "2,-1", "-1,-1");
      assertThat(readRows(getFields(settings))).isEqualTo(rows);
    }
  }

  private List<String> getProposedSizes(Values settings) throws IOException {
    HdfsInput step = new HdfsInput();
    return step
        .columns(step.form().draft(getFields(settings), new TestRun(home).run().environment()))
        .stream()
        .map(column -> column.length() + "," + column.precision())
        .toList();
  }
}
