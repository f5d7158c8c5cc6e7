package io.ladle.formats.read;

import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Date;
import java.util.Locale;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Parses with {@link SimpleDateFormat}, for masks with letters that {@link DateMask} lacks, such as
 * a zone name or a week number. Not thread-safe.
 */
final class GeneralDateParser {
  private static final Pattern FRACTION = Pattern.compile("s[^a-zA-Z]?(?=S)");
  private static final Pattern PADDED_YEAR = Pattern.compile("00\\d\\d");
  private static final long YEAR_100_MILLIS = Instant.parse("0100-01-01T00:00:00Z").toEpochMilli();
  private static final Pattern QUOTED = Pattern.compile("'[^']*'");

  private final SimpleDateFormat format;
  private final TimeZone zone;
  private final boolean hasFourDigitYear;

  /** Formats the seconds and three fraction digits, if the mask has a fraction. */
  private final @Nullable SimpleDateFormat fractionFormat;

  GeneralDateParser(String mask, ZoneId zoneId) {
    String letters = QUOTED.matcher(mask).replaceAll("");
    if (letters.contains("a") && (letters.contains("H") || letters.contains("k"))) {
      throw new IllegalArgumentException("H and k count 24 hours; write h with AM or PM (a)");
    }
    zone = TimeZone.getTimeZone(zoneId);
    format = new SimpleDateFormat(mask, Locale.US);
    format.setLenient(false);
    hasFourDigitYear = letters.contains("yyyy") || letters.contains("YYYY");
    Matcher fraction = FRACTION.matcher(letters);
    fractionFormat =
        fraction.find() ? new SimpleDateFormat(fraction.group() + "SSS", Locale.US) : null;
  }

  /** Returns the date, or null if the text does not match the mask. */
  @Nullable Date parseOrNull(String text) {
    // Parsing a zone name changes the format's zone.
    format.setTimeZone(zone);
    ParsePosition position = new ParsePosition(0);
    Date date = format.parse(text, position);
    if (date == null || position.getIndex() < text.length()) {
      return null;
    }
    // SimpleDateFormat parses 27 under yyyy as the year 27, and the fraction .5 as 5 milliseconds.
    boolean hasShortYear =
        hasFourDigitYear && date.getTime() < YEAR_100_MILLIS && !PADDED_YEAR.matcher(text).find();
    boolean hasOtherFraction =
        fractionFormat != null && !text.contains(fractionFormat.format(date));
    return hasShortYear || hasOtherFraction ? null : date;
  }
}
