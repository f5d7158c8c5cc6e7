package io.ladle.bench.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.ladle.bench.plugin.HostRows;
import io.ladle.bench.plugin.Sums;
import io.ladle.fixtures.files.Orders;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows that follow from their numbers, the text files that hold them, and their sums. */
public final class Table {
  private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern(HostRows.TIME_MASK);
  private static final String ORDERS = "rows of 10 typed columns";

  /** A column, with Ladle's name for its type. */
  public static final class Field {
    private final String name;
    private final String type;
    private final String mask;

    private Field(String name, String type, String mask) {
      this.name = name;
      this.type = type;
      this.mask = mask;
    }

    public String name() {
      return name;
    }

    public String type() {
      return type;
    }

    public String mask() {
      return mask;
    }
  }

  private final String name;
  private final String noun;
  private final long rows;
  private final List<Field> fields;
  private final LongFunction<List<?>> row;
  private Charset charset = UTF_8;
  private boolean lineBreaks;

  private Table(
      String name, String noun, long rows, List<Field> fields, LongFunction<List<?>> row) {
    this.name = name + "-" + rows;
    this.noun = noun;
    this.rows = rows;
    this.fields = fields;
    this.row = row;
  }

  public static Table orders(long rows) {
    return new Table("orders", ORDERS, rows, orderFields(""), Orders::row);
  }

  /** What the benchmarks' own step makes. */
  public static Table generated(long rows) {
    HostRows made = new HostRows();
    return new Table("generated", ORDERS, rows, orderFields(""), n -> Arrays.asList(made.row(n)));
  }

  public static Table wide(long rows) {
    int orders = 30;
    List<Field> fields = new ArrayList<>();
    IntStream.range(0, orders).forEach(i -> fields.addAll(orderFields("_" + i)));
    return new Table(
        "wide",
        "rows of " + fields.size() + " typed columns",
        rows,
        fields,
        number -> {
          List<@Nullable Object> values = new ArrayList<>();
          IntStream.range(0, orders).forEach(i -> values.addAll(Orders.row(number * orders + i)));
          return values;
        });
  }

  public static Table quoted(long rows) {
    List<String> words =
        List.of(
            "the ",
            "parcel ",
            "arrived, ",
            "said \"never\" ",
            "again.\nThen ",
            "café ",
            "was ",
            "late ");
    Table table = prose("quoted", "rows of long quoted text with line breaks", rows, words, 300);
    table.lineBreaks = true;
    return table;
  }

  public static Table gbk(long rows) {
    List<String> words = List.of("杭州", "西湖区", "订单", "已发货", "客户", "要求", "上午送达", "12号");
    Table table = prose("gbk", "rows of Chinese text in GBK", rows, words, 16);
    table.charset = Charset.forName("GBK");
    return table;
  }

  private static Table prose(String name, String noun, long rows, List<String> words, int length) {
    List<Field> fields =
        List.of(
            new Field("id", "Long", ""),
            new Field("text", "String", ""),
            new Field("day", "Date", HostRows.DAY_MASK));
    return new Table(
        name,
        noun,
        rows,
        fields,
        number ->
            List.of(
                number,
                new SplittableRandom(number)
                    .ints(length, 0, words.size())
                    .mapToObj(words::get)
                    .collect(joining("", "", ".")),
                LocalDate.ofEpochDay(10_000 + number * 31 % 10_000)));
  }

  /** Times are Dates on both sides, since Kettle is slower at Timestamps. */
  private static List<Field> orderFields(String suffix) {
    Map<String, String> masks = Map.of("Date", HostRows.DAY_MASK, "Timestamp", HostRows.TIME_MASK);
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < Orders.NAMES.size(); i++) {
      String type = Orders.FIELD_TYPES.get(i);
      fields.add(
          new Field(
              Orders.NAMES.get(i) + suffix,
              masks.containsKey(type) ? "Date" : type,
              masks.getOrDefault(type, "")));
    }
    return fields;
  }

  public long rows() {
    return rows;
  }

  /** What follows the count in a title. */
  public String noun() {
    return noun;
  }

  public List<Field> fields() {
    return fields;
  }

  public Charset charset() {
    return charset;
  }

  public boolean hasLineBreaks() {
    return lineBreaks;
  }

  /** Worked out from the rows themselves, not from any file. */
  public String sums(Cache cache) throws IOException {
    return Files.readString(
        cache.get(
            name + ".sums",
            file -> {
              Sums sums = new Sums(fields.size());
              for (long number = 0; number < rows; number++) {
                sums.add(HostRows.of(row.apply(number)));
              }
              Files.writeString(file, sums.toString());
            }));
  }

  /** With a header. */
  public Path csv(Cache cache, Codec codec) throws IOException {
    return cache.get(
        name + ".csv" + codec.extension,
        codec == Codec.NONE
            ? file -> writeCsv(file, 0, rows)
            : file -> codec.pack(csv(cache, Codec.NONE), file));
  }

  /** A folder of so many files, each with a header. */
  public Path csvParts(Cache cache, long parts) throws IOException {
    return cache.get(
        name + "-in-" + parts,
        folder -> {
          Files.createDirectory(folder);
          for (long part = 0; part < parts; part++) {
            writeCsv(folder.resolve(part + ".csv"), rows * part / parts, rows * (part + 1) / parts);
          }
        });
  }

  private void writeCsv(Path file, long from, long to) throws IOException {
    try (CsvWriter out = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(file, charset)) {
      out.writeRecord(fields.stream().map(Field::name).toList());
      for (long number = from; number < to; number++) {
        out.writeRecord(row.apply(number).stream().map(Table::text).toList());
      }
    }
  }

  /** One object a line. */
  public Path jsonLines(Cache cache) throws IOException {
    return cache.get(
        name + ".json",
        file -> {
          try (JsonGenerator out = new JsonFactory().createGenerator(Files.newOutputStream(file))) {
            out.setRootValueSeparator(new SerializedString("\n"));
            for (long number = 0; number < rows; number++) {
              writeJson(out, row.apply(number));
            }
          }
        });
  }

  private void writeJson(JsonGenerator out, List<?> values) throws IOException {
    out.writeStartObject();
    for (int i = 0; i < values.size(); i++) {
      Object value = values.get(i);
      out.writeFieldName(fields.get(i).name);
      out.writeObject(value instanceof Temporal ? text(value) : value);
    }
    out.writeEndObject();
  }

  private static String text(@Nullable Object value) {
    return value instanceof LocalDateTime localDateTime
        ? TIME.format(localDateTime)
        : Objects.toString(value, "");
  }
}
