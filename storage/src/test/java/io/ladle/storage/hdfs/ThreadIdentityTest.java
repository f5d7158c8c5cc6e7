package io.ladle.storage.hdfs;

import static io.ladle.fixtures.hdfs.TestSecureHdfs.USERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.fixtures.hdfs.ForkedHdfs;
import io.ladle.fixtures.hdfs.TestSecureHdfs;
import io.ladle.storage.Location;
import io.ladle.storage.Upload;
import io.ladle.storage.Upload.Options;
import io.ladle.storage.contract.Session;
import io.ladle.storage.hdfs.ForkedClusters.Authentication;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The identity that the NameNode sees from Ladle's workers and from the threads that Hadoop starts,
 * which inherit no Subject on Java 24 and later. Each user writes to a directory of mode 700, and
 * the NameNode rejects any RPC connection by the user who runs the tests.
 */
class ThreadIdentityTest {
  private static final int BLOCK_SIZE = 1 << 20;
  private static final byte[] BYTES = Session.randomBytes(4 * BLOCK_SIZE + 1000);
  private static final Duration TICKET_LIFETIME = Duration.ofSeconds(5);
  private static final Duration TIMEOUT = Duration.ofSeconds(20);

  @RegisterExtension static final ForkedClusters CLUSTERS = new ForkedClusters();

  private final String testDirectory = "/" + UUID.randomUUID();

  @TempDir Path dataSources;
  private Session session;

  @BeforeEach
  void openSession() {
    session = new Session(dataSources);
  }

  @AfterEach
  void closeSession() {
    session.close();
  }

  private String getDirectory(String user) {
    return testDirectory + "-" + user;
  }

  private String getPath(String user) {
    return getDirectory(user) + "/a.bin";
  }

  /** Creates each user's directory, and a data source whose idle RPC connections close quickly. */
  private void createUsers(ForkedHdfs hdfs, String... keysAndValues) throws IOException {
    List<String> settings = new ArrayList<>(List.of(keysAndValues));
    settings.addAll(List.of("hadoop.ipc.client.connection.maxidletime", "200"));
    settings.addAll(List.of("hadoop.dfs.blocksize", Integer.toString(BLOCK_SIZE)));
    for (String user : USERS) {
      hdfs.createPrivateDirectory(user, getDirectory(user));
      hdfs.writeDataSource(dataSources, user, user, settings.toArray(String[]::new));
    }
  }

  private Upload createUpload(String user) throws IOException {
    return Session.create(session.at(getPath(user), user), Options.CREATE);
  }

  /** Writes the range of {@code BYTES} to both uploads, alternating every 64 KiB. */
  private static void writeInterleaved(Upload first, Upload second, int start, int end)
      throws IOException {
    for (int offset = start; offset < end; offset += 65_536) {
      first.out().write(BYTES, offset, Math.min(65_536, end - offset));
      second.out().write(BYTES, offset, Math.min(65_536, end - offset));
    }
  }

  private void assertUsersOwnTheirFiles(ForkedHdfs hdfs, int expectedBlockCount)
      throws IOException {
    for (String user : USERS) {
      assertThat(hdfs.owner(getPath(user))).isEqualTo(user);
      assertThat(hdfs.getBlockCount(getPath(user))).isEqualTo(expectedBlockCount);
      assertThat(Session.read(session.at(getPath(user), user))).isEqualTo(BYTES);
    }
  }

  private static void waitUntil(String description, Callable<Boolean> condition) throws Exception {
    Instant deadline = Instant.now().plus(TIMEOUT);
    while (!condition.call()) {
      assertThat(Instant.now()).as("timeout waiting until " + description).isBefore(deadline);
      Thread.sleep(20);
    }
  }

  private static void waitUntilDisconnected(ForkedHdfs hdfs) throws Exception {
    for (String user : USERS) {
      waitUntil(user + " has no RPC connection", () -> !hdfs.hasRpcConnection(user));
    }
  }

  @ParameterizedTest
  @CsvSource({"KERBEROS, hdfs", "KERBEROS, webhdfs", "SIMPLE, hdfs", "SIMPLE, webhdfs"})
  void separatesConcurrentUsers(Authentication authentication, String scheme) throws Exception {
    ForkedHdfs hdfs = CLUSTERS.getCluster(authentication);
    createUsers(hdfs, "default_fs", scheme.equals("hdfs") ? hdfs.url() : hdfs.webUrl());

    try (ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
      List<Future<?>> writes = new ArrayList<>();
      for (String user : USERS) {
        Location file = session.at(getPath(user), user);
        writes.add(
            executor.submit(() -> {
              Session.write(file, BYTES, Options.CREATE);
              return null;
            }));
      }
      for (Future<?> write : writes) {
        write.get();
      }
    }

    assertUsersOwnTheirFiles(hdfs, 5);
    assertThatThrownBy(() -> Session.read(session.at(getPath("ana"), "bo")))
        .isInstanceOf(AccessDeniedException.class)
        .hasMessageContaining("Permission denied: user=bo");
  }

