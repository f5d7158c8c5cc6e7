package io.ladle.assembly;

import static io.ladle.launcher.Flow.tags;
import static io.ladle.launcher.Flow.wrap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.ladle.assembly.Host.Answer;
import io.ladle.generator.Components;
import io.ladle.launcher.Flow;
import io.ladle.pipeline.Component;
import io.ladle.pipeline.Task;
import io.ladle.settings.Form;
import io.ladle.settings.FormXml;
import io.ladle.settings.Item;
import io.ladle.settings.Passwords;
import io.ladle.settings.Setting;
import io.ladle.settings.Table;
import io.ladle.settings.Values;
import io.ladle.steps.HdfsInput;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** What each host does with Ladle's components before anything runs. */
class DesignTest {
  private static final String KEY = "00112233445566778899aabbccddeeff".repeat(2);
  private static final String AWKWARD = " <a&b> \"'\t\u0001\\n 报表\r\n";

  @OnEachHost
  void everyComponentIsInThePalette(Host host) throws Exception {
    Answer palette = host.ask("catalogue", Path.of(""), Map.of(), Map.of());
    assertThat(Components.all()).hasSize(6);
    for (Component component : Components.all()) {
      Form form = component.form();
      String category =
          component instanceof Task
              ? "File transfer"
              : form.id().equals("LadleHdfsOutput") ? "Output" : "Input";
      assertThat(palette.texts(form.id()))
          .as(palette.log())
          .containsExactly(form.title(), form.description(), category);
      assertThat(palette.facts())
          .containsEntry(form.id() + " icon", true)
          .containsEntry(form.id() + " dialog", true);
      assertThat(palette.texts(form.id() + " injectable"))
          .containsExactlyInAnyOrderElementsOf(settingsOf(form).map(Item::label).toList());
    }
  }

  @OnEachHost
  void savingAndCopyingPreserveEverySetting(Host host) throws Exception {
    for (Component component : Components.all()) {
      Form form = component.form();
      // A secret's variable is the only secret that is stored as it is.
      Values values =
          filled(form, setting -> variableFor(setting) + (isSecret(setting) ? "" : AWKWARD));
      Flow flow = component instanceof Task ? Flow.job() : Flow.transformation();
      Answer loaded =
          host.inspect(
              host.write(flow.add("it", form.id(), FormXml.write(form, values, Passwords.CLEAR))));
      Path savedFile = Files.writeString(host.write(flow), loaded.text("saved"));
      Map<String, String> xmlByOperation = new HashMap<>();
      for (String operation : List.of("saved", "cloned", host.isPdi() ? "stored" : "pasted")) {
        xmlByOperation.put(operation, loaded.text(operation));
      }
      xmlByOperation.put("reloaded", host.inspect(savedFile).text("saved"));
      xmlByOperation.forEach((operation, xml) ->
          assertThat(FormXml.write(form, valuesIn(form, xml), Passwords.CLEAR))
              .as("%s, %s", form.id(), operation)
              .isEqualTo(FormXml.write(form, values, Passwords.CLEAR)));
      assertThat(loaded.texts("variables"))
          .containsAll(settingsOf(form).map(setting -> "V_" + setting.key()).toList());
    }
  }

  @OnEachHost
  void injectionFillsTablesAndConstantsAndLeavesTheTemplate(Host host) throws Exception {
    String template = wrap("fields", wrap("field", tags("name", "old")));
    Answer injected =
        host.ask(
            "inject",
            host.write(Flow.transformation().ladle("read", "LadleHdfsInput", template)),
            Map.of("PATH", "/in/*.csv", "FIELD_TYPE", "Long"),
            Map.of("FIELD_NAME", List.of("a", "b", "c"), "FIELD_INDEX", List.of("2", "1")));
    assertThat(injected.text("xml")).containsIgnoringWhitespaces("<path>/in/*.csv</path>");
    Form form = new HdfsInput().form();
    Table fields =
        (Table)
            form.items().stream()
                .filter(item -> item.key().equals("fields"))
                .findAny()
                .orElseThrow();
    assertThat(valuesIn(form, injected.text("xml")).rows(fields))
        .containsExactly(
            Values.of("name", "a", "index", "2", "type", "Long"),
            Values.of("name", "b", "index", "1", "type", "Long"),
            Values.of("name", "c", "type", "Long"));
    assertThat(valuesIn(form, injected.text("template")).rows(fields))
        .containsExactly(Values.of("name", "old"));
  }

  @OnEachHost
  void injectionSetsEverySettingOfEveryComponent(Host host) throws Exception {
    for (Component component : Components.all()) {
      Form form = component.form();
      Map<String, String> constants = new HashMap<>();
      Map<String, List<String>> columns = new HashMap<>();
      for (Item item : form.items()) {
        if (item instanceof Table table) {
          for (Setting<?> column : table.columns()) {
            String key = (table.rowKey() + "_" + column.key()).toUpperCase(Locale.ROOT);
            columns.put(key, List.of(variableFor(column), variableFor(column)));
          }
        } else {
          constants.put(item.key().toUpperCase(Locale.ROOT), variableFor((Setting<?>) item));
        }
      }
      Flow flow = component instanceof Task ? Flow.job() : Flow.transformation();

      Answer injected =
          host.ask("inject", host.write(flow.ladle("it", form.id(), "")), constants, columns);

      assertThat(valuesIn(form, injected.text("xml")))
          .as(form.id())
          .isEqualTo(filled(form, DesignTest::variableFor));
      assertThat(valuesIn(form, injected.text("template"))).as(form.id()).isEqualTo(Values.EMPTY);
    }
  }

