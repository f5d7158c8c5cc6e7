package io.ladle.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.entries.HdfsWriter;
import io.ladle.entries.HttpDownload;
import io.ladle.fixtures.Scratch;
import io.ladle.fixtures.http.TestHttpServer;
import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import io.ladle.pipeline.Component;
import io.ladle.pipeline.Previous;
import io.ladle.pipeline.Step;
import io.ladle.pipeline.Task;
import io.ladle.pipeline.testing.TestHops;
import io.ladle.pipeline.testing.TestRun;
import io.ladle.settings.Config;
import io.ladle.settings.Environment;
import io.ladle.settings.Form;
import io.ladle.settings.Item;
import io.ladle.settings.LadleException;
import io.ladle.settings.Problem;
import io.ladle.settings.Setting;
import io.ladle.settings.Table;
import io.ladle.settings.Values;
import io.ladle.steps.HdfsInput;
import io.ladle.steps.HdfsOutput;
import io.ladle.steps.HttpInput;
import io.ladle.steps.OssInput;
import io.ladle.storage.DataSourceType;
import io.ladle.storage.DataSources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A blank or unset variable in any setting is an error. The exceptions are listed here, and must
 * leave the output as it is without that setting.
 */
class BlankVariablesTest {
  /** Settings that select no location, credential, encryption or check. */
  private static final Set<String> BLANK_ALLOWED =
      Set.of(
          "parallel",
          "retries",
          "timeout",
          "source_retries",
          "source_timeout",
          "max_rate",
          "split_size",
          "min_split_size",
          "null_value",
          "row_delimiter",
          "escape",
          "comment_prefix",
          "json_root",
          "end_row",
          "base_time",
          "fields_batch",
          "fields/format",
          "fields/decimal",
          "fields/grouping",
          "fields/value",
          "fields/length",
          "fields/precision",
          "fields/aliases",
          "session_token",
          "proxy",
          "proxy_user",
          "proxy_password",
          "no_proxy");

  /** UNSET has no value. */
  private static final Map<String, String> VARIABLES = Map.of("EMPTY", "", "NESTED", "${EMPTY}");

  private static final List<String> REFERENCES =
      List.of("${EMPTY}", "%%EMPTY%%", "${NESTED}", "${UNSET}");
  private static final String ERROR = "(?s).*\\$\\{(EMPTY|UNSET)} is (blank|not set|empty).*";
  private static final String KEY = "ab".repeat(32);

  @AutoClose private final TestHttpServer server = TestHttpServer.start();
  @TempDir private Path home;
  private final Random random = new Random(11);

  BlankVariablesTest() throws IOException {}

  /** A top-level setting, or a column of the first row of a table. */
  private record Target(Table table, Setting<?> setting) {
    Values assign(Values values, String text) {
      if (table == null) {
        return values.with(setting, text);
      }
      Values row = values.rows(table).stream().findFirst().orElse(Values.of("name", "a"));
      return values.withRows(table, List.of(row.with(setting, text)));
    }

    boolean isShown(Form form, Values values) {
      return form.draft(values, Environment.of(Map.of())).isShown(table == null ? setting : table);
    }

    @Override
    public String toString() {
      return table == null ? setting.key() : table.key() + "/" + setting.key();
    }
  }

  static Stream<Component> getComponents() {
    return Stream.of(
        new HttpDownload(),
        new HdfsWriter(),
        new HttpInput(),
        new OssInput(),
        new HdfsInput(),
        new HdfsOutput());
  }

  static Stream<Form> getForms() {
    return Stream.concat(
        getComponents().map(Component::form), DataSources.TYPES.stream().map(DataSourceType::form));
  }

