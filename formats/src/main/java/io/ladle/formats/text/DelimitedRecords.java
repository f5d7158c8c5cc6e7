package io.ladle.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ladle.formats.read.Format;
import io.ladle.formats.read.ReadOptions;
import io.ladle.formats.read.ReadSettings;
import io.ladle.formats.read.RowBuilder;
import io.ladle.formats.read.RowOutput;
import io.ladle.settings.Config;
import io.ladle.settings.LadleException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the records of one file into rows. The first one sets the width, and may be the header. */
final class DelimitedRecords {
  private final ReadOptions options;
  private final RowOutput output;
  private final boolean raggedAllowed;
  private final byte[] nullValue;
  private final boolean trims;
  private final boolean watchesEmptyRows;
  private final EmptyRows emptyRows;
  private final boolean allowsBlankRows;
  private boolean notesBlankLine;
  private @Nullable RepeatedHeader repeatedHeader;
  private @Nullable RowBuilder rows;
  private int[] wanted = {};
  private int width;
  private long firstLine;

  DelimitedRecords(ReadOptions options, RowOutput output) {
    this.options = options;
    this.output = output;
    Config config = options.config();
    this.raggedAllowed = config.get(ReadSettings.RAGGED_ROWS) == ReadSettings.RaggedRows.ALLOW;
    this.nullValue = config.find(ReadSettings.NULL_VALUE).orElse("").getBytes(UTF_8);
    this.trims = config.get(ReadSettings.TRIM);
    this.watchesEmptyRows = EmptyRows.areSpecial(options);
    this.allowsBlankRows =
        nullValue.length > 0
            || config.get(ReadSettings.SKIP_EMPTY_ROWS) == ReadSettings.SkippedRows.NONE;
    this.emptyRows = new EmptyRows(options, output);
  }

  boolean isBound() {
    return rows != null;
  }

  /** Whether a blank line is a row in a file of one column. */
  boolean allowsBlankRows() {
    return allowsBlankRows;
  }

  /** Binds the fields, going by the first record. */
  RowBuilder bind(Tokenizer first) {
    width = first.count();
    firstLine = first.line();
    notesBlankLine = width == 1;
    RowBuilder bound;
    if (options.hasHeader()) {
      List<String> names = first.values();
      refuseTitle(names);
      bound = output.bind(names);
      repeatedHeader = new RepeatedHeader(first);
    } else {
      bound = raggedAllowed ? output.bindByIndex() : output.bindByIndex(width);
    }
    wanted = bound.wantedColumns();
    rows = bound;
    return bound;
  }

  /** A spreadsheet pads a title to the width of the table, so the width does not give it away. */
  private void refuseTitle(List<String> names) {
    if (names.size() > 2 && names.stream().skip(1).allMatch(String::isBlank)) {
      throw new LadleException(
          "line "
              + firstLine
              + " looks like a title, not like column names; set "
              + ReadSettings.START_ROW
              + " to the line of the header");
    }
  }

  /** Makes a row of the record, or a bad record. */
  void accept(Tokenizer record, long rowNumber) {
    RowBuilder row = requireNonNull(rows);
    int count = record.count();
    if (record.followsFileMarker() && isPreamble(record)) {
      return;
    }
    if (watchesEmptyRows && record.isOnlyDelimiters()) {
      emptyRows.add(record, rowNumber, count == width || raggedAllowed, row);
      return;
    }
    if (emptyRows.areWaiting()) {
      lookAhead(record);
    }
    row.begin(rowNumber, record.line());
    if ((count != width || record.hasTextAfterQuote()) && !isUsable(record, row)) {
      return;
    }
    if (repeatedHeader != null && repeatedHeader.isExactCopy(record)) {
      row.reject(record.text(), repeatedHeader.describeCopy());
      return;
    }
    byte[] bytes = record.buffer();
    for (int column : wanted) {
      if (column >= count) {
        break;
      }
      int start = record.start(column);
      int end = record.end(column);
      if (trims && !record.isQuoted(column)) {
        while (start < end && bytes[start] == ' ') {
          start++;
        }
        while (start < end && bytes[end - 1] == ' ') {
          end--;
        }
      }
      if (end - start == nullValue.length && isNull(record, column, start, end)) {
        continue;
      }
      if (!record.isEscaped(column)) {
        row.setText(column, bytes, start, end);
      } else if (nullValue.length > 0 || !record.getDialect().isEscapedNull(bytes, start, end)) {
        row.setText(column, bytes, start, record.getDialect().unescape(bytes, start, end));
      }
    }
    row.end();
  }

