package io.ladle.steps;

import static io.ladle.steps.LocalTable.createField;
import static io.ladle.steps.LocalTable.withFields;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import io.ladle.settings.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The text that HDFS output writes for a value. */
class CsvValuesTest {
  private static final Values BERLIN = Values.of("data_time_zone", "Europe/Berlin");
  private static final Date SUMMER_TIME = Date.from(Instant.parse("2026-10-25T00:30:00Z"));
  private static final Date WINTER_TIME = Date.from(Instant.parse("2026-10-25T01:30:00Z"));

  @TempDir Path home;

  private String formatValues(Values settings, ColumnType type, String mask, Object... values)
      throws IOException {
    Column column = new Column("value", type).withFormat(mask, "", "");
    return new LocalTable(home)
        .writeRows(settings, List.of(column), Stream.of(values).map(List::of).toList())
        .readCsvPart();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Decimal|#,##0.00|12.345|12.345",
        "Double|#.#|0.125|0.125",
        "Decimal|0.0%|12.345%|12.345%",
        "Double|0.0E0|1.2345E7|1.2345E7",
        "Timestamp|yyyy-MM-dd HH:mm:ss.SSS|2027-01-02 03:04:05.123456|2027-01-02 03:04:05.123456"
      })
  void parseMaskDoesNotRoundOutput(String type, String mask, String text, String expected)
      throws IOException {
    LocalTable source = new LocalTable(home).addFile("a.csv", text + "\n");
    Values settings =
        withFields(Values.EMPTY, createField("v", type, "index", "0", "format", mask));

    LocalTable target =
        new LocalTable(home)
            .writeRows(Values.EMPTY, source.getColumns(settings), source.readRows(settings));

    assertThat(target.readCsvPart()).isEqualTo(expected + "\n");
  }

  @Test
  void rejectsAmbiguousLocalTimeInJvmTimeZone() {
    TimeZone original = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("Europe/Berlin"));
    try {
      assertThatThrownBy(
              () -> formatValues(Values.EMPTY, ColumnType.DATE, "", SUMMER_TIME, WINTER_TIME))
          .hasMessageContainingAll("field value", "2026-10-25T00:30:00Z", "data_time_zone");
    } finally {
      TimeZone.setDefault(original);
    }
  }

  @Test
  void distinguishesRepeatedHourByZoneOrOffset() throws IOException {
    assertThat(
            formatValues(
                Values.of("data_time_zone", "UTC"), ColumnType.DATE, "", SUMMER_TIME, WINTER_TIME))
        .isEqualTo("2026-10-25 00:30:00\n2026-10-25 01:30:00\n");
    assertThat(
            formatValues(BERLIN, ColumnType.DATE, "yyyy-MM-dd HH:mmXXX", SUMMER_TIME, WINTER_TIME))
        .isEqualTo("2026-10-25 02:30+02:00\n2026-10-25 02:30+01:00\n");
  }

  @ParameterizedTest
  @CsvSource({
    "yyyy-MM-dd, 2027-01-02 03:04:05",
    "yyyy-MM-dd HH:mm:ss, 2027-01-02 03:04:05.6",
    "dd/MM/yy, 1927-01-02 00:00:00",
    "HH:mm, 2027-01-02 03:04:00"
  })
  void rejectsDateThatItsMaskWouldTruncate(String mask, String value) {
    assertThatThrownBy(
            () -> formatValues(Values.EMPTY, ColumnType.TIMESTAMP, mask, Timestamp.valueOf(value)))
        .hasMessageContainingAll("field value", mask, "would be read as");
  }

  @Test
  void escapesQuotedValuesAsDuckDbReadsThem() throws Exception {
    List<String> values = List.of("C:\\a,b", "say \"hi\"", "C:\\plain", "end,\\");
    LocalTable table = writeTextRows(Values.of("escape", "\\"), values);

    assertThat(table.readCsvPart())
        .isEqualTo(
            """
            1,"C:\\\\a,b"
            1,"say \\"hi\\""
            1,C:\\plain
            1,"end,\\\\"
            """);
    List<String> actual = new ArrayList<>();
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        ResultSet rows =
            duckDb
                .createStatement()
                .executeQuery(
                    "SELECT column1 FROM read_csv('%s/*.csv', header = false, quote = '\"', escape = '\\')"
                        .formatted(table.directory))) {
      while (rows.next()) {
        actual.add(rows.getString(1));
      }
    }
    assertThat(actual).isEqualTo(values);
  }

  @Test
  void escapesUnquotedValuesInHiveSyntax() throws IOException {
    Values hive = Values.of("escape", "\\", "use_quote", "N", "null_value", "\\N");

    assertThat(writeTextRows(hive, List.of("a,b", "\\N", "x\r\ny\"")).readCsvPart())
        .isEqualTo("1,a\\,b\n1,\\\\N\n1,x\\r\\ny\"\n");
  }

  @Test
  void writesEmptyLastValueOfOneColumnAsBlankLine() throws IOException {
    Values hive = Values.of("use_quote", "N", "null_value", "\\N", "header", "Y");

    assertThat(formatValues(hive, ColumnType.STRING, "", "a", "")).isEqualTo("value\na\n\n");
  }

  private LocalTable writeTextRows(Values settings, List<String> texts) throws IOException {
    return new LocalTable(home)
        .writeRows(
            settings,
            List.of(new Column("id", ColumnType.LONG), new Column("text", ColumnType.STRING)),
            texts.stream().map(text -> List.<Object>of(1L, text)).toList());
  }
}
