package io.ladle.steps;

import static io.ladle.formats.ColumnType.STRING;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import io.ladle.pipeline.testing.TestHops;
import io.ladle.pipeline.testing.TestRun;
import io.ladle.settings.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What HDFS output writes, HDFS input reads back, with nothing set but the fields. */
@Timeout(60)
class RoundTripTest {
  private static final List<Column> EVERY_TYPE =
      Stream.of(ColumnType.values()).map(type -> new Column("a_" + type, type)).toList();

  @TempDir Path home;

  @ParameterizedTest
  @CsvSource({
    "csv,none,none,N",
    "csv,gzip,aes-256-gcm,Y",
    "csv,snappy,none,Y",
    "parquet,none,none,N",
    "parquet,snappy,none,N",
    "parquet,zstd,aes-256-gcm,N",
    "parquet,gzip,aes-256-gcm,N"
  })
  void everyTypeAndNull(String format, String compression, String encryption, String header)
      throws IOException {
    List<Object[]> rows = new ArrayList<>();
    rows.add(new Object[EVERY_TYPE.size()]);
    Random random = new Random(1);
    for (String text : List.of("", " ", "a,\"b\"\r\n报表", "\\N", "#")) {
      byte[] bytes = new byte[rows.size() == 1 ? 0 : 100_000];
      random.nextBytes(bytes);
      rows.add(
          new Object[] {
            text,
            random.nextLong(),
            random.nextGaussian() * Math.pow(10, random.nextInt(40) - 20),
            new BigDecimal("-12345678901234567890.123456789012345678"),
            random.nextBoolean(),
            new Date(1_800_000_000_123L),
            Timestamp.valueOf("1969-12-31 23:59:59.123456"),
            bytes
          });
      rows.add(new Object[EVERY_TYPE.size()]);
    }
    String key = "ab".repeat(32);
    Values both = Values.of("format", format, "header", header);
    assertRoundTrip(
        EVERY_TYPE,
        rows,
        both.with("compression", compression).with("encryption", encryption).with("key", key),
        both.with("decryption", encryption).with("decryption_key", key));
  }

  @ParameterizedTest
  @ValueSource(strings = {" ", "\t", "", "\uFEFFa", "a;b", "a|b"})
  void aLoneValueThatLooksLikeSomethingElse(String text) throws IOException {
    List<Object[]> rows = List.of(new Object[] {text}, new Object[] {text});
    assertRoundTrip(List.of(new Column("text", STRING)), rows, Values.EMPTY, Values.EMPTY);
  }

  @ParameterizedTest
  @CsvSource({"LONG,''", "DATE,''", "BOOLEAN,''", "STRING,\\N", "BINARY,\\N"})
  void aLoneNull(ColumnType type, String nullValue) throws IOException {
    Values both = Values.of("null_value", nullValue);
    List<Object[]> rows = List.of(new Object[1], new Object[1]);
    assertRoundTrip(List.of(new Column("lone", type)), rows, both, both);
  }

  private void assertRoundTrip(
      List<Column> columns, List<Object[]> rows, Values writing, Values reading)
      throws IOException {
    String folder = home.resolve("table").toString();
    new TestRun(home)
        .run(
            new HdfsOutput(),
            writing.with("directory", folder).with("marker", "_SUCCESS"),
            new TestHops(columns, rows.iterator()));
    List<Values> fields = new ArrayList<>();
    for (Column column : columns) {
      fields.add(
          Values.of(
              "index", "" + fields.size(), "name", column.name(), "type", "" + column.type()));
    }
    TestHops read =
        new TestRun(home)
            .run(
                new HdfsInput(),
                reading.with("path", folder).withRows("fields", fields),
                new TestHops());
    assertThat(read.written).hasSize(rows.size());
    for (int i = 0; i < rows.size(); i++) {
      assertThat(
              Objects.deepEquals(Arrays.copyOf(read.written.get(i), columns.size()), rows.get(i)))
          .as("row %d: %s", i, Arrays.toString(read.written.get(i)))
          .isTrue();
    }
  }
}
