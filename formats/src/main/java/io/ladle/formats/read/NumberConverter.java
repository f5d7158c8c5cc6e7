package io.ladle.formats.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import io.ladle.formats.NumberMasks;
import java.math.BigDecimal;
import java.nio.charset.CharacterCodingException;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.ParsePosition;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes Long, Double and Decimal values. It never rounds, cuts or clamps a whole number. */
final class NumberConverter extends Converter.Trimming {
  /** A long holds any number of this many digits. */
  private static final int SAFE_DIGITS = 18;

  /** Longer numbers take quadratic time to parse, and no store of numbers holds them. */
  private static final int MAX_LENGTH = 1000;

  /** Up to here, a double holds every whole number. */
  private static final long EXACT_IN_DOUBLE = 1L << 53;

  private static final double[] POWERS_OF_TEN = {
    1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17,
    1e18
  };
  private static final Pattern PLAIN_MASK = Pattern.compile("[-+#0,.;E ]*");
  private static final Pattern TRAILING_SIGN_MASK = Pattern.compile("[#0] ?[-+](?:;|$)");
  private static final Pattern TRAILING_SIGN = Pattern.compile("^(.*\\d) ?([-+])$");
  private static final Pattern CANONICAL =
      Pattern.compile("[-+]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d{1,4})?");
  private static final Pattern NOT_FINITE = Pattern.compile("(?i)nan|[-+]?inf(?:inity)?");

  private final ColumnType type;
  private final char decimal;
  private final boolean decimalIsStated;

  /** Zero if there is none. */
  private final char grouping;

  /** Only for a mask with text around the digits, such as a currency or percent sign. */
  private final @Nullable DecimalFormat decorated;

  private final boolean hasTrailingSign;

  /** Whether the mask pads with zeros beyond a grouping symbol, as {@code 0,000} does. */
  private final boolean isZeroPadded;

  private final String refusal;

  NumberConverter(Column column) {
    type = column.type();
    String mask = column.mask();
    decimalIsStated = !column.decimalSymbol().isEmpty() || !column.groupingSymbol().isEmpty();
    decimal = NumberMasks.getDecimalSymbol(column);
    boolean hasGrouping = mask.contains(",") || !column.groupingSymbol().isEmpty();
    grouping = hasGrouping ? NumberMasks.getGroupingSymbol(column) : 0;
    hasTrailingSign = TRAILING_SIGN_MASK.matcher(mask).find();
    isZeroPadded = mask.contains("0,0");
    if (decimal == grouping) {
      throw new IllegalArgumentException("its decimal and grouping symbols are the same");
    }
    decorated = PLAIN_MASK.matcher(mask).matches() ? null : decoratedFormat(mask);
    refusal =
        (type == ColumnType.LONG ? "not a whole number" : "not a number")
            + (decorated == null ? "" : " in the format " + mask);
  }

  private DecimalFormat decoratedFormat(String mask) {
    DecimalFormatSymbols symbols = new DecimalFormatSymbols(Locale.getDefault());
    symbols.setZeroDigit('0');
    symbols.setMinusSign('-');
    symbols.setDecimalSeparator('.');
    symbols.setMonetaryDecimalSeparator('.');
    DecimalFormat format = new DecimalFormat(mask, symbols);
    format.setGroupingUsed(false);
    format.setParseBigDecimal(true);
    return format;
  }

  /** The common case, without a String: a sign, a few digits and the symbols between them. */
  @Override
  Object parse(byte[] bytes, int from, int to) throws BadValue {
    boolean negative = bytes[from] == '-';
    int start = negative ? from + 1 : from;
    long digits = 0;
    int point = -1;
    for (int i = start; i < to; i++) {
      int digit = bytes[i] - '0';
      if (digit >= 0 && digit <= 9) {
        digits = digits * 10 + digit;
      } else if (bytes[i] == decimal && point < 0) {
        point = i;
      } else {
        return parseRare(bytes, from, to);
      }
    }
    int count = to - start - (point < 0 ? 0 : 1);
    int scale = point < 0 ? 0 : to - point - 1;
    if (count == 0 || count > MAX_LENGTH || decorated != null) {
      return parseRare(bytes, from, to);
    }
    if (type == ColumnType.LONG) {
      // Nineteen digits can overflow only into the sign.
      boolean fits = count <= SAFE_DIGITS || (count == SAFE_DIGITS + 1 && digits >= 0);
      return fits && point < 0
          ? (Object) (negative ? -digits : digits)
          : parseRare(bytes, from, to);
    }
    if (type == ColumnType.DECIMAL) {
      return count <= SAFE_DIGITS
          ? BigDecimal.valueOf(negative ? -digits : digits, scale)
          : parseRare(bytes, from, to);
    }
    if (count <= SAFE_DIGITS && digits <= EXACT_IN_DOUBLE) {
      // Both operands are exact, so the quotient is correctly rounded.
      double value = (double) digits / POWERS_OF_TEN[scale];
      return negative ? -value : value;
    }
    return decimal == '.'
        ? (Object) finite(JavaDoubleParser.parseDouble(bytes, from, to - from))
        : parseRare(bytes, from, to);
  }

