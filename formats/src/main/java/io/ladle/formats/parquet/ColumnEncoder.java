package io.ladle.formats.parquet;

import io.ladle.formats.Column;
import io.ladle.formats.columnar.Times;
import io.ladle.formats.read.Texts;
import io.ladle.settings.LadleException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Date;
import java.util.TimeZone;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** The Parquet type of one field, and how its values are stored: exactly, or not at all. */
final class ColumnEncoder {
  /** The most that Hive, Spark and DuckDB read. */
  private static final int MAX_DIGITS = 38;

  private static final int UNSTATED_SCALE = 18;
  private static final int MILLIS_PER_DAY = 86_400_000;
  private static final int INT32_DIGITS = 9;
  private static final int INT64_DIGITS = 18;

  private final Column column;
  private final int digits;
  private final int scale;
  private final int decimalBytes;
  private final boolean nanoseconds;
  private final TimeZone zone;

  ColumnEncoder(Column column, ZoneId timeZone) {
    this.zone = TimeZone.getTimeZone(timeZone);
    this.column = column;
    // Hosts give a length and precision of zero for a database's number without limits.
    boolean stated = column.precision() > 0 || (column.precision() == 0 && column.length() > 0);
    scale = stated ? Math.min(column.precision(), MAX_DIGITS) : UNSTATED_SCALE;
    digits =
        stated && column.length() >= Math.max(scale, 1)
            ? Math.min(column.length(), MAX_DIGITS)
            : MAX_DIGITS;
    decimalBytes = BigInteger.TEN.pow(digits).bitLength() / 8 + 1;
    // A database's digits of a second arrive as the length.
    nanoseconds = column.precision() > 6 || (column.length() > 6 && column.length() <= 9);
  }

  PrimitiveType type() {
    switch (column.type()) {
      case STRING:
        return optional(PrimitiveTypeName.BINARY, LogicalTypeAnnotation.stringType());
      case LONG:
        return optional(PrimitiveTypeName.INT64, null);
      case DOUBLE:
        return optional(PrimitiveTypeName.DOUBLE, null);
      case BOOLEAN:
        return optional(PrimitiveTypeName.BOOLEAN, null);
      case DATE:
        return optional(
            PrimitiveTypeName.INT64, LogicalTypeAnnotation.timestampType(false, TimeUnit.MILLIS));
      case TIMESTAMP:
        return optional(
            PrimitiveTypeName.INT64,
            LogicalTypeAnnotation.timestampType(
                false, nanoseconds ? TimeUnit.NANOS : TimeUnit.MICROS));
      case DECIMAL:
        PrimitiveTypeName stored =
            digits <= INT32_DIGITS
                ? PrimitiveTypeName.INT32
                : digits <= INT64_DIGITS
                    ? PrimitiveTypeName.INT64
                    : PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
        return optional(stored, LogicalTypeAnnotation.decimalType(scale, digits));
      default:
        return optional(PrimitiveTypeName.BINARY, null);
    }
  }

  private PrimitiveType optional(
      PrimitiveTypeName stored, @Nullable LogicalTypeAnnotation meaning) {
    int length = stored == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY ? decimalBytes : 0;
    return Types.optional(stored).length(length).as(meaning).named(column.name());
  }

  /** Returns about how many bytes the value takes before compression. */
  int write(@Nullable Object value, ColumnWriter out) {
    if (value == null) {
      out.writeNull(0, 0);
      return 1;
    }
    switch (column.type()) {
      case STRING:
        byte[] utf8 = Texts.encode((String) value);
        if (utf8 == null) {
          throw new LadleException(
              "field "
                  + column.name()
                  + ": it holds half of a Unicode character, which UTF-8 cannot store");
        }
        return writeBytes(utf8, out);
      case BINARY:
        return writeBytes(((byte[]) value).clone(), out);
      case LONG:
        out.write((long) value, 0, 1);
        break;
      case DOUBLE:
        out.write((double) value, 0, 1);
        break;
      case BOOLEAN:
        out.write((boolean) value, 0, 1);
        return 1;
      case DATE:
        out.write(toLocalMillis(((Date) value).getTime()), 0, 1);
        break;
      case TIMESTAMP:
        out.write(ticks((Date) value), 0, 1);
        break;
      case DECIMAL:
        return writeDecimal((BigDecimal) value, out);
    }
    return Long.BYTES;
  }

  /** Rejects the earlier of two instants with one local time, which is read as the later. */
  private long toLocalMillis(long epochMillis) {
    int laterOffset = zone.getOffset(epochMillis + MILLIS_PER_DAY);
    int overlapMillis = zone.getOffset(epochMillis) - laterOffset;
    if (overlapMillis > 0 && zone.getOffset(epochMillis + overlapMillis) == laterOffset) {
      throw new LadleException(
          "field "
              + column.name()
              + ": the local time of "
              + Instant.ofEpochMilli(epochMillis)
              + " occurs twice in "
              + zone.getID()
              + ", and would be read as another instant. Set data_time_zone to UTC");
    }
    return Times.shownMillis(epochMillis, zone);
  }

  private static int writeBytes(byte[] bytes, ColumnWriter out) {
    out.write(Binary.fromConstantByteArray(bytes), 0, 1);
    return Integer.BYTES + bytes.length;
  }

  @SuppressWarnings("JavaSqlTimestampGetNanos")
  private long ticks(Date time) {
    long millis = toLocalMillis(time.getTime());
    int belowMilli = time instanceof Timestamp ? ((Timestamp) time).getNanos() % 1_000_000 : 0;
    if (!nanoseconds && belowMilli % 1000 != 0) {
      throw misfit(
          time, "has nanoseconds; give the field the precision 9, with Select values for instance");
    }
    try {
      return nanoseconds
          ? Math.addExact(Math.multiplyExact(millis, 1_000_000), belowMilli)
          : Math.multiplyExact(millis, 1000) + belowMilli / 1000;
    } catch (ArithmeticException tooFar) {
      throw misfit(
          time,
          "is outside the years 1678 to 2261, which Parquet holds in nanoseconds; give the field the length and precision 6");
    }
  }

  private int writeDecimal(BigDecimal value, ColumnWriter out) {
    boolean tooFine = value.scale() > scale && value.stripTrailingZeros().scale() > scale;
    if (tooFine
        || (value.signum() != 0 && (long) value.precision() - value.scale() > digits - scale)) {
      throw misfit(
          value,
          "does not fit DECIMAL("
              + digits
              + ","
              + scale
              + "); round it, or give the field a length and precision that hold it, with Select values for instance");
    }
    BigDecimal unscaled = value.setScale(scale).scaleByPowerOfTen(scale);
    if (digits <= INT32_DIGITS) {
      out.write(unscaled.intValue(), 0, 1);
    } else if (digits <= INT64_DIGITS) {
      out.write(unscaled.longValue(), 0, 1);
    } else {
      byte[] shortest = unscaled.unscaledValue().toByteArray();
      byte[] bytes = new byte[decimalBytes];
      Arrays.fill(bytes, (byte) (value.signum() < 0 ? -1 : 0));
      System.arraycopy(shortest, 0, bytes, decimalBytes - shortest.length, shortest.length);
      writeBytes(bytes, out);
    }
    return decimalBytes;
  }

  private LadleException misfit(Object value, String cause) {
    return new LadleException(
        "the value " + value + " of the field " + column.name() + " " + cause);
  }
}
