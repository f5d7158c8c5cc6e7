package io.ladle.formats.read;

import io.ladle.formats.Column;
import io.ladle.settings.Config;
import io.ladle.settings.LadleException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The fields that an input step adds to a row: the output fields, then the extra ones. */
public final class Layout {
  static final int ABSENT = -1;

  private final List<OutputField> fields = new ArrayList<>();
  private final List<Column> columns = new ArrayList<>();
  private final Map<ExtraField, Integer> extraFieldIndexes = new EnumMap<>(ExtraField.class);
  private final Config config;

  /**
   * The layout for these settings.
   *
   * @throws LadleException if a field is at fault
   */
  public Layout(Config config) {
    this.config = config;
    Format format = config.get(ReadSettings.FORMAT);
    if (format.has(Format.Trait.FIXED_FIELDS)) {
      format.fixedColumns().forEach(fixed -> fields.add(OutputField.atIndex(fixed, fields.size())));
    }
    boolean isNullIfMissing =
        config.get(FieldSettings.ON_MISSING_COLUMN) == FieldSettings.OnMissingColumn.NULL;
    FieldSettings.rows(config).forEach(row -> fields.add(OutputField.of(row, isNullIfMissing)));
    fields.forEach(field -> columns.add(field.column()));
    for (ExtraField extra : ExtraField.values()) {
      Optional<String> name = config.find(extra.nameSetting);
      if (name.isPresent()) {
        extraFieldIndexes.put(extra, columns.size());
        columns.add(new Column(name.get(), extra.type));
      }
    }
  }

  /**
   * The fields as far as they are known while designing, when variables may be unset and settings
   * at fault. The names and types of the others still serve the steps that follow.
   */
  public static List<Column> declaredColumns(Config draft) {
    try {
      return new Layout(draft).columns();
    } catch (LadleException unresolved) {
      List<Column> known = new ArrayList<>();
      for (Config row : draft.rows(FieldSettings.FIELDS)) {
        attempt(() -> OutputField.createColumn(row))
            .or(() ->
                attempt(() ->
                    new Column(row.get(FieldSettings.NAME), row.get(FieldSettings.TYPE).type)))
            .ifPresent(known::add);
      }
      for (ExtraField extra : ExtraField.values()) {
        attempt(() -> new Column(draft.get(extra.nameSetting), extra.type)).ifPresent(known::add);
      }
      return known;
    }
  }

  private static Optional<Column> attempt(Supplier<Column> column) {
    try {
      return Optional.of(column.get());
    } catch (LadleException unresolved) {
      return Optional.empty();
    }
  }

  /** Throws if no row could be made. */
  void check() {
    if (fields.isEmpty()) {
      throw new LadleException("there is no field; Get fields proposes them from a file");
    }
    fields.forEach(field -> field.check(FieldSettings.getDataTimeZone(config)));
    Set<String> names = new HashSet<>();
    for (Column column : columns) {
      // The hosts look fields up regardless of case.
      if (!names.add(column.name().toLowerCase(Locale.ROOT))) {
        throw new LadleException("two fields are named " + column.name());
      }
    }
  }

  public List<Column> columns() {
    return Collections.unmodifiableList(columns);
  }

  List<OutputField> fields() {
    return fields;
  }

  /** Returns the index of an extra field among {@link #columns}, or {@link #ABSENT}. */
  int getIndex(ExtraField extra) {
    return extraFieldIndexes.getOrDefault(extra, ABSENT);
  }
}
