package io.ladle.pipeline.read;

import io.ladle.settings.LadleException;
import io.ladle.storage.Entry;
import io.ladle.storage.HiddenFiles;
import io.ladle.storage.Retry;
import io.ladle.storage.Store;
import io.ladle.storage.Stores;
import io.ladle.storage.TransientException;
import io.ladle.storage.remote.Causes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Rejects the listed files that are inside a table of one of the {@link TableFormats}.
 *
 * <p>A listing reports the directories below its pattern, which needs no request. Only the
 * ancestors of a pattern's first file are probed, each once. Directory paths end in {@code /},
 * except for a bucket's root, which is empty. For one thread at a time.
 */
final class TableDetector {
  private static final int MAX_CACHED_PROBES = 10_000;

  /** A Hive table that became transactional keeps its earlier files, under these names. */
  private static final Pattern HIVE_ORIGINAL_FILE =
      Pattern.compile("\\d{6}_\\d+(?:_copy_\\d+)?(?:\\..*)?");

  private final Retry retry;

  /** The error for a file of each known table, by the URL of the table's root. */
  private final Map<String, Function<Entry, LadleException>> errorsByRoot = new HashMap<>();

  /** For each uncommitted or removed Databricks file, by its URL: the marker that shows it. */
  private final Map<String, Entry> markersByInvalidFile = new HashMap<>();

  private final Set<String> completedProbes = new HashSet<>();
  private @Nullable Entry previousFile;

  TableDetector(Retry retry) {
    this.retry = retry;
  }

