package io.ladle.formats.columnar;

import io.ladle.formats.read.Source;
import io.ladle.storage.BlockInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file with its contents at the end, whose columns are fetched in few requests and bounded
 * memory.
 */
public final class RangedFile {
  private static final int TAIL_BYTES = 64 << 10;

  /** Reading over a gap of this size is quicker than another request. */
  private static final int SMALL_GAP = 64 << 10;

  private static final int SMALLEST_WINDOW = 16 << 10;
  private static final int LARGEST_REQUEST = 16 << 20;
  private static final long BUDGET = Math.min(128 << 20, Runtime.getRuntime().maxMemory() / 8);

  private final Source source;
  private final long size;
  private final byte[] tail;

  public RangedFile(Source source) {
    this.source = source;
    this.size = Damage.fromStore(source::size);
    this.tail = new byte[(int) Math.min(size, TAIL_BYTES)];
    fetch(size - tail.length, tail, tail.length);
  }

  private void fetch(long offset, byte[] into, int length) {
    Damage.fromStore(() -> {
      source.readFully(offset, into, 0, length);
      return into;
    });
  }

  public long size() {
    return size;
  }

  public byte[] read(long offset, long length) throws IOException {
    checkBounds(offset, length);
    byte[] bytes = Blocks.allocate(length);
    long tailStart = size - tail.length;
    int fetched = (int) Math.max(0, Math.min(length, tailStart - offset));
    fetch(offset, bytes, fetched);
    if (fetched < length) {
      System.arraycopy(
          tail, (int) (offset + fetched - tailStart), bytes, fetched, bytes.length - fetched);
    }
    return bytes;
  }

  /** A part of the file. Nothing is fetched before it is read. */
  public Range range(long offset, long length) throws IOException {
    checkBounds(offset, length);
    return new Range(offset, offset + length);
  }

  /**
   * Prepares ranges that are read side by side. Short ones are fetched whole, neighbours together.
   * Long ones share what is left of the memory, and are fetched a window at a time.
   */
  public void plan(List<Range> ranges) {
    int window = windowSize(ranges);
    List<Range> inOrder = new ArrayList<>(ranges);
    inOrder.sort(Comparator.comparingLong(range -> range.start));
    Request request = null;
    for (Range range : inOrder) {
      range.window = window;
      if (range.end - range.start > window) {
        request = null;
        continue;
      }
      if (request == null
          || range.start - request.end > SMALL_GAP
          || range.end - request.start > LARGEST_REQUEST) {
        request = new Request(range.start);
      }
      request.end = Math.max(request.end, range.end);
      range.request = request;
    }
  }

  /** The largest window with which all ranges together stay within the budget. */
  private static int windowSize(List<Range> ranges) {
    long[] lengths = ranges.stream().mapToLong(range -> range.end - range.start).sorted().toArray();
    long left = BUDGET;
    for (int i = 0; i < lengths.length; i++) {
      long evenPart = left / (lengths.length - i);
      if (lengths[i] > evenPart) {
        return (int) Math.max(SMALLEST_WINDOW, Math.min(evenPart, LARGEST_REQUEST));
      }
      left -= lengths[i];
    }
    return LARGEST_REQUEST;
  }

  private void checkBounds(long offset, long length) throws EOFException {
    if (offset < 0 || length < 0 || length > size - offset) {
      throw new EOFException();
    }
  }

  /** Bytes that are fetched once, for several ranges. */
  private final class Request {
    final long start;
    long end;
    byte @Nullable [] bytes;

    Request(long start) {
      this.start = start;
    }

    ByteBuffer slice(long from, long to) throws IOException {
      if (bytes == null) {
        bytes = read(start, end - start);
      }
      return ByteBuffer.wrap(bytes, (int) (from - start), (int) (to - from)).slice();
    }
  }

  /** One column's bytes in a row group or stripe. */
  public final class Range {
    private final long start;
    private final long end;
    private int window = LARGEST_REQUEST;
    private @Nullable Request request;

    private Range(long start, long end) {
      this.start = start;
      this.end = end;
    }

    /** The length of the window that starts so far into the range. */
    public long windowLength(long position) {
      return Math.min(end - start - position, window);
    }

    /** Fetches the window that starts so far into the range. */
    public ByteBuffer window(long position) throws IOException {
      return request == null
          ? ByteBuffer.wrap(read(start + position, windowLength(position)))
          : request.slice(start + position, end);
    }

    public InputStream stream() {
      return new BlockInputStream() {
        private ByteBuffer current = ByteBuffer.allocate(0);
        private long next;

        @Override
        protected int readBlock(byte[] bytes, int offset, int length) throws IOException {
          if (!current.hasRemaining()) {
            if (windowLength(next) == 0) {
              return -1;
            }
            current = window(next);
            next += current.remaining();
          }
          int count = Math.min(length, current.remaining());
          current.get(bytes, offset, count);
          return count;
        }
      };
    }
  }
}
