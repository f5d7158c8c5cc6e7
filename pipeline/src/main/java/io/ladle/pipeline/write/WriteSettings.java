package io.ladle.pipeline.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.formats.codec.Compression;
import io.ladle.formats.crypto.Encryption;
import io.ladle.formats.parquet.ParquetFormat;
import io.ladle.formats.read.FieldSettings;
import io.ladle.formats.write.CsvFormat;
import io.ladle.formats.write.RowFormat;
import io.ladle.settings.Condition;
import io.ladle.settings.Config;
import io.ladle.settings.Editor;
import io.ladle.settings.Form;
import io.ladle.settings.LadleException;
import io.ladle.settings.Parsers;
import io.ladle.settings.Problem;
import io.ladle.settings.Setting;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The settings that the HDFS writer and the HDFS output share. */
public final class WriteSettings {
  /** Leaves room for a part's numbers and extensions within a temporary file's name. */
  private static final int LONGEST_NAME = 170;

  /** The step's choice of format. The entry's, under the same key, also has {@code binary}. */
  public static final Setting<WriteFormat> FORMAT =
      Setting.choice(
              "format", "Format", WriteFormat.CSV, List.of(WriteFormat.CSV, WriteFormat.PARQUET))
          .help("The format of the files that the rows are written to.");

  private static final Condition ROWS = FORMAT.isNot(WriteFormat.BINARY);
  private static final Condition CSV = FORMAT.is(WriteFormat.CSV);

  static final Setting<String> DATASOURCE =
      Setting.dataSource("datasource", "Data source", "hdfs", "oss")
          .help("The HDFS or object store to write to. Blank: the directory is a full location.");
  static final Setting<String> DIRECTORY =
      Setting.text("directory", "Directory")
          .location(Editor.FOLDER, DATASOURCE)
          .required()
          .help("The folder to write to, at any writable location. It is made if it is missing.");
  static final Setting<String> HIERARCHY =
      Setting.of("hierarchy", "Folders under it", WriteSettings::parseFolders)
          .suggest("${dateformat(yyyy/MM/dd)}", "dt=${dateformat(yyyyMMdd, -1, DAY)}")
          .help(
              "Folders under the directory, usually by date: ${dateformat(yyyy/MM/dd, -1, DAY)}.");
  static final Setting<String> FILE_NAME =
      Setting.of("file_name", "File name", WriteSettings::parseName)
          .byDefault("part")
          .when(ROWS)
          .help(
              "The base name of the parts. Each gets its copy's number, its own and an extension: part-00000-00000.csv.");
  static final Setting<OnDuplicate> ON_DUPLICATE =
      Setting.choice("on_duplicate", "If a file exists", OnDuplicate.STOP)
          .help(
              "stop fails before anything is written. replace always writes, and for rows leaves only this run's parts. skip keeps existing parts, and a copied file whose source is unmodified.");
  static final Setting<String> MARKER =
      Setting.of("marker", "Success marker", WriteSettings::parseName)
          .suggest("_SUCCESS", "finish.txt")
          .help(
              "The name of an empty file that is written beside the data, last, and only if everything succeeded. An old one is removed before the first write.");

  static final Setting<String> DELIMITER =
      Setting.delimiter("delimiter", "Delimiter")
          .byDefault(",")
          .suggest(",", ";", "|", "\\t", "\\u0001")
          .when(CSV)
          .help("What stands between two values: one or more characters.");
  static final Setting<String> LINE_SEPARATOR =
      Setting.delimiter("line_separator", "Line separator")
          .byDefault("\\n")
          .suggest("\\n", "\\r\\n")
          .when(CSV)
          .help("What ends each row.");
  static final Setting<Boolean> USE_QUOTE =
      Setting.flag("use_quote", "Quote where needed", true)
          .when(CSV)
          .help(
              "Quotes a value that holds a delimiter, a quote or a line end. Without it, a value that would break its row is an error.");
  static final Setting<String> ESCAPE =
      Setting.of("escape", "Escape character", WriteSettings::parseEscape)
          .suggest("\\")
          .when(CSV)
          .allowBlankVariables()
          .help(
              "The character before a quote in a quoted value, as Spark expects; blank doubles the quote. Without quoting, it precedes delimiters and line ends, as Hive's ESCAPED BY expects.");
  static final Setting<ZoneId> DATA_TIME_ZONE = FieldSettings.DATA_TIME_ZONE.when(ROWS);
  static final Setting<Boolean> HEADER =
      Setting.flag("header", "Header row", false)
          .when(CSV)
          .help("Starts each part with the names of the fields.");
  static final Setting<String> NULL_VALUE =
      Setting.text("null_value", "Null value")
          .suggest("\\N", "NULL")
          .when(CSV)
          .allowBlankVariables()
          .help(
              "What is written for null. Where it is blank, an empty string is written in quotes.");
  static final Setting<Long> SPLIT_SIZE =
      Setting.size("split_size", "Split size")
          .when(ROWS)
          .allowBlankVariables()
          .help(
              "Starts a new part after this many bytes, such as 128M; for CSV, before compression. Blank: one part for each copy.");

