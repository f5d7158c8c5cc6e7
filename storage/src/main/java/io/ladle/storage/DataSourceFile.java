package io.ladle.storage;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.ladle.settings.Form;
import io.ladle.settings.Item;
import io.ladle.settings.Passwords;
import io.ladle.settings.Setting;
import io.ladle.settings.Table;
import io.ladle.settings.Values;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The text of a data source. A table of the form has two columns, and each row is stored as {@code
 * TABLE.FIRST=SECOND}.
 */
final class DataSourceFile {
  private static final String TYPE = "type";

  private static final Pattern ESCAPE =
      Pattern.compile("\\\\(?:[\\\\tnrf =:#!]|u\\p{XDigit}{4}|$)");
  private static final Pattern DRIVE_PATH = Pattern.compile("[^=:]*[=:]\\s*[A-Za-z]:\\\\(?!\\\\)");

  private static final Pattern ASSIGNMENT =
      Pattern.compile("\\s*([a-zA-Z_.-]+)\\s*=\\s*[^=\\s][^@]*");

  private DataSourceFile() {}

  /**
   * People type Windows paths and passwords without doubling the backslashes, which Properties
   * would then drop or turn into tabs. A line that cannot be meant as escapes is taken literally.
   */
  private static String withEscapes(String line) {
    boolean literal =
        DRIVE_PATH.matcher(line).lookingAt() || ESCAPE.matcher(line).replaceAll("").contains("\\");
    return literal ? line.replace("\\", "\\\\") : line;
  }

  static DataSource parse(String name, String text, Passwords passwords) throws IOException {
    Properties properties = new Properties();
    // Notepad starts a UTF-8 file with a byte order mark.
    String unmarked = text.startsWith("\uFEFF") ? text.substring(1) : text;
    List<String> lines = unmarked.lines().map(DataSourceFile::withEscapes).collect(toList());
    properties.load(new StringReader(String.join("\n", lines)));
    String typeName = properties.getProperty(TYPE, "").strip();
    DataSourceType type =
        DataSources.TYPES.stream()
            .filter(known -> known.form().id().equalsIgnoreCase(typeName))
            .findAny()
            .orElseThrow(() ->
                new IllegalArgumentException(
                    "type must be one of "
                        + DataSources.TYPES.stream()
                            .map(known -> known.form().id())
                            .collect(joining(", "))));
    Set<String> unread = new TreeSet<>(properties.stringPropertyNames());
    unread.remove(TYPE);
    Values values = Values.EMPTY;
    for (Item item : type.form().items()) {
      if (item instanceof Table) {
        Table table = (Table) item;
        List<Values> rows = new ArrayList<>();
        for (String key : List.copyOf(unread)) {
          if (key.startsWith(table.key() + ".") && unread.remove(key)) {
            Values row =
                Values.EMPTY.with(table.columns().get(0), key.substring(table.key().length() + 1));
            rows.add(
                withStored(
                    row, table.columns().get(1), properties.getProperty(key, ""), passwords));
          }
        }
        values = values.withRows(table, rows);
      } else if (unread.remove(item.key())) {
        values =
            withStored(
                values, (Setting<?>) item, properties.getProperty(item.key(), ""), passwords);
      }
    }
    if (!unread.isEmpty()) {
      throw new IllegalArgumentException(describeUnknownKey(type.form(), lines, unread));
    }
    return new DataSource(name, type, values);
  }

  /**
   * Describes the first line with an unknown key. The key may be the rest of a wrapped secret, so
   * it is quoted only if its line is a regular assignment that does not follow a secret.
   */
  private static String describeUnknownKey(Form form, List<String> lines, Set<String> unknownKeys)
      throws IOException {
    Properties parsed = new Properties();
    int lineCount = 0;
    boolean followsSecret = false;
    while (lineCount < lines.size() && Collections.disjoint(parsed.keySet(), unknownKeys)) {
      followsSecret =
          parsed.stringPropertyNames().stream()
              .findAny()
              .map(key -> mayBeSecret(form, key))
              .orElse(followsSecret);
      int start = lineCount++;
      // An odd number of backslashes continues a line, but not a comment.
      while (lineCount < lines.size()
          && !lines.get(start).matches("\\s*[#!].*")
          && lines.get(lineCount - 1).replace("\\\\", "").endsWith("\\")) {
        lineCount++;
      }
      parsed.clear();
      parsed.load(new StringReader(String.join("\n", lines.subList(start, lineCount))));
    }
    Matcher assignment = ASSIGNMENT.matcher(lines.get(lineCount - 1));
    return "line "
        + lineCount
        + ": a data source of type "
        + form.id()
        + (!followsSecret && assignment.matches()
            ? " has no key " + assignment.group(1)
            : " has no such key. The line is not shown, because it may be part of a wrapped secret")
        + ". Write each setting on one line, as KEY=VALUE. The keys are: "
        + form.items().stream()
            .map(item -> item.key() + (item instanceof Table ? ".NAME" : ""))
            .collect(joining(", "));
  }

  private static boolean mayBeSecret(Form form, String key) {
    return form.items().stream()
        .anyMatch(item ->
            item instanceof Table
                ? key.startsWith(item.key() + ".")
                : key.equals(item.key()) && ((Setting<?>) item).isSecret(Values.EMPTY));
  }

  static String format(DataSource source, Passwords passwords) {
    StringBuilder text = new StringBuilder(TYPE + "=" + source.type().form().id() + "\n");
    for (Item item : source.type().form().items()) {
      if (item instanceof Table) {
        Table table = (Table) item;
        for (Values row : source.values().rows(table)) {
          append(
              text,
              table.key() + "." + row.text(table.columns().get(0)),
              table.columns().get(1),
              row,
              passwords);
        }
      } else if (source.values().keys().contains(item.key())) {
        append(text, item.key(), (Setting<?>) item, source.values(), passwords);
      }
    }
    return text.toString();
  }

  private static Values withStored(
      Values values, Setting<?> setting, String stored, Passwords passwords) {
    return values.with(setting, setting.isSecret(values) ? passwords.decode(stored) : stored);
  }

  // Properties.store would lose the form's order and add a date.
  private static void append(
      StringBuilder text, String key, Setting<?> setting, Values values, Passwords passwords) {
    String value =
        setting.isSecret(values) ? passwords.protect(values.text(setting)) : values.text(setting);
    text.append(escape(key).replaceAll("[ =:]", "\\\\$0")).append('=');
    text.append(
            escape(value)
                .replaceFirst("^ ", "\\\\ ")
                .replaceFirst("^(.):(?=\\\\[^\\\\])", "$1\\\\:"))
        .append('\n');
  }

  private static String escape(String text) {
    return text.replace("\\", "\\\\")
        .replace("\n", "\\n")
        .replace("\r", "\\r")
        .replace("\t", "\\t")
        .replace("\f", "\\f");
  }
}
