package io.ladle.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.formats.read.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the records and values in delimited UTF-8 text, as positions in its own buffer. It makes no
 * object for a record or a value. A record that runs past the buffer is scanned again once more has
 * been read, which keeps all state out of the scanning loops.
 */
public final class Tokenizer {
  private static final int BUFFER_SIZE = 128 * 1024;
  private static final int NEED_MORE = -1;

  private final Dialect dialect;
  private final int maxRecordSize;
  private InputStream in = InputStream.nullInputStream();
  private Charset originalEncoding = UTF_8;
  private byte[] buffer;
  private long bufferOffset;
  private int position;
  private int limit;
  private boolean exhausted;
  private long nextLine;

  /** Where the record's line starts, which is before any file markers. */
  private int lineStart;

  private int recordStart;
  private int recordEnd;
  private long line;
  private final Bounds values = new Bounds();
  private boolean textAfterQuote;
  private boolean isComment;
  private @Nullable MalformedRecordException skippedError;

  /** Rows are much alike, so after one with quotes the quick scan is not worth a try. */
  private boolean sawQuote;

  private byte quotedKind;

  /** The line where the quote opened that the scan was in when it ran out of bytes, or 0. */
  private long openQuoteLine;

  public Tokenizer(Dialect dialect, int maxRecordSize) {
    this(dialect, maxRecordSize, BUFFER_SIZE);
  }

  Tokenizer(Dialect dialect, int maxRecordSize, int bufferSize) {
    this.dialect = dialect;
    this.maxRecordSize = maxRecordSize;
    this.buffer = new byte[bufferSize + 1];
  }

  /** Starts on a text in any encoding. */
  public void open(InputStream text, Charset encoding) throws IOException {
    openAt(Utf8Input.of(text, encoding), 0);
    originalEncoding = encoding;
  }

  /** Starts on UTF-8 text that lies at this offset in its file. Lines count from here. */
  void openAt(InputStream utf8, long offset) {
    in = utf8;
    bufferOffset = offset;
    position = 0;
    limit = 0;
    exhausted = false;
    nextLine = 1;
    buffer[0] = dialect.sentinel;
  }

  /** Takes these bytes as one record, which has the given number. */
  void split(byte[] utf8, int from, int to, long number) {
    limit = to - from;
    if (limit > maxRecordSize) {
      nextLine = number;
      throw createTooLongError();
    }
    if (buffer.length <= limit) {
      buffer = new byte[limit + 1];
    }
    System.arraycopy(utf8, from, buffer, 0, limit);
    buffer[limit] = dialect.sentinel;
    position = 0;
    exhausted = true;
    nextLine = number;
    scan(false);
  }

  /** Moves to the next record, or returns false after the last. */
  public boolean next() throws IOException {
    return (dialect.isSimple && !sawQuote && advancePlain()) || advance(false);
  }

  /** Takes the record if it is of the usual kind: short, all in the buffer, and without quotes. */
  private boolean advancePlain() {
    if (dialect.startsSpecialRecord[buffer[position] & 0xff]) {
      return false;
    }
    int end = values.cutPlain(buffer, position, limit - dialect.lookahead, dialect.classes);
    int step = end < 0 ? 0 : dialect.rowEndAt(buffer, end, limit);
    if (step == 0 || end - position > maxRecordSize) {
      return false;
    }
    textAfterQuote = false;
    isComment = false;
    lineStart = position;
    recordStart = position;
    recordEnd = end;
    line = nextLine++;
    position = end + step;
    return true;
  }

  /** Moves past the next row delimiter, whatever quotes stand before it. */
  boolean skipLine() throws IOException {
    return advance(true);
  }

  /** As {@link #next}, but a record with an unclosed quote, such as a title, ends with its line. */
  boolean nextLenient() throws IOException {
    long startLine = nextLine;
    skippedError = null;
    try {
      return next();
    } catch (MalformedRecordException e) {
      skippedError = e;
      nextLine = startLine;
      return skipLine();
    }
  }

