package io.ladle.assembly;

import static io.ladle.assembly.FileTrees.readTree;
import static io.ladle.launcher.Flow.tags;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.fixtures.hdfs.TestHdfs;
import io.ladle.fixtures.http.TestHttpServer;
import io.ladle.fixtures.s3.TestS3;
import io.ladle.launcher.Flow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;

/** Result files between Ladle's components and the host's own entries. */
class ResultFilesTest {
  @AutoClose private final TestHttpServer server = TestHttpServer.start();
  @TempDir private Path directory;

  ResultFilesTest() throws IOException {}

  @OnEachHost
  void writerUsesEachFilesDataSourceAndSelectsByEntry(Host host) throws Exception {
    String urlList = server.put("/a.csv", "1") + "\n";
    String key = directory.getFileName() + "/urls.txt";
    TestS3.shared().put(key, urlList);
    Flow readList =
        Flow.transformation()
            .ladle(
                "read",
                "LadleOssInput",
                tags("datasource", "lake", "path", key) + StepsTest.fields("0,url,String"))
            .add("rows", "RowsToResult", "");
    Flow job =
        Flow.job()
            .addSubFlow("list", host.write(readList), "")
            .ladle(
                "download",
                "LadleHttpDownload",
                tags("target_datasource", "warehouse", "target", "/" + directory.getFileName()));
    for (String entryName : List.of("", "download", "list")) {
      job.ladle(
          "write " + entryName + ".",
          "LadleHdfsWriter",
          tags("source_entry", entryName, "directory", directory + "/from-" + entryName));
    }

    host.run(job).succeeded();

    assertThat(readTree(directory))
        .isEqualTo(
            Map.of(
                "from-/a.csv",
                "1",
                "from-/urls.txt",
                urlList,
                "from-download/a.csv",
                "1",
                "from-list/urls.txt",
                urlList));
  }

  @OnEachHost
  void unknownSourceEntryIsAnError(Host host) throws Exception {
    Flow job =
        createDownload(tags("target", directory + "/download"), "a.csv")
            .ladle(
                "write",
                "LadleHdfsWriter",
                tags("source_entry", "typo", "source_on_missing", "ignore")
                    + tags("directory", directory + "/out", "marker", "_SUCCESS"));

    assertThat(host.run(job).failed().log()).contains("No entry named \"typo\"", "source_entry");
    assertThat(directory.resolve("out")).doesNotExist();
  }

  @OnEachHost
  void writerKeepsRelativePathsOfDownloads(Host host) throws Exception {
    Path list =
        Files.writeString(
            directory.resolve("list.csv"),
            "region,url\neast,"
                + server.put("/1", "1")
                + "\n\"西 (a,b): 5%\","
                + server.put("/2", "2")
                + "\n");
    Flow job =
        Flow.job()
            .ladle(
                "download",
                "LadleHttpDownload",
                tags("source", "list", "list_file", list.toString())
                    + tags("file_name", "${region}/orders.csv", "target", directory + "/download"))
            .ladle("write", "LadleHdfsWriter", tags("directory", directory + "/out"));

    host.run(job).succeeded();

    assertThat(readTree(directory.resolve("out")))
        .isEqualTo(Map.of("east/orders.csv", "1", "西 (a,b): 5%/orders.csv", "2"));
  }

  @OnEachHost
  void stockEntryRemovesRemoteFilesFromResult(Host host) throws Exception {
    host.assumeStockPlugins();
    String prefix = directory.getFileName().toString();
    Flow job =
        createDownload(tags("target_datasource", "lake", "target", prefix), "a.csv", "b.txt")
            .add(
                "remove",
                "DELETE_RESULT_FILENAMES",
                tags("specify_wildcard", "Y", "wildcard", ".*txt"));

    assertThat(host.run(job).succeeded().texts("result files")).containsExactly("a.csv");
    assertThat(TestS3.shared().list(prefix)).containsExactly(prefix + "/a.csv", prefix + "/b.txt");
  }

  @OnEachHost
  void stockEntryCopiesMovesAndDeletesRemoteFiles(Host host) throws Exception {
    host.assumeStockPlugins();
    String remote = "/" + directory.getFileName();
    Flow job =
        createDownload(
            tags("target_datasource", "warehouse", "target", remote),
            "copy.csv",
            "move.csv",
            "delete.csv");
    for (String action : List.of("copy", "move", "delete")) {
      job.add(
          action,
          "COPY_MOVE_RESULT_FILENAMES",
          tags("action", action, "specify_wildcard", "Y", "wildcard", action + ".csv")
              + tags("destination_folder", directory.toString(), "RemovedSourceFilename", "Y")
              + tags("success_condition", "success_if_no_errors"));
    }

    assertThat(host.run(job).succeeded().texts("result files")).isEmpty();
    assertThat(readTree(directory))
        .isEqualTo(Map.of("copy.csv", "copy.csv", "move.csv", "move.csv"));
    assertThat(TestHdfs.shared().list(remote)).containsExactly(remote + "/copy.csv");
  }

  /** Returns a job that downloads files whose content is their name. */
  private Flow createDownload(String targetSettings, String... names) {
    List<String> urls = Stream.of(names).map(name -> server.put("/" + name, name)).toList();
    return Flow.job()
        .ladle(
            "download",
            "LadleHttpDownload",
            tags("source", "urls", "urls", String.join("|", urls)) + targetSettings);
  }
}
