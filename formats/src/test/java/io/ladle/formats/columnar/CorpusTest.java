package io.ladle.formats.columnar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.Reader;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Reads every Parquet and ORC file in {@code parquet/} and {@code orc/} of {@code -Dladle.corpus},
 * with the fields from Get fields. The right answer is the {@code _expect.csv} or {@code .jsn.gz}
 * file beside it, or else what DuckDB reads.
 */
class CorpusTest {
  private static final JsonFactory JSON =
      JsonFactory.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  @TestFactory
  Stream<DynamicTest> eachFileGivesItsAnswers() throws IOException {
    String corpus = System.getProperty("ladle.corpus", "");
    if (corpus.isEmpty()) {
      System.err.println(
          "SKIPPED: the Parquet and ORC corpus test requires -Dladle.corpus=DIRECTORY");
      abort("ladle.corpus is not set");
    }
    List<Path> files = new ArrayList<>();
    for (String directory : List.of("parquet", "orc")) {
      try (Stream<Path> paths = Files.walk(Path.of(corpus, directory))) {
        List<Path> dataFiles =
            paths.filter(file -> file.toString().matches(".*\\.(parquet|orc)")).sorted().toList();
        assertThat(dataFiles).as("Parquet and ORC files in " + directory).isNotEmpty();
        files.addAll(dataFiles);
      }
    }
    return files.stream()
        .map(file ->
            DynamicTest.dynamicTest(file.toString(), () -> Reads.inZone("UTC", () -> check(file))));
  }

  private static void check(Path file) throws Exception {
    String stem = file.toString().substring(0, file.toString().lastIndexOf('.'));
    List<List<Object>> actual =
        Reads.proposed(file, "format", file.toString().substring(stem.length() + 1));
    List<List<?>> expected = new ArrayList<>();
    if (Files.exists(Path.of(stem + "_expect.csv"))) {
      try (Reader text = Files.newBufferedReader(Path.of(stem + "_expect.csv"))) {
        CSVFormat.DEFAULT.builder().setNullString("").get().parse(text).stream()
            .skip(1)
            .forEach(row -> expected.add(row.toList()));
      }
    } else if (Files.exists(Path.of(stem + ".jsn.gz"))) {
      try (JsonParser json =
          JSON.createParser(new GZIPInputStream(Files.newInputStream(Path.of(stem + ".jsn.gz"))))) {
        while (json.nextToken() != null) {
          Object row = parse(json);
          expected.add(
              row instanceof Map<?, ?> map ? new ArrayList<>(map.values()) : Arrays.asList(row));
        }
      }
    } else {
      // DuckDB refuses the LZ4 framing that Parquet has deprecated.
      boolean oldLz4 =
          DuckDb.query("SELECT compression FROM parquet_metadata(FILE)", file)
              .contains(List.of("LZ4"));
      expected.addAll(oldLz4 ? fromParquetJava(file) : fromDuckDb(file));
    }
    assertThat(actual.size()).as(file + ": rows").isEqualTo(expected.size());
    for (int row = 0; row < actual.size(); row++) {
      assertThat(same(actual.get(row), expected.get(row)))
          .as("%s, row %d: %s should be %s", file, row + 1, actual.get(row), expected.get(row))
          .isTrue();
    }
  }

