package io.ladle.formats.excel;

import io.ladle.formats.ColumnType;
import io.ladle.formats.columnar.BadFile;
import io.ladle.formats.read.ReadSettings;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One row of a sheet. Reused from row to row. */
final class Cells {
  /** A cell that has no value to give. */
  static final class Unreadable {
    final String text;
    final String cause;

    private Unreadable(String text, String cause) {
      this.text = text;
      this.cause = cause;
    }
  }

  /** What the fields on a column want of a number that has no date format. */
  enum Numbers {
    /** The fifteen digits that Excel shows. */
    SHOWN,
    EXACT,
    /** A date whose cell has lost its format. */
    DAYS;

    static Numbers forFields(List<ColumnType> types) {
      if (Set.of(ColumnType.DATE, ColumnType.TIMESTAMP).containsAll(types)) {
        return DAYS;
      }
      return Set.of(ColumnType.DOUBLE).containsAll(types) ? EXACT : SHOWN;
    }
  }

  static final Unreadable NOT_CALCULATED =
      new Unreadable("", "a formula without its result; open the workbook in Excel and save it");

  static final int MAX_ROWS = 1_048_576;

  static final int MAX_COLUMNS = 16_384;

  /** Far above any real row, and small enough for the heap. */
  private static final int MAX_CHARACTERS = 16 << 20;

  /** A String, a Boolean, a BigDecimal, an Unreadable, or for a double its NumberStyle. */
  private @Nullable Object[] contents = new Object[32];

  private double[] numbers = new double[32];
  private int width;
  private int rowNumber;
  private long characters;

  /** Empties it for the row of that number, from 1. */
  void start(int number) {
    Arrays.fill(contents, 0, width, null);
    width = 0;
    characters = 0;
    rowNumber = number;
  }

  int rowNumber() {
    return rowNumber;
  }

  /** The number of columns up to the last cell that holds something. */
  int width() {
    return width;
  }

  long estimateBytes() {
    return 2 * characters + 16L * contents.length;
  }

  boolean isBlank() {
    for (int column = 0; column < width; column++) {
      Object content = contents[column];
      if (content != null && !(content instanceof String && ((String) content).isBlank())) {
        return false;
      }
    }
    return true;
  }

  /** What the cell shows, as a typed value or an Unreadable. */
  @Nullable Object value(int column, Numbers wanted) {
    Object content = column < width ? contents[column] : null;
    if (!(content instanceof NumberStyle)) {
      return content;
    }
    NumberStyle style = (NumberStyle) content;
    double number = numbers[column];
    if (!Double.isFinite(number)) {
      return error("#NUM!");
    }
    // Five digits are the days of 1927 to 2173, and no spelling of a date such as 2027 or 202701.
    if (wanted == Numbers.DAYS && style.isPlainNumber() && number >= 10_000 && number < 100_000) {
      style = style.asDate();
    }
    if (!style.isPlainNumber()) {
      Object moment = style.moment(number);
      if (moment != null) {
        return moment;
      }
      // Other fields get the number, where Excel shows only "#####".
      if (wanted == Numbers.DAYS) {
        return new Unreadable(
            NumberStyle.shown(number).toString(),
            "formatted as a date, but outside Excel's date range; make the field a String");
      }
    }
    if (style.isPadded(number)) {
      return style.padded(number);
    }
    if (number == Math.rint(number) && Math.abs(number) < 1e15) {
      return (long) number;
    }
    return wanted == Numbers.EXACT ? (Object) number : NumberStyle.shown(number);
  }

  static Unreadable error(String code) {
    return new Unreadable(
        code,
        "an error in the sheet; to read it as null, set " + ReadSettings.NULL_VALUE + " to it");
  }

  void setText(int column, String text) throws IOException {
    characters += text.length();
    if (characters > MAX_CHARACTERS) {
      throw new BadFile("row " + rowNumber + " holds more than " + MAX_CHARACTERS + " characters");
    }
    if (!text.isEmpty()) {
      set(column, text);
    }
  }

  void setNumber(int column, double number, NumberStyle style) throws IOException {
    set(column, style);
    numbers[column] = number;
  }

  void set(int column, Object content) throws IOException {
    if (column < 0 || column >= MAX_COLUMNS) {
      throw new BadFile("row " + rowNumber + " has a cell beyond the last column");
    }
    if (column >= contents.length) {
      contents = Arrays.copyOf(contents, 2 * column);
      numbers = Arrays.copyOf(numbers, 2 * column);
    }
    contents[column] = content;
    width = Math.max(width, column + 1);
  }
}
