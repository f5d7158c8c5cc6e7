package io.ladle.formats.json;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The syntax of paths: {@code a.b[0].c}, which may start with {@code $.}. Any key can be written as
 * {@code ["key"]}, with a backslash before a character that is to be taken literally.
 */
final class JsonPaths {
  private static final Pattern QUOTED_KEY = Pattern.compile("(?s)\\[\"((?:[^\"\\\\]|\\\\.)*+)\"]");
  private static final Pattern SUBSCRIPT = Pattern.compile("\\[(\\d+)]");

  /** Settings strip outer whitespace and expand variables. */
  private static final Pattern ALTERED_BY_SETTINGS =
      Pattern.compile("^\\p{javaWhitespace}|\\p{javaWhitespace}\\z|\\$[{\\[]|%%");

  private JsonPaths() {}

  /** Returns the keys and array indexes of a path. */
  static List<String> parse(String path) {
    List<String> steps = new ArrayList<>();
    Matcher quoted = QUOTED_KEY.matcher(path);
    int from = 0;
    while (quoted.find()) {
      steps.addAll(parseDotted(path.substring(from, quoted.start()), from == 0));
      steps.add(quoted.group(1).replaceAll("(?s)\\\\(.)", "$1"));
      from = quoted.end();
    }
    steps.addAll(parseDotted(path.substring(from), from == 0));
    return steps;
  }

  private static List<String> parseDotted(String path, boolean isStart) {
    String dotted = SUBSCRIPT.matcher(path.replace("[*]", "")).replaceAll(".$1");
    return dotted.isEmpty() || (isStart && dotted.equals("$"))
        ? List.of()
        : List.of(dotted.replaceFirst("^\\$?\\.(?=.)", "").split("\\.", -1));
  }

  /** Returns the path of a key in the object at {@code parentPath}, which is empty at the top. */
  static String appendKey(String parentPath, String key) {
    boolean isPlain =
        !key.isEmpty()
            && String.join(".", parse(key)).equals(key)
            && !ALTERED_BY_SETTINGS.matcher(key).find();
    if (isPlain) {
      return parentPath.isEmpty() ? key : parentPath + "." + key;
    }
    return parentPath + "[\"" + key.replaceAll("[\"\\\\{\\[%]", "\\\\$0") + "\"]";
  }
}
