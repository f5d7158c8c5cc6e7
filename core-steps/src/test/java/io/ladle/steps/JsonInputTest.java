package io.ladle.steps;

import static io.ladle.steps.TextInputFixture.createRow;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import io.ladle.pipeline.testing.TestHops;
import io.ladle.settings.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Missing roots, absent fields, aliases and null values in JSON. */
@Timeout(60)
class JsonInputTest {
  private static final Values ID = Values.of("name", "id", "type", "Long");
  private static final Values CITY = Values.of("name", "city");

  private TextInputFixture input;

  @BeforeEach
  void createFixture(@TempDir Path directory) throws IOException {
    input = new TextInputFixture(directory);
  }

  private Path writeJson(String name, String singleQuoted) throws IOException {
    return input.writeFile(name, singleQuoted.replace('\'', '"'));
  }

  private static Values selectFields(Values... fields) {
    return Values.of("format", "json").withRows("fields", List.of(fields));
  }

  private static String createPage(int id) {
    return "{'data':{'items':[{'id':" + id + "}]}}";
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'error':'rate limit'}",
        "{'data':null,'errors':[{'message':'denied'}]}",
        "{'data':{'items':null}}",
        "'busy'"
      })
  void pageWithoutRootIsBadRecord(String errorPage) throws IOException {
    Values values = selectFields(ID).with("json_root", "data.items");
    for (String layout : List.of("%s\n%s\n%s\n{'data':{'items':[]}}", "\ufeff[%s,\n%s,\n%s]")) {
      writeJson("pages.json", layout.formatted(createPage(1), errorPage, createPage(3)));
      TestHops hops = input.runStep(values);
      assertThat(hops.rows(1)).containsExactly(createRow(1L), createRow(3L));
      assertThat(hops.rejected)
          .singleElement()
          .asString()
          .contains("pages.json, line 2", "(json_root)")
          .endsWith(": \"" + errorPage.replace('\'', '"') + "\"");
    }
    assertThatThrownBy(() -> input.readRows(values)).hasMessageContaining("(json_root)");
  }

  @Test
  void fileWithNullRootIsBadRecord() throws IOException {
    writeJson("1.json", "{'data':[{'id':1}]}");
    writeJson("2.json", "{'data':null,'errors':['denied']}");
    writeJson("3.json", "{'error':'rate limit'}");
    TestHops hops = input.runStep(selectFields(ID).with("json_root", "data"));
    assertThat(hops.rows(1)).containsExactly(createRow(1L));
    assertThat(hops.rejected)
        .map(String::valueOf)
        .satisfiesExactly(
            record -> assertThat(record).contains("2.json", "denied"),
            record -> assertThat(record).contains("3.json", "rate limit"));
  }

  @Test
  void nullAndArrayElementsAreNotDropped() throws IOException {
    writeJson("a.json", "[{'id':1},\nnull,\n[{'id':3}]]");
    TestHops hops = input.runStep(selectFields(ID));
    assertThat(hops.rows(1)).containsExactly(createRow(1L));
    assertThat(hops.rejected)
        .map(String::valueOf)
        .satisfiesExactly(
            record -> assertThat(record).contains("line 2", "null"),
            record -> assertThat(record).contains("line 3", "[{\"id\":3}]"));
    writeJson("a.json", "[1,null,3]");
    assertThat(input.readRows(selectFields(ID.with("index", "0"))))
        .containsExactly(createRow(1L), createRow((Object) null), createRow(3L));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4})
  void fieldMustOccurInSomeFile(int copyCount) throws IOException {
    writeJson("1.json", "{'id':1}");
    writeJson("2.json", "{'id':2,'city':null}");
    writeJson("3.json", "{'id':3}");
    assertThat(input.readRows(selectFields(ID, CITY), copyCount))
        .containsExactlyInAnyOrder(createRow(1L, null), createRow(2L, null), createRow(3L, null));
    assertThatThrownBy(
            () -> input.readRows(selectFields(ID, CITY.with("column", "ctiy")), copyCount))
        .hasMessageContainingAll("\"ctiy\"", "(on_missing_column)");
  }

  @Test
  void arrayOnEachLineIsOneRecord() throws IOException {
    writeJson("a.json", "[null,null]\n[1,'a']\n[2,'b']\n");
    assertThat(input.readRows(selectFields(ID.with("index", "0"))))
        .containsExactly(createRow((Object) null), createRow(1L), createRow(2L));
    writeJson("a.json", "[1,'" + "a".repeat(50_000) + "']\n[2,'b']\n");
    assertThat(input.readRows(input.getFields("format", "json")))
        .containsExactly(createRow(1L, "a".repeat(50_000)), createRow(2L, "b"));
  }

  @Test
  void singleArrayIsOneRecordByFileExtensionOrFieldIndex() throws IOException {
    String jsonLines = writeJson("a.jsonl", "[1,2]\n").toString();
    String json = writeJson("a.json", "[1,2]\n").toString();
    Values firstColumn = selectFields(ID.with("index", "0"));
    assertThat(input.readRows(firstColumn.with("path", jsonLines))).containsExactly(createRow(1L));
    assertThat(input.readRows(firstColumn.with("path", json)))
        .containsExactly(createRow(1L), createRow(2L));
    assertThat(input.readRows(selectFields(ID.with("index", "1")).with("path", json)))
        .containsExactly(createRow(2L));
  }

  @Test
  void concatenatedArraysOfRecordsAreFlattened() throws IOException {
    Values values = selectFields(ID.with("index", "0"));
    for (String text : List.of("[]\n[{'id':1}]\n[{'id':2}]", "[[1,9]]\n[[2,9]]")) {
      writeJson("a.json", text);
      assertThat(input.readRows(values)).containsExactly(createRow(1L), createRow(2L));
    }
    writeJson("a.json", "[1,2]\n[3]");
    assertThat(input.readRows(values.with("json_root", "[*]")))
        .containsExactly(createRow(1L), createRow(2L), createRow(3L));
    writeJson("a.json", "[" + "7,".repeat(999) + "7]");
    assertThat(input.readRows(values.with("max_record_size", "1024")))
        .hasSize(1000)
        .containsOnly(createRow(7L));
  }

  @Test
  void proposedTypesPreserveEverySampledValue() throws IOException {
    writeJson(
        "a.json",
        "{'a':{'b':1},'x':9007199254740993,'y':9007199254740993}\n{'a':0,'x':1.5,'y':1.0}");
    BigDecimal largeInteger = new BigDecimal("9007199254740993");
    assertThat(input.readRows(input.getFields("format", "json")))
        .containsExactly(
            createRow(1L, largeInteger, largeInteger, "{\"b\":1}"),
            createRow(null, new BigDecimal("1.5"), new BigDecimal("1.0"), "0"));
  }

  @Test
  void fieldMustOccurInSomeFileOfIncomingRows() throws IOException {
    List<Path> files =
        List.of(writeJson("1.json", "{'id':1}"), writeJson("2.json", "{'id':2,'city':'Rome'}"));
    List<TestHops> copies = createCopyPerFile(files);
    input.runCopies(selectFields(ID, CITY).with("path_field", "file"), copies);
    assertThat(copies).map(hops -> hops.written.getFirst()[2]).containsExactly(null, "Rome");
    Values misspelled = selectFields(ID, CITY.with("column", "ctiy")).with("path_field", "file");
    assertThatThrownBy(() -> input.runCopies(misspelled, createCopyPerFile(files)))
        .hasMessageContaining("\"ctiy\"");
  }

  private static List<TestHops> createCopyPerFile(List<Path> files) {
    return files.stream()
        .map(file ->
            new TestHops(
                List.of(new Column("file", ColumnType.STRING)),
                Stream.<Object[]>of(new Object[] {file.toString()}).iterator()))
        .toList();
  }

  @Test
  void optionalFieldMayBeAbsentFromEveryFile() throws IOException {
    writeJson("a.json", "{'id':1}");
    assertThat(input.readRows(selectFields(ID, CITY).with("on_missing_column", "null")))
        .containsExactly(createRow(1L, null));
    Values withDefault = selectFields(ID, CITY.with("default", "Rome"));
    assertThat(input.readRows(withDefault)).containsExactly(createRow(1L, "Rome"));
    writeJson("a.json", "{'id':1,'city':null}{'id':2}");
    assertThat(input.readRows(withDefault))
        .containsExactly(createRow(1L, null), createRow(2L, "Rome"));
  }

  @Test
  void columnHasPriorityOverAliases() throws IOException {
    writeJson(
        "a.json",
        "{'key':1}{'key':'x','id':2}{'id':3,'key':9}{'old':{'no':9},'KEY':4}{'old':{'no':5}}");
    assertThat(input.readRows(selectFields(ID.with("aliases", "key, old.no"))))
        .map(List::getFirst)
        .containsExactly(1L, 2L, 3L, 4L, 5L);
  }

  @Test
  void onNewColumnAppliesToTopLevelKeys() throws IOException {
    Values values = selectFields(ID).with("on_new_column", "fail");
    writeJson("1.json", "{'id':1}{'id':2,'note':0}");
    writeJson("2.json", "{'id':3,'note':{'nested':0}}");
    assertThat(input.readRows(values)).hasSize(3);
    writeJson("3.json", "{'id':4}{'id':5,'discount':0}");
    assertThatThrownBy(() -> input.readRows(values))
        .hasMessageContainingAll("\"discount\"", "3.json", "(on_new_column)");
  }

  @Test
  void duplicateKeysWithDifferentValuesAreBadRecord() throws IOException {
    writeJson("a.json", "{'id':1,'id':1,'x':1,'x':2}\n{'id':2,'id':3}\n{'ID':7,'Id':8,'id':4}");
    TestHops hops = input.runStep(selectFields(ID));
    assertThat(hops.rows(1)).containsExactly(createRow(1L), createRow(4L));
    assertThat(hops.rejected)
        .singleElement()
        .asString()
        .contains("line 2", "duplicate keys", "2, 3");
  }

  @Test
  void nullValueAppliesToScalars() throws IOException {
    writeJson("a.json", "{'id':'N/A','city':'N/A'}{'id':-999,'city':''}");
    assertThat(input.readRows(selectFields(ID, CITY).with("null_value", "N/A")))
        .containsExactly(createRow(null, null), createRow(-999L, ""));
    assertThat(input.readRows(input.getFields("format", "json", "null_value", "N/A")))
        .containsExactly(createRow(null, null), createRow(-999L, ""));
    assertThat(input.readRows(selectFields(ID.with("type", "String")).with("null_value", "-999")))
        .containsExactly(createRow("N/A"), createRow((Object) null));
  }

  @Test
  void concatenationMarkersAreNamed() throws IOException {
    writeJson("a.json", "\ufeff{'id':1}\n\ufeff{'id':2}\n");
    assertThatThrownBy(() -> input.readRows(selectFields(ID)))
        .hasMessageContainingAll("a.json", "line 2 contains a byte order mark");
    writeJson("a.json", "{'id':1}\n\032");
    assertThatThrownBy(() -> input.readRows(selectFields(ID)))
        .hasMessageContainingAll("a.json", "line 2 contains a Ctrl-Z");
  }
}
