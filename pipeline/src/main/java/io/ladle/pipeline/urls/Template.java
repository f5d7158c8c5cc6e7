package io.ladle.pipeline.urls;

import io.ladle.pipeline.Row;
import io.ladle.settings.Expander;
import io.ladle.settings.LadleException;
import io.ladle.storage.http.Url;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Text whose parameters a row fills in. The row's values stay text: nothing in them is expanded.
 */
final class Template {
  private static final Pattern IN_AUTHORITY = Pattern.compile("[a-zA-Z]+://[^/?#]*");

  /** A piece of fixed text, or a parameter. */
  private static final class Part {
    final String text;
    final @Nullable Function<Row, String> value;

    Part(String text, @Nullable Function<Row, String> value) {
      this.text = text;
      this.value = value;
    }
  }

  private final List<Part> parts = new ArrayList<>();

  /** Expands the variables and macros now, and finds each parameter. */
  Template(String text, Expander expander, Parameters parameters) {
    expander.split(
        text,
        name -> parameters.find(name) != null,
        new Expander.Parts() {
          @Override
          public void text(String fixed) {
            parts.add(new Part(fixed, null));
          }

          @Override
          public void parameter(String name) {
            parts.add(new Part(name, parameters.find(name)));
          }
        });
  }

  boolean hasParameters() {
    return parts.stream().anyMatch(part -> part.value != null);
  }

  String fill(Row row) {
    StringBuilder filled = new StringBuilder();
    for (Part part : parts) {
      filled.append(part.value == null ? part.text : part.value.apply(row));
    }
    return filled.toString();
  }

  /**
   * Fills in a relative path, which may be entirely blank.
   *
   * @throws LadleException if a blank value is a whole directory name or base name
   */
  String fillPath(Row row) {
    String path = fill(row);
    int endIndex = 0;
    for (Part part : parts) {
      String value = part.value == null ? part.text : part.value.apply(row);
      int startIndex = endIndex;
      endIndex += value.length();
      if (part.value != null
          && value.isBlank()
          && !path.isBlank()
          && (startIndex == 0 || "/\\".indexOf(path.charAt(startIndex - 1)) >= 0)
          && (endIndex == path.length() || "/\\.".indexOf(path.charAt(endIndex)) >= 0)) {
        throw new LadleException(
            "${" + part.text + "} is blank, so the file name has an empty directory or base name");
      }
    }
    return path;
  }

  /** Fills in a URL, in which a value cannot reach beyond the place where it stands. */
  String fillUrl(Row row) {
    StringBuilder url = new StringBuilder();
    for (Part part : parts) {
      if (part.value == null) {
        url.append(part.text);
        continue;
      }
      String value = part.value.apply(row);
      if (value.isBlank()) {
        throw new LadleException("${" + part.text + "} is empty, so there is no URL to fetch");
      }
      url.append(url.length() == 0 ? value.strip() : encode(part.text, value, url));
    }
    return url.toString();
  }

  private static String encode(String name, String value, StringBuilder before) {
    if (before.indexOf("?") >= 0) {
      return Url.encode(value, "");
    }
    String encoded =
        Url.encode(
            value, IN_AUTHORITY.matcher(before).matches() && !value.startsWith("/") ? ":/" : "/");
    if (Url.climbs(encoded)) {
      throw new LadleException(
          "${" + name + "} holds \"..\", which would lead to another path than the URL names");
    }
    return encoded;
  }
}
