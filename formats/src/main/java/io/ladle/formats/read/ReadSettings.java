package io.ladle.formats.read;

import io.ladle.formats.read.Format.Trait;
import io.ladle.formats.text.Dialect;
import io.ladle.settings.Condition;
import io.ladle.settings.Config;
import io.ladle.settings.Item;
import io.ladle.settings.LadleException;
import io.ladle.settings.Parsers;
import io.ladle.settings.Problem;
import io.ladle.settings.Setting;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The settings that say how files become rows. Each is shown for the formats that it serves. */
public final class ReadSettings {
  /** What becomes of a row with more or fewer columns than the first. */
  public enum RaggedRows {
    REJECT,
    ALLOW
  }

  /** Which rows of only delimiters are left out. */
  public enum SkippedRows {
    TRAILING,
    ALL,
    NONE
  }

  /** How Hive has turned the values of an RCFile into bytes. */
  public enum RcSerde {
    BINARY,
    TEXT
  }

  public static final Setting<Format> FORMAT =
      Setting.choice("format", "Format", Format.CSV)
          .help(
              "How the files are laid out. csv follows RFC 4180; text is a plain split without quoting; binary gives each file's bytes as one row; list gives each file's name and fetches nothing.");
  public static final Setting<Charset> ENCODING =
      Setting.charset("encoding", "Encoding")
          .when(formatHas(Trait.ENCODED))
          .help("The character set of the text. Bytes that do not fit it are an error.");
  public static final Setting<String> DELIMITER =
      Setting.delimiter("delimiter", "Column delimiter")
          .byDefault(",")
          .suggest(",", ";", "\\t", "|", "\\u0001")
          .when(formatHas(Trait.DELIMITED))
          .help("One or more characters between columns. Write a tab as \\t, Hive's as \\u0001.");
  public static final Setting<String> ROW_DELIMITER =
      Setting.delimiter("row_delimiter", "Row delimiter")
          .when(formatHas(Trait.LINES))
          .allowBlankVariables()
          .help("One or more characters between rows. Blank takes LF, CRLF and CR.");
  public static final Setting<String> QUOTE =
      Setting.of("quote", "Quote", ReadSettings::parseAsciiCharacter)
          .byDefault("\"")
          .when(formatHas(Trait.QUOTED))
          .help(
              "The character around a value that holds a delimiter or a line end; doubled, it stands for itself. For files without quoting, choose the text format.");
  public static final Setting<String> ESCAPE =
      Setting.of("escape", "Escape character", ReadSettings::parseAsciiCharacter)
          .suggest("\\")
          .when(formatHas(Trait.DELIMITED))
          .allowBlankVariables()
          .help(
              "In csv, the character before a quote or itself inside a quoted value, as Spark writes. Otherwise, the character before a delimiter, a line end or itself, as Hive's ESCAPED BY.");
  public static final Setting<String> COMMENT_PREFIX =
      Setting.of("comment_prefix", "Comment prefix", ReadSettings::parseCommentPrefix)
          .suggest("#", "//", "--")
          .when(formatHas(Trait.LINES))
          .allowBlankVariables()
          .help("Lines that start with this text are skipped. They count as rows in row numbers.");
  public static final Setting<String> NULL_VALUE =
      Setting.text("null_value", "Null value")
          .when(formatHas(Trait.DELIMITED).or(FORMAT.is(Format.JSON, Format.EXCEL, Format.RC)))
          .allowBlankVariables()
          .help(
              "Unquoted text that stands for null, such as \\N. Blank: an empty, unquoted value is null. In JSON, a string or number with this text is null.");
  public static final Setting<Long> START_ROW =
      rowNumber("start_row", "Start row")
          .byDefault("1")
          .help("The first row to read in each file or sheet, from 1. To skip N rows, give N+1.");
  public static final Setting<Long> END_ROW =
      rowNumber("end_row", "End row")
          .allowBlankVariables()
          .help("The last row to read in each file or sheet, counted as the start row is.");
  public static final Setting<Integer> FOOTER_ROWS =
      Setting.integer("footer_rows", "Footer rows", 0, 1000)
          .byDefault("0")
          .when(formatHas(Trait.HEADER))
          .help(
              "The number of rows to skip at the end of each file or sheet, such as totals. Empty rows do not count.");
  public static final Setting<Boolean> HEADER =
      Setting.flag("header", "Header row", false)
          .when(formatHas(Trait.HEADER))
          .help("The start row holds the column names.");
  public static final Setting<RaggedRows> RAGGED_ROWS =
      Setting.choice("ragged_rows", "Ragged rows", RaggedRows.REJECT)
          .when(formatHas(Trait.DELIMITED))
          .help(
              "A row with more or fewer columns than the first is a bad record; allow pads it with nulls or cuts it, as Hive does.");
  public static final Setting<Boolean> TRIM =
      Setting.flag("trim", "Trim spaces", false)
          .when(formatHas(Trait.DELIMITED))
          .help("Drops the spaces around unquoted values, for files written as \"a, b, c\".");
  public static final Setting<SkippedRows> SKIP_EMPTY_ROWS =
      Setting.choice("skip_empty_rows", "Skip rows of only delimiters", SkippedRows.TRAILING)
          .when(formatHas(Trait.QUOTED).and(NULL_VALUE.isBlank()))
          .help(
              "trailing skips those that end a table under a header, as spreadsheets leave them. One that is not skipped is a row of nulls.");
  public static final Setting<String> JSON_ROOT =
      Setting.text("json_root", "JSON root")
          .when(formatHas(Trait.NESTED))
          .allowBlankVariables()
          .help("A dotted path to the records, such as data.items. Blank: the top of the file.");

