package io.ladle.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.ladle.formats.read.Description;
import io.ladle.formats.read.ReadSettings;
import io.ladle.settings.LadleException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The first rows of a text under one dialect, with the evidence for and against that dialect. */
final class TextSample {
  private final Dialect dialect;
  private final List<List<String>> rows = new ArrayList<>();
  private final NavigableMap<Integer, MalformedRecordException> errorsByRowIndex = new TreeMap<>();
  private final Set<Integer> malformedRowIndexes = new HashSet<>();
  private @Nullable String declaredDelimiter;
  private int quotedValueCount;
  private boolean hasBackslash;
  private boolean hasRequiredEscape;
  private boolean hasInvalidEscape;

  TextSample(Dialect dialect) {
    this.dialect = dialect;
  }

  /**
   * Samples the start of a text.
   *
   * @param isComplete false if the text continues after {@code utf8}
   */
  static TextSample ofText(byte[] utf8, boolean isComplete, long startRow, Tokenizer tokenizer)
      throws IOException {
    TextSample sample = new TextSample(tokenizer.getDialect());
    tokenizer.open(new ByteArrayInputStream(utf8), UTF_8);
    for (long row = 1; row - startRow < Description.SAMPLE_ROWS && tokenizer.nextLenient(); row++) {
      MalformedRecordException error = tokenizer.getSkippedError();
      // A quote that opens near the end of the sample probably closes after it.
      boolean mayBeTruncated =
          tokenizer.getEndOffset() == utf8.length
              || (error != null && tokenizer.offset() > utf8.length / 2);
      if (mayBeTruncated && !isComplete) {
        break;
      }
      if (row == 1) {
        sample.declaredDelimiter = SepDirective.findDelimiter(tokenizer).orElse(null);
      }
      if (row < startRow || tokenizer.isComment() || sample.isPreamble(tokenizer)) {
        sample.rows.add(new ArrayList<>());
      } else {
        sample.addRecord(tokenizer);
      }
    }
    return sample;
  }

  /** Whether the record is a {@code sep=} line, or the first row again after a file marker. */
  private boolean isPreamble(Tokenizer record) {
    if (!rows.isEmpty() && !record.followsFileMarker()) {
      return false;
    }
    List<String> names = RepeatedHeader.normalizeNames(record.values());
    return SepDirective.findDelimiter(record).isPresent()
        || rows.stream()
            .filter(row -> !isBlank(row))
            .limit(1)
            .anyMatch(row -> RepeatedHeader.normalizeNames(row).equals(names));
  }

  /** Adds a row. A malformed record becomes a single value. */
  void addRecord(Tokenizer record) {
    MalformedRecordException error = record.getSkippedError();
    if (error != null) {
      errorsByRowIndex.put(rows.size(), error);
    }
    hasBackslash |= record.text().indexOf('\\') >= 0;
    if (error != null || record.hasTextAfterQuote()) {
      malformedRowIndexes.add(rows.size());
      rows.add(new ArrayList<>(List.of(record.text())));
      return;
    }
    List<String> values = record.values();
    rows.add(values);
    for (int i = 0; i < values.size(); i++) {
      quotedValueCount += record.isQuoted(i) ? 1 : 0;
      if (record.isQuoted(i) || !dialect.hasQuote()) {
        classifyEscapes(record.buffer(), record.start(i), record.end(i));
      }
    }
  }

  private void classifyEscapes(byte[] bytes, int from, int to) {
    int i = from;
    while (i < to) {
      byte current = bytes[i++];
      hasInvalidEscape |= current == dialect.quote;
      if (current == '\\') {
        int next = i < to ? bytes[i++] : 0;
        boolean isRequired =
            next == '\\' || next == (dialect.hasQuote() ? dialect.quote : dialect.delimiter[0]);
        hasRequiredEscape |= isRequired;
        hasInvalidEscape |= !isRequired && (dialect.hasQuote() || "Nnrt\n".indexOf(next) < 0);
      }
    }
  }

  Dialect getDialect() {
    return dialect;
  }

  /** Returns the rows from row 1. Comments and rows before the start row are empty lists. */
  List<List<String>> getRows() {
    return rows;
  }

  /** Returns the rows that are not blank, without probable comments unless there are only those. */
  List<List<String>> getDataRows() {
    List<List<String>> nonBlank = rows.stream().filter(row -> !isBlank(row)).collect(toList());
    List<List<String>> data =
        nonBlank.stream().filter(row -> !CommentDetector.hasPrefix(row)).collect(toList());
    return data.isEmpty() ? nonBlank : data;
  }

  static boolean isBlank(List<String> row) {
    return row.isEmpty() || (row.size() == 1 && row.get(0).isBlank());
  }

  /** Returns the most frequent column count; the larger one in a tie. */
  int getModalWidth() {
    return getDataRows().stream().collect(groupingBy(List::size, counting())).entrySet().stream()
        .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
        .map(Map.Entry::getKey)
        .orElse(0);
  }

  /** Returns the number of well-formed rows that have the modal width. */
  long countRegularRows() {
    int width = getModalWidth();
    return getDataRows().stream().filter(row -> row.size() == width).count()
        - (width == 1 ? malformedRowIndexes.size() : 0);
  }

  Optional<String> getDeclaredDelimiter() {
    return Optional.ofNullable(declaredDelimiter);
  }

  int getMalformedRowCount() {
    return malformedRowIndexes.size();
  }

  int getQuotedValueCount() {
    return quotedValueCount;
  }

  boolean hasBackslash() {
    return hasBackslash;
  }

  /** Whether backslashes occur, and only where a writer that escapes would put them. */
  boolean isConsistentlyEscaped() {
    return hasRequiredEscape && !hasInvalidEscape;
  }

  /** Throws the error that reading would meet between these row indexes, if any. */
  void validateRows(int fromIndex, int toIndex) {
    Map.Entry<Integer, MalformedRecordException> first = errorsByRowIndex.ceilingEntry(fromIndex);
    if (first != null && first.getKey() < toIndex) {
      throw first.getValue();
    }
    int firstRowIndex = fromIndex;
    while (firstRowIndex < toIndex && isBlank(rows.get(firstRowIndex))) {
      firstRowIndex++;
    }
    if (malformedRowIndexes.contains(firstRowIndex)) {
      throw new LadleException(
          "text follows a closing quote in row "
              + (firstRowIndex + 1)
              + ", which determines the columns. Check "
              + ReadSettings.FORMAT
              + ", "
              + ReadSettings.DELIMITER
              + " and "
              + ReadSettings.START_ROW);
    }
  }
}
