package io.ladle.formats.json;

import static io.ladle.formats.read.TestRead.cells;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.formats.read.Description;
import io.ladle.formats.read.Source;
import io.ladle.formats.read.TestRead;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonReaderTest {
  private static TestRead json(String... settings) {
    return new TestRead(
        Stream.concat(Stream.of("format", "json"), Stream.of(settings)).toArray(String[]::new));
  }

  private static TestRead idAndCity(String... settings) {
    return json(settings).field("id", "Long").field("city", "String", "column", "at.city");
  }

  private static String quoted(String text) {
    return text.replace('\'', '"');
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{'id':1,'at':{'city':'a'}},{'id':2}]",
        "{'id':1,'at':{'city':'a'}}\r\n\r\n{'id':2,'at':null}\r\n",
        "{'id':1,'at':{'city':'a'}}{'id':2,'at':{}}",
        "\ufeff[{'AT':{'x':[{'city':0}],' City':'a'},'Id':'1'}]\n[{'id':2.0}]",
        "[{'id':1,'ID':7,'at.city':'a'},{'ID':7,'id':2}]"
      })
  void ordinaryVariationsGiveTheCleanRows(String text) throws IOException {
    assertThat(idAndCity().read(quoted(text)).rows)
        .containsExactly(cells(1L, "a"), cells(2L, null));
  }

  @Test
  void theRootLeadsThroughObjectsAndArrays() throws IOException {
    String text = quoted("{'id':0,'pages':[{'items':[{'id':1},{'id':2}]},{'items':[{'id':3}]}]}");
    assertThat(idAndCity("json_root", "pages.items").read(text).rows)
        .extracting(row -> row.get(0))
        .containsExactly(1L, 2L, 3L);
    assertThat(idAndCity("json_root", "$.pages[1].items").read(text).rows)
        .containsExactly(cells(3L, null));
    assertThat(
            idAndCity("json_root", "pages.items", "start_row", "2", "end_row", "2").read(text).rows)
        .containsExactly(cells(2L, null));
    assertThat(idAndCity("json_root", "data").read(text).bad)
        .singleElement()
        .asString()
        .contains("(json_root)");
  }

  @Test
  void wrappedRecordsNameTheRootAndGiveNoRow() throws IOException {
    TestRead read = idAndCity();
    assertThatThrownBy(() -> read.read(quoted("{'data':[{'id':1}]}")))
        .hasMessageContaining("(json_root)");
    assertThat(read.rows).isEmpty();
    assertThat(idAndCity("json_root", "data").read(quoted("{'data':[]}")).rows).isEmpty();
  }

  @Test
  void sparseRecordsKeepTheirOrder() throws IOException {
    TestRead read = idAndCity("row_number_field", "n").read(quoted("{}{'x':1}{'id':3}"));
    assertThat(read.rows)
        .containsExactly(cells(null, null, 1L), cells(null, null, 2L), cells(3L, null, 3L));
    assertThat(read.notices).singleElement().asString().contains("at.city");
  }

  @Test
  void numbersAreExactAndTreesAreText() throws IOException {
    TestRead read =
        json()
            .field("a", "Decimal")
            .field("b", "String")
            .field("c", "Long")
            .field("d", "String")
            .field("e", "Double", "column", "d.x[1]")
            .read(
                quoted(
                    "{'a':0.12345678901234567890,'b':1.10,'c':9223372036854775807,'d':{'x': [true, 1.50]}}"));
    assertThat(read.rows)
        .containsExactly(
            cells(
                new BigDecimal("0.12345678901234567890"),
                "1.10",
                Long.MAX_VALUE,
                quoted("{'x':[true,1.50]}"),
                1.5));
  }

  @Test
  void arraysAreReadByIndex() throws IOException {
    assertThat(json().field("b", "Long", "index", "1").read("[[1,2],[3,4]]").rows)
        .containsExactly(cells(2L), cells(4L));
    assertThat(json().field("a", "Long", "index", "0").read("[1,2]").rows)
        .containsExactly(cells(1L), cells(2L));
  }

  @Test
  void badValuesNameTheirLine() throws IOException {
    TestRead read =
        idAndCity()
            .read(
                quoted(
                    "{'id':1}\n{'id':1.9}\n{'id':9223372036854775808}\n{'id':[1]}\n7\n{'id':1e999999999}"));
    assertThat(read.rows).hasSize(1);
    assertThat(read.bad)
        .map(bad -> bad.toString().replaceAll(".*line (\\d).*", "$1"))
        .containsExactly("2", "3", "4", "5", "6");
  }

  @Test
  void faultsOfTheFileNameTheLineAndTheSetting() {
    assertThatThrownBy(() -> idAndCity().read(quoted("[{'id':1},\n{'id':2")))
        .hasMessageContaining("line 2 is not valid JSON");
    assertThatThrownBy(() -> idAndCity().read("{\"x\":" + "[".repeat(100_000)))
        .hasMessageContaining("(max_json_depth)");
    for (String value :
        List.of("'" + "x".repeat(200_000) + "'", "[" + "1,".repeat(100_000) + "1]")) {
      assertThatThrownBy(() ->
              idAndCity("max_record_size", "1K").read(quoted("{'at':{'city':" + value + "}}")))
          .hasMessageContaining("(max_record_size)");
    }
  }

  @Test
  void theEncodingIsTheUsers() throws IOException {
    byte[] gbk = quoted("{'id':1,'at':{'city':'杭州'}}").getBytes("GBK");
    assertThat(idAndCity("encoding", "GBK").read(Source.ofBytes("x", gbk)).rows)
        .containsExactly(cells(1L, "杭州"));
    assertThatThrownBy(() -> idAndCity().read(Source.ofBytes("x", gbk)))
        .hasMessageContaining("(encoding)");
  }

  @Test
  void getFieldsFindsTheRootAndThePaths() throws IOException {
    String text =
        quoted(
            "{'ok':true,'data':{'items':[{'id':1,'code':'007','at':null,'p':1.0},{'id':2,'at':{'day':'2027-01-31'},'tags':[1]}]}}");
    TestRead read = json();
    Description found = read.getFields(Source.ofBytes("x", text.getBytes(UTF_8)));
    assertThat(found.columns())
        .map(String::valueOf)
        .containsExactly("id Long", "code String", "p Double", "at.day Date", "tags String");
    assertThat(read.read(text).rows)
        .hasSize(2)
        .first()
        .isEqualTo(cells(1L, "007", 1.0, null, null));
  }
}
