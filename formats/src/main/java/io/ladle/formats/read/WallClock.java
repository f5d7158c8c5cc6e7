package io.ladle.formats.read;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;

/**
 * Turns what a wall clock shows into the instant that a host shows in the same way. Hosts print
 * dates with {@code java.util}'s calendar and zones, which differ from {@code java.time}'s before
 * 1900, so those decide. For one thread.
 */
final class WallClock {
  private static final long DAY_MILLIS = 86_400_000;

  /** Before this year, the calendar is not Gregorian throughout. */
  private static final int FIRST_GREGORIAN_YEAR = 1583;

  private static final int CACHED_WEEKS = 4096;

  private final TimeZone zone;
  private final GregorianCalendar calendar;

  /**
   * By spans of eight days in which the zone's offset does not change: the span, then the offset.
   */
  private final long[] offsets = new long[CACHED_WEEKS];

  WallClock(ZoneId zoneId) {
    zone = TimeZone.getTimeZone(zoneId);
    calendar = new GregorianCalendar(zone, Locale.ROOT);
    Arrays.fill(offsets, Long.MIN_VALUE);
  }

  /**
   * Milliseconds since 1970 of a valid date and time in the zone. Midnight stands for the start of
   * the day, even where the clocks jump over it.
   *
   * @throws BadValue if the zone or the calendar skips that time, so that the host would show
   *     another
   */
  long toMillis(int year, int month, int day, int secondOfDay) throws BadValue {
    if (year >= FIRST_GREGORIAN_YEAR) {
      long epochDay = epochDay(year, month, day);
      if (hasConstantOffset(epochDay)) {
        return epochDay * DAY_MILLIS + secondOfDay * 1000L - (int) offsets[getCacheIndex(epochDay)];
      }
    }
    calendar.clear();
    calendar.set(year, month - 1, day, secondOfDay / 3600, secondOfDay / 60 % 60, secondOfDay % 60);
    calendar.set(Calendar.MILLISECOND, 0);
    long millis = calendar.getTimeInMillis();
    int shown =
        calendar.get(Calendar.HOUR_OF_DAY) * 3600
            + calendar.get(Calendar.MINUTE) * 60
            + calendar.get(Calendar.SECOND);
    if (calendar.get(Calendar.DAY_OF_MONTH) != day || (shown != secondOfDay && secondOfDay != 0)) {
      throw new BadValue(
          year < FIRST_GREGORIAN_YEAR
              ? "a day that the host's calendar skips; read it into a String field"
              : "a local time that does not exist in "
                  + zone.getID()
                  + "; set data_time_zone to the zone of the data, or read it into a String field");
    }
    return millis;
  }

  /** Returns whether no offset transition is near this day, so that no local time is ambiguous. */
  boolean hasConstantOffset(long epochDay) {
    long span = epochDay >> 3;
    int index = getCacheIndex(epochDay);
    return offsets[index] >> 32 == span || remember(span, index);
  }

  private static int getCacheIndex(long epochDay) {
    return (int) (epochDay >> 3 & (CACHED_WEEKS - 1));
  }

  /**
   * Returns the epoch milliseconds of a UTC date-time, in the hosts' Julian calendar before 1583.
   */
  static long toUtcMillis(int year, int month, int day, int secondOfDay) {
    if (year >= FIRST_GREGORIAN_YEAR) {
      return epochDay(year, month, day) * DAY_MILLIS + secondOfDay * 1000L;
    }
    Calendar utc = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ROOT);
    utc.clear();
    utc.set(year, month - 1, day, 0, 0, secondOfDay);
    return utc.getTimeInMillis();
  }

  private boolean remember(long span, int slot) {
    long firstDay = span << 3;
    int offset = zone.getOffset((firstDay - 1) * DAY_MILLIS);
    for (long day = firstDay + 1; day <= firstDay + 9; day += 4) {
      if (zone.getOffset(day * DAY_MILLIS) != offset) {
        return false;
      }
    }
    offsets[slot] = span << 32 | (offset & 0xffffffffL);
    return true;
  }

  /** Days since 1970, for a year from 1. Years count from March, so that a leap day comes last. */
  static long epochDay(int year, int month, int day) {
    int marchYear = month > 2 ? year : year - 1;
    int marchMonth = month > 2 ? month - 3 : month + 9;
    int leapDays = marchYear / 4 - marchYear / 100 + marchYear / 400;
    return 365L * marchYear + leapDays + (153 * marchMonth + 2) / 5 + day - 719_469;
  }
}
