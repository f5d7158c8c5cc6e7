package io.ladle.pipeline.read;

import io.ladle.settings.LadleException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The names by which table formats are recognized. Only such a table's transaction log says which
 * of its files are current, so reading all of them returns deleted and uncommitted rows.
 */
final class TableFormats {
  static final String ICEBERG = "an Apache Iceberg table";
  static final String ICEBERG_DIRECTORY = "metadata";
  static final String HIVE_ACID = "a Hive ACID table";

  /** The formats by the name of the log directory in a table's root. */
  private static final Map<String, String> FORMATS_BY_LOG =
      Map.of(
          "_delta_log", "a Delta Lake table",
          ".hoodie", "an Apache Hudi table",
          "_spark_metadata", "the output of a Spark Structured Streaming query");

  /** The directories of which a table's root has one. */
  static final List<String> ROOT_DIRECTORIES =
      List.of("_delta_log", ".hoodie", "_spark_metadata", ICEBERG_DIRECTORY);

  /** Hive pads it to seven digits. A date, as in {@code base_20270101}, is not taken for one. */
  private static final String WRITE_ID = "(?!(?:19|20)\\d\\d[01]\\d[0-3]\\d)\\d{7,18}";

  private static final Pattern HIVE_BASE = Pattern.compile("base_" + WRITE_ID + "(?:_v\\d+)?");
  private static final Pattern HIVE_DELTA =
      Pattern.compile("(?:delete_)?delta_" + WRITE_ID + "_" + WRITE_ID + "(?:_\\w+)?");
  private static final Pattern ICEBERG_METADATA_FILE =
      Pattern.compile("(?:v\\d+|\\d{5,}-[^.]+)(?:\\.gz)?\\.metadata\\.json(?:\\.gz)?");
  private static final Pattern PAIMON_DATA_FILE =
      Pattern.compile("/(bucket-\\d+)/(?:data|changelog)-[-\\p{XDigit}]{36}-\\d+\\.[^/]+$");

  private TableFormats() {}

  /** Returns the format whose transaction log has this directory name. */
  static @Nullable String getFormatOfLog(String directoryName) {
    return FORMATS_BY_LOG.get(directoryName);
  }

  static boolean isHiveBase(String directoryName) {
    return directoryName.startsWith("base_") && HIVE_BASE.matcher(directoryName).matches();
  }

  static boolean isHiveDelta(String directoryName) {
    return directoryName.startsWith("del") && HIVE_DELTA.matcher(directoryName).matches();
  }

  static boolean isIcebergMetadataFile(String name) {
    return ICEBERG_METADATA_FILE.matcher(name).matches();
  }

  /** Rejects a data file whose path alone shows a table format. This needs no request. */
  static void checkPath(String path, Object location) {
    if (path.contains("delta_")) {
      String[] names = path.split("/", -1);
      for (int i = 0; i < names.length - 1; i++) {
        if (isHiveDelta(names[i])) {
          throw createError(location, HIVE_ACID, names[i]);
        }
      }
    }
    if (path.contains("/bucket-")) {
      Matcher paimon = PAIMON_DATA_FILE.matcher(path);
      if (paimon.find()) {
        throw createError(location, "an Apache Paimon table", paimon.group(1));
      }
    }
  }

  /** Returns the format of the transaction log that contains the file with this path. */
  static Optional<String> findFormatOfLogFile(String path) {
    return findRootOfLogFile(path)
        .map(root -> path.substring(root.length(), path.indexOf('/', root.length())))
        .map(name -> FORMATS_BY_LOG.getOrDefault(name, ICEBERG));
  }

  /** Returns the root of the table whose log contains the file. It is empty or ends in a slash. */
  static Optional<String> findRootOfLogFile(String path) {
    String[] names = path.split("/", -1);
    int rootLength = 0;
    for (int i = 0; i < names.length - 1; i++) {
      if (FORMATS_BY_LOG.containsKey(names[i])
          || (names[i].equals(ICEBERG_DIRECTORY) && isIcebergMetadataFile(names[i + 1]))) {
        return Optional.of(path.substring(0, rootLength));
      }
      rootLength += names[i].length() + 1;
    }
    return Optional.empty();
  }

  static LadleException createDatabricksError(Object file, Object marker) {
    return new LadleException(
        file
            + " is an uncommitted or removed file of a Databricks transaction (found "
            + marker
            + "). Let the writer finish, or run VACUUM on the directory. To read the file"
            + " regardless, set "
            + FileInput.ON_TRANSACTION_LOG
            + " to ignore");
  }

  /**
   * @param evidence the file or directory by which the format was recognized
   */
  static LadleException createError(Object location, String format, Object evidence) {
    return new LadleException(
        location
            + " belongs to "
            + format
            + " (found "
            + evidence
            + "), whose files may contain deleted, superseded or uncommitted rows. "
            + (format.equals(HIVE_ACID)
                ? "Run ALTER TABLE ... COMPACT 'major' and let Hive's cleaner finish, or export the table"
                : "Export the table with an engine that reads its transaction log")
            + ". To read the files regardless, set "
            + FileInput.ON_TRANSACTION_LOG
            + " to ignore");
  }
}
