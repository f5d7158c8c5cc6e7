package io.ladle.formats.parquet;

import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import io.ladle.formats.columnar.Blocks;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.time.LocalTime;
import java.time.Period;
import java.util.UUID;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** What the stored values of one column mean. */
final class LeafType {
  /** Takes the next stored value. */
  interface Decoder {
    Object next(ValuesReader values);
  }

  private static final long NANOS_A_DAY = 86_400_000_000_000L;
  private static final long MAX_ZONE_OFFSET_NANOS = Duration.ofHours(18).toNanos();
  private static final int UINT64_DIGITS = 20;

  final ColumnType proposed;
  final Decoder decoder;

  /** A decimal's digits and those after the point, or {@link Column#UNSTATED}. */
  final int precision;

  final int scale;

  private LeafType(ColumnType proposed, Decoder decoder) {
    this(proposed, decoder, Column.UNSTATED, Column.UNSTATED);
  }

  private LeafType(ColumnType proposed, Decoder decoder, int precision, int scale) {
    this.precision = precision;
    this.scale = scale;
    this.proposed = proposed;
    this.decoder = decoder;
  }

  static LeafType of(SchemaElement leaf, WriterTimes times) {
    // Newer writers state a logical type, older ones a converted type, and most of them both.
    LogicalType logical = leaf.isSetLogicalType() ? leaf.getLogicalType() : new LogicalType();
    if (logical.isSetDECIMAL() || leaf.getConverted_type() == ConvertedType.DECIMAL) {
      int precision =
          logical.isSetDECIMAL() ? logical.getDECIMAL().getPrecision() : leaf.getPrecision();
      int scale = logical.isSetDECIMAL() ? logical.getDECIMAL().getScale() : leaf.getScale();
      Decoder decoder = createDecimalDecoder(leaf.getType(), scale);
      return precision > 0 && scale >= 0 && scale <= precision
          ? new LeafType(ColumnType.DECIMAL, decoder, precision, scale)
          : new LeafType(ColumnType.DECIMAL, decoder);
    }
    switch (leaf.getType()) {
      case BOOLEAN:
        return new LeafType(ColumnType.BOOLEAN, ValuesReader::readBoolean);
      case FLOAT:
        return new LeafType(ColumnType.DOUBLE, ValuesReader::readFloat);
      case DOUBLE:
        return new LeafType(ColumnType.DOUBLE, ValuesReader::readDouble);
      case INT32:
        return int32(logical, leaf.getConverted_type(), times);
      case INT64:
        return int64(logical, leaf.getConverted_type(), times);
      case INT96:
        return new LeafType(
            ColumnType.TIMESTAMP,
            values -> {
              ByteBuffer bytes = littleEndian(values);
              long nanoOfDay = bytes.getLong();
              return times.int96(bytes.getInt(), nanoOfDay);
            });
      default:
        return bytes(logical, leaf.getConverted_type());
    }
  }

  private static Decoder createDecimalDecoder(Type stored, int scale) {
    if (stored == Type.INT32) {
      return values -> BigDecimal.valueOf(values.readInteger(), scale);
    }
    if (stored == Type.INT64) {
      return values -> BigDecimal.valueOf(values.readLong(), scale);
    }
    return values -> new BigDecimal(new BigInteger(values.readBytes().getBytes()), scale);
  }

  private static LeafType int32(
      LogicalType logical, @Nullable ConvertedType converted, WriterTimes times) {
    if (logical.isSetDATE() || converted == ConvertedType.DATE) {
      return new LeafType(ColumnType.DATE, values -> times.day(values.readInteger()));
    }
    if (logical.isSetTIME() || converted == ConvertedType.TIME_MILLIS) {
      return new LeafType(
          ColumnType.STRING, values -> time(values.readInteger() * 1_000_000L, logical));
    }
    if (isUnsigned(logical) || converted == ConvertedType.UINT_32) {
      return new LeafType(ColumnType.LONG, values -> Integer.toUnsignedLong(values.readInteger()));
    }
    return new LeafType(ColumnType.LONG, values -> (long) values.readInteger());
  }

