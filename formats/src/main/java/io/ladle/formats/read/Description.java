package io.ladle.formats.read;

import static java.util.stream.Collectors.toList;

import io.ladle.formats.Column;
import io.ladle.settings.Setting;
import io.ladle.settings.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What Get fields proposes for a file: its fields, and other values for the format's settings. */
public final class Description {
  /** How many rows {@link #ofSample} should be given, where the file has them. */
  public static final int SAMPLE_ROWS = 1000;

  private final List<Column> columns;
  private final boolean named;
  private final List<String> partitions = new ArrayList<>();
  private final List<String> origins;
  private final Map<Setting<?>, String> settings = new LinkedHashMap<>();

  private Description(List<Column> columns, boolean named) {
    this.columns = List.copyOf(columns);
    this.named = named;
    this.origins = columns.stream().map(Column::name).collect(toList());
  }

  /** The columns of a schema, in the file's order, to be read by name. */
  public static Description of(List<Column> columns) {
    return new Description(columns, true);
  }

  /** Columns to be read by position. Their names are only proposals for the fields. */
  public static Description byIndex(List<Column> columns) {
    return new Description(columns, false);
  }

  /**
   * Finds the start row, the header and each column's type and mask in the first rows of a file or
   * sheet. A format without a header gets only the types.
   *
   * @param rows from row 1 on, an empty list for an empty row; a cell is null, text, or anything
   *     else that {@link RowBuilder#set} takes
   */
  public static Description ofSample(List<? extends List<?>> rows, ReadOptions options) {
    return GridSample.describe(rows, options);
  }

  /** Also proposes this text for a setting, and returns itself. */
  public Description proposing(Setting<?> setting, String text) {
    settings.put(setting, text);
    return this;
  }

  /**
   * Also proposes a field for each {@code key=value} folder of the file's path, and returns itself.
   */
  public Description withPartitions(String path) {
    partitions.addAll(Partitions.of(path).keySet());
    return this;
  }

  public List<Column> columns() {
    return columns;
  }

  /** The proposed text of each setting that Get fields has an opinion on. */
  public Map<Setting<?>, String> settings() {
    return Collections.unmodifiableMap(settings);
  }

  /** The proposed rows of {@link FieldSettings#FIELDS}, with names that differ from each other. */
  public List<Values> fields() {
    Map<String, Long> uses =
        origins.stream().collect(Collectors.groupingBy(String::strip, Collectors.counting()));
    Set<String> taken = new HashSet<>();
    List<Values> rows = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      String origin = column.name().strip();
      // A name with a variable in it would be expanded when the step runs.
      String plain = origin.replace("${", "{").replace("%%", "%");
      String base = plain.isEmpty() ? "field_" + i : plain;
      String name = base;
      for (int n = 2; !taken.add(RowOutput.normalize(name)); n++) {
        name = base + "_" + n;
      }
      boolean byName =
          named && !origin.isEmpty() && plain.equals(origin) && uses.getOrDefault(origin, 0L) == 1;
      rows.add(
          Values.EMPTY
              .with(FieldSettings.NAME, name)
              .with(FieldSettings.TYPE, column.type().toString())
              .with(FieldSettings.INDEX, byName ? null : String.valueOf(i))
              .with(FieldSettings.COLUMN, byName ? origin : null)
              .with(
                  FieldSettings.LENGTH,
                  column.length() > 0 ? String.valueOf(column.length()) : null)
              .with(
                  FieldSettings.PRECISION,
                  column.precision() >= 0 ? String.valueOf(column.precision()) : null)
              .with(FieldSettings.FORMAT, column.mask())
              .with(FieldSettings.DECIMAL, column.decimalSymbol())
              .with(FieldSettings.GROUPING, column.groupingSymbol()));
    }
    partitions.stream()
        .filter(taken::add)
        .forEach(key ->
            rows.add(Values.EMPTY.with(FieldSettings.NAME, key).with(FieldSettings.COLUMN, key)));
    return rows;
  }

  /** The step's values with the proposed settings, and the proposed fields in place of its own. */
  public Values applyTo(Values values) {
    Values changed = values.withRows(FieldSettings.FIELDS, fields());
    for (Map.Entry<Setting<?>, String> setting : settings.entrySet()) {
      changed = changed.with(setting.getKey(), setting.getValue());
    }
    return changed;
  }
}
