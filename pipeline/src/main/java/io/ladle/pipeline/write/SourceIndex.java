package io.ladle.pipeline.write;

import io.ladle.pipeline.copy.Names;
import io.ladle.storage.Entry;
import io.ladle.storage.Location;
import io.ladle.storage.Retry;
import io.ladle.storage.Store;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Determines whether a file in the target is a source of this run, which must not be deleted. URLs
 * cannot decide that: links, schemes and host aliases give one file several. The index is built on
 * first use. For one thread at a time.
 */
final class SourceIndex {
  private final SourceFiles sources;
  private final EncodedFolder destination;
  private final Retry retry;
  private @Nullable Map<Store, Names> canonicalPathsByStore;

  SourceIndex(SourceFiles sources, EncodedFolder destination, Retry retry) {
    this.sources = sources;
    this.destination = destination;
    this.retry = retry;
  }

  /** Returns whether a source has the canonical path, size and modification time of the file. */
  boolean containsFile(Entry targetFile) throws IOException {
    Location canonicalFile = toCanonicalLocation(targetFile);
    for (Map.Entry<Store, Names> paths : getCanonicalPathsByStore().entrySet()) {
      if (paths.getValue().isClaimed(canonicalFile)
          && destination
              .stat(paths.getKey(), canonicalFile.path())
              .filter(source -> hasSameStatus(source, targetFile))
              .isPresent()) {
        return true;
      }
    }
    return false;
  }

  private Map<Store, Names> getCanonicalPathsByStore() throws IOException {
    if (canonicalPathsByStore == null) {
      canonicalPathsByStore = new HashMap<>();
      for (Entry source : sources) {
        retry.cancellation().check();
        canonicalPathsByStore
            .computeIfAbsent(source.store(), store -> new Names(destination))
            .claim(toCanonicalLocation(source), 1);
      }
    }
    return canonicalPathsByStore;
  }

  private Location toCanonicalLocation(Entry file) throws IOException {
    String path;
    try {
      path = retry.call(() -> file.store().getCanonicalPath(file.path() + "/"));
    } catch (NoSuchFileException e) {
      path = file.path() + "/";
    }
    return new Location(file.store(), path.substring(0, path.length() - 1));
  }

  private static boolean hasSameStatus(Entry first, Entry second) {
    Instant firstTime = Objects.requireNonNullElse(first.getLastModified(), Instant.EPOCH);
    Instant secondTime = Objects.requireNonNullElse(second.getLastModified(), Instant.EPOCH);
    // SFTP truncates modification times to seconds.
    return first.size() == second.size()
        && (firstTime.equals(secondTime)
            || firstTime.equals(secondTime.truncatedTo(ChronoUnit.SECONDS))
            || secondTime.equals(firstTime.truncatedTo(ChronoUnit.SECONDS)));
  }
}
