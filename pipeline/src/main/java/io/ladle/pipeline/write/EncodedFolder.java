package io.ladle.pipeline.write;

import io.ladle.formats.codec.Compression;
import io.ladle.pipeline.copy.Destination;
import io.ladle.pipeline.fetch.Fetcher;
import io.ladle.settings.LadleException;
import io.ladle.storage.Entry;
import io.ladle.storage.Location;
import io.ladle.storage.Store;
import io.ladle.storage.Upload;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The target as the parallel copy sees it: it compresses, encrypts and knows duplicates. */
final class EncodedFolder implements Destination {
  private final Target target;
  private final Fetcher fetcher;
  private final Compression compression;
  private final String extension;

  EncodedFolder(Target target, Fetcher fetcher, Compression compression) {
    this.target = target;
    this.fetcher = fetcher;
    this.compression = compression;
    this.extension = compression.extension() + target.encryptedExtension();
  }

  @Override
  public Location folder() {
    return target.locate("");
  }

  @Override
  public String storedPath(String contentPath) {
    String path = contentPath + extension;
    if (target.isMarker(path)) {
      throw new LadleException(
          "A copied file would pass for the marker " + path + ": change " + WriteSettings.MARKER);
    }
    return path;
  }

  @Override
  public OutputStream encode(OutputStream out) throws IOException {
    return compression.compress(target.encrypt(out));
  }

  @Override
  public Optional<Upload.Options> admit(Location file, Entry source) throws IOException {
    boolean keepsSize = extension.isEmpty() && fetcher.isVerbatim(source);
    boolean skips = target.onDuplicate() == OnDuplicate.SKIP;
    if (keepsSize && !skips) {
      // Metadata would cost a request for each file on HDFS.
      return Optional.of(target.options());
    }
    Entry current =
        source.size() != Entry.UNKNOWN_SIZE
            ? source
            : stat(source.store(), source.path()).orElse(source);
    String version = current.version();
    String versionDigest = version == null ? null : target.digestWithKey(version);
    Entry present = skips ? stat(file.store(), file.path()).orElse(null) : null;
    if (present != null && isCurrentCopy(present, current, versionDigest, keepsSize)) {
      return Optional.empty();
    }
    return Optional.of(
        target
            .options()
            .withNote(CopyMetadata.formatMetadata(current.size(), extension, versionDigest)));
  }

  /** Only the digest identifies the key, so an encrypted file without one is never current. */
  private boolean isCurrentCopy(
      Entry file, Entry source, @Nullable String versionDigest, boolean verbatim)
      throws IOException {
    CopyMetadata metadata = readMetadata(file);
    return (metadata.hasVersionDigest() || target.encryptedExtension().isEmpty())
        && metadata.isCurrentCopyOf(source, versionDigest, verbatim);
  }

  /** Returns what compression and encryption append to each name. */
  String getExtension() {
    return extension;
  }

  Optional<Entry> stat(Store store, String path) throws IOException {
    return fetcher.retry().call(() -> store.stat(path)).filter(found -> !found.isFolder());
  }

  CopyMetadata readMetadata(Entry file) throws IOException {
    return new CopyMetadata(file, fetcher.retry().call(() -> file.store().note(file)).orElse(""));
  }
}
