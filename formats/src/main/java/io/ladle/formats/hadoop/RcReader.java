package io.ladle.formats.hadoop;

import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import io.ladle.formats.columnar.Blocks;
import io.ladle.formats.columnar.Damage;
import io.ladle.formats.columnar.HiveTypes;
import io.ladle.formats.columnar.JsonText;
import io.ladle.formats.read.Description;
import io.ladle.formats.read.Format;
import io.ladle.formats.read.FormatReader;
import io.ladle.formats.read.ReadOptions;
import io.ladle.formats.read.ReadSettings;
import io.ladle.formats.read.RowBuilder;
import io.ladle.formats.read.RowOutput;
import io.ladle.formats.read.Source;
import io.ladle.formats.read.Texts;
import io.ladle.formats.read.TypeGuess;
import io.ladle.settings.LadleException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.orc.TypeDescription;

/** RCFiles, in either of Hive's serdes. Their columns have neither names nor types. */
public final class RcReader implements FormatReader {
  private static final String HIVE_NULL = "\\N";

  @Override
  public void read(Source source, ReadOptions options, RowOutput output) throws IOException {
    Damage.explained(
        "RC",
        () -> {
          try (Container file = new Container(source, Format.RC)) {
            return new Scan(file, options).read(output.bindByIndex(file.columnCount));
          }
        });
  }

  @Override
  public Description describe(Source source, ReadOptions options) throws IOException {
    return Damage.explained(
        "RC",
        () -> {
          try (Container file = new Container(source, Format.RC)) {
            return new Scan(file, options).describe();
          }
        });
  }

  /** Puts one cell of a column into the row. */
  private interface Cells {
    void set(int row) throws IOException;
  }

  private static final class Scan {
    private final int columnCount;
    private final RcGroups groups;
    private final ReadOptions options;
    private final ZoneId timeZone;
    private final boolean binary;
    private final String nullText;
    private final List<TypeDescription> stated;
    private long number = 1;

    Scan(Container file, ReadOptions options) {
      this.columnCount = file.columnCount;
      this.groups = new RcGroups(file);
      this.options = options;
      this.timeZone = options.getTimeZone();
      this.binary = options.config().get(ReadSettings.RC_SERDE) == ReadSettings.RcSerde.BINARY;
      this.nullText = options.config().find(ReadSettings.NULL_VALUE).orElse(HIVE_NULL);
      try {
        this.stated =
            options.config().find(ReadSettings.RC_TYPES).map(HiveTypes::parse).orElse(List.of());
      } catch (IllegalArgumentException e) {
        throw new LadleException(
            ReadSettings.RC_TYPES + " must list Hive's types, such as int,string,decimal(9,2)", e);
      }
    }

    boolean read(RowBuilder rows) throws IOException {
      int[] wanted = rows.wantedColumns();
      Cells[] cells = new Cells[wanted.length];
      while (number <= options.endRow()) {
        RcColumn[] columns = groups.next(wanted);
        if (columns == null) {
          break;
        }
        for (int i = 0; i < wanted.length; i++) {
          cells[i] =
              binary
                  ? binaryCells(columns[i], wanted[i], rows)
                  : textCells(columns[i], wanted[i], rows);
        }
        for (int row = 0; row < groups.rows() && number <= options.endRow(); row++, number++) {
          if (number >= options.startRow()) {
            rows.begin(number);
            for (Cells column : cells) {
              column.set(row);
            }
            rows.end();
          }
        }
      }
      return true;
    }

    private Cells binaryCells(RcColumn cells, int column, RowBuilder rows) {
      TypeDescription type =
          column < stated.size()
              ? stated.get(column)
              : infer(cells, column, rows.wantedTypes(column));
      return row -> {
        Object value;
        try {
          value = BinarySerde.cell(type, cells.cell(row));
        } catch (RuntimeException otherType) {
          throw notOf(type.toString(), column, otherType);
        }
        rows.set(column, JsonText.ifNested(value, timeZone));
      };
    }

