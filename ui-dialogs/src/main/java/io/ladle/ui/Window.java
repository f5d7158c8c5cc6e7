package io.ladle.ui;

import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;

/** A modal window: a body, and under it a row of buttons, centred as the hosts have them. */
final class Window {
  /** With its title bar, the window still fits a screen of 1366x768 that has a task bar. */
  static final int MAX_HEIGHT = 690;

  final Shell shell;
  final Composite body;

  private final Toolkit ui;
  private final Composite footer;
  private final Composite buttons;

  Window(Toolkit ui, Shell parent, String title) {
    this.ui = ui;
    shell =
        ui.styled(new Shell(parent, SWT.DIALOG_TRIM | SWT.RESIZE | SWT.MAX | SWT.PRIMARY_MODAL));
    shell.setText(title);
    shell.setImage(ui.host.icon());
    shell.setLayout(Toolkit.layout(1, 2 * Toolkit.GAP));
    body = ui.grid(shell, 1);
    body.setLayoutData(Toolkit.filling());
    footer = ui.grid(shell, 1);
    buttons = ui.grid(footer, 0);
    buttons.setLayoutData(new GridData(SWT.CENTER, SWT.CENTER, true, false));
    ((GridLayout) buttons.getLayout()).makeColumnsEqualWidth = true;
  }

  Button button(String text, Runnable action) {
    ((GridLayout) buttons.getLayout()).numColumns++;
    return ui.button(buttons, text, action);
  }

  /** The button that Enter presses. */
  Button okButton(Runnable action) {
    Button ok = button(ui.words.of("&OK"), action);
    shell.setDefaultButton(ok);
    // On GTK 3, Enter in a text field does not reach the default button.
    Display display = shell.getDisplay();
    Listener enter =
        event -> {
          if (event.widget instanceof Text && isOutsideTables((Text) event.widget)) {
            display.asyncExec(() -> {
              if (!ok.isDisposed() && ok.isEnabled()) {
                action.run();
              }
            });
          }
        };
    display.addFilter(SWT.DefaultSelection, enter);
    shell.addListener(SWT.Dispose, event -> display.removeFilter(SWT.DefaultSelection, enter));
    return ok;
  }

  /** Whether the control is in this window, and is not a cell, where Enter only ends the edit. */
  private boolean isOutsideTables(Control control) {
    if (control instanceof Shell || control instanceof org.eclipse.swt.widgets.Table) {
      return control.equals(shell);
    }
    return isOutsideTables(control.getParent());
  }

  void cancelButton() {
    button(ui.words.of("&Cancel"), this::close);
  }

  void closeButton() {
    button(ui.words.of("&Close"), this::close);
  }

  void helpButton(Runnable action) {
    ((GridLayout) footer.getLayout()).numColumns++;
    ui.button(footer, ui.words.of("&Help"), action).moveAbove(buttons);
  }

  /** Shows the window over its parent, and returns at once. Sizes are in widths of a digit. */
  void open(int columns, int lines) {
    GC measure = new GC(shell);
    Point digit = measure.textExtent("0");
    measure.dispose();
    // The limit grows with the font, as it does on a screen whose system scales text.
    int limit = Math.max(MAX_HEIGHT, digit.y * 36);
    int width = columns * Math.max(digit.x, 7);
    int height = Math.max(lines * digit.y, shell.computeSize(width, SWT.DEFAULT).y);
    Rectangle screen = shell.getParent().getMonitor().getClientArea();
    width = Math.min(width, screen.width);
    height = Math.min(Math.min(height, limit), screen.height);
    Rectangle over = shell.getParent().getBounds();
    shell.setBounds(
        within(over.x + (over.width - width) / 2, screen.x, screen.x + screen.width - width),
        within(over.y + (over.height - height) / 2, screen.y, screen.y + screen.height - height),
        width,
        height);
    shell.setMinimumSize(width / 2, height / 2);
    shell.open();
  }

  void close() {
    shell.dispose();
  }

  /** Runs the event loop until the window is gone. */
  void awaitClose() {
    while (!shell.isDisposed()) {
      Display display = shell.getDisplay();
      if (!display.readAndDispatch() && !shell.isDisposed()) {
        display.sleep();
      }
    }
  }

  private static int within(int value, int min, int max) {
    return Math.max(min, Math.min(value, max));
  }
}