  /** Whether the record is the {@code sep=} line or the header of an appended file. */
  private boolean isPreamble(Tokenizer record) {
    return SepDirective.matchesDelimiter(record)
        || (repeatedHeader != null && repeatedHeader.isAppendedHeader(record));
  }

  /** In a file of one column, a blank line is how databases export an empty value. */
  void acceptBlankLine(Tokenizer record, long rowNumber) {
    if (width == 1 && allowsBlankRows) {
      accept(record, rowNumber);
    } else if (notesBlankLine) {
      notesBlankLine = false;
      output.notice(
          "blank lines of a single column were skipped. To read them as rows, set "
              + ReadSettings.NULL_VALUE
              + (options.config().isShown(ReadSettings.SKIP_EMPTY_ROWS)
                  ? ", or set " + ReadSettings.SKIP_EMPTY_ROWS + " to none"
                  : ""));
    }
  }

  /** Whether rows depend on what follows them, so that a share must look past its end. */
  boolean needsLookAhead() {
    return emptyRows.areWaiting();
  }

  void lookAhead(Tokenizer later) {
    if (EmptyRows.isData(later)) {
      emptyRows.keep(requireNonNull(rows));
    }
  }

  /** After the last record. */
  void end() {
    emptyRows.end();
  }

  private boolean isNull(Tokenizer record, int column, int start, int end) {
    return !record.isQuoted(column)
        && (start == end
            || Arrays.equals(record.buffer(), start, end, nullValue, 0, nullValue.length));
  }

  private boolean isUsable(Tokenizer record, RowBuilder row) {
    if (record.hasTextAfterQuote()) {
      row.reject(
          record.text(),
          "text follows a closing quote"
              + getAdvice(
                  record,
                  "; a quote inside a value must be doubled. Check "
                      + ReadSettings.DELIMITER
                      + ", or set "
                      + ReadSettings.FORMAT
                      + " to text"));
      return false;
    }
    if (options.format().has(Format.Trait.LINES) && record.isBlank()) {
      return false;
    }
    if (!raggedAllowed) {
      row.reject(
          record.text(),
          "the record has "
              + (record.count() == 1 ? "1 column" : record.count() + " columns")
              + ", but line "
              + firstLine
              + " has "
              + width
              + getAdvice(record, getColumnCountAdvice(record)));
    }
    return raggedAllowed;
  }

  private String getColumnCountAdvice(Tokenizer record) {
    if (!options.format().has(Format.Trait.LINES)) {
      return "; check " + ReadSettings.DELIMITER + ", or allow " + ReadSettings.RAGGED_ROWS;
    }
    return record.text().startsWith(CommentDetector.PREFIX)
        ? ". If the line is a comment, set " + ReadSettings.COMMENT_PREFIX
        : "; check "
            + ReadSettings.DELIMITER
            + ", "
            + ReadSettings.START_ROW
            + " and "
            + ReadSettings.FOOTER_ROWS
            + ", or allow "
            + ReadSettings.RAGGED_ROWS;
  }

  /** Returns advice for the cause that a malformed record shows, else {@code defaultAdvice}. */
  private static String getAdvice(Tokenizer record, String defaultAdvice) {
    String text = record.text();
    if (text.indexOf('\ufeff') >= 0 || text.indexOf(Dialect.CTRL_Z) >= 0) {
      return ". A byte order mark or Ctrl-Z inside the line indicates files that were concatenated"
          + " without a line end between them. Read the original files";
    }
    return record.hasUnsetEscape() ? MalformedRecordException.getEscapeAdvice() : defaultAdvice;
  }
}
