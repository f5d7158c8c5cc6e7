package io.ladle.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.ladle.settings.LadleException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.SequenceInputStream;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TokenizerTest {
  private static final Dialect CSV = new Dialect(",", "", "\"");
  private static final String[] PIECES = {
    "a", "bc", ",", "\"", "\n", "\r", "\r\n", " ", "杭", "😀", "@", "|"
  };

  private static String text(Random random, int maxPieces) {
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(maxPieces + 1); i > 0; i--) {
      text.append(PIECES[random.nextInt(PIECES.length)]);
    }
    return text.toString();
  }

  private static List<List<String>> table(Random random) {
    List<List<String>> rows = new ArrayList<>();
    for (int i = 1 + random.nextInt(5); i > 0; i--) {
      rows.add(Stream.generate(() -> text(random, 4)).limit(2 + random.nextInt(3)).toList());
    }
    return rows;
  }

  /** Each record as its line and its values, from a stream whose first read ends at the cut. */
  private static List<String> tokenize(
      Dialect dialect, byte[] bytes, Charset encoding, int bufferSize, int cut) throws IOException {
    Tokenizer tokenizer = new Tokenizer(dialect, 1 << 20, bufferSize);
    tokenizer.open(
        new SequenceInputStream(
            new ByteArrayInputStream(bytes, 0, cut),
            new ByteArrayInputStream(bytes, cut, bytes.length)),
        encoding);
    List<String> records = new ArrayList<>();
    while (tokenizer.next()) {
      records.add(
          tokenizer.line()
              + (tokenizer.hasTextAfterQuote() ? "!" : ":")
              + String.join("¦", tokenizer.values()));
    }
    return records;
  }

  @Test
  void readsWhatAnotherLibraryWritesAtEveryBufferBoundary() throws IOException {
    Random random = new Random(1);
    for (int round = 0; round < 400; round++) {
      StringWriter csv = new StringWriter();
      LineDelimiter lineEnd =
          List.of(LineDelimiter.LF, LineDelimiter.CRLF, LineDelimiter.CR).get(round % 3);
      List<List<String>> table = table(random);
      try (CsvWriter writer = CsvWriter.builder().lineDelimiter(lineEnd).build(csv)) {
        table.forEach(writer::writeRecord);
      }
      List<String> expected = new ArrayList<>();
      int line = 1;
      for (List<String> row : table) {
        String values = String.join("¦", row);
        expected.add(line + ":" + values);
        line += values.split("\r\n|\r|\n", -1).length;
      }
      Charset encoding =
          List.of(UTF_8, UTF_8, Charset.forName("GB18030"), StandardCharsets.UTF_16).get(round % 4);
      byte[] bytes = csv.toString().getBytes(encoding);
      for (int cut = 0; cut <= bytes.length; cut++) {
        assertThat(tokenize(CSV, bytes, encoding, 4 + cut, bytes.length)).isEqualTo(expected);
        assertThat(tokenize(CSV, bytes, encoding, 4096, cut)).isEqualTo(expected);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"@@,|", "|,|@|", "@|,@", "杭,@@"})
  void splitsAtDelimitersOfSeveralBytes(String delimiter, String rowDelimiter) throws IOException {
    Dialect dialect = new Dialect(delimiter, rowDelimiter, "\"");
    Random random = new Random(2);
    for (int round = 0; round < 100; round++) {
      List<List<String>> rows = table(random);
      byte[] bytes =
          rows.stream()
              .map(row ->
                  row.stream()
                      .map(value -> '"' + value.replace("\"", "\"\"") + '"')
                      .collect(joining(delimiter)))
              .collect(joining(rowDelimiter))
              .getBytes(UTF_8);
      for (int cut = 0; cut <= bytes.length; cut++) {
        assertThat(tokenize(dialect, bytes, UTF_8, 4 + cut, cut))
            .map(record -> record.substring(record.indexOf(':') + 1))
            .isEqualTo(rows.stream().map(row -> String.join("¦", row)).toList());
      }
    }
  }

  @Test
  void anyTextGivesTheSameOutcomeWhereverTheBufferEnds() throws IOException {
    Random random = new Random(3);
    Set<Boolean> refusals = new HashSet<>();
    for (int round = 0; round < 2000; round++) {
      byte[] bytes = text(random, 16).getBytes(UTF_8);
      Dialect dialect = round % 2 == 0 ? CSV : new Dialect("@|", "", "\"");
      Object whole = outcome(dialect, bytes, 4096, 0);
      refusals.add(whole instanceof String);
      for (int cut = 0; cut <= bytes.length; cut++) {
        assertThat(outcome(dialect, bytes, 4 + cut / 2, cut)).isEqualTo(whole);
      }
    }
    assertThat(refusals).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({"'\"', false", "'\"', true", "'', false"})
  void escapesCommentsAndMarkersAreIndependentOfBufferBoundaries(String quote, boolean trims)
      throws IOException {
    Dialect dialect = new Dialect(",", "", quote, "\\", "//", trims);
    List<String> tokens =
        List.of("a", "n", ",", "\"", "\\", "\n", "\r", " ", "/", "//", "\ufeff", "\032");
    Random random = new Random(5);
    for (int round = 0; round < 1000; round++) {
      byte[] bytes =
          random
              .ints(random.nextInt(14), 0, tokens.size())
              .mapToObj(tokens::get)
              .collect(joining())
              .getBytes(UTF_8);
      Object expected = outcome(dialect, bytes, 4096, 0);
      for (int cut = 0; cut <= bytes.length; cut++) {
        assertThat(outcome(dialect, bytes, 4 + cut / 2, cut)).isEqualTo(expected);
      }
    }
  }

  private static Object outcome(Dialect dialect, byte[] bytes, int bufferSize, int cut)
      throws IOException {
    try {
      return tokenize(dialect, bytes, UTF_8, bufferSize, cut);
    } catch (LadleException refused) {
      assertThat(refused).hasMessageContaining("is never closed");
      return refused.getMessage();
    }
  }
}
