package io.ladle.storage.s3;

import static java.util.stream.Collectors.toList;

import io.ladle.storage.Entry;
import io.ladle.storage.HiddenFiles;
import io.ladle.storage.ListingFilter;
import io.ladle.storage.Wildcards;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import software.amazon.awssdk.services.s3.model.S3Object;

/** The files among the keys under one prefix. */
final class KeyListing {
  private final S3Store store;
  private final Pages pages;
  private final int baseLength;
  private final ListingFilter filter;
  private final Predicate<String> keyMatcher;

  /** The pattern's segments that request hidden names explicitly. */
  private final List<String> hiddenSegments;

  private String currentDirectory = "";

  /**
   * @param prefix the literal start of the keys
   * @param glob matches the rest of a key
   */
  KeyListing(S3Store store, String prefix, String glob, ListingFilter filter) {
    this.store = store;
    this.pages = new Pages(store, prefix, false);
    this.baseLength = prefix.lastIndexOf('/') + 1;
    this.filter = filter;
    this.keyMatcher =
        key -> key.startsWith(prefix) && Wildcards.matches(glob, key.substring(prefix.length()));
    this.hiddenSegments =
        Stream.of((prefix.substring(baseLength) + glob).split("/"))
            .filter(segment -> HiddenFiles.isHidden(segment, false))
            .collect(toList());
  }

  Stream<Entry> listFiles() throws IOException {
    return pages.stream()
        .filter(this::isMatchingObject)
        .map(object -> store.toEntry(object, baseLength))
        .filter(file -> matchesFilter(file) && !isMarkerWithoutSlash(file));
  }

  private boolean isMatchingObject(S3Object object) {
    String key = object.key();
    int directoryLength = key.lastIndexOf('/') + 1;
    if (directoryLength != currentDirectory.length() || !key.startsWith(currentDirectory)) {
      currentDirectory = key.substring(0, directoryLength);
      filter.reportDirectory(currentDirectory);
    }
    // Consoles and Hadoop's connectors create such objects to represent directories.
    return !key.endsWith("/") && !key.endsWith("_$folder$") && keyMatcher.test(key);
  }

  private boolean matchesFilter(Entry file) {
    String[] names = file.relativePath().split("/", -1);
    String hiddenName = null;
    for (int i = 0; i < names.length; i++) {
      String name = names[i];
      boolean isDirectory = i < names.length - 1;
      if (HiddenFiles.isHidden(name, isDirectory)
          && hiddenSegments.stream().noneMatch(segment -> Wildcards.matches(segment, name))) {
        if (filter.skipsName(name, isDirectory)) {
          return false;
        }
        hiddenName = hiddenName == null ? name : hiddenName;
      }
    }
    return hiddenName == null || filter.acceptsHiddenFile(file, hiddenName);
  }

  /** Keys are sorted, so the next key usually shows whether an empty object has keys below it. */
  private boolean isMarkerWithoutSlash(Entry file) {
    if (file.size() != 0) {
      return false;
    }
    String key = file.path();
    try {
      String nextKey = pages.peekKey().orElse("");
      return nextKey.startsWith(key + "/")
          || (nextKey.startsWith(key)
              && nextKey.compareTo(key + "/") < 0
              && store.connection().retry().call(() -> store.hasKeysBelow(key)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
