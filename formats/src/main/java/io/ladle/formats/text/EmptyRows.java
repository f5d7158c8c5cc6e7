package io.ladle.formats.text;

import io.ladle.formats.read.ReadOptions;
import io.ladle.formats.read.ReadSettings;
import io.ladle.formats.read.ReadSettings.SkippedRows;
import io.ladle.formats.read.RowBuilder;
import io.ladle.formats.read.RowOutput;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * A file's records of only delimiters. A database exports a row of nulls so, and a spreadsheet pads
 * its table so. Only what follows them tells which they are, so they may have to wait for it.
 */
final class EmptyRows {
  /** Consecutive rows, so that millions take no memory. */
  private static final class Run {
    final long first;
    long last;

    Run(long first) {
      this.first = first;
      this.last = first;
    }
  }

  private final RowOutput output;
  private final boolean skipsAll;
  private final boolean mayBeSheet;
  private final Deque<Run> waiting = new ArrayDeque<>();
  private boolean hasSkipped;
  private boolean hasKept;

  EmptyRows(ReadOptions options, RowOutput output) {
    this.output = output;
    this.skipsAll = options.config().get(ReadSettings.SKIP_EMPTY_ROWS) == SkippedRows.ALL;
    this.mayBeSheet = options.hasHeader() || options.startRow() > 1;
  }

  /** Whether such a record may be anything but an ordinary one. */
  static boolean areSpecial(ReadOptions options) {
    return options.config().isShown(ReadSettings.SKIP_EMPTY_ROWS)
        && options.config().get(ReadSettings.SKIP_EMPTY_ROWS) != SkippedRows.NONE;
  }

  /**
   * @param fits whether the record has a width that a row may have
   */
  void add(Tokenizer record, long rowNumber, boolean fits, RowBuilder rows) {
    if (skipsAll || !fits) {
      noteSkipped();
      return;
    }
    if (!waiting.isEmpty() && waiting.getLast().last == rowNumber - 1) {
      waiting.getLast().last = rowNumber;
    } else {
      waiting.add(new Run(rowNumber));
    }
    if (!mayBeSheet || isData(record)) {
      keep(rows);
    }
  }

  /** Whether the record shows that the table has not ended. Spreadsheets end every line. */
  static boolean isData(Tokenizer record) {
    if (!record.isOnlyDelimiters()) {
      return !record.isBlank() && !record.isComment();
    }
    int length = record.getLength();
    return record.peek(length + 1).length == length;
  }

  boolean areWaiting() {
    return !waiting.isEmpty();
  }

  /** Passes on those that wait, as rows of nulls. */
  void keep(RowBuilder rows) {
    if (!hasKept) {
      hasKept = true;
      output.notice(
          "rows of only delimiters were read as rows of nulls; see "
              + ReadSettings.SKIP_EMPTY_ROWS);
    }
    for (Run run = waiting.poll(); run != null; run = waiting.poll()) {
      for (long number = run.first; number <= run.last; number++) {
        rows.begin(number);
        rows.end();
      }
    }
  }

  /** The table has ended, so those that wait are padding. */
  void end() {
    if (areWaiting()) {
      waiting.clear();
      noteSkipped();
    }
  }

  private void noteSkipped() {
    if (!hasSkipped) {
      hasSkipped = true;
      output.notice("rows of only delimiters were skipped; see " + ReadSettings.SKIP_EMPTY_ROWS);
    }
  }
}