  static final Setting<Compression> COMPRESSION =
      Setting.choice("compression", "Compression", Compression.NONE, Compression.WRITABLE)
          .help(
              "Compresses as Hadoop's codecs do, and adds their extension. Parquet compresses its pages instead.");
  static final Setting<Encryption> ENCRYPTION =
      Setting.choice(
              "encryption",
              "Encryption",
              Encryption.NONE,
              List.of(Encryption.NONE, Encryption.AES_256_GCM))
          .help("Encrypts each file after compressing it, and adds .enc to its name.");
  static final Setting<byte[]> KEY =
      Setting.hex("key", "Key", 64)
          .required()
          .when(ENCRYPTION.isNot(Encryption.NONE))
          .help(
              "64 hex digits. Without them the data is lost for good. Prefer a variable: saved passwords are only obscured.");
  static final Setting<byte[]> IV =
      Setting.hex("iv", "IV", 32)
          .when(ENCRYPTION.isNot(Encryption.NONE))
          .help(
              "32 hex digits, or blank. Decryption needs the same. Each file gets a random nonce in any case.");

  /** Rarely changed: it is for the last tab. */
  public static final Setting<Boolean> TEMP_FILE =
      Setting.flag("temp_file", "Write to a temporary file", true)
          .help(
              "Writes under a hidden name, then renames. Without it, readers see unfinished files and a failure loses the old one.");

  private WriteSettings() {}

  /** The form with the tabs of the target and its content, around this choice of format. */
  public static Form addTo(Form form, Setting<WriteFormat> format) {
    return form.tab(
            "Target", DATASOURCE, DIRECTORY, HIERARCHY, format, FILE_NAME, ON_DUPLICATE, MARKER)
        .tab("Content", DELIMITER, LINE_SEPARATOR, USE_QUOTE, ESCAPE, HEADER, NULL_VALUE)
        .tab("Content", DATA_TIME_ZONE, SPLIT_SIZE)
        .tab("Content", COMPRESSION, ENCRYPTION, KEY, IV)
        .check(WriteSettings::checkSeparators)
        .check(WriteSettings::checkEscape)
        .check(WriteSettings::checkCompression)
        .check(WriteSettings::checkMarker);
  }

  /** Refuses what copies in several JVMs cannot do. */
  public static void checkClustered(Config config) {
    if (config.find(MARKER).isPresent()) {
      throw new LadleException(
          "A slave of a clustered run cannot know that the others succeeded: clear "
              + MARKER
              + " and let the job write that file afterwards");
    }
  }

  static RowFormat rowFormat(Config config) {
    if (config.get(FORMAT) == WriteFormat.PARQUET) {
      return new ParquetFormat(config.get(COMPRESSION), FieldSettings.getDataTimeZone(config));
    }
    return new CsvFormat(
        config.get(DELIMITER),
        config.get(LINE_SEPARATOR),
        config.find(NULL_VALUE).orElse(""),
        config.get(USE_QUOTE),
        config.find(ESCAPE).orElse(""),
        config.get(HEADER),
        FieldSettings.getDataTimeZone(config),
        config.get(COMPRESSION));
  }

  private static String parseFolders(String text) {
    List<String> folders = Parsers.list(text.replace('\\', '/'), "/");
    if (folders.isEmpty() || folders.contains("..") || folders.contains(".")) {
      throw new IllegalArgumentException("must name folders under the directory");
    }
    return String.join("/", folders);
  }

  private static String parseEscape(String text) {
    String escape = text.equals("\\") ? text : Parsers.delimiter(text);
    if (!escape.matches("\\p{Punct}")) {
      throw new IllegalArgumentException("must be one ASCII symbol, such as \\");
    }
    return escape;
  }

  private static Optional<Problem> checkEscape(Config config) {
    String separators = config.get(DELIMITER) + config.get(LINE_SEPARATOR);
    // After the escape character, letters and digits denote control characters.
    return config
        .find(ESCAPE)
        .filter(escape -> separators.contains(escape) || separators.matches("(?s).*\\p{Alnum}.*"))
        .map(escape ->
            new Problem(
                ESCAPE,
                "requires a delimiter and a line separator without letters, digits and " + escape));
  }

  private static String parseName(String text) {
    if (text.matches("(?s).*[/\\\\].*|\\.\\.?") || text.getBytes(UTF_8).length > LONGEST_NAME) {
      throw new IllegalArgumentException(
          "must be a name without folders, of at most " + LONGEST_NAME + " bytes");
    }
    return text;
  }

  private static Optional<Problem> checkSeparators(Config config) {
    String delimiter = config.get(DELIMITER);
    String lineEnd = config.get(LINE_SEPARATOR);
    if (lineEnd.contains("\"")) {
      return Optional.of(new Problem(LINE_SEPARATOR, "must not hold a quote"));
    }
    if (delimiter.contains("\"") || delimiter.contains(lineEnd) || lineEnd.contains(delimiter)) {
      return Optional.of(
          new Problem(DELIMITER, "must not hold a quote, nor overlap with the line separator"));
    }
    return config
        .find(NULL_VALUE)
        .filter(text -> Stream.of(delimiter, lineEnd, "\"", "\r", "\n").anyMatch(text::contains))
        .map(text -> new Problem(NULL_VALUE, "must not hold a delimiter, a quote or a line end"));
  }

  private static Optional<Problem> checkCompression(Config config) {
    return config.get(FORMAT) == WriteFormat.PARQUET && config.get(COMPRESSION) == Compression.BZIP2
        ? Optional.of(
            new Problem(COMPRESSION, "must be none, gzip, lz4, snappy or zstd for Parquet"))
        : Optional.empty();
  }

  private static Optional<Problem> checkMarker(Config config) {
    return config
        .find(MARKER)
        .filter(marker -> new PartNames(config.get(FILE_NAME)).copyOf(marker) >= 0)
        .map(marker -> new Problem(MARKER, "must not be the name of a part"));
  }
}
