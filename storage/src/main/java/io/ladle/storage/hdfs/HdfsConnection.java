package io.ladle.storage.hdfs;

import io.ladle.settings.Config;
import io.ladle.settings.LadleException;
import io.ladle.storage.DataSourceType;
import io.ladle.storage.Location;
import io.ladle.storage.Retry;
import io.ladle.storage.Stores;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The file systems that one {@code hdfs} data source reaches, or that URLs alone name. */
final class HdfsConnection implements DataSourceType.Connection {
  /** Kettle's own steps write {@code hdfs://user:password@host}. HDFS has no use for a password. */
  private static final Pattern URL =
      Pattern.compile("(?s)([^:]+):(?://(?:([^/:@]*)[^/]*@)?([^/]*))?(/.*)?");

  /** The first @ may be part of the password, whose end would then be shown as host and path. */
  private static final Pattern AMBIGUOUS = Pattern.compile("(?s)[^/]*//[^/:@]*:[^/]*@[^/]*/.*@.*");

  /** As in {@code user:123/x@host/path}. A deeper name such as {@code /user/jo@corp} is a path. */
  private static final Pattern PORT_STARTS_PASSWORD =
      Pattern.compile("(?is)[^/]*//(?!localhost:)[^/.:@]*:\\d+/(?:[^/]*@.*|.*@[\\w.-]+:\\d.*)");

  private final Config source;
  private final Retry retry;
  private final Map<String, HdfsStore> stores = new HashMap<>();
  private @Nullable URI defaultRoot;

  HdfsConnection(Config source, Retry retry) {
    this.source = source;
    this.retry = retry;
  }

  @Override
  public Location locate(String text) throws IOException {
    if (Stores.schemeOf(text).isEmpty()) {
      return new Location(store(defaultRoot(), null), "/" + text.replaceFirst("^/+", ""));
    }
    if (AMBIGUOUS.matcher(text).matches()) {
      throw new LadleException(
          "An HDFS URL has a password and more than one @. Leave the password out: HDFS takes none");
    }
    if (PORT_STARTS_PASSWORD.matcher(text).matches()) {
      throw new LadleException(
          "An HDFS URL has an @ after what may be either a port or the start of a password. Leave the password out: HDFS takes none. For a path that contains @, use a data source and a bare path");
    }
    Matcher url = URL.matcher(text);
    try {
      if (!url.matches()) {
        throw new IllegalArgumentException("must be like hdfs://namenode:8020/folder/file");
      }
      String authority = Objects.toString(url.group(3), "");
      URI root =
          authority.isEmpty() ? defaultRoot() : HdfsType.root(url.group(1) + "://" + authority);
      return new Location(store(root, url.group(2)), Objects.toString(url.group(4), "/"));
    } catch (IllegalArgumentException malformed) {
      throw new LadleException(
          "The start of " + text.replaceFirst("(?s)//.*@", "//") + " " + malformed.getMessage(),
          malformed);
    }
  }

  private synchronized HdfsStore store(URI root, @Nullable String userInUrl) {
    Identity identity = new Identity(source, userInUrl);
    return stores.computeIfAbsent(
        identity.name() + " " + root,
        unused -> new HdfsStore(new Cluster(root, source, identity, retry), retry));
  }

  private synchronized URI defaultRoot() {
    if (defaultRoot == null) {
      defaultRoot = source.find(HdfsType.DEFAULT_FS).orElseGet(this::configuredRoot);
    }
    return defaultRoot;
  }

  private URI configuredRoot() {
    if (source.find(HdfsType.CONFIG_DIR).isEmpty()) {
      throw new LadleException(
          "An HDFS path needs its NameNode: write hdfs://namenode:8020/path, or choose a data source");
    }
    String configured = HadoopSettings.of(source, retry.timeout()).getTrimmed("fs.defaultFS", "");
    try {
      return HdfsType.root(configured);
    } catch (IllegalArgumentException unusable) {
      throw new LadleException(
          HdfsType.DEFAULT_FS
              + " must be set, since fs.defaultFS in the configuration folder is \""
              + configured
              + "\", which is no HDFS",
          unusable);
    }
  }

  @Override
  public String test() throws IOException {
    HdfsStore store = store(defaultRoot(), null);
    store.stat("/");
    return "Connected to " + defaultRoot() + " as " + new Identity(source, null).name() + ".";
  }

  @Override
  public synchronized void close() {
    stores.values().forEach(HdfsStore::close);
    stores.clear();
  }
}
