package io.ladle.storage;

import java.util.regex.Pattern;

/**
 * What happens to a name that starts with {@code _} and is neither a bookkeeping name nor a
 * partition. Hadoop hides such a file, but it may contain data.
 */
public enum HiddenFiles {
  FAIL,
  SKIP,
  READ;

  /** Markers, logs and staging directories of Hadoop, Hive, Spark, Impala, Delta Lake and macOS. */
  private static final Pattern UNDERSCORE_BOOKKEEPING =
      Pattern.compile(
          String.join(
              "|",
              "_SUCCESS(?:[._].*)?",
              "_temporary",
              "_(?:common_)?metadata",
              "_(?:started|committed)_(?:vacuum)?\\d+",
              "_(?:task_)?tmp\\.(?:-ext-\\d+|\\d+_\\d+|(?:delta|base)_\\d).*",
              "_tmp_space\\.db",
              "_(?:SCRATCH|DYN)\\d.*",
              "_orc_acid_version",
              "_metadata_acid",
              "_impala_insert_staging",
              "_distcp_logs_.*",
              "_spark_metadata",
              "_delta_log",
              "_change_data",
              "_symlink_format_manifest",
              "__magic(?:_job-.*)?",
              "__MACOSX"));

  /** Returns whether a file or directory of this name belongs to a tool and contains no rows. */
  static boolean isBookkeeping(String name) {
    return name.startsWith(".")
        || name.startsWith("~$")
        || name.endsWith("._COPYING_")
        || name.endsWith("_$folder$")
        || name.equals("Thumbs.db")
        || name.equals("desktop.ini")
        || (name.startsWith("_") && UNDERSCORE_BOOKKEEPING.matcher(name).matches());
  }

  /** Returns whether a name is hidden. A partition directory such as {@code _src=web} is not. */
  public static boolean isHidden(String name, boolean isDirectory) {
    return isBookkeeping(name) || (name.startsWith("_") && !(isDirectory && name.contains("=")));
  }

  /** Returns whether a file or directory is skipped because of its name alone. */
  public boolean skipsName(String name, boolean isDirectory) {
    return this == SKIP ? isHidden(name, isDirectory) : isBookkeeping(name);
  }
}