  /** Returns what {@link #next} would have thrown in place of the last {@link #nextLenient}. */
  @Nullable MalformedRecordException getSkippedError() {
    return skippedError;
  }

  private boolean advance(boolean isRawLine) throws IOException {
    while (position < limit || !exhausted) {
      int next = scan(isRawLine);
      if (next != NEED_MORE) {
        if (recordEnd - recordStart > maxRecordSize) {
          nextLine = line;
          throw createTooLongError();
        }
        position = next;
        // File markers at the end of the text are not a record.
        return next > recordStart;
      }
      fill();
    }
    return false;
  }

  /**
   * Scans the record at the position, and returns where the next one starts.
   *
   * @param isRawLine whether only delimiters are significant
   */
  private int scan(boolean isRawLine) {
    byte[] bytes = buffer;
    boolean[] stops = dialect.endsPlainScan;
    int simpleDelimiter = dialect.simpleDelimiter;
    int i = position;
    isComment = false;
    if (dialect.startsSpecialRecord[bytes[i] & 0xff] && !isRawLine) {
      i = dialect.skipFileMarkers(bytes, i, limit);
      isComment = dialect.isCommentAt(bytes, i, limit);
    }
    int quote = isRawLine || isComment ? Dialect.NONE : dialect.quote;
    int escape = isRawLine || isComment ? Dialect.NONE : dialect.plainEscape;
    lineStart = position;
    recordStart = i;
    values.count = 0;
    sawQuote = false;
    textAfterQuote = false;
    openQuoteLine = 0;
    line = nextLine;
    while (true) {
      int start = i;
      long startLine = nextLine;
      int kind = Bounds.PLAIN;
      if (dialect.skipsLeadingSpaces) {
        i = skipSpaces(i);
      }
      if (bytes[i] == quote) {
        start = i;
        i = scanQuoted(i + 1);
        if (i == NEED_MORE) {
          return rewind();
        }
        kind = quotedKind;
        sawQuote = true;
      }
      int afterQuote = i;
      int step = 0;
      boolean last = false;
      while (step == 0 && !last) {
        while (!stops[bytes[i] & 0xff]) {
          i++;
        }
        if (bytes[i] == simpleDelimiter) {
          step = 1;
        } else if (limit - i < dialect.lookahead && !exhausted) {
          return rewind();
        } else if (i == limit) {
          last = true;
        } else if (bytes[i] == escape) {
          kind = Bounds.ESCAPED;
          nextLine += i + 1 < limit && bytes[i + 1] == dialect.sentinel ? 1 : 0;
          i = Math.min(i + 2, limit);
        } else {
          // Where one delimiter starts the other, the longer one counts.
          int rowEnd = dialect.rowEndAt(bytes, i, limit);
          step = Math.max(rowEnd, dialect.delimiterAt(bytes, i, limit));
          last = rowEnd > 0 && step == rowEnd;
          i += step == 0 ? 1 : 0;
        }
      }
      int end = step == 0 && endsWithCtrlZ(afterQuote) ? i - 1 : i;
      if ((kind & Bounds.QUOTED) == 0) {
        values.add(start, end, (byte) kind);
      } else {
        values.add(start + 1, afterQuote - 1, (byte) kind);
        if (end > afterQuote) {
          checkAfterQuote(afterQuote, end, startLine);
        }
      }
      if (last) {
        recordEnd = end;
        nextLine++;
        return i + step;
      }
      i += step;
    }
  }

  private int skipSpaces(int from) {
    int i = from;
    while (buffer[i] == ' ') {
      i++;
    }
    return i;
  }

  private boolean endsWithCtrlZ(int from) {
    return limit > from && buffer[limit - 1] == Dialect.CTRL_Z && dialect.skipsFileMarkers;
  }

