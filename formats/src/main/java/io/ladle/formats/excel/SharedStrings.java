package io.ladle.formats.excel;

import static java.util.Objects.requireNonNull;

import io.ladle.formats.columnar.BadFile;
import io.ladle.formats.columnar.Blocks;
import io.ladle.storage.ScratchFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The texts that cells refer to by number. The first ones stay in memory. The rest go to a
 * temporary file in blocks, and since writers number texts in order of first use, a sheet reads
 * those mostly in turn.
 */
final class SharedStrings implements Closeable {
  private static final long IN_MEMORY_BYTES = 16 << 20;
  private static final int STRING_OVERHEAD = 48;
  private static final int BLOCK_BYTES = 2048;
  private static final int CACHED_BLOCKS = 4096;
  private static final int MAX_COUNT = 100_000_000;

  private final List<String> inMemory = new ArrayList<>();
  private long memoryLeft;
  private int count;

  private @Nullable ScratchFile file;
  private long spilledBytes;
  private int blocks;
  private int[] firstInBlock = new int[64];
  private long[] blockStart = new long[64];
  private final byte[] @Nullable [] cache = new byte[CACHED_BLOCKS][];
  private final int[] cachedBlock = new int[CACHED_BLOCKS];

  SharedStrings() {
    this(IN_MEMORY_BYTES);
  }

  SharedStrings(long inMemoryBytes) {
    memoryLeft = inMemoryBytes;
  }

  void add(String text) throws IOException {
    if (count == MAX_COUNT) {
      throw new BadFile("it has more than " + MAX_COUNT + " shared strings");
    }
    memoryLeft -= STRING_OVERHEAD + 2L * text.length();
    if (memoryLeft >= 0) {
      inMemory.add(text);
    } else {
      spill(text.getBytes(StandardCharsets.UTF_8));
    }
    count++;
  }

  String get(int index) throws IOException {
    if (index < 0 || index >= count) {
      throw new BadFile("a cell refers to the text " + index + " of only " + count);
    }
    if (index < inMemory.size()) {
      return inMemory.get(index);
    }
    int found = Arrays.binarySearch(firstInBlock, 0, blocks, index);
    int block = found >= 0 ? found : -found - 2;
    ByteBuffer bytes = ByteBuffer.wrap(load(block));
    int position = 0;
    for (int skipped = firstInBlock[block]; skipped < index; skipped++) {
      position += Integer.BYTES + bytes.getInt(position);
    }
    return new String(
        bytes.array(), position + Integer.BYTES, bytes.getInt(position), StandardCharsets.UTF_8);
  }

  private void spill(byte[] text) throws IOException {
    if (blocks == 0 || spilledBytes + text.length - blockStart[blocks - 1] > BLOCK_BYTES) {
      if (blocks == firstInBlock.length) {
        firstInBlock = Arrays.copyOf(firstInBlock, 2 * blocks);
        blockStart = Arrays.copyOf(blockStart, 2 * blocks);
      }
      firstInBlock[blocks] = count;
      blockStart[blocks++] = spilledBytes;
    }
    if (file == null) {
      file = new ScratchFile();
    }
    file.write(ByteBuffer.allocate(Integer.BYTES).putInt(text.length).array());
    file.write(text);
    spilledBytes += Integer.BYTES + text.length;
  }

  private byte[] load(int block) throws IOException {
    int slot = block % CACHED_BLOCKS;
    byte[] cached = cache[slot];
    if (cached != null && cachedBlock[slot] == block) {
      return cached;
    }
    long end = block + 1 < blocks ? blockStart[block + 1] : spilledBytes;
    byte[] bytes =
        Blocks.read(
            requireNonNull(file).openRange(blockStart[block], end), end - blockStart[block]);
    // A longer block is one long text, and a cache full of those would not fit in memory.
    if (bytes.length <= 2 * BLOCK_BYTES) {
      cache[slot] = bytes;
      cachedBlock[slot] = block;
    }
    return bytes;
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
