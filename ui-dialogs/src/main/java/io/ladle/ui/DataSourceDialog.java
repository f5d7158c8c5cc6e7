package io.ladle.ui;

import static java.util.stream.Collectors.toList;

import io.ladle.settings.Config;
import io.ladle.settings.LadleException;
import io.ladle.settings.Problem;
import io.ladle.settings.Values;
import io.ladle.storage.DataSource;
import io.ladle.storage.DataSourceType;
import io.ladle.storage.DataSources;
import io.ladle.storage.Stores;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CCombo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;

/** Creates, edits and tests a data source. */
final class DataSourceDialog {
  private final Toolkit ui;
  private final Window window;
  private final String savedName;
  private final Text name;
  private final Composite holder;
  private final StatusLine status;
  private DataSourceType type;
  private FormPanel panel;

  private DataSourceDialog(
      Toolkit ui,
      Shell parent,
      DataSource source,
      List<DataSourceType> types,
      Consumer<String> onSaved) {
    this.ui = ui;
    savedName = source.name();
    type = source.type();
    window = new Window(ui, parent, ui.words.of("Data source"));
    Composite head = ui.grid(window.body, 4);
    ui.label(head, ui.words.of("Name"));
    name = ui.plainText(head, savedName);
    ui.label(head, ui.words.of("Type"));
    CCombo typeList = ui.styled(new CCombo(head, SWT.BORDER | SWT.READ_ONLY));
    types.forEach(each -> typeList.add(ui.words.of(each.form().title())));
    typeList.select(types.indexOf(type));
    typeList.setEnabled(types.size() > 1);
    typeList.addListener(SWT.Selection, event -> setType(types.get(typeList.getSelectionIndex())));
    holder = ui.grid(window.body, 1);
    holder.setLayoutData(Toolkit.filling());
    panel = new FormPanel(ui, holder, type.form(), source.values());
    status = new StatusLine(ui, window.body);
    window.helpButton(() -> HelpDialog.open(ui, window.shell, type.form()));
    window.okButton(() -> save(onSaved));
    window.button(ui.words.of("&Test"), this::test);
    window.cancelButton();
  }

  /** Opens an empty data source of one of the types with these ids. */
  static void create(Toolkit ui, Shell parent, List<String> typeIds, Consumer<String> onSaved) {
    List<DataSourceType> types =
        DataSources.TYPES.stream()
            .filter(type -> typeIds.contains(type.form().id()))
            .sorted(Comparator.comparingInt(type -> typeIds.indexOf(type.form().id())))
            .collect(toList());
    DataSource blank = new DataSource("", types.get(0), Values.EMPTY);
    new DataSourceDialog(ui, parent, blank, types, onSaved).open();
  }

  static void edit(Toolkit ui, Shell parent, String name, Consumer<String> onSaved) {
    try {
      DataSource source = ui.design.dataSources().load(name);
      new DataSourceDialog(ui, parent, source, List.of(source.type()), onSaved).open();
    } catch (IOException unreadable) {
      throw new LadleException(LadleException.describe(unreadable), unreadable);
    }
  }

  /** The data sources of these types. One that cannot be read is listed: Edit then says why. */
  static List<String> names(Toolkit ui, List<String> typeIds) {
    DataSources sources = ui.design.dataSources();
    try {
      return sources.names().stream()
          .filter(name -> mayHaveType(sources, name, typeIds))
          .collect(toList());
    } catch (IOException | LadleException noFolder) {
      // The name can still be typed, and saving or testing one reports this.
      return List.of();
    }
  }

  private static boolean mayHaveType(DataSources sources, String name, List<String> typeIds) {
    try {
      return typeIds.contains(sources.load(name).type().form().id());
    } catch (IOException | LadleException unreadable) {
      return true;
    }
  }

  private void open() {
    window.open(92, 29);
    name.setFocus();
  }

  private void setType(DataSourceType chosen) {
    if (!chosen.equals(type)) {
      type = chosen;
      panel.folder.dispose();
      panel = new FormPanel(ui, holder, type.form(), Values.EMPTY);
      holder.layout();
      status.say("");
    }
  }

  private void test() {
    if (refuses(problem -> true)) {
      return;
    }
    DataSourceType tested = type;
    Config config = panel.draft();
    status.run(
        ui.words.of("Connecting..."),
        run -> {
          try (Stores stores = Background.stores(run);
              DataSourceType.Connection connection = tested.connect(config, stores.retry())) {
            return connection.test();
          }
        },
        found -> status.say(ui.words.message(found)));
  }

  private void save(Consumer<String> onSaved) {
    String chosen = name.getText().strip();
    if (chosen.isEmpty()) {
      status.fail(ui.words.of("Give the data source a name."));
      name.setFocus();
      return;
    }
    if (refuses(problem -> !problem.isUnsetVariable())) {
      return;
    }
    DataSources sources = ui.design.dataSources();
    try {
      // In any letter case, since Windows and macOS would take it for the same file.
      if (!chosen.equals(savedName)
          && sources.names().stream().anyMatch(chosen::equalsIgnoreCase)) {
        status.fail(ui.words.of("There is already a data source called {0}.", chosen));
        return;
      }
      sources.save(new DataSource(chosen, type, panel.values()));
    } catch (IOException | LadleException unsaved) {
      status.fail(LadleException.describe(unsaved));
      return;
    }
    window.close();
    onSaved.accept(chosen);
  }

  /** Points at the first problem that counts, if there is one. */
  private boolean refuses(Predicate<Problem> counts) {
    Optional<Problem> first = panel.draft().problems().stream().filter(counts).findFirst();
    first.ifPresent(problem -> {
      status.fail(Note.sentence(ui.words, problem));
      panel.reveal(problem.item());
    });
    return first.isPresent();
  }
}
