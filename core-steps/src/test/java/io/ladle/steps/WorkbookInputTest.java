package io.ladle.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.fixtures.files.ExcelFiles;
import io.ladle.pipeline.testing.Corpus;
import io.ladle.settings.Values;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.poi.hssf.record.ContinueRecord;
import org.apache.poi.hssf.record.EOFRecord;
import org.apache.poi.hssf.record.FormulaRecord;
import org.apache.poi.hssf.record.LabelSSTRecord;
import org.apache.poi.hssf.record.NumberRecord;
import org.apache.poi.hssf.record.StringRecord;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.Sheet;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Workbooks as other writers than Excel produce them, and their footer rows. */
class WorkbookInputTest extends BinaryInputTestBase {
  private static final Set<Short> CELL_TYPES =
      Set.of(LabelSSTRecord.sid, NumberRecord.sid, FormulaRecord.sid);

  private List<List<Object>> readWorkbook(Path file, String... settings) throws IOException {
    return readRows(getFields(createSettings(file, settings).with("format", "excel")));
  }

  private Path writeWorkbook(String name, List<String> header, List<?>... rows) throws IOException {
    return ExcelFiles.write(
        directory.resolve(name), book -> ExcelFiles.addSheet(book, "Data", header, List.of(rows)));
  }

  @Test
  void readsCellsBeyondTheHeader() throws IOException {
    assertThat(readWorkbook(copyResource("note.xlsx")))
        .containsExactly(Arrays.asList(1L, "a", null), List.of(2L, "b", "checked"));
  }

  @Test
  void keepsEveryDigitOfA64BitInteger() throws IOException {
    Path file = writeWorkbook("a.xlsx", List.of("id"), List.of(4711));
    try (FileSystem zip = FileSystems.newFileSystem(file)) {
      Path sheet = zip.getPath("xl/worksheets/sheet1.xml");
      Files.writeString(sheet, Files.readString(sheet).replace("4711.0", "1234567890123456789"));
    }
    Values id = Values.of("name", "id", "type", "Long");
    Values text = Values.of("name", "text", "column", "id");
    Values settings = createSettings(file, "format", "excel", "header", "Y");

    assertThat(readRows(settings.withRows("fields", List.of(id, text))))
        .containsExactly(List.of(1234567890123456789L, "1234567890123456789"));
  }

  @Test
  void readsFormulaBeyondTheHeader() throws IOException {
    Path file = Corpus.getFile("excel/evaluate_formula_with_structured_table_references.xlsx");
    assertThat(readWorkbook(file))
        .containsExactly(Arrays.asList(1L, 3L, null), List.of(2L, 4L, 10L));
  }

  @Test
  void proposesReadableFieldsUnderANarrowHeader() throws IOException {
    Path file =
        writeWorkbook(
            "a.xls",
            List.of("id"),
            List.of("x", "y", "z"),
            List.of("u"),
            List.of("v"),
            List.of("w"));
    assertThat(readWorkbook(file, "header", "Y"))
        .containsExactly(List.of("x"), List.of("u"), List.of("v"), List.of("w"));
  }

  @Test
  void readsFormulaRecordsOfEarlierVersions() throws IOException {
    List<List<Object>> rows = readWorkbook(Corpus.getFile("excel/WrongFormulaRecordType.xls"));
    assertThat(rows).hasSize(3);
    assertThat(rows.getLast()).startsWith(3L, 2L);
  }

  @Test
  void readsNonexistentDateAsText() throws IOException {
    Path file = copyResource("zero-date.xlsx");
    assertThat(readWorkbook(file))
        .containsExactly(List.of(1L, "2026-01-01"), List.of(2L, "1900-01-00"));
    Values dateField =
        createSettings(file, "format", "excel")
            .withRows("fields", List.of(Values.of("name", "day", "type", "Date", "index", "1")));
    assertThatThrownBy(() -> readRows(dateField)).hasMessageContaining("1900-01-00");
  }