  /** Records the tables that a listed directory identifies. */
  void visitDirectory(Store store, String directory) {
    try {
      for (String path = directory; path.length() > 1; path = getParent(path)) {
        String name = getName(path);
        String format =
            TableFormats.isHiveDelta(name)
                ? TableFormats.HIVE_ACID
                : TableFormats.getFormatOfLog(name);
        if (format != null) {
          addTable(store, getParent(path), format, path);
        }
      }
      if (getName(directory).equals(TableFormats.ICEBERG_DIRECTORY)) {
        probeIceberg(store, getParent(directory));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    // An object store lists in key order, so a table's log may follow some of its files.
    if (previousFile != null) {
      rejectIfInKnownTable(previousFile, getParent(previousFile.path()));
    }
  }

  /** Throws a {@link LadleException} if the file is inside a table. */
  void checkFile(Entry file, boolean isFirstOfPattern) throws IOException {
    Store store = file.store();
    String directory = getParent(file.path());
    checkDatabricksCommit(file, directory);
    if (!isFirstOfPattern
        && previousFile != null
        && directory.equals(getParent(previousFile.path()))) {
      return;
    }
    // HTTP has no directories, and a pattern that names a log requests the log itself.
    if (isHttp(file) || isInLog(directory)) {
      return;
    }
    previousFile = file;
    TableFormats.checkPath(file.path(), file);
    for (String path = directory; path.length() > 1; path = getParent(path)) {
      String name = getName(path);
      if (TableFormats.isHiveBase(name)) {
        probeHiveAcid(store, getParent(path), name);
      } else if (name.equals("data")) {
        probeIceberg(store, getParent(path));
      }
    }
    if (isFirstOfPattern) {
      if (HIVE_ORIGINAL_FILE.matcher(file.storedName()).matches()) {
        probeHiveAcid(store, directory, "");
      }
      String canonicalDirectory = retry.call(() -> store.getCanonicalPath(directory));
      probeAncestors(store, canonicalDirectory);
      rejectIfInKnownTable(file, canonicalDirectory);
    }
    rejectIfInKnownTable(file, directory);
  }

  /** Only a directory in which a listed file has a transaction id is probed. */
  private void checkDatabricksCommit(Entry file, String directory) throws IOException {
    if (!DatabricksCommits.hasTransactionId(file.path()) || isHttp(file)) {
      return;
    }
    Store store = file.store();
    for (Map.Entry<Entry, Entry> invalid :
        probeOnce(
            "databricks",
            store,
            directory,
            () -> DatabricksCommits.findInvalidFiles(store, directory))) {
      Entry invalidFile = invalid.getKey();
      if (!DatabricksCommits.hasTransactionId(invalidFile.path())) {
        // An overwrite removed another writer's file, which the listing may have returned already.
        throw TableFormats.createDatabricksError(invalidFile, invalid.getValue());
      }
      markersByInvalidFile.put(store.url(directory + invalidFile.name()), invalid.getValue());
    }
    Entry marker = markersByInvalidFile.get(store.url(file.path()));
    if (marker != null) {
      throw TableFormats.createDatabricksError(file, marker);
    }
  }

  private static boolean isHttp(Entry file) {
    return Stores.schemeOf(file.path()).startsWith("http");
  }

  private static boolean isInLog(String directory) {
    return TableFormats.findFormatOfLogFile(directory).isPresent();
  }

  private void rejectIfInKnownTable(Entry file, String directory) {
    for (String path = directory; !errorsByRoot.isEmpty(); path = getParent(path)) {
      Function<Entry, LadleException> createError = errorsByRoot.get(file.store().url(path));
      if (createError != null) {
        throw createError.apply(file);
      }
      if (path.length() <= 1) {
        return;
      }
    }
  }

  private void addTable(Store store, String root, String format, String evidence) {
    errorsByRoot.putIfAbsent(
        store.url(root), file -> TableFormats.createError(file, format, store.url(evidence)));
  }

  private void probeAncestors(Store store, String directory) throws IOException {
    List<String> names =
        probeOnce(
            "root",
            store,
            directory,
            () -> store.findSubdirectories(directory, TableFormats.ROOT_DIRECTORIES));
    for (String name : names) {
      String format = TableFormats.getFormatOfLog(name);
      if (format == null) {
        probeIceberg(store, directory);
      } else {
        addTable(store, directory, format, directory + name);
      }
    }
    if (directory.length() > 1) {
      probeAncestors(store, getParent(directory));
    }
  }

  private void probeIceberg(Store store, String root) throws IOException {
    String directory = root + TableFormats.ICEBERG_DIRECTORY;
    for (Entry child : probeOnce("iceberg", store, root, () -> store.children(directory))) {
      if (TableFormats.isIcebergMetadataFile(child.name())) {
        addTable(store, root, TableFormats.ICEBERG, child.path());
      }
    }
  }

  /**
   * A table or partition is readable only while it consists of one base, or of plain files.
   *
   * @param baseName the base that is being read, or empty for plain files
   */
  private void probeHiveAcid(Store store, String root, String baseName) throws IOException {
    for (Entry child : probeOnce("acid " + baseName, store, root, () -> store.children(root))) {
      String name = child.name();
      boolean conflicts =
          child.isFolder()
              ? TableFormats.isHiveDelta(name)
                  || (TableFormats.isHiveBase(name) && !name.equals(baseName))
              : !baseName.isEmpty() && child.size() != 0 && !HiddenFiles.isHidden(name, false);
      if (conflicts) {
        addTable(store, root, TableFormats.HIVE_ACID, child.path());
      }
    }
  }

  /** Returns nothing if this probe has run before, or if the store denies it. */
  private <T> List<T> probeOnce(
      String kind, Store store, String directory, Retry.Attempt<List<T>> probe) throws IOException {
    if (completedProbes.size() >= MAX_CACHED_PROBES) {
      completedProbes.clear();
    }
    if (!completedProbes.add(kind + " " + store.url(directory))) {
      return List.of();
    }
    try {
      return retry.call(probe);
    } catch (IOException | LadleException e) {
      // A LadleException is Stop, or a path that cannot exist, as above a Windows share.
      retry.cancellation().check();
      if (Causes.include(e, TransientException.class)) {
        throw e;
      }
      retry
          .log()
          .detail(
              "Cannot check "
                  + store.url(directory)
                  + " for a transaction log: "
                  + LadleException.describe(e));
      return List.of();
    }
  }

  private static String getParent(String path) {
    return path.substring(0, path.lastIndexOf('/', path.length() - 2) + 1);
  }

  private static String getName(String directory) {
    return directory.substring(getParent(directory).length(), Math.max(0, directory.length() - 1));
  }
}
