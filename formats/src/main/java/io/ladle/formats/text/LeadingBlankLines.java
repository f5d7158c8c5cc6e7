package io.ladle.formats.text;

import io.ladle.formats.read.ReadOptions;
import java.util.ArrayList;
import java.util.List;

/** Buffers the blank lines before the first record, which are rows if the file has one column. */
final class LeadingBlankLines {
  /** Consecutive equal lines, so that memory does not grow with their number. */
  private static final class RowRange {
    final byte[] text;
    final long firstRow;
    long lastRow;

    RowRange(byte[] text, long row) {
      this.text = text;
      this.firstRow = row;
      this.lastRow = row;
    }
  }

  private final boolean isEnabled;
  private final List<RowRange> ranges = new ArrayList<>();

  LeadingBlankLines(boolean isEnabled) {
    this.isEnabled = isEnabled;
  }

  void add(Tokenizer record, long row) {
    RowRange last = ranges.isEmpty() ? null : ranges.get(ranges.size() - 1);
    if (last != null && last.lastRow == row - 1 && record.matches(last.text)) {
      last.lastRow = row;
    } else if (isEnabled) {
      ranges.add(new RowRange(record.peek(record.getLength()), row));
    }
  }

  /** Emits the buffered lines as rows of one column. */
  void replay(DelimitedRecords records, ReadOptions options) {
    if (ranges.isEmpty()) {
      return;
    }
    Tokenizer record = DelimitedReader.tokenizer(options, Dialect.of(options.config()));
    for (RowRange range : ranges) {
      for (long row = range.firstRow; row <= Math.min(range.lastRow, options.endRow()); row++) {
        record.split(range.text, 0, range.text.length, row);
        if (!records.isBound()) {
          records.bind(record);
        }
        records.accept(record, row);
      }
    }
  }
}
