package io.ladle.storage.hdfs;

import static java.util.stream.Collectors.toList;

import io.ladle.settings.Config;
import io.ladle.settings.Environment;
import io.ladle.settings.Form;
import io.ladle.settings.Problem;
import io.ladle.settings.Setting;
import io.ladle.settings.Table;
import io.ladle.settings.Values;
import io.ladle.storage.DataSourceType;
import io.ladle.storage.Retry;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code hdfs} data source: a Hadoop cluster, over its own protocol or WebHDFS. */
public final class HdfsType implements DataSourceType {
  public static final HdfsType INSTANCE = new HdfsType();

  static final Setting<URI> DEFAULT_FS =
      Setting.of("default_fs", "File system", HdfsType::root)
          .help(
              "Such as hdfs://namenode:8020, webhdfs://namenode:9870, or hdfs://nameservice for an"
                  + " HA pair. Blank: fs.defaultFS from the configuration folder.");
  static final Setting<List<String>> NAMENODES =
      Setting.of("namenodes", "HA NameNodes", HdfsType::addresses)
          .help("The NameNodes of an HA nameservice, such as nn1:8020, nn2:8020.");
  static final Setting<String> CONFIG_DIR =
      Setting.text("config_dir", "Configuration folder")
          .help("A local folder with the cluster's core-site.xml and hdfs-site.xml.");
  static final Setting<String> PRINCIPAL =
      Setting.text("principal", "Principal")
          .help("For a cluster with Kerberos: who to log in as, such as etl@EXAMPLE.COM.");
  static final Setting<String> USER =
      Setting.text("user", "User")
          .when(PRINCIPAL.isBlank())
          .help(
              "The Hadoop user, on a cluster without Kerberos. Blank: HADOOP_USER_NAME, or else the"
                  + " user who runs the host.");
  static final Setting<String> KEYTAB =
      Setting.text("keytab", "Keytab").help("The local file that holds the principal's keys.");
  static final Setting<String> NAMENODE_PRINCIPAL =
      Setting.text("namenode_principal", "NameNode principal")
          .help("Such as nn/_HOST@EXAMPLE.COM. Blank: whichever the NameNode proves to be.");
  static final Setting<String> PROPERTY =
      Setting.text("name", "Property")
          .required()
          .help("A Hadoop property, such as dfs.replication.");
  static final Setting<String> VALUE =
      Setting.text("value", "Value")
          .secretWhen(
              PROPERTY.contains(
                  Pattern.compile(
                      "(?i)passw|passphrase|secret|(pass|pwd|credentials?|token|key)$|\\.account\\.key\\.|\\.sas\\.")))
          .help("Its value.");
  static final Table HADOOP =
      new Table(
          "hadoop",
          "property",
          "Hadoop properties",
          "Further client settings. They win over the configuration folder and Ladle's own.",
          List.of(PROPERTY, VALUE));

  private static final Form FORM =
      new Form("hdfs", "HDFS", "A Hadoop cluster: plain, WebHDFS, HA or with Kerberos")
          .tab("Connection", DEFAULT_FS, USER, NAMENODES, CONFIG_DIR)
          .tab("Kerberos", PRINCIPAL, KEYTAB, NAMENODE_PRINCIPAL)
          .tab("Advanced", HADOOP)
          .check(HdfsType::checkAddress)
          .check(config -> needs(config, PRINCIPAL, KEYTAB))
          .check(config -> needs(config, KEYTAB, PRINCIPAL));

  private HdfsType() {}

  @Override
  public Form form() {
    return FORM;
  }

  @Override
  public Set<String> schemes() {
    return Set.of("hdfs", "webhdfs", "swebhdfs");
  }

  @Override
  public Connection connect(@Nullable Config dataSource, Retry retry) {
    return new HdfsConnection(
        dataSource == null ? FORM.draft(Values.EMPTY, Environment.of(Map.of())) : dataSource,
        retry);
  }

  /** The scheme and authority of a file system. A bare address means {@code hdfs:}. */
  static URI root(String text) {
    Matcher url =
        Pattern.compile("(?i)(?:(hdfs|s?webhdfs)://)?([a-z0-9.-]+|\\[[0-9a-f:]+])(:\\d{1,5})?/*")
            .matcher(text);
    if (url.matches()) {
      String scheme = Objects.toString(url.group(1), "hdfs").toLowerCase(Locale.ROOT);
      URI root = URI.create(scheme + "://" + url.group(2) + Objects.toString(url.group(3), ""));
      if (root.getHost() != null && root.getPort() <= 65_535) {
        return root;
      }
    }
    throw new IllegalArgumentException(
        "must be hdfs://, webhdfs:// or swebhdfs:// with a host or nameservice (letters, digits, ."
            + " and -), an optional port and no path");
  }

  private static List<String> addresses(String text) {
    return Stream.of(text.split("[,;\\s]+"))
        .filter(address -> !address.isEmpty())
        .map(address -> root(address).getAuthority())
        .collect(toList());
  }

  private static Optional<Problem> checkAddress(Config config) {
    Optional<URI> root = config.find(DEFAULT_FS);
    boolean pair = config.find(NAMENODES).isPresent();
    if (root.isEmpty() && (pair || config.find(CONFIG_DIR).isEmpty())) {
      return Optional.of(new Problem(DEFAULT_FS, "must be set"));
    }
    return root.filter(url -> pair && url.getPort() >= 0)
        .map(url ->
            new Problem(
                DEFAULT_FS,
                "must be a nameservice without a port, since " + NAMENODES + " is set"));
  }

  private static Optional<Problem> needs(Config config, Setting<?> given, Setting<?> needed) {
    return config.find(given).isPresent() && config.find(needed).isEmpty()
        ? Optional.of(new Problem(needed, "must be set, since " + given + " is"))
        : Optional.empty();
  }
}
