package io.ladle.entries;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.fixtures.hdfs.TestHdfs;
import io.ladle.pipeline.Outcome;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.LocatedBlock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Permissions and replicas of files that are written to HDFS. */
@Timeout(180)
class HdfsReplacementTest extends DownloadTestBase {
  private static final byte[] CONTENT = random(1, 3_000_000);

  private final String directory = "/" + UUID.randomUUID();

  private interface TemporaryFileAction {
    void accept(String path, LocatedBlock block) throws IOException;
  }

  private Outcome downloadToHdfs(String... urls) throws IOException {
    return download(settings("target", directory, "target_datasource", "hdfs"), urls(urls));
  }

  /** Serves {@link #CONTENT}, and runs {@code action} once the DataNodes have a part of it. */
  private String serveWithPause(TestHdfs hdfs, String name, TemporaryFileAction action) {
    return server.on(
        "/" + name,
        call ->
            call.serve(
                CONTENT.length,
                (offset, length, out) -> {
                  out.write(CONTENT, 0, 2_900_000);
                  out.flush();
                  Optional<String> path = Optional.empty();
                  while (path.isEmpty() || !hasOpenPipeline(hdfs, path.get())) {
                    LockSupport.parkNanos(10_000_000);
                    path = hdfs.list(directory).stream().filter(p -> p.endsWith(".tmp")).findAny();
                  }
                  action.accept(path.get(), getBlocks(hdfs, path.get()).getFirst());
                  out.write(CONTENT, 2_900_000, 100_000);
                },
                List.of()));
  }

  private static boolean hasOpenPipeline(TestHdfs hdfs, String path) throws IOException {
    return getBlocks(hdfs, path).stream()
        .anyMatch(block ->
            hdfs.cluster().getDataNodes().stream()
                .anyMatch(node -> node.getFSDataset().contains(block.getBlock())));
  }

  private static void killOneDataNode(TestHdfs hdfs, LocatedBlock block) {
    hdfs.killDataNode(
        hdfs.cluster().getDataNodes().stream()
            .filter(node -> node.getFSDataset().contains(block.getBlock()))
            .findFirst()
            .orElseThrow()
            .getXferPort());
  }

  private static List<LocatedBlock> getBlocks(TestHdfs hdfs, String path) throws IOException {
    return hdfs.fileSystem().getClient().getLocatedBlocks(path, 0).getLocatedBlocks();
  }

  private String describePermissions(String name) throws IOException {
    DistributedFileSystem admin = TestHdfs.shared().fileSystem();
    FileStatus status = admin.getFileStatus(TestHdfs.path(directory + "/" + name));
    return "%s %s:%s %s"
        .formatted(
            status.getPermission(),
            status.getOwner(),
            status.getGroup(),
            admin.getAclStatus(status.getPath()).getEntries());
  }

  private void createOldFile(String name, String mode) throws IOException {
    String path = directory + "/" + name;
    TestHdfs.shared().put(path, "old");
    TestHdfs.shared().fileSystem().setOwner(TestHdfs.path(path), "ann", "finance");
    TestHdfs.shared().fileSystem().setPermission(TestHdfs.path(path), new FsPermission(mode));
  }

  private void addAclEntry(String path, String entry) throws IOException {
    TestHdfs.shared()
        .fileSystem()
        .modifyAclEntries(TestHdfs.path(path), AclEntry.parseAclSpec(entry, true));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void keepsOwnerGroupModeAndAcl(boolean usesWebHdfs) throws IOException {
    TestHdfs hdfs = TestHdfs.shared();
    run.dataSource("hdfs", "type=hdfs", "default_fs=" + (usesWebHdfs ? hdfs.webUrl() : hdfs.url()));
    createOldFile("a.csv", "640");
    createOldFile("b.csv", "600");
    addAclEntry(directory + "/b.csv", "user:bob:r--");
    server.otherwise(call -> call.serve(bytes("new")));
    downloadToHdfs(server.url("/c.csv"));
    addAclEntry(directory, "default:user:eve:r--");

    downloadToHdfs(server.url("/a.csv"), server.url("/b.csv"));

    assertThat(hdfs.text(directory + "/a.csv") + hdfs.text(directory + "/b.csv"))
        .isEqualTo("newnew");
    assertThat(describePermissions("a.csv")).isEqualTo("rw-r----- ann:finance []");
    assertThat(describePermissions("b.csv"))
        .isEqualTo("rw-r----- ann:finance [user:bob:r--, group::---]");
    assertThat(describePermissions("c.csv")).startsWith("rw-r--r-- ");
  }

  @Test
  void grantsNoGroupAccessIfTheUserCannotSetTheGroup() throws IOException {
    TestHdfs hdfs = TestHdfs.shared();
    hdfs.writeDataSource(run.dataSourceFolder(), "hdfs", "user", "etl");
    createOldFile("a.csv", "640");
    hdfs.fileSystem().setPermission(TestHdfs.path(directory), new FsPermission("777"));
    List<String> temporaryModes = new CopyOnWriteArrayList<>();

    downloadToHdfs(
        serveWithPause(
            hdfs,
            "a.csv",
            (path, _) ->
                temporaryModes.add(
                    hdfs.fileSystem()
                        .getFileStatus(TestHdfs.path(path))
                        .getPermission()
                        .toString())));

    assertThat(temporaryModes).containsExactly("rw-------");
    assertThat(describePermissions("a.csv")).isEqualTo("rw------- etl:supergroup []");
  }

  @Test
  void requiresTwoReplicasAfterDataNodeFailure() throws IOException {
    try (TestHdfs hdfs = TestHdfs.start(3)) {
      String path = directory + "/a.bin";
      String url = serveWithPause(hdfs, "a.bin", (_, block) -> killOneDataNode(hdfs, block));
      hdfs.writeDataSource(run.dataSourceFolder(), "hdfs", "hadoop.dfs.replication", "2");

      // The third DataNode replaces the failed one.
      assertThat(statuses(downloadToHdfs(url))).containsExactly("downloaded");
      LocatedBlock committed = getBlocks(hdfs, path).getFirst();
      assertThat(hdfs.cluster().getDataNodes())
          .hasSize(2)
          .allMatch(node -> node.getFSDataset().contains(committed.getBlock()));

      // The socket timeout also limits the wait for replicas.
      hdfs.writeDataSource(
          run.dataSourceFolder(),
          "hdfs",
          "hadoop.dfs.replication",
          "2",
          "hadoop.dfs.client.socket-timeout",
          "300");
      assertThat(error(downloadToHdfs(url))).contains("a.bin", "fewer than 2 replicas");
      assertThat(error(downloadToHdfs(server.put("/small.csv", "text"))))
          .contains("small.csv", "fewer than 2 replicas", "hadoop.dfs.replication");
      assertThat(hdfs.list(directory)).containsExactly(path);
      assertThat(hdfs.get(path)).isEqualTo(CONTENT);
    }
  }
}
