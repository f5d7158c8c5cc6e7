package io.ladle.ui;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.entries.HttpDownload;
import io.ladle.settings.Values;
import java.nio.file.Path;
import org.eclipse.swt.SWT;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The header table of the HTTP download's dialog. */
class HeaderMaskingTest {
  @Test
  void masksValuesOfNonStandardHeaders(@TempDir Path directory) {
    try (User user = new User(directory)) {
      user.open(new HttpDownload(), Values.EMPTY);
      user.addRow("headers", "X-Signature", "hunter2");
      user.addRow("headers", "Accept", "text/csv");

      assertThat(user.rows()).containsExactly("1|X-Signature|••••••••", "2|Accept|text/csv");
      assertThat(user.clickCell("headers", 0, 1).getStyle() & SWT.PASSWORD).isNotZero();
    }
  }
}
