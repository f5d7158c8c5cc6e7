package io.ladle.storage.hdfs;

import static io.ladle.storage.contract.Session.randomBytes;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.fixtures.Relay;
import io.ladle.fixtures.Scratch;
import io.ladle.fixtures.hdfs.TestHdfs;
import io.ladle.fixtures.http.TestHttpServer;
import io.ladle.storage.Content;
import io.ladle.storage.Location;
import io.ladle.storage.Store;
import io.ladle.storage.TemporaryName;
import io.ladle.storage.TransientException;
import io.ladle.storage.Upload;
import io.ladle.storage.Upload.Options;
import io.ladle.storage.contract.Session;
import io.ladle.storage.remote.Workers;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.hdfs.CannotObtainBlockLengthException;
import org.apache.hadoop.hdfs.protocol.DatanodeInfo;
import org.apache.hadoop.hdfs.protocol.ExtendedBlock;
import org.apache.hadoop.hdfs.protocol.LocatedBlock;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Clusters and networks that fail. */
class HdfsFaultsTest {
  private static final byte[] BYTES = randomBytes(5_000_000);

  @TempDir Path folder;
  private Session session;

  @BeforeEach
  void start() {
    session = new Session(folder);
  }

  @AfterEach
  void stop() {
    session.close();
  }

  private void dataSource(String name, String... keysAndValues) throws IOException {
    Scratch.writeDataSource(folder, name, Map.of("type", "hdfs"), keysAndValues);
  }

  private static int port(String url) {
    return URI.create(url).getPort();
  }

  /** Writes the file, with the fault half way. */
  private static void writeThrough(Location file, Workers.Action fault) throws IOException {
    try (Upload upload = Session.create(file, Options.REPLACE)) {
      upload.out().write(BYTES, 0, 3_000_000);
      fault.run();
      upload.out().write(BYTES, 3_000_000, BYTES.length - 3_000_000);
      upload.commit();
    }
  }

  @Test
  void outlivesADataNode() throws IOException {
    try (TestHdfs hdfs = TestHdfs.start(3)) {
      hdfs.writeDataSource(folder, "hdfs");
      Location file = session.at("/d/a.bin", "hdfs");

      writeThrough(file, () -> hdfs.killDataNode(firstReplica(hdfs)));
      assertThat(Arrays.equals(hdfs.get("/d/a.bin"), BYTES)).isTrue();

      try (Content content =
          session.retry.open(Session.stat(file).orElseThrow(), 0, Store.TO_END)) {
        hdfs.killDataNode(hdfs.cluster().getDataNodes().get(0).getXferPort());
        assertThat(Arrays.equals(content.readAllBytes(), BYTES)).isTrue();
      }
    }
  }

  private static int firstReplica(TestHdfs hdfs) throws IOException {
    LocatedBlock block =
        hdfs.fileSystem().getClient().getLocatedBlocks(hdfs.list("/d").get(0), 0).get(0);
    return block.getLocations()[0].getXferPort();
  }

  @Test
  @Tag("large")
  void outlivesAFailover() throws IOException {
    try (TestHdfs hdfs = TestHdfs.startHighlyAvailable(1)) {
      String first = hdfs.url();
      String firstWeb = hdfs.webUrl();
      hdfs.writeDataSource(folder, "pair", "hadoop.dfs.blocksize", "1m");

      writeThrough(session.at("/a.bin", "pair"), hdfs::failOver);

      assertThat(Arrays.equals(hdfs.get("/a.bin"), BYTES)).isTrue();
      assertThatThrownBy(() -> Session.stat(session.at(first + "/a.bin", null)))
          .hasMessageContainingAll("on standby", "namenodes");

      dataSource(
          "web", "default_fs", "webhdfs://pair", "namenodes", firstWeb + " " + hdfs.webUrl());
      assertThat(Arrays.equals(Session.read(session.at("/a.bin", "web")), BYTES)).isTrue();

      writeSiteFile("core-site.xml", Map.of("fs.defaultFS", "hdfs://site"));
      writeSiteFile(
          "hdfs-site.xml",
          Map.of(
              "dfs.nameservices", "site",
              "dfs.ha.namenodes.site", "a,b",
              "dfs.namenode.rpc-address.site.a", Relay.deadAddress(),
              "dfs.namenode.rpc-address.site.b", "127.0.0.1:" + port(hdfs.url()),
              "dfs.client.failover.proxy.provider.site",
                  "org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider"));
      dataSource("site", "config_dir", folder.toString());
      assertThat(Session.stat(session.at("hdfs:///a.bin", "site")).orElseThrow())
          .hasToString("hdfs://site/a.bin");
    }
  }

