package io.ladle.storage;

import static java.util.stream.Collectors.toList;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A place that holds files. Safe to use from many threads.
 *
 * <p>Paths are the store's own, with {@code /} between folders on every platform. They are literal
 * text, never percent-encoded, except that an HTTP path is a URL. Only {@link #list} knows
 * wildcards.
 *
 * <p>A method makes one try. It throws {@link TransientException} where another might succeed,
 * {@link NoSuchFileException} for a missing file, and another {@link IOException} otherwise; {@link
 * Retry} does the rest. Blocked calls end on the run's {@link Cancellation}.
 */
public interface Store extends Closeable {
  /** The length that reads to the end of a file. */
  long TO_END = -1;

  /** The full location of a path, without credentials: for messages, rows and result files. */
  String url(String path);

  /** The path of the file beside this one whose name is longer by the suffix. */
  default String withSuffix(String path, String suffix) {
    return path + suffix;
  }

  /**
   * The files that a path, folder or pattern stands for, in name order, fetched as they are read.
   * Directories are read recursively. Empty if nothing matches. The stream must be closed. A name
   * that equals the pattern takes precedence over the names that match it. This default is for a
   * store without directories.
   *
   * @param filter selects the hidden files below the pattern
   */
  default Stream<Entry> list(String pattern, ListingFilter filter) throws IOException {
    return stat(pattern).stream();
  }

  /** Returns those of {@code names} that are directories directly in {@code directory}. */
  default List<String> findSubdirectories(String directory, List<String> names) throws IOException {
    List<String> existingNames = new ArrayList<>();
    for (String name : names) {
      if (stat(new Location(this, directory).child(name + "/").path())
          .filter(Entry::isFolder)
          .isPresent()) {
        existingNames.add(name);
      }
    }
    return existingNames;
  }

  /**
   * Returns the path of a directory or file without links, {@code .} and {@code ..}. Both paths end
   * in {@code /}, unless they are empty.
   */
  default String getCanonicalPath(String directory) throws IOException {
    return directory;
  }

  /** Returns an entry's version as users see it, which is equal after listing and after opening. */
  default String formatVersion(String version) {
    return version;
  }

  /** The files and folders directly in a folder, hidden ones too. Empty if it does not exist. */
  List<Entry> children(String folder) throws IOException;

  /** The names of Ladle's temporary files in a folder, less those known to be in use. */
  default List<String> temporaryFiles(String folder) throws IOException {
    return children(folder).stream()
        .map(Entry::name)
        .filter(TemporaryName::isTemporary)
        .collect(toList());
  }

  /** Which names the store can hold, and tell apart. */
  default NameRules nameRules() {
    return NameRules.CASE_SENSITIVE;
  }

  /** The file or folder at exactly this path. */
  Optional<Entry> stat(String path) throws IOException;

  /**
   * Reads {@code length} bytes from {@code offset}, or {@link #TO_END}. A stream that ends early
   * throws; it never just ends.
   *
   * @throws ChangedException if the entry has a version and the file no longer has that one
   */
  Content open(Entry entry, long offset, long length) throws IOException;

  /**
   * Whether ranges of this file may come faster side by side, and can still be asked for long after
   * the first request.
   */
  default boolean gainsByRanges(Entry entry) {
    return false;
  }

  /** Starts a file, making its folders. What the path holds now stays whole until the commit. */
  Upload create(String path, Upload.Options options) throws IOException;

  /** The note that the file was written with, if the store kept it. */
  Optional<String> note(Entry entry) throws IOException;

  /** Removes one file, if it exists. Never a folder. */
  void delete(String path) throws IOException;
}
