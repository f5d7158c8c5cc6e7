package io.ladle.formats.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.ladle.formats.json.JsonReader;
import io.ladle.formats.text.Dialect;
import io.ladle.formats.text.Tokenizer;
import io.ladle.settings.Config;
import io.ladle.settings.Environment;
import io.ladle.settings.Expander;
import io.ladle.settings.LadleException;
import io.ladle.settings.Problem;
import io.ladle.settings.Setting;
import io.ladle.settings.Values;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * Output fields as text that users paste and copy, to and from rows of {@link
 * FieldSettings#FIELDS}. Parsing throws a {@link LadleException} whose message starts with the
 * line.
 */
public final class FieldBatch {
  private static final List<Setting<?>> ORIGINS =
      List.of(FieldSettings.INDEX, FieldSettings.COLUMN, FieldSettings.VALUE);

  /** What follows the origin in a line of TEXT. */
  private static final List<Setting<?>> CELLS =
      List.of(
          FieldSettings.NAME,
          FieldSettings.TYPE,
          FieldSettings.FORMAT,
          FieldSettings.DECIMAL,
          FieldSettings.GROUPING,
          FieldSettings.LENGTH,
          FieldSettings.PRECISION,
          FieldSettings.ALIASES,
          FieldSettings.DEFAULT);

  private static final List<Setting<?>> KEYS =
      Stream.concat(ORIGINS.stream(), CELLS.stream()).collect(toList());

  private FieldBatch() {}

  /** Fields from {@code [{"index": 0, "name": "id", "type": "Long"}]}. */
  public static List<Values> fromJson(String text) {
    JsonFactory lenient =
        JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();
    List<Values> fields = new ArrayList<>();
    try (JsonParser parser = lenient.createParser(text.replaceFirst("^\ufeff", ""))) {
      JsonToken token = parser.nextToken();
      boolean inArray = token == JsonToken.START_ARRAY;
      for (token = inArray ? parser.nextToken() : token;
          token == JsonToken.START_OBJECT;
          token = parser.nextToken()) {
        fields.add(readObject(parser));
      }
      if ((inArray && token == JsonToken.END_ARRAY ? parser.nextToken() : token) != null) {
        throw at(
            lineOf(parser),
            "expected a field, such as {\"index\": 0, \"name\": \"id\", \"type\": \"Long\"}");
      }
      return fields;
    } catch (JsonProcessingException malformed) {
      throw at(
          malformed.getLocation() == null ? 1 : malformed.getLocation().getLineNr(),
          JsonReader.plain(malformed));
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  private static Values readObject(JsonParser parser) throws IOException {
    long line = lineOf(parser);
    Values field = Values.EMPTY;
    Set<Setting<?>> seen = new HashSet<>();
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      Setting<?> setting = named(key, KEYS).orElse(null);
      if (setting == null) {
        throw at(
            lineOf(parser),
            "\"" + key + "\" is none of " + KEYS.stream().map(Setting::key).collect(joining(", ")));
      }
      JsonToken value = parser.nextToken();
      if (value.isStructStart() || !seen.add(setting)) {
        throw at(lineOf(parser), "\"" + key + "\" must have one text or number");
      }
      field = field.with(setting, value == JsonToken.VALUE_NULL ? null : parser.getText());
    }
    return checked(field, line);
  }

  /**
   * Fields from lines of {@code origin,name,type}, which the other {@link #CELLS} may follow. The
   * origin is an index, {@code column:NAME}, {@code value:TEXT} or blank. A part that holds a
   * delimiter stands in double quotes.
   *
   * @param rowDelimiter the characters themselves; a line feed also takes CRLF
   */
  public static List<Values> fromText(String text, String rowDelimiter, String columnDelimiter) {
    byte[] bytes = text.getBytes(UTF_8);
    Tokenizer record = new Tokenizer(dialect(rowDelimiter, columnDelimiter), bytes.length + 1);
    List<Values> fields = new ArrayList<>();
    long line = 1;
    int counted = 0;
    try {
      record.open(new ByteArrayInputStream(bytes), UTF_8);
      while (record.next()) {
        if (record.text().isBlank()) {
          continue;
        }
        // The tokenizer counts rows, which are not the lines on the screen if ; or . ends them.
        for (;
            counted < record.offset() || bytes[counted] == '\n' || bytes[counted] == '\r';
            counted++) {
          line += bytes[counted] == '\n' ? 1 : 0;
        }
        fields.add(checked(readLine(record, line, columnDelimiter), line));
      }
      return fields;
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  private static Values readLine(Tokenizer record, long line, String columnDelimiter) {
    String written = record.text().strip();
    List<String> cells = record.values();
    if (record.hasTextAfterQuote() || cells.size() < 3 || cells.size() > CELLS.size() + 1) {
      throw at(
          line,
          "\""
              + written
              + "\" must be "
              + String.join(columnDelimiter, "index", "name", "type")
              + ", and may go on with format, decimal, grouping, length, precision, aliases and default");
    }
    for (int i = 0; i < cells.size(); i++) {
      cells.set(i, record.isQuoted(i) ? cells.get(i) : cells.get(i).strip());
    }
    String origin = cells.get(0);
    int colon = origin.indexOf(':');
    Optional<Setting<?>> prefix =
        colon < 0 ? Optional.empty() : named(origin.substring(0, colon), ORIGINS);
    Values field =
        Values.EMPTY.with(
            prefix.orElse(FieldSettings.INDEX),
            prefix.isPresent() ? origin.substring(colon + 1) : origin);
    for (int i = 1; i < cells.size(); i++) {
      field = field.with(CELLS.get(i - 1), cells.get(i));
    }
    return field;
  }

  /** The fields as JSON, one a line. */
  public static String toJson(List<Values> fields) {
    StringJoiner all = new StringJoiner(",\n  ", "[\n  ", "\n]").setEmptyValue("[]");
    for (Values field : fields) {
      StringJoiner object = new StringJoiner(", ", "{", "}");
      for (Setting<?> setting : KEYS) {
        String text = field.text(setting);
        if (setting.equals(FieldSettings.INDEX) && text.matches("0|[1-9]\\d{0,8}")) {
          object.add("\"index\": " + text);
        } else if (!text.isEmpty()) {
          object.add(
              "\""
                  + setting.key()
                  + "\": \""
                  + String.valueOf(JsonStringEncoder.getInstance().quoteAsString(text))
                  + "\"");
        }
      }
      all.add(object.toString());
    }
    return all.toString();
  }

  /** The fields as {@link #fromText} reads them. */
  public static String toText(List<Values> fields, String rowDelimiter, String columnDelimiter) {
    StringJoiner all = new StringJoiner(rowDelimiter);
    for (Values field : fields) {
      List<String> cells = new ArrayList<>(List.of(field.text(FieldSettings.INDEX)));
      for (Setting<?> origin : ORIGINS.subList(1, ORIGINS.size())) {
        if (!field.text(origin).isEmpty()) {
          cells.set(0, origin.key() + ":" + field.text(origin));
        }
      }
      CELLS.forEach(setting -> cells.add(field.text(setting)));
      while (cells.get(cells.size() - 1).isEmpty()) {
        cells.remove(cells.size() - 1);
      }
      String special = rowDelimiter + columnDelimiter + "\"\r\n";
      all.add(cells.stream().map(cell -> quoted(cell, special)).collect(joining(columnDelimiter)));
    }
    return all.toString();
  }

  private static String quoted(String cell, String special) {
    boolean plain =
        cell.equals(cell.strip()) && cell.chars().noneMatch(c -> special.indexOf(c) >= 0);
    return plain ? cell : "\"" + cell.replace("\"", "\"\"") + "\"";
  }

  private static Dialect dialect(String rowDelimiter, String columnDelimiter) {
    return new Dialect(
        columnDelimiter.isEmpty() ? "," : columnDelimiter,
        rowDelimiter.equals("\n") ? "" : rowDelimiter,
        "\"");
  }

  private static Optional<Setting<?>> named(String key, List<Setting<?>> settings) {
    return settings.stream()
        .filter(setting -> setting.key().equalsIgnoreCase(key.strip()))
        .findFirst();
  }

  /** Refuses what is wrong whatever the variables hold, and gives the type its usual name. */
  private static Values checked(Values field, long line) {
    Config config = FieldSettings.ROW.draft(field, Environment.of(Map.of()));
    for (Problem problem : config.problems()) {
      if (!problem.isUnsetVariable()) {
        throw at(line, problem.toString());
      }
    }
    if (config.problems().isEmpty()) {
      try {
        OutputField.of(config, false).check(ZoneOffset.UTC);
      } catch (LadleException refused) {
        throw at(line, LadleException.describe(refused));
      }
    }
    return Expander.mayHaveVariables(field.text(FieldSettings.TYPE))
        ? field
        : field.with(FieldSettings.TYPE, config.get(FieldSettings.TYPE).toString());
  }

  private static long lineOf(JsonParser parser) {
    return parser.currentTokenLocation().getLineNr();
  }

  private static LadleException at(long line, String fault) {
    return new LadleException("line " + line + ": " + fault);
  }
}
