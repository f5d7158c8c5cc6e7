package io.ladle.steps;

import static io.ladle.steps.Inputs.idAndName;
import static io.ladle.steps.Inputs.lines;
import static io.ladle.steps.Inputs.range;
import static io.ladle.steps.Inputs.zip;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.fixtures.files.TableFile;
import io.ladle.fixtures.hdfs.TestHdfs;
import io.ladle.fixtures.http.TestHttpServer;
import io.ladle.pipeline.Run;
import io.ladle.pipeline.testing.TestHops;
import io.ladle.pipeline.testing.TestRun;
import io.ladle.pipeline.testing.TestTarget.Kind;
import io.ladle.settings.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Tables whose transaction log decides which files are current. */
@Timeout(120)
class TableFormatsTest {
  @TempDir Path home;

  private static void assertRejected(InputDirectory directory, Values values, String format) {
    TestHops hops = new TestHops();
    assertThatThrownBy(() -> directory.runStep(values, hops))
        .hasMessageContainingAll(format, "(on_transaction_log)");
    assertThat(hops.written).isEmpty();
  }

  private Path getDeltaTable() throws Exception {
    return Path.of(getClass().getResource("/delta-table").toURI());
  }

  @Test
  void rejectsDeltaTableInRunPreviewAndGetFields() throws Exception {
    OssInput step = new OssInput();
    Values values = idAndName("path", getDeltaTable().toString(), "format", "parquet");
    Run run = new TestRun(home).run();

    assertThatThrownBy(() -> new TestRun(home).run(step, values, new TestHops()))
        .hasMessageContainingAll("part-0.parquet", "Delta Lake", "_delta_log");
    assertThatThrownBy(() -> step.preview(step.form().draft(values, run.environment()), run, 5))
        .hasMessageContaining("Delta Lake");
    assertThatThrownBy(() -> step.describe(step.form().draft(values, run.environment()), run))
        .hasMessageContaining("Delta Lake");
  }

  @ParameterizedTest
  @EnumSource(Kind.class)
  void rejectsRootPartitionPatternAndFile(Kind kind) throws IOException {
    String[][] tables = {
      {"Delta Lake", "_delta_log/00000000000000000000.json", "dt=1"},
      {"Hudi", ".hoodie/hoodie.properties", "2027/01"},
      {"Iceberg", "metadata/00001-5fc33466-9cd7.metadata.json", "data/dt=1"},
      {"Iceberg", "metadata/v1.metadata.json", "dt=1"},
      {"Spark Structured Streaming", "_spark_metadata/0", "dt=1"}
    };
    for (String[] table : tables) {
      InputDirectory directory = new InputDirectory(kind, home);
      directory.putRow("t/" + table[1], 0);
      directory.putRow("t/" + table[2] + "/a.csv", 1);
      directory.putRow("t2/a.csv", 2);

      for (String path :
          List.of("t", "t/" + table[2], "*/" + table[2] + "/*.csv", "t/" + table[2] + "/a.csv")) {
        assertRejected(directory, directory.createValues(path), table[0]);
      }
      assertThat(directory.readIds("t*2/")).containsExactly(2L);
    }
  }

  @ParameterizedTest
  @EnumSource(Kind.class)
  void rejectsTableThatFollowsPlainFiles(Kind kind) throws IOException {
    for (String log : List.of("_delta_log/0.json", "metadata/v1.metadata.json")) {
      InputDirectory directory = new InputDirectory(kind, home);
      directory.putRow("a/a.csv", 0);
      // An object store lists this file before the log.
      directory.putRow("b/Day=1/b.csv", 1);
      directory.putRow("b/" + log, 2);

      assertThatThrownBy(() -> directory.readIds(""))
          .hasMessageContainingAll("b.csv belongs to", "(on_transaction_log)");
      assertThat(directory.readIds("*/a.csv")).containsExactly(0L);
    }
  }

  @ParameterizedTest
  @EnumSource(TableFile.class)
  void rejectsBaseBesideOlderDeltaInEveryFormat(TableFile table) throws IOException {
    InputDirectory directory = new InputDirectory(Kind.LOCAL, home);
    Path file = table.write(home, 1);
    directory.putFile("base_0000002/000000_0", Files.readAllBytes(file));
    directory.putFile("delta_0000001_0000001_0000/000000_0", Files.readAllBytes(file));

    assertRejected(directory, directory.createValues("", "format", table.format()), "Hive ACID");
  }

