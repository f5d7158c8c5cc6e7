package io.ladle.pipeline.write;

import static java.util.stream.Collectors.toList;

import io.ladle.formats.codec.Compression;
import io.ladle.formats.crypto.Encryption;
import io.ladle.pipeline.copy.Names;
import io.ladle.settings.LadleException;
import io.ladle.storage.Entry;
import io.ladle.storage.Location;
import io.ladle.storage.Store;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Applies {@code on_duplicate} to earlier copies of a run's files that have another compression or
 * encryption, such as {@code a.csv} beside {@code a.csv.enc}. For one thread at a time.
 */
final class SupersededFiles {
  private static final List<String> EXTENSIONS =
      Compression.WRITABLE.stream()
          .map(Compression::extension)
          .flatMap(extension -> Stream.of(extension, extension + Encryption.EXTENSION))
          .collect(toList());

  private final Target target;
  private final EncodedFolder destination;
  private final DirectoryCache directoryCache;
  private final Store store;
  private final Set<String> directoryPaths = new HashSet<>();
  private final SourceIndex sourceIndex;
  private boolean decodesSources;

  SupersededFiles(
      Target target,
      EncodedFolder destination,
      DirectoryCache directoryCache,
      SourceIndex sourceIndex) {
    this.target = target;
    this.destination = destination;
    this.directoryCache = directoryCache;
    this.store = destination.folder().store();
    this.sourceIndex = sourceIndex;
  }

  /** Records that this run decrypts or decompresses a source. */
  void markSourceDecoded() {
    decodesSources = true;
  }

  void addTargetFile(Location file) {
    directoryPaths.add(DirectoryCache.getDirectoryPath(file));
  }

  /**
   * Deletes the superseded files, or under {@code stop} throws for the first.
   *
   * @param outputNames the names of all files of this run
   */
  void resolveConflicts(Names outputNames) throws IOException {
    for (String directoryPath : directoryPaths) {
      target.checkNotStopped();
      for (String name : directoryCache.getNames(directoryPath)) {
        for (String extension : EXTENSIONS) {
          if (name.endsWith(extension) && !extension.equals(destination.getExtension())) {
            String contentPath =
                directoryPath + name.substring(0, name.length() - extension.length());
            Location existing = new Location(store, directoryPath + name);
            Location output = new Location(store, contentPath + destination.getExtension());
            if (outputNames.isClaimed(output) && !outputNames.isClaimed(existing)) {
              resolveConflict(existing, extension, output);
            }
          }
        }
      }
    }
  }

  /** Deletes the earlier copy of a source's marker, unless {@code skip} keeps it. */
  void deleteStaleMarker(Entry sourceMarker, Location targetMarker) throws IOException {
    Optional<Entry> file = destination.stat(store, targetMarker.path());
    if (file.isPresent()
        && destination.admit(targetMarker, sourceMarker).isPresent()
        && !sourceIndex.containsFile(file.get())) {
      target.delete(targetMarker);
    }
  }

  private void resolveConflict(Location existing, String extension, Location output)
      throws IOException {
    boolean failsOnDuplicate = target.onDuplicate() == OnDuplicate.STOP;
    Optional<Entry> file = destination.stat(store, existing.path());
    // The output is absent if its source was missing and ignored.
    if (file.isEmpty()
        || (!failsOnDuplicate && destination.stat(store, output.path()).isEmpty())
        || sourceIndex.containsFile(file.get())) {
      return;
    }
    CopyMetadata metadata = destination.readMetadata(file.get());
    if (metadata.getExtension().map(extension::equals).orElse(extension.isEmpty())) {
      if (failsOnDuplicate) {
        throw Target.exists(existing);
      }
      target.delete(existing);
      target.log().detail("Deleted " + existing + ", which " + output + " supersedes");
    } else if (metadata.getExtension().isEmpty()
        && (!metadata.isEmpty() || decodesSources || !destination.getExtension().isEmpty())) {
      // A source may itself be named a.csv.gz, so the name alone does not justify a deletion.
      throw new LadleException(
          String.format(
              "%s may be an earlier copy of %s with another compression or encryption, but has no metadata that confirms it. Delete it, or change %s",
              existing, output, WriteSettings.DIRECTORY));
    }
  }
}
