package io.ladle.formats.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import java.nio.charset.CharacterCodingException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.util.Date;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes Date and Timestamp values. A time without an offset is in the data's zone. */
final class DateConverter extends Converter.Trimming {
  private final boolean timestamp;
  private final String maskText;
  private final @Nullable DateMask mask;

  /** Only for a mask with rare letters, such as a zone's name or a week's number. */
  private final @Nullable GeneralDateParser generalParser;

  private final FixedDateMask[] shortcuts;
  private final DateParts parts = new DateParts();
  private final WallClock clock;

  DateConverter(Column column, ZoneId zone) {
    clock = new WallClock(zone);
    timestamp = column.type() == ColumnType.TIMESTAMP;
    maskText = column.mask();
    mask = maskText.isEmpty() ? null : new DateMask(maskText);
    shortcuts =
        (mask == null ? Stream.of("yyyy-MM-dd", "yyyy-MM-dd HH:mm:ss") : Stream.of(maskText))
            .map(FixedDateMask::of)
            .filter(Objects::nonNull)
            .toArray(FixedDateMask[]::new);
    generalParser =
        mask == null || mask.isSupported() ? null : new GeneralDateParser(maskText, zone);
  }

  @Override
  Object parse(byte[] bytes, int from, int to) throws BadValue {
    if (generalParser != null) {
      Date date = generalParser.parseOrNull(new String(bytes, from, to - from, UTF_8));
      if (date == null) {
        throw misfit();
      }
      return timestamp ? new Timestamp(date.getTime()) : date;
    }
    DateParts time = parts;
    if (!scan(bytes, from, to)) {
      throw misfit();
    }
    if (!time.exists()) {
      throw new BadValue(
          "no day or time that exists" + (mask == null ? "" : " in the format " + maskText));
    }
    int secondOfDay = time.hour * 3600 + time.minute * 60 + time.second;
    if (time.offsetSeconds == DateParts.NO_OFFSET) {
      return at(clock.toMillis(time.year, time.month, time.day, secondOfDay), time.nanos);
    }
    long utcMillis = WallClock.toUtcMillis(time.year, time.month, time.day, secondOfDay);
    return at(utcMillis - time.offsetSeconds * 1000L, time.nanos);
  }

  private boolean scan(byte[] bytes, int from, int to) {
    for (FixedDateMask shortcut : shortcuts) {
      if (shortcut.read(bytes, from, to, parts)) {
        return true;
      }
    }
    parts.start(bytes, from, to);
    return mask == null ? parts.scanStandard() : mask.scan(parts);
  }

  boolean hasConstantOffset(long epochDay) {
    return clock.hasConstantOffset(epochDay);
  }

  private BadValue misfit() {
    return new BadValue(
        mask == null
            ? "not a date such as 2027-01-31 or 2027-01-31 23:59:00; give the field a format"
            : "not a date in the field's format " + maskText);
  }

  @Override
  @Nullable Object fromValue(Object value) throws BadValue, CharacterCodingException {
    if (value instanceof String) {
      return fromString((String) value);
    }
    if (value instanceof LocalDate) {
      return at((LocalDate) value, LocalTime.MIDNIGHT);
    }
    if (value instanceof LocalDateTime) {
      return at(((LocalDateTime) value).toLocalDate(), ((LocalDateTime) value).toLocalTime());
    }
    if (value instanceof LocalTime) {
      return at(LocalDate.EPOCH, (LocalTime) value);
    }
    if (value instanceof Instant) {
      Instant instant = (Instant) value;
      return at(instant.getEpochSecond() * 1000, instant.getNano());
    }
    if (value instanceof Timestamp) {
      return fromValue(((Timestamp) value).toInstant());
    }
    if (value instanceof Date) {
      long millis = ((Date) value).getTime();
      return timestamp ? new Timestamp(millis) : new Date(millis);
    }
    // Such as the number 20270131.
    return fromString(Texts.of(value));
  }

  private Object at(LocalDate date, LocalTime time) throws BadValue {
    return at(
        clock.toMillis(
            date.getYear(), date.getMonthValue(), date.getDayOfMonth(), time.toSecondOfDay()),
        time.get(ChronoField.NANO_OF_SECOND));
  }

  private Object at(long millisOfSecond, int nanos) throws BadValue {
    if (!timestamp) {
      if (nanos % 1_000_000 != 0) {
        throw new BadValue(
            "more precise than the milliseconds of a Date; make the field a Timestamp");
      }
      return new Date(millisOfSecond + nanos / 1_000_000);
    }
    Timestamp exact = new Timestamp(millisOfSecond);
    exact.setNanos(nanos);
    return exact;
  }
}
