package io.ladle.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import io.ladle.formats.codec.Compression;
import io.ladle.formats.columnar.DuckDb;
import io.ladle.formats.columnar.Reads;
import io.ladle.formats.read.Layout;
import io.ladle.formats.read.Source;
import io.ladle.formats.write.RowWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParquetFormatTest {
  private static final Column TIME = new Column("t", ColumnType.TIMESTAMP);
  private static final Column NUMBER = new Column("n", ColumnType.DECIMAL);

  @TempDir Path folder;

  private Path write(Compression codec, List<Column> columns, Object[]... rows) throws IOException {
    Path file = folder.resolve("t.parquet");
    try (OutputStream out = Files.newOutputStream(file)) {
      RowWriter writer = new ParquetFormat(codec, ZoneId.systemDefault()).open(columns, out);
      for (Object[] row : rows) {
        writer.write(row);
      }
      writer.finish();
      // Throws if the writer has closed the stream.
      out.write(new byte[0]);
    }
    return file;
  }

  private String roundTrip(Column column, Object value) throws Exception {
    return DuckDb.query(
            "SELECT COLUMNS(*)::VARCHAR FROM FILE",
            write(Compression.NONE, List.of(column), new Object[] {value}))
        .get(0)
        .get(0);
  }

  @Test
  void writesLocalDateTimesInTheGivenTimeZone() throws Exception {
    Path file = folder.resolve("zone.parquet");
    try (OutputStream out = Files.newOutputStream(file)) {
      RowWriter writer =
          new ParquetFormat(Compression.NONE, ZoneId.of("Asia/Kolkata")).open(List.of(TIME), out);
      writer.write(new Object[] {new Timestamp(0)});
      writer.finish();
    }
    assertThat(DuckDb.query("SELECT t::VARCHAR FROM FILE", file))
        .containsExactly(List.of("1970-01-01 05:30:00"));
  }

  @ParameterizedTest
  @CsvSource({
    "NONE,UNCOMPRESSED",
    "GZIP,GZIP",
    "DEFLATE,GZIP",
    "SNAPPY,SNAPPY",
    "ZSTD,ZSTD",
    "LZ4,LZ4_RAW"
  })
  void duckDbReadsEveryTypeUnderEachCodec(Compression codec, String stored) throws Exception {
    Reads.inZone(
        "America/New_York",
        () -> {
          List<Column> columns =
              Arrays.stream(ColumnType.values())
                  .map(type -> new Column(type.toString(), type))
                  .toList();
          Object[] row = {
            "茶 😀",
            Long.MIN_VALUE,
            0.1,
            new BigDecimal("-12345678901234567890.123456789012345678"),
            true,
            new Date(Timestamp.valueOf("2027-07-31 23:59:58.5").getTime()),
            Timestamp.valueOf("9999-12-31 23:59:59.999999"),
            new byte[] {0, 65},
            "spare"
          };
          Path file = write(codec, columns, row, new Object[8]);
          assertThat(DuckDb.query("SELECT COLUMNS(*)::VARCHAR FROM FILE", file))
              .containsExactly(
                  List.of(
                      "茶 😀",
                      "-9223372036854775808",
                      "0.1",
                      "-12345678901234567890.123456789012345678",
                      "true",
                      "2027-07-31 23:59:58.5",
                      "9999-12-31 23:59:59.999999",
                      "\\x00A"),
                  Arrays.asList(new String[8]));
          assertThat(DuckDb.query("SELECT DISTINCT compression FROM parquet_metadata(FILE)", file))
              .containsExactly(List.of(stored));
        });
  }

  @ParameterizedTest
  @CsvSource({
    "5,2,-999.99",
    "18,0,999999999999999999",
    "19,1,-999999999999999999.9",
    "38,30,0.000000000000000000000000000001",
    "-1,3,7.000"
  })
  void decimalsFollowTheFieldsLengthAndPrecision(int length, int precision, String value)
      throws Exception {
    assertThat(
            roundTrip(
                NUMBER.withSize(length, precision), new BigDecimal(value).stripTrailingZeros()))
        .isEqualTo(value);
  }

  @Test
  void timesAreWhatTheHostShows() throws Exception {
    Reads.inZone(
        "Asia/Shanghai",
        () -> {
          for (String time :
              List.of(
                  "0001-01-01 00:00:00",
                  "1500-03-01 12:00:00.25",
                  "1899-12-31 23:59:59",
                  "1969-12-31 23:59:59.999999",
                  "1988-07-01 00:00:00")) {
            assertThat(roundTrip(TIME, Timestamp.valueOf(time))).isEqualTo(time);
          }
          assertThat(
                  roundTrip(
                      TIME.withSize(-1, 9), Timestamp.valueOf("1960-01-01 00:00:00.123456789")))
              .isEqualTo("1960-01-01 00:00:00.123456789");
        });
  }

  @Test
  void aValueThatWouldChangeIsRefused() {
    assertThatThrownBy(() -> roundTrip(new Column("s", ColumnType.STRING), "a\ud83d"))
        .hasMessageContainingAll("field s", "half of a Unicode character");
    assertThatThrownBy(() -> roundTrip(NUMBER.withSize(5, 2), new BigDecimal("1.005")))
        .hasMessageContainingAll("field n", "DECIMAL(5,2)");
    assertThatThrownBy(() -> roundTrip(NUMBER.withSize(5, 2), new BigDecimal("1000")))
        .hasMessageContainingAll("field n", "DECIMAL(5,2)");
    assertThatThrownBy(() -> roundTrip(TIME, Timestamp.valueOf("2027-01-01 00:00:00.000000001")))
        .hasMessageContainingAll("field t", "precision 9");
    assertThatThrownBy(
            () -> roundTrip(TIME.withSize(-1, 9), Timestamp.valueOf("9999-01-01 00:00:00")))
        .hasMessageContainingAll("field t", "2261");
  }

  @Test
  void aFileWithoutRowsKeepsItsColumns() throws Exception {
    Path file = write(Compression.SNAPPY, List.of(TIME, NUMBER));
    assertThat(DuckDb.query("SELECT count(t), count(n) FROM FILE", file))
        .containsExactly(List.of("0", "0"));
    assertThat(Reads.proposed(file, "format", "parquet")).isEmpty();
  }

  @Test
  void theSizeEstimateIsNearTheFinalSize() throws IOException {
    List<Column> columns = new Layout(Reads.orders("format", "parquet").config()).columns();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    RowWriter writer =
        new ParquetFormat(Compression.SNAPPY, ZoneId.systemDefault()).open(columns, out);
    List<List<Object>> rows = Reads.expectedOrders(0, 110_000);
    for (List<Object> row : rows) {
      writer.write(row.toArray());
    }
    double estimate = writer.size();
    writer.finish();
    assertThat(estimate / out.size()).isBetween(0.8, 1.25);
    assertThat(
            Reads.orders("format", "parquet")
                .field("x", "Long", "value", "1")
                .read(Source.ofBytes("t", out.toByteArray()))
                .rows
                .get(109_999)
                .get(8))
        .isEqualTo(rows.get(109_999).get(8));
  }
}
