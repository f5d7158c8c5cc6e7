package io.ladle.formats.read;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.ladle.settings.Config;
import io.ladle.settings.LadleException;
import io.ladle.storage.Entry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Binds the user's output fields to the columns of each file. A reader binds once for each file or
 * sheet, and then fills rows through the {@link RowBuilder} that it gets. Constants, partitions and
 * the extra fields are filled here. For one thread.
 */
public final class RowOutput {
  private static final int MAX_NAMES_SHOWN = 30;

  private final Layout layout;
  private final List<OutputField> fields;
  private final Converter[] converters;
  private final Format format;
  private final RowSink sink;
  private final boolean failsOnNewColumn;
  private SchemaHistory schemaHistory = new SchemaHistory();
  private boolean isFirstCopy = true;
  private @Nullable Entry fileStatus;
  private String file = "";
  private String place = "";
  private Map<String, String> partitions = Map.of();
  private @Nullable Object[] template = {};
  private int offset;

  public RowOutput(Config config, RowSink sink) {
    this.layout = new Layout(config);
    this.fields = layout.fields();
    this.format = config.get(ReadSettings.FORMAT);
    this.converters = Converter.forFields(fields, format, FieldSettings.getDataTimeZone(config));
    this.sink = sink;
    this.failsOnNewColumn =
        config.get(FieldSettings.ON_NEW_COLUMN) == FieldSettings.OnNewColumn.FAIL;
  }

  /**
   * Compares the columns of this step copy's files with those of the other copies.
   *
   * @param readsFirstFile whether this copy gets the step's first file
   */
  public void shareSchemaHistory(SchemaHistory history, boolean readsFirstFile) {
    schemaHistory = history;
    isFirstCopy = readsFirstFile;
  }

  /** Sets the file whose size, modification time and version {@link #startFile} uses. */
  public void setFileStatus(Entry status) {
    fileStatus = status;
  }

  /**
   * Begins a file. The caller of a reader does this.
   *
   * @param path the file's path, whose {@code key=value} folders are partitions
   * @param incoming the values that come before the step's own in each row
   * @param spareSlots room to leave at the end of each row
   */
  public void startFile(String location, String path, @Nullable Object[] incoming, int spareSlots) {
    file = location;
    place = location;
    partitions = Partitions.of(path);
    offset = incoming.length;
    template = Arrays.copyOf(incoming, offset + layout.columns().size() + spareSlots);
    fill(ExtraField.FILE, location);
    if (fileStatus != null) {
      Instant modified = fileStatus.getLastModified();
      fill(ExtraField.SIZE, fileStatus.size() < 0 ? null : fileStatus.size());
      fill(ExtraField.MODIFIED, modified == null ? null : Date.from(modified));
      fill(ExtraField.VERSION, fileStatus.version());
    }
  }

  /** Begins a sheet of the file. Bind again afterwards. */
  public void startSheet(String name) {
    place = file + ", sheet " + name;
    fill(ExtraField.SHEET, name);
  }

  /** Logs a remark on something that is allowed, but may not be what the user meant. */
  public void notice(String remark) {
    sink.notice(remark);
  }

  /**
   * Binds to the names in a header or schema, regardless of case and outer spaces.
   *
   * @throws LadleException if a required field has no column, or the names differ from those of an
   *     earlier file
   */
  public RowBuilder bind(List<String> names) {
    Map<String, List<Integer>> byName = new HashMap<>();
    for (int i = 0; i < names.size(); i++) {
      byName.computeIfAbsent(normalize(names.get(i)), name -> new ArrayList<>(1)).add(i);
    }
    RowBuilder rows =
        bind(field -> {
          int column = field.index() >= 0 ? field.index() : findColumn(field, byName, names);
          if (column < 0 || column >= names.size()) {
            if (!field.isOptional() && !isPartition(field)) {
              throw noColumn(field, "its columns are " + listed(names));
            }
            return OutputField.NO_INDEX;
          }
          if (field.index() >= 0) {
            schemaHistory.checkColumnName(field, names.get(column), place);
          }
          return column;
        });
    int[] readColumns = rows.wantedColumns();
    if (readColumns.length == 0) {
      // A wrong delimiter or a missing header row must not give rows of nulls.
      for (OutputField field : recordFields()) {
        if (field.getDefaultText() == null && !isPartition(field)) {
          throw noColumn(field, "no field has a column among " + listed(names));
        }
      }
    }
    reportUnreadColumns(
        IntStream.range(0, names.size())
            .filter(i -> Arrays.binarySearch(readColumns, i) < 0)
            .mapToObj(names::get)
            .collect(toList()));
    return rows;
  }

  /**
   * Applies {@code on_new_column} to the columns of the current file that no field reads. {@link
   * #bind(List)} does this itself; a format without a schema calls it once for each file.
   *
   * @throws LadleException if the first file lacks one of them, and the setting is {@code fail}
   */
  public void reportUnreadColumns(Collection<String> names) {
    schemaHistory
        .findNewColumns(names, place, isFirstCopy)
        .forEach((name, location) -> {
          String column = "the column \"" + abbreviate(name) + "\"";
          if (failsOnNewColumn) {
            throw new LadleException(
                column
                    + " of "
                    + location
                    + " is new: the first file lacks it, and no field reads it. Add a field, or set "
                    + FieldSettings.ON_NEW_COLUMN
                    + " to log");
          }
          notice(column + " is new: the first file lacks it, and no field reads it");
        });
  }