  private Object parseRare(byte[] bytes, int from, int to) throws BadValue {
    if (to - from > MAX_LENGTH) {
      throw new BadValue(refusal + ": it has more than " + MAX_LENGTH + " characters");
    }
    String written = new String(bytes, from, to - from, UTF_8);
    String text = withStandardSymbols(written);
    if (text != null && decorated == null && hasTrailingSign) {
      text = TRAILING_SIGN.matcher(text).replaceFirst("$2$1");
    }
    if (text != null && decorated != null) {
      ParsePosition position = new ParsePosition(0);
      Number number = decorated.parse(text, position);
      if (position.getIndex() == text.length() && number instanceof BigDecimal) {
        return fromDecimal((BigDecimal) number);
      }
    } else if (text != null && CANONICAL.matcher(text).matches()) {
      if (type == ColumnType.DOUBLE) {
        return finite(JavaDoubleParser.parseDouble(text));
      }
      BigDecimal number = new BigDecimal(text);
      // As Long, 1.000 may mean a thousand, and 1.23457E+11 is an id that a spreadsheet has cut.
      boolean doubtful = (number.scale() == 3 && !decimalIsStated) || number.scale() < 0;
      if (type != ColumnType.LONG || !doubtful) {
        return fromDecimal(number);
      }
    } else if (type == ColumnType.DOUBLE && NOT_FINITE.matcher(written).matches()) {
      double infinity =
          written.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
      return written.equalsIgnoreCase("nan") ? Double.NaN : infinity;
    }
    boolean hasDigit = written.chars().anyMatch(Character::isDigit);
    throw new BadValue(
        refusal
            + (hasDigit
                ? "; check the field's type, format, decimal and grouping"
                : "; if it stands for null, set null_value"));
  }

  /** With a decimal point and no grouping, or null if a symbol stands where it cannot. */
  private @Nullable String withStandardSymbols(String text) {
    StringBuilder standard = new StringBuilder(text.length());
    boolean inFraction = false;
    boolean isFirstGroup = true;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (isGrouping(c) && i > 0 && isDigit(text, i - 1) && isDigit(text, i + 1)) {
        int end = i + 1;
        while (isDigit(text, end)) {
          end++;
        }
        // Groups of two, as in India, come only before another group.
        boolean more = end < text.length() && isGrouping(text.charAt(end));
        if (inFraction
            || !(end - i == 4 || (end - i == 3 && more))
            || (isFirstGroup && !isValidFirstGroup(text, i))) {
          return null;
        }
        isFirstGroup = false;
      } else if (c == decimal) {
        inFraction = true;
        standard.append('.');
      } else if (c == '.' && isDigit(text, i + 1)) {
        return null;
      } else {
        standard.append(c == '\u2212' ? '-' : c);
      }
    }
    return standard.toString();
  }

  /** In {@code 0,125} and {@code 1234,567}, the comma can only be a decimal symbol. */
  private boolean isValidFirstGroup(String text, int end) {
    int start = end;
    while (start > 0 && isDigit(text, start - 1)) {
      start--;
    }
    return end - start <= 3 && (isZeroPadded || text.charAt(start) != '0');
  }

  private boolean isGrouping(char c) {
    return grouping != 0 && (c == grouping || (grouping == ' ' && Character.isSpaceChar(c)));
  }

  private static boolean isDigit(String text, int at) {
    return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
  }

  @Override
  @Nullable Object fromValue(Object value) throws BadValue, CharacterCodingException {
    if (value instanceof Long
        || value instanceof Integer
        || value instanceof Short
        || value instanceof Byte) {
      long whole = ((Number) value).longValue();
      return type == ColumnType.LONG ? (Object) whole : fromDecimal(BigDecimal.valueOf(whole));
    }
    if (value instanceof Double || value instanceof Float) {
      return fromFloating((Number) value);
    }
    if (value instanceof Number) {
      return fromDecimal(
          value instanceof BigDecimal ? (BigDecimal) value : new BigDecimal(value.toString()));
    }
    if (value instanceof Boolean) {
      return fromDecimal((Boolean) value ? BigDecimal.ONE : BigDecimal.ZERO);
    }
    if (value instanceof String || value instanceof byte[]) {
      return fromString(Texts.of(value));
    }
    throw new BadValue("a date or time, not a number; check the field's type");
  }

  private Object fromFloating(Number value) throws BadValue {
    double number = value.doubleValue();
    if (type == ColumnType.DOUBLE) {
      // By its digits, so that the float 1.1 stays 1.1 and does not become 1.100000023841858.
      return JavaDoubleParser.parseDouble(value.toString());
    }
    if (!Double.isFinite(number)) {
      throw new BadValue(refusal);
    }
    if (type == ColumnType.LONG && number == (long) number && Math.abs(number) <= EXACT_IN_DOUBLE) {
      return (long) number;
    }
    return fromDecimal(new BigDecimal(Texts.of(value)));
  }

  private Object fromDecimal(BigDecimal number) throws BadValue {
    if (type == ColumnType.DOUBLE) {
      return finite(number.doubleValue());
    }
    if (Math.abs((long) number.scale()) > 10 * MAX_LENGTH) {
      throw new BadValue("out of range for a " + type);
    }
    if (type == ColumnType.DECIMAL) {
      return number;
    }
    try {
      return number.longValueExact();
    } catch (ArithmeticException inexact) {
      throw new BadValue(
          number.stripTrailingZeros().scale() > 0
              ? "not a whole number; make the field Double or Decimal"
              : "too large for a Long; make the field Decimal or String");
    }
  }

  private static Double finite(double value) throws BadValue {
    if (Double.isInfinite(value)) {
      throw new BadValue("too large for a Double; make the field Decimal");
    }
    return value;
  }
}
