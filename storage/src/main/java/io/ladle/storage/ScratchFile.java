package io.ladle.storage;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * An append-only temporary file in {@code java.io.tmpdir}. Its content is encrypted with an {@link
 * EphemeralCipher}, so no plaintext reaches the disk. The operating system deletes it on {@link
 * #close} or when the process ends. The file is created when the write buffer first overflows.
 * After the last write, any number of threads may read.
 */
public final class ScratchFile extends OutputStream {
  private static final int BUFFER_BYTES = 64 << 10;

  private final EphemeralCipher cipher = new EphemeralCipher();
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private int bufferedBytes;
  private long writtenBytes;
  private @Nullable FileChannel channel;

  public long getSize() {
    return writtenBytes + bufferedBytes;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    for (int processedBytes = 0; processedBytes < length; ) {
      if (bufferedBytes == BUFFER_BYTES) {
        writeBuffer();
      }
      int count = Math.min(length - processedBytes, BUFFER_BYTES - bufferedBytes);
      System.arraycopy(bytes, offset + processedBytes, buffer, bufferedBytes, count);
      bufferedBytes += count;
      processedBytes += count;
    }
  }

  private void writeBuffer() throws IOException {
    cipher.applyKeystream(writtenBytes, buffer, 0, BUFFER_BYTES);
    try {
      if (channel == null) {
        channel =
            FileChannel.open(
                Files.createTempFile("ladle-", ".tmp"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
      }
      for (ByteBuffer remaining = ByteBuffer.wrap(buffer); remaining.hasRemaining(); ) {
        channel.write(remaining);
      }
    } catch (IOException e) {
      throw new IOException(
          "A temporary file in "
              + System.getProperty("java.io.tmpdir")
              + " (java.io.tmpdir) cannot be written: "
              + e.getMessage(),
          e);
    }
    writtenBytes += BUFFER_BYTES;
    bufferedBytes = 0;
  }

  /** Returns an unbuffered stream of bytes that have been written. It need not be closed. */
  public InputStream openRange(long start, long end) {
    return new BlockInputStream() {
      private long position = start;

      @Override
      protected int readBlock(byte[] bytes, int offset, int length) throws IOException {
        if (position >= end) {
          return -1;
        }
        int count =
            readAt(
                position,
                bytes,
                offset,
                (int) Math.min(Math.min(length, BUFFER_BYTES), end - position));
        position += count;
        return count;
      }
    };
  }

  private int readAt(long position, byte[] bytes, int offset, int length) throws IOException {
    if (channel == null || position >= writtenBytes) {
      System.arraycopy(buffer, (int) (position - writtenBytes), bytes, offset, length);
      return length;
    }
    int count = channel.read(ByteBuffer.wrap(bytes, offset, length), position);
    if (count < 0) {
      throw new EOFException("A temporary file in java.io.tmpdir was truncated at " + position);
    }
    cipher.applyKeystream(position, bytes, offset, count);
    return count;
  }

  @Override
  public void close() throws IOException {
    if (channel != null) {
      channel.close();
    }
  }
}
