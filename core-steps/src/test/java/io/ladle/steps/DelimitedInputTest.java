package io.ladle.steps;

import static io.ladle.steps.Inputs.idAndName;
import static io.ladle.steps.TextInputFixture.createRow;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.pipeline.testing.TestHops;
import io.ladle.settings.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StandardStructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Row numbering, escapes, comments, footers and concatenated files in delimited text. */
@Timeout(60)
class DelimitedInputTest {
  private static final List<List<Object>> CLEAN_ROWS =
      List.of(createRow(1L, "a"), createRow(2L, "b"));

  private TextInputFixture input;

  @BeforeEach
  void createFixture(@TempDir Path directory) throws IOException {
    input = new TextInputFixture(directory);
  }

  /** Asserts the same rows from one copy and from copies that split the file. */
  private void assertRows(String text, Values values, List<List<Object>> expected)
      throws IOException {
    input.writeFile("a.txt", text);
    for (int copyCount : new int[] {1, 2, 5}) {
      assertThat(input.readRows(values, copyCount)).as("%d copies", copyCount).isEqualTo(expected);
    }
  }

  private static Values selectFirstColumn(String... settings) {
    return Values.of(settings).withRows("fields", List.of(Values.of("name", "a", "index", "0")));
  }

  @Test
  void startRowCountsRecords() throws IOException {
    String text = "1,\"a\n9,b\"\n2,c\n3,d\n";
    Values values = idAndName("start_row", "2", "row_number_field", "n");
    assertRows(text, values, List.of(createRow(2L, "c", 2L), createRow(3L, "d", 3L)));
    assertRows(text, values.with("end_row", "2"), List.of(createRow(2L, "c", 2L)));
    assertThat(input.readRows(input.getFields("start_row", "2")))
        .containsExactly(createRow(2L, "c"), createRow(3L, "d"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"id,name\n1,a\n2,b\n", "\"id\",\"name\"\n1,\"a\"\n2,b\n"})
  void startRowSkipsTitleWithUnclosedQuote(String table) throws IOException {
    String text = "\"Two-line\ntitle\"\n\"Subtitle\n" + table;
    assertRows(text, idAndName("start_row", "3", "header", "Y"), CLEAN_ROWS);
    assertThat(input.readRows(input.getFields())).isEqualTo(CLEAN_ROWS);
  }

  @Test
  void startRowSkipsUnclosedQuoteBeforeMoreThanMaxRecordSize() throws IOException {
    input.writeFile(
        "a.txt", "\"Two-line\ntitle\"\n\"Subtitle\n" + new String(Inputs.lines(0, 20_000), UTF_8));
    TestHops hops = input.runStep(idAndName("start_row", "3", "max_record_size", "1K"));
    assertThat(hops.rejected).isEmpty();
    assertThat(Inputs.column(hops.written, 0)).isEqualTo(Inputs.range(0, 20_000));
  }

  @Test
  void escapeReadsSparkCsv() throws IOException {
    assertRows(
        """
        1,"C:\\\\a,b"
        2,"say \\"hi\\", ok"
        3,C:\\plain\\
        4,"ends with \\\\"
        5,"\\"
        6,x\\""
        7,""
        """,
        idAndName("escape", "\\"),
        List.of(
            createRow(1L, "C:\\a,b"),
            createRow(2L, "say \"hi\", ok"),
            createRow(3L, "C:\\plain\\"),
            createRow(4L, "ends with \\"),
            createRow(5L, "\"\n6,x\""),
            createRow(7L, "")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1,\"say \\\"hi\\\", ok\"\n",
        "1,\"a 12\\\" pipe, steel\"\n2,b\n",
        "1,\"12\\\"\"\n2,b\n"
      })
  void errorForBackslashQuoteNamesEscape(String text) throws IOException {
    input.writeFile("a.csv", text);
    assertThatThrownBy(() -> input.readRows(idAndName()))
        .hasMessageContainingAll("a.csv", "line 1", "(escape)");
  }

  /** Returns the records that Hive writes for a table with {@code ESCAPED BY '\\'}. */
  private static List<String> serializeWithHive(List<List<Object>> rows) throws Exception {
    Properties table = new Properties();
    table.setProperty("columns", "id,name");
    table.setProperty("columns.types", "bigint,string");
    table.setProperty("field.delim", ",");
    table.setProperty("escape.delim", "\\");
    table.setProperty("serialization.escape.crlf", "true");
    LazySimpleSerDe serde = new LazySimpleSerDe();
    serde.initialize(new Configuration(false), table, null);
    ObjectInspector inspector =
        new StandardStructObjectInspector(
            List.of("id", "name"),
            List.of(
                PrimitiveObjectInspectorFactory.javaLongObjectInspector,
                PrimitiveObjectInspectorFactory.javaStringObjectInspector)) {};
    List<String> records = new ArrayList<>();
    for (List<Object> row : rows) {
      records.add(serde.serialize(row, inspector).toString());
    }
    return records;
  }

  @Test
  void escapeReadsHiveTextAndSequenceFiles() throws Exception {
    List<List<Object>> rows =
        List.of(
            createRow(1L, "a,b"),
            createRow(2L, "C:\\new\\"),
            createRow(3L, "two\r\nlines"),
            createRow(4L, null),
            createRow(5L, "\\N"),
            createRow(6L, ""),
            createRow(7L, "\"杭,州"));
    List<String> records = serializeWithHive(rows);
    Values values = idAndName("format", "text", "escape", "\\", "null_value", "\\N");
    assertRows(String.join("\n", records) + "\n", values, rows);
    assertThat(input.readRows(input.getFields())).isEqualTo(rows);

    Path file = input.writeFile("a.txt", "");
    try (var stream = new FSDataOutputStream(Files.newOutputStream(file), null);
        SequenceFile.Writer writer =
            SequenceFile.createWriter(
                new Configuration(false),
                SequenceFile.Writer.stream(stream),
                SequenceFile.Writer.compression(SequenceFile.CompressionType.NONE),
                SequenceFile.Writer.keyClass(NullWritable.class),
                SequenceFile.Writer.valueClass(Text.class))) {
      for (String record : records) {
        writer.append(NullWritable.get(), new Text(record));
      }
    }
    assertThat(input.readRows(values.with("format", "sequence"))).isEqualTo(rows);
    assertThat(input.readRows(input.getFields("format", "sequence"))).isEqualTo(rows);
  }

  @Test
  void escapeReadsEscapedLineEndsAndNull() throws IOException {
    assertRows(
        "1\ta\\\n9\\\tb\n2\t\\N\n3\tc\\td\n",
        idAndName("format", "text", "delimiter", "\\t", "escape", "\\"),
        List.of(createRow(1L, "a\n9\tb"), createRow(2L, null), createRow(3L, "c\td")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "text"})
  void blankLinesOfOneColumnAreRowsWithNullValue(String format) throws IOException {
    Values values = selectFirstColumn("format", format, "null_value", "\\N");
    assertRows("a\n\nb", values, List.of(createRow("a"), createRow(""), createRow("b")));
    assertRows(
        "\n\n \n\\N\n\n",
        values.with("row_number_field", "n"),
        List.of(
            createRow("", 1L),
            createRow("", 2L),
            createRow(" ", 3L),
            createRow(null, 4L),
            createRow("", 5L)));
    assertRows("\n\n", values, List.of(createRow(""), createRow("")));
    assertRows("\na,1\n\nb,2\n", values, List.of(createRow("a"), createRow("b")));
  }

  @Test
  void blankLinesOfOneColumnAreNullsIfNoEmptyRowIsSkipped() throws IOException {
    assertRows(
        "name\n\nb\n",
        selectFirstColumn("header", "Y", "skip_empty_rows", "none"),
        List.of(createRow((Object) null), createRow("b")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sep=,\r\nid,name\r\n1,a\r\n2,b\r\n",
        "\ufeffsep=,\nid,name\n1,a\n2,b\n",
        "id,name\n1,a\n2,b\n\032",
        "id,name\n1,a\n2,b\032",
        "id,name\n1,a\n2,\"b\"\032",
        "id,name\n1,a\n\ufeff2,b\n",
        "\ufeffid,name\n1,a\n\032\ufeff\"ID\",name\n\0322,b\n\ufeff",
        "id,name\n1,a\n\ufeffsep=,\n2,b\n"
      })
  void ignoresSepLineAndConcatenationMarkers(String text) throws IOException {
    assertRows(text, idAndName("header", "Y"), CLEAN_ROWS);
    assertThat(input.readRows(input.getFields())).isEqualTo(CLEAN_ROWS);
  }

  @Test
  void splitsReadEachLineAfterMarkerOnce() throws IOException {
    input.writeFile("a.txt", "1,a\n\032\ufeff2,b\n");
    for (int copyCount = 2; copyCount <= 12; copyCount++) {
      assertThat(input.readRows(idAndName("format", "text"), copyCount)).isEqualTo(CLEAN_ROWS);
    }
  }

  @Test
  void sepLineWithOtherDelimiterNamesDelimiter() throws IOException {
    input.writeFile("a.csv", "sep=;\n1;a\n2;b\n");
    assertThatThrownBy(() -> input.readRows(idAndName()))
        .hasMessageContainingAll("a.csv", "sep=", "\";\"", "(delimiter)");
    assertThat(input.readRows(input.getFields())).isEqualTo(CLEAN_ROWS);
  }

  @Test
  void rejectsConcatenationThatCannotBeRepaired() throws IOException {
    Values values =
        Values.of("header", "Y")
            .withRows("fields", List.of(Values.of("name", "id"), Values.of("name", "name")));
    input.writeFile("a.csv", "id,name\n1,a\nid,name\n2,b\n");
    assertThatThrownBy(() -> input.readRows(values))
        .hasMessageContainingAll("line 3", "repeats the header");
    input.writeFile("a.csv", "id,name\n1,a\n\ufeffname,id\nb,2\n");
    assertThatThrownBy(() -> input.readRows(values))
        .hasMessageContainingAll("a.csv", "[name, id] differs");
    input.writeFile("a.csv", "id,name\n1,a\ufeffid,name\n2,b\n");
    assertThatThrownBy(() -> input.readRows(values))
        .hasMessageContainingAll("line 2", "byte order mark");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "text"})
  void commentPrefixSkipsLinesButCountsThem(String format) throws IOException {
    assertRows(
        "// a,\"quote\n//\nid,name\n1,a\n// 9,x\n2,//b\n//end",
        idAndName("format", format, "header", "Y", "comment_prefix", "//", "row_number_field", "n"),
        List.of(createRow(1L, "a", 4L), createRow(2L, "//b", 6L)));
    assertRows(
        "1,a\n#9,x\n#8,y\n2,b\n", idAndName("format", format, "comment_prefix", "#"), CLEAN_ROWS);
  }

  @Test
  void commentPrefixInsideQuotesIsData() throws IOException {
    assertRows(
        "\"#a\"\n\"b\n#c\"\n#d\n",
        selectFirstColumn("comment_prefix", "#"),
        List.of(createRow("#a"), createRow("b\n#c")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "text"})
  void footerRowsSkipsLastRecords(String format) throws IOException {
    Values values = idAndName("format", format, "header", "Y", "footer_rows", "1");
    assertRows("id,n\n1,a\n2,b\nTotal: 2 rows\n", values, CLEAN_ROWS);
    assertRows(
        "id,n\n1,a\n2,b\n\n3,total\n\n\"End of report\n#\n,\n \n\032",
        values.with("footer_rows", "2").with("comment_prefix", "#"),
        CLEAN_ROWS);
    assertRows("id,n\nTotal: 0 rows", values, List.of());
  }

  @Test
  void footerRowsCountsRecordsInFileLargerThanBuffer() throws IOException {
    List<List<Object>> rows =
        IntStream.range(0, 20_000).mapToObj(id -> createRow((long) id, "name " + id)).toList();
    String text = new String(Inputs.lines(0, 20_002), UTF_8) + "\"Two-line\nnote\"\n";
    assertRows(text, idAndName("footer_rows", "3"), rows);
  }

  @Test
  void footerRowsDecodesEncoding() throws IOException {
    Files.write(input.writeFile("a.csv", ""), "1,杭州\n合计\n".getBytes("GBK"));
    assertThat(input.readRows(idAndName("footer_rows", "1", "encoding", "GBK")))
        .containsExactly(createRow(1L, "杭州"));
  }

  @Test
  void trimRecognizesQuoteAfterSpaces() throws IOException {
    assertRows(
        "1, \"a\"\n2,  \" b, c\" \n",
        idAndName("trim", "Y"),
        List.of(createRow(1L, "a"), createRow(2L, " b, c")));
  }
}
