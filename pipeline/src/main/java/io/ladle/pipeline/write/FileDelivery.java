package io.ladle.pipeline.write;

import io.ladle.formats.codec.Compression;
import io.ladle.pipeline.Outcome;
import io.ladle.pipeline.Run;
import io.ladle.pipeline.copy.CopyItem;
import io.ladle.pipeline.copy.CopyResult;
import io.ladle.pipeline.copy.CopyResult.Status;
import io.ladle.pipeline.copy.ParallelCopy;
import io.ladle.pipeline.fetch.Fetcher;
import io.ladle.settings.Config;
import io.ladle.storage.Entry;
import io.ladle.storage.Stores;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Copies files into the target, many at once, and marks the end if every one arrived. */
public final class FileDelivery {
  /** Each bzip2 compressor holds about 8 MB. */
  private static final int MOST_BZIP2 = 8;

  private FileDelivery() {}

  /** Every file is tried. The outcome counts those that failed, which have been logged. */
  public static Outcome copy(
      Config config,
      Run run,
      Stores stores,
      Fetcher fetcher,
      SourceFiles.Finder finder,
      int parallel)
      throws IOException {
    Target target = new Target(config, stores);
    Compression compression = config.get(WriteSettings.COMPRESSION);
    int threads = compression == Compression.BZIP2 ? Math.min(parallel, MOST_BZIP2) : parallel;
    EncodedFolder destination = new EncodedFolder(target, fetcher, compression);
    DirectoryCache directoryCache = new DirectoryCache(destination.folder(), fetcher.retry());
    ParallelCopy copy =
        new ParallelCopy(
            run,
            fetcher,
            destination,
            threads,
            ParallelCopy.NO_RATE_LIMIT,
            ParallelCopy.Ending.NEVER);
    LongAdder written = new LongAdder();
    try (SourceFiles sources = new SourceFiles(finder, fetcher, target)) {
      SourceIndex sourceIndex = new SourceIndex(sources, destination, fetcher.retry());
      SupersededFiles supersededFiles =
          new SupersededFiles(target, destination, directoryCache, sourceIndex);
      new Preflight(target, destination, fetcher, directoryCache, supersededFiles).check(sources);
      boolean mayReplace =
          target.onDuplicate() != OnDuplicate.STOP && !directoryCache.isRootEmpty();
      target.removeMarker();
      if (mayReplace) {
        for (Iterator<Entry> markers = sources.streamSuccessMarkers().iterator();
            markers.hasNext(); ) {
          Entry marker = markers.next();
          supersededFiles.deleteStaleMarker(marker, copy.getNames().place(marker.relativePath()));
        }
      }
      BiConsumer<CopyItem, CopyResult> resultListener =
          (item, result) -> {
            written.add(result.landed().size());
            result.getTargetFiles().forEach(supersededFiles::addTargetFile);
          };
      copy.run(itemsOf(sources.streamDataFiles()), sources.count(), resultListener);
      if (copy.count(Status.FAILED) == 0) {
        if (mayReplace) {
          supersededFiles.resolveConflicts(copy.getNames());
        }
        copy.run(itemsOf(sources.streamSuccessMarkers()), sources.count(), resultListener);
      }
    }
    long failures = copy.count(Status.FAILED);
    run.log().info(copy.summary("written"));
    if (failures == 0) {
      target.writeMarker();
    }
    return new Outcome(failures, written.sum(), null, List.of());
  }

  private static Iterator<CopyItem> itemsOf(Stream<Entry> files) {
    return files.<CopyItem>map(file -> () -> file).iterator();
  }
}