  /** Returns the position after the closing quote, and sets {@link #quotedKind}. */
  private int scanQuoted(int from) {
    byte[] bytes = buffer;
    boolean[] stops = dialect.endsQuotedScan;
    long opened = nextLine;
    byte kind = Bounds.QUOTED;
    int i = from;
    while (true) {
      while (!stops[bytes[i] & 0xff]) {
        i++;
      }
      if (limit - i < dialect.lookahead && !exhausted) {
        openQuoteLine = opened;
        return NEED_MORE;
      }
      if (i == limit) {
        throw createUnclosedQuoteError(opened, limit);
      }
      if (dialect.isEscapeInQuotes(bytes[i], bytes[i + 1])) {
        kind = Bounds.QUOTED | Bounds.ESCAPED;
        i += 2;
      } else if (bytes[i] != dialect.quote) {
        int rowEnd = dialect.rowEndAt(bytes, i, limit);
        nextLine += rowEnd > 0 ? 1 : 0;
        i += Math.max(rowEnd, 1);
      } else {
        quotedKind = kind;
        return i + 1;
      }
    }
  }

  private void checkAfterQuote(int from, int to, long opened) {
    for (int i = from; i < to; i++) {
      if (buffer[i] != ' ' && buffer[i] != '\t') {
        if (nextLine > opened) {
          // That quote opens a later value. As one bad record, the rows between would be lost.
          throw createUnclosedQuoteError(opened, to);
        }
        textAfterQuote = true;
      }
    }
  }

  private int rewind() {
    nextLine = line;
    return NEED_MORE;
  }

  private void fill() throws IOException {
    int pending = limit - position;
    int room = maxRecordSize + 2 * dialect.lookahead;
    if (pending >= room) {
      throw createTooLongError();
    }
    boolean grow = pending > (buffer.length - 1) / 2 && buffer.length <= room;
    byte[] target = grow ? new byte[(int) Math.min(2L * buffer.length, room + 1)] : buffer;
    System.arraycopy(buffer, position, target, 0, pending);
    buffer = target;
    bufferOffset += position;
    position = 0;
    limit = pending;
    // Doubling what is pending keeps the rescans of a long record linear.
    long wanted = Math.min(2L * pending + 1, buffer.length - 1);
    try {
      while (limit < wanted && !exhausted) {
        int read = in.read(buffer, limit, buffer.length - 1 - limit);
        exhausted = read < 0;
        limit += Math.max(read, 0);
      }
    } catch (CharacterCodingException misfit) {
      throw Texts.wrongEncoding(nextLine + pendingLines(), originalEncoding, misfit);
    }
    buffer[limit] = dialect.sentinel;
  }

  private long pendingLines() {
    long lines = 0;
    for (int i = position; i < limit; ) {
      int rowEnd = dialect.rowEndAt(buffer, i, limit);
      lines += rowEnd > 0 ? 1 : 0;
      i += Math.max(rowEnd, 1);
    }
    return lines;
  }

  private MalformedRecordException createTooLongError() {
    return openQuoteLine > 0
        ? MalformedRecordException.forOversizedQuote(
            openQuoteLine, maxRecordSize, hasUnsetEscape(position, limit))
        : MalformedRecordException.forOversizedRecord(nextLine, maxRecordSize);
  }

  private MalformedRecordException createUnclosedQuoteError(long openingLine, int scannedEnd) {
    return MalformedRecordException.forUnclosedQuote(
        openingLine, hasUnsetEscape(position, scannedEnd));
  }

  /** Whether the record has a backslash before a quote or delimiter, which no setting explains. */
  boolean hasUnsetEscape() {
    return hasUnsetEscape(recordStart, recordEnd);
  }

  private boolean hasUnsetEscape(int from, int to) {
    int escaped = dialect.hasQuote() ? dialect.quote : dialect.delimiter[0];
    return dialect.getEscape().isEmpty()
        && IntStream.range(from + 1, to)
            .anyMatch(i -> buffer[i] == escaped && buffer[i - 1] == '\\');
  }

