package io.ladle.ui;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.pipeline.Component;
import io.ladle.settings.Item;
import io.ladle.settings.Values;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CCombo;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.CTabItem;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.ProgressBar;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Text;

/** Works the dialogs through their widgets, and can touch only what is on show. */
final class User implements AutoCloseable {
  final PlainHost host;

  /** What the dialog handed to its host, or null if nothing. */
  String savedName;

  Values saved;

  private final Display display = Screen.display();
  private final Shell main = new Shell(display);
  private ComponentDialog dialog;

  User(Path settingsFolder) {
    host = new PlainHost(settingsFolder);
  }

  void open(Component component, Values values) {
    savedName = null;
    saved = null;
    dialog =
        new ComponentDialog(
            host,
            main,
            ComponentDialog.Kind.STEP,
            component,
            "orders",
            values,
            (name, changed) -> {
              savedName = name;
              saved = changed;
            });
    settle();
  }

  /** Presses OK, and gives what was saved. */
  Values ok() {
    press("OK");
    assertThat(dialog.shell().isDisposed()).as("OK closes the dialog").isTrue();
    assertThat(dialog.await()).isTrue();
    return saved;
  }

  void cancel() {
    press("Cancel");
    assertThat(dialog.await()).isFalse();
  }

  /** The newest window. */
  Shell window() {
    Shell top = main;
    for (Shell shell : main.getShells()) {
      // A drop-down list is a shell too, but has no title.
      top = shell.getText().isEmpty() ? top : shell;
    }
    return top;
  }

  void press(String text) {
    press(window(), text);
  }

  /** Presses a button that belongs to the item with this key. */
  void press(String key, String text) {
    press(item(key), text);
  }

  /** Whether the item with this key is on show, once its tab is. */
  boolean sees(String key) {
    return item(key).isVisible();
  }

  /** Types into a setting's field, in place of what it holds. */
  void type(String key, String text) {
    List<Button> boxes = all(item(key), Button.class).filter(User::isCheckBox).toList();
    if (!boxes.isEmpty() && text.matches("[YN]")) {
      boxes.get(0).setSelection(text.equals("Y"));
      boxes.get(0).notifyListeners(SWT.Selection, new Event());
      return;
    }
    all(item(key), Link.class).forEach(link -> link.notifyListeners(SWT.Selection, new Event()));
    setText(field(key), text);
  }

  /** What a setting's field shows. */
  String read(String key) {
    Optional<Button> box = all(item(key), Button.class).filter(User::isCheckBox).findAny();
    if (box.isPresent()) {
      return box.get().getSelection() ? "Y" : "N";
    }
    Control field = field(key);
    return field instanceof Text text ? text.getText() : ((CCombo) field).getText();
  }

  Control field(String key) {
    return field(item(key));
  }

  /** The labels and notes on show within an item. */
  String note(String key) {
    return all(item(key), Label.class).map(Label::getText).collect(joining("\n"));
  }

  Table table(String key) {
    return all(item(key), Table.class).findFirst().orElseThrow();
  }

  /** Adds a row, and types these texts into its cells with Tab between them. */
  void addRow(String key, String... cells) {
    press(key, "Add");
    for (int i = 0; i < cells.length; i++) {
      setText(field(table(key)), cells[i]);
      key(field(table(key)), i < cells.length - 1 ? SWT.TRAVERSE_TAB_NEXT : SWT.TRAVERSE_RETURN);
    }
  }

  /** Clicks a cell, counted from 0 after the row number, and gives its editor. */
  Control clickCell(String key, int row, int column) {
    Rectangle cell = table(key).getItem(row).getBounds(column + 1);
    Event click = new Event();
    click.button = 1;
    click.x = cell.x + cell.width / 2;
    click.y = cell.y + cell.height / 2;
    table(key).notifyListeners(SWT.MouseUp, click);
    return field(table(key));
  }

  void key(Control control, int traversal) {
    Event event = new Event();
    event.detail = traversal;
    control.notifyListeners(SWT.Traverse, event);
    settle();
  }

  /** The widgets of a type that are on show in the newest window. */
  <W extends Control> List<W> widgets(Class<W> type) {
    return all(window(), type).toList();
  }

  /** The rows of the newest window's last table, each with | between its cells. */
  List<String> rows() {
    List<Table> tables = widgets(Table.class);
    return rows(tables.get(tables.size() - 1));
  }

  static List<String> rows(Table table) {
    return Arrays.stream(table.getItems())
        .map(row ->
            IntStream.range(0, table.getColumnCount())
                .mapToObj(row::getText)
                .collect(joining("|"))
                .replaceFirst("\\|+$", ""))
        .toList();
  }

  /** Waits for the newest window's work to end, and gives what its status line then says. */
  String status() {
    await(() -> widgets(ProgressBar.class).isEmpty());
    List<StyledText> texts = widgets(StyledText.class);
    return texts.get(texts.size() - 1).getText();
  }

  /** Keeps the windows alive until the condition holds. */
  void await(BooleanSupplier condition) {
    long deadline = System.nanoTime() + Duration.ofSeconds(60).toNanos();
    for (settle(); !condition.getAsBoolean(); settle()) {
      assertThat(System.nanoTime() - deadline).as("time past the deadline").isNegative();
      display.timerExec(20, () -> {});
      display.sleep();
    }
  }

  void settle() {
    // A progress bar has events without end.
    for (int i = 0; i < 1000 && display.readAndDispatch(); i++) {
      Thread.onSpinWait();
    }
  }

  @Override
  public void close() {
    while (window() != main) {
      window().dispose();
    }
    main.dispose();
  }

  static void setText(Control field, String text) {
    if (field instanceof Text text2) {
      text2.setText(text);
    } else {
      ((CCombo) field).setText(text);
    }
  }

  private void press(Composite within, String text) {
    List<Button> buttons =
        all(within, Button.class)
            .filter(button -> button.getText().replace("&", "").equals(text))
            .toList();
    assertThat(buttons).as("buttons called " + text).hasSize(1);
    assertThat(buttons.get(0).isEnabled()).as(text + " is enabled").isTrue();
    buttons.get(0).notifyListeners(SWT.Selection, new Event());
    settle();
  }

  /** Turns to the tab of the item with this key, and gives what holds the item's widgets. */
  private Composite item(String key) {
    CTabFolder folder = widgets(CTabFolder.class).get(0);
    for (CTabItem tab : folder.getItems()) {
      Composite page = (Composite) ((ScrolledComposite) tab.getControl()).getContent();
      for (Control control : page.getChildren()) {
        if (control.getData() instanceof Item && ((Item) control.getData()).key().equals(key)) {
          folder.setSelection(tab);
          return (Composite) control;
        }
      }
    }
    throw new AssertionError("No tab has " + key);
  }

  private static Control field(Composite within) {
    return all(within, Control.class)
        .filter(control -> control instanceof Text || control instanceof CCombo)
        .findFirst()
        .orElseThrow(() -> new AssertionError("No field on show for " + within.getData()));
  }

  private static boolean isCheckBox(Button button) {
    return (button.getStyle() & SWT.CHECK) != 0;
  }

  private static <W extends Control> Stream<W> all(Control root, Class<W> type) {
    if (!root.isVisible()) {
      return Stream.empty();
    }
    Control[] children =
        root instanceof Composite composite ? composite.getChildren() : new Control[0];
    return Stream.concat(
        Stream.of(root).filter(type::isInstance).map(type::cast),
        Arrays.stream(children).flatMap(child -> all(child, type)));
  }
}