  @ParameterizedTest
  @EnumSource
  void addsBlocksOnNewConnection(Authentication authentication) throws Exception {
    ForkedHdfs hdfs = CLUSTERS.getCluster(authentication);
    createUsers(hdfs);

    writeAfterDisconnect(hdfs);

    assertUsersOwnTheirFiles(hdfs, 5);
  }

  @Test
  void addsStripedBlockGroupsOnNewConnection() throws Exception {
    ForkedHdfs hdfs = CLUSTERS.getKerberosCluster();
    createUsers(hdfs);
    for (String user : USERS) {
      hdfs.enableErasureCoding(getDirectory(user));
    }

    writeAfterDisconnect(hdfs);

    assertUsersOwnTheirFiles(hdfs, 3);
  }

  private void writeAfterDisconnect(ForkedHdfs hdfs) throws Exception {
    try (Upload ana = createUpload("ana");
        Upload bo = createUpload("bo")) {
      waitUntilDisconnected(hdfs);
      writeInterleaved(ana, bo, 0, BYTES.length);
      ana.commit();
      bo.commit();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "KERBEROS, ConfiguredFailoverProxyProvider",
    "KERBEROS, RequestHedgingProxyProvider",
    "SIMPLE, ConfiguredFailoverProxyProvider"
  })
  void addsBlocksAfterFailover(Authentication authentication, String provider) throws Exception {
    ForkedHdfs hdfs = CLUSTERS.getCluster(authentication);
    createUsers(
        hdfs,
        "default_fs",
        "hdfs://pair",
        "namenodes",
        hdfs.getNameNodeAddresses(),
        "hadoop.dfs.client.failover.proxy.provider.pair",
        "org.apache.hadoop.hdfs.server.namenode.ha." + provider);

    try (Upload ana = createUpload("ana");
        Upload bo = createUpload("bo")) {
      writeInterleaved(ana, bo, 0, BLOCK_SIZE / 2);
      hdfs.failOver();
      writeInterleaved(ana, bo, BLOCK_SIZE / 2, BYTES.length);
      ana.commit();
      bo.commit();
    }

    assertUsersOwnTheirFiles(hdfs, 5);
  }

  @Test
  void renewsLeaseOfIdleUploadBeforeAndAfterTicketExpiry() throws Exception {
    TestSecureHdfs hdfs = CLUSTERS.getKerberosCluster();
    // Loading Hadoop on a busy machine could outlast a short ticket.
    hdfs.writeDataSource(
        dataSources, "warmup", "bo", "hadoop.ipc.client.connection.maxidletime", "200");
    session.test("warmup");
    hdfs.setTicketLifetime(TICKET_LIFETIME);
    // Hadoop renews a lease after half of the RPC timeout.
    createUsers(hdfs, "hadoop.ipc.client.rpc-timeout.ms", "3900");

    try (Upload ana = createUpload("ana");
        Upload bo = createUpload("bo")) {
      Instant ticketExpiry = Instant.now().plus(TICKET_LIFETIME);
      waitUntilLeasesAreRenewed(hdfs);
      Thread.sleep(Duration.between(Instant.now(), ticketExpiry.plusSeconds(1)));
      waitUntilLeasesAreRenewed(hdfs);
      hdfs.setTicketLifetime(Duration.ofHours(1));
      writeInterleaved(ana, bo, 0, BYTES.length);
      ana.commit();
      bo.commit();
    }

    assertUsersOwnTheirFiles(hdfs, 5);
  }

  /** Waits for a renewal of each user's lease on a new, and so newly authenticated, connection. */
  private void waitUntilLeasesAreRenewed(ForkedHdfs hdfs) throws Exception {
    record Lease(String path, long renewalTime) {}
    waitUntilDisconnected(hdfs);
    List<Lease> leases = new ArrayList<>();
    for (String user : USERS) {
      String path = hdfs.listFiles(getDirectory(user)).getFirst();
      leases.add(new Lease(path, hdfs.getLeaseRenewalTime(path)));
    }
    for (Lease lease : leases) {
      waitUntil(
          "the lease on " + lease.path() + " is renewed",
          () -> hdfs.getLeaseRenewalTime(lease.path()) > lease.renewalTime());
    }
  }
}
