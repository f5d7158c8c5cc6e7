package io.ladle.steps;

import static io.ladle.steps.TextInputFixture.createRow;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.pipeline.testing.Corpus;
import io.ladle.settings.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What Get fields proposes for delimited text and JSON must read the file's rows. */
@Timeout(60)
class TextGetFieldsTest {
  private TextInputFixture input;

  @BeforeEach
  void createFixture(@TempDir Path directory) throws IOException {
    input = new TextInputFixture(directory);
  }

  private List<List<Object>> readWithProposal(String text, String... settings) throws IOException {
    input.writeFile("a.txt", text);
    return input.readRows(input.getFields(settings));
  }

  @Test
  void flagInFirstRowIsNotColumnName() throws IOException {
    assertThat(readWithProposal("1,Ann,Y,10.5\n2,Bob,N,6.25\n3,Cy,Y,7.75\n"))
        .containsExactly(
            createRow(1L, "Ann", true, 10.5),
            createRow(2L, "Bob", false, 6.25),
            createRow(3L, "Cy", true, 7.75));
    assertThat(readWithProposal("x,y,n\n5,Y,1\n6,N,0\n"))
        .containsExactly(createRow(5L, true, 1L), createRow(6L, false, 0L));
  }

  @Test
  void readsEveryRowOfHeaderlessBenchmarkTable() throws IOException {
    Values values = input.getFields("path", Corpus.getFile("csv/web_page.csv").toString());
    assertThat(input.readRows(values)).map(List::getFirst).isEqualTo(Inputs.range(1, 61));
  }

  @Test
  void keepsFirstRowThatResemblesData() throws IOException {
    assertThat(readWithProposal("1,unknown\n2,5\n"))
        .containsExactly(createRow(1L, "unknown"), createRow(2L, "5"));
    assertThat(readWithProposal("Ann,NULL\nBob,5\n"))
        .containsExactly(createRow("Ann", "NULL"), createRow("Bob", "5"));
    assertThat(readWithProposal("A-1,Ann\nA-22,Bob\n"))
        .containsExactly(createRow("A-1", "Ann"), createRow("A-22", "Bob"));
  }

  @Test
  void sparseFirstRowIsNotTitle() throws IOException {
    assertThat(readWithProposal("1,,\n2,b,5\n3,c,6\n"))
        .containsExactly(createRow(1L, null, null), createRow(2L, "b", 5L), createRow(3L, "c", 6L));
  }

  @Test
  void findsHeaderUnderTitleWithDelimiter() throws IOException {
    assertThat(readWithProposal("Sales, north\nid,2026,2027\n1,5,6\n2,7,8\n"))
        .containsExactly(createRow(1L, 5L, 6L), createRow(2L, 7L, 8L));
  }

  @Test
  void proposalReadsFileWithFewerLeadingBlankLines() throws IOException {
    input.writeFile("a.csv", "\n\n1,a\n2,b\n");
    input.writeFile("b.csv", "3,c\n");
    assertThat(input.readRows(input.getFields()))
        .containsExactly(createRow(1L, "a"), createRow(2L, "b"), createRow(3L, "c"));
  }

  @Test
  void proposesTextForTabsWithLiteralQuotes() throws IOException {
    List<List<Object>> rows =
        IntStream.rangeClosed(1, 20)
            .mapToObj(id ->
                createRow(
                    (long) id,
                    id == 3 ? "\"Big\" news" : id == 7 ? "\"Open end" : "title " + id,
                    3L * id))
            .toList();
    String text =
        rows.stream()
            .map(row -> row.stream().map(String::valueOf).collect(joining("\t", "", "\n")))
            .collect(joining());
    assertThat(readWithProposal(text)).isEqualTo(rows);
    assertThatThrownBy(() -> readWithProposal("1,a\n2,b\n3,\"truncat"))
        .hasMessageContaining("opens on line 3 is never closed");
  }

  @Test
  void rejectsMalformedFirstRow() {
    assertThatThrownBy(() -> readWithProposal("\"a\"b,c\n"))
        .hasMessageContainingAll("closing quote in row 1", "(format)");
  }

  @Test
  void proposesCommentPrefixOnlyForComments() throws IOException {
    assertThat(readWithProposal("# made by x, today\n# v2\nid,n\n1,a\n2,b\n"))
        .containsExactly(createRow(1L, "a"), createRow(2L, "b"));
    assertThat(readWithProposal("#,name\n1,a\n2,b\n"))
        .containsExactly(createRow(1L, "a"), createRow(2L, "b"));
    assertThat(readWithProposal("color,n\n#ff0000,1\nblue,2\n"))
        .containsExactly(createRow("#ff0000", 1L), createRow("blue", 2L));
  }

  @Test
  void proposesEscapeOnlyForEscapedFiles() throws IOException {
    assertThat(readWithProposal("1,\"C:\\\\a,b\"\n")).containsExactly(createRow(1L, "C:\\a,b"));
    assertThat(readWithProposal("1,\"say \\\"hi\\\", ok\"\n"))
        .containsExactly(createRow(1L, "say \"hi\", ok"));
    assertThat(readWithProposal("1,\"a 12\\\" pipe, steel\"\n2,b\n"))
        .containsExactly(createRow(1L, "a 12\" pipe, steel"), createRow(2L, "b"));
    assertThat(readWithProposal("1,\"\\\\server\\share\"\n2,\"C:\\\"\n"))
        .containsExactly(createRow(1L, "\\\\server\\share"), createRow(2L, "C:\\"));
    assertThat(readWithProposal("1,\"{\"\"a\"\":\"\"\\\\\"\"}\"\n"))
        .containsExactly(createRow(1L, "{\"a\":\"\\\\\"}"));
    assertThat(readWithProposal("1,C:\\,x\n2,D:\\,y\n"))
        .containsExactly(createRow(1L, "C:\\", "x"), createRow(2L, "D:\\", "y"));
  }

  @Test
  void proposesFooterRowsButNotForTruncatedRecord() throws IOException {
    assertThat(readWithProposal("id,n\n1,a\n2,b\nTotal: 2 rows\n"))
        .containsExactly(createRow(1L, "a"), createRow(2L, "b"));
    assertThat(readWithProposal("id,n\n1,5\n2,6\nTotal,11\n"))
        .containsExactly(createRow(1L, 5L), createRow(2L, 6L));
    assertThatThrownBy(() -> readWithProposal("id,n\n1,a\n2,b\n3"))
        .hasMessageContainingAll("line 4", "1 column");
  }

  @Test
  void readsJsonKeysThatDifferInCase() throws IOException {
    assertThat(readWithProposal("{\"id\":\"a\",\"Id\":\"b\"}\n", "format", "json"))
        .containsExactly(createRow("a", "b"));
  }

  @Test
  void readsFourJsonKeysThatDifferInCase() throws IOException {
    String path = Corpus.getFile("json/duplicate_column_names.json").toString();
    assertThat(input.readRows(input.getFields("format", "json", "path", path)))
        .containsExactly(createRow(42L, 43L, 44L, 45L));
  }

  @Test
  void readsJsonKeysThatContainPathSyntax() throws IOException {
    String text =
        """
        {"": 1, "a[0]": 2, "$": 3, "${x}": 4, "id": 5, " id": 6, "o": {".b": 7, "c.d": 8}, "%%y%%": 9}
        """;
    assertThat(readWithProposal(text, "format", "json"))
        .containsExactly(createRow(1L, 2L, 3L, 4L, 5L, 6L, 7L, 8L, 9L));
  }
}