  @Test
  void treatsEmptyStyleAttributeAsAbsent() throws IOException {
    assertThat(readWorkbook(Corpus.getFile("excel/empty_s_attribute.xlsx")))
        .map(List::getLast)
        .containsExactly(1L, 2L, 3L, 4L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.xls", "a.xlsx"})
  void skipsFooterRows(String name) throws IOException {
    Path file =
        writeWorkbook(
            name,
            List.of("id", "amount"),
            List.of(1, 10),
            List.of(2, 20),
            List.of("Total", 30),
            List.of(),
            List.of("Printed on Monday"),
            List.of(" "));
    List<List<Object>> expected = List.of(List.of(1L, 10L), List.of(2L, 20L));
    assertThat(readWorkbook(file, "footer_rows", "2")).isEqualTo(expected);
    assertThat(readWorkbook(file, "footer_rows", "2", "end_row", "4")).isEqualTo(expected);
    assertThat(readWorkbook(file, "footer_rows", "2", "end_row", "2"))
        .containsExactly(List.of(1L, 10L));
  }

  @Test
  void rejectsXlsxRowThatWouldBeLost() throws IOException {
    Path file = writeWorkbook("a.xlsx", List.of("id"), List.of(1), List.of(2));
    try (FileSystem zip = FileSystems.newFileSystem(file)) {
      Path sheet = zip.getPath("xl/worksheets/sheet1.xml");
      Files.writeString(sheet, Files.readString(sheet).replace("<row r=\"3\"", "<row r=\"0\""));
    }
    assertThatThrownBy(() -> readWorkbook(file)).hasMessageContainingAll("a.xlsx", "row 0");
  }

  @Test
  void readsXlsStoredColumnByColumn() throws IOException {
    assertColumnMajorXlsIsRead(3, 1);
  }

  @Test
  @Tag("large")
  void readsColumnMajorXlsOfSeveralSortBatches() throws IOException {
    assertColumnMajorXlsIsRead(1000, 10_000);
  }

  private void assertColumnMajorXlsIsRead(int rowCount, int textLength) throws IOException {
    String text = "x".repeat(textLength);
    List<List<Object>> expected =
        IntStream.rangeClosed(1, rowCount)
            .mapToObj(id -> List.<Object>of((long) id, "name " + id, text + id))
            .toList();
    Path file =
        ExcelFiles.write(
            directory.resolve("a.xls"),
            book -> {
              Sheet sheet =
                  ExcelFiles.addSheet(
                      book,
                      "Data",
                      List.of("id", "name", "f"),
                      expected.stream().map(row -> row.subList(0, 2)).toList());
              for (int id = 1; id <= rowCount; id++) {
                Cell cell = sheet.getRow(id).createCell(2);
                cell.setCellFormula("B1");
                cell.setCellValue(text + id);
              }
            });
    sortCellsByColumn(file);
    assertThat(readWorkbook(file)).isEqualTo(expected);
  }

  /** Moves the cell records of the only sheet to its end, ordered by column. */
  private static void sortCellsByColumn(Path file) throws IOException {
    ByteBuffer records;
    try (POIFSFileSystem container = new POIFSFileSystem(file.toFile(), true)) {
      records =
          ByteBuffer.wrap(container.createDocumentInputStream("Workbook").readAllBytes())
              .order(ByteOrder.LITTLE_ENDIAN);
    }
    ByteArrayOutputStream reordered = new ByteArrayOutputStream();
    List<ByteArrayOutputStream> cells = new ArrayList<>();
    ByteArrayOutputStream target = reordered;
    for (int eofCount = 0; eofCount < 2; ) {
      short type = records.getShort(records.position());
      byte[] record = new byte[4 + records.getChar(records.position() + 2)];
      records.get(record);
      if (CELL_TYPES.contains(type)) {
        target = new ByteArrayOutputStream();
        cells.add(target);
      } else if (type != StringRecord.sid && type != ContinueRecord.sid) {
        target = reordered;
      }
      if (type == EOFRecord.sid && ++eofCount == 2) {
        cells.stream()
            .map(ByteArrayOutputStream::toByteArray)
            .sorted(Comparator.comparingInt(cell -> cell[6]))
            .forEach(reordered::writeBytes);
      }
      target.write(record);
    }
    try (POIFSFileSystem container = new POIFSFileSystem();
        OutputStream out = Files.newOutputStream(file)) {
      container.createDocument(new ByteArrayInputStream(reordered.toByteArray()), "Workbook");
      container.writeFilesystem(out);
    }
  }
}
