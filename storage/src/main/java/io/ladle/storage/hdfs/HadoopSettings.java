package io.ladle.storage.hdfs;

import static java.util.stream.Collectors.toList;

import io.ladle.settings.Config;
import io.ladle.settings.LadleException;
import io.ladle.storage.local.LocalStore;
import io.ladle.storage.remote.Causes;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Hadoop's configuration for a data source. Later layers win: Ladle's defaults, the configuration
 * folder, the run's timeout, the data source's keys, its {@code hadoop.} properties.
 */
final class HadoopSettings {
  static final String SOCKET_TIMEOUT = "dfs.client.socket-timeout";

  private static final String REPLACE_DATANODE =
      "dfs.client.block.write.replace-datanode-on-failure.";
  private static final String PRINCIPAL = "dfs.namenode.kerberos.principal";
  private static final String PACKETS = "dfs.client.write.max-packets-in-flight";
  private static final String PACKET_SIZE = "dfs.client-write-packet-size";
  private static final String REPEATS = "dfs.client.retry.policy.";
  private static final String ANY_PROTECTION = "authentication,integrity,privacy";
  private static final long LONGEST_CONNECT_MILLIS = 10_000;
  private static final long FAILOVER_WAIT_MILLIS = 1000;

  /** Starts empty, since the files on the class path would be the host's. */
  private static final class WithoutMapReduce extends Configuration {
    WithoutMapReduce() {
      super(false);
    }

    /** Hadoop probes for JobConf, whose loading has MapReduce's and YARN's defaults parsed. */
    @Override
    public @Nullable Class<?> getClassByNameOrNull(String name) {
      return name.startsWith("org.apache.hadoop.mapred.") ? null : super.getClassByNameOrNull(name);
    }
  }

  private HadoopSettings() {}

  static Configuration of(Config source, Duration timeout) {
    Configuration settings = new WithoutMapReduce();
    settings.setClassLoader(HadoopSettings.class.getClassLoader());
    source.find(HdfsType.CONFIG_DIR).ifPresent(folder -> addFolder(settings, folder));
    addDefaults(settings);
    addTimeouts(settings, timeout.toMillis());
    settings.set("hadoop.rpc.socket.factory.class.default", OwnSockets.class.getName());
    source
        .find(HdfsType.DEFAULT_FS)
        .ifPresent(root -> settings.set("fs.defaultFS", root.toString()));
    source
        .find(HdfsType.NAMENODES)
        .ifPresent(
            addresses -> addNameservice(settings, source.get(HdfsType.DEFAULT_FS), addresses));
    if (source.find(HdfsType.PRINCIPAL).isPresent()) {
      addKerberos(settings, source);
    } else {
      // Another data source may have switched Hadoop's client to Kerberos.
      settings.setBoolean("ipc.client.fallback-to-simple-auth-allowed", true);
    }
    for (Config row : source.rows(HdfsType.HADOOP)) {
      settings.set(row.get(HdfsType.PROPERTY), row.find(HdfsType.VALUE).orElse(""));
    }
    return settings;
  }

  /** The NameNodes behind a nameservice, as {@code host:port}. Empty for a plain host. */
  static List<String> nameNodes(Configuration settings, URI root) {
    return settings.getTrimmedStringCollection("dfs.ha.namenodes." + root.getHost()).stream()
        .map(id -> settings.getTrimmed(addressKey(root, id)))
        .filter(Objects::nonNull)
        .collect(toList());
  }

  /** The address, with the default port of the root's scheme if it has none. */
  static String withPort(String address, URI root) {
    int port = Map.of("webhdfs", 9870, "swebhdfs", 9871).getOrDefault(root.getScheme(), 8020);
    return address.matches(".*:\\d+") ? address : address + ":" + port;
  }

  static int connectMillis(long timeoutMillis) {
    return (int) Math.min(LONGEST_CONNECT_MILLIS, timeoutMillis / 2);
  }

  private static void addFolder(Configuration settings, String name) {
    Path folder = LocalStore.toPath(name);
    List<Path> files =
        Stream.of("core-site.xml", "hdfs-site.xml")
            .map(folder::resolve)
            .filter(Files::isRegularFile)
            .collect(toList());
    if (files.isEmpty()) {
      throw new LadleException(
          HdfsType.CONFIG_DIR
              + " must hold core-site.xml or hdfs-site.xml, but "
              + folder
              + " has neither");
    }
    for (Path file : files) {
      try {
        // As a URL, since a Hadoop path would go through Hadoop's local file system.
        settings.addResource(file.toUri().toURL());
        settings.size();
      } catch (IOException | RuntimeException malformed) {
        throw new LadleException(
            file + " cannot be read: " + Causes.innermostMessage(malformed), malformed);
      }
    }
  }

