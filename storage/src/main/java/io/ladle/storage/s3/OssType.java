package io.ladle.storage.s3;

import io.ladle.settings.Config;
import io.ladle.settings.Form;
import io.ladle.settings.LadleException;
import io.ladle.settings.Parsers;
import io.ladle.settings.Setting;
import io.ladle.storage.DataSourceType;
import io.ladle.storage.Retry;
import java.net.URI;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@code oss} data source: any object store that speaks the S3 protocol. */
public final class OssType implements DataSourceType {
  public static final OssType INSTANCE = new OssType();

  enum Credentials {
    KEYS,
    ANONYMOUS,
    DEFAULT_CHAIN
  }

  static final Setting<Provider> PROVIDER =
      Setting.choice("provider", "Provider", Provider.OTHER)
          .help(
              "Whose service this is. It decides addressing, listing and checksums. With other, the"
                  + " endpoints of the four clouds are recognised.");
  static final Setting<URI> ENDPOINT =
      Setting.of("endpoint", "Endpoint", OssType::endpoint)
          .help(
              "The service's address, such as oss-cn-hangzhou.aliyuncs.com or http://minio:9000."
                  + " HTTPS unless it says http://. Blank: the public endpoint of the region.");
  static final Setting<String> REGION =
      Setting.of("region", "Region", OssType::region)
          .help("Such as cn-hangzhou. Blank: the one in the endpoint's name, or else us-east-1.");
  static final Setting<String> BUCKET =
      Setting.of("bucket", "Bucket", OssType::bucket)
          .help(
              "The bucket that bare paths lie in. A location like oss://bucket/key names its own.");
  static final Setting<Credentials> CREDENTIALS =
      Setting.choice("credentials", "Credentials", Credentials.KEYS)
          .help(
              "keys: the two keys below. anonymous: a public bucket. default_chain: wherever the AWS"
                  + " SDK finds them (environment, profile, container or instance role).");
  static final Setting<String> ACCESS_KEY =
      Setting.text("access_key", "Access key")
          .required()
          .when(CREDENTIALS.is(Credentials.KEYS))
          .help("The access key's id (AccessKey ID, AK or SecretId).");
  static final Setting<String> SECRET_KEY =
      Setting.of("secret_key", "Secret key", String::strip)
          .secret()
          .required()
          .when(CREDENTIALS.is(Credentials.KEYS))
          .help("The access key's secret. Best given as a variable.");
  static final Setting<String> SESSION_TOKEN =
      Setting.of("session_token", "Session token", String::strip)
          .secret()
          .when(CREDENTIALS.is(Credentials.KEYS))
          .allowBlankVariables()
          .help("The token that comes with temporary keys.");
  static final Setting<Boolean> PATH_STYLE =
      Setting.of("path_style", "Path-style addressing", Parsers::flag)
          .suggest("Y", "N")
          .help(
              "Y puts the bucket into the path, N into the host name. Blank: as the provider needs.");

  private static final Form FORM =
      new Form("oss", "Object store", "Alibaba OSS, Huawei OBS, Tencent COS, Amazon S3 or MinIO")
          .tab("Connection", PROVIDER, ENDPOINT, REGION, BUCKET)
          .tab("Connection", CREDENTIALS, ACCESS_KEY, SECRET_KEY)
          .tab("Advanced", SESSION_TOKEN, PATH_STYLE)
          .check(config -> new Address(config).problem());

  private OssType() {}

  @Override
  public Form form() {
    return FORM;
  }

  @Override
  public Set<String> schemes() {
    return Set.of("oss", "obs", "cos", "s3");
  }

  @Override
  public Connection connect(@Nullable Config dataSource, Retry retry) {
    if (dataSource == null) {
      throw new LadleException(
          "An oss:, obs:, cos: or s3: location needs a data source of type oss, which gives the"
              + " endpoint and the keys");
    }
    return new S3Connection(dataSource, retry);
  }

  private static URI endpoint(String text) {
    String url = (text.contains("://") ? text : "https://" + text).toLowerCase(Locale.ROOT);
    if (!url.matches("https?://([a-z0-9.-]+|\\[[0-9a-f:]+])(:\\d{1,5})?/*")) {
      throw new IllegalArgumentException(
          "must be a host name with an optional port and http:// or https://, and no path");
    }
    URI endpoint = URI.create(url.replaceFirst("/+$", ""));
    if (endpoint.getHost() == null) {
      throw new IllegalArgumentException("must have a valid host name");
    }
    return endpoint;
  }

  private static String region(String text) {
    if (!text.matches("[A-Za-z0-9_-]+")) {
      throw new IllegalArgumentException("must be a region's id, such as cn-hangzhou");
    }
    // Alibaba's console gives the id with this prefix.
    return text.replaceFirst("^oss-", "");
  }

  private static String bucket(String text) {
    String name = text.replaceFirst("^(?i:oss|obs|cos|s3)://", "").replaceFirst("/$", "");
    if (!isBucketName(name)) {
      throw new IllegalArgumentException("must be a bucket's name alone, without a folder");
    }
    return name;
  }

  static boolean isBucketName(String name) {
    return name.matches("[A-Za-z0-9][A-Za-z0-9._-]*");
  }
}
