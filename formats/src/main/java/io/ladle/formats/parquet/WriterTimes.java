package io.ladle.formats.parquet;

import io.ladle.formats.Days;
import io.ladle.formats.columnar.Times;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** What a file's writer meant by its days and instants, going by the marks that it left. */
final class WriterTimes {
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;
  private static final long MICROS_PER_DAY = 86_400_000_000L;
  private static final long NANOS = 1_000_000_000;

  private final boolean julian;
  private final boolean julianInt96;
  private final boolean int96IsInstant;
  private final boolean isSpark;
  private final ZoneId dataZone;
  private final TimeZone legacyDataZone;
  private final @Nullable TimeZone hiveZone;
  private final ZoneId hiveZoneId;
  private final boolean hiveUsesLegacyZoneRules;

  WriterTimes(Footer footer, ZoneId dataZone) {
    this.dataZone = dataZone;
    this.legacyDataZone = TimeZone.getTimeZone(dataZone);
    hiveZone = footer.property("writer.time.zone").map(TimeZone::getTimeZone).orElse(null);
    hiveZoneId = hiveZone == null ? dataZone : hiveZone.toZoneId();
    hiveUsesLegacyZoneRules =
        footer.property("writer.zone.conversion.legacy").orElse("").equals("true");
    // Spark has stated its version since 2.4.6, and has been Gregorian throughout since 3.0.
    boolean spark =
        footer.property("org.apache.spark.sql.parquet.row.metadata").isPresent()
            && footer.createdBy.startsWith("parquet-mr");
    String version = footer.property("org.apache.spark.version").orElse(spark ? "2." : "");
    boolean oldSpark = version.startsWith("2.");
    isSpark = !version.isEmpty();
    // Hive states its time zone since 3.1.2. Like Hive, assume the hybrid calendar before that.
    boolean oldHive =
        footer.schema.name().equals("hive_schema")
            && footer.createdBy.startsWith("parquet-mr")
            && hiveZone == null
            && !isSpark
            && footer.property("writer.date.proleptic").isEmpty();
    julian =
        oldSpark
            || oldHive
            || footer.property("org.apache.spark.legacyDateTime").isPresent()
            || footer.property("writer.date.proleptic").orElse("").equals("false");
    julianInt96 =
        oldSpark
            || oldHive
            || version.startsWith("3.0.")
            || footer.property("org.apache.spark.legacyINT96").isPresent();
    // Hive and Spark store UTC. Impala and the others store what the clock showed.
    int96IsInstant = footer.createdBy.startsWith("parquet-mr");
  }

  LocalDate day(int epochDay) {
    return julian ? Times.julianDay(epochDay) : Days.of(epochDay);
  }

  Object timestamp(long ticks, long ticksPerSecond, boolean isInstant) {
    long second = Math.floorDiv(ticks, ticksPerSecond);
    int nanos = (int) (Math.floorMod(ticks, ticksPerSecond) * (NANOS / ticksPerSecond));
    return isInstant ? instant(second, nanos, julian) : Times.wallClock(second, nanos);
  }

  Object int96(int julianDay, long nanoOfDay) {
    if (isSpark && julianDay < 0) {
      // Spark's 64-bit microseconds overflow past the year 287,000. The same overflow restores
      // them.
      long micros = (julianDay - JULIAN_DAY_OF_1970) * MICROS_PER_DAY + nanoOfDay / 1000;
      return instant(
          Math.floorDiv(micros, 1_000_000), Math.floorMod(micros, 1_000_000) * 1000, julianInt96);
    }
    long second = (julianDay - JULIAN_DAY_OF_1970) * 86_400 + Math.floorDiv(nanoOfDay, NANOS);
    int nanos = (int) Math.floorMod(nanoOfDay, NANOS);
    if (hiveZone != null) {
      return toHiveLocalTime(second, nanos, hiveZone);
    }
    return int96IsInstant ? instant(second, nanos, julianInt96) : Times.wallClock(second, nanos);
  }

  /** Every Hive version derives the Julian day number from the UTC date on the hybrid calendar. */
  private LocalDateTime toHiveLocalTime(long second, int nanos, TimeZone zone) {
    if (hiveUsesLegacyZoneRules) {
      return Times.toLegacyLocalTime(second, nanos, zone);
    }
    long day = Math.floorDiv(second, 86_400);
    long shiftDays = second >= Times.MODERN_SECOND ? 0 : Times.julianDay(day).toEpochDay() - day;
    return LocalDateTime.ofInstant(
        Instant.ofEpochSecond(second + shiftDays * 86_400, nanos), hiveZoneId);
  }

  private Object instant(long second, int nanos, boolean hybridCalendar) {
    return hybridCalendar && second < Times.MODERN_SECOND
        ? Times.toLegacyLocalTime(second, nanos, legacyDataZone)
        : Times.instant(second, nanos, dataZone);
  }
}
