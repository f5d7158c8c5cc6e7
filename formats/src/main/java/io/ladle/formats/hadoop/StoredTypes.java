package io.ladle.formats.hadoop;

import io.ladle.formats.ColumnType;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.orc.TypeDescription;

/**
 * An RCFile does not say what types its columns have. Where the user does not either, this finds
 * the one that suits the field and that every cell of a row group has the shape of.
 */
final class StoredTypes {
  private static final Pattern SPELLED_OUT = Pattern.compile("\\\\N|-?\\d[-\\d.:E ]*|true|false");
  private static final List<ColumnType> LEAST_AMBIGUOUS_FIRST =
      List.of(
          ColumnType.BOOLEAN,
          ColumnType.STRING,
          ColumnType.LONG,
          ColumnType.DECIMAL,
          ColumnType.TIMESTAMP,
          ColumnType.DOUBLE);

  private StoredTypes() {}

  /** The likeliest type of field, for Get fields. */
  static ColumnType guess(RcColumn column) {
    if (column.bytes.length == 0) {
      return ColumnType.STRING;
    }
    // Small whole numbers would pass for letters.
    if (column.all(cell -> isNumber(cell) && cell.remaining() <= 2)) {
      return column.all(StoredTypes::isBoolean) ? ColumnType.BOOLEAN : ColumnType.LONG;
    }
    if (column.all(StoredTypes::isDouble) && !column.all(StoredTypes::isText)) {
      return ColumnType.DOUBLE;
    }
    return LEAST_AMBIGUOUS_FIRST.stream()
        .filter(type -> find(type, column).isPresent())
        .findFirst()
        .orElse(ColumnType.BINARY);
  }

  static Optional<TypeDescription> find(ColumnType field, RcColumn column) {
    switch (field) {
      case STRING:
        boolean tinyNumbers =
            column.all(cell -> cell.remaining() == 1) && !column.all(StoredTypes::isText);
        return when(
            !tinyNumbers && column.all(StoredTypes::isUtf8), TypeDescription.createString());
      case BOOLEAN:
        return when(column.all(StoredTypes::isBoolean), TypeDescription.createBoolean());
      case LONG:
        return when(column.all(StoredTypes::isNumber), TypeDescription.createLong())
            .or(() -> when(column.all(cell -> cell.remaining() == 1), TypeDescription.createByte()))
            .or(() ->
                when(column.all(cell -> cell.remaining() == 2), TypeDescription.createShort()));
      case DOUBLE:
        return when(column.all(StoredTypes::isDouble), TypeDescription.createDouble())
            .or(() -> find(ColumnType.DECIMAL, column))
            .or(() ->
                when(column.all(cell -> cell.remaining() == 4), TypeDescription.createFloat()))
            .or(() ->
                when(column.all(cell -> cell.remaining() == 8), TypeDescription.createDouble()));
      case DECIMAL:
        return fitting(column, TypeDescription.createDecimal().withScale(0))
            .or(() -> when(column.all(StoredTypes::isNumber), TypeDescription.createLong()));
      case DATE:
      case TIMESTAMP:
        return when(
                column.all(cell -> cell.remaining() <= 4 && isNumber(cell)),
                TypeDescription.createDate())
            .or(() -> fitting(column, TypeDescription.createTimestamp()));
      default:
        return Optional.of(TypeDescription.createBinary());
    }
  }

  /** Whether it holds numbers, dates or truth values in characters, as the text serde has them. */
  static boolean isSpelledOut(RcColumn column) {
    return column.bytes.length > 0
        && column.all(
            cell -> SPELLED_OUT.matcher(StandardCharsets.ISO_8859_1.decode(cell)).matches());
  }

  /** Whether it has bytes that no number, date or truth value in characters has. */
  static boolean hasControlBytes(RcColumn column) {
    return !column.all(StoredTypes::isText);
  }

  private static Optional<TypeDescription> when(boolean fits, TypeDescription type) {
    return fits ? Optional.of(type) : Optional.empty();
  }

  private static Optional<TypeDescription> fitting(RcColumn column, TypeDescription type) {
    try {
      return when(column.all(cell -> BinarySerde.cell(type, cell) != null), type);
    } catch (RuntimeException otherType) {
      return Optional.empty();
    }
  }

  private static boolean isBoolean(ByteBuffer cell) {
    return cell.remaining() == 1 && (cell.get(cell.position()) & ~1) == 0;
  }

  private static boolean isNumber(ByteBuffer cell) {
    return Writables.size(cell.get(cell.position())) == cell.remaining();
  }

  /** Other things of eight bytes seldom come out at a size that measurements have. */
  private static boolean isDouble(ByteBuffer cell) {
    double size = cell.remaining() == Double.BYTES ? Math.abs(cell.getDouble(cell.position())) : -1;
    return size == 0 || (size > 1e-30 && size < 1e30);
  }

  private static boolean isUtf8(ByteBuffer cell) {
    return BinarySerde.cell(Strings.TYPE, cell) instanceof String;
  }

  private static boolean isText(ByteBuffer cell) {
    Object text = BinarySerde.cell(Strings.TYPE, cell);
    return text instanceof String
        && ((String) text).chars().allMatch(c -> c >= ' ' || c == '\t' || c == '\n' || c == '\r');
  }

  private static final class Strings {
    static final TypeDescription TYPE = TypeDescription.createString();
  }
}