  /** For columns of plain numbers and texts. */
  private static List<List<?>> fromParquetJava(Path file) throws IOException {
    List<List<?>> rows = new ArrayList<>();
    try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file))) {
      MessageType schema = reader.getFileMetaData().getSchema();
      for (PageReadStore pages = reader.readNextRowGroup();
          pages != null;
          pages = reader.readNextRowGroup()) {
        RecordReader<Group> records =
            new ColumnIOFactory()
                .getColumnIO(schema)
                .getRecordReader(pages, new GroupRecordConverter(schema));
        for (long i = 0; i < pages.getRowCount(); i++) {
          Group row = records.read();
          rows.add(
              IntStream.range(0, schema.getFieldCount())
                  .mapToObj(field ->
                      row.getFieldRepetitionCount(field) == 0
                          ? null
                          : row.getValueToString(field, 0))
                  .toList());
        }
      }
    }
    return rows;
  }

  private static List<List<?>> fromDuckDb(Path file) throws Exception {

    List<String> columns = new ArrayList<>();
    for (List<String> column : DuckDb.query("DESCRIBE SELECT * FROM read_parquet(FILE)", file)) {
      String name = '"' + column.get(0).replace("\"", "\"\"") + '"';
      String type = column.get(1);
      String value =
          type.equals("BLOB")
              ? "list_transform(range(octet_length("
                  + name
                  + ")), lambda i: ('0x' || substr(hex("
                  + name
                  + "), 2 * i + 1, 2))::INT)"
              : type.matches("(DECIMAL|FLOAT|TIMESTAMP)[^\\[]*")
                  ? "replace(" + name + "::VARCHAR, '+00', '')"
                  : name;
      columns.add("to_json(" + value + ")::VARCHAR");
    }
    List<List<?>> rows = new ArrayList<>();
    for (List<String> texts :
        DuckDb.query("SELECT " + String.join(",", columns) + " FROM read_parquet(FILE)", file)) {
      List<Object> row = new ArrayList<>();
      for (String text : texts) {
        row.add(text == null ? null : parse(text));
      }
      rows.add(row);
    }
    return rows;
  }

  /** Whether a value is the one that an answer spells in its own way. */
  private static boolean same(Object actual, Object expected) throws IOException {
    if (actual == null || expected == null) {
      return actual == expected;
    }
    boolean json = actual instanceof String string && string.matches("(?s)[\\[{].*");
    if (actual instanceof byte[] array && expected instanceof String string) {
      return Arrays.equals(array, string.getBytes(StandardCharsets.UTF_8));
    }
    if (actual instanceof byte[]
        || (actual instanceof String && expected instanceof List && !json)) {
      byte[] bytes =
          actual instanceof String string
              ? string.getBytes(StandardCharsets.UTF_8)
              : (byte[]) actual;
      return same(
          IntStream.range(0, bytes.length).mapToObj(i -> bytes[i] & 0xff).toList(), expected);
    }
    if (actual instanceof String string && (expected instanceof List || expected instanceof Map)) {
      return same(parse(string), expected);
    }
    if (actual instanceof Map && expected instanceof List<?> list) {
      // ORC's answers list a map's entries.
      Map<Object, Object> map = new LinkedHashMap<>();
      list.forEach(entry ->
          map.put(
              String.valueOf(((Map<?, ?>) entry).get("key")), ((Map<?, ?>) entry).get("value")));
      return same(actual, map);
    }
    if (actual instanceof Map<?, ?> map) {
      return map.keySet().equals(((Map<?, ?>) expected).keySet())
          && same(new ArrayList<>(map.values()), new ArrayList<>(((Map<?, ?>) expected).values()));
    }
    if (actual instanceof List<?> list) {
      boolean same = list.size() == ((List<?>) expected).size();
      for (int i = 0; same && i < list.size(); i++) {
        same = same(list.get(i), ((List<?>) expected).get(i));
      }
      return same;
    }
    if (actual instanceof Date date) {
      String text = expected.toString();
      return Timestamp.valueOf(text.contains(":") ? text : text + " 00:00:00")
          .equals(actual instanceof Timestamp ? actual : new Timestamp(date.getTime()));
    }
    if (actual instanceof Double d) {
      return d
              == Double.parseDouble(
                  expected.toString().replace("nan", "NaN").replace("inf", "Infinity"))
          || (d.isNaN() && expected.toString().equalsIgnoreCase("nan"));
    }
    return actual instanceof Number
        ? new BigDecimal(actual.toString()).compareTo(new BigDecimal(expected.toString())) == 0
        : actual.toString().equals(expected.toString());
  }

  private static Object parse(String text) throws IOException {
    try (JsonParser json = JSON.createParser(text)) {
      json.nextToken();
      return parse(json);
    }
  }

  private static Object parse(JsonParser json) throws IOException {
    if (json.currentToken() == JsonToken.START_ARRAY) {
      List<Object> list = new ArrayList<>();
      while (json.nextToken() != JsonToken.END_ARRAY) {
        list.add(parse(json));
      }
      return list;
    }
    if (json.currentToken() == JsonToken.START_OBJECT) {
      Map<String, Object> map = new LinkedHashMap<>();
      for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
        json.nextToken();
        map.put(name, parse(json));
      }
      return map;
    }
    if (json.currentToken() == JsonToken.VALUE_NULL) {
      return null;
    }
    return json.currentToken().isNumeric() && !json.isNaN()
        ? json.getDecimalValue()
        : json.getText();
  }
}
