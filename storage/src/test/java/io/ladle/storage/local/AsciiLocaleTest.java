package io.ladle.storage.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.storage.Entry;
import io.ladle.storage.ListingFilter;
import io.ladle.storage.Location;
import io.ladle.storage.Store;
import io.ladle.storage.Upload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kitchen under cron has no locale, and Java then takes file names for ASCII. */
class AsciiLocaleTest {
  @Test
  void chineseNamesAreWrittenAndReadAsUtf8(@TempDir Path folder) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder child =
        new ProcessBuilder(
            java,
            "-cp",
            System.getProperty("java.class.path"),
            AsciiLocaleTest.class.getName(),
            folder.toString());
    child.environment().put("LC_ALL", "C");
    Process process = child.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);

    assertThat(process.waitFor()).as(output).isZero();
    assertThat(output).isEqualTo("月/报表 1.csv: text");
    assertThat(folder.resolve("月/报表 1.csv")).hasContent("text");
  }

  public static void main(String[] arguments) throws IOException {
    Location file = LocalStore.locate(arguments[0] + "/月").child("报表 1.csv");
    try (Upload upload = file.store().create(file.path(), Upload.Options.REPLACE)) {
      upload.out().write("text".getBytes(UTF_8));
      upload.commit();
    }
    try (Stream<Entry> files = file.store().list(arguments[0], ListingFilter.ALL)) {
      for (Entry found : files.toList()) {
        System.out.write((found.relativePath() + ": ").getBytes(UTF_8));
        file.store().open(found, 0, Store.TO_END).transferTo(System.out);
      }
    }
    System.out.flush();
  }
}
