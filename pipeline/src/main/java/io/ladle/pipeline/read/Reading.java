package io.ladle.pipeline.read;

import static java.util.Objects.requireNonNull;

import io.ladle.formats.BadRecord;
import io.ladle.formats.read.FieldPresence;
import io.ladle.formats.read.Format;
import io.ladle.formats.read.FormatReader;
import io.ladle.formats.read.Layout;
import io.ladle.formats.read.ReadOptions;
import io.ladle.formats.read.RowOutput;
import io.ladle.formats.read.RowSink;
import io.ladle.formats.read.SchemaHistory;
import io.ladle.pipeline.Copy;
import io.ladle.pipeline.Hops;
import io.ladle.pipeline.Row;
import io.ladle.pipeline.fetch.Fetcher;
import io.ladle.settings.Config;
import io.ladle.settings.LadleException;
import io.ladle.storage.Cancellation;
import io.ladle.storage.Log;
import io.ladle.storage.StoppedException;
import io.ladle.storage.Threads;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One copy of an input step at work, in three stages that overlap. A pool opens the next files, one
 * thread parses them in their order, and the host's thread lists them and writes the rows.
 */
final class Reading implements Closeable {
  private static final Object[] NO_VALUES = {};
  private static final int MAX_NOTICES = 20;

  /** Once this much is listed, opening more files early would only keep connections idle. */
  private static final long MAX_BYTES_AHEAD = 64 << 20;

  private static final long SHUTDOWN_MILLIS = 700;

  private final ReadOptions options;
  private final Hops hops;
  private final Cancellation cancellation;
  private final Log log;
  private final int maxFilesAhead;
  private final ExecutorService openers;
  private final ExecutorService parser = Executors.newSingleThreadExecutor(Threads.named("parse"));
  private final ExecutorService unpackers = Executors.newCachedThreadPool(Threads.named("unpack"));
  private final Batches batches;
  private final FormatReader reader;
  private final RowOutput output;
  private final Opener opener;
  private final Prefetcher prefetcher;
  private final StallMonitor monitor;
  private final int width;

  // The host's thread alone touches these.
  private final Set<String> notices = new HashSet<>();
  private int filesAhead;
  private long bytesAhead;
  private long filesRead;
  private long rejected;

  /** The parser's thread alone touches this. */
  private boolean failed;

  Reading(Config config, Fetcher fetcher, int parallel, Hops hops, StallMonitor monitor) {
    this.options = new ReadOptions(config);
    this.hops = hops;
    this.cancellation = fetcher.retry().cancellation();
    this.log = fetcher.retry().log();
    this.maxFilesAhead = 2 * parallel;
    // Only the file that is being parsed can use ranges, and small files need most of the requests.
    int spare = parallel >= 4 * Fetcher.REQUESTS_FOR_RANGES ? Fetcher.REQUESTS_FOR_RANGES : 0;
    fetcher.spare(spare);
    this.openers = Executors.newFixedThreadPool(parallel - spare, Threads.named("open"));
    this.batches = new Batches(cancellation);
    this.reader = options.format().newReader();
    this.output = new RowOutput(config, new Sink());
    this.opener = new Opener(fetcher, options, reader.isSplittable(options), unpackers, monitor);
    this.monitor = monitor;
    this.prefetcher = new Prefetcher(opener, fetcher.retry(), monitor, openers);
    this.width = new Layout(config).columns().size() + Hops.SPARE_SLOTS;
  }

  void run(Listing listing, Copy copy) throws IOException {
    output.shareSchemaHistory(
        copy.shared(SchemaHistory.class, SchemaHistory::new),
        copy.index() == 0 || copy.isClustered() || hops.hasInput());
    if (hops.hasInput()) {
      readForIncomingRows(listing);
    } else if (listing.fromRows().isPresent()) {
      throw new LadleException(
          listing.fromRows().get()
              + " takes the files from incoming rows, but no hop leads to this step");
    } else {
      try (Listing.Cursor files = Dealer.share(listing, opener, copy)) {
        readAll(files);
      }
    }
    copy.shared(FieldPresence.class, FieldPresence::new)
        .mergeAndValidate(reader.getFieldPresence(), copy.count());
    log.info(
        "Read "
            + batches.written()
            + " rows from "
            + filesRead
            + (filesRead == 1 ? " file" : " files")
            + (rejected > 0 ? "; " + rejected + " bad records went to the error hop" : ""));
  }

  void readAll(Listing.Cursor files) throws IOException {
    submitAll(files, NO_VALUES);
    drain();
    files.finish();
  }