  @ParameterizedTest
  @CsvSource({
    "LOCAL, base_0000002/000000_0, delta_0000001_0000001_0000/000000_0",
    "HDFS, base_0000002/000000_0, delta_0000001_0000001_0000/000000_0",
    "S3, base_0000002/000000_0, delta_0000001_0000001_0000/000000_0",
    "S3, 000000_0, delete_delta_0000001_0000001_0000/bucket_00000",
    "LOCAL, base_0000005/bucket_00000, delete_delta_0000006_0000006_0000/bucket_00000",
    "LOCAL, base_0000005/HIVE_UNION_SUBDIR_1/000000_0, base_0000009_v0000012/000000_0",
    "LOCAL, 000000_0_copy_1, base_0000001/000000_0"
  })
  void rejectsUncompactedHiveAcidPartition(Kind kind, String file, String otherFile)
      throws IOException {
    InputDirectory directory = new InputDirectory(kind, home);
    directory.putRow("dt=1/" + file, 1);
    assertThat(directory.readIds("")).containsExactly(1L);
    directory.putRow("dt=1/" + otherFile, 2);

    for (String path : List.of("", "dt=1/" + file, "dt=1/" + otherFile)) {
      assertRejected(directory, directory.createValues(path), "Hive ACID");
    }
  }

  @Test
  void rejectsPaimonTableLinkIntoTableAndArchivedTable() throws IOException {
    InputDirectory directory = new InputDirectory(Kind.LOCAL, home);
    directory.putRow("paimon/bucket-0/data-7d758485-981d-4b1a-a0c6-d34c3eb254bf-0.csv", 0);
    directory.putRow("t/_delta_log/0.json", 0);
    directory.putRow("t/dt=1/a.csv", 1);
    directory.putRow("plain/a.csv", 2);
    Files.createSymbolicLink(Path.of(directory.resolvePath("latest")), Path.of("t/dt=1"));
    directory.putFile("t.zip", zip("t/_delta_log/0.json", "{}", "t/a.csv", lines(0, 1)));
    directory.putFile(
        "bases.zip", zip("base_0000001/0", lines(0, 1), "base_0000002/0", lines(0, 1)));

    assertRejected(directory, directory.createValues("paimon"), "Paimon");
    assertRejected(directory, directory.createValues("latest"), "Delta Lake");
    assertRejected(directory, directory.createValues("t.zip"), "Delta Lake");
    assertThatThrownBy(() -> directory.readIds("bases.zip")).hasMessageContaining("Hive ACID");
    assertThat(directory.readIds("t/../plain")).containsExactly(2L);
  }

  @Test
  void rejectsArchivedTableWhoseLogIsNotASelectedMember() throws IOException {
    InputDirectory directory = new InputDirectory(Kind.LOCAL, home);
    directory.putFile(
        "t.zip",
        zip(
            "t/dt=1/a.csv",
            lines(0, 1),
            "t/_delta_log/0.json",
            "{}",
            "t/b.csv",
            lines(1, 2),
            "t2/c.csv",
            lines(2, 3)));

    for (String member : List.of("a.csv", "b.csv")) {
      assertThatThrownBy(() -> directory.readIds("t.zip", "members", member))
          .hasMessageContainingAll("Delta Lake", "(on_transaction_log)");
    }
    assertThat(directory.readIds("t.zip", "members", "c.csv")).containsExactly(2L);
  }

  private static byte[] createCommitMarker(String addedName, String removedName) {
    return "{\"added\":[\"%s\"],\"removed\":[\"%s\"]}"
        .formatted(addedName, removedName)
        .getBytes(UTF_8);
  }

  @ParameterizedTest
  @EnumSource(names = {"LOCAL", "S3"})
  void rejectsOnlyUncommittedAndRemovedDatabricksFiles(Kind kind) throws IOException {
    InputDirectory directory = new InputDirectory(kind, home);
    // A vacuum has deleted the markers of transaction 1.
    directory.putRow("part-0-tid-1-a.csv", 1);
    directory.putRow("part-0-tid-2-a.csv", 2);
    directory.putFile("_started_2", new byte[0]);
    assertRejected(directory, directory.createValues("*-2-a.csv"), "_started_2");

    directory.putFile("_committed_2", createCommitMarker("part-0-tid-2-a.csv", "vacuumed.csv"));
    directory.putFile("_started_9", new byte[0]);
    assertThat(directory.readIds("")).containsExactly(1L, 2L);

    // The output of a failed task attempt, and then an overwrite.
    directory.putRow("part-0-tid-2-b.csv", 2);
    assertRejected(directory, directory.createValues("part-0-tid-2-b.csv"), "_committed_2");
    directory.putRow("part-0-tid-3-a.csv", 3);
    directory.putFile(
        "_committed_3", createCommitMarker("part-0-tid-3-a.csv", "part-0-tid-1-a.csv"));
    assertRejected(
        directory, directory.createValues(""), "part-0-tid-1-a.csv is an uncommitted or removed");
    assertThat(directory.readIds("*-tid-3-*")).containsExactly(3L);
    assertThat(directory.readIds("", "on_transaction_log", "ignore"))
        .containsExactly(1L, 2L, 2L, 3L);
  }