  @OnEachHost
  void theMetadataInjectionStepDrivesAnInput(Host host, @TempDir Path folder) throws Exception {
    assumeTrue(host.isPdi(), "The embedded Hop has no Metadata injection");
    Path csv = Files.writeString(folder.resolve("in.csv"), "7,x\n");
    Path template =
        host.write(
            Flow.transformation()
                .ladle("read", "LadleHdfsInput", "")
                .ladle(
                    "write", "LadleHdfsOutput", tags("directory", folder + "/out", "header", "Y")));
    String mappings =
        wrap(
            "mapping",
            mapping("FIELD_NAME", "grid", "name"),
            mapping("FIELD_INDEX", "grid", "index"),
            mapping("PATH", "", csv.toString()));
    host.run(
            Flow.transformation()
                .add(
                    "grid",
                    "DataGrid",
                    wrap(
                            "fields",
                            wrap(
                                "field",
                                tags("name", "name", "type", "String"),
                                tags("name", "index", "type", "Integer")))
                        + wrap(
                            "data",
                            wrap(
                                "line",
                                tags("item", "b", "item", "1"),
                                tags("item", "a", "item", "0"))))
                .add(
                    "inject",
                    "MetaInject",
                    tags("specification_method", "filename", "filename", template.toString())
                        + wrap("mappings", mappings)))
        .succeeded();
    try (Stream<Path> parts = Files.list(folder.resolve("out"))) {
      assertThat(parts)
          .singleElement()
          .satisfies(part -> assertThat(part).hasContent("b,a\nx,7\n"));
    }
  }

  @OnEachHost
  void secretsAreNotSavedInClear(Host host) throws Exception {
    String header = tags("name", "X-Token", "value", "half-${SECRET}-hunter2");
    Answer loaded =
        host.inspect(
            host.write(
                Flow.job()
                    .ladle("get", "LadleHttpDownload", wrap("headers", wrap("header", header)))
                    .ladle(
                        "put", "LadleHdfsWriter", tags("encryption", "aes-256-gcm", "key", KEY))));
    assertThat(loaded.text("saved"))
        .doesNotContain(KEY, "hunter2")
        .contains("<key>Encrypted ", "<value>Encrypted ");
    Path saved = Files.writeString(host.write(Flow.job()), loaded.text("saved"));
    assertThat(host.inspect(saved).texts("variables")).contains("SECRET");
  }

  @OnEachHost
  void verifyTellsErrorsFromUnsetVariables(Host host) throws Exception {
    String settings = tags("target", "${NOT_SET}", "retries", "many");
    assertThat(
            host.inspect(host.write(Flow.job().ladle("get", "LadleHttpDownload", settings)))
                .texts("remarks"))
        .anyMatch(remark -> remark.matches("3 .*target.*NOT_SET.*"))
        .anyMatch(remark -> remark.matches("4 .*retries.*many.*"));
    assertThat(
            host.inspect(host.write(Flow.transformation().ladle("put", "LadleHdfsOutput", "")))
                .texts("remarks"))
        .anyMatch(remark -> remark.matches("4 .*directory.*"));
  }

  @OnEachHost
  void aNewerFormatIsRefusedByName(Host host) throws Exception {
    Flow flow = Flow.job().add("get", "LadleHttpDownload", wrap("ladle", tags("version", "99")));
    assertThat(host.inspect(host.write(flow)).text("thrown")).contains("format version 99");
  }

  private static String mapping(String key, String step, String field) {
    return tags("target_step_name", "read", "target_attribute_key", key)
        + tags("source_step", step, "source_field", field);
  }

  private static String variableFor(Setting<?> setting) {
    return "${V_" + setting.key() + "}";
  }

  private static boolean isSecret(Setting<?> setting) {
    return setting.isSecret(Values.of("name", "${ANY}"));
  }

  private static Stream<Setting<?>> settingsOf(Form form) {
    return form.items().stream()
        .flatMap(item ->
            item instanceof Table table ? table.columns().stream() : Stream.of((Setting<?>) item));
  }

  private static Values filled(Form form, Function<Setting<?>, String> text) {
    Values values = Values.EMPTY;
    for (Item item : form.items()) {
      if (item instanceof Table table) {
        Values row = Values.EMPTY;
        for (Setting<?> column : table.columns()) {
          row = row.with(column, text.apply(column));
        }
        values = values.withRows(table, List.of(row, row));
      } else {
        values = values.with((Setting<?>) item, text.apply((Setting<?>) item));
      }
    }
    return values;
  }

  private static Values valuesIn(Form form, String xml) {
    return FormXml.read(
        form,
        xml.substring(xml.indexOf("<ladle>"), xml.indexOf("</ladle>")) + "</ladle>",
        Passwords.CLEAR);
  }
}