  /** The host has shared the rows out among the copies already. */
  private void readForIncomingRows(Listing listing) throws IOException {
    long number = 0;
    for (@Nullable Object[] values = hops.read(); values != null; values = hops.read()) {
      Row row = new Row(hops.inputColumns(), values);
      number++;
      try (Listing.Cursor files =
          listing.fromRows().isPresent() ? listing.filesOf(row, number) : listing.ownFiles()) {
        submitAll(files, Arrays.copyOf(values, row.columns().size(), Object[].class));
      }
    }
    drain();
  }

  private void submitAll(Listing.Cursor files, @Nullable Object[] incoming) throws IOException {
    for (Listed listed = listNextFile(files); listed != null; listed = listNextFile(files)) {
      submit(listed, incoming);
      while (filesAhead >= maxFilesAhead
          || (filesAhead > 1 && bytesAhead > MAX_BYTES_AHEAD)
          || batches.isReady()) {
        batches.deliver(hops);
      }
    }
  }

  /** Listing can need a connection too. */
  private @Nullable Listed listNextFile(Listing.Cursor files) throws IOException {
    return monitor.trackCall(() -> Optional.ofNullable(files.next())).orElse(null);
  }

  private void drain() throws IOException {
    while (filesAhead > 0) {
      batches.deliver(hops);
    }
  }

  private void submit(Listed listed, @Nullable Object[] incoming) {
    filesAhead++;
    bytesAhead += listed.size();
    Prefetcher.Request request = listed.fault() == null ? prefetcher.submitFile(listed) : null;
    parser.execute(() -> {
      try (request) {
        if (!failed) {
          parse(listed, incoming, request);
        }
      } catch (Throwable failure) {
        failed = true;
        report(failure);
      }
    });
  }

  private void parse(
      Listed listed, @Nullable Object[] incoming, Prefetcher.@Nullable Request request)
      throws IOException {
    boolean found = false;
    if (request == null) {
      BadRecord fault = requireNonNull(listed.fault());
      batches.add(() -> reject(Arrays.copyOf(incoming, incoming.length + width), fault), 0);
    } else {
      try (Opener.Opened opened = request.takeFile()) {
        found =
            opener.read(
                opened,
                (source, path) -> {
                  log.detail("Reading " + source.location());
                  output.setFileStatus(opened.getStatus());
                  output.startFile(source.location(), path, incoming, Hops.SPARE_SLOTS);
                  reader.read(source, options, output);
                });
      }
    }
    boolean wasRead = found;
    batches.add(() -> finished(listed, wasRead), 0);
    batches.flush();
  }

  private void report(Throwable failure) {
    try {
      batches.add(
          () -> {
            throw Threads.rethrow(failure);
          },
          0);
      batches.flush();
    } catch (StoppedException nobodyListens) {
      log.detail("Reading ended: " + LadleException.describe(failure));
    }
  }

  private void finished(Listed listed, boolean wasRead) {
    filesAhead--;
    bytesAhead -= listed.size();
    if (wasRead) {
      filesRead++;
      if (listed.share.isFirst()
          && options.config().get(FileInput.RESULT_FILES)
          && options.format() != Format.LIST) {
        hops.addResultFile(listed.file().toString());
      }
    }
  }

  private void reject(@Nullable Object[] row, BadRecord record) {
    if (!hops.reject(row, record)) {
      throw new LadleException(record + ". To go on past bad records, give the step an error hop");
    }
    rejected++;
  }

  /** Ends whatever is still under way, which is nothing after a run that succeeded. */
  @Override
  public void close() {
    if (filesAhead > 0) {
      cancellation.cancel();
    }
    List<ExecutorService> pools = List.of(parser, openers, unpackers);
    pools.forEach(ExecutorService::shutdownNow);
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(SHUTDOWN_MILLIS);
    try {
      for (ExecutorService pool : pools) {
        pool.awaitTermination(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private final class Sink implements RowSink {
    @Override
    public void row(@Nullable Object[] row, long weight) {
      batches.add(row, weight);
    }

    @Override
    public void reject(@Nullable Object[] row, BadRecord record, long weight) {
      batches.add(() -> Reading.this.reject(row, record), weight);
    }

    @Override
    public void notice(String remark) {
      batches.add(
          () -> {
            if (notices.size() < MAX_NOTICES && notices.add(remark)) {
              log.info("In at least one file, " + remark);
            }
          },
          0);
    }
  }
}