  @Test
  void rejectsTruncatedDatabricksCommitAndRemovedFileOfAnotherWriter() throws IOException {
    InputDirectory directory = new InputDirectory(Kind.LOCAL, home);
    directory.putRow("part-0-tid-1-a.csv", 1);
    directory.putFile("_committed_1", "{\"added\":[\"part-0-tid-1-a.csv\"".getBytes(UTF_8));
    assertRejected(directory, directory.createValues(""), "_committed_1");

    directory.putRow("old.csv", 0);
    directory.putFile("_committed_1", createCommitMarker("part-0-tid-1-a.csv", "old.csv"));
    assertThatThrownBy(() -> directory.readIds(""))
        .hasMessageContainingAll("old.csv is an uncommitted or removed", "(on_transaction_log)");
  }

  @Test
  void rejectsHiveDeltaUrlWithoutProbingTheServer() throws IOException {
    try (TestHttpServer server = TestHttpServer.start()) {
      Values values =
          idAndName("urls", server.put("/t/delta_0000001_0000001_0000/000000_0", lines(0, 1)));

      assertThatThrownBy(() -> new TestRun(home).run(new HttpInput(), values, new TestHops()))
          .hasMessageContaining("Hive ACID");
      assertThat(server.calls()).hasSize(1);
    }
  }

  @Test
  void readsTableFilesOnRequest() throws IOException {
    InputDirectory directory = new InputDirectory(Kind.LOCAL, home);
    directory.putRow("_spark_metadata/0", 0);
    directory.putRow("a.csv", 1);

    assertRejected(directory, directory.createValues(""), "Spark");
    assertThat(directory.readIds("", "on_transaction_log", "ignore")).containsExactly(1L);
    assertThat(directory.readIds("_spark_metadata")).containsExactly(0L);
    assertThat(directory.readFileNames("", "list")).containsExactly("a.csv");
    assertThat(directory.readFileNames("", "binary")).containsExactly("a.csv");
  }

  @Test
  void readsDirectoriesThatOnlyResembleTables() throws IOException {
    InputDirectory directory = new InputDirectory(Kind.LOCAL, home);
    directory.putRow("base_20270101/a.csv", 0);
    directory.putRow("data/a.csv", 1);
    directory.putRow("delta_20270101_20270102/a.csv", 2);
    directory.putRow("metadata/report.pdf.metadata.json", 3);

    assertThat(directory.readIds("")).isEqualTo(range(0, 4));
  }

  @Test
  void readsHdfsBaseWhoseParentCannotBeListed() throws IOException {
    TestHdfs hdfs = TestHdfs.shared();
    hdfs.put("/unlistable/base_0000001/000000_0", lines(0, 1));
    hdfs.fileSystem().setPermission(TestHdfs.path("/unlistable"), new FsPermission("711"));
    String table = hdfs.url().replace("//", "//guest@") + "/unlistable";

    assertThatThrownBy(
            () -> new TestRun(home).run(new HdfsInput(), idAndName("path", table), new TestHops()))
        .hasMessageContaining("Permission denied");
    assertThat(
            new TestRun(home)
                .run(new HdfsInput(), idAndName("path", table + "/base_0000001"), new TestHops())
                .rows(1))
        .containsExactly(List.of(0L));
  }

  @Test
  void probesEachAncestorOnceAndToleratesDenial() throws IOException {
    String objects =
        IntStream.range(0, 5)
            .mapToObj("<Contents><Key>in/t/dt=%d/a.csv</Key><Size>9</Size></Contents>"::formatted)
            .collect(joining());
    try (TestHttpServer server = TestHttpServer.start()) {
      server.otherwise(call -> {
        if (call.path().endsWith("a.csv")) {
          call.serve(lines(0, 1));
        } else if (call.target().contains("delimiter")) {
          call.respond(403, "<Error><Code>AccessDenied</Code></Error>".getBytes(UTF_8));
        } else {
          call.respond(
              200, ("<ListBucketResult>" + objects + "</ListBucketResult>").getBytes(UTF_8));
        }
      });
      TestRun run =
          new TestRun(home)
              .dataSource(
                  "lake",
                  "type=oss",
                  "provider=minio",
                  "bucket=b",
                  "access_key=id",
                  "secret_key=secret",
                  "endpoint=" + server.url("/"));

      assertThat(
              run.run(
                      new OssInput(),
                      idAndName("datasource", "lake", "path", "in/t/|in/t/"),
                      new TestHops())
                  .written)
          .hasSize(5);
      // The first file's directory, in/t/, in/ and the root.
      assertThat(server.calls()).filteredOn(call -> call.target().contains("delimiter")).hasSize(4);
    }
  }
}