  private void writeSiteFile(String name, Map<String, String> properties) throws IOException {
    Files.writeString(
        folder.resolve(name),
        properties.entrySet().stream()
            .map(pair ->
                "<property><name>"
                    + pair.getKey()
                    + "</name><value>"
                    + pair.getValue()
                    + "</value></property>")
            .collect(joining("\n", "<configuration>", "</configuration>")));
  }

  @Test
  @Timeout(60)
  void saysWhatIsWrongWithTheAddress() throws IOException {
    TestHdfs hdfs = TestHdfs.shared();
    String dead = Relay.deadAddress();
    dataSource("dead", "default_fs", dead);
    dataSource("web", "default_fs", "webhdfs://" + dead);
    dataSource("pair", "default_fs", "hdfs://pair", "namenodes", dead + "," + Relay.deadAddress());
    dataSource("port", "default_fs", "hdfs://127.0.0.1:" + port(hdfs.webUrl()));
    dataSource("webport", "default_fs", "webhdfs://127.0.0.1:" + port(hdfs.url()));
    dataSource("empty", "config_dir", folder.resolve("none").toString());

    assertThatThrownBy(() -> session.test("dead")).hasMessageContainingAll(dead, "cannot reach");
    assertThatThrownBy(() -> session.test("web")).hasMessageContainingAll(dead, "cannot reach");
    assertThatThrownBy(() -> session.test("pair"))
        .hasMessageContainingAll(dead, "cannot reach any NameNode");
    assertThatThrownBy(() -> session.test("port")).hasMessageContaining("RPC port");
    assertThatThrownBy(() -> session.test("webport")).hasMessageContaining("HTTP port");
    assertThatThrownBy(() -> session.test("empty")).hasMessageContaining("config_dir");
    assertThatThrownBy(() -> session.at("hdfs:///a", null))
        .hasMessageContaining("needs its NameNode");
    assertThatThrownBy(() -> Session.write(session.at(hdfs.url() + "/a:b", null), "x"))
        .isNotInstanceOf(TransientException.class)
        .hasMessageContainingAll("a:b", "not a valid");
  }

