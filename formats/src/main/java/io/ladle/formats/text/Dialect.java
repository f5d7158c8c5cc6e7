package io.ladle.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.formats.read.Format;
import io.ladle.formats.read.ReadSettings;
import io.ladle.settings.Config;
import io.ladle.settings.LadleException;
import java.util.stream.IntStream;

/** How delimited text is punctuated, in UTF-8. Immutable. */
public final class Dialect {
  /** Equal to no byte. */
  static final int NONE = 256;

  /** The class of a byte that may be a quote or an escape character, or end a row. */
  static final byte SPECIAL = 2;

  /** The DOS end-of-file character. */
  static final byte CTRL_Z = 0x1a;

  /** For formats that frame their own records: two noncharacters, which no text contains. */
  private static final String NO_ROW_DELIMITER = "\uffff\ufffe";

  private static final String ESCAPE_LETTERS = "nrtbfv0";
  private static final String ESCAPED_CONTROLS = "\n\r\t\b\f\013\0";

  final byte[] delimiter;

  /** Empty for LF, CRLF and CR alike. */
  final byte[] rowDelimiter;

  final int quote;

  /** The escape character inside quoted values, as in Spark's CSV. */
  final int quotedEscape;

  /** The escape character of a dialect without quoting, as in Hive's ESCAPED BY. */
  final int plainEscape;

  /** Empty if the dialect has no comments. */
  final byte[] commentPrefix;

  /** Whether spaces may precede an opening quote. */
  final boolean skipsLeadingSpaces;

  /** Whether a byte order mark or Ctrl-Z between records marks a file boundary, and is not data. */
  final boolean skipsFileMarkers;

  /** The delimiter, if one byte is enough to recognise it. */
  final int simpleDelimiter;

  /** How many bytes it takes to tell what stands at a position. */
  final int lookahead;

  /**
   * A byte that ends both kinds of scan, so that their loops need not look for the buffer's end.
   */
  final byte sentinel;

  /** Whether {@link #classes} is enough to split a row without quotes. */
  final boolean isSimple;

  /** For each byte: 1 for the delimiter, {@link #SPECIAL}, or else 0. */
  final byte[] classes = new byte[256];

  final boolean[] endsPlainScan = new boolean[256];
  final boolean[] endsQuotedScan = new boolean[256];

  /** For each byte: whether it may start a file marker or a comment. */
  final boolean[] startsSpecialRecord = new boolean[256];

  private final String escape;
  private final boolean trims;

  /**
   * @param rowDelimiter empty for LF, CRLF and CR alike
   * @param quote one ASCII character, or empty for no quoting
   * @throws LadleException if they cannot be told apart
   */
  public Dialect(String delimiter, String rowDelimiter, String quote) {
    this(delimiter, rowDelimiter, quote, "", "", false);
  }

  Dialect(
      String delimiter,
      String rowDelimiter,
      String quote,
      String escape,
      String commentPrefix,
      boolean trims) {
    this.delimiter = delimiter.getBytes(UTF_8);
    this.rowDelimiter = rowDelimiter.getBytes(UTF_8);
    this.quote = quote.isEmpty() ? NONE : quote.charAt(0);
    this.escape = escape;
    this.trims = trims;
    this.commentPrefix = commentPrefix.getBytes(UTF_8);
    // A quote that escapes itself is the doubling of RFC 4180.
    int escapeByte = escape.isEmpty() || escape.equals(quote) ? NONE : escape.charAt(0);
    quotedEscape = quote.isEmpty() ? NONE : escapeByte;
    plainEscape = quote.isEmpty() ? escapeByte : NONE;
    String delimiters = delimiter + rowDelimiter;
    skipsLeadingSpaces = trims && !delimiter.startsWith(" ") && !rowDelimiter.startsWith(" ");
    skipsFileMarkers =
        !rowDelimiter.equals(NO_ROW_DELIMITER) && (delimiters + quote + escape).indexOf(CTRL_Z) < 0;
    if (!escape.isEmpty() && delimiters.contains(escape)) {
      throw new LadleException("a delimiter contains the character of " + ReadSettings.ESCAPE);
    }
    if (!commentPrefix.isEmpty()
        && (commentPrefix.startsWith(delimiter)
            || (!quote.isEmpty() && commentPrefix.contains(quote)))) {
      throw new LadleException(
          ReadSettings.COMMENT_PREFIX + " must not start with the delimiter or contain the quote");
    }
    boolean clash =
        rowDelimiter.isEmpty()
            ? delimiter.contains("\n") || delimiter.contains("\r")
            : delimiter.equals(rowDelimiter);
    if (clash || (!quote.isEmpty() && delimiters.contains(quote))) {
      throw new LadleException("the column delimiter, row delimiter and quote must all differ");
    }
    sentinel = rowDelimiter.isEmpty() ? (byte) '\n' : this.rowDelimiter[0];
    for (byte first : rowDelimiter.isEmpty() ? new byte[] {'\n', '\r'} : new byte[] {sentinel}) {
      endsPlainScan[first & 0xff] = true;
      endsQuotedScan[first & 0xff] = true;
    }
    endsPlainScan[this.delimiter[0] & 0xff] = true;
    if (this.quote != NONE) {
      endsQuotedScan[this.quote] = true;
    }
    simpleDelimiter =
        this.delimiter.length == 1 && this.delimiter[0] != sentinel ? this.delimiter[0] : NONE;
    isSimple = simpleDelimiter != NONE;
    classes[this.delimiter[0] & 0xff] = 1;
    for (int b = 0; b < classes.length; b++) {
      classes[b] = endsQuotedScan[b] ? SPECIAL : classes[b];
    }
    if (quotedEscape != NONE) {
      endsQuotedScan[quotedEscape] = true;
    }
    if (plainEscape != NONE) {
      endsPlainScan[plainEscape] = true;
      classes[plainEscape] = SPECIAL;
    }
    startsSpecialRecord[CTRL_Z] = skipsFileMarkers;
    startsSpecialRecord[Utf8Input.BOM[0] & 0xff] = skipsFileMarkers;
    if (!commentPrefix.isEmpty()) {
      startsSpecialRecord[this.commentPrefix[0] & 0xff] = true;
    }
    lookahead = Math.max(2, Math.max(this.delimiter.length, this.rowDelimiter.length));
  }

