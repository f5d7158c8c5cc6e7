package io.ladle.steps;

import io.ladle.pipeline.Run;
import io.ladle.pipeline.testing.TestHops;
import io.ladle.pipeline.testing.TestRun;
import io.ladle.settings.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Runs an input step on text files in one directory. */
final class TextInputFixture {
  private final OssInput step = new OssInput();
  private final Path directory;
  private final Path home;

  TextInputFixture(Path temporaryDirectory) throws IOException {
    directory = Files.createDirectory(temporaryDirectory.resolve("input"));
    home = Files.createDirectory(temporaryDirectory.resolve("home"));
  }

  static List<Object> createRow(Object... values) {
    return Arrays.asList(values);
  }

  Path writeFile(String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text);
  }

  /** Runs the step with an error hop. Without a path, it reads the whole directory. */
  TestHops runStep(Values values) throws IOException {
    TestHops hops = new TestHops().withErrorHop();
    runCopies(values, List.of(hops));
    return hops;
  }

  void runCopies(Values values, List<TestHops> copies) throws IOException {
    new TestRun(home).run(step, addPath(values), copies);
  }

  /** Returns the output fields of each row. A bad record fails the step. */
  List<List<Object>> readRows(Values values) throws IOException {
    return readRows(values, 1);
  }

  /** Returns the rows of all copies in order, with every file split between the copies. */
  List<List<Object>> readRows(Values values, int copyCount) throws IOException {
    List<TestHops> copies = Stream.generate(TestHops::new).limit(copyCount).toList();
    runCopies(values.with("min_split_size", "1"), copies);
    Run run = new TestRun(home).run();
    int width = step.columns(step.form().draft(addPath(values), run.environment())).size();
    return copies.stream().flatMap(hops -> hops.rows(width).stream()).toList();
  }

  /** Returns the settings with the proposals of Get fields applied. */
  Values getFields(String... settings) throws IOException {
    Values values = addPath(Values.of(settings));
    Run run = new TestRun(home).run();
    return step.describe(step.form().draft(values, run.environment()), run).applyTo(values);
  }

  private Values addPath(Values values) {
    return values.keys().contains("path") || values.keys().contains("path_field")
        ? values
        : values.with("path", directory + "/");
  }
}
