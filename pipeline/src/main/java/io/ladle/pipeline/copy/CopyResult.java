package io.ladle.pipeline.copy;

import io.ladle.settings.LadleException;
import io.ladle.storage.Location;
import io.ladle.storage.http.UrlRedaction;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What became of one {@link CopyItem}. */
public final class CopyResult {
  /** The kinds of end. */
  public enum Status {
    COPIED,
    SKIPPED,
    MISSING,
    FAILED
  }

  static final CopyResult MISSING =
      new CopyResult(Status.MISSING, null, List.of(), List.of(), 0, null);

  private final Status status;
  private final @Nullable Location place;
  private final List<Location> landed;
  private final List<Location> skippedFiles;
  private final long bytes;
  private final @Nullable Throwable failure;

  private CopyResult(
      Status status,
      @Nullable Location place,
      List<Location> landed,
      List<Location> skippedFiles,
      long bytes,
      @Nullable Throwable failure) {
    this.status = status;
    this.place = place;
    this.landed = landed;
    this.skippedFiles = skippedFiles;
    this.bytes = bytes;
    this.failure = failure;
  }

  /** The status is {@code SKIPPED} if there are skipped files and no written ones. */
  static CopyResult createCompleted(
      Location target, List<Location> writtenFiles, List<Location> skippedFiles, long bytes) {
    Status status =
        writtenFiles.isEmpty() && !skippedFiles.isEmpty() ? Status.SKIPPED : Status.COPIED;
    return new CopyResult(status, target, writtenFiles, skippedFiles, bytes, null);
  }

  /** For an MD5 file, or an item that repeats an earlier one. */
  static CopyResult skipped(@Nullable Location place) {
    return new CopyResult(Status.SKIPPED, place, List.of(), List.of(), 0, null);
  }

  public static CopyResult failed(Throwable failure) {
    return new CopyResult(Status.FAILED, null, List.of(), List.of(), 0, failure);
  }

  public Status status() {
    return status;
  }

  /** The file in the destination; for an archive of several files, the folder. */
  public Optional<Location> place() {
    return Optional.ofNullable(place);
  }

  /** The files that were written. */
  public List<Location> landed() {
    return landed;
  }

  /** Returns the files that were written, then those that were skipped because they exist. */
  public Stream<Location> getTargetFiles() {
    return Stream.concat(landed.stream(), skippedFiles.stream());
  }

  /** The size of the content that was written, before any compression or encryption. */
  public long bytes() {
    return bytes;
  }

  public Optional<Throwable> failure() {
    return Optional.ofNullable(failure);
  }

  public Optional<String> error() {
    return failure().map(LadleException::describe).map(UrlRedaction::redactParameters);
  }
}
