package io.ladle.steps;

import io.ladle.formats.Column;
import io.ladle.pipeline.testing.TestHops;
import io.ladle.pipeline.testing.TestRun;
import io.ladle.settings.Config;
import io.ladle.settings.Environment;
import io.ladle.settings.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A new local directory that HDFS input reads and HDFS output writes. */
final class LocalTable {
  final Path directory;
  private final Path home;
  private TestRun lastRun;

  LocalTable(Path parent) throws IOException {
    directory = Files.createTempDirectory(parent, "table");
    home = parent;
  }

  /** Returns a new run, because a run that has failed stays cancelled. */
  TestRun createRun() {
    lastRun = new TestRun(home);
    return lastRun;
  }

  String getLastLog() {
    return lastRun.log();
  }

  /** Returns a row of the fields table, with further alternating keys and values. */
  static Values createField(String name, String type, String... settings) {
    return Values.of(settings).with("name", name).with("type", type);
  }

  static Values withFields(Values settings, Values... fields) {
    return settings.withRows("fields", List.of(fields));
  }

  LocalTable addFile(String name, String text) throws IOException {
    Path file = directory.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
    return this;
  }

  /** Returns the fields that the input step declares to the host. */
  List<Column> getColumns(Values settings) {
    return new HdfsInput().columns(createDraft(settings));
  }

  List<List<Object>> readRows(Values settings) throws IOException {
    TestHops hops = createRun().run(new HdfsInput(), withPath(settings), new TestHops());
    return hops.rows(getColumns(settings).size());
  }

  /** Returns the settings after Get fields. */
  Values inferFields(Values settings) throws IOException {
    return new HdfsInput().describe(createDraft(settings), createRun().run()).applyTo(settings);
  }

  LocalTable writeRows(Values settings, List<Column> columns, List<List<Object>> rows)
      throws IOException {
    createRun()
        .run(
            new HdfsOutput(),
            settings.with("directory", directory.toString()),
            new TestHops(columns, rows.stream().map(List::toArray).iterator()));
    return this;
  }

  String readCsvPart() throws IOException {
    return Files.readString(directory.resolve("part-00000-00000.csv"));
  }

  Values withPath(Values settings) {
    return settings.keys().contains("path")
        ? settings
        : settings.with("path", directory.toString());
  }

  private Config createDraft(Values settings) {
    return new HdfsInput().form().draft(withPath(settings), Environment.of(Map.of()));
  }
}