  private static LeafType int64(
      LogicalType logical, @Nullable ConvertedType converted, WriterTimes times) {
    if (logical.isSetTIMESTAMP()) {
      long ticks = ticksPerSecond(logical.getTIMESTAMP().getUnit());
      boolean isInstant = logical.getTIMESTAMP().isIsAdjustedToUTC();
      return new LeafType(
          ColumnType.TIMESTAMP, values -> times.timestamp(values.readLong(), ticks, isInstant));
    }
    if (converted == ConvertedType.TIMESTAMP_MILLIS
        || converted == ConvertedType.TIMESTAMP_MICROS) {
      long ticks = converted == ConvertedType.TIMESTAMP_MILLIS ? 1000 : 1_000_000;
      return new LeafType(
          ColumnType.TIMESTAMP, values -> times.timestamp(values.readLong(), ticks, true));
    }
    if (logical.isSetTIME() || converted == ConvertedType.TIME_MICROS) {
      long nanosPerTick =
          logical.isSetTIME() ? 1_000_000_000 / ticksPerSecond(logical.getTIME().getUnit()) : 1000;
      return new LeafType(
          ColumnType.STRING, values -> time(values.readLong() * nanosPerTick, logical));
    }
    if (isUnsigned(logical) || converted == ConvertedType.UINT_64) {
      return new LeafType(
          ColumnType.DECIMAL,
          values -> {
            long bits = values.readLong();
            return bits >= 0
                ? BigDecimal.valueOf(bits)
                : new BigDecimal(Long.toUnsignedString(bits));
          },
          UINT64_DIGITS,
          0);
    }
    return new LeafType(ColumnType.LONG, ValuesReader::readLong);
  }

  private static LeafType bytes(LogicalType logical, @Nullable ConvertedType converted) {
    if (logical.isSetSTRING()
        || logical.isSetENUM()
        || logical.isSetJSON()
        || converted == ConvertedType.UTF8
        || converted == ConvertedType.ENUM
        || converted == ConvertedType.JSON) {
      return new LeafType(
          ColumnType.STRING,
          values -> {
            if (values instanceof PlainValues) {
              return ((PlainValues) values).readText();
            }
            ByteBuffer bytes = values.readBytes().toByteBuffer();
            int start = bytes.arrayOffset() + bytes.position();
            return Blocks.text(bytes.array(), start, start + bytes.remaining());
          });
    }
    if (logical.isSetUUID()) {
      return new LeafType(
          ColumnType.STRING,
          values -> {
            ByteBuffer bytes = values.readBytes().toByteBuffer().order(ByteOrder.BIG_ENDIAN);
            return new UUID(bytes.getLong(), bytes.getLong()).toString();
          });
    }
    if (logical.isSetFLOAT16()) {
      return new LeafType(ColumnType.DOUBLE, values -> halfFloat(littleEndian(values).getShort()));
    }
    if (converted == ConvertedType.INTERVAL) {
      return new LeafType(
          ColumnType.STRING,
          values -> {
            ByteBuffer bytes = littleEndian(values);
            return Period.of(0, bytes.getInt(), bytes.getInt())
                + Duration.ofMillis(Integer.toUnsignedLong(bytes.getInt())).toString().substring(1);
          });
    }
    return new LeafType(ColumnType.BINARY, values -> values.readBytes().getBytes());
  }

  /** A writer that converts a time of day to UTC can move it into the previous or the next day. */
  private static Object time(long nanoOfDay, LogicalType logical) {
    if (nanoOfDay == NANOS_A_DAY) {
      return "24:00:00";
    }
    boolean wrapsAround =
        (!logical.isSetTIME() || logical.getTIME().isIsAdjustedToUTC())
            && nanoOfDay >= -MAX_ZONE_OFFSET_NANOS
            && nanoOfDay <= NANOS_A_DAY + MAX_ZONE_OFFSET_NANOS;
    return LocalTime.ofNanoOfDay(wrapsAround ? Math.floorMod(nanoOfDay, NANOS_A_DAY) : nanoOfDay);
  }

  private static double halfFloat(short bits) {
    int exponent = bits >> 10 & 0x1f;
    int fraction = bits & 0x3ff;
    double size =
        exponent == 0x1f
            ? (fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN)
            : Math.scalb(
                (double) (exponent == 0 ? fraction : fraction | 0x400), Math.max(exponent, 1) - 25);
    return bits < 0 ? -size : size;
  }

  private static boolean isUnsigned(LogicalType logical) {
    return logical.isSetINTEGER() && !logical.getINTEGER().isIsSigned();
  }

  private static long ticksPerSecond(TimeUnit unit) {
    return unit.isSetMILLIS() ? 1000 : unit.isSetMICROS() ? 1_000_000 : 1_000_000_000;
  }

  private static ByteBuffer littleEndian(ValuesReader values) {
    return values.readBytes().toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
  }
}
