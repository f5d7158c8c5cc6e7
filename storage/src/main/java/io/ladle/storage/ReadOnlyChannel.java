package io.ladle.storage;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;

/**
 * A buffered channel over byte ranges, for libraries that would otherwise need a plaintext file. It
 * is a {@link FileChannel} because POI accepts no other channel. For one thread at a time.
 */
public final class ReadOnlyChannel extends FileChannel {
  private static final int BUFFER_BYTES = 16 << 10;

  /** Opens a range that is within the channel's size. */
  public interface RangeOpener {
    InputStream openRange(long offset, long length) throws IOException;
  }

  private final long size;
  private final RangeOpener opener;
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private long bufferStart;
  private int bufferLength;
  private long position;

  public ReadOnlyChannel(long size, RangeOpener opener) {
    this.size = size;
    this.opener = opener;
  }

  @Override
  public int read(ByteBuffer target, long offset) throws IOException {
    if (offset < 0) {
      throw new IOException("Negative file offset " + offset);
    }
    if (offset >= size) {
      return -1;
    }
    long next = offset;
    while (target.hasRemaining() && next < size) {
      if (next < bufferStart || next >= bufferStart + bufferLength) {
        fillBuffer(next);
      }
      int index = (int) (next - bufferStart);
      int count = Math.min(target.remaining(), bufferLength - index);
      target.put(buffer, index, count);
      next += count;
    }
    return (int) (next - offset);
  }

  @Override
  public int read(ByteBuffer target) throws IOException {
    int count = read(target, position);
    position += Math.max(count, 0);
    return count;
  }

  @Override
  public long read(ByteBuffer[] targets, int offset, int length) {
    throw new UnsupportedOperationException();
  }

  private void fillBuffer(long offset) throws IOException {
    bufferStart = offset - offset % BUFFER_BYTES;
    bufferLength = 0;
    int length = (int) Math.min(BUFFER_BYTES, size - bufferStart);
    try (InputStream in = opener.openRange(bufferStart, length)) {
      if (in.readNBytes(buffer, 0, length) < length) {
        throw new EOFException();
      }
    }
    bufferLength = length;
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public FileChannel position(long newPosition) {
    position = newPosition;
    return this;
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public int write(ByteBuffer source) {
    throw new NonWritableChannelException();
  }

  @Override
  public int write(ByteBuffer source, long offset) {
    throw new NonWritableChannelException();
  }

  @Override
  public long write(ByteBuffer[] sources, int offset, int length) {
    throw new NonWritableChannelException();
  }

  @Override
  public FileChannel truncate(long newSize) {
    throw new NonWritableChannelException();
  }

  @Override
  public long transferFrom(ReadableByteChannel source, long offset, long count) {
    throw new NonWritableChannelException();
  }

  @Override
  public long transferTo(long offset, long count, WritableByteChannel target) {
    throw new UnsupportedOperationException();
  }

  @Override
  public MappedByteBuffer map(MapMode mode, long offset, long length) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileLock lock(long offset, long length, boolean shared) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileLock tryLock(long offset, long length, boolean shared) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void force(boolean metadata) {}

  @Override
  protected void implCloseChannel() {}
}
