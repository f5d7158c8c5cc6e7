package io.ladle.formats.read;

import io.ladle.settings.LadleException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The column names of the files that a step has read, to detect a schema change between files. The
 * copies of a step share one instance. Thread-safe.
 */
public final class SchemaHistory {
  /** Hive writes these placeholders instead of the table's column names. */
  private static final Pattern PLACEHOLDER_NAME = Pattern.compile("_col\\d+");

  /** JSON keys can be data, so their number has no other bound. */
  private static final int MAX_PENDING_COLUMNS = 10_000;

  /** For each index that a field reads: the first column name seen there, and its location. */
  private final Map<Integer, Map.Entry<String, String>> columnsByIndex = new HashMap<>();

  /** The locations of unread columns, by name, that were seen before the first file's columns. */
  private final Map<String, String> pendingColumns = new LinkedHashMap<>();

  private @Nullable Set<String> firstFileColumns;

  /**
   * Checks that the column at a field's index has the same name in every file.
   *
   * @throws LadleException if the name differs, unless both are the field's name or its aliases
   */
  synchronized void checkColumnName(OutputField field, String name, String location) {
    if (PLACEHOLDER_NAME.matcher(name).matches()) {
      return;
    }
    Map.Entry<String, String> expected =
        columnsByIndex.computeIfAbsent(field.index(), unused -> Map.entry(name, location));
    boolean isSameColumn =
        RowOutput.normalize(name).equals(RowOutput.normalize(expected.getKey()))
            || (field.hasPath(name) && field.hasPath(expected.getKey()));
    if (!isSameColumn) {
      throw new LadleException(
          "the column at index "
              + field.index()
              + " is \""
              + RowOutput.abbreviate(name)
              + "\", but \""
              + RowOutput.abbreviate(expected.getKey())
              + "\" in "
              + expected.getValue()
              + ". The columns differ, or a header row is missing. Select the column of the field "
              + field.column().name()
              + " by name, or list both names in its "
              + FieldSettings.ALIASES);
    }
  }

  /**
   * Records the columns of a file that no field reads.
   *
   * @param isFirstCopy whether the caller reads the step's first file. Other copies may report
   *     their files earlier; those columns are returned when the first file is reported.
   * @return the location of each such column that the first file lacks, by the column's name
   */
  synchronized Map<String, String> findNewColumns(
      Collection<String> unreadColumns, String location, boolean isFirstCopy) {
    if (firstFileColumns == null && isFirstCopy) {
      Set<String> names = new HashSet<>();
      unreadColumns.forEach(name -> names.add(RowOutput.normalize(name)));
      firstFileColumns = names;
    }
    for (String name : unreadColumns) {
      if (pendingColumns.size() < MAX_PENDING_COLUMNS || firstFileColumns != null) {
        pendingColumns.putIfAbsent(name, location);
      }
    }
    Set<String> known = firstFileColumns;
    if (known == null) {
      return new LinkedHashMap<>();
    }
    Map<String, String> newColumns = new LinkedHashMap<>(pendingColumns);
    pendingColumns.clear();
    newColumns
        .keySet()
        .removeIf(name -> name.isBlank() || known.contains(RowOutput.normalize(name)));
    return newColumns;
  }
}
