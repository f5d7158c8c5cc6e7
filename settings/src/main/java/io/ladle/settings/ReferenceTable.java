package io.ladle.settings;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;

/** Writes the settings of a form as the Markdown tables of its page in the manual. */
public final class ReferenceTable {
  private ReferenceTable() {}

  public static String of(Form form) {
    StringBuilder page = new StringBuilder();
    form.tabs()
        .forEach((title, items) -> {
          page.append(form.tabs().size() > 1 ? "\n### " + title + "\n" : "");
          page.append("\n| Setting | Key | Default | Meaning |\n|---|---|---|---|\n");
          items.forEach(item -> appendItem(page, "", item));
        });
    return page.toString();
  }

  private static void appendItem(StringBuilder page, String keyPrefix, Item item) {
    StringBuilder meaning = new StringBuilder(item.help());
    String byDefault = "";
    if (item instanceof Setting) {
      Setting<?> setting = (Setting<?>) item;
      byDefault =
          setting.defaultText().isEmpty()
              ? (setting.isRequired() ? "required" : "")
              : "`" + setting.defaultText() + "`";
      if (setting.editor() == Editor.CHOICE) {
        meaning.append(" One of `").append(String.join("`, `", setting.choices())).append("`.");
      }
    }
    if (!item.shownWhen().toString().isEmpty()) {
      meaning.append(" Applies when ").append(item.shownWhen()).append('.');
    }
    page.append(
        Stream.of(
                item.label(),
                "`" + keyPrefix + item.key() + "`",
                byDefault,
                meaning.toString().strip())
            .map(cell -> cell.replace("|", "\\|"))
            .collect(joining(" | ", "| ", " |\n")));
    if (item instanceof Table) {
      Table table = (Table) item;
      table
          .columns()
          .forEach(column -> appendItem(page, table.key() + "/" + table.rowKey() + "/", column));
    }
  }
}
