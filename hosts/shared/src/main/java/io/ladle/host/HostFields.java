package io.ladle.host;

import static java.util.stream.Collectors.toList;

import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import io.ladle.formats.NumberMasks;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Translates between a host's description of a row and Ladle's columns. A field of a type that
 * Ladle lacks, such as an Internet address, becomes text.
 *
 * @param <L> the host's layout of a row
 * @param <F> the host's field
 */
public abstract class HostFields<L, F> {
  /** Both hosts number their types alike. */
  private static final Map<Integer, ColumnType> TYPES =
      Map.of(
          1, ColumnType.DOUBLE,
          2, ColumnType.STRING,
          3, ColumnType.DATE,
          4, ColumnType.BOOLEAN,
          5, ColumnType.LONG,
          6, ColumnType.DECIMAL,
          8, ColumnType.BINARY,
          9, ColumnType.TIMESTAMP);

  /** The hosts declare a whole number of 10 to 18 digits as BIGINT. */
  private static final int BIGINT_LENGTH = 18;

  // Spark's size for a decimal whose size is unknown.
  private static final int DECIMAL_LENGTH = 38;
  private static final int DECIMAL_PRECISION = 18;

  private final Class<F> fieldClass;
  private final Map<ColumnType, String> defaultMasks = new ConcurrentHashMap<>();

  protected HostFields(Class<F> fieldClass) {
    this.fieldClass = fieldClass;
  }

  protected abstract List<F> fieldsOf(L layout);

  protected abstract L layoutOf(List<F> fields);

  protected abstract int typeCode(F field);

  /** The field's name, size and format as the host states them, with this type. */
  protected abstract Column describe(F field, ColumnType type);

  protected abstract F create(Column column, int typeCode) throws Exception;

  /** Whether values are held as bytes or indexes until someone asks: lazy conversion. */
  protected abstract boolean isLazy(F field);

  protected abstract F copyWithoutLaziness(F field);

  protected abstract @Nullable Object convertLazy(F field, @Nullable Object value) throws Exception;

  protected abstract @Nullable String text(F field, @Nullable Object value) throws Exception;

  protected static String orEmpty(@Nullable String text) {
    return text == null ? "" : text;
  }

  protected static void ifStated(String text, Consumer<String> set) {
    if (!text.isEmpty()) {
      set.accept(text);
    }
  }

  public final List<Column> columns(L layout) {
    return fieldsOf(layout).stream().map(this::column).collect(Collectors.toUnmodifiableList());
  }

  public final L layout(List<Column> columns) {
    return layoutOf(columns.stream().map(this::field).collect(toList()));
  }

  /** The host's field for a column whose values have Ladle's classes. */
  public final F field(Column column) {
    if (fieldClass.isInstance(column.hostField())) {
      F original = fieldClass.cast(column.hostField());
      if (TYPES.get(typeCode(original)) == column.type()) {
        return copyWithoutLaziness(original);
      }
    }
    try {
      return create(withHostDefaults(column), codeOf(column.type()));
    } catch (Exception failure) {
      throw Guard.unchecked(failure);
    }
  }

  /**
   * Adds what the host needs in order not to round a number. Without a length, its SQL generator
   * declares every number column as a floating-point type.
   */
  private static Column withHostDefaults(Column column) {
    boolean hasLength = column.length() != Column.UNSTATED;
    switch (column.type()) {
      case LONG:
        return NumberMasks.toOutputFormat(column)
            .withSize(hasLength ? column.length() : BIGINT_LENGTH, 0);
      case DECIMAL:
        Column masked = NumberMasks.toOutputFormat(column);
        return hasLength ? masked : masked.withSize(DECIMAL_LENGTH, DECIMAL_PRECISION);
      case DOUBLE:
        return NumberMasks.toOutputFormat(column);
      default:
        return column;
    }
  }

  /** Gives rows of this layout Ladle's classes. Most need nothing, and pass as they are. */
  final UnaryOperator<@Nullable Object[]> converter(L layout) {
    List<F> fields = fieldsOf(layout);
    int[] converted =
        IntStream.range(0, fields.size())
            .filter(i -> isLazy(fields.get(i)) || isForeign(fields.get(i)))
            .toArray();
    if (converted.length == 0) {
      return row -> row;
    }
    return row -> {
      @Nullable Object[] plain = row.clone();
      try {
        for (int i : converted) {
          F field = fields.get(i);
          plain[i] = isForeign(field) ? text(field, row[i]) : convertLazy(field, row[i]);
        }
      } catch (Exception failure) {
        throw Guard.unchecked(failure);
      }
      return plain;
    };
  }

  private boolean isForeign(F field) {
    return !TYPES.containsKey(typeCode(field));
  }

  private Column column(F field) {
    Column column = describe(field, TYPES.getOrDefault(typeCode(field), ColumnType.STRING));
    // Hosts give numbers a mask that nobody chose, and that would round them.
    boolean chosen = !column.mask().isEmpty() && !column.mask().equals(defaultMask(column.type()));
    return (chosen ? column : column.withFormat("", "", "")).withHostField(field);
  }

  private String defaultMask(ColumnType type) {
    return defaultMasks.computeIfAbsent(
        type, unused -> describe(field(new Column("any", type)), type).mask());
  }

  private static int codeOf(ColumnType type) {
    return TYPES.entrySet().stream()
        .filter(known -> known.getValue() == type)
        .findAny()
        .orElseThrow()
        .getKey();
  }
}
