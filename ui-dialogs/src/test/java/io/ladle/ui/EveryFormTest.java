package io.ladle.ui;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.fixtures.Xvfb;
import io.ladle.pipeline.Component;
import io.ladle.settings.Config;
import io.ladle.settings.Editor;
import io.ladle.settings.Environment;
import io.ladle.settings.Form;
import io.ladle.settings.Item;
import io.ladle.settings.Setting;
import io.ladle.settings.Table;
import io.ladle.settings.Values;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.CTabItem;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What must hold for each real form. */
class EveryFormTest {
  private static final String FORMS = "io.ladle.ui.AllForms#all";

  @AutoClose private User user;

  @BeforeEach
  void sitDown(@TempDir Path folder) {
    user = new User(folder);
  }

  @ParameterizedTest
  @MethodSource(FORMS)
  void okWithoutEditsChangesNothingAndCancelDiscards(Component component) {
    Form form = component.form();
    user.open(component, Values.EMPTY);
    assertThat(user.ok()).isNull();

    user.open(component, Values.EMPTY);
    Setting<?> first = settings(form).get(0);
    user.type(first.key(), "${EDITED}");
    user.cancel();
    assertThat(user.saved).isNull();
  }

  @ParameterizedTest
  @MethodSource(FORMS)
  void everySettingCanBeReachedAndSurvives(Component component) {
    Form form = component.form();
    user.open(component, Values.EMPTY);
    Values expected = Values.EMPTY;
    for (Item item : form.items()) {
      for (Map.Entry<Setting<?>, String> step : wayTo(item, form, expected)) {
        user.type(step.getKey().key(), step.getValue());
        expected = expected.with(step.getKey(), step.getValue());
      }
      if (item instanceof Table table) {
        List<Setting<?>> columns = table.columns();
        user.addRow(item.key(), columns.stream().map(this::otherText).toArray(String[]::new));
        Values row = Values.EMPTY;
        for (Setting<?> column : columns) {
          row = row.with(column, otherText(column));
        }
        expected = expected.withRows(table, List.of(row));
      } else {
        user.type(item.key(), otherText((Setting<?>) item));
        expected = expected.with((Setting<?>) item, otherText((Setting<?>) item));
      }
    }
    Values saved = user.ok();
    assertThat(saved).isEqualTo(expected);

    user.open(component, saved);
    for (Setting<?> setting : settings(form)) {
      assertThat(user.sees(setting.key())).as(setting.key()).isEqualTo(shows(setting, form, saved));
      if (user.sees(setting.key())) {
        assertThat(user.read(setting.key())).as(setting.key()).isEqualTo(saved.text(setting));
      }
    }
    assertThat(user.ok()).as("OK without edits, on a form that is filled in").isNull();
  }

  @ParameterizedTest
  @MethodSource(FORMS)
  void eachTabFitsASmallScreenInBothLanguages(Component component) {
    // The default format has the most settings; each other choice adds its own.
    Values crowded = Values.EMPTY;
    for (Setting<?> setting : settings(component.form())) {
      if (setting.editor() == Editor.CHOICE && !setting.key().equals("format")) {
        crowded = crowded.with(setting, otherText(setting));
      }
    }
    for (Locale locale : List.of(Locale.ENGLISH, Locale.SIMPLIFIED_CHINESE)) {
      user.host.locale = locale;
      user.open(component, crowded);
      assertThat(user.window().getSize().x).isLessThanOrEqualTo(Xvfb.WIDTH);
      assertThat(user.window().getSize().y).isLessThanOrEqualTo(Window.MAX_HEIGHT);
      CTabFolder folder = user.widgets(CTabFolder.class).get(0);
      for (CTabItem tab : folder.getItems()) {
        folder.setSelection(tab);
        user.settle();
        assertNothingIsCut(tab);
      }
      user.window().dispose();
    }
  }

  private void assertNothingIsCut(CTabItem tab) {
    ScrolledComposite scroller = (ScrolledComposite) tab.getControl();
    assertThat(tab.isShowing()).as(tab.getText()).isTrue();
    assertThat(scroller.getMinHeight())
        .as("the height of " + tab.getText())
        .isBetween(1, scroller.getClientArea().height);
    for (Control control : user.widgets(Control.class)) {
      if (control instanceof Button
          || (control instanceof Label && (control.getStyle() & SWT.WRAP) == 0)) {
        Rectangle bounds = control.getBounds();
        assertThat(bounds.width)
            .as("the width of " + control)
            .isGreaterThanOrEqualTo(control.computeSize(SWT.DEFAULT, SWT.DEFAULT).x);
        assertThat(bounds.x + bounds.width)
            .as("the right edge of " + control)
            .isLessThanOrEqualTo(control.getParent().getSize().x);
      }
    }
  }

  /** The shortest series of edits, without variables, after which the item is on show. */
  private List<Map.Entry<Setting<?>, String>> wayTo(Item item, Form form, Values from) {
    Map<Values, List<Map.Entry<Setting<?>, String>>> ways = new HashMap<>(Map.of(from, List.of()));
    Deque<Values> open = new ArrayDeque<>(List.of(from));
    while (!shows(item, form, open.getFirst())) {
      Values values = open.removeFirst();
      Config draft = form.draft(values, Environment.of(Map.of()));
      for (Setting<?> setting : settings(form)) {
        if (!draft.isShown(setting) || !steers(setting, item, form)) {
          continue;
        }
        for (String text : texts(setting)) {
          List<Map.Entry<Setting<?>, String>> way = new ArrayList<>(ways.get(values));
          way.add(Map.entry(setting, text));
          if (ways.putIfAbsent(values.with(setting, text), way) == null) {
            open.add(values.with(setting, text));
          }
        }
      }
      assertThat(open).as("ways to " + item).isNotEmpty();
    }
    return ways.get(open.getFirst());
  }

  private static boolean steers(Setting<?> setting, Item item, Form form) {
    String rule = item.shownWhen().toString();
    return settings(form).stream()
        .filter(named -> !named.key().equals(item.key()) && rule.contains("`" + named.key() + "` "))
        .anyMatch(named -> named.equals(setting) || steers(setting, named, form));
  }

  private List<String> texts(Setting<?> setting) {
    return setting.editor() == Editor.CHOICE ? setting.choices() : List.of("", otherText(setting));
  }

  /** Any text but the default. */
  private String otherText(Setting<?> setting) {
    return switch (setting.editor()) {
      case FLAG -> setting.defaultText().equals("Y") ? "N" : "Y";
      case CHOICE ->
          setting.choices().stream()
              .filter(choice -> !choice.equals(setting.defaultText()))
              .findFirst()
              .orElseThrow();
      default -> "my-" + setting.key().replace('_', '-');
    };
  }

  private static boolean shows(Item item, Form form, Values values) {
    return form.draft(values, Environment.of(Map.of())).isShown(item);
  }

  private static List<Setting<?>> settings(Form form) {
    return form.items().stream()
        .filter(Setting.class::isInstance)
        .<Setting<?>>map(item -> (Setting<?>) item)
        .toList();
  }
}