  /** Templates are resolved for each row, so {@link #runFailsOrOutputIsUnchanged} covers them. */
  @ParameterizedTest(name = "{index}")
  @MethodSource("getForms")
  void everySettingRejectsBlankVariable(Form form) {
    boolean hasUrls = form.items().stream().anyMatch(item -> item.key().equals("url"));
    for (Target target : getTargets(form)) {
      if (hasUrls
          && Set.of("url", "file_name", "checksum", "headers/value").contains(target.toString())) {
        continue;
      }
      Values context = findValuesThatShow(form, target);
      for (String reference : REFERENCES) {
        String text =
            reference.equals("${EMPTY}")
                ? pick(List.of(reference, "a/" + reference + "_b"))
                : reference;
        Config config = form.draft(target.assign(context, text), Environment.of(VARIABLES));
        boolean isAllowed =
            BLANK_ALLOWED.contains(target.toString()) && !reference.equals("${UNSET}");

        assertThat(
                config.problems().stream()
                    .map(Problem::toString)
                    .anyMatch(problem -> problem.matches(ERROR)))
            .as("%s: %s=%s is an error", form.id(), target, text)
            .isEqualTo(!isAllowed);
      }
    }
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("getComponents")
  void runFailsOrOutputIsUnchanged(Component component) throws IOException {
    for (Values baseline : createBaselines(component)) {
      String expected = runAndDescribeOutput(component, baseline);
      for (Target target : getTargets(component.form())) {
        if (!target.isShown(component.form(), baseline)) {
          continue;
        }
        String reference = pick(REFERENCES.subList(0, 2));
        Values values = target.assign(baseline, reference);
        String description = component.form().id() + ": " + target + "=" + reference;
        if (!BLANK_ALLOWED.contains(target.toString())) {
          assertThatThrownBy(() -> runAndDescribeOutput(component, values), description)
              .as(description)
              .hasMessageMatching(ERROR);
          assertThat(listAndDeleteOutput()).as(description).isEmpty();
        } else if (!target.toString().equals("fields/value")) {
          assertThat(runAndDescribeOutput(component, values)).as(description).isEqualTo(expected);
        }
      }
    }
  }

  private List<Values> createBaselines(Component component) throws IOException {
    String source = Files.writeString(home.resolve("in.csv"), "1\n").toString();
    String url = server.put("/in.csv", "1\n");
    String output = home.resolve("out").toString();
    Values fields = Values.EMPTY.withRows("fields", List.of(Values.of("name", "id", "index", "0")));
    Values encrypted =
        Values.of(
            "directory",
            output,
            "hierarchy",
            "dt=1",
            "marker",
            "_SUCCESS",
            "encryption",
            "aes-256-gcm",
            "key",
            KEY);
    Values header = Values.of("name", "X-Key", "value", "1");
    Stream<String> urlSources = Stream.of("single", "rows", "urls");
    return switch (component) {
      case HdfsWriter _ ->
          List.of(encrypted.with("source", source), encrypted.with("format", "csv"));
      case HdfsOutput _ -> List.of(encrypted);
      case HttpDownload _ ->
          urlSources
              .map(kind ->
                  Values.of("source", kind, "target", output, "url", url, "urls", url)
                      .withRows("headers", List.of(header)))
              .toList();
      case HttpInput _ ->
          Stream.of("rows", "urls")
              .map(kind ->
                  fields
                      .with("source", kind)
                      .with("url", url)
                      .with("urls", url)
                      .withRows("headers", List.of(header)))
              .toList();
      default -> List.of(fields.with("path", source));
    };
  }

  /** Returns the rows and the files that a successful run produced. */
  private String runAndDescribeOutput(Component component, Values values) throws IOException {
    TestRun run = new TestRun(home);
    run.variables.putAll(VARIABLES);
    List<List<Object>> rows = List.of();
    if (component instanceof Step step) {
      TestHops hops =
          new TestHops(
              List.of(new Column("row", ColumnType.STRING)),
              List.<Object[]>of(new Object[] {"x"}).iterator());
      rows = run.run(step, values, hops).rows(step instanceof HdfsOutput ? 1 : 2);
    } else {
      Previous previous = TestRun.rows(new String[] {"row"}, new String[] {"x"});
      if (run.run((Task) component, values, previous).errors() > 0) {
        throw new LadleException(run.log());
      }
    }
    return rows + " " + listAndDeleteOutput();
  }

  private List<Path> listAndDeleteOutput() throws IOException {
    Path output = home.resolve("out");
    if (!Files.exists(output)) {
      return List.of();
    }
    try (Stream<Path> tree = Files.walk(output)) {
      return tree.filter(Files::isRegularFile).sorted().toList();
    } finally {
      Scratch.delete(output);
    }
  }

  private static List<Target> getTargets(Form form) {
    return form.items().stream()
        .flatMap(item ->
            item instanceof Table table
                ? table.columns().stream().map(column -> new Target(table, column))
                : Stream.of(new Target(null, (Setting<?>) item)))
        .toList();
  }

  private Values findValuesThatShow(Form form, Target target) {
    for (int attempt = 0; attempt < 1000; attempt++) {
      Values values = Values.EMPTY;
      for (Item item : form.items()) {
        if (item instanceof Setting<?> setting && random.nextBoolean()) {
          values =
              values.with(
                  setting,
                  pick(
                      setting.choices().isEmpty()
                          ? List.of("Y", "N", "http://127.0.0.1:1")
                          : setting.choices()));
        }
      }
      if (target.isShown(form, target.assign(values, "${UNSET}"))
          && target.isShown(form, target.assign(values, "${EMPTY}"))) {
        return values;
      }
    }
    throw new AssertionError(form.id() + " never shows " + target);
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
