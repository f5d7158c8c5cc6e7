package io.ladle.ui;

import io.ladle.settings.Setting;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.function.Consumer;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;

/** Shows a new random key once, since its field masks it and its owner must keep a copy. */
final class KeyDialog {
  private static final SecureRandom RANDOM = new SecureRandom();

  private KeyDialog() {}

  static void open(
      Toolkit ui, Shell parent, Setting<?> setting, boolean replaces, Consumer<String> onOk) {
    int digits = setting.hexDigits();
    String key = String.format("%0" + digits + "x", new BigInteger(4 * digits, RANDOM));
    Window window = new Window(ui, parent, ui.words.of(setting.label()));
    ui.paragraph(
        window.body,
        ui.words.of("Keep a copy in a safe place: without it, nobody can read the files."));
    Text shown = ui.plainText(window.body, key);
    shown.setEditable(false);
    if (replaces) {
      new Note(ui, window.body)
          .show(ui.words.of("OK replaces the present value, which older files still need."), true);
    }
    window.okButton(() -> {
      window.close();
      onOk.accept(key);
    });
    window.button(
        ui.words.of("Copy"),
        () -> {
          shown.selectAll();
          shown.copy();
        });
    window.cancelButton();
    window.open(76, 0);
  }
}
