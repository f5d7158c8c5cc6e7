package io.ladle.formats.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import io.ladle.settings.LadleException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds lines as bytes. A value is written first and quoted afterwards, which few need. */
final class CsvWriter implements RowWriter {
  private static final int FLUSH_SIZE = 128 * 1024;
  private static final char QUOTE = '"';
  private static final int NO_ESCAPE = Integer.MIN_VALUE;
  private static final byte CTRL_Z = 0x1a;
  private static final byte[] BYTE_ORDER_MARK = "\ufeff".getBytes(UTF_8);

  private final List<Column> columns;
  private final OutputStream out;
  private final boolean quotes;
  private final int escape;
  private final byte[] delimiter;
  private final byte[] lineSeparator;
  private final byte[] nullText;
  private final ValueText[] formats;
  private final TextBuffer text = new TextBuffer();

  /** By byte: whether a value that has it needs a closer look. */
  private final boolean[] suspect = new boolean[256];

  private final boolean hasHeader;
  private byte[] headerLine = {};
  private long flushed;
  private int lineStart;

  CsvWriter(CsvFormat format, List<Column> columns, OutputStream out) throws IOException {
    this.columns = columns;
    this.out = out;
    quotes = format.quotes;
    escape = !format.escape.isEmpty() ? format.escape.charAt(0) : quotes ? QUOTE : NO_ESCAPE;
    hasHeader = format.header;
    delimiter = format.delimiter.getBytes(UTF_8);
    lineSeparator = format.lineSeparator.getBytes(UTF_8);
    nullText = format.nullText.getBytes(UTF_8);
    formats =
        columns.stream().map(column -> ValueText.of(column, format.zone)).toArray(ValueText[]::new);
    for (int first : new int[] {QUOTE, '\r', '\n', delimiter[0], lineSeparator[0]}) {
      suspect[first & 0xff] = true;
    }
    if (!quotes && escape != NO_ESCAPE) {
      suspect[escape] = true;
    }
    if (format.header) {
      ValueText[] names = new ValueText[formats.length];
      Arrays.fill(names, ValueText.of(new Column("", ColumnType.STRING), format.zone));
      writeLine(columns.stream().map(Column::name).toArray(), names, false);
      headerLine = Arrays.copyOf(text.bytes, text.size);
    }
  }

  @Override
  public void write(@Nullable Object[] row) throws IOException {
    writeLine(row, formats, false);
    if (formats.length > 1
        && Arrays.equals(text.bytes, lineStart, text.size, headerLine, 0, headerLine.length)) {
      text.size = lineStart;
      writeLine(row, formats, true);
    }
  }

  private void writeLine(@Nullable Object[] row, ValueText[] by, boolean equalsHeader)
      throws IOException {
    if (text.size >= FLUSH_SIZE) {
      flush();
    }
    lineStart = text.size;
    for (int i = 0; i < by.length; i++) {
      byte[] next = i == by.length - 1 ? lineSeparator : delimiter;
      Object value = row[i];
      try {
        if (value == null) {
          text.append(nullText);
        } else {
          int start = text.size;
          by[i].append(value, text);
          if (equalsHeader) {
            quote(start, "the row would be read as a repeated header row; turn header off or");
          } else {
            protect(start, next);
          }
        }
        if (by.length == 1 && text.size == lineStart) {
          writeLoneEmpty(value == null);
        }
      } catch (LadleException unwritable) {
        throw new LadleException(
            "field " + columns.get(i).name() + ": " + unwritable.getMessage(), unwritable);
      }
      text.append(next);
    }
  }

  /**
   * A blank line is skipped by readers, and {@code ""} is null only for types without an empty
   * value.
   */
  private void writeLoneEmpty(boolean isNull) {
    ColumnType type = columns.get(0).type();
    if (isNull && (type == ColumnType.STRING || type == ColumnType.BINARY)) {
      throw new LadleException(
          "a null that is its row's only value would be a blank line, which readers skip; set"
              + " null_value, such as to \\N");
    }
    if (!quotes && nullText.length > 0) {
      // With a null_value, a blank line is an empty string, as in Hive.
      return;
    }
    quote(lineStart, "it would be a blank line, which readers skip; set null_value or");
  }

