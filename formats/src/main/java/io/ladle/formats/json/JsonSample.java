package io.ladle.formats.json;

import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import io.ladle.formats.read.Description;
import io.ladle.formats.read.ReadOptions;
import io.ladle.formats.read.ReadSettings;
import io.ladle.formats.read.TypeGuess;
import io.ladle.settings.LadleException;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Get fields for JSON: the paths in the first records, and the root if the records are wrapped. */
final class JsonSample {
  /** Deeper objects are proposed whole, as JSON text. */
  private static final int MAX_DEPTH = 8;

  private static final int MAX_VALUES = 200_000;
  private static final int MAX_TEXT_LENGTH = 100;

  private final @Nullable String nullValue;
  private int valuesLeft = MAX_VALUES;

  private JsonSample(ReadOptions options) {
    nullValue = options.config().find(ReadSettings.NULL_VALUE).orElse(null);
  }

  static Description describe(JsonParser parser, ReadOptions options, boolean hasArrayRecords)
      throws IOException {
    JsonSample sample = new JsonSample(options);
    List<Object> records = new ArrayList<>();
    boolean[] atTop = {true};
    RootTraversal.visitRecords(
        parser,
        options,
        hasArrayRecords,
        at -> {
          records.add(sample.read(at, 0));
          atTop[0] = at.getParsingContext().inRoot() || sample.valuesLeft <= 0;
          return records.size() < Description.SAMPLE_ROWS && sample.valuesLeft > 0;
        });
    if (records.size() == 1
        && atTop[0]
        && !hasArrayRecords
        && options.config().find(ReadSettings.JSON_ROOT).isEmpty()) {
      Map<String, List<Object>> values = valuesByPath(records);
      Optional<String> root =
          values.keySet().stream()
              .filter(path -> !wrapped(values, path).isEmpty())
              .max(Comparator.comparingInt(path -> wrapped(values, path).size()));
      if (root.isPresent()) {
        return describe(wrapped(values, root.get())).proposing(ReadSettings.JSON_ROOT, root.get());
      }
    }
    return describe(records);
  }

  /** The array of objects at a path of a single document, or an empty list. */
  private static List<?> wrapped(Map<String, List<Object>> values, String path) {
    List<Object> found = values.getOrDefault(path, List.of());
    List<?> list =
        !found.isEmpty() && found.get(0) instanceof List ? (List<?>) found.get(0) : List.of();
    return list.stream().allMatch(Map.class::isInstance) ? list : List.of();
  }

  private static Description describe(List<?> records) {
    List<Column> columns = new ArrayList<>();
    boolean named = records.stream().anyMatch(Map.class::isInstance);
    Map<String, List<Object>> values = valuesByPath(records);
    NavigableSet<String> paths = new TreeSet<>(values.keySet());
    values.forEach((path, sample) -> {
      boolean hasChildPaths =
          hasPathWithPrefix(paths, path + ".") || hasPathWithPrefix(paths, path + "[\"");
      if (!hasChildPaths) {
        columns.add(guess(named ? path : "", sample));
      } else if (!sample.isEmpty()) {
        // Other records have an object here, which is read as JSON text.
        columns.add(new Column(path, ColumnType.STRING));
      }
    });
    if (columns.isEmpty()) {
      throw new LadleException(
          "there are no records to take fields from; check " + ReadSettings.JSON_ROOT);
    }
    return named ? Description.of(columns) : Description.byIndex(columns);
  }

  private static boolean hasPathWithPrefix(NavigableSet<String> paths, String prefix) {
    String nextPath = paths.ceiling(prefix);
    return nextPath != null && nextPath.startsWith(prefix);
  }

  /** JSON has numbers and truth values of its own, so its text can only be text or a date. */
  private static Column guess(String name, List<Object> sample) {
    if (sample.stream().allMatch(String.class::isInstance)) {
      List<String> texts =
          sample.stream().map(String::valueOf).filter(text -> !text.isBlank()).collect(toList());
      return TypeGuess.ofDates(name, texts).orElse(new Column(name, ColumnType.STRING));
    }
    Column column = TypeGuess.of(name, sample);
    boolean fractional =
        column.type() == ColumnType.LONG && sample.stream().anyMatch(BigDecimal.class::isInstance);
    return fractional ? new Column(name, TypeGuess.getFractionalType(sample)) : column;
  }

  private static Map<String, List<Object>> valuesByPath(List<?> records) {
    Map<String, List<Object>> values = new LinkedHashMap<>();
    boolean hasObjects = records.stream().anyMatch(Map.class::isInstance);
    for (Object record : records) {
      if (record instanceof Map) {
        collect("", (Map<?, ?>) record, values);
      } else if (!hasObjects) {
        List<?> cells = record instanceof List ? (List<?>) record : List.of(record);
        for (int i = 0; i < cells.size(); i++) {
          add(String.valueOf(i), cells.get(i), values);
        }
      }
    }
    return values;
  }

  private static void collect(
      String parentPath, Map<?, ?> object, Map<String, List<Object>> values) {
    object.forEach((key, value) -> {
      String path = JsonPaths.appendKey(parentPath, String.valueOf(key));
      if (value instanceof Map && !((Map<?, ?>) value).isEmpty()) {
        collect(path, (Map<?, ?>) value, values);
      } else {
        add(path, value, values);
      }
    });
  }

  private static void add(String path, Object value, Map<String, List<Object>> values) {
    List<Object> sample = values.computeIfAbsent(path, unused -> new ArrayList<>());
    if (value != JsonToken.VALUE_NULL) {
      sample.add(value);
    }
  }

  /** The value at the parser as maps and lists, as far as the sample goes. Null is its token. */
  private Object read(JsonParser parser, int depth) throws IOException {
    valuesLeft--;
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT && depth < MAX_DEPTH) {
      Map<String, Object> object = new LinkedHashMap<>();
      while (valuesLeft > 0 && parser.nextToken() == JsonToken.FIELD_NAME) {
        String key = parser.currentName();
        parser.nextToken();
        object.put(key, read(parser, depth + 1));
      }
      return object;
    }
    if (token == JsonToken.START_ARRAY && depth < MAX_DEPTH) {
      List<Object> list = new ArrayList<>();
      while (valuesLeft > 0 && parser.nextToken() != JsonToken.END_ARRAY) {
        list.add(read(parser, depth + 1));
      }
      return list;
    }
    if (token.isScalarValue() && nullValue != null && JsonRecords.isNullValue(parser, nullValue)) {
      return JsonToken.VALUE_NULL;
    }
    if (token.isNumeric()) {
      return parser.isNaN()
          ? Double.NaN
          : token == JsonToken.VALUE_NUMBER_INT
              ? parser.getNumberValue()
              : parser.getDecimalValue();
    }
    if (token.isBoolean() || token == JsonToken.VALUE_NULL) {
      return token.isBoolean() ? (Object) parser.getBooleanValue() : token;
    }
    parser.skipChildren();
    String text = parser.getText();
    return text.substring(0, Math.min(text.length(), MAX_TEXT_LENGTH));
  }
}
