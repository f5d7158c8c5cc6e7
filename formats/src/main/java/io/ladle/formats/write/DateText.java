package io.ladle.formats.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.formats.Column;
import io.ladle.formats.Days;
import io.ladle.formats.read.DateRoundTrip;
import java.sql.Timestamp;
import java.text.SimpleDateFormat;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import java.util.regex.Pattern;

/**
 * Formats dates by {@link SimpleDateFormat}'s patterns and calendar, with English names, except
 * that {@code S} is a digit of the fraction. A value that would not be parsed as the same instant
 * is an error. Numeric fields are formatted here; only names and the like go to the JDK.
 */
final class DateText implements ValueText {
  private static final String WITHOUT_MASK = "yyyy-MM-dd HH:mm:ss";
  private static final Pattern TOKEN =
      Pattern.compile("(?s)([a-zA-Z])\\1*|(?:'[^']*'|[^a-zA-Z'])+");
  private static final List<String> NUMERIC = List.of("yyyy", "MM", "dd", "HH", "mm", "ss", "SSS");
  private static final int MILLIS = 6;
  private static final int NANO_DIGITS = 9;
  private static final int MILLIS_A_DAY = 86_400_000;

  /** By the number of leading {@link #NUMERIC} fields that a mask has. */
  private static final int[] RESOLUTIONS_MILLIS = {
    0, 0, 0, MILLIS_A_DAY, 3_600_000, 60_000, 1000, 1
  };

  /** Before this, the hosts' calendar is the Julian one. */
  private static final long FIRST_DAY = LocalDate.of(1583, 1, 1).toEpochDay();

  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

  private enum Kind {
    LITERAL,
    NUMBER,
    FRACTION,
    OTHER
  }

  /** A run of one letter in the pattern, or the text between two. */
  private static final class Piece {
    final Kind kind;
    final int width;
    final int numericField;
    final byte[] literal;
    final SimpleDateFormat general;

    Piece(String token, TimeZone zone) {
      general = new SimpleDateFormat(token, Locale.US);
      general.setCalendar(gregorian(zone));
      width = token.length();
      numericField = NUMERIC.indexOf(token);
      if (!token.matches("[a-zA-Z]+")) {
        kind = Kind.LITERAL;
      } else if (token.startsWith("S")) {
        kind = Kind.FRACTION;
      } else {
        kind = numericField < 0 ? Kind.OTHER : Kind.NUMBER;
      }
      literal = general.format(new Date(0)).getBytes(UTF_8);
    }
  }

  private final TimeZone zone;
  private final boolean addsFraction;
  private final Piece[] pieces;

  /** In the order of {@link #NUMERIC}. */
  private final int[] fields = new int[NUMERIC.size()];

  private final DateRoundTrip roundTrip;

  /**
   * The smallest unit that the mask shows, in milliseconds, if the mask consists of a numeric date
   * and all larger units. Otherwise 0, and every value is verified by parsing it.
   */
  private final int resolutionMillis;

  private long epochDay;
  private int millisOfDay;

  DateText(Column column, ZoneId zoneId) {
    zone = TimeZone.getTimeZone(zoneId);
    roundTrip = new DateRoundTrip(column.mask(), zoneId);
    addsFraction = column.mask().isEmpty();
    String pattern = new SimpleDateFormat(addsFraction ? WITHOUT_MASK : column.mask()).toPattern();
    pieces =
        TOKEN
            .matcher(pattern)
            .results()
            .map(token -> new Piece(token.group(), zone))
            .toArray(Piece[]::new);
    resolutionMillis = addsFraction ? 1 : getResolutionMillis(pieces);
  }

  private static int getResolutionMillis(Piece[] pieces) {
    BitSet shownFields = new BitSet();
    for (Piece piece : pieces) {
      if (piece.kind == Kind.OTHER) {
        return 0;
      } else if (piece.kind != Kind.LITERAL) {
        shownFields.set(piece.kind == Kind.FRACTION ? MILLIS : piece.numericField);
      }
    }
    return shownFields.cardinality() == shownFields.length()
        ? RESOLUTIONS_MILLIS[shownFields.length()]
        : 0;
  }

  /** Some locales would count the years from another era. */
  private static Calendar gregorian(TimeZone zone) {
    return new GregorianCalendar(zone, Locale.US);
  }

  @Override
  public void append(Object value, TextBuffer text) {
    Date date = (Date) value;
    int start = text.size;
    boolean split = split(date.getTime());
    int nanos =
        date instanceof Timestamp ? ((Timestamp) date).getNanos() : fields[MILLIS] * 1_000_000;
    for (Piece piece : pieces) {
      if (piece.kind == Kind.LITERAL) {
        text.append(piece.literal);
      } else if (piece.kind == Kind.NUMBER && split) {
        text.appendDigits(fields[piece.numericField], piece.width);
      } else if (piece.kind == Kind.FRACTION) {
        appendFraction(nanos, countFractionDigits(nanos, piece.width), text);
      } else {
        text.append(piece.general.format(date));
      }
    }
    if (addsFraction && nanos != 0) {
      text.append('.');
      appendFraction(nanos, countFractionDigits(nanos, 3), text);
    }
    boolean isExact =
        split
            && resolutionMillis > 0
            && (resolutionMillis == 1 || (nanos == 0 && millisOfDay % resolutionMillis == 0))
            && roundTrip.isUnambiguous(epochDay);
    if (!isExact) {
      roundTrip.verify(date, text.bytes, start, text.size);
    }
  }

  /** Returns the mask's digit count if it suffices for the fraction, and otherwise 3, 6 or 9. */
  private static int countFractionDigits(int nanos, int maskDigits) {
    int unit = 1;
    for (int i = maskDigits; i < NANO_DIGITS; i++) {
      unit *= 10;
    }
    if (nanos % unit == 0) {
      return maskDigits;
    }
    return nanos % 1_000_000 == 0 ? 3 : nanos % 1000 == 0 ? 6 : NANO_DIGITS;
  }

  private static void appendFraction(int nanos, int digits, TextBuffer text) {
    text.appendDigits(nanos, NANO_DIGITS);
    text.appendDigits(0, Math.max(digits - NANO_DIGITS, 0));
    text.size -= Math.max(NANO_DIGITS - digits, 0);
  }

  /** Fills the fields, and tells whether those of the day are among them. */
  private boolean split(long epochMillis) {
    long local = epochMillis + zone.getOffset(epochMillis);
    long day = Math.floorDiv(local, MILLIS_A_DAY);
    int millis = (int) (local - day * MILLIS_A_DAY);
    epochDay = day;
    millisOfDay = millis;
    fields[MILLIS] = millis % 1000;
    if (day < FIRST_DAY || day > LAST_DAY) {
      return false;
    }
    LocalDate date = Days.of(day);
    fields[0] = date.getYear();
    fields[1] = date.getMonthValue();
    fields[2] = date.getDayOfMonth();
    fields[3] = millis / 3_600_000;
    fields[4] = millis / 60_000 % 60;
    fields[5] = millis / 1000 % 60;
    return true;
  }
}
