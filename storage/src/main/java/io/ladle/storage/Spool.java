package io.ladle.storage;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/** Bytes kept to be read again: in memory if they are few, else in a {@link ScratchFile}. */
public final class Spool implements Closeable {
  private static final int BLOCK = 256 * 1024;

  /** Writes a spool's content. */
  public interface Filler {
    void fill(OutputStream out) throws IOException;
  }

  private byte[] memory = {};
  private @Nullable ScratchFile file;
  private long size;

  private Spool() {}

  /** Reads the stream to its end, without closing it. */
  public static Spool of(InputStream in) throws IOException {
    return filledBy(in::transferTo);
  }

  public static Spool filledBy(Filler filler) throws IOException {
    Spool spool = new Spool();
    try {
      Overflow out = spool.new Overflow();
      filler.fill(out);
      out.finish();
      return spool;
    } catch (IOException | RuntimeException failure) {
      spool.close();
      throw failure;
    }
  }

  /** Buffers in memory up to {@link #BLOCK} bytes, and then writes to a file. */
  private final class Overflow extends OutputStream {
    private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();

    @Override
    public void write(int b) throws IOException {
      reserveBytes(1).write(b);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      reserveBytes(length).write(bytes, offset, length);
    }

    /** Returns the stream that takes the next {@code count} bytes. */
    private OutputStream reserveBytes(int count) throws IOException {
      size += count;
      if (file == null && size >= BLOCK) {
        file = new ScratchFile();
        buffer.writeTo(file);
        buffer.reset();
      }
      return file == null ? buffer : file;
    }

    void finish() {
      memory = buffer.toByteArray();
    }
  }

  public long size() {
    return size;
  }

  /** All the bytes. */
  public InputStream open() {
    return open(0, size);
  }

  /** A range of the bytes. Many may be open at once, and none needs closing. */
  public InputStream open(long offset, long length) {
    long count = RangeStream.length(offset, length, size);
    return file == null
        ? new ByteArrayInputStream(memory, (int) Math.min(offset, size), (int) count)
        : file.openRange(offset, offset + count);
  }

  /** A range of a channel, read without moving or closing it. */
  public static InputStream read(FileChannel channel, long offset, long end) {
    return new BlockInputStream() {
      private long position = offset;

      @Override
      protected int readBlock(byte[] buffer, int at, int count) throws IOException {
        int wanted = (int) Math.min(Math.min(count, BLOCK), end - position);
        int read = wanted == 0 ? -1 : channel.read(ByteBuffer.wrap(buffer, at, wanted), position);
        position += Math.max(read, 0);
        return read;
      }
    };
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
