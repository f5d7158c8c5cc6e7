package io.ladle.ui;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.ladle.settings.Config;
import io.ladle.settings.Form;
import io.ladle.settings.Item;
import io.ladle.settings.Problem;
import io.ladle.settings.Setting;
import io.ladle.settings.Table;
import io.ladle.settings.Values;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.CTabItem;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.PaletteData;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Label;

/** The tabs of any form, and the values in them. Only what the user edits changes. */
final class FormPanel {
  final CTabFolder folder;

  private final Toolkit ui;
  private final Form form;
  private final Map<String, ItemView> views = new LinkedHashMap<>();
  private final Map<CTabItem, List<Item>> tabs = new LinkedHashMap<>();
  private final Map<CTabItem, Label> idleNotes = new HashMap<>();
  private final Image faultMark;
  private Values values;
  private boolean loading;

  FormPanel(Toolkit ui, Composite parent, Form form, Values initial) {
    this.ui = ui;
    this.form = form;
    this.values = initial;
    folder = ui.tabs(parent);
    faultMark = dot(folder.getDisplay());
    folder.addListener(SWT.Dispose, event -> faultMark.dispose());
    int labelWidth = labelWidth(ui, folder, form);
    form.tabs().forEach((title, items) -> addTab(title, items, labelWidth));
    folder.setSelection(0);
    for (Item item : form.items()) {
      if (item instanceof Setting) {
        SettingButtons.add(ui, this, (Setting<?>) item, (SettingView) view(item));
      }
    }
    setValues(initial);
    // With some room for settings and notes that may yet appear.
    ((GridData) folder.getLayoutData()).heightHint = tallestPage() + 70;
  }

  /** The room that labels take, the same on every tab so that fields line up. */
  static int labelWidth(Toolkit ui, Control control, Form form) {
    GC measure = new GC(control);
    int widest = measure.textExtent("0".repeat(20)).x;
    for (Item item : form.items()) {
      if (item instanceof Setting) {
        widest = Math.max(widest, measure.textExtent(ui.words.of(item.label())).x);
      }
    }
    measure.dispose();
    return widest + 2 * Toolkit.GAP;
  }

  Form form() {
    return form;
  }

  Values values() {
    return values;
  }

  Config draft() {
    return form.draft(values, ui.design.environment());
  }

  /** Shows these values in place of the present ones. */
  void setValues(Values changed) {
    load(changed);
    refresh();
  }

  ItemView view(Item item) {
    return requireNonNull(views.get(item.key()), item.key());
  }

  void offerFields(List<String> names) {
    loading = true;
    views.values().forEach(view -> view.offerFields(names));
    load(values);
  }

  /** Fills the drop-down list of one setting. */
  void offerChoices(Setting<?> setting, List<String> choices) {
    loading = true;
    ((SettingView) view(setting)).input.offer(choices);
    load(values);
  }

  /** Turns to the item's tab and puts the cursor in it. */
  void reveal(Item item) {
    tabs.forEach((tab, items) -> {
      if (items.stream().anyMatch(other -> other.key().equals(item.key()))) {
        folder.setSelection(tab);
      }
    });
    view(item).focus();
  }

  private void addTab(String title, List<Item> items, int labelWidth) {
    ScrolledComposite scroller = ui.styled(new ScrolledComposite(folder, SWT.V_SCROLL));
    Composite page = ui.grid(scroller, 2);
    page.setLayout(Toolkit.layout(2, 2 * Toolkit.GAP));
    scroller.setContent(page);
    scroller.setExpandHorizontal(true);
    scroller.setExpandVertical(true);
    scroller.setShowFocusedControl(true);
    CTabItem tab = new CTabItem(folder, SWT.NONE);
    tab.setText(" " + ui.words.of(title) + " ");
    tab.setControl(scroller);
    tabs.put(tab, items);
    scroller.addListener(SWT.Resize, event -> layOut(tab));
    Label idle =
        ui.label(page, ui.words.of("Nothing on this tab applies to the present settings."));
    idle.setLayoutData(new GridData(SWT.CENTER, SWT.CENTER, true, true, 2, 1));
    Toolkit.setShown(idle, false);
    idleNotes.put(tab, idle);
    for (Item item : items) {
      views.put(item.key(), newView(page, item, labelWidth));
    }
  }

  private ItemView newView(Composite page, Item item, int labelWidth) {
    if (item instanceof Table) {
      Table table = (Table) item;
      return new TableView(ui, page, table, rows -> edited(values.withRows(table, rows)));
    }
    Setting<?> setting = (Setting<?>) item;
    return new SettingView(
        ui, page, setting, labelWidth, text -> edited(values.with(setting, text)));
  }

  private void load(Values loaded) {
    values = loaded;
    loading = true;
    views.values().forEach(view -> view.load(loaded));
    loading = false;
  }

  private void edited(Values changed) {
    if (!loading) {
      values = changed;
      refresh();
    }
  }

  private void refresh() {
    Config draft = draft();
    tabs.forEach((tab, items) -> {
      boolean idle = items.stream().noneMatch(draft::isShown);
      boolean resized = Toolkit.setShown(requireNonNull(idleNotes.get(tab)), idle);
      boolean faulty = false;
      for (Item item : items) {
        List<Problem> problems =
            draft.problems().stream()
                .filter(problem -> problem.item().key().equals(item.key()))
                .collect(toList());
        resized |= view(item).refresh(draft, problems);
        faulty |= !problems.stream().allMatch(Problem::isUnsetVariable);
      }
      tab.setImage(faulty ? faultMark : null);
      if (resized) {
        layOut(tab);
      }
    });
  }

  private static void layOut(CTabItem tab) {
    ScrolledComposite scroller = (ScrolledComposite) tab.getControl();
    scroller.setMinHeight(pageHeight(tab, Math.max(300, scroller.getClientArea().width)));
    ((Composite) scroller.getContent()).layout(true, true);
  }

  private int tallestPage() {
    return tabs.keySet().stream().mapToInt(tab -> pageHeight(tab, 800)).max().orElse(0);
  }

  private static int pageHeight(CTabItem tab, int width) {
    return ((ScrolledComposite) tab.getControl()).getContent().computeSize(width, SWT.DEFAULT).y;
  }

  /** The red dot on a tab that holds a bad value. */
  private static Image dot(Display display) {
    int size = 9;
    ImageData dot = new ImageData(size, size, 24, new PaletteData(0xff0000, 0xff00, 0xff));
    for (int x = 0; x < size; x++) {
      for (int y = 0; y < size; y++) {
        double inside = size / 2.0 - Math.hypot(x - (size - 1) / 2.0, y - (size - 1) / 2.0);
        dot.setPixel(x, y, 0xd03030);
        dot.setAlpha(x, y, (int) (255 * Math.max(0, Math.min(1, inside))));
      }
    }
    return new Image(display, dot);
  }
}
