package io.ladle.storage.hdfs;

import static io.ladle.fixtures.hdfs.TestSecureHdfs.USERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.fixtures.hdfs.ForkedHdfs;
import io.ladle.storage.Upload.Options;
import io.ladle.storage.contract.Session;
import io.ladle.storage.hdfs.ForkedClusters.Authentication;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.UUID;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The identity that the KMS sees. HDFS permissions allow everyone into the encryption zones, but
 * the key ACL allows only ana to decrypt: neither bo nor the user who runs the tests.
 */
class KmsIdentityTest {
  private static final byte[] BYTES = Session.randomBytes(100_000);

  @RegisterExtension static final ForkedClusters CLUSTERS = new ForkedClusters();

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

  private static String createZone(ForkedHdfs hdfs) throws IOException {
    String zone = "/" + UUID.randomUUID();
    hdfs.createEncryptionZone(zone);
    return zone;
  }

  @ParameterizedTest
  @CsvSource({"KERBEROS, hdfs", "KERBEROS, webhdfs", "SIMPLE, hdfs", "SIMPLE, webhdfs"})
  void deniesReadToSecondUserWithoutKeyAccess(Authentication authentication, String scheme)
      throws IOException {
    assertOnlyAnaReads(CLUSTERS.getCluster(authentication), scheme);
  }

  @ParameterizedTest
  @ValueSource(strings = {"hdfs", "webhdfs"})
  void keepsSimpleUserAfterAnotherDataSourceEnablesKerberos(String scheme) throws IOException {
    CLUSTERS.getKerberosCluster().writeDataSource(dataSources, "kerberos", "bo");
    session.test("kerberos");
    UserGroupInformation loginUser = UserGroupInformation.getLoginUser();

    assertOnlyAnaReads(CLUSTERS.getSimpleCluster(), scheme);

    assertThat(UserGroupInformation.getLoginUser()).isEqualTo(loginUser);
  }

  private void assertOnlyAnaReads(ForkedHdfs hdfs, String scheme) throws IOException {
    String path = createZone(hdfs) + "/a.bin";
    String root = scheme.equals("hdfs") ? hdfs.url() : hdfs.webUrl();
    hdfs.writeDataSource(dataSources, "writer", "ana");
    for (String user : USERS) {
      hdfs.writeDataSource(dataSources, user, user, "default_fs", root);
    }
    Session.write(session.at(path, "writer"), BYTES, Options.CREATE);

    assertThat(Session.read(session.at(path, "ana"))).isEqualTo(BYTES);
    assertThatThrownBy(() -> Session.read(session.at(path, "bo")))
        .isInstanceOf(AccessDeniedException.class)
        .hasMessageContainingAll(path, "User [bo] is not authorized", "DECRYPT_EEK");
    assertThat(Session.read(session.at(path, "ana"))).isEqualTo(BYTES);
  }

  @ParameterizedTest
  @EnumSource
  void deniesWriteToSecondUserAndDeletesTemporaryFile(Authentication authentication)
      throws IOException {
    ForkedHdfs hdfs = CLUSTERS.getCluster(authentication);
    String zone = createZone(hdfs);
    for (String user : USERS) {
      hdfs.writeDataSource(dataSources, user, user);
    }
    Session.write(session.at(zone + "/ana.bin", "ana"), BYTES, Options.CREATE);

    assertThatThrownBy(() -> Session.write(session.at(zone + "/bo.bin", "bo"), "x"))
        .isInstanceOf(AccessDeniedException.class)
        .hasMessageContainingAll("bo.bin", "User [bo] is not authorized", "DECRYPT_EEK");
    assertThat(hdfs.listFiles(zone)).containsExactly(zone + "/ana.bin");
  }
}
