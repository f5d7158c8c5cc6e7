package io.ladle.steps;

import static io.ladle.steps.LocalTable.createField;
import static io.ladle.steps.LocalTable.withFields;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import io.ladle.settings.LadleException;
import io.ladle.settings.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Input to output to input preserves every value, or fails with an error that names the field. The
 * source file is written by the test in each type's canonical form, and the fields' masks apply to
 * the output and to the second input.
 */
class RoundTripPropertyTest {
  private static final int CASE_COUNT = Integer.getInteger("ladle.roundTripCases", 50);
  private static final List<String> ZONES =
      List.of(
          "UTC",
          "Asia/Shanghai",
          "Europe/Berlin",
          "America/Sao_Paulo",
          "Australia/Lord_Howe",
          "-03:30");
  private static final List<String> NUMBER_MASKS =
      List.of(
          "",
          "",
          "#",
          "0.00",
          "#.#",
          "#,##0.00",
          "0,000",
          "0.00;0.00-",
          "0.0;(0.0)",
          "$#,##0.00",
          "0.0%",
          "0.00E0",
          " 000000;-000000");
  private static final List<String> DATE_MASKS =
      List.of(
          "",
          "",
          "",
          "yyyy-MM-dd",
          "dd/MM/yy",
          "yyyyMMddHHmmss",
          "yyyyMdHm",
          "yyyy/MM/dd HH:mm:ss.SSS",
          "yyyy-MM-dd HH:mm:ss.S",
          "yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
          "EEE, d MMM yyyy h:mm:ss a",
          "yyyy年M月d日 HH:mm",
          "yyyy-MM-dd HH:mm:ss z",
          "HH:mm");
  private static final List<String> TEXT_FRAGMENTS =
      List.of(
          "a", "报", "😀", " ", ",", ";", "\"", "\\", "\\N", "N", "\n", "\r", "\t", "#", "@",
          "\ufeff", "\u001a", "sep=", "value", "id");

  /** Instants around which the zones change their offset, or the calendar changes. */
  private static final List<Instant> ANCHORS =
      Stream.of(
              "2026-10-25T01:00:00Z",
              "2026-03-29T01:00:00Z",
              "2018-11-04T03:00:00Z",
              "1991-09-14T17:00:00Z",
              "2026-04-04T15:00:00Z",
              "1900-01-01T00:00:00Z",
              "1970-01-01T00:00:00Z",
              "2027-01-10T00:00:00Z",
              "9999-06-01T00:00:00Z")
          .map(Instant::parse)
          .toList();

  @TempDir Path home;

  @ParameterizedTest
  @EnumSource(ColumnType.class)
  void preservesEveryValueOrFails(ColumnType type) throws IOException {
    int preservedCount = 0;
    TimeZone originalZone = TimeZone.getDefault();
    try {
      for (int seed = 0; seed < CASE_COUNT; seed++) {
        preservedCount += runCase(type, seed) ? 1 : 0;
      }
    } finally {
      TimeZone.setDefault(originalZone);
    }
    assertThat(preservedCount).as("cases without an error").isGreaterThan(CASE_COUNT / 3);
  }

  /** Returns false if the output or the second input reported an error. */
  private boolean runCase(ColumnType type, int seed) throws IOException {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    TimeZone.setDefault(TimeZone.getTimeZone(ZoneId.of(pick(random, ZONES))));
    List<Object> values =
        Stream.generate(() -> random.nextInt(8) == 0 ? null : createValue(type, random))
            .limit(random.nextInt(1, 4))
            .toList();
    List<List<Object>> rows = readSource(type, values);

    Values field = createMaskedField(type, random);
    Values shared = createSharedSettings(random);
    boolean isQuoted = shared.keys().contains("format") || random.nextInt(3) > 0;
    Values reading =
        withFields(
            isQuoted ? shared : shared.with("format", "text"),
            random.nextBoolean()
                ? new Values[] {field}
                : new Values[] {field, createField("id", "String", "index", "1")});
    LocalTable target = new LocalTable(home);
    List<Column> columns = target.getColumns(reading);
    List<List<Object>> expected = rows.stream().map(row -> row.subList(0, columns.size())).toList();
    String description = "seed " + seed + ", " + TimeZone.getDefault().getID() + ", " + reading;

    List<List<Object>> actual;
    try {
      target.writeRows(shared.with("use_quote", isQuoted ? "Y" : "N"), columns, expected);
      actual = target.readRows(reading);
    } catch (LadleException e) {
      assertThat(e).as(description).hasMessageMatching("(?s).*field (value|id).*");
      return false;
    }
    boolean isEmptyNull = !isQuoted && !shared.keys().contains("null_value");
    assertThat(normalizeRows(actual, false))
        .as(description)
        .isEqualTo(normalizeRows(expected, isEmptyNull));
    return true;
  }

