package io.ladle.formats.text;

import io.ladle.formats.read.ReadOptions;
import io.ladle.formats.read.ReadSettings;
import io.ladle.settings.LadleException;
import io.ladle.storage.BlockInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Delimited text as UTF-8, up to the start of its footer. It tokenizes ahead of its reader, and
 * withholds the last {@code footer_rows} records that are neither empty nor comments.
 */
final class FooterFilter extends BlockInputStream {
  private final Tokenizer tokenizer;
  private final int footerRowCount;
  private final int maxFooterSize;
  private final Deque<Long> withheldOffsets = new ArrayDeque<>();

  /** The text from {@link #readOffset} to the end of the tokenizer's record. */
  private ByteBuffer pending = ByteBuffer.allocate(0);

  private long readOffset;

  /** The text before this offset is not part of the footer. */
  private long releasedOffset;

  FooterFilter(InputStream text, ReadOptions options, Dialect dialect) throws IOException {
    footerRowCount = options.config().get(ReadSettings.FOOTER_ROWS);
    maxFooterSize = options.config().get(ReadSettings.MAX_RECORD_SIZE);
    tokenizer = DelimitedReader.tokenizer(options, dialect);
    tokenizer.open(text, options.encoding());
  }

  @Override
  protected int readBlock(byte[] target, int offset, int length) throws IOException {
    while (releasedOffset - readOffset < length && tokenizer.nextLenient()) {
      withholdRecord();
    }
    int count = (int) Math.min(length, releasedOffset - readOffset);
    pending.get(target, offset, count);
    readOffset += count;
    return count == 0 ? -1 : count;
  }

  private void withholdRecord() {
    append(tokenizer.getRawBytes());
    if (!tokenizer.isOnlyDelimiters() && !tokenizer.isBlank() && !tokenizer.isComment()) {
      withheldOffsets.add(tokenizer.offset());
      if (withheldOffsets.size() > footerRowCount) {
        withheldOffsets.remove();
      }
    }
    releasedOffset =
        withheldOffsets.isEmpty() ? tokenizer.getEndOffset() : withheldOffsets.element();
    if (tokenizer.offset() - releasedOffset > maxFooterSize) {
      throw new LadleException(
          "the rows before line "
              + tokenizer.line()
              + " that may belong to the footer exceed "
              + maxFooterSize
              + " bytes. Lower "
              + ReadSettings.FOOTER_ROWS
              + " or raise "
              + ReadSettings.MAX_RECORD_SIZE);
    }
  }

  private void append(ByteBuffer bytes) {
    if (pending.capacity() - pending.limit() < bytes.remaining()) {
      int size = pending.remaining() + bytes.remaining();
      pending =
          size <= pending.capacity() / 2
              ? pending.compact().flip()
              : ByteBuffer.allocate(Math.max(size, 2 * size)).put(pending).flip();
    }
    int position = pending.position();
    int end = pending.limit();
    pending.limit(end + bytes.remaining()).position(end).put(bytes).position(position);
  }
}
