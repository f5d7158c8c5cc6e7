package io.ladle.pipeline.read;

import io.ladle.formats.codec.MemberVisitor;
import io.ladle.settings.LadleException;
import io.ladle.storage.HiddenFiles;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;

/** Applies the rules of a listing to the members of one archive. */
final class MemberFilter {
  private final String archive;
  private final HiddenFiles hiddenFiles;
  private final boolean rejectsTables;

  /** The Hive ACID base of each directory that has one. */
  private final Map<String, String> basesByParent = new HashMap<>();

  /** One log file of each table, by the table's root directory. */
  private final Map<String, String> logFilesByRoot = new HashMap<>();

  /** The directories of the members that were read, since a table's log may follow its files. */
  private final NavigableSet<String> readDirectories = new TreeSet<>();

  /**
   * @param archive the archive's location
   * @param hiddenFiles only {@link HiddenFiles#SKIP} skips more than the bookkeeping members
   */
  MemberFilter(String archive, HiddenFiles hiddenFiles, boolean rejectsTables) {
    this.archive = archive;
    this.hiddenFiles = hiddenFiles;
    this.rejectsTables = rejectsTables;
  }

  /** Returns a visitor that also finds table logs among the members that are not selected. */
  MemberVisitor observeSkippedMembers(MemberVisitor delegate) {
    return new MemberVisitor() {
      @Override
      public void visit(String name, InputStream bytes) throws IOException {
        delegate.visit(name, bytes);
      }

      @Override
      public void skipMember(String name) {
        registerLogFile(name);
      }
    };
  }

  /** Returns whether the member is read. Throws if a member that is read belongs to a table. */
  boolean acceptsMember(String path) {
    registerLogFile(path);
    String[] names = path.split("/", -1);
    for (int i = 0; i < names.length; i++) {
      boolean isRelativeSegment = names[i].equals(".") || names[i].equals("..");
      if (!isRelativeSegment && hiddenFiles.skipsName(names[i], i < names.length - 1)) {
        return false;
      }
    }
    if (rejectsTables) {
      checkForTable(path, names);
    }
    return true;
  }

  private void registerLogFile(String path) {
    Optional<String> root = rejectsTables ? TableFormats.findRootOfLogFile(path) : Optional.empty();
    if (root.isPresent() && logFilesByRoot.putIfAbsent(root.get(), path) == null) {
      String directory = readDirectories.ceiling(root.get());
      if (directory != null && directory.startsWith(root.get())) {
        throw createTableError(path);
      }
    }
  }

  private LadleException createTableError(String logFile) {
    return TableFormats.createError(
        "The content of " + archive,
        TableFormats.findFormatOfLogFile(logFile).orElseThrow(),
        logFile);
  }

  private void checkForTable(String path, String[] names) {
    String directory = path.substring(0, path.lastIndexOf('/') + 1);
    if (readDirectories.add(directory)) {
      logFilesByRoot.forEach((root, logFile) -> {
        if (directory.startsWith(root)) {
          throw createTableError(logFile);
        }
      });
    }
    String directoryName = names.length > 1 ? names[names.length - 2] : "";
    if (TableFormats.isHiveBase(directoryName)) {
      String parent = path.substring(0, path.lastIndexOf(directoryName + "/"));
      String firstBase = basesByParent.computeIfAbsent(parent, key -> directoryName);
      if (!firstBase.equals(directoryName)) {
        throw TableFormats.createError(archive + "!/" + path, TableFormats.HIVE_ACID, firstBase);
      }
    }
  }
}
