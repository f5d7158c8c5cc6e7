package io.ladle.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.formats.read.Description;
import io.ladle.formats.read.Format;
import io.ladle.formats.read.GridSample;
import io.ladle.formats.read.ReadOptions;
import io.ladle.formats.read.ReadSettings;
import io.ladle.settings.Config;
import io.ladle.settings.LadleException;
import io.ladle.settings.Setting;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Detects the dialect of a text: the one under which most rows have the same several columns. */
final class Sniffer {
  private static final List<String> CANDIDATES = List.of("\u0001", "\t", ";", "|", ",");
  private static final String HIVE_NULL = "\\N";

  /** Parses the start of one text under any dialect. */
  interface Sampler {
    TextSample readSample(Dialect dialect) throws IOException;
  }

  private Sniffer() {}

  static Description describe(ReadOptions options, Sampler sampler) throws IOException {
    Config config = options.config();
    Dialect configured = Dialect.of(config);
    boolean hasLines = options.format().has(Format.Trait.LINES);
    Map<Setting<?>, String> proposals = new LinkedHashMap<>();
    TextSample sample = detectDelimiter(configured, sampler);
    if (hasLines
        && configured.getCommentPrefix().isEmpty()
        && CommentDetector.hasComments(sample)) {
      sample = sampler.readSample(sample.getDialect().withCommentPrefix(CommentDetector.PREFIX));
      proposals.put(ReadSettings.COMMENT_PREFIX, CommentDetector.PREFIX);
    }
    if (isSpaced(sample.getRows())) {
      TextSample trimmed = sampler.readSample(sample.getDialect().withTrim());
      if (trimmed.getMalformedRowCount() <= sample.getMalformedRowCount()) {
        sample = trimmed;
        proposals.put(ReadSettings.TRIM, "Y");
      }
    }
    Dialect detected = sample.getDialect();
    if (!detected.getDelimiter().equals(configured.getDelimiter())) {
      proposals.put(ReadSettings.DELIMITER, escaped(detected.getDelimiter()));
    }
    if (!detected.getEscape().equals(configured.getEscape())) {
      proposals.put(ReadSettings.ESCAPE, detected.getEscape());
    }
    if (detected.hasQuote() != configured.hasQuote()) {
      proposals.put(ReadSettings.FORMAT, Format.TEXT.toString());
    }
    List<List<String>> rows = sample.getRows();
    int footerRowCount = config.get(ReadSettings.FOOTER_ROWS);
    if (footerRowCount == 0 && hasLines && options.endRow() == Long.MAX_VALUE) {
      footerRowCount = FooterDetector.countFooterRows(sample);
      if (footerRowCount > 0) {
        proposals.put(ReadSettings.FOOTER_ROWS, String.valueOf(footerRowCount));
      }
    }
    String nullValue = config.find(ReadSettings.NULL_VALUE).orElse(HIVE_NULL);
    if (config.find(ReadSettings.NULL_VALUE).isEmpty()
        && rows.stream().anyMatch(row -> row.contains(HIVE_NULL))) {
      proposals.put(ReadSettings.NULL_VALUE, HIVE_NULL);
    }
    int endIndex = GridSample.findTableEnd(rows, options, footerRowCount);
    rows.forEach(row -> row.replaceAll(value -> value.equals(nullValue) ? "" : value));
    Description description = GridSample.describeRows(rows.subList(0, endIndex), options);
    String startRow = description.settings().getOrDefault(ReadSettings.START_ROW, "1");
    sample.validateRows(Integer.parseInt(startRow) - 1, endIndex);
    proposals.forEach(description::proposing);
    return description;
  }

  private static TextSample detectDelimiter(Dialect configured, Sampler sampler)
      throws IOException {
    TextSample best = detectQuoting(configured, sampler);
    if (best.getDeclaredDelimiter().isPresent()) {
      return detectQuoting(configured.withDelimiter(best.getDeclaredDelimiter().get()), sampler);
    }
    // A delimiter that the user chose wins a tie. The default does not: it may be a decimal comma.
    String configuredDelimiter = configured.getDelimiter();
    Set<String> candidates =
        new LinkedHashSet<>(
            configuredDelimiter.equals(",") ? List.of() : List.of(configuredDelimiter));
    candidates.addAll(CANDIDATES);
    long bestScore = 0;
    for (String candidate : candidates) {
      Optional<Dialect> dialect = replaceDelimiter(configured, candidate);
      if (dialect.isPresent()) {
        TextSample sample = detectQuoting(dialect.get(), sampler);
        if (computeScore(sample) > bestScore) {
          best = sample;
          bestScore = computeScore(sample);
        }
      }
    }
    return best;
  }

