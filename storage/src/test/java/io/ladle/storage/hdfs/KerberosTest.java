package io.ladle.storage.hdfs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.fixtures.hdfs.ForkedHdfs;
import io.ladle.fixtures.hdfs.TestSecureHdfs;
import io.ladle.storage.Upload;
import io.ladle.storage.Upload.Options;
import io.ladle.storage.contract.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class KerberosTest {
  private static final Duration TICKET_LIFETIME = Duration.ofSeconds(5);
  private static final byte[] BYTES = Session.randomBytes(600_000);

  @RegisterExtension static final ForkedClusters CLUSTERS = new ForkedClusters();

  private final TestSecureHdfs secure = CLUSTERS.getKerberosCluster();
  private final ForkedHdfs simple = CLUSTERS.getSimpleCluster();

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

  @Test
  void identitiesInOneJvmStayApart() throws IOException {
    secure.writeDataSource(
        folder, "ana", "ana", "namenode_principal", TestSecureHdfs.NAMENODE_PRINCIPAL);
    secure.writeDataSource(folder, "bo", "bo", "default_fs", secure.webUrl());
    simple.writeDataSource(folder, "plain", "ana");
    simple.writeDataSource(folder, "web", "bo", "default_fs", simple.webUrl());

    Map<String, Upload> uploads = new TreeMap<>();
    for (String name : List.of("ana", "bo", "plain", "web")) {
      uploads.put(
          name, Session.create(session.at("/kerberos-" + name + "/a", name), Options.CREATE));
    }
    for (String name : uploads.keySet()) {
      try (Upload upload = uploads.get(name)) {
        upload.out().write(BYTES);
        upload.commit();
      }
      assertThat(Session.read(session.at("/kerberos-" + name + "/a", name))).isEqualTo(BYTES);
    }

    assertThat(secure.owner("/kerberos-ana/a")).isEqualTo("ana");
    assertThat(secure.owner("/kerberos-bo/a")).isEqualTo("bo");
    assertThat(simple.owner("/kerberos-plain/a")).isEqualTo("ana");
    assertThat(simple.owner("/kerberos-web/a")).isEqualTo("bo");
    assertThat(session.test("ana")).endsWith("as ana@EXAMPLE.COM.");
  }

  @Test
  @Tag("large")
  void logsInAgainWhenTheTicketExpires() throws Exception {
    // Loading Hadoop on a busy machine could outlast a short ticket.
    secure.writeDataSource(folder, "bo", "bo");
    Session.write(session.at("/warm/a", "bo"), "x");
    secure.setTicketLifetime(TICKET_LIFETIME);
    // The connection is dropped while idle, so that the next call needs a valid ticket.
    secure.writeDataSource(folder, "ana", "ana", "hadoop.ipc.client.connection.maxidletime", "200");

    try (Upload upload = Session.create(session.at("/long/a", "ana"), Options.CREATE)) {
      upload.out().write(BYTES, 0, 400_000);
      Thread.sleep(TICKET_LIFETIME.plusSeconds(1).toMillis());
      upload.out().write(BYTES, 400_000, 200_000);
      upload.commit();
    }

    assertThat(secure.get("/long/a")).isEqualTo(BYTES);
  }

  @Test
  void saysWhatIsWrongWithTheLogin() throws IOException {
    secure.writeDataSource(folder, "stranger", "ana", "principal", "cy@EXAMPLE.COM");
    secure.writeDataSource(folder, "nofile", "ana", "keytab", folder.resolve("none").toString());
    secure.writeDataSource(
        folder, "server", "ana", "namenode_principal", "nn/localhost@EXAMPLE.COM");
    secure.writeDataSource(folder, "nologin", "ana", "principal", "", "keytab", "");
    secure.writeDataSource(
        folder, "noweblogin", "ana", "principal", "", "keytab", "", "default_fs", secure.webUrl());
    secure.writeDataSource(folder, "needless", "ana", "default_fs", simple.url());

    assertThatThrownBy(() -> session.test("stranger"))
        .hasMessageContainingAll("cy@EXAMPLE.COM", "the keytab has no key for it");
    assertThatThrownBy(() -> session.test("nofile"))
        .hasMessageContaining("(keytab) must be a readable file");
    assertThatThrownBy(() -> session.test("server"))
        .hasMessageContainingAll("hdfs/localhost", "namenode_principal");
    assertThatThrownBy(() -> session.test("nologin")).hasMessageContaining("requires Kerberos");
    assertThatThrownBy(() -> session.test("noweblogin")).hasMessageContaining("requires Kerberos");
    secure.writeDataSource(folder, "mended", "ana", "default_fs", secure.webUrl());
    assertThat(session.test("mended")).startsWith("Connected");
    assertThatThrownBy(() -> session.test("needless"))
        .hasMessageContaining("does not use Kerberos");
  }
}