    private TypeDescription infer(RcColumn cells, int column, List<ColumnType> fields) {
      // Any value can become text, so another field on the same column says more about it.
      ColumnType field =
          fields.stream()
              .filter(type -> type != ColumnType.STRING)
              .findFirst()
              .orElse(ColumnType.STRING);
      if (number == 1
          && field != ColumnType.STRING
          && field != ColumnType.BINARY
          && StoredTypes.isSpelledOut(cells)) {
        throw new LadleException(
            "column "
                + column
                + " seems to hold text; set "
                + ReadSettings.RC_SERDE
                + " to text, or give the columns' types in "
                + ReadSettings.RC_TYPES);
      }
      return StoredTypes.find(field, cells)
          .orElseThrow(() -> notOf(field.toString(), column, new IllegalArgumentException()));
    }

    private Cells textCells(RcColumn cells, int column, RowBuilder rows) {
      if (number == 1
          && !rows.wantedTypes(column).contains(ColumnType.STRING)
          && StoredTypes.hasControlBytes(cells)) {
        throw new LadleException(
            "column "
                + column
                + " does not hold text; set "
                + ReadSettings.RC_SERDE
                + " to binary");
      }
      byte[] nullBytes = nullText.getBytes(options.encoding());
      TypeDescription type =
          column < stated.size()
              ? stated.get(column)
              : rows.wantedTypes(column).contains(ColumnType.BINARY)
                  ? TypeDescription.createBinary()
                  : TypeDescription.createString();
      boolean plain =
          type.getCategory().isPrimitive() && type.getCategory() != TypeDescription.Category.BINARY;
      boolean utf8 = options.encoding().equals(StandardCharsets.UTF_8);
      TextSerde serde = new TextSerde(nullText);
      return row -> {
        if (Arrays.equals(
            cells.bytes, cells.start(row), cells.end(row), nullBytes, 0, nullBytes.length)) {
          return;
        }
        if (plain && utf8) {
          rows.setText(column, cells.bytes, cells.start(row), cells.end(row));
          return;
        }
        String text = decode(cells, row);
        try {
          rows.set(column, plain ? text : JsonText.ifNested(serde.cell(type, text), timeZone));
        } catch (IllegalArgumentException | IndexOutOfBoundsException otherType) {
          rows.setBad(column, text, "not Hive's text for the type " + type);
        }
      };
    }

    private String decode(RcColumn cells, int row) {
      Charset encoding = options.encoding();
      try {
        return encoding.newDecoder().decode(cells.cell(row)).toString();
      } catch (CharacterCodingException e) {
        throw Texts.wrongEncoding(number, encoding, e);
      }
    }

    private LadleException notOf(String type, int column, RuntimeException cause) {
      return new LadleException(
          "column "
              + column
              + " does not hold Hive's binary form of "
              + type
              + " (near row "
              + number
              + "); give the columns' types in "
              + ReadSettings.RC_TYPES
              + ", or set "
              + ReadSettings.RC_SERDE
              + " to text",
          cause);
    }

    Description describe() throws IOException {
      RcColumn[] sample = groups.next(IntStream.range(0, columnCount).toArray());
      if (sample == null) {
        throw new LadleException("it has no rows to take fields from");
      }
      boolean text =
          stated.isEmpty()
              && (!binary
                  || (Arrays.stream(sample).anyMatch(StoredTypes::isSpelledOut)
                      && Arrays.stream(sample)
                          .allMatch(cells ->
                              Blocks.text(cells.bytes, 0, cells.bytes.length) instanceof String)));
      List<Column> columns = new ArrayList<>();
      for (int i = 0; i < columnCount; i++) {
        if (i < stated.size()) {
          columns.add(HiveTypes.proposeColumn("", stated.get(i)));
        } else {
          columns.add(
              text || !binary
                  ? TypeGuess.of("", texts(sample[i]))
                  : new Column("", StoredTypes.guess(sample[i])));
        }
      }
      return Description.byIndex(columns)
          .proposing(ReadSettings.RC_SERDE, text || !binary ? "text" : "binary");
    }

    private List<String> texts(RcColumn cells) {
      return IntStream.range(0, Math.min(cells.rows(), Description.SAMPLE_ROWS))
          .mapToObj(row -> decode(cells, row))
          .filter(text -> !text.equals(nullText) && !text.isBlank())
          .collect(Collectors.toList());
    }
  }
}
