package io.ladle.formats.excel;

import io.ladle.formats.columnar.BadFile;
import io.ladle.formats.columnar.Damage;
import io.ladle.formats.read.Description;
import io.ladle.formats.read.FormatReader;
import io.ladle.formats.read.OutputField;
import io.ladle.formats.read.ReadOptions;
import io.ladle.formats.read.ReadSettings;
import io.ladle.formats.read.RowBuilder;
import io.ladle.formats.read.RowOutput;
import io.ladle.formats.read.Source;
import io.ladle.formats.read.Texts;
import io.ladle.settings.LadleException;
import io.ladle.storage.StoppedException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Workbooks, xls or xlsx whatever their names say, streamed row by row. */
public final class ExcelReader implements FormatReader {
  private static final String FIRST_ROW_HINT =
      ". If this row is a header or a title, set "
          + ReadSettings.HEADER
          + " or "
          + ReadSettings.START_ROW;
  private static final int MAX_SAMPLED_CELLS = 200_000;

  @Override
  public void read(Source source, ReadOptions options, RowOutput output) throws IOException {
    Damage.explained(
        "Excel",
        () -> {
          try (Workbook book = open(source)) {
            for (int index : SheetChoice.of(book, options.config())) {
              String name = book.sheetNames().get(index);
              output.startSheet(name);
              try (Workbook.Sheet sheet = book.open(index)) {
                read(sheet, name, options, output);
              }
            }
          }
          return true;
        });
  }

  private static void read(Workbook.Sheet sheet, String name, ReadOptions options, RowOutput output)
      throws IOException {
    SheetRows sheetRows = new SheetRows(sheet, options);
    Cells row = sheetRows.readRow();
    if (row == null) {
      return;
    }
    String nullText = options.config().find(ReadSettings.NULL_VALUE).orElse(null);
    RowBuilder rows;
    try {
      if (options.hasHeader()) {
        List<String> names = new ArrayList<>();
        getValues(row, null).forEach(value -> names.add(value == null ? "" : Texts.of(value)));
        row = sheetRows.readRow();
        if (row == null || !isTitle(names, getValues(row, nullText))) {
          // Any row can have cells in columns that have no name.
          int lastIndex =
              output.recordFields().stream().mapToInt(OutputField::index).max().orElse(0);
          while (names.size() <= Math.min(lastIndex, Cells.MAX_COLUMNS - 1)) {
            names.add("");
          }
        }
        rows = output.bind(names);
      } else {
        rows = output.bindByIndex();
      }
    } catch (LadleException unbound) {
      throw unbound instanceof StoppedException
          ? unbound
          : new LadleException(
              "in the sheet "
                  + name
                  + ", "
                  + unbound.getMessage()
                  + ", "
                  + ReadSettings.SHEET_NAMES,
              unbound);
    }
    int[] wanted = rows.wantedColumns();
    Cells.Numbers[] numbers =
        Arrays.stream(wanted)
            .mapToObj(rows::wantedTypes)
            .map(Cells.Numbers::forFields)
            .toArray(Cells.Numbers[]::new);
    for (rows.hint(FIRST_ROW_HINT); row != null; row = sheetRows.readRow()) {
      rows.begin(row.rowNumber());
      for (int i = 0; i < wanted.length; i++) {
        Object value = row.value(wanted[i], numbers[i]);
        if (value instanceof Cells.Unreadable) {
          Cells.Unreadable cell = (Cells.Unreadable) value;
          if (!cell.text.equals(nullText)) {
            rows.setBad(wanted[i], cell.text, cell.cause);
          }
        } else if (value != null && !value.equals(nullText)) {
          rows.set(wanted[i], value);
        }
      }
      rows.end();
      rows.hint("");
    }
  }

  /** Returns whether the row after the configured header looks like the actual header. */
  private static boolean isTitle(List<?> header, List<?> nextRow) {
    return nextRow.stream().filter(String.class::isInstance).count() >= 2L * header.size();
  }

  @Override
  public Description describe(Source source, ReadOptions options) throws IOException {
    return Damage.explained(
        "Excel",
        () -> {
          List<List<@Nullable Object>> sample = new ArrayList<>();
          String nullText = options.config().find(ReadSettings.NULL_VALUE).orElse(null);
          try (Workbook book = open(source);
              Workbook.Sheet sheet =
                  book.open(SheetChoice.of(book, options.config()).iterator().next())) {
            Cells row = new Cells();
            long last = Math.min(options.startRow(), Cells.MAX_ROWS) + Description.SAMPLE_ROWS;
            for (long cells = 0;
                cells < MAX_SAMPLED_CELLS && sheet.next(row) && row.rowNumber() <= last; ) {
              if (row.rowNumber() >= options.startRow()) {
                sample.addAll(
                    Collections.nCopies(
                        Math.max(0, row.rowNumber() - 1 - sample.size()), List.of()));
                sample.add(getValues(row, nullText));
                cells += row.width();
              }
            }
          }
          return describeSample(sample, options);
        });
  }

  /** Under a header that {@link #isTitle} applies to, only the named columns can be read. */
  private static Description describeSample(
      List<List<@Nullable Object>> sample, ReadOptions options) {
    Description description = Description.ofSample(sample, options);
    if (!"Y".equals(description.settings().get(ReadSettings.HEADER))) {
      return description;
    }
    List<List<?>> firstRows =
        sample.stream()
            .skip(
                Long.parseLong(description.settings().getOrDefault(ReadSettings.START_ROW, "1"))
                    - 1)
            .filter(
                row -> row.stream().anyMatch(value -> value != null && !value.toString().isBlank()))
            .limit(2)
            .collect(Collectors.toList());
    if (firstRows.size() < 2 || !isTitle(firstRows.get(0), firstRows.get(1))) {
      return description;
    }
    int width = firstRows.get(0).size();
    sample.replaceAll(row -> row.subList(0, Math.min(width, row.size())));
    return describeSample(sample, options);
  }

  private static List<@Nullable Object> getValues(Cells row, @Nullable String nullText) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int column = 0; column < row.width(); column++) {
      Object value = row.value(column, Cells.Numbers.EXACT);
      values.add(
          value instanceof Cells.Unreadable || Objects.equals(value, nullText) ? null : value);
    }
    return values;
  }

  private static Workbook open(Source source) throws IOException {
    FileChannel file = Damage.fromStore(source::spoolToChannel);
    ByteBuffer header = ByteBuffer.allocate(256);
    file.read(header, 0);
    String start = new String(header.array(), StandardCharsets.ISO_8859_1);
    if (start.startsWith("PK")) {
      return XlsxWorkbook.open(file);
    }
    if (start.startsWith("\u00d0\u00cf\u0011\u00e0")) {
      return XlsWorkbook.open(file);
    }
    // Web applications save all of these under the name xls, and Excel opens them.
    String text = start.replaceAll("[^!-~]", "");
    if (text.startsWith("<") || text.startsWith("MIME-Version")) {
      throw new BadFile(
          "it is an HTML or XML page, not a workbook; open it in Excel and save it as xlsx");
    }
    throw new BadFile(
        "it is neither an xls nor an xlsx workbook; if it is text, set "
            + ReadSettings.FORMAT
            + " to csv");
  }
}
