package io.ladle.ui;

import io.ladle.pipeline.Component;
import io.ladle.pipeline.Task;
import io.ladle.settings.Form;
import io.ladle.settings.Setting;
import io.ladle.settings.Values;
import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;

/** The dialog of any step or job entry. */
public final class ComponentDialog {
  /** What the host calls the component. */
  public enum Kind {
    STEP("Step name"),
    JOB_ENTRY("Job entry name"),
    TRANSFORM("Transform name"),
    ACTION("Action name");

    final String nameLabel;

    Kind(String nameLabel) {
      this.nameLabel = nameLabel;
    }
  }

  /** Takes the new name and values. */
  public interface Changes {
    void apply(String name, Values values);
  }

  private final Window window;
  private boolean accepted;

  /**
   * Opens the dialog and returns at once.
   *
   * @param changes called on OK, and only if the user has changed something
   */
  public ComponentDialog(
      Host host,
      Shell parent,
      Kind kind,
      Component component,
      String name,
      Values values,
      Changes changes) {
    Toolkit ui = new Toolkit(host);
    Form form = component.form();
    window = new Window(ui, parent, ui.words.of(form.title()));
    Text nameField = addNameField(ui, window.body, form, kind, name);
    FormPanel panel = new FormPanel(ui, window.body, form, values);
    if (component instanceof Task) {
      ((Task) component)
          .getSourceEntrySetting()
          .ifPresent(setting -> proposeEntries(panel, setting, host.getPrecedingEntryNames()));
    }
    window.helpButton(() -> HelpDialog.open(ui, window.shell, form));
    // Bad values are kept: injection or the run's variables may yet mend them.
    Button ok =
        window.okButton(() -> {
          String newName = nameField.getText();
          accepted = true;
          window.close();
          if (!newName.equals(name) || !panel.values().equals(values)) {
            changes.apply(newName, panel.values());
          }
        });
    nameField.addListener(SWT.Modify, event -> ok.setEnabled(!nameField.getText().isBlank()));
    ComponentButtons.add(ui, window, panel, component);
    window.cancelButton();
    window.open(106, 30);
    nameField.selectAll();
    nameField.setFocus();
    // Without the list, a field's name can still be typed.
    Background.start(
        host, window.shell, run -> host.incomingFields(), panel::offerFields, failure -> {});
  }

  /** Runs the event loop until the dialog closes, and says whether that was by OK. */
  public boolean await() {
    window.awaitClose();
    return accepted;
  }

  public Shell shell() {
    return window.shell;
  }

  /** Only a new entry is prefilled, so that opening a dialog does not change an existing job. */
  private static void proposeEntries(
      FormPanel panel, Setting<String> setting, List<String> entryNames) {
    panel.offerChoices(setting, entryNames);
    Values values = panel.values();
    boolean isNew =
        panel.form().items().stream()
            .filter(Setting.class::isInstance)
            .map(item -> (Setting<?>) item)
            .allMatch(item -> values.text(item).equals(item.defaultText()));
    if (isNew && entryNames.size() == 1) {
      panel.setValues(values.with(setting, entryNames.get(0)));
    }
  }

  private static Text addNameField(
      Toolkit ui, Composite parent, Form form, Kind kind, String name) {
    Composite head = ui.grid(parent, 2);
    GridLayout layout = (GridLayout) head.getLayout();
    // In line with the fields, which lie inside the tabs' border and margin.
    layout.marginWidth = 2 * Toolkit.GAP + 3;
    layout.marginBottom = Toolkit.GAP;
    Label label = ui.label(head, ui.words.of(kind.nameLabel));
    label.setAlignment(SWT.RIGHT);
    label.setLayoutData(new GridData(FormPanel.labelWidth(ui, head, form), SWT.DEFAULT));
    return ui.plainText(head, name);
  }
}
