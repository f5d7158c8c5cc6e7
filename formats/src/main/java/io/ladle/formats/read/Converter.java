package io.ladle.formats.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import io.ladle.settings.LadleException;
import java.nio.charset.CharacterCodingException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the values of one field, exactly or not at all. For one thread. */
abstract class Converter {
  /**
   * The converter for a field.
   *
   * @throws LadleException if its mask is at fault
   */
  static Converter of(Column column, ZoneId zone) {
    return SizeCheckingConverter.wrapIfSized(createForType(column, zone), column);
  }

  private static Converter createForType(Column column, ZoneId zone) {
    try {
      switch (column.type()) {
        case STRING:
          return new ToText(zone);
        case BINARY:
          return new ToBytes();
        case BOOLEAN:
          return new ToBoolean();
        case DATE:
        case TIMESTAMP:
          return new DateConverter(column, zone);
        default:
          return new NumberConverter(column);
      }
    } catch (IllegalArgumentException e) {
      throw new LadleException(
          "the format of the field " + column.name() + " is invalid: " + e.getMessage(), e);
    }
  }

  static Converter[] forFields(List<OutputField> fields, Format format, ZoneId zone) {
    return fields.stream()
        .map(field -> isInBase64(field, format) ? new FromBase64() : of(field.column(), zone))
        .toArray(Converter[]::new);
  }

  /** Delimited text cannot hold all bytes, so HDFS output and Hive write them in Base64. */
  private static boolean isInBase64(OutputField field, Format format) {
    Column column = field.column();
    boolean byDefault = format.has(Format.Trait.DELIMITED) && field.constant() == null;
    return column.type() == ColumnType.BINARY
        && (column.mask().equalsIgnoreCase("base64")
            || (byDefault && !column.mask().equalsIgnoreCase("text")));
  }

  /** The value of UTF-8 text. */
  abstract @Nullable Object fromText(byte[] bytes, int from, int to)
      throws BadValue, CharacterCodingException;

  /** The value of anything that {@link RowBuilder#set} takes and that is of another class. */
  abstract @Nullable Object fromValue(Object value) throws BadValue, CharacterCodingException;

  final @Nullable Object fromString(String text) throws BadValue, CharacterCodingException {
    byte[] bytes = text.getBytes(UTF_8);
    return fromText(bytes, 0, bytes.length);
  }

  /** The value of a constant or a partition, which would make every row bad if it did not fit. */
  final @Nullable Object fromFixed(String text, OutputField field) {
    try {
      return text.isEmpty() ? null : fromString(text);
    } catch (BadValue | CharacterCodingException bad) {
      throw new LadleException(
          "the value \""
              + text
              + "\" of the field "
              + field.column().name()
              + " is "
              + bad.getMessage(),
          bad);
    }
  }

  /** A type whose text loses its outer spaces, and is null if nothing else is there. */
  abstract static class Trimming extends Converter {
    abstract Object parse(byte[] bytes, int from, int to) throws BadValue;

    @Override
    final @Nullable Object fromText(byte[] bytes, int from, int to) throws BadValue {
      int start = from;
      int end = to;
      while (start < end && (bytes[start] & 0xff) <= ' ') {
        start++;
      }
      while (start < end && (bytes[end - 1] & 0xff) <= ' ') {
        end--;
      }
      return start == end ? null : parse(bytes, start, end);
    }
  }

  private static final class ToText extends Converter {
    private final ZoneId zone;

    ToText(ZoneId zone) {
      this.zone = zone;
    }

    @Override
    Object fromText(byte[] bytes, int from, int to) throws CharacterCodingException {
      return Texts.decode(bytes, from, to);
    }

    @Override
    Object fromValue(Object value) throws CharacterCodingException {
      if (value instanceof byte[]) {
        return fromText((byte[]) value, 0, ((byte[]) value).length);
      }
      if (value instanceof Date) {
        return DateRoundTrip.formatInstant(DateRoundTrip.toInstant((Date) value), zone);
      }
      return value instanceof Instant
          ? DateRoundTrip.formatInstant((Instant) value, zone)
          : Texts.of(value);
    }
  }

  private static final class ToBytes extends Converter {
    @Override
    @Nullable Object fromText(byte[] bytes, int from, int to) {
      return from == to ? null : Arrays.copyOfRange(bytes, from, to);
    }

    @Override
    Object fromValue(Object value) {
      return Texts.of(value).getBytes(UTF_8);
    }
  }

  private static final class FromBase64 extends Converter {
    @Override
    Object fromText(byte[] bytes, int from, int to) throws BadValue {
      // The decoder does without padding, and would so take most plain words for Base64.
      if ((to - from) % 4 != 0) {
        throw notBase64();
      }
      try {
        return Base64.getDecoder().decode(Arrays.copyOfRange(bytes, from, to));
      } catch (IllegalArgumentException malformed) {
        throw notBase64();
      }
    }

    private static BadValue notBase64() {
      return new BadValue("not Base64; for the text's own bytes, give the field the format text");
    }

    @Override
    @Nullable Object fromValue(Object value) throws BadValue, CharacterCodingException {
      return fromString(Texts.of(value));
    }
  }

  private static final class ToBoolean extends Trimming {
    @Override
    Object parse(byte[] bytes, int from, int to) throws BadValue {
      switch (to - from) {
        case 1:
          return parseCharacter(bytes[from]);
        case 2:
          return (bytes[from] | ' ') == 'o'
              ? expect("on", true, bytes, from)
              : expect("no", false, bytes, from);
        case 3:
          return (bytes[from] | ' ') == 'o'
              ? expect("off", false, bytes, from)
              : expect("yes", true, bytes, from);
        case 4:
          return expect("true", true, bytes, from);
        case 5:
          return expect("false", false, bytes, from);
        default:
          throw notBoolean();
      }
    }

    private static Boolean parseCharacter(byte character) throws BadValue {
      boolean isTrue = "1YyTt".indexOf(character) >= 0;
      if (!isTrue && "0NnFf".indexOf(character) < 0) {
        throw notBoolean();
      }
      return isTrue;
    }

    private static Boolean expect(String word, boolean value, byte[] bytes, int from)
        throws BadValue {
      for (int i = 0; i < word.length(); i++) {
        if ((bytes[from + i] | ' ') != word.charAt(i)) {
          throw notBoolean();
        }
      }
      return value;
    }

    private static BadValue notBoolean() {
      return new BadValue("not a Boolean (true/false, t/f, Y/N, yes/no, on/off or 1/0)");
    }

    @Override
    @Nullable Object fromValue(Object value) throws BadValue, CharacterCodingException {
      return fromString(Texts.of(value));
    }
  }
}