  Dialect getDialect() {
    return dialect;
  }

  /** How many values the record has. */
  public int count() {
    return values.count;
  }

  /** The line where the record starts, from 1. */
  public long line() {
    return line;
  }

  /** Where the record's line starts in the UTF-8 text. */
  public long offset() {
    return bufferOffset + lineStart;
  }

  /** Returns the offset after the record's row delimiter. */
  long getEndOffset() {
    return bufferOffset + position;
  }

  /** Returns the bytes between the two offsets. They are valid until the next record is read. */
  ByteBuffer getRawBytes() {
    return ByteBuffer.wrap(buffer, lineStart, position - lineStart);
  }

  /** Whether a byte order mark or Ctrl-Z precedes the record. */
  boolean followsFileMarker() {
    return recordStart > lineStart;
  }

  boolean isComment() {
    return isComment;
  }

  /** Whether something other than spaces stands between a closing quote and the next delimiter. */
  public boolean hasTextAfterQuote() {
    return textAfterQuote;
  }

  boolean isEmpty() {
    return recordStart == recordEnd;
  }

  /** Whether the record is empty or consists of whitespace other than the delimiter. */
  boolean isBlank() {
    return values.count == 1 && text().isBlank();
  }

  /** Returns the record's length in bytes, without its row delimiter. */
  int getLength() {
    return recordEnd - recordStart;
  }

  /** Whether the record consists of exactly these bytes. */
  boolean matches(byte[] expected) {
    return getLength() == expected.length
        && Arrays.equals(buffer, recordStart, recordEnd, expected, 0, expected.length);
  }

  /** Whether the record has no bytes but its delimiters. */
  boolean isOnlyDelimiters() {
    return recordEnd - recordStart == (values.count - 1) * dialect.delimiter.length;
  }

  /** The record as it is written. Ask before any value is unescaped. */
  public String text() {
    return new String(buffer, recordStart, recordEnd - recordStart, UTF_8);
  }

  /** Throws unless the record is UTF-8. */
  void checkEncoding() {
    try {
      Texts.decode(buffer, recordStart, recordEnd);
    } catch (CharacterCodingException notUtf8) {
      throw Texts.wrongEncoding(line, UTF_8, notUtf8);
    }
  }

  /** The bytes from the record on that have been read already, up to this many. */
  byte[] peek(int maxLength) {
    return Arrays.copyOfRange(buffer, recordStart, Math.min(limit, recordStart + maxLength));
  }

  byte[] buffer() {
    return buffer;
  }

  public boolean isQuoted(int index) {
    return (values.kinds[index] & Bounds.QUOTED) != 0;
  }

  /** Whether the value needs {@link Dialect#unescape}. */
  boolean isEscaped(int index) {
    return (values.kinds[index] & Bounds.ESCAPED) != 0;
  }

  int start(int index) {
    return values.starts[index];
  }

  /** Where the value ends in the buffer, as it is written. */
  int end(int index) {
    return values.ends[index];
  }

  /** The record's values as text. */
  public List<String> values() {
    List<String> texts = new ArrayList<>();
    try {
      for (int i = 0; i < Math.min(values.count, Bounds.MAX_KEPT); i++) {
        texts.add(decodeValue(i));
      }
    } catch (CharacterCodingException notUtf8) {
      throw Texts.wrongEncoding(line, UTF_8, notUtf8);
    }
    return texts;
  }

  private String decodeValue(int index) throws CharacterCodingException {
    if (!isEscaped(index) || dialect.isEscapedNull(buffer, start(index), end(index))) {
      return Texts.decode(buffer, start(index), end(index));
    }
    byte[] copy = Arrays.copyOfRange(buffer, start(index), end(index));
    return Texts.decode(copy, 0, dialect.unescape(copy, 0, copy.length));
  }
}
