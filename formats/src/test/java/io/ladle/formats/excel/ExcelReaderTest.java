package io.ladle.formats.excel;

import static io.ladle.formats.read.TestRead.cells;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.fixtures.files.ExcelFiles;
import io.ladle.formats.columnar.Reads;
import io.ladle.formats.read.TestRead;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.util.Date;
import java.util.List;
import java.util.function.Consumer;
import org.apache.poi.hssf.record.DateWindow1904Record;
import org.apache.poi.hssf.record.crypto.Biff8EncryptionKey;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.crypt.EncryptionInfo;
import org.apache.poi.poifs.crypt.EncryptionMode;
import org.apache.poi.poifs.crypt.Encryptor;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.RichTextString;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"t.xls", "t.xlsx"})
class ExcelReaderTest {
  @Parameter String name;
  @TempDir Path folder;

  private Path write(Consumer<Workbook> fill) throws IOException {
    return ExcelFiles.write(folder.resolve(name), fill);
  }

  private Path oneRow(Consumer<Row> fill) throws IOException {
    return write(book -> fill.accept(book.createSheet().createRow(0)));
  }

  private static TestRead byIndex(String... types) {
    TestRead read = new TestRead("format", "excel");
    for (int i = 0; i < types.length; i++) {
      read.field("f" + i, types[i], "index", String.valueOf(i));
    }
    return read;
  }

  private static void number(Row row, double value, String format) {
    Cell cell = row.createCell(Math.max(0, row.getLastCellNum()));
    cell.setCellValue(value);
    cell.setCellStyle(ExcelFiles.style(row.getSheet().getWorkbook(), format));
  }

  @Test
  void missingCellsShiftNothingAndEmptyRowsAreSkipped() throws IOException {
    Path file =
        write(book ->
            ExcelFiles.addSheet(
                book,
                "S",
                List.of(" A ", "b", "c"),
                List.of(
                    cells(null, "x", 1),
                    cells(),
                    cells(" ", ""),
                    cells("y", null, null),
                    cells(null, null, 2))));
    assertThat(
            new TestRead("format", "excel", "header", "Y", "row_number_field", "n")
                .field("a", "String")
                .field("B", "String")
                .field("c", "Long")
                .read(file)
                .rows)
        .containsExactly(
            cells(null, "x", 1L, 2L), cells("y", null, null, 5L), cells(null, null, 2L, 6L));
  }

  @Test
  void formulasGiveTheirSavedResults() throws IOException {
    Path file =
        oneRow(row -> {
          List<String> formulas =
              List.of("0.1+0.2", "1/3", "\"a\"&\"茶\"", "1<2", "\"\"", "2*21", "1/0");
          for (int i = 0; i < formulas.size(); i++) {
            row.createCell(i).setCellFormula(formulas.get(i));
          }
          row.getSheet().getWorkbook().getCreationHelper().createFormulaEvaluator().evaluateAll();
        });
    assertThat(
            byIndex("Decimal", "Double", "String", "Boolean", "String", "String").read(file).rows)
        .containsExactly(cells(new BigDecimal("0.3"), 1.0 / 3, "a茶", true, null, "42"));
    assertThat(byIndex().field("e", "Double", "index", "6").read(file).bad)
        .singleElement()
        .asString()
        .contains("#DIV/0!", "null_value", "sheet Sheet0");
    assertThat(
            new TestRead("format", "excel", "null_value", "#DIV/0!")
                .field("e", "Double", "index", "6")
                .read(file)
                .rows)
        .containsExactly(cells((Object) null));
  }

  @Test
  void numbersAndDatesAreWhatTheSheetShows() throws IOException {
    Path file =
        oneRow(row -> {
          number(row, 46418, "d-mmm-yy");
          number(row, 46418.999988425923, "[$-804]yyyy\"年\"m\"月\"d\"日\" h:mm;@");
          number(row, 59, "yyyy-mm-dd");
          number(row, 0.5, "h:mm AM/PM");
          number(row, 1.5, "[h]:mm");
          number(row, 123, "00000");
          number(row, 12.5, "[Red]0.0\" days\";\\d0");
          number(row, 13_800_138_000.0, "0.00E+00");
          number(row, 46418, "General");
          CellStyle chinese = row.getSheet().getWorkbook().createCellStyle();
          chinese.setDataFormat((short) 31);
          row.getCell(8).setCellStyle(chinese);
          row.createCell(9).setCellValue("12345678901234567");
        });
    assertThat(
            byIndex(
                    "String",
                    "Timestamp",
                    "String",
                    "String",
                    "String",
                    "String",
                    "String",
                    "String",
                    "String",
                    "Long")
                .read(file)
                .rows)
        .containsExactly(
            cells(
                "2027-01-31",
                Timestamp.valueOf("2027-01-31 23:59:59"),
                "1900-02-28",
                "12:00:00",
                "36:00:00",
                "00123",
                "12.5",
                "13800138000",
                "2027-01-31",
                12_345_678_901_234_567L));
  }

  @Test
  void aDateFieldTakesADayThatHasLostItsFormat() throws IOException {
    Path file =
        oneRow(row -> {
          number(row, 46418.5, "General");
          number(row, 20270131, "General");
          number(row, 2027, "General");
        });
    assertThat(byIndex("Timestamp", "Timestamp").read(file).rows)
        .containsExactly(
            cells(
                Timestamp.valueOf("2027-01-31 12:00:00"),
                Timestamp.valueOf("2027-01-31 00:00:00")));
    assertThat(byIndex().field("year", "Date", "index", "2").read(file).bad).hasSize(1);
  }

