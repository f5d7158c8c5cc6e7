package io.ladle.steps;

import static io.ladle.steps.LocalTable.createField;
import static io.ladle.steps.LocalTable.withFields;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import io.ladle.settings.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.text.SimpleDateFormat;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FieldConversionTest {
  @TempDir Path home;

  private Object parseValue(String text, Values settings, Values field) throws IOException {
    return new LocalTable(home)
        .addFile("a.txt", text + "\n")
        .readRows(
            withFields(
                settings.with("format", "text").with("delimiter", "|"), field.with("index", "0")))
        .getFirst()
        .getFirst();
  }

  private Object parseValue(String text, String type, String mask) throws IOException {
    return parseValue(text, Values.EMPTY, createField("value", type, "format", mask));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          yyyy-mm             | 2027-03             | m is the minute
          mm/yyyy             | 03/2027             | m is the minute
          yyyy-mm-dd HH:MM    | 2027-03-04 05:06    | m is the minute
          HH:MM               | 05:06               | M is the month
          HH:mm:SS            | 10:20:30            | S is the fraction
          yyyy-ww             | 2027-01             | write Y instead of y
          uuuu-MM-dd          | 0001-03-04          | u is the day of the week
          yyyy-MM-dd KK:mm    | 2027-03-04 05:06    | needs AM or PM
          yyyy-DD             | 2027-04             | D is the day of the year
          """)
  void rejectsMisleadingMaskInFieldsMacrosAndOutput(String mask, String text, String cause) {
    assertThatThrownBy(() -> parseValue(text, "Timestamp", mask)).hasMessageContaining(cause);
    assertThatThrownBy(() -> writeUnderMacro(mask)).hasMessageContaining(cause);
    Column column = new Column("day", ColumnType.DATE).withFormat(mask, "", "");
    assertThatThrownBy(() ->
            new LocalTable(home)
                .writeRows(Values.EMPTY, List.of(column), List.of(List.of(new Date(0)))))
        .hasMessageContainingAll("day", cause);
  }

  @Test
  void rejectsWeekBasedYearInDateMacro() throws IOException {
    assertThatThrownBy(() -> writeUnderMacro("YYYY-MM-dd"))
        .hasMessageContainingAll("hierarchy", "Y is the year of a week");
    assertThat(writeUnderMacro("yyyy/MM/yyyyMMdd").resolve("2026/12/20261228")).isDirectory();
    assertThat(writeUnderMacro("YYYY-ww").resolve("2027-01")).isDirectory();
  }

  private Path writeUnderMacro(String mask) throws IOException {
    Values settings =
        Values.of("hierarchy", "${dateformat(" + mask + ")}", "base_time", "2026-12-28");
    return new LocalTable(home)
        .writeRows(settings, List.of(new Column("id", ColumnType.LONG)), List.of(List.of(1L)))
        .directory;
  }

  @Test
  void appliesAmPmMarkerToHourOfDayMask() throws IOException {
    assertThat(parseValue("01:30 PM", "Timestamp", "HH:mm a")).hasToString("1970-01-01 13:30:00.0");
    assertThat(parseValue("13:30 PM", "Timestamp", "HH:mm a")).hasToString("1970-01-01 13:30:00.0");
    assertThat(parseValue("12:30 AM", "Timestamp", "HH:mm a")).hasToString("1970-01-01 00:30:00.0");
    assertThatThrownBy(() -> parseValue("13:30 AM", "Timestamp", "HH:mm a"))
        .hasMessageContaining("13:30 AM");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Decimal   | #,##0.00                  | 0,125                         | not a number
          Decimal   | #,##0.00                  | 1234,567                      | not a number
          Double    | $#,##0.00                 | $0,125                        | not a number
          Date      | ''                        | 2027-01-02 03:04:05.123456    | Timestamp
          Date      | yyyy-MM-dd HH:mm:ss.SSS   | 2027-01-02 03:04:05.123456    | Timestamp
          Timestamp | yyyy-MM-dd HH:mm:ss.S z   | 2027-01-02 03:04:05.5 UTC     | not a date
          Timestamp | dd/MM/yyyy z              | 02/01/27 UTC                  | not a date
          """)
  void rejectsValueThatWouldChange(String type, String mask, String text, String cause) {
    assertThatThrownBy(() -> parseValue(text, type, mask))
        .hasMessageContainingAll("a.txt, line 1", text, cause);
  }

  @Test
  void rejectsParquetMicrosecondsInDateField() throws IOException {
    LocalTable table =
        new LocalTable(home)
            .writeRows(
                Values.of("format", "parquet"),
                List.of(new Column("at", ColumnType.TIMESTAMP)),
                List.of(List.of(Timestamp.valueOf("2027-01-02 03:04:05.123456"))));

    assertThatThrownBy(() ->
            table.readRows(withFields(Values.of("format", "parquet"), createField("at", "Date"))))
        .hasMessageContaining("make the field a Timestamp");
  }

  @Test
  void parsesTrailingMinusSign() throws IOException {
    assertThat(parseValue("3.00", "Decimal", "0.00;0.00-")).isEqualTo(new BigDecimal("3.00"));
    assertThat(parseValue("12.50-", "Decimal", "0.00;0.00-")).isEqualTo(new BigDecimal("-12.50"));
    assertThat(parseValue("1,200-", "Long", "#,##0;#,##0-")).isEqualTo(-1200L);
  }

  @ParameterizedTest
  @CsvSource({"t,true", "f,false", "T,true", "on,true", "OFF,false"})
  void parsesPostgresBooleans(String text, boolean expected) throws IOException {
    assertThat(parseValue(text, "Boolean", "")).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "Asia/Shanghai, '', 2027-01-02 08:00:00, 2027-01-02T00:00:00Z",
    "UTC+8, '', 2027-01-02 08:00:00, 2027-01-02T00:00:00Z",
    "Europe/Berlin, dd.MM.yyyy HH:mm, 01.07.2026 02:00, 2026-07-01T00:00:00Z",
    "Europe/Berlin, yyyy-DDD kk, 2026-182 02, 2026-07-01T00:00:00Z",
    "Europe/Berlin, '', 2026-10-25T02:30:00+02:00, 2026-10-25T00:30:00Z"
  })
  void parsesLocalDateTimeInDataTimeZone(String zone, String mask, String text, Instant expected)
      throws IOException {
    assertThat(
            parseValue(
                text,
                Values.of("data_time_zone", zone),
                createField("at", "Timestamp", "format", mask)))
        .isEqualTo(Timestamp.from(expected));
  }

  @Test
  void rejectsLocalTimeInDaylightSavingGap() {
    assertThatThrownBy(() ->
            parseValue(
                "2026-03-29 02:30:00",
                Values.of("data_time_zone", "Europe/Berlin"),
                createField("at", "Date")))
        .hasMessageContainingAll("Europe/Berlin", "data_time_zone");
  }

  @Test
  void parsesJulianDateWithOffsetAsTheHostShowsIt() throws IOException {
    SimpleDateFormat hostFormat = new SimpleDateFormat("yyyy-MM-dd", Locale.US);
    hostFormat.setTimeZone(TimeZone.getTimeZone("UTC"));

    assertThat(hostFormat.format(parseValue("0001-01-01T00:00:00Z", "Date", "")))
        .isEqualTo("0001-01-01");
  }
}
