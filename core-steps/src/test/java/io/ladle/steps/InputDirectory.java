package io.ladle.steps;

import static io.ladle.steps.Inputs.column;
import static io.ladle.steps.Inputs.idAndName;
import static io.ladle.steps.Inputs.lines;
import static java.util.stream.Collectors.joining;

import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import io.ladle.pipeline.testing.TestHops;
import io.ladle.pipeline.testing.TestRun;
import io.ladle.pipeline.testing.TestTarget;
import io.ladle.pipeline.testing.TestTarget.Kind;
import io.ladle.settings.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A new directory in a real store, and an input step that reads from it. */
final class InputDirectory {
  private final Path home;
  private final TestTarget target;

  InputDirectory(Kind kind, Path home) throws IOException {
    this.home = home;
    this.target = new TestTarget(kind, home);
  }

  String resolvePath(String relativePath) {
    return target.directory + "/" + relativePath;
  }

  void putFile(String relativePath, byte[] content) throws IOException {
    target.put(relativePath, content);
  }

  /** Writes a CSV file whose only row has this id. */
  void putRow(String relativePath, int id) throws IOException {
    putFile(relativePath, lines(id, id + 1));
  }

  /** Returns the settings that read id and name from these patterns, which are joined by |. */
  Values createValues(String patterns, String... settings) {
    return idAndName(settings)
        .with("datasource", target.dataSource)
        .with(
            "path", Stream.of(patterns.split("\\|")).map(this::resolvePath).collect(joining("|")));
  }

  TestHops runStep(Values values, TestHops hops) throws IOException {
    return new TestRun(home).run(new OssInput(), values, hops);
  }

  List<Object> readIds(String patterns, String... settings) throws IOException {
    return column(runStep(createValues(patterns, settings), new TestHops()).written, 0);
  }

  /** Returns the names that the list or binary format reads. */
  List<Object> readFileNames(String patterns, String format) throws IOException {
    Values values = createValues(patterns, "format", format).withRows("fields", List.of());
    return column(runStep(values, new TestHops()).written, 0);
  }

  /** Reads with path_field, from one incoming row for each path. */
  List<Object> readIdsByPathField(String... relativePaths) throws IOException {
    TestHops hops =
        new TestHops(
            List.of(new Column("file", ColumnType.STRING)),
            Stream.of(relativePaths).map(path -> new Object[] {resolvePath(path)}).iterator());
    return column(runStep(createValues("", "path_field", "file"), hops).written, 1);
  }
}
