package io.ladle.formats.columnar;

import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import java.util.List;
import org.apache.orc.TypeDescription;

/** Hive's types, which ORC's library parses and ORC files and RCFiles share. */
public final class HiveTypes {
  private HiveTypes() {}

  /** Returns the field for a column, with a decimal's precision and scale or a text's length. */
  public static Column proposeColumn(String name, TypeDescription type) {
    Column column = new Column(name, proposal(type));
    switch (type.getCategory()) {
      case DECIMAL:
        return column.withSize(type.getPrecision(), type.getScale());
      case CHAR:
      case VARCHAR:
        return column.withSize(type.getMaxLength(), Column.UNSTATED);
      default:
        return column;
    }
  }

  /** The type of field that holds any value of it. */
  public static ColumnType proposal(TypeDescription type) {
    switch (type.getCategory()) {
      case BOOLEAN:
        return ColumnType.BOOLEAN;
      case BYTE:
      case SHORT:
      case INT:
      case LONG:
        return ColumnType.LONG;
      case FLOAT:
      case DOUBLE:
        return ColumnType.DOUBLE;
      case DECIMAL:
        return ColumnType.DECIMAL;
      case DATE:
        return ColumnType.DATE;
      case TIMESTAMP:
      case TIMESTAMP_INSTANT:
        return ColumnType.TIMESTAMP;
      case BINARY:
        return ColumnType.BINARY;
      default:
        return ColumnType.STRING;
    }
  }

  /**
   * The types in a list such as {@code int, decimal(9,2), array<string>}.
   *
   * @throws IllegalArgumentException if it is not one
   */
  public static List<TypeDescription> parse(String list) {
    String strict =
        list.replaceAll("\\s", "").replaceAll("(?i)\\bdecimal(?=[,>]|$)", "decimal(10,0)");
    return TypeDescription.fromString("uniontype<" + strict + ">").getChildren();
  }
}
