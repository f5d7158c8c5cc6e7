package io.ladle.formats.columnar;

import io.ladle.formats.Days;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;

/**
 * Between the calendar of the formats, which is Gregorian throughout, and that of the hosts and of
 * older Hive and Spark, which is Julian before October 1582 and knows no zone rules before 1900.
 */
public final class Times {
  /** From this second on, the two agree in every zone. */
  public static final long MODERN_SECOND = -2_208_902_400L;

  private static final long FIRST_GREGORIAN_DAY = -141_427;

  private Times() {}

  public static LocalDateTime wallClock(long second, int nanos) {
    long day = Math.floorDiv(second, 86_400L);
    int ofDay = (int) (second - day * 86_400);
    return Days.of(day).atTime(ofDay / 3600, ofDay / 60 % 60, ofDay % 60, nanos);
  }

  /**
   * Returns an instant as a value that a host shows with the right day and time in {@code zone}.
   */
  public static Object instant(long second, int nanos, ZoneId zone) {
    Instant instant = Instant.ofEpochSecond(second, nanos);
    return second >= MODERN_SECOND ? instant : LocalDateTime.ofInstant(instant, zone);
  }

  /**
   * Returns the local date-time that {@code java.util}'s calendar and zone rules give an instant.
   */
  public static LocalDateTime toLegacyLocalTime(long second, int nanos, TimeZone zone) {
    return wallClock(shownMillis(Math.multiplyExact(second, 1000), zone) / 1000, nanos);
  }

  /** The day that a writer on the older calendar meant. */
  public static LocalDate julianDay(long epochDay) {
    if (epochDay >= FIRST_GREGORIAN_DAY) {
      return LocalDate.ofEpochDay(epochDay);
    }
    Calendar day = new GregorianCalendar(TimeZone.getTimeZone("UTC"), Locale.ROOT);
    day.setTimeInMillis(epochDay * 86_400_000);
    int year =
        day.get(Calendar.ERA) == GregorianCalendar.BC
            ? 1 - day.get(Calendar.YEAR)
            : day.get(Calendar.YEAR);
    return LocalDate.of(year, day.get(Calendar.MONTH) + 1, 1)
        .plusDays(day.get(Calendar.DAY_OF_MONTH) - 1L);
  }

  /** What a host's calendar shows in that zone, at that millisecond. */
  public static long shownMillis(long millis, TimeZone zone) {
    long local = millis + zone.getOffset(millis);
    long day = Math.floorDiv(local, 86_400_000);
    return day >= FIRST_GREGORIAN_DAY
        ? local
        : local + (julianDay(day).toEpochDay() - day) * 86_400_000;
  }
}
