package io.ladle.formats.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import io.ladle.formats.codec.Compression;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.QuoteMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvWriterTest {
  private static final List<Column> TWO =
      List.of(new Column("a,1", ColumnType.STRING), new Column("b", ColumnType.STRING));

  @ParameterizedTest
  @CsvSource({"',',''", "@@,\\N", "|~,''", "；,NULL"})
  void anotherLibraryReadsAnyTextExactly(String delimiter, String nullText) throws IOException {
    List<String> pieces =
        List.of("a", " ", "\"", ",", "@", "|", "~", "\r", "\n", "\\N", "NULL", "；", "报", "😀");
    Random random = new Random(3);
    Supplier<String> value =
        () ->
            random.nextInt(9) == 0
                ? null
                : random
                    .ints(random.nextInt(4), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(joining());
    String[][] rows =
        Stream.generate(() -> new String[] {value.get(), value.get()})
            .limit(20_000)
            .toArray(String[][]::new);
    String csv = write(format(delimiter, nullText, true), TWO, (Object[][]) rows);
    CSVFormat theirs =
        CSVFormat.RFC4180
            .builder()
            .setDelimiter(delimiter)
            .setNullString(nullText)
            .setQuoteMode(QuoteMode.ALL_NON_NULL)
            .get();
    assertThat(CSVParser.parse(csv, theirs).stream().map(row -> row.values()).toArray())
        .isEqualTo(rows);
  }

  @Test
  void quotesOnlyWhatNeedsIt() throws IOException {
    CsvFormat format =
        new CsvFormat(",", "\r\n", "", true, "", true, ZoneOffset.UTC, Compression.NONE);
    assertThat(write(format, TWO, new Object[] {"", null}, new Object[] {"x y", "5\"", "spare"}))
        .isEqualTo("\"a,1\",b\r\n\"\",\r\nx y,\"5\"\"\"\r\n");
  }

  @Test
  void writesOtherTypes() throws IOException {
    List<Column> columns =
        List.of(
            new Column("flag", ColumnType.BOOLEAN),
            new Column("bytes", ColumnType.BINARY),
            new Column("price", ColumnType.DOUBLE).withFormat("0.00", ",", "."));
    assertThat(write(format(",", "", true), columns, new Object[] {true, new byte[] {0, -1}, 1.5}))
        .isEqualTo("true,AP8=,\"1,50\"\n");
  }

  @ParameterizedTest
  @CsvSource({"STRING,true", "STRING,false", "BINARY,true", "LONG,false"})
  void aLoneNullThatWouldNotBeReadBackIsAnError(ColumnType type, boolean quotes)
      throws IOException {
    List<Column> one = List.of(new Column("a", type));
    assertThatThrownBy(() -> write(format(",", "", quotes), one, new Object[] {null}))
        .hasMessageContainingAll("field a", "null_value");
    assertThat(write(format(",", "\\N", quotes), one, new Object[] {null})).isEqualTo("\\N\n");
  }

  @Test
  void withoutQuotesALoneBlankThatWouldVanishIsAnError() {
    assertThatThrownBy(() -> write(format(",", "", false), TWO.subList(1, 2), new Object[] {" "}))
        .hasMessageContaining("use_quote");
  }

  @Test
  void partsWithoutAHeaderCanAlwaysBeJoined() throws IOException {
    assertThat(write(format(",", "", true), TWO, new Object[2])).isEqualTo(",\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"x@@y", "x@", "x\ny", "x\r", "\\N"})
  void withoutQuotesAValueThatWouldBeMisreadIsAnError(String value) {
    assertThatThrownBy(() -> write(format("@@", "\\N", false), TWO, new Object[] {value, "b"}))
        .hasMessageContainingAll("field a,1", "use_quote");
  }

  @Test
  void withoutQuotesOtherValuesAreLiteral() throws IOException {
    assertThat(write(format("@@", "", false), TWO, new Object[] {"", "\"x@y\"@"}))
        .isEqualTo("@@\"x@y\"@\n");
  }

  @Test
  void halfACharacterIsAnError() {
    String half = "😀".substring(0, 1);
    assertThatThrownBy(() -> write(format(",", "", true), TWO, new Object[] {"a", half}))
        .hasMessageContainingAll("field b", "half");
  }

  private static CsvFormat format(String delimiter, String nullText, boolean quotes) {
    return new CsvFormat(
        delimiter, "\n", nullText, quotes, "", false, ZoneOffset.UTC, Compression.NONE);
  }

  private static String write(CsvFormat format, List<Column> columns, Object[]... rows)
      throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    RowWriter writer = format.open(columns, out);
    for (Object[] row : rows) {
      writer.write(row);
    }
    writer.finish();
    assertThat(writer.size()).isEqualTo(out.size());
    return out.toString(UTF_8);
  }
}