  /** Reads the values through the first input step, and checks them. */
  private List<List<Object>> readSource(ColumnType type, List<Object> values) throws IOException {
    String csv =
        values.stream().map(value -> formatCanonically(value) + ",id\n").collect(joining());
    List<List<Object>> rows =
        new LocalTable(home)
            .addFile("source.csv", csv)
            .readRows(
                withFields(
                    Values.EMPTY,
                    createField("value", type.toString(), "index", "0"),
                    createField("id", "String", "index", "1")));
    assertThat(rows)
        .map(row -> normalizeValue(row.getFirst()))
        .isEqualTo(values.stream().map(RoundTripPropertyTest::normalizeValue).toList());
    return rows;
  }

  private static Values createSharedSettings(Random random) {
    Values settings =
        random.nextBoolean() ? Values.of("data_time_zone", pick(random, ZONES)) : Values.EMPTY;
    if (random.nextInt(5) == 0) {
      return settings.with("format", "parquet");
    }
    settings =
        settings
            .with("delimiter", pick(random, List.of(",", ";", "\\t", "@@")))
            .with("header", random.nextBoolean() ? "Y" : "N");
    settings = random.nextBoolean() ? settings.with("escape", "\\") : settings;
    return random.nextBoolean() ? settings.with("null_value", "\\N") : settings;
  }

  private static Values createMaskedField(ColumnType type, Random random) {
    Values field = createField("value", type.toString(), "index", "0");
    return switch (type) {
      case LONG, DOUBLE, DECIMAL -> {
        String mask = pick(random, NUMBER_MASKS);
        String[] symbols = pick(random, List.of("/", "/", ",/", "/.", ",/ ", "./'")).split("/", -1);
        yield mask.isEmpty()
            ? field
            : field.with("format", mask).with("decimal", symbols[0]).with("grouping", symbols[1]);
      }
      case DATE, TIMESTAMP -> field.with("format", pick(random, DATE_MASKS));
      default -> field;
    };
  }

  private static Object createValue(ColumnType type, Random random) {
    return switch (type) {
      case STRING ->
          Stream.generate(() -> pick(random, TEXT_FRAGMENTS))
              .limit(random.nextInt(4))
              .collect(joining());
      case LONG -> random.nextLong() >> random.nextInt(64);
      case DOUBLE ->
          pick(
              random,
              List.of(
                  random.nextGaussian() * Math.pow(10, random.nextInt(-30, 30)),
                  random.nextInt(-9999, 9999) / 1000.0,
                  random.nextInt(100) / 100.0,
                  pick(random, List.of(Double.NaN, Double.NEGATIVE_INFINITY, Double.MIN_VALUE))));
      case DECIMAL ->
          new BigDecimal(new BigInteger(random.nextInt(1, 100), random), random.nextInt(-2, 22))
              .multiply(BigDecimal.valueOf(random.nextBoolean() ? 1 : -1));
      case BOOLEAN -> random.nextBoolean();
      case DATE -> Date.from(createInstant(random).truncatedTo(ChronoUnit.MILLIS));
      case TIMESTAMP -> Timestamp.from(createInstant(random));
      case BINARY -> BigInteger.valueOf(random.nextLong() >> random.nextInt(64)).toByteArray();
    };
  }

  private static Instant createInstant(Random random) {
    return pick(random, ANCHORS)
        .plusNanos(random.nextLong(-7200_000_000_000L, 7200_000_000_000L))
        .truncatedTo(
            pick(
                random,
                List.of(
                    ChronoUnit.HOURS,
                    ChronoUnit.MINUTES,
                    ChronoUnit.SECONDS,
                    ChronoUnit.SECONDS,
                    ChronoUnit.MILLIS,
                    ChronoUnit.MICROS,
                    ChronoUnit.NANOS)));
  }

  private static String formatCanonically(Object value) {
    return switch (value) {
      case null -> "";
      case String text -> "\"" + text.replace("\"", "\"\"") + "\"";
      case Date date -> date.toInstant().toString();
      case byte[] bytes -> Base64.getEncoder().encodeToString(bytes);
      default -> value.toString();
    };
  }

  /**
   * Text without quotes and without a null_value has one spelling for null and the empty string.
   */
  private static List<List<Object>> normalizeRows(List<List<Object>> rows, boolean isEmptyNull) {
    return rows.stream()
        .map(row ->
            row.stream()
                .map(value -> isEmptyNull && "".equals(value) ? null : normalizeValue(value))
                .toList())
        .toList();
  }

  private static Object normalizeValue(Object value) {
    return switch (value) {
      case BigDecimal number -> number.stripTrailingZeros();
      case Date date -> date.toInstant();
      case byte[] bytes -> HexFormat.of().formatHex(bytes);
      case null, default -> value;
    };
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
