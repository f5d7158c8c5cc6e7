package io.ladle.assembly.probe;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;

/**
 * Opens the dialogs of a job and a transformation as the host's GUI does, in a JVM of its own, and
 * prints what came of each. In each dialog it adds "!" to the name, and changes "before" to
 * "after".
 */
public abstract class DialogProbe {
  protected final Display display = new Display();
  protected final Shell parent = new Shell(display);

  protected abstract void editAll(String job, String transformation) throws Exception;

  protected final void serve() {
    try {
      editAll(System.getenv("JOB"), System.getenv("TRANSFORMATION"));
      System.exit(0);
    } catch (Throwable failure) {
      failure.printStackTrace(System.out);
      System.exit(1);
    }
  }

  /**
   * @param open runs the dialog until it closes, and gives the name that the host gets from it
   * @param xml gives what the host would save
   */
  protected final void edit(Callable<String> open, Callable<String> xml) throws Exception {
    StringBuilder title = new StringBuilder();
    display.asyncExec(() -> {
      Shell dialog = parent.getShells()[0];
      title.append(dialog.getText());
      List<Text> texts = all(dialog, Text.class);
      texts.get(0).append("!");
      texts.stream()
          .filter(text -> text.getText().equals("before"))
          .forEach(text -> text.setText("after"));
      Button ok = dialog.getDefaultButton();
      ok.notifyListeners(SWT.Selection, new Event());
    });
    String name = open.call();
    System.out.println("EDITED " + title + " | " + name + " | " + xml.call().contains(">after<"));
  }

  private static <T> List<T> all(Control control, Class<T> type) {
    List<T> found = new ArrayList<>();
    if (type.isInstance(control)) {
      found.add(type.cast(control));
    } else if (control instanceof Composite) {
      for (Control child : ((Composite) control).getChildren()) {
        found.addAll(all(child, type));
      }
    }
    return found;
  }
}