  @ParameterizedTest
  @ValueSource(strings = {"hdfs", "webhdfs"})
  void stopAndTheTimeoutEndACallToASilentNameNode(String scheme) throws Exception {
    TestHdfs hdfs = TestHdfs.shared();
    int port = port(scheme.equals("hdfs") ? hdfs.url() : hdfs.webUrl());
    try (Relay network = new Relay(port)) {
      network.stallAfter(0);
      Location file = session.at(scheme + "://" + network.address() + "/silent", null);
      session.assertStopEnds(network::hasTripped, () -> Session.write(file, "x"));
    }
    try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        Session impatient = new Session(folder, 0, Duration.ofSeconds(1), null)) {
      Location file = impatient.at(scheme + "://127.0.0.1:" + silent.getLocalPort() + "/a", null);
      assertThatThrownBy(() -> Session.stat(file)).isInstanceOf(TransientException.class);
    }
  }

  @Test
  void aRenameThatReturnsFalseIsAnError() throws IOException {
    try (TestHttpServer gateway = TestHttpServer.start()) {
      Set<String> deleted = ConcurrentHashMap.newKeySet();
      String status =
          "{\"FileStatus\":{\"type\":\"FILE\",\"length\":0,\"owner\":\"o\",\"group\":\"g\",\"permission\":\"644\","
              + "\"accessTime\":0,\"modificationTime\":0,\"blockSize\":1,\"replication\":1,\"pathSuffix\":\"\"}}";
      gateway.otherwise(call -> {
        String json = "Content-Type: application/json";
        if (call.target().contains("op=CREATE")) {
          call.respond(
              call.target().contains("data") ? 201 : 307,
              "Location: " + gateway.url(call.target() + "&data"));
        } else if (call.target().contains("op=GETFILESTATUS")) {
          call.respond(200, status.getBytes(UTF_8), json);
        } else {
          if (call.target().contains("op=DELETE")) {
            deleted.add(call.path().replace("/webhdfs/v1/", ""));
          }
          call.respond(200, "{\"boolean\":false}".getBytes(UTF_8), json);
        }
      });
      Location file = session.at(gateway.url("/a.csv").replace("http:", "webhdfs:"), null);

      assertThatThrownBy(() -> Session.write(file, ""))
          .hasMessageContainingAll("a.csv", "did not rename");
      assertThat(deleted).singleElement().matches(TemporaryName::isTemporary);
    }
  }

  /** As happens when Stop comes while the file is being opened. */
  @Test
  void aStreamThatIsClosedAfterItsStoreLetsGoOfTheDataNode() throws Exception {
    TestHdfs.shared().put("/late/a.bin", new byte[30 << 20]);
    BooleanSupplier sending =
        () ->
            Thread.getAllStackTraces().keySet().stream()
                .anyMatch(thread -> thread.getName().contains("Sending block"));
    Content content;
    try (Session early = new Session(folder)) {
      Location file = early.at(TestHdfs.shared().url() + "/late/a.bin", null);
      content = early.retry.open(Session.stat(file).orElseThrow(), 0, Store.TO_END);
      assertThat(sending.getAsBoolean()).isTrue();
    }
    content.close();
    Session.await(() -> !sending.getAsBoolean());
  }

  @Test
  void runsUnderAForeignClassLoaderAndLeavesNoThreadOrSocket() throws Exception {
    TestHdfs hdfs = TestHdfs.shared();
    ClassLoader own = Thread.currentThread().getContextClassLoader();
    try (Relay network = new Relay(port(hdfs.url()));
        URLClassLoader host = new URLClassLoader(new java.net.URL[0], null)) {
      Thread.currentThread().setContextClassLoader(host);
      for (int run = 0; run < 5; run++) {
        try (Session once = new Session(folder)) {
          Location file = once.at("hdfs://" + network.address() + "/leaks/" + run, null);
          Session.write(file, "text");
          assertThat(Session.read(file)).asString().isEqualTo("text");
        }
      }

      String port = network.address().substring(network.address().indexOf(':'));
      Session.await(() ->
          network.openConnections() == 0
              && Thread.getAllStackTraces().keySet().stream()
                  .map(Thread::getName)
                  .noneMatch(name -> name.contains(port) || name.equals("ladle-hdfs")));
    } finally {
      Thread.currentThread().setContextClassLoader(own);
    }
  }

  @Test
  void knowsItsOwnFileWhenTheAnswerToTheRenameIsLost() throws IOException {
    TestHdfs hdfs = TestHdfs.shared();
    hdfs.put("/lost-answer/a.bin", "old");
    try (Relay relay = new Relay(port(hdfs.url()));
        Upload upload =
            Session.create(
                session.at("hdfs://" + relay.address() + "/lost-answer/a.bin", null),
                Options.REPLACE)) {
      upload.out().write(7);
      upload.finish();
      relay.loseNextAnswer();

      upload.commit();

      assertThat(relay.hasTripped()).isTrue();
    }
    assertThat(hdfs.get("/lost-answer/a.bin")).containsExactly(7);
  }

  @Test
  void outlivesACutAnywhereInItsTalkWithTheOnlyNameNode() throws IOException {
    TestHdfs hdfs = TestHdfs.shared();
    int cuts = 0;
    for (boolean cut = true; cut; cuts++) {
      String path = "/cut/" + cuts + "/a.bin";
      try (Relay relay = new Relay(port(hdfs.url()));
          Session own = new Session(folder)) {
        relay.cutAfter(cuts * 130L);
        Session.write(
            own.at("hdfs://" + relay.address() + path, null), new byte[] {7}, Options.CREATE);
        cut = relay.hasTripped();
      }
      assertThat(hdfs.get(path)).containsExactly(7);
      assertThat(Session.list(session.at(hdfs.url() + "/cut/" + cuts, null), true))
          .containsExactly("a.bin");
    }
    assertThat(cuts).isGreaterThan(10);
  }

  @Test
  void namesTheCureForAFileThatADeadWriterLeftOpen() {
    assertThat(
            HdfsFailures.of(
                "a.log",
                "etl",
                new CannotObtainBlockLengthException(
                    new LocatedBlock(new ExtendedBlock("pool", 1), DatanodeInfo.EMPTY_ARRAY))))
        .hasMessageContainingAll("a.log", "recoverLease");
  }

  @ParameterizedTest
  @ValueSource(strings = {"top@secret/word", "top/secret"})
  void showsNoPartOfARawPassword(String password) {
    assertThatThrownBy(() -> session.at("hdfs://etl:" + password + "@127.0.0.1:1/a", null))
        .hasMessageNotContaining("top")
        .hasMessageNotContaining("secret");
  }
}
