package io.ladle.storage.s3;

import io.ladle.settings.Config;
import io.ladle.storage.BlockInputStream;
import io.ladle.storage.remote.Call;
import io.ladle.storage.s3.Provider.Trait;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.utils.AttributeMap;

/** Builds the SDK's client for a data source. */
final class S3Clients {
  /** Above what 32 uploads and their readers use, so that none waits for the pool. */
  private static final int CONNECTIONS = 256;

  private static final Duration LONGEST_CONNECT = Duration.ofSeconds(10);

  private S3Clients() {}

  static S3Client create(Config config, Address address, Duration timeout) {
    boolean defaultChain = config.get(OssType.CREDENTIALS) == OssType.Credentials.DEFAULT_CHAIN;
    S3ClientBuilder builder =
        S3Client.builder()
            .httpClientBuilder(new Transport(timeout, isPlain(address)))
            .credentialsProvider(credentials(config))
            // The mode "auto", which the environment could ask for, calls a metadata address.
            .defaultsMode(DefaultsMode.STANDARD)
            .forcePathStyle(address.isPathStyle())
            .overrideConfiguration(overrides -> {
              overrides.retryStrategy(AwsRetryStrategy.doNotRetry());
              if (!defaultChain) {
                overrides.defaultProfileFile(ProfileFile.aggregator().build());
              }
            });
    address.region().map(Region::of).ifPresent(builder::region);
    address
        .endpoint()
        .ifPresent(url -> builder.endpointOverride(url).dualstackEnabled(false).fipsEnabled(false));
    if (!address.provider().has(Trait.TRAILING_CHECKSUMS)) {
      builder
          .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
          .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
          .serviceConfiguration(service -> service.chunkedEncodingEnabled(false));
    }
    return builder.build();
  }

  private static boolean isPlain(Address address) {
    return address.endpoint().filter(url -> url.getScheme().equals("http")).isPresent();
  }

  private static AwsCredentialsProvider credentials(Config config) {
    OssType.Credentials kind = config.get(OssType.CREDENTIALS);
    if (kind == OssType.Credentials.ANONYMOUS) {
      return AnonymousCredentialsProvider.create();
    }
    if (kind == OssType.Credentials.DEFAULT_CHAIN) {
      return DefaultCredentialsProvider.builder().build();
    }
    String id = config.get(OssType.ACCESS_KEY);
    String secret = config.get(OssType.SECRET_KEY);
    String token = config.find(OssType.SESSION_TOKEN).orElse("");
    return StaticCredentialsProvider.create(
        token.isEmpty()
            ? AwsBasicCredentials.create(id, secret)
            : AwsSessionCredentials.create(id, secret, token));
  }

  /** Completing an upload can take minutes, in which the service sends blanks as signs of life. */
  private static ExecutableHttpRequest patient(ExecutableHttpRequest request) {
    return new ExecutableHttpRequest() {
      @Override
      public HttpExecuteResponse call() throws IOException {
        HttpExecuteResponse response = request.call();
        return HttpExecuteResponse.builder()
            .response(response.httpResponse())
            .responseBody(response.responseBody().map(S3Clients::countedAsProgress).orElse(null))
            .build();
      }

      @Override
      public void abort() {
        request.abort();
      }
    };
  }

  private static AbortableInputStream countedAsProgress(AbortableInputStream body) {
    return AbortableInputStream.create(
        new BlockInputStream() {
          @Override
          protected int readBlock(byte[] buffer, int offset, int length) throws IOException {
            Call.progress();
            return body.read(buffer, offset, length);
          }

          @Override
          public void close() throws IOException {
            body.close();
          }
        },
        body);
  }

  /** Apache's client, with each request tied to the call that makes it, so that Stop aborts it. */
  private static final class Transport implements SdkHttpClient.Builder<Transport> {
    private final Duration timeout;
    private final boolean plain;

    Transport(Duration timeout, boolean plain) {
      this.plain = plain;
      this.timeout = timeout;
    }

    @Override
    public SdkHttpClient buildWithDefaults(AttributeMap defaults) {
      Apache5HttpClient.Builder builder = Apache5HttpClient.builder();
      if (plain) {
        // Made on first use, as by a proxy: reading the JVM's certificates slows the start.
        builder.tlsSocketStrategy((socket, target, port, attachment, context) ->
            DefaultClientTlsStrategy.createDefault()
                .upgrade(socket, target, port, attachment, context));
      }
      SdkHttpClient apache =
          builder
              .maxConnections(CONNECTIONS)
              .connectionTimeout(Collections.min(List.of(timeout, LONGEST_CONNECT)))
              .socketTimeout(timeout)
              .useIdleConnectionReaper(false)
              .buildWithDefaults(defaults);
      return new SdkHttpClient() {
        @Override
        public ExecutableHttpRequest prepareRequest(HttpExecuteRequest request) {
          // Loading the SDK and signing are not the server's time.
          Call.progress();
          ExecutableHttpRequest prepared = apache.prepareRequest(request);
          Call.abortWith(prepared::abort);
          return request.httpRequest().method() == SdkHttpMethod.POST
              ? patient(prepared)
              : prepared;
        }

        @Override
        public void close() {
          apache.close();
        }
      };
    }
  }
}
