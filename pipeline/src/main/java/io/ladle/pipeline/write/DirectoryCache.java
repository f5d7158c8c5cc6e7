package io.ladle.pipeline.write;

import static java.util.stream.Collectors.toSet;

import io.ladle.storage.Location;
import io.ladle.storage.NameRules;
import io.ladle.storage.Retry;
import io.ladle.storage.Store;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The names in the most recently used directories of a target. For one thread at a time. */
final class DirectoryCache {
  /** Listings are depth-first, so few directories are in use at a time. */
  private static final int MAX_DIRECTORIES = 64;

  private final Store store;
  private final String rootPath;
  private final Retry retry;
  private final Map<String, Set<String>> namesByDirectory =
      new LinkedHashMap<>(MAX_DIRECTORIES, 0.75f, true);

  DirectoryCache(Location root, Retry retry) {
    this.store = root.store();
    this.rootPath = root.child("").path();
    this.retry = retry;
  }

  /** Returns the path of the file's directory, with its trailing slash. */
  static String getDirectoryPath(Location file) {
    return file.path().substring(0, file.path().lastIndexOf('/') + 1);
  }

  boolean isRootEmpty() throws IOException {
    return getNames(rootPath).isEmpty();
  }

  boolean containsFile(Location file) throws IOException {
    String directoryPath = getDirectoryPath(file);
    return getNames(directoryPath)
        .contains(store.nameRules().identity(file.path().substring(directoryPath.length())));
  }

  /** Returns the names in a directory, normalized by {@link NameRules#identity}. */
  Set<String> getNames(String directoryPath) throws IOException {
    Set<String> names = namesByDirectory.get(directoryPath);
    if (names == null) {
      names =
          retry.call(() -> store.children(directoryPath)).stream()
              .map(child -> store.nameRules().identity(child.name()))
              .collect(toSet());
      if (namesByDirectory.size() == MAX_DIRECTORIES) {
        namesByDirectory.remove(namesByDirectory.keySet().iterator().next());
      }
      namesByDirectory.put(directoryPath, names);
    }
    return names;
  }
}
