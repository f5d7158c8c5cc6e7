package io.ladle.formats.text;

import static io.ladle.formats.read.TestRead.cells;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.formats.read.FieldBatch;
import io.ladle.formats.read.FieldSettings;
import io.ladle.formats.read.Share;
import io.ladle.formats.read.Source;
import io.ladle.formats.read.TestRead;
import io.ladle.storage.BlockInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DelimitedReaderTest {
  private static final Charset GBK = Charset.forName("GBK");

  private static TestRead idAndName(String... settings) {
    return new TestRead(settings)
        .field("id", "Long", "index", "0")
        .field("name", "String", "index", "1");
  }

  private static TestRead byHeader(String... settings) {
    List<String> all = new ArrayList<>(List.of("header", "Y"));
    all.addAll(List.of(settings));
    return new TestRead(all.toArray(new String[0])).field("id", "Long").field("name", "String");
  }

  private static Source bytes(String text, Charset encoding) {
    return Source.ofBytes("test.csv", text.getBytes(encoding));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,name\n1,a\n2,b\n",
        "\ufeffid,name\n1,a\n2,b\n",
        "\ufeff\"id\",\"name\"\r\n\"1\",\"a\"\r\n\"2\" ,\"b\"\r\n",
        "id,name\r1,a\r2,b\r",
        "\n \nid,name\n\n1,a\r\n  \n2,b\n\n\n",
        "id,name\n1,a\n2,b",
        ",\r\nid,name\r\n1,a\r\n2,b\r\n,\r\n\r\n,\r\n,,\r\n \r\n",
        " ID , Name \n 1 ,a\n+2,b\n",
        "name,other,id\na,,1\nb,,2.0\n"
      })
  void ordinaryVariationsGiveTheCleanRows(String text) throws IOException {
    TestRead read = byHeader().read(text);
    assertThat(read.bad).isEmpty();
    assertThat(read.rows).containsExactly(cells(1L, "a"), cells(2L, "b"));
  }

  @Test
  void quotesHoldLineEndsDelimitersAndThemselves() throws IOException {
    TestRead read = idAndName().read("1,\"a\r\nb,\"\"c\"\"\"\n2,5\" disk\nx,y\n");
    assertThat(read.rows).containsExactly(cells(1L, "a\r\nb,\"c\""), cells(2L, "5\" disk"));
    assertThat(read.bad).singleElement().asString().contains("test.txt, line 4, field id", "\"x\"");
  }

  @ParameterizedTest
  @CsvSource({
    "Y, trailing, 'id,name/1,a/,//,/2,b/,/,/', 2 3 5 6, skipped",
    "Y, trailing, 'id,name/1,a/,/,', 2 3 4, rows of nulls",
    "N, trailing, ',/1,a/,/', 1 2 3, rows of nulls",
    "N, all, ',/1,a/,/2,b/,', 2 4, skipped",
    "Y, none, 'id,name/,/1,a/,/', 2 3 4, ''"
  })
  void rowsOfOnlyDelimitersGoByContentAndSettingsAlone(
      String header, String skipped, String lines, String numbers, String notice)
      throws IOException {
    byte[] text = lines.replace('/', '\n').getBytes(UTF_8);
    for (String name : List.of("export.csv", "part-00000-00000.csv")) {
      for (int shares = 1; shares < text.length; shares++) {
        TestRead read =
            idAndName("header", header, "skip_empty_rows", skipped, "row_number_field", "n");
        for (int index = 0; index < shares; index++) {
          read.read(Source.ofBytes(name, text).sharing(new Share(index, shares)));
        }
        assertThat(read.bad).isEmpty();
        assertThat(read.rows).map(row -> "" + row.get(2)).containsExactly(numbers.split(" "));
        assertThat(read.notices.toString()).contains(notice);
      }
    }
  }

  @Test
  void theBlankLinesOfOneColumnAreNotSkippedSilently() throws IOException {
    TestRead read = new TestRead().field("a", "String", "index", "0").read("x\n\ny\n");
    assertThat(read.rows).containsExactly(cells("x"), cells("y"));
    assertThat(read.notices).singleElement().asString().contains("(null_value)");
  }

  @Test
  void bytesAreBase64AndAPlainWordIsNoGuess() throws IOException {
    TestRead read = new TestRead().field("a", "Binary", "index", "0").read("AP8=\nab\nno bytes\n");
    assertThat(read.rows).hasSize(1);
    assertThat(read.rows.get(0).get(0)).isEqualTo(new byte[] {0, -1});
    assertThat(read.bad).hasSize(2).allMatch(bad -> bad.toString().contains("the format text"));
  }

  @Test
  void theFormatTextGivesTheTextsOwnBytes() throws IOException {
    TestRead read = new TestRead().field("a", "Binary", "index", "0", "format", "text");
    assertThat(read.read("AP8=\n").rows.get(0).get(0)).isEqualTo("AP8=".getBytes(UTF_8));
  }

  @Test
  void theFormatBase64DecodesTheTextOfOtherFormats() throws IOException {
    TestRead read = new TestRead("format", "json").field("a", "Binary", "format", "base64");
    assertThat(read.read("{\"a\":\"AP8=\"}").rows.get(0).get(0)).isEqualTo(new byte[] {0, -1});
  }

  @Test
  void getFieldsProposesToTrimSpacesAfterDelimiters() throws IOException {
    String text = "id, name\n1, a b\n2, c \n";
    assertThat(byHeader().read(text).rows).first().isEqualTo(cells(1L, " a b"));
    TestRead read = new TestRead();
    read.getFields(bytes(text, UTF_8));
    assertThat(read.read(text).rows).containsExactly(cells(1L, "a b"), cells(2L, "c"));
  }

  @Test
  void textHasNoQuoting() throws IOException {
    assertThat(idAndName("format", "text").read("1,\"a\n2,b\"\n").rows)
        .containsExactly(cells(1L, "\"a"), cells(2L, "b\""));
  }

  @ParameterizedTest
  @CsvSource({"@@,a@@@@c", "\\u0001,'a\u0001\u0001c'", "%01,'a\u0001\u0001c'", "',','a,,c'"})
  void anEmptyValueIsAColumn(String delimiter, String line) throws IOException {
    TestRead read = new TestRead("format", "text", "delimiter", delimiter);
    IntStream.range(0, 3).forEach(i -> read.field("f" + i, "String", "index", "" + i));
    assertThat(read.read(line).rows).containsExactly(cells("a", null, "c"));
  }

  @Test
  void onlyUnquotedTextIsNull() throws IOException {
    assertThat(idAndName().read("1,\n,\"\"\n").rows)
        .containsExactly(cells(1L, null), cells(null, ""));
    assertThat(idAndName("null_value", "\\N").read("\\N,\\N\n,\n3,\"\\N\"").rows)
        .containsExactly(cells(null, null), cells(null, ""), cells(3L, "\\N"));
  }

  @Test
  void theSecondByteOfAGbkCharacterIsNoDelimiter() throws IOException {
    assertThat("億".getBytes(GBK)[1]).isEqualTo((byte) '|');
    assertThat(idAndName("encoding", "GBK", "delimiter", "|").read(bytes("1|億萬\n2|億", GBK)).rows)
        .containsExactly(cells(1L, "億萬"), cells(2L, "億"));
  }

  @Test
  void theWrongEncodingIsNamedWithItsLine() {
    String text = "1,a\n".repeat(50_000) + "2,杭州\n";
    assertThatThrownBy(() -> idAndName().read(bytes(text, GBK)))
        .hasMessageContainingAll("line 50001 is not UTF-8", "(encoding)");
    assertThatThrownBy(() -> idAndName("encoding", "US-ASCII").read(text))
        .hasMessageContainingAll("line 50001 is not US-ASCII", "(encoding)");
    assertThatThrownBy(() -> byHeader().read(bytes("id,name\n", StandardCharsets.UTF_16)))
        .hasMessageContaining("(encoding)");
    assertThatThrownBy(() -> idAndName("encoding", "GBK").read("\ufeff1,a"))
        .hasMessageContainingAll("marked as UTF-8", "(encoding)");
  }

  @Test
  void semicolonsNameTheDelimiter() {
    assertThatThrownBy(() -> byHeader().read("id;name\n1;a\n"))
        .hasMessageContainingAll("\";\"", "(delimiter)");
    assertThatThrownBy(() -> idAndName().read("1;a")).hasMessageContaining("(delimiter)");
    assertThatThrownBy(() -> new TestRead().field("a", "String", "index", "0").read("x\ty\nz\tw\n"))
        .hasMessageContainingAll("\\t", "(delimiter)");
  }

  @Test
  void oneColumnMayHoldOtherDelimiters() throws IOException {
    assertThat(new TestRead().field("a", "String", "index", "0").read("x;y\nz\n").rows).hasSize(2);
    assertThat(
            new TestRead("format", "text")
                .field("a", "String", "index", "0")
                .read("x;y\nz;w\n")
                .rows)
        .hasSize(2);
  }

  @Test
  void aTitleNamesTheStartRow() throws IOException {
    for (String title : List.of("Sales report\n", "Sales report,,\n,,\n")) {
      assertThatThrownBy(() -> idAndName("header", "Y").read(title + "id,name,x\n1,a,\n"))
          .hasMessageContaining("(start_row)");
    }
    assertThat(idAndName().read("id,name\n1,a\n").bad)
        .singleElement()
        .asString()
        .contains("(header)", "(start_row)");
  }

  @Test
  void rowsCountFromTheTopOfTheFile() throws IOException {
    TestRead read =
        byHeader("start_row", "3", "end_row", "6", "row_number_field", "n")
            .read("\"An open quote\n\nid,name\n1,\"a\nb\"\n\n2,c\ntotal\n");
    assertThat(read.rows).containsExactly(cells(1L, "a\nb", 4L), cells(2L, "c", 6L));
    assertThat(read.bad).isEmpty();
  }

  @Test
  void raggedRowsAreBadUnlessAllowed() throws IOException {
    String text = "1,a\n2\n3,c,d\n4,\"x\"y\n";
    TestRead strict = idAndName().read(text);
    assertThat(strict.rows).containsExactly(cells(1L, "a"));
    assertThat(strict.bad)
        .map(String::valueOf)
        .satisfiesExactly(
            bad -> assertThat(bad).contains("line 2", "1 column,", "(ragged_rows)"),
            bad -> assertThat(bad).contains("line 3", "3,c,d"),
            bad -> assertThat(bad).contains("line 4", "closing quote"));
    assertThat(idAndName("ragged_rows", "allow").read(text).rows)
        .containsExactly(cells(1L, "a"), cells(2L, null), cells(3L, "c"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,a\n2,\"b\n3,c\n", "1,a\n2,\"b\n3,c\n4,\"d\"\n"})
  void aQuoteThatIsNeverClosedNamesItsLine(String text) {
    assertThatThrownBy(() -> idAndName().read(text))
        .hasMessageContaining("opens on line 2 is never closed");
  }

  @ParameterizedTest
  @CsvSource({"'1,a\n2,\"', opens on line 2", "'1,a\n2,', record on line 2"})
  void anEndlessRecordIsRefusedAtTheLimit(String start, String message) {
    InputStream endless =
        new BlockInputStream() {
          @Override
          protected int readBlock(byte[] bytes, int offset, int length) {
            Arrays.fill(bytes, offset, offset + length, (byte) ',');
            return length;
          }
        };
    Source source =
        Source.ofStream(
            "x",
            new SequenceInputStream(new ByteArrayInputStream(start.getBytes(UTF_8)), endless),
            -1);
    assertThatThrownBy(() -> idAndName().read(source))
        .hasMessageContainingAll(message, "(max_record_size)");
  }

  @Test
  void aRecordMayBeFarLongerThanTheBuffer() throws IOException {
    String value = "a \"b\"\n".repeat(200_000);
    assertThat(idAndName().read("1,\"" + value.replace("\"", "\"\"") + "\"\n2,c").rows)
        .containsExactly(cells(1L, value), cells(2L, "c"));
  }

  @Test
  void fieldsComeFromColumnsPartitionsAndConstants() throws IOException {
    TestRead read =
        new TestRead("header", "Y", "file_field", "file")
            .field("a", "Long", "column", "ID")
            .field("b", "String", "index", "0")
            .field("city", "String")
            .field("none", "Long", "column", "n")
            .field("k", "Boolean", "value", "yes");
    String file = "/t/City=a%2Fb+%E6%9D%AD/n=__HIVE_DEFAULT_PARTITION__/x=1.csv";
    assertThat(read.read(Source.ofBytes(file, "id\n007\n".getBytes(UTF_8))).rows)
        .containsExactly(cells(7L, "007", "a/b+杭", null, true, file));
  }

  @Test
  void aColumnThatIsMissingOrTwiceThereIsAnError() {
    assertThatThrownBy(() -> byHeader().read("id,title\n"))
        .hasMessageContainingAll("no column \"name\"", "\"id\", \"title\"");
    assertThatThrownBy(() -> byHeader().read("id,name,name\n"))
        .hasMessageContaining("give the field name an index");
    assertThatThrownBy(() -> new TestRead().field("id", "Long").read("id\n1\n"))
        .hasMessageContaining("(header)");
  }

  @ParameterizedTest
  @CsvSource({"text,N", "text,Y", "csv,N", "csv,Y"})
  void sharesGiveEachRowAndEachBadLineOnce(String format, String header) throws IOException {
    Random random = new Random(4);
    for (int round = 0; round < 12; round++) {
      StringBuilder text = new StringBuilder(round % 2 == 0 ? "\ufeff" : "");
      for (int i = 0; i < 12; i++) {
        String name = format.equals("csv") ? "\"\n9,x\n\"" : "杭".repeat(random.nextInt(3));
        text.append(i % 5 == 4 ? "bad" : i)
            .append(',')
            .append(name)
            .append(List.of("\n", "\r\n", "\r", "\n\n").get(random.nextInt(4)));
      }
      TestRead whole =
          idAndName("format", format, "header", header).read(bytes(text.toString(), UTF_8));
      assertThat(whole.bad).hasSize(2);
      for (int count : new int[] {2, 3, 7, text.length() / 2}) {
        TestRead shared = idAndName("format", format, "header", header);
        for (int index = 0; index < count; index++) {
          shared.read(bytes(text.toString(), UTF_8).sharing(new Share(index, count)));
        }
        assertThat(shared.rows).isEqualTo(whole.rows);
        assertThat(shared.bad.toString()).isEqualTo(whole.bad.toString());
      }
    }
  }

  @Test
  void getFieldsFindsDelimiterTitleHeaderTypesAndMasks() throws IOException {
    String text =
        """
        Sales, north

        Code;Id;Count;Price;Day;Maybe;Paid;At
        007;12345678901234567890;3;1.234,50;31.01.2027;01/02/2027;true;2027-01-31 10:00:00.5
        012;12345678901234567891;-4;7,25;01.02.2027;03/04/2027;false;2027-01-31 10:00:01
        """;
    TestRead read = new TestRead();
    read.getFields(bytes(text, UTF_8));
    assertThat(FieldBatch.toText(read.values().rows(FieldSettings.FIELDS), "\n", "|").lines())
        .containsExactly(
            "column:Code|Code|String",
            "column:Id|Id|String",
            "column:Count|Count|Long",
            "column:Price|Price|Double||,|.",
            "column:Day|Day|Date|dd.MM.yyyy",
            "column:Maybe|Maybe|String",
            "column:Paid|Paid|Boolean",
            "column:At|At|Timestamp");
    assertThat(read.read(text).bad).isEmpty();
    assertThat(read.rows)
        .extracting(row -> row.subList(0, 4))
        .containsExactly(
            cells("007", "12345678901234567890", 3L, 1234.5),
            cells("012", "12345678901234567891", -4L, 7.25));
  }

  @Test
  void getFieldsKnowsHiveTextWithoutAHeader() throws IOException {
    String text = "1\u0001a,b\u0001\\N\n2\u0001c,d\u00015\n";
    TestRead read = new TestRead("format", "text");
    read.getFields(bytes(text, UTF_8));
    assertThat(read.read(text).rows).containsExactly(cells(1L, "a,b", null), cells(2L, "c,d", 5L));
  }
}