  public static final Setting<String> SHEET_NAMES =
      Setting.text("sheet_names", "Sheet names")
          .when(formatHas(Trait.SHEETS))
          .help(
              "The sheets to read, with commas between them, or * for all. With neither names nor indexes, the first visible sheet is read.");

  public static final Setting<String> SHEET_INDEXES =
      Setting.of("sheet_indexes", "Sheet indexes", ReadSettings::parseSheetIndexes)
          .when(formatHas(Trait.SHEETS))
          .help("The sheets to read by position, from 0, with commas between them, or * for all.");

  public static final Setting<RcSerde> RC_SERDE =
      Setting.choice("rc_serde", "RCFile serde", RcSerde.BINARY)
          .when(FORMAT.is(Format.RC))
          .help(
              "The table's serde: binary for LazyBinaryColumnarSerDe, Hive's default; text for ColumnarSerDe.");

  public static final Setting<String> RC_TYPES =
      Setting.text("rc_types", "Hive column types")
          .when(FORMAT.is(Format.RC))
          .help(
              "The types of the table's columns in order, such as int,string,array<int>, since an RCFile does not hold them. Blank: each column has its field's type.");

  public static final Setting<String> FILE_FIELD =
      Setting.text("file_field", "File field")
          .help("The name of an extra field with the location of each row's file.");
  public static final Setting<String> SHEET_FIELD =
      Setting.text("sheet_field", "Sheet field")
          .when(formatHas(Trait.SHEETS))
          .help("The name of an extra field with the name of each row's sheet.");
  public static final Setting<String> ROW_NUMBER_FIELD =
      Setting.text("row_number_field", "Row number field")
          .when(formatHasRecords())
          .help(
              "The name of an extra field with each row's number in its file or sheet, counted as the start row is.");

  public static final Setting<Integer> MAX_RECORD_SIZE =
      limit("max_record_size", "Longest record", "16M")
          .when(formatHas(Trait.DELIMITED).or(formatHas(Trait.NESTED)))
          .help(
              "A longer record is an error. It keeps a quote that is never closed from filling the memory.");
  public static final Setting<Integer> MAX_BINARY_SIZE =
      limit("max_binary_size", "Largest binary file", "64M")
          .when(FORMAT.is(Format.BINARY))
          .help("A larger file is a bad record, since a row holds all of it in memory.");
  public static final Setting<Integer> MAX_JSON_DEPTH =
      Setting.integer("max_json_depth", "Deepest JSON nesting", 1, 100_000)
          .byDefault("500")
          .when(formatHas(Trait.NESTED))
          .help("Arrays and objects that nest more deeply are an error.");

