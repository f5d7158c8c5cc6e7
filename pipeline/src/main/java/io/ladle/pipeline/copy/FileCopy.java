package io.ladle.pipeline.copy;

import io.ladle.pipeline.fetch.Checksum;
import io.ladle.pipeline.fetch.Fetcher;
import io.ladle.pipeline.fetch.StoredBytes;
import io.ladle.settings.LadleException;
import io.ladle.storage.Entry;
import io.ladle.storage.Location;
import io.ladle.storage.NoRangesException;
import io.ladle.storage.Retry;
import io.ladle.storage.StoppedException;
import io.ladle.storage.TransientException;
import io.ladle.storage.Upload;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One try at copying one file. Nothing gets its final name before the whole source has been read
 * and verified, so an archive lands with all its members or with none.
 */
final class FileCopy implements Closeable {
  /** Smaller files are quicker to fetch again than to look for. */
  private static final long WORTH_RESUMING = 4L << 20;

  private static final int SMALLEST_BUFFER = 8 << 10;
  private static final int LARGEST_BUFFER = 128 << 10;

  /** What the copies of one run have in common. */
  static final class Shared {
    final Fetcher fetcher;
    final Destination destination;
    final Names names;
    final Leftovers leftovers;
    final Progress progress;

    Shared(Fetcher fetcher, Destination destination, Leftovers leftovers, Progress progress) {
      this.fetcher = fetcher;
      this.destination = destination;
      this.names = new Names(destination);
      this.leftovers = leftovers;
      this.progress = progress;
    }
  }

  private final Shared run;
  private final Retry retry;
  private final Entry source;
  private final long owner;
  private final Map<Location, Upload> uploads = new LinkedHashMap<>();
  private final Set<String> members = new HashSet<>();
  private final List<Location> skippedFiles = new ArrayList<>();
  private @Nullable Location place;
  private byte[] buffer = {};
  private long bytes;

  FileCopy(Shared run, Entry source, long owner) {
    this.run = run;
    this.retry = run.fetcher.retry();
    this.source = source;
    this.owner = owner;
  }

  /**
   * @param file where it goes, or null for an archive
   * @param awaitTurn returns when this copy may show its files
   */
  CopyResult copy(@Nullable Location file, @Nullable Checksum checksum, Runnable awaitTurn)
      throws IOException {
    Upload.Options options = file == null ? null : admit(file);
    if (file != null && options == null) {
      return CopyResult.createCompleted(file, List.of(), skippedFiles, 0);
    }
    try (StoredBytes stored = run.fetcher.open(source, checksum)) {
      if (stored == null) {
        return CopyResult.MISSING;
      }
      buffer = bufferFor(stored.entry().size());
      if (file != null && options != null && isWorthResuming(stored.entry())) {
        writeResumably(file, options, stored);
      } else {
        try (InputStream metered = run.progress.meter(stored, 0, stored.entry().size())) {
          run.fetcher.unpack(
              source,
              metered,
              file == null || options == null
                  ? this::writeMember
                  : (name, content) -> write(create(file, options), content));
        }
      }
      stored.verify();
    }
    awaitTurn.run();
    retry.cancellation().check();
    for (Map.Entry<Location, Upload> upload : uploads.entrySet()) {
      upload.getValue().commit();
      run.leftovers.clear(upload.getKey());
    }
    Location shown = place == null || members.size() > 1 ? run.destination.folder() : place;
    return CopyResult.createCompleted(shown, List.copyOf(uploads.keySet()), skippedFiles, bytes);
  }

  private static byte[] bufferFor(long size) {
    long fitting = size == Entry.UNKNOWN_SIZE ? LARGEST_BUFFER : Math.max(size, SMALLEST_BUFFER);
    return new byte[(int) Math.min(fitting, LARGEST_BUFFER)];
  }

  private Upload.@Nullable Options admit(Location file) throws IOException {
    place = file;
    run.leftovers.lookBeside(file);
    Upload.Options options = run.destination.admit(file, source).orElse(null);
    if (options == null) {
      skippedFiles.add(file);
      run.leftovers.clear(file);
    }
    return options;
  }

  private void writeMember(String name, InputStream content) throws IOException {
    Location file = run.names.place(name);
    run.names.claim(file, owner);
    if (!members.add(file.store().nameRules().identity(file.path()))) {
      throw new IOException(source + " holds more than one member named " + name);
    }
    Upload.Options options = admit(file);
    if (options != null) {
      write(create(file, options), content);
    }
  }

  private boolean isWorthResuming(Entry found) {
    return found.size() >= WORTH_RESUMING
        && found.version() != null
        && run.destination.isResumable()
        && run.fetcher.isVerbatim(source);
  }

  private void writeResumably(Location file, Upload.Options options, StoredBytes stored)
      throws IOException {
    Entry found = stored.entry();
    Upload.Options resumable =
        options.resuming(
            run.names.owner(found.path() + " " + found.version()),
            run.leftovers.getStaleNames(file));
    Upload upload = create(file, resumable);
    try {
      if (upload.kept() > 0) {
        try {
          stored.continueAfter(upload);
          retry
              .log()
              .info(
                  "Going on with "
                      + source
                      + " after the "
                      + upload.kept()
                      + " bytes that an earlier run fetched");
        } catch (NoRangesException onlyWhole) {
          upload.close();
          upload = create(file, options);
        }
      }
      bytes = upload.kept();
      try (InputStream metered = run.progress.meter(stored, bytes, found.size())) {
        write(upload, metered);
      }
    } catch (IOException | StoppedException failure) {
      // What has arrived is still good if only the transfer failed, but not if the disk is full.
      if (bytes >= WORTH_RESUMING
          && (failure instanceof StoppedException
              || failure.getCause() instanceof TransientException)) {
        upload.suspend();
        run.leftovers.invalidateCleanDirectory();
      }
      throw failure;
    }
  }

  private Upload create(Location file, Upload.Options options) throws IOException {
    Upload upload = retry.call(() -> file.store().create(file.path(), options));
    uploads.put(file, upload);
    return upload;
  }

  private void write(Upload upload, InputStream content) throws IOException {
    try (OutputStream out = run.destination.encode(upload.out())) {
      for (int read = content.read(buffer); read >= 0; read = content.read(buffer)) {
        // A small download can unpack for a long time without touching the network.
        retry.cancellation().check();
        out.write(buffer, 0, read);
        bytes += read;
      }
    }
    upload.finish();
  }

  /** Removes whatever was not committed. */
  @Override
  public void close() {
    for (Upload upload : uploads.values()) {
      try {
        upload.close();
      } catch (IOException failure) {
        retry.log().info("A temporary file stays: " + LadleException.describe(failure));
      }
    }
  }
}
