package io.ladle.formats.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Timestamp;
import java.text.SimpleDateFormat;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConverterTest {
  private static Converter converter(String type, String mask, String decimal, String grouping) {
    return Converter.of(
        new Column("f", ColumnType.parse(type))
            .withFormat(
                Objects.toString(mask, ""),
                Objects.toString(decimal, ""),
                Objects.toString(grouping, "")),
        ZoneId.systemDefault());
  }

  private static Converter converter(String type) {
    return converter(type, "", "", "");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "int||||-9223372036854775808|-9223372036854775808",
        "BIGINT||||9223372036854775807|9223372036854775807",
        "Long||||0000000000000000000007|7",
        "Long|#,##0|||1,234,567|1234567",
        "Long|||.|1.000|1000",
        "Number||||1e3|1000",
        "Double||||.5|0.5",
        "Double||||-inf|-Infinity",
        "Double||,||1,5|1.5",
        "Double||,|' '|1\u00a0234,5|1234.5",
        "Double|||,|12,34,567.5|1234567.5",
        "Double|0.0%|||12.5%|0.125",
        "Decimal|$#,##0.00;($#,##0.00)|||($1,234.50)|-1234.50",
        "BigNumber||||12345678901234567890.10|12345678901234567890.10",
        "Boolean||||Yes|true",
        "Boolean||||n|false",
        "Boolean||||0|false",
        "Date||||2024-02-29|2024-02-29 00:00:00",
        "Date||||2027/1/5 9:30|2027-01-05 09:30:00",
        "Date||||20270131|2027-01-31 00:00:00",
        "Date||||0001-01-01|0001-01-01 00:00:00",
        "Timestamp||||2027-01-31T10:11:12.123456789|2027-01-31 10:11:12.123456789",
        "Timestamp|yyyy-MM-dd HH:mm:ss.SSS|||2027-01-31 10:11:12.5|2027-01-31 10:11:12.5",
        "Timestamp|yyyy-MM-dd HH:mm:ss.SSS|||2027-01-31 10:11:12.907|2027-01-31 10:11:12.907",
        "Timestamp|yyyy-MM-dd HH:mm:ss.SSS|||2027-01-31 10:11:12.089|2027-01-31 10:11:12.089",
        "Timestamp|yyyyMMddHHmmssSSS|||20270131101112013|2027-01-31 10:11:12.013",
        "Date|yyyy年M月d日|||2027年1月5日|2027-01-05 00:00:00",
        "Date|EEE, d MMM yy h:mm a|||Tue, 5 JANUARY 27 12:30 am|2027-01-05 00:30:00",
        "Date|yyyy DDD|||2027 032|2027-02-01 00:00:00"
      })
  void reads(
      String type, String mask, String decimal, String grouping, String text, String expected)
      throws Exception {
    Object value = converter(type, mask, decimal, grouping).fromString(" " + text + " ");
    assertThat(value).isExactlyInstanceOf(ColumnType.parse(type).javaType());
    assertThat(Texts.of(value)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Long||1.9",
        "Long||12abc",
        "Long||9223372036854775808",
        "Long||18446744073709551617",
        "Long||1.000",
        "Long||1.23457E+11",
        "Long||1,234",
        "Long||-",
        "Double||1,5",
        "Double|#,##0.0|1,5",
        "Double||1.2.3",
        "Double||1e999",
        "Double||1d",
        "Double||0x10",
        "Double||.",
        "Decimal||NaN",
        "Decimal||1e999999999",
        "Double|0%|5",
        "Boolean||2",
        "Boolean||tru",
        "Date||2026-02-30",
        "Date||2027-02-29",
        "Date||2027-13-01",
        "Date||2027-01-31 24:00:00",
        "Date||2027-01-31x",
        "Date||2:27-01-31",
        "Date||2027-01-1/",
        "Date||2027-01-31 1a:00:00",
        "Date||01/02/2027",
        "Date||0000-00-00",
        "Date||1700000000",
        "Date|yyyy-MM-dd|27-01-31",
        "Date|yyyy-MM-dd|2027-01-31 10:00",
        "Date|dd/MM/yyyy|01/31/2027",
        "Date|yyyyMMdd|2027131",
        "Date|yyyy DDD|2027 400"
      })
  void refuses(String type, String mask, String text) {
    assertThatThrownBy(() -> converter(type, mask, "", "").fromString(text))
        .isInstanceOf(BadValue.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "YYYY-MM-dd",
        "yyyy-MM-DD",
        "yyyy-mm-dd",
        "yyyy-MM-dd hh:mm",
        "yyyy-MM-dd HH:MM",
        "yyyy'T",
        "qq"
      })
  void refusesMasksThatWouldGiveWrongDates(String mask) {
    assertThatThrownBy(() -> converter("Date", mask, "", ""))
        .hasMessageContaining("the format of the field f");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2027-01-31T08:00:00+08:00",
        "2027-01-31 00:00:00Z",
        "2027-01-30T18:30-0530",
        "20270131T000000Z"
      })
  void anOffsetGivesItsInstant(String text) throws Exception {
    assertThat(converter("Date").fromString(text))
        .isEqualTo(Date.from(Instant.parse("2027-01-31T00:00:00Z")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Asia/Shanghai",
        "America/New_York",
        "Australia/Lord_Howe",
        "Africa/Casablanca",
        "Pacific/Apia"
      })
  void datesAreThoseOfTheHostsCalendar(String zone) throws Exception {
    TimeZone before = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone(zone));
    try {
      SimpleDateFormat host = new SimpleDateFormat("yyyy-MM-dd H:mm:ss", Locale.ROOT);
      Converter dates = converter("Date");
      Random random = new Random(5);
      for (int i = 0; i < 20_000; i++) {
        int year = i % 4 == 0 ? 1 + random.nextInt(9998) : 1985 + random.nextInt(30);
        String text =
            LocalDate.ofYearDay(year, 1 + random.nextInt(365)) + " " + (i % 24) + ":30:15";
        if (host.format(host.parse(text)).equals(text)) {
          assertThat(dates.fromString(text)).as(text).isEqualTo(host.parse(text));
        } else {
          assertThatThrownBy(() -> dates.fromString(text))
              .as(text)
              .hasMessageMatching(".*(skips|does not exist).*");
        }
      }
    } finally {
      TimeZone.setDefault(before);
    }
  }

  @Test
  void aTimeThatTheHostCannotShowIsNotShifted() throws Exception {
    TimeZone before = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("America/Sao_Paulo"));
    try {
      Converter dates = converter("Timestamp");
      assertThatThrownBy(() -> dates.fromString("2017-10-15 00:30:00"))
          .hasMessageContainingAll("America/Sao_Paulo", "data_time_zone");
      assertThatThrownBy(() -> dates.fromValue(LocalDate.of(1582, 10, 10)))
          .hasMessageContaining("calendar skips");
      assertThat(dates.fromString("2017-10-15")).hasToString("2017-10-15 01:00:00.0");
    } finally {
      TimeZone.setDefault(before);
    }
  }

  @Test
  void numbersAreThoseOfTheJdk() throws Exception {
    Random random = new Random(6);
    Converter doubles = converter("Double");
    Converter decimals = converter("Decimal");
    for (int i = 0; i < 30_000; i++) {
      BigDecimal number =
          new BigDecimal(new BigInteger(1 + random.nextInt(80), random), random.nextInt(22));
      String text = (i % 2 == 0 ? "-" : "") + number.toPlainString();
      assertThat(doubles.fromString(text)).as(text).isEqualTo(Double.valueOf(text));
      assertThat(decimals.fromString(text)).as(text).isEqualTo(new BigDecimal(text));
    }
  }

  @Test
  void typedValuesConvertExactlyOrNotAtAll() throws Exception {
    assertThat(converter("Long").fromValue(3.0)).isEqualTo(3L);
    assertThat(converter("Double").fromValue(1.1f)).isEqualTo(1.1);
    assertThat(converter("Decimal").fromValue(0.1)).isEqualTo(new BigDecimal("0.1"));
    assertThat(converter("String").fromValue(1e10)).isEqualTo("10000000000");
    assertThat(converter("Date").fromValue(20270131))
        .isEqualTo(converter("Date").fromValue(LocalDate.of(2027, 1, 31)));
    Instant early = Instant.parse("1969-12-31T23:59:59.000000001Z");
    assertThat(converter("Timestamp").fromValue(early)).isEqualTo(Timestamp.from(early));
    for (Object misfit : List.of(1.9, Double.NaN, 1e19, new BigDecimal("0.5"), LocalDate.EPOCH)) {
      assertThatThrownBy(() -> converter("Long").fromValue(misfit)).isInstanceOf(BadValue.class);
    }
  }
}
