package io.ladle.ui;

import io.ladle.settings.Editor;
import io.ladle.settings.Setting;
import io.ladle.settings.Table;
import io.ladle.settings.Values;
import java.util.List;
import java.util.function.BiConsumer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CCombo;
import org.eclipse.swt.custom.TableEditor;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;

/** Edits a table's cells in place. Each keystroke counts at once, so OK never loses the last. */
final class CellEditor {
  private final Toolkit ui;
  private final org.eclipse.swt.widgets.Table grid;
  private final List<Setting<?>> columns;
  private final List<Values> rows;
  private final BiConsumer<Integer, Values> replaceRow;
  private final Runnable addRow;
  private final TableEditor placer;
  private List<String> incomingFields = List.of();

  CellEditor(
      Toolkit ui,
      org.eclipse.swt.widgets.Table grid,
      Table table,
      List<Values> rows,
      BiConsumer<Integer, Values> replaceRow,
      Runnable addRow) {
    this.ui = ui;
    this.grid = grid;
    this.columns = table.columns();
    this.rows = rows;
    this.replaceRow = replaceRow;
    this.addRow = addRow;
    placer = new TableEditor(grid);
    placer.grabHorizontal = true;
    placer.horizontalAlignment = SWT.LEFT;
    grid.addListener(SWT.MouseDown, event -> close());
    grid.addListener(SWT.MouseUp, this::onClick);
    grid.addListener(
        SWT.Traverse,
        event -> {
          if (event.detail == SWT.TRAVERSE_RETURN && grid.getSelectionIndex() >= 0) {
            event.doit = false;
            open(grid.getSelectionIndex(), 0);
          }
        });
    // Losing the focus does not end an edit: the lists of variables and choices take it too.
    Listener elsewhere =
        event -> {
          if (event.widget instanceof Control && isElsewhereInWindow((Control) event.widget)) {
            close();
          }
        };
    Display display = grid.getDisplay();
    display.addFilter(SWT.FocusIn, elsewhere);
    grid.addListener(SWT.Dispose, event -> display.removeFilter(SWT.FocusIn, elsewhere));
  }

  void offerFields(List<String> names) {
    incomingFields = names;
  }

  void open(int row, int column) {
    close();
    Setting<?> setting = columns.get(column);
    Values before = rows.get(row);
    Input input = new Input(ui, grid, setting, setting.isSecret(before), SWT.NONE);
    if (setting.editor() == Editor.FIELD) {
      input.offer(incomingFields);
    }
    input.setText(before.text(setting));
    input.control.addListener(
        SWT.Modify, event -> replaceRow.accept(row, before.with(setting, input.text())));
    input.control.addListener(SWT.Traverse, event -> onTraverse(event, row, column, before));
    grid.setSelection(row);
    grid.showColumn(grid.getColumn(column + 1));
    placer.minimumWidth = input.control instanceof CCombo ? 160 : 0;
    placer.minimumHeight = input.outer.computeSize(SWT.DEFAULT, SWT.DEFAULT).y;
    placer.setEditor(input.outer, grid.getItem(row), column + 1);
    input.control.setFocus();
    if (input.control instanceof Text) {
      ((Text) input.control).selectAll();
    } else {
      CCombo combo = (CCombo) input.control;
      combo.setSelection(new Point(0, combo.getText().length()));
    }
  }

  void close() {
    Control editor = placer.getEditor();
    if (editor != null && !editor.isDisposed()) {
      placer.setEditor(null);
      // SWT would hand the focus to the host's wrapper, which hands it to the list being disposed
      // of.
      if (isInGrid(grid.getDisplay().getFocusControl())) {
        grid.forceFocus();
      }
      editor.dispose();
    }
  }

  private void onClick(Event click) {
    if (click.button != 1 || (click.stateMask & SWT.MODIFIER_MASK) != 0) {
      return;
    }
    TableItem item = grid.getItem(new Point(click.x, click.y));
    if (item == null) {
      addRow.run();
      return;
    }
    for (int column = 0; column < columns.size(); column++) {
      if (item.getBounds(column + 1).contains(click.x, click.y)) {
        open(grid.indexOf(item), column);
      }
    }
  }

  private void onTraverse(Event event, int row, int column, Values before) {
    int cell = row * columns.size() + column;
    Runnable next;
    if (event.detail == SWT.TRAVERSE_TAB_NEXT) {
      next = () -> goTo(cell + 1);
    } else if (event.detail == SWT.TRAVERSE_TAB_PREVIOUS) {
      next = () -> goTo(cell - 1);
    } else if (event.detail == SWT.TRAVERSE_RETURN) {
      next = this::leave;
    } else if (event.detail == SWT.TRAVERSE_ESCAPE) {
      replaceRow.accept(row, before);
      next = this::leave;
    } else {
      return;
    }
    // Uses the key up, so that it neither presses OK nor closes the dialog.
    event.doit = true;
    event.detail = SWT.TRAVERSE_NONE;
    // A control must outlive its own event.
    grid.getDisplay()
        .asyncExec(() -> {
          if (!grid.isDisposed()) {
            next.run();
          }
        });
  }

  private void goTo(int cell) {
    if (cell >= 0 && cell < rows.size() * columns.size()) {
      open(cell / columns.size(), cell % columns.size());
    } else if (cell < 0 || rows.get(rows.size() - 1).equals(Values.EMPTY)) {
      leave();
    } else {
      addRow.run();
    }
  }

  private void leave() {
    grid.forceFocus();
    close();
  }

  private boolean isElsewhereInWindow(Control focused) {
    return !isInGrid(focused)
        && !(focused instanceof Shell)
        && focused.getShell().equals(grid.getShell());
  }

  private boolean isInGrid(@Nullable Control control) {
    return control != null && (control.equals(grid) || isInGrid(control.getParent()));
  }
}
