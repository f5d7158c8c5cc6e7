package io.ladle.pipeline.urls;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.ladle.formats.Column;
import io.ladle.formats.read.Texts;
import io.ladle.pipeline.Row;
import io.ladle.settings.Config;
import io.ladle.settings.Environment;
import io.ladle.settings.LadleException;
import io.ladle.storage.http.Url;
import java.text.SimpleDateFormat;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The names under which templates reach the values of rows with certain columns. */
final class Parameters {
  private final Function<String, @Nullable Function<Row, String>> lookup;

  private Parameters(Function<String, @Nullable Function<Row, String>> lookup) {
    this.lookup = lookup;
  }

  /**
   * Each variable counts as a row's value, as a sub-job's parameters are just that. The expander
   * rejects a blank one.
   */
  static Parameters ofVariables(Environment environment) {
    return new Parameters(name ->
        environment
            .variable(name)
            .filter(value -> !value.isBlank())
            .<Function<Row, String>>map(value -> row -> value)
            .orElse(null));
  }

  /** The named parameters, and then each column under its own name. */
  static Parameters of(List<Column> columns, List<Config> named) {
    Map<String, Integer> mapped = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (Config parameter : named) {
      String name = parameter.get(UrlSettings.PARAMETER_NAME);
      String field = parameter.find(UrlSettings.PARAMETER_FIELD).orElse(name);
      int index = indexOf(columns, field);
      if (index < 0) {
        throw new LadleException(
            "The parameter "
                + name
                + " takes the field \""
                + field
                + "\", but "
                + describe(columns));
      }
      mapped.put(name, index);
    }
    return new Parameters(name -> {
      int index = mapped.getOrDefault(name, indexOf(columns, name));
      return index < 0
          ? null
          : row ->
              text(columns.get(index), index < row.values().length ? row.values()[index] : null);
    });
  }

  /** What gives the parameter's value in a row, or null if there is no such parameter. */
  @Nullable Function<Row, String> find(String name) {
    return lookup.apply(name);
  }

  static String describe(List<Column> columns) {
    return "the row's fields are: "
        + columns.stream().map(column -> Url.mask(column.name())).collect(joining(", "));
  }

  private static int indexOf(List<Column> columns, String name) {
    List<String> names = columns.stream().map(column -> column.name().strip()).collect(toList());
    int exact = names.indexOf(name);
    return exact >= 0
        ? exact
        : IntStream.range(0, names.size())
            .filter(i -> names.get(i).equalsIgnoreCase(name))
            .findFirst()
            .orElse(-1);
  }

  /** Numbers are plain, whatever their mask: an id must not gain a comma or an exponent. */
  private static String text(Column column, @Nullable Object value) {
    if (value instanceof Date) {
      return new SimpleDateFormat(
              column.mask().isEmpty() ? "yyyy-MM-dd HH:mm:ss" : column.mask(), Locale.US)
          .format((Date) value);
    }
    return value == null ? "" : Texts.of(value);
  }
}