  /** Quotes the value just written, unless a reader would find it as it is. */
  private void protect(int start, byte[] next) {
    byte[] bytes = text.bytes;
    int end = text.size;
    if (start == 0 && flushed == 0 && misleadsAsFirst(new String(bytes, 0, end, UTF_8))) {
      quote(start, "as the file's first value, it would be read as a blank line or a sep= line;");
      return;
    }
    if (start == lineStart && start < end && startsWithFileBoundary(start)) {
      quote(start, "it starts with a byte order mark or Ctrl-Z, which readers drop;");
      return;
    }
    for (int i = start; i < end; i++) {
      if (suspect[bytes[i] & 0xff] && breaksRow(i, next)) {
        if (quotes || escape == NO_ESCAPE) {
          quote(
              start,
              "it contains the delimiter or a line end; set escape, change the delimiter or");
        } else {
          escapeUnquoted(i, next);
        }
        return;
      }
    }
    if (end - start == nullText.length
        && (quotes || end > start)
        && Arrays.equals(bytes, start, end, nullText, 0, nullText.length)) {
      quote(start, "it would be read as null; change null_value or");
    }
  }

  /** Readers detect blank lines and the delimiter from the start of a file. */
  private boolean misleadsAsFirst(String value) {
    return value.regionMatches(true, 0, "sep=", 0, 4)
        || (formats.length == 1
            && (value.isBlank() || (quotes && value.matches("(?s).*[,;|\t\u0001].*"))));
  }

  /** Readers drop what concatenating files leaves at the start of a line. */
  private boolean startsWithFileBoundary(int start) {
    int markEnd = Math.min(start + BYTE_ORDER_MARK.length, text.size);
    return text.bytes[start] == CTRL_Z
        || (text.bytes[start] == BYTE_ORDER_MARK[0]
            && Arrays.equals(
                text.bytes, start, markEnd, BYTE_ORDER_MARK, 0, BYTE_ORDER_MARK.length));
  }

  /** Escapes the last value from this index on, as Hive's {@code ESCAPED BY} expects. */
  private void escapeUnquoted(int from, byte[] next) {
    ByteArrayOutputStream escaped = new ByteArrayOutputStream();
    for (int i = from; i < text.size; i++) {
      byte character = text.bytes[i];
      if (suspect[character & 0xff] && breaksRow(i, next)) {
        escaped.write(escape);
      }
      escaped.write(character == '\n' ? 'n' : character == '\r' ? 'r' : character);
    }
    text.size = from;
    text.append(escaped.toByteArray());
  }

  private boolean breaksRow(int at, byte[] next) {
    byte found = text.bytes[at];
    return found == (quotes ? QUOTE : escape)
        || found == '\r'
        || found == '\n'
        || startsAt(delimiter, at, next)
        || startsAt(lineSeparator, at, next);
  }

  /** A separator may begin in the value and end in what follows: {@code a@} before {@code @@}. */
  private boolean startsAt(byte[] separator, int at, byte[] next) {
    for (int i = 0; i < separator.length && at + i - text.size < next.length; i++) {
      int beyond = at + i - text.size;
      if (separator[i] != (beyond < 0 ? text.bytes[at + i] : next[beyond])) {
        return false;
      }
    }
    return true;
  }

  private void quote(int start, String whyAndRemedy) {
    if (!quotes) {
      throw new LadleException(whyAndRemedy + " turn use_quote on");
    }
    int added = 2;
    for (int i = start; i < text.size; i++) {
      added += text.bytes[i] == QUOTE || text.bytes[i] == escape ? 1 : 0;
    }
    text.reserve(added);
    byte[] bytes = text.bytes;
    int to = text.size + added;
    bytes[--to] = QUOTE;
    for (int from = text.size - 1; from >= start; from--) {
      byte moved = bytes[from];
      bytes[--to] = moved;
      if (moved == QUOTE || moved == escape) {
        bytes[--to] = (byte) escape;
      }
    }
    bytes[start] = QUOTE;
    text.size += added;
  }

  private void flush() throws IOException {
    out.write(text.bytes, 0, text.size);
    flushed += text.size;
    text.size = 0;
  }

  @Override
  public long size() {
    return flushed + text.size;
  }

  @Override
  public void finish() throws IOException {
    int onlyDelimiters = (formats.length - 1) * delimiter.length + lineSeparator.length;
    if (hasHeader && formats.length > 1 && text.size - lineStart == onlyDelimiters) {
      // With its line end, a last row of nulls would pass for a spreadsheet's padding.
      text.size -= lineSeparator.length;
    }
    flush();
    out.close();
  }
}
