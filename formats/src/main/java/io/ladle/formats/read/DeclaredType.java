package io.ladle.formats.read;

import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A field's type as the user writes it: {@code Long}, {@code decimal(12,2)}, {@code varchar(20)}.
 */
public final class DeclaredType {
  private static final Pattern WITH_SIZE =
      Pattern.compile("(\\w+)\\s*\\(\\s*(\\d{1,9})\\s*(?:,\\s*(\\d{1,9})\\s*)?\\)");

  final ColumnType type;
  final int length;
  final int precision;

  private DeclaredType(ColumnType type, int length, int precision) {
    this.type = type;
    this.length = length;
    this.precision = precision;
  }

  /**
   * Parses a type name with an optional size.
   *
   * @throws IllegalArgumentException if the name is unknown, or the type has no such size
   */
  static DeclaredType parse(String text) {
    Matcher sized = WITH_SIZE.matcher(text);
    if (!sized.matches()) {
      return new DeclaredType(ColumnType.parse(text), Column.UNSTATED, Column.UNSTATED);
    }
    ColumnType type = ColumnType.parse(sized.group(1));
    int first = Integer.parseInt(sized.group(2));
    if (sized.group(3) != null) {
      if (type != ColumnType.DECIMAL && type != ColumnType.DOUBLE) {
        throw new IllegalArgumentException("can have a precision only as Decimal or Double");
      }
      return new DeclaredType(type, first, Integer.parseInt(sized.group(3)));
    }
    // In SQL, the argument of a timestamp is the number of fraction digits.
    return type == ColumnType.TIMESTAMP
        ? new DeclaredType(type, Column.UNSTATED, first)
        : new DeclaredType(type, first, Column.UNSTATED);
  }

  /** Returns the canonical spelling, which {@link #parse} accepts. */
  @Override
  public String toString() {
    if (length == Column.UNSTATED) {
      return precision == Column.UNSTATED ? type.toString() : type + "(" + precision + ")";
    }
    return type + "(" + length + (precision == Column.UNSTATED ? "" : "," + precision) + ")";
  }
}
