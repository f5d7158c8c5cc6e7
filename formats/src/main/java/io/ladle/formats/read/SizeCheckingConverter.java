package io.ladle.formats.read;

import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import java.math.BigDecimal;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;

/**
 * Rejects a String or Decimal that exceeds its field's length or precision, because later steps and
 * databases would truncate or round it without an error.
 */
final class SizeCheckingConverter extends Converter {
  private final Converter delegate;
  private final Column column;

  private SizeCheckingConverter(Converter delegate, Column column) {
    this.delegate = delegate;
    this.column = column;
  }

  /** Returns the converter itself if the column has no size to check. */
  static Converter wrapIfSized(Converter converter, Column column) {
    boolean hasLimit = column.type() == ColumnType.STRING || column.type() == ColumnType.DECIMAL;
    return hasLimit && column.length() > 0
        ? new SizeCheckingConverter(converter, column)
        : converter;
  }

  @Override
  @Nullable Object fromText(byte[] bytes, int from, int to)
      throws BadValue, CharacterCodingException {
    return checkSize(delegate.fromText(bytes, from, to));
  }

  @Override
  @Nullable Object fromValue(Object value) throws BadValue, CharacterCodingException {
    return checkSize(
        value.getClass() == column.type().javaType() ? value : delegate.fromValue(value));
  }

  private @Nullable Object checkSize(@Nullable Object value) throws BadValue {
    if (value instanceof String) {
      String text = (String) value;
      if (text.length() > column.length()
          && text.codePointCount(0, text.length()) > column.length()) {
        throw new BadValue(
            "longer than the field's length " + column.length() + "; increase or clear the length");
      }
    } else if (value instanceof BigDecimal && !hasValidSize((BigDecimal) value)) {
      throw new BadValue(
          "not representable as decimal("
              + column.length()
              + ","
              + column.precision()
              + "); increase the field's length or precision");
    }
    return value;
  }

  private boolean hasValidSize(BigDecimal number) {
    int maxScale = column.precision();
    return number.signum() == 0
        || (number.precision() - number.scale() <= column.length() - maxScale
            && (number.scale() <= maxScale || number.stripTrailingZeros().scale() <= maxScale));
  }
}
