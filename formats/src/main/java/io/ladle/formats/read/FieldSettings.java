package io.ladle.formats.read;

import static java.util.stream.Collectors.toList;

import io.ladle.formats.ColumnType;
import io.ladle.settings.Config;
import io.ladle.settings.Editor;
import io.ladle.settings.Form;
import io.ladle.settings.Item;
import io.ladle.settings.LadleException;
import io.ladle.settings.Parsers;
import io.ladle.settings.Setting;
import io.ladle.settings.Table;
import io.ladle.settings.Values;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The table of output fields. */
public final class FieldSettings {
  /** Above the column count of any real file, and small enough to index an array by. */
  static final int MAX_INDEX = 99_999;

  /** The two spellings of {@link FieldBatch}. */
  public enum BatchFormat {
    JSON,
    TEXT
  }

  /** The action for a field whose column a file lacks. */
  public enum OnMissingColumn {
    FAIL,
    NULL
  }

  /** The action for a column that no field reads and that the first file lacks. */
  public enum OnNewColumn {
    LOG,
    FAIL
  }

  public static final Setting<String> NAME =
      Setting.text("name", "Name").required().help("The name of the field in the step's rows.");
  public static final Setting<DeclaredType> TYPE =
      Setting.of("type", "Type", DeclaredType::parse)
          .byDefault("String")
          .suggest(Arrays.stream(ColumnType.values()).map(String::valueOf).toArray(String[]::new))
          .help(
              "Integer, Int and Bigint also mean Long; Number and Float, Double; BigNumber, Decimal. The size may follow, as in decimal(12,2) or varchar(20).");
  public static final Setting<Integer> LENGTH =
      Setting.integer("length", "Length", 1, Integer.MAX_VALUE)
          .allowBlankVariables()
          .help("The maximum number of characters or digits. The host uses it in generated SQL.");
  public static final Setting<Integer> PRECISION =
      Setting.integer("precision", "Precision", 0, 1000)
          .allowBlankVariables()
          .help("The maximum number of digits after the decimal symbol.");
  public static final Setting<List<String>> ALIASES =
      Setting.of("aliases", "Aliases", text -> Parsers.list(text, ","))
          .allowBlankVariables()
          .help("Other names that the column has in some files, comma-separated.");
  public static final Setting<String> DEFAULT =
      Setting.text("default", "Default").exact().help("The value where a file lacks the column.");
  public static final Setting<Integer> INDEX =
      Setting.integer("index", "Index", 0, MAX_INDEX)
          .help("The column to read, by position from 0.");
  public static final Setting<String> COLUMN =
      Setting.text("column", "Column")
          .help(
              "The column to read, by its name in the header or schema, its dotted JSON path, or the key of a key=value folder. Without an index, column or value, the field's name serves.");
  public static final Setting<String> VALUE =
      Setting.text("value", "Constant")
          .exact()
          .allowBlankVariables()
          .help("A constant for every row.");
  public static final Setting<String> FORMAT =
      Setting.text("format", "Format")
          .suggest(
              "yyyy-MM-dd", "yyyy-MM-dd HH:mm:ss", "dd/MM/yyyy", "MM/dd/yyyy", "#,##0.00", "0.00%")
          .allowBlankVariables()
          .help(
              "A date or number mask, as in SimpleDateFormat and DecimalFormat. For Binary: text or base64.");
  public static final Setting<String> DECIMAL =
      symbol("decimal", "Decimal").help("The decimal symbol. Blank: a point.");
  public static final Setting<String> GROUPING =
      symbol("grouping", "Grouping")
          .help("The symbol between thousands. Blank: none, unless the mask has one.");

  public static final Setting<String> BATCH =
      Setting.text("fields_batch", "Fields as text")
          .allowBlankVariables()
          .editor(Editor.LINES)
          .exact()
          .help(
              "The output fields in the form of Batch add, instead of the table. With a variable here, one transformation serves many tables.");
  public static final Setting<BatchFormat> BATCH_FORMAT =
      Setting.choice("fields_batch_format", "Form of that text", BatchFormat.JSON)
          .when(BATCH.isFilled())
          .help("json: an array of objects. text: a row of index, name and type for each field.");
  public static final Setting<String> BATCH_ROW_DELIMITER =
      Setting.delimiter("fields_batch_row_delimiter", "Its row delimiter")
          .byDefault("\\n")
          .suggest("\\n", ";", ".")
          .when(BATCH_FORMAT.is(BatchFormat.TEXT))
          .help("What stands between two fields: a line feed, ; or a point.");
  public static final Setting<String> BATCH_COLUMN_DELIMITER =
      Setting.delimiter("fields_batch_column_delimiter", "Its column delimiter")
          .byDefault(",")
          .when(BATCH_FORMAT.is(BatchFormat.TEXT))
          .help("What stands between a field's index, name and type.");

