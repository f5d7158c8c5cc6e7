package io.ladle.storage.hdfs;

import java.io.IOException;
import java.lang.reflect.Field;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.crypto.key.KeyProvider;
import org.apache.hadoop.hdfs.DFSClient;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.jspecify.annotations.Nullable;

/** The {@code hdfs:} client of one store, with its own key providers and Kerberos relogin. */
final class RpcFileSystem extends DistributedFileSystem {
  private final Identity identity;
  private final KeyProviders keyProviders;

  RpcFileSystem(Identity identity, KeyProviders keyProviders) {
    this.identity = identity;
    this.keyProviders = keyProviders;
  }

  /** Replaces the client, which has not connected yet. Hadoop's factory method is not visible. */
  @Override
  public void initialize(URI uri, Configuration settings) throws IOException {
    super.initialize(uri, settings);
    getClient().close();
    try {
      Field client = DistributedFileSystem.class.getDeclaredField("dfs");
      client.setAccessible(true);
      client.set(this, new IdentityClient(uri, settings));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot set the field DistributedFileSystem.dfs", e);
    }
  }

  private final class IdentityClient extends DFSClient {
    IdentityClient(URI uri, Configuration settings) throws IOException {
      super(uri, settings, statistics);
    }

    @Override
    public @Nullable KeyProvider getKeyProvider() throws IOException {
      return keyProviders.getProvider(getKeyProviderUri(), RpcFileSystem.this.getConf());
    }

    /**
     * Runs on Hadoop's LeaseRenewer thread. While an upload is idle no worker renews the ticket,
     * and Hadoop's RPC client renews only that of the JVM-wide login user.
     */
    @Override
    public boolean renewLease() throws IOException {
      try {
        if (getNumOfFilesBeingWritten() > 0) {
          identity.renewTicket();
        }
      } catch (IOException e) {
        // An open connection needs no ticket. Otherwise the renewal fails, and Hadoop retries it.
        LOG.warn("Kerberos relogin of {} failed before a lease renewal", identity.name(), e);
      }
      return super.renewLease();
    }
  }
}
