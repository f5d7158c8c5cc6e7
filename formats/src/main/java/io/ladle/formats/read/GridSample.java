package io.ladle.formats.read;

import io.ladle.formats.Column;
import io.ladle.settings.LadleException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the table in the first rows of a file or sheet: where it starts, and whether with a header.
 */
public final class GridSample {
  private static final int MAX_TITLE_ROWS = 30;

  private GridSample() {}

  static Description describe(List<? extends List<?>> rows, ReadOptions options) {
    int footerRowCount = options.config().get(ReadSettings.FOOTER_ROWS);
    return describeRows(rows.subList(0, findTableEnd(rows, options, footerRowCount)), options);
  }

  /** Returns the index after the last row that is neither in the footer nor after the end row. */
  public static int findTableEnd(
      List<? extends List<?>> rows, ReadOptions options, int footerRowCount) {
    int end = rows.size();
    for (int skipped = 0; skipped < footerRowCount && end > 0; end--) {
      skipped += countFilledCells(rows.get(end - 1)) > 0 ? 1 : 0;
    }
    return (int) Math.min(end, options.endRow());
  }

  /** As {@link Description#ofSample}, for rows that end at {@link #findTableEnd}. */
  public static Description describeRows(List<? extends List<?>> rows, ReadOptions options) {
    boolean mayHaveHeader = options.format().has(Format.Trait.HEADER);
    boolean hasLines = options.format().has(Format.Trait.LINES);
    int start = (int) Math.min(options.startRow() - 1, rows.size());
    if (start == 0 && mayHaveHeader) {
      start = findTableStart(rows, options);
    }
    List<List<?>> table = getFilledRows(rows, start);
    if (table.isEmpty()) {
      throw new LadleException(
          "there are no rows to take fields from; check " + ReadSettings.START_ROW);
    }
    int width =
        hasLines ? table.get(0).size() : table.stream().mapToInt(List::size).max().orElse(0);
    if (hasLines && width > 1) {
      // A line without a delimiter is a bad record, which must not decide the first column's type.
      table.removeIf(row -> row.size() == 1);
    }
    if (hasLines) {
      removeRepeatedHeaders(table);
    }
    boolean header = mayHaveHeader && (options.hasHeader() || startsWithHeader(table));
    List<List<?>> records = table.subList(header ? 1 : 0, table.size());
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < width; i++) {
      Object name = header ? getCell(table.get(0), i) : null;
      columns.add(TypeGuess.of(name == null ? "" : Texts.of(name), getCells(records, i)));
    }
    Description description = header ? Description.of(columns) : Description.byIndex(columns);
    return mayHaveHeader
        ? description
            .proposing(ReadSettings.START_ROW, String.valueOf(start + 1))
            .proposing(ReadSettings.HEADER, header ? "Y" : "N")
        : description;
  }

  /** Whether the first of these rows, of which there is at least one, is probably a header. */
  public static boolean startsWithHeader(List<? extends List<?>> table) {
    return new HeaderDetector(table.get(0), table.subList(1, table.size())).isProbableHeader();
  }

  /** The copies that concatenation leaves would make every column text, and hide the header. */
  private static void removeRepeatedHeaders(List<List<?>> table) {
    List<?> first = table.get(0);
    List<List<?>> otherRows = new ArrayList<>(table);
    otherRows.removeIf(first::equals);
    if (otherRows.size() + 1 < table.size()
        && new HeaderDetector(first, otherRows).isEvidentHeader()) {
      table.subList(1, table.size()).removeIf(first::equals);
    }
  }

  /** Returns the index of the first row after any titles. */
  private static int findTableStart(List<? extends List<?>> rows, ReadOptions options) {
    int start = findFirstFullRow(rows);
    if (options.format().has(Format.Trait.LINES)) {
      start = skipTitlesOfOtherWidth(rows, start);
    }
    List<List<?>> table = getFilledRows(rows, start);
    if (start > 0 && !table.isEmpty() && !options.hasHeader() && !startsWithHeader(table)) {
      // Without a header, a sparse row above the first full one may be a record with nulls.
      for (int i = start - 1; i >= 0; i--) {
        if (countFilledCells(rows.get(i)) > 0) {
          if (!isSparseRecord(rows.get(i), table, options)) {
            break;
          }
          start = i;
        }
      }
    }
    // Other files may have fewer blank lines or comments, which the reader skips in any number.
    return options.format().has(Format.Trait.LINES)
            && rows.subList(0, start).stream().allMatch(row -> isSkipped(row, table))
        ? 0
        : start;
  }

  /** Whether the reader skips this row above the table without {@code start_row}. */
  private static boolean isSkipped(List<?> row, List<List<?>> table) {
    boolean isOnlyDelimiters = row.stream().allMatch(""::equals);
    return (row.size() <= 1 && countFilledCells(row) == 0)
        || (isOnlyDelimiters && row.size() == table.get(0).size());
  }

  /** The first row that is about as full as rows usually are: a title fills a cell or two. */
  private static int findFirstFullRow(List<? extends List<?>> rows) {
    int[] counts =
        rows.stream().mapToInt(GridSample::countFilledCells).filter(n -> n > 0).sorted().toArray();
    int usual = counts.length == 0 ? 0 : counts[counts.length * 3 / 4];
    for (int i = 0; i < Math.min(rows.size(), MAX_TITLE_ROWS); i++) {
      if (countFilledCells(rows.get(i)) > usual / 2) {
        return i;
      }
    }
    return 0;
  }

  /** A title that contains the delimiter looks full, but an evident header follows it. */
  private static int skipTitlesOfOtherWidth(List<? extends List<?>> rows, int start) {
    List<List<?>> table = getFilledRows(rows, start);
    int width = table.isEmpty() ? 0 : table.get(table.size() / 2).size();
    for (int i = start; i < Math.min(rows.size(), MAX_TITLE_ROWS); i++) {
      if (rows.get(i).size() == width && countFilledCells(rows.get(i)) > width / 2) {
        return i > start
                && new HeaderDetector(rows.get(i), getFilledRows(rows, i + 1)).isEvidentHeader()
            ? i
            : start;
      }
    }
    return start;
  }

  private static boolean isSparseRecord(List<?> row, List<List<?>> table, ReadOptions options) {
    return (!options.format().has(Format.Trait.LINES) || row.size() == table.get(0).size())
        && new HeaderDetector(row, table).fitsColumnTypes();
  }

  private static List<List<?>> getFilledRows(List<? extends List<?>> rows, int start) {
    List<List<?>> filled = new ArrayList<>(rows.subList(start, rows.size()));
    filled.removeIf(row -> countFilledCells(row) == 0);
    return filled;
  }

  /** Returns the cells of a column that are not blank. */
  static List<Object> getCells(List<? extends List<?>> rows, int column) {
    List<Object> cells = new ArrayList<>();
    for (List<?> row : rows) {
      Object cell = getCell(row, column);
      if (cell != null) {
        cells.add(cell);
      }
    }
    return cells;
  }

  static @Nullable Object getCell(List<?> row, int column) {
    Object cell = column < row.size() ? row.get(column) : null;
    return cell instanceof String && ((String) cell).isBlank() ? null : cell;
  }

  private static int countFilledCells(List<?> row) {
    return (int) IntStream.range(0, row.size()).filter(i -> getCell(row, i) != null).count();
  }
}
