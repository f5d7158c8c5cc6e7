package io.ladle.pipeline.read;

import io.ladle.storage.BlockInputStream;
import io.ladle.storage.Retry;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Tracks how long the copies of a step have been waiting for the files that they are parsing, and
 * how many connections they hold. Thread-safe.
 */
final class StallMonitor {
  private final Map<Thread, Long> startNanosByThread = new ConcurrentHashMap<>();
  private final AtomicInteger connectionCount = new AtomicInteger();

  /** Runs a call that blocks the step until a store responds. */
  <T> T trackCall(Retry.Attempt<T> call) throws IOException {
    startNanosByThread.put(Thread.currentThread(), System.nanoTime());
    try {
      return call.run();
    } finally {
      startNanosByThread.remove(Thread.currentThread());
    }
  }

  /** Returns a stream that tracks each read of {@code source}. */
  InputStream trackReads(InputStream source) {
    return new BlockInputStream() {
      @Override
      protected int readBlock(byte[] buffer, int offset, int length) throws IOException {
        return trackCall(() -> source.read(buffer, offset, length));
      }

      @Override
      public void close() throws IOException {
        source.close();
      }
    };
  }

  /** Returns whether any tracked call has been blocked for longer than {@code duration}. */
  boolean isStalledFor(Duration duration) {
    long now = System.nanoTime();
    return startNanosByThread.values().stream().anyMatch(start -> now - start > duration.toNanos());
  }

  void addConnections(int delta) {
    connectionCount.addAndGet(delta);
  }

  boolean hasConnections() {
    return connectionCount.get() > 0;
  }
}