  /** The dialect that the settings describe. */
  public static Dialect of(Config config) {
    Format format = config.get(ReadSettings.FORMAT);
    return new Dialect(
        config.get(ReadSettings.DELIMITER),
        format.has(Format.Trait.LINES)
            ? config.find(ReadSettings.ROW_DELIMITER).orElse("")
            : NO_ROW_DELIMITER,
        format.has(Format.Trait.QUOTED) ? config.get(ReadSettings.QUOTE) : "",
        config.find(ReadSettings.ESCAPE).orElse(""),
        config.find(ReadSettings.COMMENT_PREFIX).orElse(""),
        config.get(ReadSettings.TRIM));
  }

  /** Throws if the settings describe no dialect. */
  @SuppressWarnings("CheckReturnValue")
  public static void check(Config config) {
    of(config);
  }

  String getDelimiter() {
    return new String(delimiter, UTF_8);
  }

  String getEscape() {
    return escape;
  }

  String getCommentPrefix() {
    return new String(commentPrefix, UTF_8);
  }

  boolean hasQuote() {
    return quote != NONE;
  }

  Dialect withDelimiter(String newDelimiter) {
    return copyWith(newDelimiter, hasQuote(), escape, getCommentPrefix(), trims);
  }

  Dialect withoutQuote() {
    return copyWith(getDelimiter(), false, escape, getCommentPrefix(), trims);
  }

  Dialect withEscape(String newEscape) {
    return copyWith(getDelimiter(), hasQuote(), newEscape, getCommentPrefix(), trims);
  }

  Dialect withCommentPrefix(String prefix) {
    return copyWith(getDelimiter(), hasQuote(), escape, prefix, trims);
  }

  Dialect withTrim() {
    return copyWith(getDelimiter(), hasQuote(), escape, getCommentPrefix(), true);
  }

  private Dialect copyWith(
      String newDelimiter, boolean isQuoted, String newEscape, String prefix, boolean isTrimmed) {
    return new Dialect(
        newDelimiter,
        new String(rowDelimiter, UTF_8),
        isQuoted ? Character.toString(quote) : "",
        newEscape,
        prefix,
        isTrimmed);
  }

  /** Whether the next row can be found from any position, without reading what comes before. */
  boolean canResynchronise() {
    if (quote != NONE || plainEscape != NONE || rowDelimiter.length > 1) {
      return false;
    }
    return IntStream.range(0, delimiter.length).noneMatch(i -> delimiter[i] == sentinel);
  }

  /** The length of the row delimiter at this position, or 0. */
  int rowEndAt(byte[] bytes, int at, int limit) {
    if (rowDelimiter.length > 0) {
      return lengthAt(rowDelimiter, bytes, at, limit);
    }
    if (bytes[at] == '\r') {
      return at + 1 < limit && bytes[at + 1] == '\n' ? 2 : 1;
    }
    return bytes[at] == '\n' ? 1 : 0;
  }

  /** The length of the column delimiter at this position, or 0. */
  int delimiterAt(byte[] bytes, int at, int limit) {
    return lengthAt(delimiter, bytes, at, limit);
  }

  /** Returns the index after any byte order marks and Ctrl-Z characters at {@code from}. */
  int skipFileMarkers(byte[] bytes, int from, int limit) {
    int i = from;
    while (skipsFileMarkers && i < limit) {
      int length = bytes[i] == CTRL_Z ? 1 : lengthAt(Utf8Input.BOM, bytes, i, limit);
      if (length == 0) {
        break;
      }
      i += length;
    }
    return i;
  }

  boolean isCommentAt(byte[] bytes, int at, int limit) {
    return lengthAt(commentPrefix, bytes, at, limit) > 0;
  }

  /** Decodes the escape sequences and doubled quotes of a value in place. Returns its new end. */
  int unescape(byte[] bytes, int from, int to) {
    int end = from;
    int i = from;
    while (i < to) {
      byte current = bytes[i++];
      if (i < to && current == plainEscape) {
        int letterIndex = ESCAPE_LETTERS.indexOf(bytes[i]);
        current = letterIndex < 0 ? bytes[i] : (byte) ESCAPED_CONTROLS.charAt(letterIndex);
        i++;
      } else if (i < to && isEscapeInQuotes(current, bytes[i])) {
        current = bytes[i++];
      }
      bytes[end++] = current;
    }
    return end;
  }

  /** Whether two bytes inside a quoted value are an escape sequence for the second. */
  boolean isEscapeInQuotes(byte first, byte second) {
    return second == quote
        ? first == quote || first == quotedEscape
        : first == quotedEscape && second == first;
  }

  /** Whether a value is exactly {@code \N}, which no escaping writer produces for a string. */
  boolean isEscapedNull(byte[] bytes, int from, int to) {
    return to - from == 2 && bytes[from] == plainEscape && bytes[from + 1] == 'N';
  }

  private static int lengthAt(byte[] wanted, byte[] bytes, int at, int limit) {
    if (limit - at < wanted.length) {
      return 0;
    }
    for (int i = 0; i < wanted.length; i++) {
      if (bytes[at + i] != wanted[i]) {
        return 0;
      }
    }
    return wanted.length;
  }
}
