package io.ladle.pipeline.write;

import io.ladle.pipeline.copy.Destination;
import io.ladle.pipeline.copy.Names;
import io.ladle.pipeline.fetch.Fetcher;
import io.ladle.settings.LadleException;
import io.ladle.storage.Entry;
import io.ladle.storage.Location;
import java.io.IOException;
import java.util.Optional;

/** Finds, before anything is written, the names that would make a copy fail or do harm. */
final class Preflight {
  private final Target target;
  private final Fetcher fetcher;
  private final Names names;
  private final DirectoryCache directoryCache;
  private final SupersededFiles supersededFiles;

  Preflight(
      Target target,
      Destination destination,
      Fetcher fetcher,
      DirectoryCache directoryCache,
      SupersededFiles supersededFiles) {
    this.target = target;
    this.fetcher = fetcher;
    this.names = new Names(destination);
    this.directoryCache = directoryCache;
    this.supersededFiles = supersededFiles;
  }

  void check(SourceFiles sources) throws IOException {
    // Asked under any rule, so that a target out of reach fails once, not for every file.
    boolean mayCollide = !directoryCache.isRootEmpty() && target.onDuplicate() == OnDuplicate.STOP;
    for (Entry source : sources) {
      target.checkNotStopped();
      if (!fetcher.isVerbatim(source)) {
        supersededFiles.markSourceDecoded();
      }
      Optional<String> path = fetcher.resultPath(source);
      if (path.isPresent()) {
        check(source, path.get(), mayCollide);
      } else if (mayCollide) {
        // Only reading an archive tells its names.
        fetcher.read(source, (member, bytes) -> check(source, member, true));
      }
    }
    if (mayCollide) {
      supersededFiles.resolveConflicts(names);
    }
  }

  private void check(Entry source, String contentPath, boolean mayCollide) throws IOException {
    Location file = names.place(contentPath);
    names.claim(file, names.owner(source.identity()));
    if (file.toString().equals(source.toString())) {
      throw new LadleException(
          source + " would be copied onto itself: change " + WriteSettings.DIRECTORY);
    }
    if (mayCollide && directoryCache.containsFile(file)) {
      throw Target.exists(file);
    }
    supersededFiles.addTargetFile(file);
  }
}
