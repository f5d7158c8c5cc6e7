package io.ladle.ui;

import io.ladle.pipeline.Run;
import io.ladle.storage.Cancellation;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.eclipse.swt.custom.CCombo;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;

/** What Spoon or Hop's GUI lends to a dialog. */
public interface Host {
  /** The language of the host's own windows. */
  Locale locale();

  /** Gives one control the host's font and colours. */
  void setLook(Control control);

  /**
   * A text field that offers variables. It may lie in a wrapper, which is then the parent's child.
   * With {@code SWT.PASSWORD} its tooltip must not show its value.
   */
  Text newText(Composite parent, int style, String tooltip);

  /** A drop-down list that takes any text and offers variables. It too may lie in a wrapper. */
  CCombo newCombo(Composite parent, String tooltip);

  /** The component's icon, which stays the host's to dispose of. */
  @Nullable Image icon();

  /** The variables, data sources and file systems for one action of a dialog. */
  Run newRun(Cancellation cancellation);

  /** The names of the incoming fields. It may ask a database, so it is called in the background. */
  default List<String> incomingFields() throws IOException {
    return List.of();
  }

  /** Returns the names of the job entries that have a hop to this one, except the Start entry. */
  default List<String> getPrecedingEntryNames() {
    return List.of();
  }
}
