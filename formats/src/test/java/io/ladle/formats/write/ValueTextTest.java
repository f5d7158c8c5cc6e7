package io.ladle.formats.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.ParseException;
import java.text.SimpleDateFormat;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The fast paths give exactly what the JDK's formats give. */
class ValueTextTest {
  private final Random random = new Random(7);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "#",
        "0",
        "#.#",
        "#.##",
        "0.00",
        "#.00",
        ".00",
        ".##",
        "#,##0.00",
        "#,####",
        "0,000,000",
        " 000000;-000000",
        "+0.0;-0.0",
        "0.##########",
        "0.00000000000000000000",
        "0.00%",
        "0.0E0",
        "#,##0.00;(#)",
        "0.",
        "0;0"
      })
  void numbersFollowTheirMaskWithoutRounding(String mask) {
    DecimalFormat reference = new DecimalFormat(mask, new DecimalFormatSymbols(Locale.GERMANY));
    reference.setMaximumFractionDigits(1000);
    ValueText ours = createFormatter(new Column("n", ColumnType.DOUBLE).withFormat(mask, ",", "."));
    for (Object value : numbers()) {
      String expected =
          switch (value) {
            case Double number when !Double.isFinite(number) -> number.toString();
            case Double number when number != 0 -> reference.format(BigDecimal.valueOf(number));
            default -> reference.format(value);
          };
      assertThat(text(ours, value)).as("%s", value).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "####0.0#########;-####0.0#########"})
  void numbersWithoutAMaskOfTheirOwnArePlainAndExact(String mask) {
    ValueText doubles =
        createFormatter(new Column("n", ColumnType.DOUBLE).withFormat(mask, ",", "."));
    ValueText others = createFormatter(new Column("n", ColumnType.DECIMAL));
    for (Object value : numbers()) {
      if (value instanceof Double) {
        assertThat(text(doubles, value)).doesNotContain("E");
        assertThat(Double.valueOf(text(doubles, value))).isEqualTo(value);
      } else {
        assertThat(text(others, value)).isEqualTo(new BigDecimal(value.toString()).toPlainString());
      }
    }
    assertThat(Stream.of(12.0, 0.1, 1e-20, 19.99).map(value -> text(doubles, value)))
        .containsExactly("12.0", "0.1", "0.00000000000000000001", "19.99");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "yyyy-MM-dd",
        "yyyy/MM/dd HH:mm:ss.SSS",
        "yyyyMMddHHmmss",
        "yyyy-MM-dd'T'HH:mm:ssXXX",
        "d/M/yy h:mm a",
        "EEE, dd MMM yyyy 'o''clock' ''",
        "yyyy年MM月dd日"
      })
  void datesFollowTheirMask(String mask) throws ParseException {
    for (String id : List.of("UTC", "Asia/Shanghai", "Australia/Adelaide")) {
      SimpleDateFormat reference = new SimpleDateFormat(mask);
      reference.setTimeZone(TimeZone.getTimeZone(id));
      Column column = new Column("d", ColumnType.DATE).withFormat(mask, "", "");
      ValueText ours = new DateText(column, ZoneId.of(id));
      for (int i = 0; i < 2000; i++) {
        // Years 1970 to 2040 for a two-digit year, and otherwise about 400 to 3500.
        long bound = mask.contains("yyyy") ? 49_000_000_000_000L : 2_200_000_000_000L;
        String expected =
            reference.format(random.nextLong(mask.contains("yyyy") ? -bound : 0, bound));
        assertThat(text(ours, reference.parse(expected))).isEqualTo(expected);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "'',2027-01-02 03:04:05,2027-01-02 03:04:05",
    "'',2027-01-02 03:04:05.12,2027-01-02 03:04:05.120",
    "'',1969-12-31 23:59:59.000001,1969-12-31 23:59:59.000001",
    "'',0001-01-01 00:00:00.123456789,0001-01-01 00:00:00.123456789",
    "ss.SSSSSSSSS,1970-01-01 00:00:05.0123,05.012300000",
    "ss.SS,1970-01-01 00:00:05.12,05.12",
    "ss.SS,1970-01-01 00:00:05.129,05.129"
  })
  void timestampsKeepTheirFraction(String mask, String value, String expected) {
    ValueText ours =
        createFormatter(new Column("t", ColumnType.TIMESTAMP).withFormat(mask, "", ""));
    assertThat(text(ours, Timestamp.valueOf(value))).isEqualTo(expected);
  }

  @Test
  void aBadMaskNamesItsField() {
    assertThatThrownBy(
            () -> createFormatter(new Column("day", ColumnType.DATE).withFormat("qq", "", "")))
        .hasMessageContainingAll("qq", "day");
  }

  private static ValueText createFormatter(Column column) {
    return ValueText.of(column, ZoneId.systemDefault());
  }

  private List<Object> numbers() {
    List<Object> numbers =
        new ArrayList<>(
            List.of(
                0L,
                Long.MIN_VALUE,
                Long.MAX_VALUE,
                0.0,
                -0.0,
                0.125,
                1.005,
                2.5,
                -0.001,
                Double.NaN,
                Double.NEGATIVE_INFINITY,
                Double.MAX_VALUE,
                Double.MIN_VALUE,
                new BigDecimal("0.00")));
    for (int i = 0; i < 2000; i++) {
      long digits = random.nextLong() >> random.nextInt(64);
      numbers.add(digits);
      numbers.add(BigDecimal.valueOf(digits, random.nextInt(24) - 2));
      numbers.add(BigDecimal.valueOf(digits, random.nextInt(8)).doubleValue());
      numbers.add(random.nextGaussian() * Math.pow(10, random.nextInt(24) - 10));
    }
    return numbers;
  }

  private static String text(ValueText format, Object value) {
    TextBuffer text = new TextBuffer();
    format.append(value, text);
    return new String(text.bytes, 0, text.size, UTF_8);
  }
}
