package io.ladle.storage.s3;

import io.ladle.settings.Config;
import io.ladle.settings.LadleException;
import io.ladle.storage.DataSourceType;
import io.ladle.storage.Location;
import io.ladle.storage.Retry;
import io.ladle.storage.Stores;
import io.ladle.storage.remote.Call;
import io.ladle.storage.remote.Workers;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.S3Client;

/** The buckets that one {@code oss} data source reaches, over one client. */
final class S3Connection implements DataSourceType.Connection {
  private static final Pattern URL = Pattern.compile("(?s)[^:]+://([^/]*)/?(.*)");

  private final Config config;
  private final Address address;
  private final Retry retry;
  private final Workers workers;
  private final Map<String, S3Store> stores = new ConcurrentHashMap<>();
  private @Nullable S3Client client;

  S3Connection(Config config, Retry retry) {
    this.config = config;
    this.retry = retry;
    address = new Address(config);
    workers = Workers.many("s3", retry, new S3Failures(address));
  }

  @Override
  public Location locate(String text) {
    String scheme = Stores.schemeOf(text);
    if (scheme.isEmpty()) {
      String bucket =
          config
              .find(OssType.BUCKET)
              .orElseThrow(() ->
                  new LadleException(
                      "The data source has no "
                          + OssType.BUCKET
                          + ": set one, or write the path as oss://bucket/key"));
      return new Location(store(address.provider().scheme(), bucket), text.replaceFirst("^/+", ""));
    }
    Matcher url = URL.matcher(text);
    if (!url.matches() || !OssType.isBucketName(url.group(1))) {
      // Not quoted: other tools put the keys in front of the bucket.
      throw new LadleException(
          "Write the location as " + scheme + "://bucket/key. Keys belong in the data source.");
    }
    return new Location(store(scheme, url.group(1)), url.group(2));
  }

  private S3Store store(String scheme, String bucket) {
    return stores.computeIfAbsent(
        scheme + "://" + bucket + "/", root -> new S3Store(this, root, bucket));
  }

  @Override
  public String test() throws IOException {
    Optional<String> bucket = config.find(OssType.BUCKET);
    if (bucket.isEmpty()) {
      int count = workers.call(address.toString(), () -> client().listBuckets().buckets().size());
      return "Connected to " + address + ". Buckets: " + count + ".";
    }
    boolean filled = new Pages(store(address.provider().scheme(), bucket.get()), "", false).any();
    return "Connected to "
        + address
        + ". The bucket "
        + bucket.get()
        + (filled ? " can be listed." : " is empty.");
  }

  /** Only for workers, since the SDK needs their class loader. */
  synchronized S3Client client() {
    if (client == null) {
      client = S3Clients.create(config, address, retry.timeout());
      Call.progress();
    }
    return client;
  }

  Workers workers() {
    return workers;
  }

  Retry retry() {
    return retry;
  }

  Provider provider() {
    return address.provider();
  }

  @Override
  public void close() {
    workers.close(address.toString(), this::closeClient);
  }

  private synchronized void closeClient() {
    if (client != null) {
      client.close();
    }
  }
}
