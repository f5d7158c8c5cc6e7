package io.ladle.pipeline.write;

import io.ladle.storage.Entry;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The user metadata of a copied file: {@code source-size=9;extension=.gz;source-version=DIGEST}.
 * Any attribute may be absent.
 */
final class CopyMetadata {
  private static final String SOURCE_SIZE = "source-size";
  private static final String EXTENSION = "extension";
  private static final String SOURCE_VERSION = "source-version";

  private final Entry targetFile;
  private final Map<String, String> attributes = new HashMap<>();

  CopyMetadata(Entry targetFile, String serialized) {
    this.targetFile = targetFile;
    for (String attribute : serialized.split(";", -1)) {
      int separator = attribute.indexOf('=');
      if (separator > 0) {
        attributes.put(attribute.substring(0, separator), attribute.substring(separator + 1));
      }
    }
  }

  /**
   * Returns the serialized metadata for a copy.
   *
   * @param extension what compression and encryption append to the name
   * @param versionDigest null if the source has no version
   */
  static String formatMetadata(long sourceSize, String extension, @Nullable String versionDigest) {
    StringJoiner serialized = new StringJoiner(";");
    serialized.add(SOURCE_SIZE + "=" + sourceSize).add(EXTENSION + "=" + extension);
    if (versionDigest != null) {
      serialized.add(SOURCE_VERSION + "=" + versionDigest);
    }
    return serialized.toString();
  }

  boolean isEmpty() {
    return attributes.isEmpty();
  }

  boolean hasVersionDigest() {
    return attributes.containsKey(SOURCE_VERSION);
  }

  Optional<String> getExtension() {
    return Optional.ofNullable(attributes.get(EXTENSION));
  }

  /**
   * Returns whether the target file is a copy of the source in its current state. Versions decide
   * where both are known, and modification times otherwise.
   *
   * @param verbatim whether a copy has the bytes of its source
   */
  boolean isCurrentCopyOf(Entry source, @Nullable String versionDigest, boolean verbatim) {
    boolean sizeMatches =
        verbatim
            ? targetFile.size() == source.size()
            : Long.toString(source.size()).equals(attributes.get(SOURCE_SIZE));
    if (!sizeMatches || source.size() == Entry.UNKNOWN_SIZE) {
      return false;
    }
    String recordedDigest = attributes.get(SOURCE_VERSION);
    return recordedDigest != null
        ? recordedDigest.equals(versionDigest)
        : isBefore(source.getLastModified(), targetFile.getLastModified());
  }

  private static boolean isBefore(@Nullable Instant sourceTime, @Nullable Instant targetTime) {
    if (sourceTime == null || targetTime == null) {
      return false;
    }
    // HTTP, S3 and SFTP truncate modification times to seconds.
    boolean isWholeSecond = sourceTime.truncatedTo(ChronoUnit.SECONDS).equals(sourceTime);
    return sourceTime.plusSeconds(isWholeSecond ? 1 : 0).isBefore(targetTime);
  }
}
