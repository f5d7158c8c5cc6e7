package io.ladle.steps;

import io.ladle.pipeline.Run;
import io.ladle.pipeline.testing.TestHops;
import io.ladle.pipeline.testing.TestRun;
import io.ladle.settings.Values;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs Get fields and the HDFS input step on local archives, workbooks and columnar files. */
@Timeout(120)
abstract class BinaryInputTestBase {
  @TempDir Path directory;
  @TempDir Path home;
  private final TimeZone originalTimeZone = TimeZone.getDefault();

  @AfterEach
  void restoreTimeZone() {
    TimeZone.setDefault(originalTimeZone);
  }

  static void setJvmTimeZone(String id) {
    TimeZone.setDefault(TimeZone.getTimeZone(id));
  }

  Path copyResource(String name) throws IOException {
    try (InputStream in = BinaryInputTestBase.class.getResourceAsStream("binary/" + name)) {
      return writeFile(name, in.readAllBytes());
    }
  }

  Path writeFile(String name, byte[] content) throws IOException {
    return Files.write(directory.resolve(name), content);
  }

  static Values createSettings(Path file, String... settings) {
    return Values.of(settings).with("path", file.toString());
  }

  /** Returns the settings with what Get fields proposes. */
  Values getFields(Values settings) throws IOException {
    HdfsInput step = new HdfsInput();
    Run run = new TestRun(home).run();
    return step.describe(step.form().draft(settings, run.environment()), run).applyTo(settings);
  }

  /** Returns the settings with a String field for each of these columns. */
  static Values withStringFields(Values settings, String... names) {
    return settings.withRows(
        "fields", List.of(names).stream().map(name -> Values.of("name", name)).toList());
  }

  List<List<Object>> readRows(Values settings) throws IOException {
    HdfsInput step = new HdfsInput();
    TestRun run = new TestRun(home);
    int fieldCount = step.columns(step.form().draft(settings, run.run().environment())).size();
    return run.run(step, settings, new TestHops()).rows(fieldCount);
  }

  List<List<Object>> readProposedRows(Path file, String... settings) throws IOException {
    return readRows(getFields(createSettings(file, settings)));
  }
}
