package io.ladle.formats.excel;

import io.ladle.formats.Days;
import io.ladle.formats.read.Texts;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a cell's number format makes of its number: a workbook has no other notion of a date. */
final class NumberStyle {
  private enum Kind {
    NUMBER,
    DATE,
    DATE_TIME,
    TIME,
    DURATION
  }

  private static final long DAY_MILLIS = 86_400_000;
  private static final long EPOCH_1900 = LocalDate.of(1899, 12, 30).toEpochDay();
  private static final long EPOCH_1904 = LocalDate.of(1904, 1, 1).toEpochDay();
  private static final int DAYS_TO_YEAR_10000 = 2_958_466;

  /** Excel counts a 29 February 1900, which never was. */
  private static final int FALSE_LEAP_DAY = 60;

  /** All that Excel keeps of what is typed, and all that it shows. */
  private static final MathContext SHOWN_DIGITS = new MathContext(15);

  private static final Pattern LITERALS =
      Pattern.compile("\"[^\"]*+\"|[\\\\_*].|\\[(?![hms]++])[^\\]]*+]|general|e[+-]|am/pm|a/p");
  private static final int LONGEST_FORMAT = 1024;

  private final Kind kind;
  private final boolean from1904;
  private final int leastDigits;

  private NumberStyle(Kind kind, boolean from1904, int leastDigits) {
    this.kind = kind;
    this.from1904 = from1904;
    this.leastDigits = leastDigits;
  }

  /**
   * @param format the workbook's own text for that id, or null if it is one that Excel has built in
   */
  static NumberStyle of(int id, @Nullable String format, boolean from1904) {
    if (format == null || format.length() > LONGEST_FORMAT) {
      return new NumberStyle(builtIn(id), from1904, 0);
    }
    String codes =
        LITERALS.matcher(format.toLowerCase(Locale.ROOT)).replaceAll("").split(";", -1)[0];
    boolean time = codes.contains("h") || codes.contains("s");
    boolean date =
        codes.contains("y")
            || codes.contains("d")
            || codes.contains("aaa")
            || (codes.contains("m") && !time);
    Kind kind = date ? (time ? Kind.DATE_TIME : Kind.DATE) : (time ? Kind.TIME : Kind.NUMBER);
    return new NumberStyle(
        codes.contains("[") ? Kind.DURATION : kind,
        from1904,
        format.matches("0+") ? format.length() : 0);
  }

  /** From 27 up these are the East Asian and Thai formats, which a file names by id alone. */
  private static Kind builtIn(int id) {
    if (id == 22 || id == 77) {
      return Kind.DATE_TIME;
    }
    if (id == 46 || id == 79) {
      return Kind.DURATION;
    }
    if ((id >= 18 && id <= 21)
        || id == 32
        || id == 33
        || id == 45
        || id == 47
        || id == 75
        || id == 76
        || id == 78
        || id == 80) {
      return Kind.TIME;
    }
    if (id == 34 || id == 35 || id == 55 || id == 56) {
      // Times in Chinese, but dates in Japanese: the value tells, as a time is less than one.
      return Kind.DATE_TIME;
    }
    boolean date =
        (id >= 14 && id <= 17)
            || (id >= 27 && id <= 36)
            || (id >= 50 && id <= 58)
            || (id >= 71 && id <= 81);
    return date ? Kind.DATE : Kind.NUMBER;
  }

  NumberStyle asDate() {
    return new NumberStyle(Kind.DATE, from1904, 0);
  }

  boolean isPlainNumber() {
    return kind == Kind.NUMBER;
  }

  /** Whether the number shows as digits with zeros in front, as postcodes do. */
  boolean isPadded(double number) {
    return leastDigits > 1 && number >= 0 && number == Math.rint(number);
  }

  String padded(double number) {
    String digits = shown(number).toPlainString();
    return "0".repeat(Math.max(0, leastDigits - digits.length())) + digits;
  }

  /**
   * A LocalDate or LocalDateTime; text for a time, a duration or a nonexistent day; null where
   * Excel shows none.
   */
  @Nullable Object moment(double number) {
    if (!(number >= 0 && number < DAYS_TO_YEAR_10000)) {
      return kind == Kind.DURATION && number < 0 ? "-" + moment(-number) : null;
    }
    long millis = Math.round(number * DAY_MILLIS);
    long days = millis / DAY_MILLIS;
    if (kind == Kind.DURATION
        || (days == 0 && (kind == Kind.TIME || (kind == Kind.DATE_TIME && !from1904)))) {
      String clock =
          String.format(
              Locale.ROOT,
              "%02d:%02d:%02d",
              millis / 3_600_000,
              millis / 60_000 % 60,
              millis / 1000 % 60);
      return millis % 1000 == 0
          ? clock
          : String.format(Locale.ROOT, "%s.%03d", clock, millis % 1000);
    }
    if (!from1904 && (days == 0 || days == FALSE_LEAP_DAY)) {
      // Excel shows these dates, which do not exist. Only a String field accepts them.
      long millisOfDay = millis % DAY_MILLIS;
      return (days == 0 ? "1900-01-00" : "1900-02-29")
          + (millisOfDay == 0
              ? ""
              : " " + Texts.of(LocalTime.ofNanoOfDay(millisOfDay * 1_000_000)));
    }
    LocalDate day =
        Days.of(from1904 ? EPOCH_1904 + days : EPOCH_1900 + days + (days < FALSE_LEAP_DAY ? 1 : 0));
    return kind == Kind.DATE && millis % DAY_MILLIS == 0
        ? day
        : LocalDateTime.of(day, LocalTime.ofNanoOfDay(millis % DAY_MILLIS * 1_000_000));
  }

  /** The number without the noise of binary arithmetic: 0.1 + 0.2 gives 0.3. */
  static BigDecimal shown(double number) {
    long whole = (long) number;
    if (whole == number && Math.abs(whole) <= 1L << 53) {
      return BigDecimal.valueOf(whole);
    }
    // Most numbers were typed with a few decimals, and these need no digits generated.
    long scale = 1;
    for (int decimals = 1; decimals <= 4 && Math.abs(number) < 1e10; decimals++) {
      scale *= 10;
      long unscaled = Math.round(number * scale);
      if ((double) unscaled / scale == number) {
        return BigDecimal.valueOf(unscaled, decimals);
      }
    }
    BigDecimal rounded = BigDecimal.valueOf(number).round(SHOWN_DIGITS).stripTrailingZeros();
    return rounded.scale() < 0 ? rounded.setScale(0) : rounded;
  }
}
