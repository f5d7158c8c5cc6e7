package io.ladle.storage;

import io.ladle.settings.LadleException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Selects the hidden files that a listing returns. It does not apply to a name that the pattern
 * requests explicitly, as {@code _*.csv} does.
 */
public final class ListingFilter {
  /** Returns every file, including bookkeeping files. */
  public static final ListingFilter ALL = new ListingFilter(null, "", directory -> {});

  private final @Nullable HiddenFiles hiddenFiles;
  private final String advice;
  private final Consumer<String> directoryListener;

  private ListingFilter(
      @Nullable HiddenFiles hiddenFiles, String advice, Consumer<String> directoryListener) {
    this.hiddenFiles = hiddenFiles;
    this.advice = advice;
    this.directoryListener = directoryListener;
  }

  /**
   * Returns a filter that skips bookkeeping files and empty markers.
   *
   * @param hiddenFiles applies to the other hidden names
   * @param advice the last sentence of the error for {@link HiddenFiles#FAIL}
   */
  public static ListingFilter of(HiddenFiles hiddenFiles, String advice) {
    return new ListingFilter(hiddenFiles, advice, directory -> {});
  }

  /** Returns a copy that passes each call of {@link #reportDirectory} to {@code listener}. */
  public ListingFilter withDirectoryListener(Consumer<String> listener) {
    return new ListingFilter(hiddenFiles, advice, listener);
  }

  /**
   * Called by a store for each directory that it encounters, whether or not it matches. An object
   * store reports only the directories that directly contain a key.
   *
   * @param path ends in {@code /}
   */
  public void reportDirectory(String path) {
    directoryListener.accept(path);
  }

  /** Returns whether a file, or a directory with all its files, is skipped because of its name. */
  public boolean skipsName(String name, boolean isDirectory) {
    return hiddenFiles != null && hiddenFiles.skipsName(name, isDirectory);
  }

  /**
   * Returns whether the listing includes a file whose path has a hidden name that is not skipped.
   *
   * @throws LadleException for a file with content under {@link HiddenFiles#FAIL}
   */
  public boolean acceptsHiddenFile(Entry file, String hiddenName) {
    if (hiddenFiles == HiddenFiles.FAIL && file.size() != 0) {
      throw new LadleException(
          file
              + " is hidden, because the name "
              + hiddenName
              + " starts with _, but it is not a known bookkeeping file and may contain data. "
              + advice);
    }
    return hiddenFiles == null || file.size() != 0;
  }
}