  /** Returns empty if the delimiter conflicts with the dialect's other characters. */
  private static Optional<Dialect> replaceDelimiter(Dialect dialect, String delimiter) {
    try {
      return Optional.of(dialect.withDelimiter(delimiter));
    } catch (LadleException e) {
      return Optional.empty();
    }
  }

  /** Turns quoting off if the file hardly uses it, and more rows are regular without it. */
  private static TextSample detectQuoting(Dialect dialect, Sampler sampler) throws IOException {
    TextSample sample = detectEscape(dialect, sampler);
    // Writers that use commas or semicolons quote, so an unpaired quote is then a corrupt record.
    boolean mayHaveLiteralQuotes =
        !",;".contains(dialect.getDelimiter())
            && sample.getMalformedRowCount() > sample.getQuotedValueCount();
    boolean mayEscapeDelimiters = sample.hasBackslash() && sample.getQuotedValueCount() == 0;
    if (!dialect.hasQuote() || !(mayHaveLiteralQuotes || mayEscapeDelimiters)) {
      return sample;
    }
    TextSample unquoted = detectEscape(dialect.withoutQuote(), sampler);
    return (mayHaveLiteralQuotes || unquoted.isConsistentlyEscaped())
            && unquoted.countRegularRows() > sample.countRegularRows()
        ? unquoted
        : sample;
  }

  private static TextSample detectEscape(Dialect dialect, Sampler sampler) throws IOException {
    TextSample literal = sampler.readSample(dialect);
    if (!literal.hasBackslash()
        || !dialect.getEscape().isEmpty()
        || dialect.getDelimiter().contains("\\")) {
      return literal;
    }
    TextSample escaped = sampler.readSample(dialect.withEscape("\\"));
    return escaped.isConsistentlyEscaped()
            && escaped.getMalformedRowCount() <= literal.getMalformedRowCount()
            && escaped.countRegularRows() >= literal.countRegularRows()
        ? escaped
        : literal;
  }

  /** Whether a space follows nearly every delimiter. */
  private static boolean isSpaced(List<List<String>> rows) {
    Map<Boolean, Long> spaced =
        rows.stream()
            .flatMap(row -> row.stream().skip(1))
            .filter(value -> !value.isEmpty())
            .collect(
                Collectors.partitioningBy(value -> value.startsWith(" "), Collectors.counting()));
    return spaced.getOrDefault(true, 0L) > 2 * spaced.getOrDefault(false, 0L);
  }

  /** A delimiter that splits each of at least two first rows into the same several columns. */
  static Optional<String> evidentDelimiter(byte[] utf8, boolean complete, ReadOptions options)
      throws IOException {
    int firstLineEnd = 0;
    while (firstLineEnd < utf8.length && utf8[firstLineEnd] != '\n') {
      firstLineEnd++;
    }
    String firstLine = new String(utf8, 0, firstLineEnd, UTF_8);
    for (String candidate : CANDIDATES) {
      Optional<Dialect> dialect =
          firstLine.contains(candidate)
              ? replaceDelimiter(Dialect.of(options.config()), candidate)
              : Optional.empty();
      if (dialect.isPresent()) {
        Tokenizer tokenizer = DelimitedReader.tokenizer(options, dialect.get());
        List<List<String>> rows = TextSample.ofText(utf8, complete, 1, tokenizer).getDataRows();
        if (rows.size() > 1
            && rows.stream().allMatch(row -> row.size() > 1 && row.size() == rows.get(0).size())) {
          return Optional.of(candidate);
        }
      }
    }
    return Optional.empty();
  }

  /**
   * Ranks by the number of regular rows, then by their width; 0 for one column. A comma may be a
   * decimal one, so it counts a column less.
   */
  private static long computeScore(TextSample sample) {
    int width = sample.getModalWidth();
    boolean isComma = sample.getDialect().getDelimiter().equals(",");
    return width < 2 ? 0 : sample.countRegularRows() << 20 | (isComma ? width - 1 : width);
  }

  /** A delimiter as the setting spells it. */
  static String escaped(String delimiter) {
    return delimiter.replace("\t", "\\t").replace("\u0001", "\\u0001");
  }
}