  public static final Table FIELDS =
      new Table(
              "fields",
              "field",
              "Output fields",
              "The fields of each row. Each has one origin: an index, a column or a constant. The binary and list formats have fields of their own, and these come after them.",
              List.of(
                  NAME, TYPE, INDEX, COLUMN, FORMAT, LENGTH, PRECISION, DECIMAL, GROUPING, VALUE,
                  ALIASES, DEFAULT))
          .when(BATCH.isBlank());

  public static final Setting<ZoneId> DATA_TIME_ZONE =
      Setting.of("data_time_zone", "Data time zone", Parsers::parseTimeZone)
          .suggest("UTC", "Asia/Shanghai", "Europe/Berlin")
          .help("The time zone of the local date-times in the data. Blank: the JVM's.");

  public static final Setting<OnMissingColumn> ON_MISSING_COLUMN =
      Setting.choice("on_missing_column", "If a column is missing", OnMissingColumn.FAIL)
          .help(
              "Whether a file that lacks the column of a field without a default is an error, or gives nulls.");
  public static final Setting<OnNewColumn> ON_NEW_COLUMN =
      Setting.choice("on_new_column", "If a column is new", OnNewColumn.LOG)
          .help(
              "Whether a column that no field reads and that the first file lacks is logged, or is an error.");
  static final Setting<String> SIZE_FIELD =
      Setting.text("size_field", "Size field")
          .help("The name of an extra field with the stored size of each row's file, in bytes.");
  static final Setting<String> MODIFIED_FIELD =
      Setting.text("modified_field", "Modification time field")
          .help("The name of an extra field with the modification time of each row's file.");
  static final Setting<String> VERSION_FIELD =
      Setting.text("version_field", "Version field")
          .help(
              "The name of an extra field with the version of each row's file, such as its ETag.");

  /** The settings for the tab of the output fields. */
  static final List<Item> OUTPUT = List.of(FIELDS);

  /** The settings for the tab of rarely changed settings. */
  static final List<Item> ADVANCED =
      List.of(
          DATA_TIME_ZONE,
          ON_MISSING_COLUMN,
          ON_NEW_COLUMN,
          SIZE_FIELD,
          MODIFIED_FIELD,
          VERSION_FIELD,
          BATCH,
          BATCH_FORMAT,
          BATCH_ROW_DELIMITER,
          BATCH_COLUMN_DELIMITER);

  /** One row of the table, for fields that come as text. */
  static final Form ROW = new Form("field", "Field", "").tab("", FIELDS.columns());

  private FieldSettings() {}

  /** Returns the time zone of the local date-times in the data. */
  public static ZoneId getDataTimeZone(Config config) {
    return config.find(DATA_TIME_ZONE).orElseGet(ZoneId::systemDefault);
  }

  /** The fields, from the text if there is one, and else from the table. */
  static List<Config> rows(Config config) {
    Optional<String> batch = config.find(BATCH);
    if (batch.isEmpty()) {
      return config.rows(FIELDS);
    }
    boolean isJson = config.get(BATCH_FORMAT) == BatchFormat.JSON;
    if (isJson && !batch.get().contains("{") && !batch.get().contains("[")) {
      throw new LadleException("it is not JSON. For TEXT, set " + BATCH_FORMAT.key() + " to text");
    }
    List<Values> rows =
        isJson
            ? FieldBatch.fromJson(batch.get())
            : FieldBatch.fromText(
                batch.get(), config.get(BATCH_ROW_DELIMITER), config.get(BATCH_COLUMN_DELIMITER));
    return rows.stream()
        .map(row -> ROW.resolve(row, config.expander().environment()))
        .collect(toList());
  }

  private static Setting<String> symbol(String key, String label) {
    return Setting.of(
            key,
            label,
            text -> {
              String symbol = Parsers.delimiter(text);
              if (symbol.length() != 1 || Character.isLetterOrDigit(symbol.charAt(0))) {
                throw new IllegalArgumentException("must be one symbol, such as . or ,");
              }
              return symbol;
            })
        .exact()
        .allowBlankVariables();
  }
}
