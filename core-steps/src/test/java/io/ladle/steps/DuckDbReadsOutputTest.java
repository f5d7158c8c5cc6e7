package io.ladle.steps;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import io.ladle.pipeline.testing.TestHops;
import io.ladle.pipeline.testing.TestRun;
import io.ladle.pipeline.testing.TestTarget;
import io.ladle.settings.Values;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Timestamp;
import java.util.Date;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An independent engine gets back exactly the rows that the step was given. */
class DuckDbReadsOutputTest {
  private static final List<Column> COLUMNS =
      List.of(
          new Column("id", ColumnType.LONG),
          new Column("text", ColumnType.STRING),
          new Column("big", ColumnType.LONG),
          new Column("ratio", ColumnType.DOUBLE),
          new Column("amount", ColumnType.DECIMAL).withSize(24, 4),
          new Column("flag", ColumnType.BOOLEAN),
          new Column("day", ColumnType.DATE),
          new Column("moment", ColumnType.TIMESTAMP),
          new Column("bytes", ColumnType.BINARY));

  private static final String FROM_CSV =
      "select * replace (from_base64(bytes) as bytes) from read_csv('%s/*', header = true,"
          + " auto_detect = false, allow_quoted_nulls = false, quote = '\"', escape = '\"',"
          + " columns = {id: 'BIGINT', text: 'VARCHAR', big: 'BIGINT', ratio: 'DOUBLE',"
          + " amount: 'DECIMAL(24,4)', flag: 'BOOLEAN', day: 'TIMESTAMP', moment: 'TIMESTAMP',"
          + " bytes: 'VARCHAR'}) order by id";
  private static final String FROM_PARQUET = "select * from read_parquet('%s/*') order by id";

  @TempDir Path home;

  @ParameterizedTest
  @CsvSource({
    "csv,none",
    "csv,gzip",
    "csv,zstd",
    "parquet,none",
    "parquet,gzip",
    "parquet,snappy",
    "parquet,lz4",
    "parquet,zstd"
  })
  void readsEveryValue(String format, String compression) throws Exception {
    Random random = new Random(5);
    List<Object[]> rows = IntStream.range(0, 5000).mapToObj(i -> row(i, random)).toList();
    TestTarget target = new TestTarget(TestTarget.Kind.LOCAL, home);
    Values values =
        target.values(
            "format", format, "compression", compression, "header", "Y", "split_size", "200K");
    new TestRun(home).run(new HdfsOutput(), values, new TestHops(COLUMNS, rows.iterator()));
    assertThat(target.names()).hasSizeGreaterThan(1);

    Properties offline = new Properties();
    offline.put("autoinstall_known_extensions", "false");
    String query = String.format(format.equals("csv") ? FROM_CSV : FROM_PARQUET, target.directory);
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:", offline);
        ResultSet result = duckDb.createStatement().executeQuery(query)) {
      for (Object[] row : rows) {
        assertThat(result.next()).isTrue();
        Timestamp day = result.getTimestamp("day");
        Object[] read = {
          result.getObject("id"),
          result.getObject("text"),
          result.getObject("big"),
          result.getObject("ratio"),
          result.getObject("amount"),
          result.getObject("flag"),
          day == null ? null : new Date(day.getTime()),
          result.getTimestamp("moment"),
          result.getBytes(result.findColumn("bytes"))
        };
        assertThat(read).isEqualTo(row);
      }
      assertThat(result.next()).isFalse();
    }
  }

  private static Object[] row(long id, Random random) {
    List<String> pieces = List.of("a", " ", "\"", ",", "\n", "\r\n", "\\", "报", "😀");
    Timestamp moment = new Timestamp(random.nextLong() >> 22);
    moment.setNanos(random.nextInt(1_000_000) * 1000);
    byte[] bytes = new byte[random.nextInt(5)];
    random.nextBytes(bytes);
    Object[] row = {
      id,
      random.ints(random.nextInt(5), 0, pieces.size()).mapToObj(pieces::get).collect(joining()),
      random.nextLong(),
      random.nextGaussian() * Math.pow(10, random.nextInt(40) - 20),
      BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), 4),
      random.nextBoolean(),
      new Date(random.nextLong() >> 22),
      moment,
      bytes
    };
    row[1 + random.nextInt(row.length - 1)] = null;
    return row;
  }
}