  /** For the tab that describes the content of the files. */
  public static final List<Item> CONTENT =
      List.of(
          FORMAT,
          ENCODING,
          DELIMITER,
          ROW_DELIMITER,
          QUOTE,
          NULL_VALUE,
          JSON_ROOT,
          SHEET_NAMES,
          SHEET_INDEXES,
          RC_SERDE,
          RC_TYPES,
          START_ROW,
          END_ROW,
          FOOTER_ROWS,
          HEADER,
          RAGGED_ROWS,
          TRIM);

  /** For the tab of the output fields. */
  public static final List<Item> OUTPUT =
      concatItems(FieldSettings.OUTPUT, FILE_FIELD, SHEET_FIELD, ROW_NUMBER_FIELD);

  /** For the tab of rare settings. */
  public static final List<Item> ADVANCED =
      concatItems(
          FieldSettings.ADVANCED,
          ESCAPE,
          COMMENT_PREFIX,
          SKIP_EMPTY_ROWS,
          MAX_RECORD_SIZE,
          MAX_BINARY_SIZE,
          MAX_JSON_DEPTH);

  private ReadSettings() {}

  private static List<Item> concatItems(List<Item> first, Item... rest) {
    return Stream.concat(first.stream(), Stream.of(rest)).collect(Collectors.toUnmodifiableList());
  }

  /** The rules across these settings. */
  public static Optional<Problem> check(Config config) {
    if (config.find(END_ROW).orElse(Long.MAX_VALUE) < config.get(START_ROW)) {
      return Optional.of(new Problem(END_ROW, "must not come before the start row"));
    }
    Item suspect = DELIMITER;
    try {
      Dialect.check(config);
      suspect =
          config.find(FieldSettings.BATCH).isPresent() ? FieldSettings.BATCH : FieldSettings.FIELDS;
      new Layout(config).check();
      return Optional.empty();
    } catch (LadleException refused) {
      return Optional.of(new Problem(suspect, "cannot be used: " + refused.getMessage()));
    }
  }

  /** The rule that the format has this trait. */
  public static Condition formatHas(Trait trait) {
    return FORMAT.is(formatsWith(trait));
  }

  private static Condition formatHasRecords() {
    return FORMAT.isNot(formatsWith(Trait.FIXED_FIELDS));
  }

  private static Format[] formatsWith(Trait trait) {
    return Arrays.stream(Format.values())
        .filter(format -> format.has(trait))
        .toArray(Format[]::new);
  }

  private static Setting<Long> rowNumber(String key, String label) {
    return Setting.of(key, label, text -> Parsers.wholeNumber(text, 1, Long.MAX_VALUE))
        .when(formatHasRecords());
  }

  private static Setting<Integer> limit(String key, String label, String byDefault) {
    return Setting.of(key, label, ReadSettings::parseLimit).byDefault(byDefault);
  }

  private static int parseLimit(String text) {
    long size = Parsers.size(text);
    if (size > 1 << 30) {
      throw new IllegalArgumentException("must be 1G at most");
    }
    return (int) size;
  }

  private static String parseSheetIndexes(String text) {
    if (!text.matches("\\s*+(?:\\*\\s*+|(?:\\d{1,6}\\s*+(?:,\\s*+|$))++)")) {
      throw new IllegalArgumentException("must be numbers from 0 with commas between them, or *");
    }
    return text;
  }

  private static String parseAsciiCharacter(String text) {
    String character = Parsers.delimiter(text);
    if (character.length() != 1 || character.charAt(0) > 127 || "\r\n".contains(character)) {
      throw new IllegalArgumentException("must be one ASCII character other than a line end");
    }
    return character;
  }

  private static String parseCommentPrefix(String text) {
    if (text.contains("\n") || text.contains("\r")) {
      throw new IllegalArgumentException("must not contain a line end");
    }
    return text;
  }
}
