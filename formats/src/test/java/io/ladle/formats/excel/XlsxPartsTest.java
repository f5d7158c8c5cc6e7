package io.ladle.formats.excel;

import static io.ladle.formats.read.TestRead.cells;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.fixtures.files.ExcelFiles;
import io.ladle.formats.read.Source;
import io.ladle.formats.read.TestRead;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** POI's workbook with its sheet replaced by what other writers put there, or by bad input. */
class XlsxPartsTest {
  @TempDir Path folder;

  private TestRead read(String sheet) throws IOException {
    Path file =
        ExcelFiles.write(
            folder.resolve("t.xlsx"),
            book -> ExcelFiles.addSheet(book, "S", List.of("shared"), List.of()));
    ByteArrayOutputStream changed = new ByteArrayOutputStream();
    try (ZipInputStream in = new ZipInputStream(Files.newInputStream(file));
        ZipOutputStream out = new ZipOutputStream(changed)) {
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        out.putNextEntry(new ZipEntry(entry.getName().replace("sheet1", "Sheet1")));
        out.write(
            entry.getName().endsWith("sheet1.xml")
                ? sheet.getBytes(StandardCharsets.UTF_8)
                : in.readAllBytes());
      }
    }
    return new TestRead("format", "excel")
        .field("a", "String", "index", "0")
        .field("b", "String", "index", "1")
        .read(Source.ofBytes("t.xlsx", changed.toByteArray()));
  }

  private static String sheet(String rows) {
    return "<worksheet><sheetData>" + rows + "</sheetData></worksheet>";
  }

  @Test
  void readsCellsWithoutPositionsInlineTextsAndPrefixes() throws IOException {
    assertThat(
            read("\ufeff<x:worksheet xmlns:x='urn:x'><x:dimension ref='A1'/><x:sheetData>\n"
                    + "<x:row><x:c/><x:c t='s'><x:v>0</x:v></x:c></x:row>\n"
                    + "<x:row><x:c t='inlineStr'><x:is><x:r><x:t>東</x:t></x:r><x:r><x:t>京_x000D_&amp;_x005F_x0041_</x:t></x:r>"
                    + "<x:rPh><x:t>トウキョウ</x:t></x:rPh></x:is></x:c><x:c t='d'><x:v>2027-01-31T10:00:00Z</x:v></x:c></x:row>"
                    + "</x:sheetData></x:worksheet>")
                .rows)
        .containsExactly(cells(null, "shared"), cells("東京\r&_x0041_", "2027-01-31 10:00:00"));
  }

  @Test
  void aFormulaWithoutItsResultIsABadRecord() throws IOException {
    assertThat(read(sheet("<row r='3'><c r='A3'><f>1+1</f><v/></c></row>")).bad)
        .singleElement()
        .asString()
        .contains("line 3", "formula without its result");
  }

  @Test
  void bombsAreRefused() {
    assertThatThrownBy(
            () -> read("<!DOCTYPE w [<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;'>]>" + sheet("&b;")))
        .hasMessageContaining("DOCTYPE");
    assertThatThrownBy(() -> read(sheet("<a>".repeat(1000)))).hasMessageContaining("nested");
    assertThatThrownBy(() -> read(sheet("<row a='" + "x".repeat(5 << 20) + "'/>")))
        .hasMessageContaining("more than 4 MiB");
    assertThatThrownBy(
            () -> read(sheet("<row><c t='str'><v>" + "x".repeat(5 << 20) + "</v></c></row>")))
        .hasMessageContaining("more than 4 MiB");
    assertThatThrownBy(() -> read(sheet("<row><c r='ZZZZZZZZ1'><v>1</v></c></row>")))
        .hasMessageContaining("beyond the last column");
    String longCell = "<c t='str'><v>" + "x".repeat(3 << 20) + "</v></c>";
    assertThatThrownBy(() -> read(sheet("<row>" + longCell.repeat(6) + "</row>")))
        .hasMessageContaining("holds more than 16777216 characters");
    assertThatThrownBy(() -> read(sheet("<row/>".repeat(12 << 20))))
        .hasMessageContaining("zip bomb");
  }

  @Test
  void aWebPageSavedAsXlsSaysSo() {
    assertThatThrownBy(() ->
            new TestRead("format", "excel")
                .field("a", "String")
                .read("\ufeff\r\n<html><table><tr><td>1"))
        .hasMessageContaining("HTML");
  }

  @Test
  void sharedStringsComeBackFromDiskInAnyOrder() throws IOException {
    Random random = new Random(3);
    List<String> texts = new ArrayList<>();
    try (SharedStrings strings = new SharedStrings(1000)) {
      for (int i = 0; i < 30_000; i++) {
        texts.add(i % 7 == 0 ? "" : i + "茶".repeat(random.nextInt(i % 100 == 1 ? 5000 : 300)));
        strings.add(texts.get(i));
      }
      for (int index : random.ints(30_000, 0, texts.size()).toArray()) {
        assertThat(strings.get(index)).isEqualTo(texts.get(index));
      }
    }
  }
}
