package io.ladle.formats.columnar;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.ladle.formats.read.DateRoundTrip;
import io.ladle.formats.read.Texts;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lists, maps and structs as JSON. */
public final class JsonText {
  private static final int MAX_ELEMENTS = 2_000_000;

  private JsonText() {}

  /** Refuses a list or map that a few bytes of a file could make larger than the memory. */
  public static void checkElementCount(long count) throws IOException {
    if (count > MAX_ELEMENTS) {
      throw new BadFile("it has a list or map of more than " + MAX_ELEMENTS + " elements");
    }
  }

  /** The JSON of a List or a Map; any other value as it is. Instants are shown in {@code zone}. */
  public static @Nullable Object ifNested(@Nullable Object value, ZoneId zone) {
    // Classes first: a test for an interface that fails is slow, and this sees every value.
    if (value instanceof Number
        || value instanceof String
        || value instanceof Boolean
        || value instanceof LocalDate
        || value instanceof LocalDateTime
        || !(value instanceof List || value instanceof Map)) {
      return value;
    }
    StringBuilder json = new StringBuilder();
    append(json, value, zone);
    return json.toString();
  }

  /** A union's value, with the number of its variant. */
  public static Object union(int tag, @Nullable Object value) {
    Map<String, @Nullable Object> union = new LinkedHashMap<>();
    union.put("tag", tag);
    union.put("value", value);
    return union;
  }

  private static void append(StringBuilder json, @Nullable Object value, ZoneId zone) {
    String separator = "";
    if (value instanceof List) {
      json.append('[');
      for (Object element : (List<?>) value) {
        append(json.append(separator), element, zone);
        separator = ",";
      }
      json.append(']');
    } else if (value instanceof Map) {
      json.append('{');
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        quote(json.append(separator), ifNested(entry.getKey(), zone), zone);
        append(json.append(':'), entry.getValue(), zone);
        separator = ",";
      }
      json.append('}');
    } else if (value instanceof BigDecimal) {
      json.append(Texts.of(value));
    } else if (value == null
        || value instanceof Boolean
        || (value instanceof Number && Double.isFinite(((Number) value).doubleValue()))) {
      json.append(value);
    } else {
      quote(json, value, zone);
    }
  }

  private static void quote(StringBuilder json, @Nullable Object value, ZoneId zone) {
    String text;
    if (value instanceof byte[]) {
      text = Base64.getEncoder().encodeToString((byte[]) value);
    } else if (value instanceof Instant) {
      text = DateRoundTrip.formatInstant((Instant) value, zone);
    } else {
      text = value == null ? "null" : Texts.of(value);
    }
    JsonStringEncoder.getInstance().quoteAsString(text, json.append('"'));
    json.append('"');
  }
}
