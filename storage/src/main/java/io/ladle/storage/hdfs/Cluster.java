package io.ladle.storage.hdfs;

import io.ladle.settings.Config;
import io.ladle.settings.LadleException;
import io.ladle.storage.Retry;
import io.ladle.storage.Retry.Attempt;
import io.ladle.storage.TransientException;
import io.ladle.storage.remote.Call;
import io.ladle.storage.remote.Workers;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.client.impl.LeaseRenewer;
import org.apache.hadoop.net.NetUtils;
import org.jspecify.annotations.Nullable;

/** Hadoop's client for one file system and one identity, and the workers that call it. */
final class Cluster {
  private final URI root;
  private final Config source;
  private final Identity identity;
  private final KeyProviders keyProviders;
  private final Duration timeout;
  private final Workers workers;
  private volatile @Nullable FileSystem fileSystem;
  private volatile boolean closing;

  Cluster(URI root, Config source, Identity identity, Retry retry) {
    this.root = root;
    this.source = source;
    this.identity = identity;
    keyProviders = new KeyProviders(identity);
    timeout = retry.timeout();
    workers = Workers.many("hdfs", retry, this::asIdentity);
  }

  Workers workers() {
    return workers;
  }

  String url(String path) {
    return root + path;
  }

  /** With its scheme, or else Hadoop on Windows would turn backslashes in names into slashes. */
  Path path(String path) {
    return new Path(root.getScheme(), root.getAuthority(), path);
  }

  private <T> T asIdentity(String subject, Attempt<T> work) throws IOException {
    try {
      // Closing must not log in: there may be nothing to close just because that failed.
      return closing && fileSystem == null ? work.run() : identity.run(work);
    } catch (LadleException worded) {
      throw worded;
    } catch (IOException | RuntimeException failure) {
      throw HdfsFailures.of(subject, identity.name(), failure);
    }
  }

  /** Only for workers. It is made directly, so Hadoop's cache and its other schemes stay out. */
  synchronized FileSystem fileSystem() throws IOException {
    FileSystem connected = fileSystem;
    if (connected == null) {
      Configuration settings = HadoopSettings.of(source, timeout);
      List<String> pair = HadoopSettings.nameNodes(settings, root);
      String address =
          pair.isEmpty() ? HadoopSettings.withPort(root.getAuthority(), root) : anyListening(pair);
      if (root.getScheme().equals("hdfs")) {
        connected = new RpcFileSystem(identity, keyProviders);
      } else {
        boolean kerberos = source.find(HdfsType.PRINCIPAL).isPresent();
        if (!kerberos) {
          WebClients.refuseKerberos(root, address, identity.name(), settings, timeout);
        }
        connected = WebClients.create(root, kerberos, keyProviders);
      }
      Call.progress();
      connected.initialize(root, settings);
      Call.progress();
      fileSystem = connected;
    }
    return connected;
  }

  /** Hadoop would wait for a failover, which is right only if there is a NameNode to take over. */
  private String anyListening(List<String> nameNodes) throws IOException {
    List<String> failures = new ArrayList<>();
    for (String address : nameNodes) {
      try (Socket probe = new Socket()) {
        probe.connect(
            NetUtils.createSocketAddr(address), HadoopSettings.connectMillis(timeout.toMillis()));
        return address;
      } catch (IOException failure) {
        failures.add(address + ": " + LadleException.describe(failure));
        Call.progress();
      }
    }
    throw new TransientException(
        root + ": cannot reach any NameNode (" + String.join("; ", failures) + ")", null);
  }

  void close() {
    closing = true;
    workers.close(root.toString(), this::closeFileSystem);
  }

  private synchronized void closeFileSystem() throws IOException {
    keyProviders.close();
    FileSystem connected = fileSystem;
    if (connected instanceof DistributedFileSystem) {
      // Its thread serves this identity alone, and would idle on for a minute.
      LeaseRenewer renewer = ((DistributedFileSystem) connected).getClient().getLeaseRenewer();
      connected.close();
      // Only its thread would do this, and a client that wrote nothing never started that.
      LeaseRenewer.remove(renewer);
      try {
        renewer.interruptAndJoin();
      } catch (InterruptedException interrupted) {
        Thread.currentThread().interrupt();
      }
    } else if (connected != null) {
      connected.close();
    }
  }
}
