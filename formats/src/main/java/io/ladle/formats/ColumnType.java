package io.ladle.formats;

import java.math.BigDecimal;
import java.sql.Timestamp;
import java.util.Date;
import java.util.Locale;

/** The types of field, each held in the Java class that both hosts use for it. */
public enum ColumnType {
  STRING(String.class),
  LONG(Long.class),
  DOUBLE(Double.class),
  DECIMAL(BigDecimal.class),
  BOOLEAN(Boolean.class),
  DATE(Date.class),
  TIMESTAMP(Timestamp.class),
  BINARY(byte[].class);

  private final Class<?> javaType;

  ColumnType(Class<?> javaType) {
    this.javaType = javaType;
  }

  /** The type that users write so, in any letter case. It takes Kettle's and SQL's names too. */
  public static ColumnType parse(String text) {
    switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "string":
      case "varchar":
      case "char":
      case "text":
        return STRING;
      case "long":
      case "integer":
      case "int":
      case "bigint":
        return LONG;
      case "double":
      case "number":
      case "float":
        return DOUBLE;
      case "decimal":
      case "bignumber":
      case "numeric":
        return DECIMAL;
      case "boolean":
        return BOOLEAN;
      case "date":
        return DATE;
      case "timestamp":
      case "datetime":
        return TIMESTAMP;
      case "binary":
        return BINARY;
      default:
        throw new IllegalArgumentException(
            "must be String, Long, Double, Decimal, Boolean, Date, Timestamp or Binary");
    }
  }

  public Class<?> javaType() {
    return javaType;
  }

  /** As users write it: {@code String}, {@code Long}. */
  @Override
  public String toString() {
    return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
  }
}
