package io.ladle.storage.s3;

import io.ladle.settings.Config;
import io.ladle.settings.Problem;
import io.ladle.storage.s3.Provider.Trait;
import java.net.URI;
import java.util.Optional;

/** Where a data source's requests go: what it says, and what follows from its provider. */
final class Address {
  private final Config config;
  private final Provider provider;

  Address(Config config) {
    this.config = config;
    Provider chosen = config.get(OssType.PROVIDER);
    provider = chosen == Provider.OTHER ? givenHost().map(Provider::ofHost).orElse(chosen) : chosen;
  }

  Provider provider() {
    return provider;
  }

  /** Empty where the SDK knows it. */
  Optional<URI> endpoint() {
    String bucket = config.find(OssType.BUCKET).orElse("");
    return config
        .find(OssType.ENDPOINT)
        .map(given ->
            URI.create(
                given
                    .toString()
                    .replace(given.getHost(), provider.withoutBucket(given.getHost(), bucket))))
        .or(() -> region().flatMap(provider::hostOf).map(host -> URI.create("https://" + host)));
  }

  /** Empty only where the SDK's default chain is to find it. */
  Optional<String> region() {
    return config
        .find(OssType.REGION)
        .or(() -> givenHost().map(host -> provider.regionOf(host).orElse("us-east-1")));
  }

  boolean isPathStyle() {
    return config.find(OssType.PATH_STYLE).orElse(provider.has(Trait.PATH_STYLE));
  }

  Optional<Problem> problem() {
    if (endpoint().isPresent()) {
      return Optional.empty();
    }
    if (provider.has(Trait.FINDS_ENDPOINT)) {
      return region().isPresent()
              || config.get(OssType.CREDENTIALS) == OssType.Credentials.DEFAULT_CHAIN
          ? Optional.empty()
          : Optional.of(new Problem(OssType.REGION, "must be set"));
    }
    return Optional.of(
        new Problem(
            OssType.ENDPOINT,
            provider.hostOf("").isPresent() ? "must be set, or else the region" : "must be set"));
  }

  private Optional<String> givenHost() {
    return config.find(OssType.ENDPOINT).map(URI::getHost);
  }

  @Override
  public String toString() {
    return endpoint().map(URI::toString).orElse("Amazon S3");
  }
}
