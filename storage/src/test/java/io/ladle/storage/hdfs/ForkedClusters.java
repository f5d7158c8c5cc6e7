package io.ladle.storage.hdfs;

import io.ladle.fixtures.Scratch;
import io.ladle.fixtures.hdfs.ForkedHdfs;
import io.ladle.fixtures.hdfs.TestSecureHdfs;
import io.ladle.fixtures.kms.TestKms;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * One cluster with Kerberos and one without, each with a KMS, shared by all test classes. The user
 * who runs the tests has no Kerberos ticket and no privilege on either. Each test starts with
 * Hadoop's JVM-wide authentication mode set to simple.
 */
final class ForkedClusters implements BeforeAllCallback, BeforeEachCallback, AfterEachCallback {
  private static final String KRB5_CONF = "java.security.krb5.conf";

  enum Authentication {
    KERBEROS,
    SIMPLE
  }

  private record Servers(
      Path directory,
      TestKms kerberosKms,
      TestKms simpleKms,
      TestSecureHdfs kerberos,
      ForkedHdfs simple)
      implements AutoCloseable {
    @Override
    public void close() throws IOException {
      simple.close();
      kerberos.close();
      simpleKms.close();
      kerberosKms.close();
      Scratch.delete(directory);
    }
  }

  private Servers servers;

  @Override
  public void beforeAll(ExtensionContext context) throws Exception {
    ExtensionContext.Store store = context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL);
    servers = store.get(Servers.class, Servers.class);
    if (servers == null) {
      Path directory = Files.createTempDirectory("ladle-kms");
      TestKms kerberosKms = new TestKms(directory.resolve("kerberos"));
      TestKms simpleKms = new TestKms(directory.resolve("simple"));
      ForkedHdfs simple = ForkedHdfs.startWithSimpleAuthentication(simpleKms.getProviderUri());
      TestSecureHdfs kerberos = TestSecureHdfs.startHighlyAvailable(kerberosKms.getProviderUri());
      servers = new Servers(directory, kerberosKms, simpleKms, kerberos, simple);
      store.put(Servers.class, servers);
      simpleKms.startWithSimpleAuthentication();
      kerberosKms.startWithKerberos(kerberos.krb5Conf(), kerberos.keytab(TestSecureHdfs.SERVERS));
    }
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    System.setProperty(KRB5_CONF, servers.kerberos().krb5Conf().toString());
  }

  @Override
  public void afterEach(ExtensionContext context) throws IOException {
    servers.kerberos().setTicketLifetime(Duration.ofHours(1));
    System.clearProperty(KRB5_CONF);
    // Servers that later tests start in this JVM would otherwise require Kerberos.
    UserGroupInformation.setConfiguration(new Configuration());
  }

  TestSecureHdfs getKerberosCluster() {
    return servers.kerberos();
  }

  ForkedHdfs getSimpleCluster() {
    return servers.simple();
  }

  ForkedHdfs getCluster(Authentication authentication) {
    return switch (authentication) {
      case KERBEROS -> servers.kerberos();
      case SIMPLE -> servers.simple();
    };
  }
}