  private static void addDefaults(Configuration settings) {
    // Closing a small file mostly finds its block not yet reported, and Hadoop then sleeps 400 ms.
    // The wait doubles, so twelve from 4 ms give a busy NameNode longer than its five from 400.
    String closeDelay = "dfs.client.block.write.locateFollowingBlock.";
    int longer = Math.max(0, settings.getInt(closeDelay + "retries", 5) - 5);
    settings.setInt(closeDelay + "initial.delay.ms", 4);
    settings.setInt(closeDelay + "retries", 12 + longer);
    // 2 MiB an upload, not 5, so that 32 of them fit a small heap. Each packet costs an answer and
    // wakes three threads, so they are four times as large as Hadoop's.
    if (settings.get(PACKETS) == null && settings.get(PACKET_SIZE) == null) {
      settings.setInt(PACKETS, 8);
      settings.setInt(PACKET_SIZE, 256 * 1024);
    }
    // Without a second NameNode, Hadoop repeats no call whose connection is cut, and an open file
    // is
    // lost. Once more is safe: the NameNode knows the call by its id, and gives the same answer.
    if (settings.get(REPEATS + "enabled") == null) {
      settings.setBoolean(REPEATS + "enabled", true);
      settings.setIfUnset(REPEATS + "spec", "50,1");
    }
    settings.setIfUnset("io.file.buffer.size", "65536");
    // Hadoop's default policy never replaces a failed DataNode if the replication factor is 2. A
    // small cluster has no replacement, so ReplicaValidator decides whether the file is accepted.
    settings.setIfUnset(REPLACE_DATANODE + "policy", "ALWAYS");
    settings.setIfUnset(REPLACE_DATANODE + "best-effort", "true");
    // Blocks that were looked up later, by path, might be those of a newer file.
    settings.setIfUnset("dfs.client.read.prefetch.size", Long.toString(1L << 40));
  }

  /** Hadoop gives a server half the timeout, and so has the other half to turn to another. */
  private static void addTimeouts(Configuration settings, long millis) {
    long half = Math.min(Integer.MAX_VALUE / 2, millis / 2);
    settings.setLong(SOCKET_TIMEOUT, half);
    settings.setLong("dfs.datanode.socket.write.timeout", half);
    settings.setLong("ipc.client.rpc-timeout.ms", half);
    settings.setInt("ipc.client.connect.timeout", connectMillis(millis));
    settings.setInt("ipc.client.connect.max.retries", 0);
    settings.setInt("ipc.client.connect.max.retries.on.timeouts", 0);
    settings.set("dfs.webhdfs.socket.connect-timeout", connectMillis(millis) + "ms");
    settings.set("dfs.webhdfs.socket.read-timeout", 2 * half + "ms");
    for (String client : List.of("dfs.client.failover.", "dfs.http.client.failover.")) {
      settings.setLong(client + "sleep.base.millis", FAILOVER_WAIT_MILLIS / 10);
      settings.setLong(client + "sleep.max.millis", FAILOVER_WAIT_MILLIS);
      settings.setLong(client + "max.attempts", 4 + 3 * half / 2 / FAILOVER_WAIT_MILLIS);
    }
  }

  private static void addNameservice(Configuration settings, URI root, List<String> addresses) {
    String service = root.getHost();

    List<String> ids = new ArrayList<>();
    for (String address : addresses) {
      String id = "nn" + (ids.size() + 1);
      ids.add(id);
      settings.set(addressKey(root, id), withPort(address, root));
    }
    Set<String> services = new TreeSet<>(settings.getTrimmedStringCollection("dfs.nameservices"));
    services.add(service);
    settings.set("dfs.nameservices", String.join(",", services));
    settings.set("dfs.ha.namenodes." + service, String.join(",", ids));
    settings.setIfUnset(
        "dfs.client.failover.proxy.provider." + service,
        "org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider");
  }

  private static String addressKey(URI root, String id) {
    String protocol =
        Map.of("webhdfs", "http", "swebhdfs", "https").getOrDefault(root.getScheme(), "rpc");
    return "dfs.namenode." + protocol + "-address." + root.getHost() + "." + id;
  }

  private static void addKerberos(Configuration settings, Config source) {
    settings.set("hadoop.security.authentication", "kerberos");
    // The servers pick the one that they require.
    settings.setIfUnset("hadoop.rpc.protection", ANY_PROTECTION);
    settings.setIfUnset("dfs.data.transfer.protection", ANY_PROTECTION);
    Optional<String> expected = source.find(HdfsType.NAMENODE_PRINCIPAL);
    if (expected.isPresent()) {
      settings.set(PRINCIPAL, expected.get());
      settings.unset(PRINCIPAL + ".pattern");
    } else {
      // As in Hadoop's own hdfs-default.xml.
      settings.setIfUnset(PRINCIPAL + ".pattern", "*");
    }
  }
}
