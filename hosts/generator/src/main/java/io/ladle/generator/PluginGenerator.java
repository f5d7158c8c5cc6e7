package io.ladle.generator;

import static java.util.stream.Collectors.joining;

import io.ladle.host.Binding;
import io.ladle.pipeline.Component;
import io.ladle.settings.Form;
import io.ladle.settings.Item;
import io.ladle.settings.Table;
import io.ladle.ui.Words;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Writes a host's annotated class for each component, and the texts that those classes name. */
public final class PluginGenerator {
  private final Host host;
  private final Map<String, String> texts = new TreeMap<>();

  private PluginGenerator(Host host) {
    this.host = host;
  }

  /** Takes the host, the folder for sources, and the folder for resources. */
  public static void main(String[] arguments) throws Exception {
    Host host = Host.valueOf(arguments[0]);
    String folder = host.pluginPackage().replace('.', '/');
    Path sources = Files.createDirectories(Path.of(arguments[1], folder));
    PluginGenerator generator = new PluginGenerator(host);
    Set<Path> written = new HashSet<>();
    for (Component component : Components.all()) {
      Path file = sources.resolve(component.form().id() + ".java");
      update(file, generator.source(component));
      written.add(file);
    }
    try (DirectoryStream<Path> stale =
        Files.newDirectoryStream(sources, file -> !written.contains(file))) {
      for (Path file : stale) {
        Files.delete(file);
      }
    }
    Path messages = Files.createDirectories(Path.of(arguments[2], folder, "messages"));
    update(messages.resolve("messages_en_US.properties"), generator.messages(text -> text));
    Words chinese = Words.in(Locale.SIMPLIFIED_CHINESE);
    update(messages.resolve("messages_zh_CN.properties"), generator.messages(chinese::of));
  }

  private String source(Component component) {
    Form form = component.form();
    texts.put(form.id() + ".name", form.title());
    texts.put(form.id() + ".description", form.description());
    StringBuilder fields = new StringBuilder();
    StringJoiner groups = new StringJoiner(", ");
    for (Item item : form.items()) {
      String name = Binding.fieldName(item);
      if (item instanceof Table table) {
        groups.add('"' + name + '"');
        fields.append(table(form, table));
      } else {
        fields.append(field(form, item, name, ""));
      }
    }
    return String.format(
        """
        package %s;

        /** Generated from the form of {@code %s}. */
        %s@%s.injection.InjectionSupported(
            localizationPrefix = "%5$s.", groups = {%6$s})
        public final class %5$s extends %7$s.%8$s {
        %9$s  public %5$s() {
            super("%2$s");
          }
        }
        """,
        host.pluginPackage(),
        component.getClass().getName(),
        host.annotations(component),
        host.corePackage,
        form.id(),
        groups,
        host.adapterPackage,
        host.baseClass(component),
        fields);
  }

  /** Rows are objects: given a String[] for a column, Hop injects a constant into one cell only. */
  private String table(Form form, Table table) {
    String name = Binding.fieldName(table);
    texts.put(form.id() + "." + name, table.label());
    String prefix = table.rowKey().toUpperCase(Locale.ROOT) + "_";
    return String.format(
        """
          @%s.injection.InjectionDeep
          public Row%2$s[] %2$s;

          public static final class Row%2$s {
        %3$s  }

        """,
        host.corePackage,
        name,
        table.columns().stream()
            .map(column -> field(form, column, prefix + Binding.fieldName(column), name))
            .collect(joining()));
  }

  private String field(Form form, Item item, String injectedAs, String group) {
    texts.put(form.id() + "." + injectedAs, item.label());
    return String.format(
        "  @%s.injection.Injection(name = \"%s\", group = \"%s\")\n  public String %s;\n\n",
        host.corePackage, injectedAs, group, Binding.fieldName(item));
  }

  /** Hosts pass each text through MessageFormat, and read the file in more than one encoding. */
  private String messages(UnaryOperator<String> translate) {
    StringBuilder file = new StringBuilder();
    texts.forEach((key, text) -> {
      file.append(key).append('=');
      String quoted = translate.apply(text).replace("'", "''").replaceAll("[{}]", "'$0'");
      quoted
          .chars()
          .forEach(c ->
              file.append(
                  c < ' ' || c > '~' || c == '\\'
                      ? String.format("\\u%04x", c)
                      : Character.toString(c)));
      file.append('\n');
    });
    return file.toString();
  }

  /** An unchanged file keeps its time, so that it is not compiled again. */
  private static void update(Path file, String content) throws IOException {
    if (!Files.exists(file) || !Files.readString(file).equals(content)) {
      Files.writeString(file, content);
    }
  }
}
