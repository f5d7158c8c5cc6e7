package io.ladle.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.formats.read.Description;
import io.ladle.formats.read.Format;
import io.ladle.formats.read.FormatReader;
import io.ladle.formats.read.ReadOptions;
import io.ladle.formats.read.ReadSettings;
import io.ladle.formats.read.RowBuilder;
import io.ladle.formats.read.RowOutput;
import io.ladle.formats.read.Share;
import io.ladle.formats.read.Source;
import io.ladle.formats.read.Texts;
import io.ladle.settings.LadleException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The csv and text formats, which differ only in quoting. */
public final class DelimitedReader implements FormatReader {
  private static final int SNIFFED_BYTES = 16 * 1024;
  private static final int SAMPLED_BYTES = 2 << 20;

  private @Nullable Tokenizer reused;

  static Tokenizer tokenizer(ReadOptions options, Dialect dialect) {
    return new Tokenizer(dialect, options.config().get(ReadSettings.MAX_RECORD_SIZE));
  }

  /** Shares are ranges of the stored bytes, so those must be the ones that are scanned. */
  @Override
  public boolean isSplittable(ReadOptions options) {
    return options.encoding().equals(UTF_8);
  }

  @Override
  public void read(Source source, ReadOptions options, RowOutput output) throws IOException {
    if (reused == null) {
      reused = tokenizer(options, Dialect.of(options.config()));
    }
    Tokenizer record = reused;
    int footerRowCount = options.config().get(ReadSettings.FOOTER_ROWS);
    if (footerRowCount == 0) {
      record.open(source.stream(), options.encoding());
    } else {
      record.open(new FooterFilter(source.stream(), options, record.getDialect()), UTF_8);
    }
    DelimitedRecords records = new DelimitedRecords(options, output);
    Share share = source.share();
    boolean mayStartWithBlankRows =
        records.allowsBlankRows()
            && !options.hasHeader()
            && share.isFirst()
            && readsOnlyFirstColumn(output);
    LeadingBlankLines blankLines = new LeadingBlankLines(mayStartWithBlankRows);
    long row = moveToFirstRecord(record, options, blankLines);
    if (row == 0 || record.count() == 1) {
      blankLines.replay(records, options);
    }
    if (row == 0 || row > options.endRow()) {
      return;
    }
    // First, since the wrong encoding also makes delimiters and names look wrong.
    record.checkEncoding();
    refuseOtherDelimiter(record, options, output);
    RowBuilder rows = records.bind(record);
    long start = share.isWhole() ? 0 : share.start(source.size());
    long end = share.isWhole() ? Long.MAX_VALUE : share.end(source.size());
    if (!options.hasHeader() && record.offset() >= start && record.offset() < end) {
      rows.hint(
          ". If this row is a header or a title, set "
              + ReadSettings.HEADER
              + " or "
              + ReadSettings.START_ROW);
      records.accept(record, row);
      rows.hint("");
    }
    if (start > record.offset()
        && !options.needsRowNumbers()
        && footerRowCount == 0
        && record.getDialect().canResynchronise()) {
      try (InputStream rest = source.range(start - 1, Long.MAX_VALUE)) {
        record.openAt(rest, start - 1);
        record.skipLine();
        rows.countLinesFrom(new LinesBefore(source, options, start));
        readRecords(record, records, row, Long.MAX_VALUE, start, end);
      }
    } else {
      // A quote or an escape may hide a line end, so a split scans from the start of the file.
      readRecords(record, records, row, options.endRow(), start, end);
    }
  }

  /** Moves to the header or the first data record, and returns its row number, or 0 if none. */
  private static long moveToFirstRecord(
      Tokenizer record, ReadOptions options, LeadingBlankLines blankLines) throws IOException {
    long startRow = options.startRow();
    boolean isHeader = options.hasHeader();
    for (long row = 1; row < startRow ? record.nextLenient() : record.next(); row++) {
      if (row < startRow
          || record.isComment()
          || (row == 1 && SepDirective.matchesDelimiter(record))) {
        continue;
      }
      if (record.isBlank()) {
        blankLines.add(record, row);
      } else if (!(isHeader && record.isOnlyDelimiters())) {
        return row;
      }
    }
    return 0;
  }