  @Test
  void countsDaysFrom1904WhereTheWorkbookDoes() throws IOException {
    Path file =
        write(book -> {
          if (book instanceof XSSFWorkbook xssfWorkbook) {
            xssfWorkbook.getCTWorkbook().getWorkbookPr().setDate1904(true);
          } else {
            ((DateWindow1904Record)
                    ((HSSFWorkbook) book)
                        .getInternalWorkbook()
                        .findFirstRecordBySid(DateWindow1904Record.sid))
                .setWindowing((short) 1);
          }
          number(book.createSheet().createRow(0), 46418 - 1462, "yyyy-mm-dd");
        });
    assertThat(byIndex("String").read(file).rows).containsExactly(cells("2027-01-31"));
  }

  @Test
  void longAndFormattedTextsAreWhole() throws IOException {
    String text = "a茶 ".repeat(9000);
    Path file =
        oneRow(row -> {
          Workbook book = row.getSheet().getWorkbook();
          RichTextString rich = book.getCreationHelper().createRichTextString(text);
          rich.applyFont(2, 5, book.createFont());
          row.createCell(0).setCellValue(rich);
          row.createCell(1).setCellValue(" <a> & b\n");
        });
    assertThat(byIndex("String", "String").read(file).rows)
        .containsExactly(cells(text, " <a> & b\n"));
  }

  @Test
  void choosesSheetsByNameOrIndex() throws IOException {
    Path file =
        write(book -> {
          ExcelFiles.addSheet(book, "Setup", List.of("id"), List.of(cells(0)));
          ExcelFiles.addSheet(book, "一月", List.of("id", "x"), List.of(cells(1, "")));
          ExcelFiles.addSheet(book, "Feb, March", List.of("x", "id"), List.of(cells("", 2)));
          book.createSheet("Empty");
          book.setActiveSheet(1);
          book.setSheetHidden(0, true);
        });
    assertThat(sheets(file, "sheet_names", "")).containsExactly(cells(1L, "一月"));
    assertThat(sheets(file, "sheet_names", "feb, march")).containsExactly(cells(2L, "Feb, March"));
    assertThat(sheets(file, "sheet_names", "一月 , setup"))
        .containsExactly(cells(1L, "一月"), cells(0L, "Setup"));
    assertThat(sheets(file, "sheet_indexes", "2,0"))
        .containsExactly(cells(2L, "Feb, March"), cells(0L, "Setup"));
    assertThat(sheets(file, "sheet_indexes", "*")).hasSize(3);
    assertThatThrownBy(() -> sheets(file, "sheet_names", "April"))
        .hasMessageContainingAll("April", "一月", "sheet_names");
    assertThatThrownBy(() -> sheets(file, "sheet_indexes", "4"))
        .hasMessageContaining("sheet_indexes");
    assertThatThrownBy(() -> sheets(file, "sheet_indexes", "first"))
        .hasMessageContaining("sheet_indexes");
  }

  private static List<List<Object>> sheets(Path file, String key, String text) throws IOException {
    return new TestRead("format", "excel", "header", "Y", "sheet_field", "sheet", key, text)
        .field("id", "Long")
        .read(file)
        .rows;
  }

  @Test
  void aTitleAboveTheHeaderNamesTheSettingAndGetFieldsFindsIt() throws IOException {
    Path file =
        write(book -> {
          Sheet sheet =
              ExcelFiles.addSheet(
                  book,
                  "S",
                  List.of("Sales in January"),
                  List.of(
                      cells(),
                      cells("id", "day", "name"),
                      cells(1, LocalDate.parse("2027-01-31"), "007"),
                      cells(2, null, "008")));
          sheet.createFreezePane(0, 3);
        });
    assertThatThrownBy(
            () -> new TestRead("format", "excel", "header", "Y").field("id", "Long").read(file))
        .hasMessageContainingAll("sheet S", "start_row");
    assertThat(byIndex("Long").read(file).bad.get(0)).asString().contains("start_row");
    assertThat(Reads.proposed(file, "format", "excel"))
        .containsExactly(
            cells(1L, new Date(Timestamp.valueOf("2027-01-31 00:00:00").getTime()), "007"),
            cells(2L, null, "008"));
  }

  @Test
  void anEncryptedWorkbookSaysSo() throws Exception {
    Path file;
    Biff8EncryptionKey.setCurrentUserPassword("secret");
    try {
      file = oneRow(row -> row.createCell(0).setCellValue(1));
    } finally {
      Biff8EncryptionKey.setCurrentUserPassword(null);
    }
    if (name.endsWith("x")) {
      try (POIFSFileSystem container = new POIFSFileSystem()) {
        Encryptor encryptor = new EncryptionInfo(EncryptionMode.standard).getEncryptor();
        encryptor.confirmPassword("secret");
        try (OutputStream out = encryptor.getDataStream(container)) {
          Files.copy(file, out);
        }
        try (OutputStream out = Files.newOutputStream(file)) {
          container.writeFilesystem(out);
        }
      }
    }
    assertThatThrownBy(() -> byIndex("Long").read(file))
        .hasMessage("it is encrypted; save it without a password");
  }
}
