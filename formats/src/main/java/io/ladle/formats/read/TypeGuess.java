package io.ladle.formats.read;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.CharacterCodingException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Date;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Proposes a column's type and mask from a sample. A proposal reads every sampled value without
 * loss. Where values can be read in two ways, as 01/02/2027 can, it is String.
 */
public final class TypeGuess {
  /** A double holds this many decimal digits exactly. */
  private static final int DOUBLE_DIGITS = 15;

  /** The maximum length of a decimal in Hive and Spark. */
  private static final int DECIMAL_DIGITS = 38;

  private static final Pattern LEADING_ZERO_OR_PLUS = Pattern.compile("-?0\\d.*|\\+.*");
  private static final Pattern DATA = Pattern.compile("(?i)[-+]?\\d[-+\\d.,:/ TZ]*|true|false");
  private static final Pattern DIGITS = Pattern.compile("-?\\d+");
  private static final Pattern WHOLE =
      Pattern.compile("-?\\d+|-?\\d{1,3}(?:,\\d{3})+|-?\\d{1,3}(?:[ '\u00a0\u202f]\\d{3})+");
  private static final Pattern FRACTION_OF_SECOND = Pattern.compile(".*:\\d\\d[.,]\\d+.*");
  private static final List<String> DAYS =
      List.of(
          "dd/MM/yyyy",
          "MM/dd/yyyy",
          "dd.MM.yyyy",
          "dd-MM-yyyy",
          "MM-dd-yyyy",
          "yyyy.MM.dd",
          "yyyy年M月d日",
          "d MMM yyyy",
          "d-MMM-yyyy",
          "MMM d, yyyy");
  private static final List<String> TIMES =
      List.of("", " HH:mm:ss", " HH:mm", " HH:mm:ss.SSS", " h:mm:ss a", " h:mm a");

  /** Pairs of decimal and grouping symbols, the plainest first. */
  private static final String[][] SYMBOLS = {
    {"", ""}, {",", ""}, {".", ","}, {",", "."}, {".", " "}, {",", " "}, {".", "'"}
  };

  private TypeGuess() {}

  /** The column for these values, each text or anything else that {@link RowBuilder#set} takes. */
  public static Column of(String name, List<?> sample) {
    List<Object> values = new ArrayList<>(sample);
    values.removeIf(
        value -> value == null || (value instanceof String && ((String) value).isBlank()));
    if (values.isEmpty()) {
      return new Column(name, ColumnType.STRING);
    }
    if (!values.stream().allMatch(String.class::isInstance)) {
      return new Column(name, ofTyped(values));
    }
    List<String> texts =
        values.stream().map(value -> ((String) value).strip()).distinct().collect(toList());
    return ofNumbers(name, texts)
        .or(() -> ofDates(name, texts))
        .or(() ->
            Optional.of(new Column(name, ColumnType.BOOLEAN))
                .filter(flag -> readAll(flag, texts) != null))
        .orElse(new Column(name, ColumnType.STRING));
  }

  /** Whether the text is a number, a date or a truth value, and so hardly a column's name. */
  static boolean looksLikeData(String text) {
    return DATA.matcher(text.strip()).matches();
  }

  private static ColumnType ofTyped(List<Object> values) {
    Set<ColumnType> types = EnumSet.noneOf(ColumnType.class);
    values.forEach(value -> types.add(typeOf(value)));
    if (types.size() == 1) {
      return types.iterator().next();
    }
    if (EnumSet.of(ColumnType.LONG, ColumnType.DOUBLE, ColumnType.DECIMAL).containsAll(types)) {
      return types.contains(ColumnType.DECIMAL) ? ColumnType.DECIMAL : getFractionalType(values);
    }
    return types.equals(EnumSet.of(ColumnType.DATE, ColumnType.TIMESTAMP))
        ? ColumnType.TIMESTAMP
        : ColumnType.STRING;
  }

  /** Returns Double, unless it could round one of the sample's integers. */
  public static ColumnType getFractionalType(List<?> sample) {
    return sample.stream()
            .anyMatch(
                value -> value instanceof Long && Math.abs(((Long) value).doubleValue()) >= 0x1p53)
        ? ColumnType.DECIMAL
        : ColumnType.DOUBLE;
  }

