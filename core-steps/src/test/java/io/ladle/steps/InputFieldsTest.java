package io.ladle.steps;

import static io.ladle.steps.LocalTable.createField;
import static io.ladle.steps.LocalTable.withFields;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import io.ladle.formats.read.FieldSettings;
import io.ladle.pipeline.read.Preview;
import io.ladle.pipeline.testing.TestHops;
import io.ladle.settings.Environment;
import io.ladle.settings.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InputFieldsTest {
  private static final Values WITH_HEADER = Values.of("header", "Y");
  private static final Values ID = createField("id", "Long");
  private static final Values[] BY_INDEX = {
    createField("a", "String", "index", "0"), createField("b", "String", "index", "1")
  };

  @TempDir Path home;

  private LocalTable createTable(String... fileTexts) throws IOException {
    LocalTable table = new LocalTable(home);
    for (int i = 0; i < fileTexts.length; i++) {
      table.addFile(i + ".csv", fileTexts[i]);
    }
    return table;
  }

  private void readWithCopies(LocalTable table, Values settings, int copyCount) throws IOException {
    table
        .createRun()
        .run(
            new HdfsInput(),
            table.withPath(settings),
            Stream.generate(TestHops::new).limit(copyCount).toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"last,first|1", "Bob,Ray|1", "last,first|2"})
  void rejectsDifferentHeaderAtIndexThatIsRead(String secondHeader, int copyCount)
      throws IOException {
    LocalTable table = createTable("first,last\nAnn,Lee\n", secondHeader + "\nFox,Cy\n");

    assertThatThrownBy(() -> readWithCopies(table, withFields(WITH_HEADER, BY_INDEX), copyCount))
        .hasMessageContainingAll("0.csv", "1.csv", "index 0", "\"first\"", "aliases");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc"})
  void rejectsSwappedSchemaColumns(String format) throws Exception {
    LocalTable table = new LocalTable(home);
    writeColumnar(format, table.directory.resolve("0." + format), "first", "last");
    writeColumnar(format, table.directory.resolve("1." + format), "last", "first");

    assertThatThrownBy(() -> table.readRows(withFields(Values.of("format", format), BY_INDEX)))
        .hasMessageContainingAll("1." + format, "index 0", "\"last\"", "\"first\"");
  }

  @Test
  void acceptsHivePlaceholderNamesBesideRealNames() throws Exception {
    LocalTable table = new LocalTable(home);
    writeColumnar("orc", table.directory.resolve("0.orc"), "_col0", "_col1");
    writeColumnar("orc", table.directory.resolve("1.orc"), "first", "last");

    assertThat(table.readRows(withFields(Values.of("format", "orc"), BY_INDEX)))
        .containsExactly(List.of("_col0", "_col1"), List.of("first", "last"));
  }

  /** Writes one row, whose values are the column names. */
  private static void writeColumnar(String format, Path file, String first, String second)
      throws Exception {
    if (format.equals("parquet")) {
      try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
          Statement statement = duckDb.createStatement()) {
        statement.execute(
            "COPY (SELECT '%1$s' AS \"%1$s\", '%2$s' AS \"%2$s\") TO '%3$s'"
                .formatted(first, second, file));
      }
      return;
    }
    TypeDescription schema =
        TypeDescription.fromString("struct<%s:string,%s:string>".formatted(first, second));
    try (Writer writer =
        OrcFile.createWriter(
            new org.apache.hadoop.fs.Path(file.toUri()),
            OrcFile.writerOptions(new Configuration()).setSchema(schema))) {
      var batch = schema.createRowBatch();
      ((BytesColumnVector) batch.cols[0]).setVal(0, first.getBytes(UTF_8));
      ((BytesColumnVector) batch.cols[1]).setVal(0, second.getBytes(UTF_8));
      batch.size = 1;
      writer.addRowBatch(batch);
    }
  }

  @Test
  void acceptsAliasesByNameAndByIndex() throws IOException {
    LocalTable table = createTable("id,x\n1,a\n", " Order No,y\n2,b\n");
    Values field = ID.with("aliases", "key, order no");

    assertThat(table.readRows(withFields(WITH_HEADER, field)))
        .containsExactly(List.of(1L), List.of(2L));
    assertThat(table.readRows(withFields(WITH_HEADER, field.with("index", "0"))))
        .containsExactly(List.of(1L), List.of(2L));
  }

  @Test
  void usesDefaultOnlyWhereFileLacksColumn() throws IOException {
    LocalTable table =
        createTable("id\n1\n", "id,rate\n2,\n3,0.7\n").addFile("rate=0.9/2.csv", "id\n4\n");

    assertThat(
            table.readRows(
                withFields(WITH_HEADER, ID, createField("rate", "Double", "default", "0.5"))))
        .containsExactly(
            List.of(1L, 0.5), Arrays.asList(2L, null), List.of(3L, 0.7), List.of(4L, 0.9));
    assertThatThrownBy(() ->
            table.readRows(
                withFields(WITH_HEADER, ID, createField("rate", "Double", "default", "x"))))
        .hasMessageContainingAll("\"x\"", "rate");
  }

  @Test
  void readsColumnThatOlderParquetFilesLackAsNull() throws IOException {
    LocalTable table = new LocalTable(home);
    Values parquet = Values.of("format", "parquet");
    Column id = new Column("id", ColumnType.LONG);
    table.writeRows(parquet.with("file_name", "a"), List.of(id), List.of(List.of(1L)));
    table.writeRows(
        parquet.with("file_name", "b"),
        List.of(id, new Column("note", ColumnType.STRING)),
        List.of(List.of(2L, "x")));
    Values settings = withFields(parquet, ID, createField("note", "String"));

    assertThatThrownBy(() -> table.readRows(settings))
        .hasMessageContainingAll("note", "on_missing_column");
    assertThat(table.readRows(settings.with("on_missing_column", "null")))
        .containsExactly(Arrays.asList(1L, null), List.of(2L, "x"));
  }

  @Test
  void rejectsFileWithoutAnyColumnEvenIfMissingColumnsAreNull() throws IOException {
    LocalTable table = createTable("id,x\n1,a\n", "2,b\n3,c\n");

    assertThatThrownBy(
            () -> table.readRows(withFields(WITH_HEADER.with("on_missing_column", "null"), ID)))
        .hasMessageContainingAll("1.csv", "no field has a column");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void logsOrRejectsNewColumn(int copyCount) throws IOException {
    LocalTable table = createTable("id,unread\n1,a\n", "id,unread,tax\n2,b,3\n");
    Values settings = withFields(WITH_HEADER, ID);

    readWithCopies(table, settings, copyCount);
    assertThat(table.getLastLog()).contains("\"tax\" is new").doesNotContain("unread");
    assertThatThrownBy(
            () -> readWithCopies(table, settings.with("on_new_column", "fail"), copyCount))
        .hasMessageContainingAll("1.csv", "\"tax\"", "on_new_column");
  }

  @Test
  void declaresLengthAndPrecision() throws IOException {
    Values settings =
        withFields(
            Values.EMPTY,
            createField("a", "decimal(12, 2)"),
            createField("b", "varchar(20)"),
            createField("c", "Double", "length", "9", "precision", "3"),
            createField("d", "Decimal", "precision", "4"),
            createField("e", "numeric(5)"),
            createField("f", "timestamp(9)"));

    assertThat(createTable().getColumns(settings))
        .map(column -> column + " " + column.length() + " " + column.precision())
        .containsExactly(
            "a Decimal 12 2",
            "b String 20 -1",
            "c Double 9 3",
            "d Decimal 38 4",
            "e Decimal 5 0",
            "f Timestamp -1 9");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"decimal(5,2)|999.990|1.005", "decimal(5,2)|-0.01|1000", "varchar(3)|报😀表|abcd"})
  void rejectsValueThatExceedsDeclaredSize(String type, String valid, String invalid)
      throws IOException {
    LocalTable table = createTable(valid + "\n" + invalid + "\n");
    Values settings =
        table.withPath(withFields(Values.EMPTY, createField("v", type, "index", "0")));

    TestHops hops = table.createRun().run(new HdfsInput(), settings, new TestHops().withErrorHop());

    assertThat(hops.rows(1)).map(row -> row.getFirst().toString()).containsExactly(valid);
    assertThat(hops.rejected).singleElement().asString().contains(invalid, "length");
  }

  @Test
  void proposesSizeOfDecimalColumn() throws IOException {
    LocalTable table = createTable("amount\n1234567890123456.78\n0.10\n");

    assertThat(table.getColumns(table.inferFields(Values.EMPTY)))
        .map(column -> column + " " + column.length() + " " + column.precision())
        .containsExactly("amount Decimal 38 2");
  }

  @Test
  void proposesStringForColumnOfControlCharacters() throws IOException {
    LocalTable table = createTable("id,flag\n1,\u0002\n2,\u0002\n");

    assertThat(table.readRows(table.inferFields(Values.EMPTY)))
        .containsExactly(List.of(1L, "\u0002"), List.of(2L, "\u0002"));
  }

  @Test
  void previewsRenamedProposedFields() throws IOException {
    LocalTable table = new LocalTable(home).addFile("dt=2027/a.csv", "Order ID,Total\n7,1.5\n");
    Values proposed = table.withPath(table.inferFields(Values.EMPTY));
    Iterator<String> names = List.of("order_id", "total_price", "year").iterator();
    Values renamed =
        proposed.withRows(
            "fields",
            proposed.rows(FieldSettings.FIELDS).stream()
                .map(field -> field.with("name", names.next()))
                .toList());
    HdfsInput step = new HdfsInput();

    Preview preview =
        step.preview(
            step.form().resolve(renamed, Environment.of(Map.of())), table.createRun().run(), 10);

    assertThat(preview.rows())
        .singleElement()
        .satisfies(row -> assertThat(row.values()).startsWith(7L, 1.5, "2027"));
  }
}
