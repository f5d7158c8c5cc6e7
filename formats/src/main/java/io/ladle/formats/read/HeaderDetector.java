package io.ladle.formats.read;

import io.ladle.formats.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Compares a row with the columns below it, to decide whether it contains their names. */
final class HeaderDetector {
  private static final Pattern NULL_TEXT = Pattern.compile("(?i)\\s*(?:null|#?n/a|na|nan|-)\\s*");
  private static final Pattern YEAR = Pattern.compile("\\s*(?:19|20)\\d\\d\\s*");
  private static final Pattern DIGITS = Pattern.compile("\\d+");

  /** Cells of text above a column of another type. */
  private int nameCount;

  /** Cells that are valid values of their typed column. */
  private int valueCount;

  private boolean resemblesData;

  HeaderDetector(List<?> row, List<? extends List<?>> rowsBelow) {
    for (int i = 0; i < row.size(); i++) {
      Object cell = GridSample.getCell(row, i);
      if (cell != null) {
        classifyCell(cell, GridSample.getCells(rowsBelow, i));
      }
    }
  }

  /** Whether the types of the columns show that the row is a header. */
  boolean isEvidentHeader() {
    return nameCount > valueCount;
  }

  /** Also true above columns of text only, unless a cell resembles the values below it. */
  boolean isProbableHeader() {
    return isEvidentHeader() || !resemblesData;
  }

  /** Whether the row can be read with the types of the rows below. */
  boolean fitsColumnTypes() {
    return nameCount == 0;
  }

  private void classifyCell(Object cell, List<Object> below) {
    String text = Texts.of(cell);
    boolean isText = cell instanceof String && !TypeGuess.looksLikeData(text);
    ColumnType type = TypeGuess.of("", below).type();
    boolean isTyped = type != ColumnType.STRING;
    if (isTyped && isValueOfColumn(cell, type, below)) {
      resemblesData = true;
      // Pivot tables name their columns by year.
      valueCount += YEAR.matcher(text).matches() && !hasYear(below) ? 0 : 1;
    } else if (!isText || NULL_TEXT.matcher(text).matches()) {
      resemblesData = true;
    } else if (isTyped) {
      nameCount++;
    } else {
      String shape = maskDigits(text);
      resemblesData |= below.stream().anyMatch(value -> maskDigits(Texts.of(value)).equals(shape));
    }
  }

  private static boolean isValueOfColumn(Object cell, ColumnType type, List<Object> below) {
    List<Object> column = new ArrayList<>(below);
    column.add(cell);
    ColumnType combinedType = TypeGuess.of("", column).type();
    if (combinedType != ColumnType.BOOLEAN) {
      return combinedType != ColumnType.STRING;
    }
    // The names n and y are also Booleans, but not among 0 and 1, or among Y and N.
    char initial = Texts.of(cell).strip().charAt(0);
    return type == ColumnType.BOOLEAN
        && below.stream()
            .map(value -> Texts.of(value).strip().charAt(0))
            .anyMatch(other -> Character.getType(other) == Character.getType(initial));
  }

  private static boolean hasYear(List<Object> values) {
    return values.stream().anyMatch(value -> YEAR.matcher(Texts.of(value)).matches());
  }

  /** Makes identifiers of one scheme equal, such as {@code A-001} and {@code A-17}. */
  private static String maskDigits(String text) {
    return DIGITS.matcher(text).replaceAll("0");
  }
}