  /** Binds to a file without column names, whose rows have this many columns. */
  public RowBuilder bindByIndex(int columnCount) {
    return bind(field -> {
      if (field.index() >= columnCount) {
        if (field.isOptional()) {
          return OutputField.NO_INDEX;
        }
        throw noColumn(
            field, "it has " + (columnCount == 1 ? "1 column" : columnCount + " columns"));
      }
      if (field.index() < 0 && !isPartition(field)) {
        throw new LadleException(
            "the field "
                + field.column().name()
                + " needs an index, since the columns have no names"
                + (format.has(Format.Trait.HEADER)
                    ? "; if a row holds them, set " + ReadSettings.HEADER
                    : ""));
      }
      return field.index();
    });
  }

  /** Binds to a file without column names or a fixed width. A column that is never set is null. */
  public RowBuilder bindByIndex() {
    return bindByIndex(Integer.MAX_VALUE);
  }

  /**
   * Binds for records that each name their own columns. A field's column is its position in {@link
   * #recordFields()}. Where a record has no value, a partition of its name or its default gives
   * one.
   */
  public RowBuilder bindByField() {
    int[] next = {0};
    return bind(field -> next[0]++);
  }

  /** The fields that are not constants. */
  public List<OutputField> recordFields() {
    return fields.stream().filter(field -> field.constant() == null).collect(toList());
  }

  /** Whether a folder of the file gives this field a value. */
  public boolean isPartition(OutputField field) {
    return findPartitionValue(field) != null;
  }

  private @Nullable String findPartitionValue(OutputField field) {
    if (field.index() < 0 && !partitions.isEmpty()) {
      for (String path : field.getPaths()) {
        String value = partitions.get(normalize(path));
        if (value != null) {
          return value;
        }
      }
    }
    return null;
  }

  /** A name as it is compared. */
  public static String normalize(String name) {
    return name.replace('\u00a0', ' ').strip().toLowerCase(Locale.ROOT);
  }

  private RowBuilder bind(ToIntFunction<OutputField> columnOf) {
    @Nullable Object[] start = template.clone();
    List<RowBuilder.Target> targets = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      OutputField field = fields.get(i);
      String fixed = field.constant();
      int column = fixed == null ? columnOf.applyAsInt(field) : -1;
      if (column >= 0) {
        targets.add(new RowBuilder.Target(column, offset + i, field.column(), converters[i]));
      }
      if (fixed == null && (column < 0 || format.has(Format.Trait.NESTED))) {
        fixed = isPartition(field) ? findPartitionValue(field) : field.getDefaultText();
      }
      if (fixed != null) {
        start[offset + i] = converters[i].fromFixed(fixed, field);
      }
    }
    int rowNumberSlot = layout.getIndex(ExtraField.ROW_NUMBER);
    return new RowBuilder(
        place, start, targets, rowNumberSlot < 0 ? Layout.ABSENT : offset + rowNumberSlot, sink);
  }

  private static int findColumn(
      OutputField field, Map<String, List<Integer>> indexesByName, List<String> names) {
    for (String path : field.getPaths()) {
      List<Integer> candidates = indexesByName.get(normalize(path));
      if (candidates != null) {
        return choose(field, path, candidates, names);
      }
    }
    return OutputField.NO_INDEX;
  }

  /** Among columns of one name, the only one, or else the only one spelled exactly so. */
  private static int choose(
      OutputField field, String path, List<Integer> candidates, List<String> names) {
    if (candidates.size() == 1) {
      return candidates.get(0);
    }
    List<Integer> exact =
        candidates.stream().filter(i -> names.get(i).strip().equals(path)).collect(toList());
    if (exact.size() == 1) {
      return exact.get(0);
    }
    throw new LadleException(
        "the columns "
            + candidates
            + " are all named \""
            + path
            + "\"; give the field "
            + field.column().name()
            + " an index");
  }

  private LadleException noColumn(OutputField field, String found) {
    return new LadleException(
        "there is no column "
            + (field.index() >= 0 ? "at index " + field.index() : "\"" + field.path() + "\"")
            + " for the field "
            + field.column().name()
            + ": "
            + found
            + ". Check "
            + (format.has(Format.Trait.DELIMITED) ? ReadSettings.DELIMITER + ", " : "")
            + (format.has(Format.Trait.HEADER) ? ReadSettings.START_ROW + ", " : "")
            + FieldSettings.FIELDS
            + ". If only some files lack the column, give the field a default or set "
            + FieldSettings.ON_MISSING_COLUMN
            + " to null");
  }

  static String abbreviate(String name) {
    return name.length() > 80 ? name.substring(0, 80) + "..." : name;
  }

  private static String listed(List<String> names) {
    return names.stream()
        .limit(MAX_NAMES_SHOWN)
        .map(name -> "\"" + abbreviate(name) + "\"")
        .collect(joining(", ", "", names.size() > MAX_NAMES_SHOWN ? ", ..." : ""));
  }

  private void fill(ExtraField extra, @Nullable Object value) {
    int slot = layout.getIndex(extra);
    if (slot != Layout.ABSENT) {
      template[offset + slot] = value;
    }
  }
}
