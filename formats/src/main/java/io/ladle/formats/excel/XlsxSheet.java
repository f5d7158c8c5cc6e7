package io.ladle.formats.excel;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import io.ladle.formats.columnar.BadFile;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.regex.Pattern;

/** The rows of one worksheet's XML. */
final class XlsxSheet implements Workbook.Sheet {
  private static final Pattern LARGE_INTEGER = Pattern.compile("-?\\d{16,20}");

  private static final int ROW_DEPTH = 3;

  private final XmlPart xml;
  private final SharedStrings strings;
  private final Styles styles;
  private int rowNumber;

  XlsxSheet(XmlPart xml, SharedStrings strings, Styles styles) {
    this.xml = xml;
    this.strings = strings;
    this.styles = styles;
  }

  @Override
  public boolean next(Cells row) throws IOException {
    while (xml.nextInside(0)) {
      if (xml.depth() == ROW_DEPTH && xml.name().equals("row")) {
        readRow(row);
        return true;
      }
    }
    return false;
  }

  /** Rows and cells that state no position follow the one before. */
  private void readRow(Cells row) throws IOException {
    String stated = xml.attribute("r");
    int previousRowNumber = rowNumber;
    rowNumber = stated == null ? rowNumber + 1 : Integer.parseInt(stated);
    if (rowNumber <= previousRowNumber) {
      throw new BadFile(
          "the sheet is corrupt: row "
              + rowNumber
              + " is stored where a row number above "
              + previousRowNumber
              + " is expected");
    }
    row.start(rowNumber);
    int column = -1;
    while (xml.nextInside(ROW_DEPTH)) {
      if (xml.name().equals("c")) {
        String reference = xml.attribute("r");
        column = reference == null ? column + 1 : column(reference);
        readCell(row, column);
      }
    }
  }

  /** Libraries write 64-bit integers with every digit, which a double would round. */
  private static void setNumber(Cells row, int column, String text, NumberStyle style)
      throws IOException {
    double number = JavaDoubleParser.parseDouble(text);
    if (Math.abs(number) >= 0x1p53
        && !style.isPadded(number)
        && style.isPlainNumber()
        && LARGE_INTEGER.matcher(text).matches()) {
      row.set(column, new BigDecimal(text));
    } else {
      row.setNumber(column, number, style);
    }
  }

  private void readCell(Cells row, int column) throws IOException {
    String type = xml.attribute("t", "n");
    String style = type.equals("n") ? xml.attribute("s") : null;
    String value = null;
    boolean formula = false;
    for (int cell = xml.depth(); xml.nextInside(cell); ) {
      switch (xml.name()) {
        case "v":
          value = xml.text();
          break;
        case "is":
          value = xml.richText();
          type = "is";
          break;
        case "f":
          formula = true;
          break;
        default:
          break;
      }
    }
    if (value == null || value.isEmpty()) {
      if (formula && (value == null || type.equals("n"))) {
        row.set(column, Cells.NOT_CALCULATED);
      }
      return;
    }
    switch (type) {
      case "n":
        setNumber(row, column, value, styles.get(style == null ? 0 : Integer.parseInt(style)));
        break;
      case "s":
        row.setText(column, strings.get(Integer.parseInt(value.trim())));
        break;
      case "b":
        row.set(column, value.trim().equals("1") || value.trim().equalsIgnoreCase("true"));
        break;
      case "str":
        row.setText(column, XmlPart.unescape(value));
        break;
      case "e":
        row.set(column, Cells.error(value));
        break;
      case "d":
        row.set(column, isoDate(value));
        break;
      default:
        row.setText(column, value);
    }
  }

  /** Strict workbooks spell their dates out. */
  private static Object isoDate(String text) {
    if (text.indexOf('-') < 1) {
      return text;
    }
    return text.contains("T")
        ? LocalDateTime.parse(text, DateTimeFormatter.ISO_DATE_TIME)
        : LocalDate.parse(text);
  }

  /** From 0, for a reference such as AB12. */
  private static int column(String reference) {
    int column = 0;
    for (int i = 0; i < reference.length() && column <= Cells.MAX_COLUMNS; i++) {
      char letter = Character.toUpperCase(reference.charAt(i));
      if (letter >= 'A' && letter <= 'Z') {
        column = column * 26 + letter - 'A' + 1;
      }
    }
    return column - 1;
  }

  @Override
  public void close() throws IOException {
    xml.close();
  }
}
