package io.ladle.formats.read;

import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import io.ladle.settings.Config;
import io.ladle.settings.LadleException;
import io.ladle.settings.Setting;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A field that the user wants, and where its value comes from. Immutable. */
public final class OutputField {
  static final int NO_INDEX = -1;

  /** The length of a Decimal that states only its precision: the maximum of Hive and Spark. */
  private static final int DEFAULT_DECIMAL_LENGTH = 38;

  private final Column column;
  private final int index;
  private final List<String> paths;
  private final @Nullable String constant;
  private final @Nullable String defaultText;
  private final boolean isNullIfMissing;

  private OutputField(
      Column column,
      int index,
      List<String> paths,
      @Nullable String constant,
      @Nullable String defaultText,
      boolean isNullIfMissing) {
    this.column = column;
    this.index = index;
    this.paths = List.copyOf(paths);
    this.constant = constant;
    this.defaultText = defaultText;
    this.isNullIfMissing = isNullIfMissing;
  }

  static OutputField atIndex(Column column, int index) {
    return new OutputField(column, index, List.of(column.name()), null, null, false);
  }

  /**
   * Returns the field that a row of {@link FieldSettings#FIELDS} describes.
   *
   * @param isNullIfMissing whether the field is null where a file lacks its column
   */
  static OutputField of(Config row, boolean isNullIfMissing) {
    Column column = createColumn(row);
    Optional<Integer> index = row.find(FieldSettings.INDEX);
    Optional<String> path = row.find(FieldSettings.COLUMN);
    // A variable that is set to nothing is still a constant.
    boolean isConstant = !row.values().text(FieldSettings.VALUE).isEmpty();
    if ((index.isPresent() ? 1 : 0) + (path.isPresent() ? 1 : 0) + (isConstant ? 1 : 0) > 1) {
      throw new LadleException(
          "the field " + column.name() + " must have only one of index, column and value");
    }
    List<String> paths = new ArrayList<>(List.of(path.orElse(column.name())));
    row.find(FieldSettings.ALIASES).ifPresent(paths::addAll);
    return new OutputField(
        column,
        index.orElse(NO_INDEX),
        paths,
        isConstant ? row.find(FieldSettings.VALUE).orElse("") : null,
        row.find(FieldSettings.DEFAULT).orElse(null),
        isNullIfMissing);
  }

  /** Returns the name, type, size and format of a row of {@link FieldSettings#FIELDS}. */
  static Column createColumn(Config row) {
    DeclaredType declared = row.get(FieldSettings.TYPE);
    int length = resolveSize(row, FieldSettings.LENGTH, declared.length);
    int precision = resolveSize(row, FieldSettings.PRECISION, declared.precision);
    if (declared.type == ColumnType.DECIMAL && Math.max(length, precision) != Column.UNSTATED) {
      length = length == Column.UNSTATED ? DEFAULT_DECIMAL_LENGTH : length;
      precision = Math.max(precision, 0);
      if (precision > length) {
        throw new LadleException(
            "the field "
                + row.get(FieldSettings.NAME)
                + " has the precision "
                + precision
                + ", which exceeds its length "
                + length);
      }
    }
    return new Column(row.get(FieldSettings.NAME), declared.type)
        .withSize(length, precision)
        .withFormat(
            row.find(FieldSettings.FORMAT).orElse(""),
            row.find(FieldSettings.DECIMAL).orElse(""),
            row.find(FieldSettings.GROUPING).orElse(""));
  }

  private static int resolveSize(Config row, Setting<Integer> setting, int sizeInType) {
    int size = row.find(setting).orElse(sizeInType);
    if (sizeInType != Column.UNSTATED && size != sizeInType) {
      throw new LadleException(
          "the field "
              + row.get(FieldSettings.NAME)
              + " has the type "
              + row.get(FieldSettings.TYPE)
              + ", but the "
              + setting.key()
              + " "
              + size);
    }
    return size;
  }

  /** Throws if the mask, the constant or the default is invalid in this time zone. */
  void check(ZoneId zone) {
    Converter converter = Converter.of(column, zone);
    converter.fromFixed(Objects.toString(constant, ""), this);
    converter.fromFixed(Objects.toString(defaultText, ""), this);
  }

  public Column column() {
    return column;
  }

  /** The position of its column from 0, or -1 if it has another origin. */
  public int index() {
    return index;
  }

  /** The name or path of its column, which is the field's own name unless the user gave one. */
  public String path() {
    return paths.get(0);
  }

  /** Returns the {@link #path} and then its aliases, in order of precedence. */
  public List<String> getPaths() {
    return paths;
  }

  /** Returns whether a column name equals one of {@link #getPaths} after normalization. */
  boolean hasPath(String name) {
    return paths.stream().map(RowOutput::normalize).anyMatch(RowOutput.normalize(name)::equals);
  }

  /** Returns whether a file may lack the column. The value is then the default, or null. */
  public boolean isOptional() {
    return isNullIfMissing || defaultText != null;
  }

  @Nullable String getDefaultText() {
    return defaultText;
  }

  @Nullable String constant() {
    return constant;
  }
}
