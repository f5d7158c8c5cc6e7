package io.ladle.formats.write;

import io.ladle.formats.Column;
import io.ladle.settings.LadleException;
import java.time.ZoneId;
import java.util.Base64;

/** Writes the values of one field as text. For one thread. */
interface ValueText {
  void append(Object value, TextBuffer text);

  /** By the field's mask, or else in the plain and exact form of its type. No digit is dropped. */
  static ValueText of(Column column, ZoneId zone) {
    try {
      switch (column.type()) {
        case LONG:
        case DOUBLE:
        case DECIMAL:
          return NumberText.of(column);
        case DATE:
        case TIMESTAMP:
          return new DateText(column, zone);
        case BINARY:
          return (value, text) -> text.append(Base64.getEncoder().encode((byte[]) value));
        default:
          return (value, text) -> text.append(value.toString());
      }
    } catch (IllegalArgumentException badMask) {
      throw new LadleException(
          String.format(
              "The mask \"%s\" of the field %s is not valid: %s",
              column.mask(), column.name(), badMask.getMessage()),
          badMask);
    }
  }
}
