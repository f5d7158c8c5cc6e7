package io.ladle.storage;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/**
 * Gzip (RFC 1952) or zlib (RFC 1950) streams, any number in a row. The JDK's readers end silently
 * at a delayed, truncated or corrupt second member. Closing this stream leaves its source open.
 */
public final class InflatingInput extends BlockInputStream {
  private static final String TRUNCATED_MESSAGE = "The compressed data is truncated";
  private static final int BUFFER_SIZE = 64 * 1024;
  private static final int GZIP_MAGIC_AND_METHOD = 0x088b1f;
  private static final int HAS_HEADER_CRC = 2;
  private static final int HAS_EXTRA = 4;
  private static final int HAS_NAME = 8;
  private static final int HAS_COMMENT = 16;
  private static final int RESERVED_FLAGS = 0xe0;

  private final InputStream in;
  private final boolean gzip;
  private final Inflater inflater;
  private final CRC32 crc = new CRC32();
  private final ByteBuffer input = ByteBuffer.allocate(BUFFER_SIZE).limit(0);
  private boolean started;
  private boolean insideMember;

  private InflatingInput(InputStream in, boolean gzip) {
    this.in = in;
    this.gzip = gzip;
    this.inflater = new Inflater(gzip);
  }

  public static InputStream gzip(InputStream in) {
    return new InflatingInput(in, true);
  }

  public static InputStream zlib(InputStream in) {
    return new InflatingInput(in, false);
  }

  @Override
  protected int readBlock(byte[] bytes, int offset, int length) throws IOException {
    while (insideMember || startMember()) {
      int inflated = inflate(bytes, offset, length);
      if (inflater.finished()) {
        endMember();
      } else if (inflater.needsDictionary()) {
        throw new IOException("it needs a preset dictionary");
      } else if (inflated == 0 && !hasInput()) {
        throw new EOFException(TRUNCATED_MESSAGE);
      }
      if (inflated > 0) {
        return inflated;
      }
    }
    return -1;
  }

  private int inflate(byte[] bytes, int offset, int length) throws IOException {
    try {
      int inflated = inflater.inflate(bytes, offset, length);
      if (gzip) {
        crc.update(bytes, offset, inflated);
      }
      return inflated;
    } catch (DataFormatException damaged) {
      throw new IOException(damaged.getMessage(), damaged);
    }
  }

  private boolean startMember() throws IOException {
    if (started && atEnd()) {
      return false;
    }
    if (gzip) {
      skipGzipHeader();
    }
    inflater.reset();
    inflater.setInput(input);
    crc.reset();
    started = true;
    insideMember = true;
    return true;
  }

  /** No member starts with a zero, so zeros are padding. */
  private boolean atEnd() throws IOException {
    while (hasInput() && input.get(input.position()) == 0) {
      input.get();
    }
    return !hasInput();
  }

  private void skipGzipHeader() throws IOException {
    if (littleEndian(3) != GZIP_MAGIC_AND_METHOD) {
      throw new IOException(started ? "other bytes follow the gzip data" : "no gzip header");
    }
    int flags = littleEndian(1);
    if ((flags & RESERVED_FLAGS) != 0) {
      throw new IOException("unknown gzip flags");
    }
    skipInput(6);
    if ((flags & HAS_EXTRA) != 0) {
      skipInput(littleEndian(2));
    }
    for (int text : new int[] {HAS_NAME, HAS_COMMENT}) {
      boolean more = (flags & text) != 0;
      while (more) {
        more = littleEndian(1) != 0;
      }
    }
    if ((flags & HAS_HEADER_CRC) != 0) {
      skipInput(2);
    }
  }

  private void endMember() throws IOException {
    if (gzip
        && (littleEndian(4) != (int) crc.getValue()
            || littleEndian(4) != (int) inflater.getBytesWritten())) {
      throw new IOException("the checksum differs");
    }
    insideMember = false;
  }

  private void skipInput(int count) throws IOException {
    for (int i = 0; i < count; i++) {
      littleEndian(1);
    }
  }

  private int littleEndian(int size) throws IOException {
    int value = 0;
    for (int i = 0; i < size; i++) {
      if (!hasInput()) {
        throw new EOFException(TRUNCATED_MESSAGE);
      }
      value |= (input.get() & 0xff) << (8 * i);
    }
    return value;
  }

  /** Refills the buffer, which the inflater shares, if it is used up. */
  private boolean hasInput() throws IOException {
    if (!input.hasRemaining()) {
      input.position(0).limit(0);
      input.limit(Math.max(in.read(input.array(), 0, input.capacity()), 0));
    }
    return input.hasRemaining();
  }

  @Override
  public void close() {
    inflater.end();
  }
}
