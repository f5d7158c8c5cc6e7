package io.ladle.storage.s3;

import static java.util.Objects.requireNonNull;

import io.ladle.settings.LadleException;
import io.ladle.storage.BlockInputStream;
import io.ladle.storage.EphemeralCipher;
import io.ladle.storage.remote.Call;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;

/**
 * The bytes of one request, kept until the service has them. They stay in memory while the JVM's
 * allowance lasts, and the rest goes to an encrypted temporary file.
 */
final class Part implements Closeable {
  private static final int BLOCK_BYTES = 64 * 1024;
  private static final Semaphore ALLOWANCE = new Semaphore(48 * 1024 * 1024 / BLOCK_BYTES);

  private final List<byte[]> blocks = new ArrayList<>();

  /** Not a channel, which the interrupt that ends a timed-out try would close. */
  private @Nullable RandomAccessFile overflow;

  private @Nullable EphemeralCipher cipher;
  private @Nullable Path undeleted;

  /** Collects small writes on their way into the file. */
  private ByteBuffer tail = ByteBuffer.allocate(0);

  private long size;

  long size() {
    return size;
  }

  synchronized boolean isInMemory() {
    return overflow == null;
  }

  synchronized void write(byte[] bytes, int offset, int length) throws IOException {
    for (int done = 0; done < length; ) {
      if (!tail.hasRemaining()) {
        nextBlock();
      }
      int count = Math.min(length - done, tail.remaining());
      tail.put(bytes, offset + done, count);
      done += count;
      size += count;
    }
  }

  private void nextBlock() throws IOException {
    try {
      if (overflow != null) {
        requireNonNull(cipher)
            .applyKeystream(overflow.getFilePointer(), tail.array(), 0, BLOCK_BYTES);
        overflow.write(tail.array());
        tail.clear();
        return;
      }
      tail = ByteBuffer.allocate(BLOCK_BYTES);
      if (ALLOWANCE.tryAcquire()) {
        blocks.add(tail.array());
      } else {
        cipher = new EphemeralCipher();
        Path file = Files.createTempFile("ladle-part", ".tmp");
        overflow = new RandomAccessFile(file.toFile(), "rw");
        // Unix keeps a deleted file while it is open. Windows refuses, and must wait for close.
        undeleted = file.toFile().delete() ? null : file;
      }
    } catch (IOException failure) {
      throw new IOException(
          "Cannot keep a part of an upload in the temporary folder (java.io.tmpdir): "
              + LadleException.describe(failure),
          failure);
    }
  }

  /** The SDK reads it once to sign it, and once more for each try. */
  RequestBody body(String contentType) {
    return RequestBody.fromContentProvider(
        () -> new BufferedInputStream(new Bytes(), BLOCK_BYTES), size, contentType);
  }

  private synchronized int read(long position, byte[] buffer, int offset, int length)
      throws IOException {
    if (position >= size) {
      return -1;
    }
    long block = position / BLOCK_BYTES;
    int within = (int) (position % BLOCK_BYTES);
    int count = (int) Math.min(Math.min(length, BLOCK_BYTES - within), size - position);
    boolean last = block == (size - 1) / BLOCK_BYTES;
    if (last || block < blocks.size()) {
      System.arraycopy(
          last ? tail.array() : blocks.get((int) block), within, buffer, offset, count);
      return count;
    }
    RandomAccessFile file = requireNonNull(overflow);
    long filePosition = position - (long) blocks.size() * BLOCK_BYTES;
    file.seek(filePosition);
    file.readFully(buffer, offset, count);
    requireNonNull(cipher).applyKeystream(filePosition, buffer, offset, count);
    return count;
  }

  @Override
  public synchronized void close() throws IOException {
    ALLOWANCE.release(blocks.size());
    blocks.clear();
    tail = ByteBuffer.allocate(0);
    size = 0;
    if (overflow != null) {
      overflow.close();
    }
    if (undeleted != null) {
      Files.deleteIfExists(undeleted);
    }
  }

  private final class Bytes extends BlockInputStream {
    private long position;

    @Override
    protected int readBlock(byte[] buffer, int offset, int length) throws IOException {
      Call.progress();
      int count = Part.this.read(position, buffer, offset, length);
      position += Math.max(count, 0);
      return count;
    }
  }
}
