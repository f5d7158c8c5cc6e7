package io.ladle.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.storage.BlockInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Keeps the last bytes that a streaming parser has read, so that errors can quote them. */
final class RecentBytes extends BlockInputStream {
  /** Twice the parser's read-ahead. */
  private static final int CAPACITY = 16 * 1024;

  private final byte[] ringBuffer = new byte[CAPACITY];
  private InputStream in = InputStream.nullInputStream();
  private long endOffset;

  /** Resets the buffer and reads from {@code utf8}. */
  void open(InputStream utf8) {
    in = utf8;
    endOffset = 0;
  }

  @Override
  protected int readBlock(byte[] target, int offset, int length) throws IOException {
    int index = (int) (endOffset % CAPACITY);
    int count = in.read(target, offset, Math.min(length, CAPACITY - index));
    if (count > 0) {
      System.arraycopy(target, offset, ringBuffer, index, count);
      endOffset += count;
    }
    return count;
  }

  /** Returns the part of the text between two offsets that is still buffered. */
  String getText(long from, long to) {
    long start = Math.max(from, Math.max(0, endOffset - CAPACITY));
    byte[] bytes = new byte[(int) Math.max(0, Math.min(to, endOffset) - start)];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = ringBuffer[(int) ((start + i) % CAPACITY)];
    }
    return new String(bytes, UTF_8);
  }
}
