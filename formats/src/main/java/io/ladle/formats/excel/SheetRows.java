package io.ladle.formats.excel;

import io.ladle.formats.columnar.BadFile;
import io.ladle.formats.read.ReadOptions;
import io.ladle.formats.read.ReadSettings;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The rows of a sheet from the start row to the end row, without empty rows and the footer. */
final class SheetRows {
  private static final long MAX_LOOKAHEAD_BYTES = 64 << 20;

  private final Workbook.Sheet sheet;
  private final long startRow;
  private final long endRow;
  private final int footerRowCount;

  /** The rows that belong to the footer if the sheet ends here. */
  private final Deque<Cells> lookahead = new ArrayDeque<>();

  private long lookaheadBytes;
  private Cells reusableRow = new Cells();

  SheetRows(Workbook.Sheet sheet, ReadOptions options) {
    this.sheet = sheet;
    this.startRow = options.startRow();
    this.endRow = options.endRow();
    this.footerRowCount = options.config().get(ReadSettings.FOOTER_ROWS);
  }

  /** Returns the next row, which is valid until the next call, or null at the end. */
  @Nullable Cells readRow() throws IOException {
    while (sheet.next(reusableRow)) {
      if (reusableRow.rowNumber() < startRow || reusableRow.isBlank()) {
        continue;
      }
      if (footerRowCount > 0 && !rotateLookahead()) {
        continue;
      }
      return reusableRow.rowNumber() <= endRow ? reusableRow : null;
    }
    return null;
  }

  /** Enqueues the current row, and returns whether an earlier row has replaced it. */
  private boolean rotateLookahead() throws IOException {
    lookahead.add(reusableRow);
    lookaheadBytes += reusableRow.estimateBytes();
    if (lookaheadBytes > MAX_LOOKAHEAD_BYTES) {
      throw new BadFile(
          String.format(
              "the %d rows up to row %d need more than %d MiB of memory. Reduce %s",
              lookahead.size(),
              reusableRow.rowNumber(),
              MAX_LOOKAHEAD_BYTES >> 20,
              ReadSettings.FOOTER_ROWS));
    }
    if (lookahead.size() <= footerRowCount) {
      reusableRow = new Cells();
      return false;
    }
    reusableRow = lookahead.remove();
    lookaheadBytes -= reusableRow.estimateBytes();
    return true;
  }
}