  private static boolean readsOnlyFirstColumn(RowOutput output) {
    return output.recordFields().stream().anyMatch(field -> field.index() == 0)
        && output.recordFields().stream()
            .allMatch(
                field -> field.index() == 0 || field.isOptional() || output.isPartition(field));
  }

  private static void readRecords(
      Tokenizer record, DelimitedRecords records, long lastRead, long endRow, long start, long end)
      throws IOException {
    for (long row = lastRead + 1; row <= endRow && record.next(); row++) {
      if (record.offset() >= end) {
        if (!records.needsLookAhead()) {
          break;
        }
        records.lookAhead(record);
      } else if (record.offset() >= start) {
        if (record.isEmpty()) {
          records.acceptBlankLine(record, row);
        } else if (!record.isComment()) {
          records.accept(record, row);
        }
      }
    }
    records.end();
  }

  /**
   * Under the wrong delimiter each line is one value, which would pass for a file of one column.
   */
  private static void refuseOtherDelimiter(Tokenizer first, ReadOptions options, RowOutput output)
      throws IOException {
    if (first.count() > 1) {
      return;
    }
    byte[] head = first.peek(SNIFFED_BYTES);
    boolean wantsWholeLines =
        !options.format().has(Format.Trait.QUOTED)
            && output.recordFields().stream().allMatch(field -> field.index() == 0);
    Optional<String> other =
        wantsWholeLines
            ? Optional.empty()
            : Sniffer.evidentDelimiter(head, head.length < SNIFFED_BYTES, options);
    if (other.isPresent()) {
      throw new LadleException(
          "the columns are separated by \""
              + Sniffer.escaped(other.get())
              + "\"; set "
              + ReadSettings.DELIMITER
              + " to that, or read whole lines with the text format");
    }
  }

  @Override
  public Description describe(Source source, ReadOptions options) throws IOException {
    byte[] head = readHead(source, options);
    return Sniffer.describe(
        options,
        dialect ->
            TextSample.ofText(
                head,
                head.length < SAMPLED_BYTES,
                options.startRow(),
                tokenizer(options, dialect)));
  }

  /** Returns the start of the text as UTF-8. */
  private static byte[] readHead(Source source, ReadOptions options) throws IOException {
    InputStream utf8 = Utf8Input.of(source.stream(), options.encoding());
    byte[] head = new byte[SAMPLED_BYTES];
    int length = 0;
    try {
      for (int count = 0; count >= 0 && length < head.length; length += Math.max(count, 0)) {
        count = utf8.read(head, length, head.length - length);
      }
    } catch (CharacterCodingException e) {
      long line = 1 + IntStream.range(0, length).filter(i -> head[i] == '\n').count();
      throw Texts.wrongEncoding(line, options.encoding(), e);
    }
    return Arrays.copyOf(head, length);
  }

  /** Counts the lines before a share when a bad record first needs them. */
  private static final class LinesBefore implements LongSupplier {
    private final Source source;
    private final ReadOptions options;
    private final long start;
    private long lines = -1;

    LinesBefore(Source source, ReadOptions options, long start) {
      this.source = source;
      this.options = options;
      this.start = start;
    }

    @Override
    public long getAsLong() {
      if (lines < 0) {
        Tokenizer counter = tokenizer(options, Dialect.of(options.config()));
        try (InputStream before = source.range(0, start)) {
          counter.openAt(before, 0);
          while (counter.skipLine()) {
            // The last of these lines is the one that the share's own count starts with.
            lines++;
          }
        } catch (IOException failure) {
          throw new UncheckedIOException(failure);
        }
      }
      return lines;
    }
  }
}
