package io.ladle.pipeline.copy;

import io.ladle.pipeline.Run;
import io.ladle.pipeline.copy.CopyResult.Status;
import io.ladle.pipeline.fetch.Checksum;
import io.ladle.pipeline.fetch.Fetcher;
import io.ladle.settings.LadleException;
import io.ladle.storage.ChangedException;
import io.ladle.storage.Entry;
import io.ladle.storage.Location;
import io.ladle.storage.Log;
import io.ladle.storage.Retry;
import io.ladle.storage.StoppedException;
import io.ladle.storage.http.UrlRedaction;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.time.Duration;
import java.util.Iterator;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Copies many files at once into one folder, logging its progress and failures. For one run. */
public final class ParallelCopy {
  /** When a failure ends the run. */
  public static final class Ending {
    /** Every item is tried. */
    public static final Ending NEVER = new Ending(failure -> false, false);

    private final Predicate<Throwable> ends;
    private final boolean inOrder;

    private Ending(Predicate<Throwable> ends, boolean inOrder) {
      this.ends = ends;
      this.inOrder = inOrder;
    }

    /** As if items ran one by one: all before the first such failure land, and none after it. */
    public static Ending inOrderAt(Predicate<Throwable> ends) {
      return new Ending(ends, true);
    }
  }

  public static final long NO_RATE_LIMIT = Long.MAX_VALUE;

  private static final Duration PROGRESS_EVERY = Duration.ofSeconds(5);
  private static final int LOGGED_FAILURES = 100;

  // The values in notLanded.
  private static final long FAILED = 1;
  private static final long MISSING = 2;

  private final Run run;
  private final Retry retry;
  private final int parallel;
  private final Ending ending;
  private final FileCopy.Shared shared;

  /** How each source ended that did not land, for later items that repeat it. */
  private final Fingerprints notLanded = new Fingerprints();

  /**
   * An early end cancels the fetcher's {@link Retry}, and so the stores that were opened with it.
   */
  public ParallelCopy(
      Run run,
      Fetcher fetcher,
      Destination destination,
      int parallel,
      long maxRate,
      Ending ending) {
    this.run = run;
    this.retry = fetcher.retry();
    this.parallel = parallel;
    this.ending = ending;
    this.shared =
        new FileCopy.Shared(
            fetcher,
            destination,
            new Leftovers(retry, run.environment().startedAt()),
            new Progress(retry.cancellation(), maxRate));
  }

  /**
   * Copies the items, and reports on each that was started, in order, from one thread at a time.
   *
   * @param total how many there are
   * @throws StoppedException on Stop
   */
  public <I extends CopyItem> void run(
      Iterator<I> items, long total, BiConsumer<I, CopyResult> report) {
    Iterator<OrderedWork.Job<Runnable>> jobs =
        new Iterator<>() {
          @Override
          public boolean hasNext() {
            return items.hasNext();
          }

          @Override
          public OrderedWork.Job<Runnable> next() {
            I item = items.next();
            return plan(item, result -> report.accept(item, result));
          }
        };
    new OrderedWork<>(jobs, parallel, retry.cancellation(), Runnable::run, shared.fetcher::spare)
        .run(PROGRESS_EVERY, () -> run.log().info(shared.progress.line(total)));
    run.cancellation().check();
  }

  public long count(Status status) {
    return shared.progress.countOf(status);
  }

  /** The line to end the log with. The verb stands for "copied". */
  public String summary(String verb) {
    return shared.progress.summary(verb) + ". Target: " + shared.destination.folder();
  }

  /** Returns the names that the items of this run have claimed. */
  public Names getNames() {
    return shared.names;
  }

  /** Names are claimed here, in the items' order, so that of two it is the second that fails. */
  private OrderedWork.Job<Runnable> plan(CopyItem item, Consumer<CopyResult> report) {
    try {
      Entry source = item.source();
      if (shared.fetcher.isSumFile(source)) {
        return turn -> () -> conclude(item, CopyResult.skipped(null), report);
      }
      Checksum checksum = item.checksum();
      Location file = shared.fetcher.resultPath(source).map(shared.names::place).orElse(null);
      long owner = shared.names.owner(item.identity() + "\n" + (file == null ? "" : file.path()));
      if (!(file == null ? shared.names.claimArchive(owner) : shared.names.claim(file, owner))) {
        return turn -> () -> conclude(item, repeat(source, owner, file), report);
      }
      return turn -> {
        CopyResult result = copy(source, file, checksum, owner, ending.inOrder ? turn : () -> {});

        return () -> {
          if (result.status() == Status.FAILED || result.status() == Status.MISSING) {
            notLanded.putIfAbsent(owner, result.status() == Status.FAILED ? FAILED : MISSING);
          }
          conclude(item, result, report);
        };
      };
    } catch (LadleException unusable) {
      return turn -> () -> conclude(item, CopyResult.failed(unusable), report);
    }
  }

  /** An item that repeats an earlier one is not fetched again, and shares its fate. */
  private CopyResult repeat(Entry source, long owner, @Nullable Location file) {
    long earlier = notLanded.get(owner);
    if (earlier == FAILED) {
      return CopyResult.failed(new LadleException(source + " failed earlier in this run"));
    }
    return earlier == MISSING
        ? CopyResult.MISSING
        : CopyResult.skipped(file == null ? shared.destination.folder() : file);
  }

  private CopyResult copy(
      Entry listed,
      @Nullable Location file,
      @Nullable Checksum checksum,
      long owner,
      Runnable awaitTurn) {
    try {
      Entry source = listed;
      for (int failures = 1; ; failures++) {
        try (FileCopy copy = new FileCopy(shared, source, owner)) {
          return copy.copy(file, checksum, awaitTurn);
        } catch (ChangedException changed) {
          retry.pause(failures, changed);
          source = listed.version() == null ? listed : refreshed(listed);
        }
      }
    } catch (LadleException failure) {
      return CopyResult.failed(failure);
    } catch (IOException | RuntimeException failure) {
      // Stop breaks connections, which is no fault of the file.
      return CopyResult.failed(
          retry.cancellation().isCancelled() ? new StoppedException() : naming(listed, failure));
    }
  }

  private static Throwable naming(Entry source, Exception failure) {
    String message = LadleException.describe(failure);
    return failure instanceof FileAlreadyExistsException || message.contains(source.toString())
        ? failure
        : new IOException(source + ": " + message, failure);
  }

  private Entry refreshed(Entry listed) throws IOException {
    return retry
        .call(() -> listed.store().stat(listed.path()))
        .map(listed::withStatusOf)
        .orElse(listed);
  }

  private void conclude(CopyItem item, CopyResult result, Consumer<CopyResult> report) {
    if (!(result.failure().orElse(null) instanceof StoppedException)) {
      shared.progress.count(result.status());
      result.error().ifPresent(error -> logFailure(item.label() + error));
      result
          .landed()
          .forEach(file ->
              run.log().detail(UrlRedaction.redactParameters(item.source() + " -> " + file)));
      if (result.failure().filter(ending.ends).isPresent()) {
        retry.cancellation().cancel();
      }
    }
    report.accept(result);
  }

  private void logFailure(String line) {
    long failures = count(Status.FAILED);
    run.log().write(failures <= LOGGED_FAILURES ? Log.Level.ERROR : Log.Level.DETAIL, line);
    if (failures == LOGGED_FAILURES) {
      run.log().error("Further failures are logged at the detailed level only");
    }
  }
}
