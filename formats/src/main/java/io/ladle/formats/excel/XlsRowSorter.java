package io.ladle.formats.excel;

import io.ladle.formats.columnar.Blocks;
import io.ladle.storage.BlockInputStream;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.poi.hssf.record.BOFRecord;
import org.apache.poi.hssf.record.ContinueRecord;
import org.apache.poi.hssf.record.EOFRecord;
import org.apache.poi.util.IOUtils;
import org.apache.poi.util.LittleEndian;

/**
 * The cell records of an xls sheet in row order, followed by an EOF record, for a sheet that stores
 * them in another order. Each pass over the sheet collects as many rows as fit in one batch.
 */
final class XlsRowSorter extends BlockInputStream {
  private static final int MAX_ROWS = 1 << 16;
  private static final int HEADER_BYTES = 4;
  private static final int BATCH_BYTES = 8 << 20;

  /** Opens the workbook stream at the sheet's BOF record. */
  interface SheetOpener {
    InputStream openSheet() throws IOException;
  }

  private interface RecordVisitor {
    void visitRecord(int rowIndex, byte[] bytes, int offset, int length);
  }

  private final SheetOpener opener;
  private final int[] bytesByRow = new int[MAX_ROWS];
  private ByteBuffer batch = ByteBuffer.allocate(0);
  private int nextRowIndex;

  XlsRowSorter(SheetOpener opener) throws IOException {
    this.opener = opener;
    scanCells(openBuffered(), (rowIndex, bytes, offset, length) -> bytesByRow[rowIndex] += length);
  }

  /**
   * Reads a sheet from its BOF record to its EOF record, and returns whether it needs no sorting.
   */
  static boolean isInRowOrder(BufferedInputStream sheet) throws IOException {
    return scanCells(sheet, (rowIndex, bytes, offset, length) -> {});
  }

  /**
   * Visits the cell records and their text records, and returns whether they are in row order. It
   * leaves the stream after the sheet's EOF record.
   */
  private static boolean scanCells(BufferedInputStream in, RecordVisitor visitor)
      throws IOException {
    byte[] chunk = new byte[HEADER_BYTES + Character.MAX_VALUE];
    boolean ordered = true;
    boolean belongsToCell = false;
    int rowIndex = 0;
    // An embedded chart has BOF and EOF records, and cells, of its own.
    int depth = 0;
    do {
      in.mark(chunk.length);
      int limit = in.readNBytes(chunk, 0, chunk.length);
      int offset = 0;
      for (int size = getRecordSize(chunk, offset, limit); size > 0; ) {
        int type = LittleEndian.getUShort(chunk, offset);
        depth += type == BOFRecord.sid ? 1 : type == EOFRecord.sid ? -1 : 0;
        boolean isCell = depth == 1 && XlsSheet.isCell(type);
        if (isCell) {
          int previousRowIndex = rowIndex;
          rowIndex = LittleEndian.getUShort(chunk, offset + HEADER_BYTES);
          ordered &= rowIndex >= previousRowIndex;
        }
        belongsToCell =
            isCell
                || (depth == 1 && XlsSheet.isFormulaText(type))
                || (belongsToCell && type == ContinueRecord.sid);
        if (belongsToCell) {
          visitor.visitRecord(rowIndex, chunk, offset, size);
        }
        offset += size;
        size = depth > 0 ? getRecordSize(chunk, offset, limit) : 0;
      }
      if (offset == 0) {
        throw new EOFException();
      }
      in.reset();
      IOUtils.skipFully(in, offset);
    } while (depth > 0);
    return ordered;
  }

  /** Returns the size of a record with its header, or 0 if it extends past {@code limit}. */
  private static int getRecordSize(byte[] chunk, int offset, int limit) {
    if (limit - offset < HEADER_BYTES) {
      return 0;
    }
    int size = HEADER_BYTES + LittleEndian.getUShort(chunk, offset + Short.BYTES);
    return size <= limit - offset ? size : 0;
  }

  private BufferedInputStream openBuffered() throws IOException {
    return new BufferedInputStream(opener.openSheet());
  }

  @Override
  protected int readBlock(byte[] bytes, int offset, int length) throws IOException {
    while (!batch.hasRemaining()) {
      if (nextRowIndex == MAX_ROWS) {
        return -1;
      }
      batch = collectBatch();
    }
    int count = Math.min(length, batch.remaining());
    batch.get(bytes, offset, count);
    return count;
  }

  /** POI's record reader asks this before it reads a header. */
  @Override
  public int available() {
    return nextRowIndex < MAX_ROWS ? Integer.MAX_VALUE : batch.remaining();
  }

  /** A counting sort of the next rows. */
  private ByteBuffer collectBatch() throws IOException {
    int firstRowIndex = nextRowIndex;
    int[] offsetByRow = new int[MAX_ROWS];
    Arrays.fill(offsetByRow, -1);
    long size = 0;
    while (nextRowIndex < MAX_ROWS
        && (nextRowIndex == firstRowIndex || size + bytesByRow[nextRowIndex] <= BATCH_BYTES)) {
      offsetByRow[nextRowIndex] = (int) size;
      size += bytesByRow[nextRowIndex++];
    }
    boolean isLast = nextRowIndex == MAX_ROWS;
    byte[] sorted = Blocks.allocate(size + (isLast ? HEADER_BYTES : 0));
    scanCells(
        openBuffered(),
        (rowIndex, bytes, offset, length) -> {
          if (offsetByRow[rowIndex] >= 0) {
            System.arraycopy(bytes, offset, sorted, offsetByRow[rowIndex], length);
            offsetByRow[rowIndex] += length;
          }
        });
    if (isLast) {
      LittleEndian.putShort(sorted, (int) size, EOFRecord.sid);
    }
    return ByteBuffer.wrap(sorted);
  }
}