  private static ColumnType typeOf(Object value) {
    if (value instanceof BigDecimal) {
      BigDecimal number = ((BigDecimal) value).stripTrailingZeros();
      return number.precision() > DOUBLE_DIGITS ? ColumnType.DECIMAL : typeOf(number.doubleValue());
    }
    if (value instanceof Double || value instanceof Float) {
      double number = ((Number) value).doubleValue();
      return number == Math.rint(number) && Math.abs(number) < 1e15
          ? ColumnType.LONG
          : ColumnType.DOUBLE;
    }
    if (value instanceof Number) {
      return value instanceof BigInteger ? ColumnType.STRING : ColumnType.LONG;
    }
    if (value instanceof LocalDateTime) {
      return ((LocalDateTime) value).toLocalTime().equals(LocalTime.MIDNIGHT)
          ? ColumnType.DATE
          : ColumnType.TIMESTAMP;
    }
    if (value instanceof Instant || value instanceof Timestamp) {
      return ColumnType.TIMESTAMP;
    }
    if (value instanceof LocalDate || value instanceof Date) {
      return ColumnType.DATE;
    }
    return value instanceof Boolean
        ? ColumnType.BOOLEAN
        : value instanceof byte[] ? ColumnType.BINARY : ColumnType.STRING;
  }

  private static Optional<Column> ofNumbers(String name, List<String> texts) {
    if (texts.stream().anyMatch(text -> LEADING_ZERO_OR_PLUS.matcher(text).matches())) {
      return Optional.empty();
    }
    if (texts.stream().allMatch(text -> DIGITS.matcher(text).matches())) {
      // Eighteen digits are an identity number, whose next one may end in X; more are no Long.
      boolean isId = texts.stream().anyMatch(text -> text.length() >= 18);
      return Optional.of(new Column(name, isId ? ColumnType.STRING : ColumnType.LONG));
    }
    Column chosen = null;
    List<Object> numbers = null;
    for (String[] symbols : SYMBOLS) {
      List<Object> read =
          readAll(
              new Column(name, ColumnType.DECIMAL).withFormat("", symbols[0], symbols[1]), texts);
      if (read != null && numbers == null) {
        chosen = new Column(name, ColumnType.DECIMAL).withFormat("", symbols[0], symbols[1]);
        numbers = read;
      } else if (read != null
          && !read.equals(numbers)
          && !requireNonNull(chosen).decimalSymbol().isEmpty()) {
        // Such as 1,234.
        return Optional.empty();
      }
    }
    if (chosen == null || numbers == null) {
      return Optional.empty();
    }
    boolean whole =
        !chosen.groupingSymbol().isEmpty()
            && texts.stream().allMatch(text -> WHOLE.matcher(text).matches());
    boolean precise =
        numbers.stream().anyMatch(number -> ((BigDecimal) number).precision() > DOUBLE_DIGITS);
    ColumnType type = precise ? ColumnType.DECIMAL : whole ? ColumnType.LONG : ColumnType.DOUBLE;
    Column column =
        new Column(name, type).withFormat("", chosen.decimalSymbol(), chosen.groupingSymbol());
    return Optional.of(precise ? withDecimalSize(column, numbers) : column);
  }

  /** Proposes a size only if all values have one scale, so that later rows are likely to fit. */
  private static Column withDecimalSize(Column column, List<Object> numbers) {
    int scale = ((BigDecimal) numbers.get(0)).scale();
    boolean isUniform =
        numbers.stream()
            .map(BigDecimal.class::cast)
            .allMatch(number -> number.scale() == scale && number.precision() <= DECIMAL_DIGITS);
    return isUniform && scale >= 0 && scale < DECIMAL_DIGITS
        ? column.withSize(DECIMAL_DIGITS, scale)
        : column;
  }

  /** The column for these texts, if they are all dates of one spelling. */
  public static Optional<Column> ofDates(String name, List<String> texts) {
    if (texts.isEmpty()
        || texts.stream().anyMatch(text -> text.length() < 8 || DIGITS.matcher(text).matches())) {
      return Optional.empty();
    }
    boolean fractions = texts.stream().anyMatch(text -> FRACTION_OF_SECOND.matcher(text).matches());
    Column standard = new Column(name, fractions ? ColumnType.TIMESTAMP : ColumnType.DATE);
    if (readAll(standard, texts) != null) {
      return Optional.of(standard);
    }
    if (texts.get(0).chars().filter(Character::isDigit).count() < 5) {
      return Optional.empty();
    }
    List<Column> fitting = new ArrayList<>();
    for (String day : DAYS) {
      for (String time : TIMES) {
        Column masked = standard.withFormat(day + time, "", "");
        if (readAll(masked, texts) != null) {
          fitting.add(masked);
        }
      }
    }
    return fitting.size() == 1 ? Optional.of(fitting.get(0)) : Optional.empty();
  }

  /** The values of all texts, or null if one does not fit. */
  private static @Nullable List<Object> readAll(Column column, List<String> texts) {
    Converter converter = Converter.of(column, ZoneOffset.UTC);
    List<Object> values = new ArrayList<>();
    try {
      for (String text : texts) {
        Object value = converter.fromString(text);
        if (value == null) {
          return null;
        }
        values.add(value);
      }
      return values;
    } catch (BadValue | CharacterCodingException misfit) {
      return null;
    }
  }
}
