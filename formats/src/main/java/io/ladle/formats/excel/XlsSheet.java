package io.ladle.formats.excel;

import io.ladle.formats.columnar.BadFile;
import java.io.IOException;
import org.apache.poi.hssf.record.BOFRecord;
import org.apache.poi.hssf.record.BoolErrRecord;
import org.apache.poi.hssf.record.EOFRecord;
import org.apache.poi.hssf.record.FormulaRecord;
import org.apache.poi.hssf.record.LabelRecord;
import org.apache.poi.hssf.record.LabelSSTRecord;
import org.apache.poi.hssf.record.MulRKRecord;
import org.apache.poi.hssf.record.NumberRecord;
import org.apache.poi.hssf.record.RKRecord;
import org.apache.poi.hssf.record.RecordInputStream;
import org.apache.poi.hssf.record.StringRecord;
import org.apache.poi.hssf.util.RKUtil;
import org.apache.poi.ss.usermodel.FormulaError;

/** The cell records of one worksheet, gathered into rows. They must be in row order. */
final class XlsSheet implements Workbook.Sheet {
  private static final int RICH_LABEL = 0x00d6;

  /** Record types of earlier Excel versions, which some writers use with the BIFF8 layout. */
  private static final int BIFF3_FORMULA = 0x0206;

  private static final int BIFF4_FORMULA = 0x0406;
  private static final int BIFF2_STRING = 0x0007;

  /**
   * BIFF2's INTEGER, NUMBER, LABEL and BOOLERR records, whose layout in a BIFF8 file is unknown.
   */
  private static final int FIRST_BIFF2_CELL = 0x0002;

  private static final int LAST_BIFF2_CELL = 0x0005;

  private static final int END = -1;
  private static final int RK_CELL_BYTES = 6;

  private final RecordInputStream in;
  private final SharedStrings strings;
  private final Styles styles;

  /** The row, from 1, of the cell record that has been started; or END. */
  private int cellRow;

  XlsSheet(RecordInputStream in, SharedStrings strings, Styles styles) throws IOException {
    this.in = in;
    this.strings = strings;
    this.styles = styles;
    startCell();
  }

  @Override
  public boolean next(Cells row) throws IOException {
    if (cellRow == END) {
      return false;
    }
    row.start(cellRow);
    while (cellRow == row.rowNumber()) {
      readCell(row);
      startCell();
    }
    return true;
  }

  private void startCell() throws IOException {
    // A chart on the sheet has start and end marks, and cells, of its own.
    for (int depth = 0; depth >= 0; ) {
      int type = XlsWorkbook.nextRecord(in);
      if (type == BOFRecord.sid) {
        depth++;
      } else if (type == EOFRecord.sid) {
        depth--;
      } else if (depth == 0 && isCell(type)) {
        cellRow = in.readUShort() + 1;
        if (type >= FIRST_BIFF2_CELL && type <= LAST_BIFF2_CELL) {
          throw new BadFile(
              "row "
                  + cellRow
                  + " has a cell in Excel 2 format (record type "
                  + type
                  + "). Save the workbook as xlsx");
        }
        return;
      }
    }
    cellRow = END;
  }

  static boolean isFormulaText(int type) {
    return type == StringRecord.sid || type == BIFF2_STRING;
  }

  static boolean isCell(int type) {
    return type == LabelSSTRecord.sid
        || type == NumberRecord.sid
        || type == RKRecord.sid
        || type == MulRKRecord.sid
        || type == FormulaRecord.sid
        || type == BoolErrRecord.sid
        || type == LabelRecord.sid
        || type == RICH_LABEL
        || type == BIFF3_FORMULA
        || type == BIFF4_FORMULA
        || (type >= FIRST_BIFF2_CELL && type <= LAST_BIFF2_CELL);
  }

  private void readCell(Cells row) throws IOException {
    int column = in.readUShort();
    if (in.getSid() == RKRecord.sid || in.getSid() == MulRKRecord.sid) {
      while (in.remaining() >= RK_CELL_BYTES) {
        NumberStyle style = styles.get(in.readUShort());
        row.setNumber(column++, RKUtil.decodeNumber(in.readInt()), style);
      }
      return;
    }
    NumberStyle style = styles.get(in.readUShort());
    switch (in.getSid()) {
      case LabelSSTRecord.sid:
        row.setText(column, strings.get(in.readInt()));
        break;
      case NumberRecord.sid:
        row.setNumber(column, in.readDouble(), style);
        break;
      case FormulaRecord.sid:
      case BIFF3_FORMULA:
      case BIFF4_FORMULA:
        readResult(row, column, style);
        break;
      case BoolErrRecord.sid:
        int value = in.readUByte();
        // Some writers make the value two bytes long.
        byte[] rest = in.readRemainder();
        row.set(column, rest[rest.length - 1] == 0 ? (Object) (value != 0) : error(value));
        break;
      default:
        row.setText(column, readText());
    }
  }

  /** A formula's result is a double, unless its top two bytes are all ones. */
  private void readResult(Cells row, int column, NumberStyle style) throws IOException {
    long bits = in.readLong();
    int kind = (int) bits & 0xff;
    int value = (int) (bits >>> 16) & 0xff;
    if (bits >>> 48 != 0xffff) {
      row.setNumber(column, Double.longBitsToDouble(bits), style);
    } else if (kind == 0) {
      // The text is a record of its own, which can come after that of a shared or array formula.
      for (int type = XlsWorkbook.nextRecord(in);
          !isFormulaText(type);
          type = XlsWorkbook.nextRecord(in)) {
        if (isCell(type) || type == EOFRecord.sid) {
          throw new BadFile("a formula in row " + row.rowNumber() + " has lost its text");
        }
      }
      row.setText(column, readText());
    } else if (kind == 1) {
      row.set(column, value != 0);
    } else if (kind == 2) {
      row.set(column, error(value));
    }
  }

  private String readText() {
    int length = in.readUShort();
    if (length == 0) {
      return "";
    }
    return (in.readUByte() & 1) == 0
        ? in.readCompressedUnicode(length)
        : in.readUnicodeLEString(length);
  }

  private static Object error(int code) {
    return Cells.error(
        FormulaError.isValidCode(code) ? FormulaError.forInt(code).getString() : "#N/A");
  }

  @Override
  public void close() {
    // The stream is the workbook's.
  }
}
