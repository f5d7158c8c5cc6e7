package io.ladle.ui;

import io.ladle.settings.Form;
import io.ladle.settings.Item;
import io.ladle.settings.Table;
import io.ladle.settings.TimeMacros;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Shell;

/** What a form does and what each setting means. It needs neither a network nor a browser. */
final class HelpDialog {
  private final Words words;
  private final StyledText page;

  private HelpDialog(Words words, StyledText page) {
    this.words = words;
    this.page = page;
  }

  static void open(Toolkit ui, Shell parent, Form form) {
    Window window = new Window(ui, parent, ui.words.of("Help: {0}", ui.words.of(form.title())));
    StyledText page =
        ui.styled(
            new StyledText(window.body, SWT.BORDER | SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL));
    page.setMargins(10, 10, 10, 10);
    page.setLineSpacing(3);
    GridData data = Toolkit.filling();
    data.heightHint = 200;
    page.setLayoutData(data);
    new HelpDialog(ui.words, page).write(form);
    window.closeButton();
    window.open(90, 34);
  }

  private void write(Form form) {
    page.append(words.of(form.description()) + "\n\n");
    page.append(
        words.of("Every setting takes variables. Press Ctrl+Space in a field for the list.")
            + "\n");
    form.tabs()
        .forEach((title, items) -> {
          heading(words.of(title));
          items.forEach(item -> describe(item, 0));
        });
    if (form.items().contains(TimeMacros.BASE_TIME)) {
      heading(words.of("Time macros"));
      entry("${dateformat(yyyy/MM/dd)}", words.of("Today, in that pattern."), 0);
      entry(
          "${dateformat(yyyyMMdd, -1, DAY)}",
          words.of("Yesterday. The units are SECOND, MINUTE, HOUR, DAY, MONTH and YEAR."),
          0);
      entry("${timestamp()}", words.of("Milliseconds since 1970."), 0);
    }
  }

  private void describe(Item item, int depth) {
    entry(words.of(item.label()), "(" + item.key() + ")  " + words.of(item.help()), depth);
    if (item instanceof Table) {
      ((Table) item).columns().forEach(column -> describe(column, depth + 1));
    }
  }

  private void heading(String title) {
    page.append("\n");
    bold(title, true);
    page.append("\n");
  }

  private void entry(String term, String meaning, int depth) {
    int line = page.getLineCount() - 1;
    bold(term, false);
    page.append("  " + meaning + "\n");
    page.setLineIndent(line, 1, 24 * depth);
    page.setLineWrapIndent(line, 1, 24 * (depth + 1));
  }

  private void bold(String text, boolean underlined) {
    StyleRange style = new StyleRange(page.getCharCount(), text.length(), null, null, SWT.BOLD);
    style.underline = underlined;
    page.append(text);
    page.setStyleRange(style);
  }
}
