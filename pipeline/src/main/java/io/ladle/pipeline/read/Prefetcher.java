package io.ladle.pipeline.read;

import io.ladle.storage.Entry;
import io.ladle.storage.Retry;
import io.ladle.storage.Threads;
import io.ladle.storage.TransientException;
import io.ladle.storage.remote.Causes;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/**
 * Opens files before the parser needs them. A large file keeps its connection until it is parsed,
 * so under a server's connection limit the later files can starve the current one.
 *
 * <p>When the current file stalls, the later files therefore close their connections and are
 * deferred: the parser opens each again when it needs it, and prefetching pauses until all are
 * read.
 */
final class Prefetcher {
  private static final long POLL_MILLIS = 100;

  /** The stall after which a file is deferred if a second request for it is cheap. */
  private static final Duration SHORT_STALL = Duration.ofSeconds(1);

  /** The same for a generated response or a signed URL, and at most half of the timeout. */
  private static final Duration LONG_STALL = Duration.ofSeconds(10);

  private final Opener opener;
  private final Retry retry;
  private final StallMonitor monitor;
  private final Executor threads;
  private final Duration longStall;

  /** The files that a thread is opening or keeping open. */
  private int activeCount;

  private int deferredCount;

  /**
   * @param threads a thread stays with its connection, so their number bounds the connections
   */
  Prefetcher(Opener opener, Retry retry, StallMonitor monitor, Executor threads) {
    this.opener = opener;
    this.retry = retry;
    this.monitor = monitor;
    this.threads = threads;
    Duration halfTimeout = retry.timeout().dividedBy(2);
    this.longStall = halfTimeout.compareTo(LONG_STALL) < 0 ? halfTimeout : LONG_STALL;
  }

  /** Starts opening a file. The parser must take the files in this order. */
  Request submitFile(Listed listed) {
    Request request = new Request(listed);
    threads.execute(request::prefetchFile);
    return request;
  }

  /** One file. Its flags are guarded by the prefetcher's monitor. */
  final class Request implements AutoCloseable {
    private final Listed listed;
    private final CompletableFuture<Opener.Opened> result = new CompletableFuture<>();
    private final CountDownLatch closed = new CountDownLatch(1);
    private boolean isCurrent;
    private boolean isDeferred;

    private Request(Listed listed) {
      this.listed = listed;
    }

    /**
     * Makes this the current file and returns it. The caller closes the file, then this request.
     */
    Opener.Opened takeFile() throws IOException {
      synchronized (Prefetcher.this) {
        isCurrent = true;
        if (deferredCount > 0) {
          Prefetcher.this.notifyAll();
        }
      }
      monitor.trackCall(() -> Threads.await(result.handle((opened, failure) -> true)));
      synchronized (Prefetcher.this) {
        if (!isDeferred) {
          return Threads.await(result);
        }
        while (activeCount > 0) {
          retry.cancellation().waitOn(Prefetcher.this, POLL_MILLIS);
        }
      }
      return monitor.trackCall(() -> opener.open(listed));
    }

    private void prefetchFile() {
      try {
        waitUntilAllowed();
        try (Opener.Opened opened = opener.open(listed)) {
          // The parser may close the file as soon as it has the result.
          boolean holdsConnection = opened.holdsConnection();
          result.complete(opened);
          if (holdsConnection) {
            holdConnection(opened.getStatus());
          }
        } finally {
          synchronized (Prefetcher.this) {
            activeCount--;
            Prefetcher.this.notifyAll();
          }
        }
      } catch (Throwable failure) {
        reportFailure(failure);
      }
    }

    private void waitUntilAllowed() {
      synchronized (Prefetcher.this) {
        while (deferredCount > 0 && !isCurrent) {
          retry.cancellation().waitOn(Prefetcher.this, POLL_MILLIS);
        }
        activeCount++;
      }
    }

    /** Returns once the file has been parsed or deferred. */
    private void holdConnection(Entry file) throws InterruptedException {
      boolean isRepeatable = file.version() != null && file.store().gainsByRanges(file);
      monitor.addConnections(1);
      try {
        boolean isDone = false;
        while (!isDone) {
          isDone =
              deferIfStalled(isRepeatable ? SHORT_STALL : longStall)
                  || closed.await(POLL_MILLIS, TimeUnit.MILLISECONDS);
        }
      } finally {
        monitor.addConnections(-1);
      }
    }

    private boolean deferIfStalled(Duration maxStall) {
      synchronized (Prefetcher.this) {
        if (!isCurrent && (deferredCount > 0 || monitor.isStalledFor(maxStall))) {
          deferFile();
        }
        return isDeferred;
      }
    }

    /** The step's own connections may have caused a transient failure, which is then not final. */
    private void reportFailure(Throwable failure) {
      synchronized (Prefetcher.this) {
        if (!result.isDone()
            && Causes.include(failure, TransientException.class)
            && (deferredCount > 0 || monitor.hasConnections())) {
          deferFile();
        }
      }
      result.completeExceptionally(failure);
    }

    private void deferFile() {
      isDeferred = true;
      deferredCount++;
    }

    @Override
    public void close() {
      closed.countDown();
      synchronized (Prefetcher.this) {
        if (isDeferred && --deferredCount == 0) {
          Prefetcher.this.notifyAll();
        }
      }
    }
  }
}
