package io.ladle.formats.parquet;

import io.ladle.storage.ScratchFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Accounts for the pages and dictionaries that one row group keeps in memory, against a limit for
 * all Parquet readers in the JVM. Columns that exceed the limit are spilled to its temporary file.
 */
final class PageBudget implements Closeable {
  private static final long LIMIT_BYTES = Runtime.getRuntime().maxMemory() / 4;
  private static final AtomicLong JVM_BYTES = new AtomicLong();

  private long reservedBytes;
  private @Nullable ScratchFile spillFile;

  /** Adds {@code deltaBytes}, which may be negative, and returns whether the total is in limit. */
  boolean adjustReservation(long deltaBytes) {
    reservedBytes += deltaBytes;
    return JVM_BYTES.addAndGet(deltaBytes) <= LIMIT_BYTES;
  }

  ScratchFile getSpillFile() {
    if (spillFile == null) {
      spillFile = new ScratchFile();
    }
    return spillFile;
  }

  @Override
  public void close() throws IOException {
    adjustReservation(-reservedBytes);
    if (spillFile != null) {
      spillFile.close();
    }
  }
}
