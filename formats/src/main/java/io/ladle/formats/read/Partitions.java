package io.ladle.formats.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code key=value} folders of a path, as Hive and Spark write them. */
final class Partitions {
  private static final String HIVE_NULL = "__HIVE_DEFAULT_PARTITION__";
  private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");

  private Partitions() {}

  /** The values by their normalized keys. Null is empty. */
  static Map<String, String> of(String path) {
    Map<String, String> values = new LinkedHashMap<>();
    if (path.indexOf('=') < 0) {
      return values;
    }
    String[] segments = path.split("/", -1);
    for (int i = 0; i < segments.length - 1; i++) {
      int equals = segments[i].indexOf('=');
      if (equals > 0) {
        String value = segments[i].substring(equals + 1);
        values.put(
            RowOutput.normalize(unescape(segments[i].substring(0, equals))),
            value.equals(HIVE_NULL) ? "" : unescape(value));
      }
    }
    return values;
  }

  private static String unescape(String text) {
    return ESCAPES
        .matcher(text)
        .replaceAll(escape -> Matcher.quoteReplacement(URLDecoder.decode(escape.group(), UTF_8)));
  }
}
