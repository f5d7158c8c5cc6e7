package io.ladle.storage.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.ladle.settings.Config;
import io.ladle.storage.Wildcards;
import io.ladle.storage.local.LocalStore;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.apache.hc.client5.http.auth.AuthScope;
import org.apache.hc.client5.http.auth.UsernamePasswordCredentials;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.config.TlsConfig;
import org.apache.hc.client5.http.impl.auth.BasicCredentialsProvider;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.impl.routing.DefaultRoutePlanner;
import org.apache.hc.client5.http.impl.routing.SystemDefaultRoutePlanner;
import org.apache.hc.client5.http.io.HttpClientConnectionManager;
import org.apache.hc.client5.http.routing.HttpRoutePlanner;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.client5.http.ssl.TlsSocketStrategy;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.config.CharCodingConfig;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.apache.hc.core5.ssl.SSLContexts;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** Everything that shapes a pool of connections. Runs whose settings agree can share one. */
final class ClientSettings {
  /** Callers limit their own parallelism; a wait for the pool could only deadlock them. */
  private static final int MAX_CONNECTIONS = 1024;

  private final Config source;
  private final Timeout timeout;

  ClientSettings(Config source, Duration timeout) {
    this.source = source;
    this.timeout = Timeout.of(timeout);
  }

  /** Equal for settings that give the same client. */
  List<Object> key() {
    return List.of(
        timeout.toMilliseconds(),
        isDirect(),
        source.find(HttpType.PROXY).map(Url::revealed),
        source.find(HttpType.PROXY_USER),
        source.find(HttpType.PROXY_PASSWORD),
        source.find(HttpType.NO_PROXY),
        trustStore().map(file -> file + "@" + file.toFile().lastModified()),
        source.find(HttpType.TRUST_STORE_PASSWORD));
  }

  /** A client that only sends: redirects, retries and decoding are ours. */
  CloseableHttpClient build() throws IOException {
    Http1Config limits =
        Http1Config.custom().setMaxLineLength(64 * 1024).setMaxHeaderCount(1000).build();
    HttpClientConnectionManager pool =
        PoolingHttpClientConnectionManagerBuilder.create()
            .setConnectionFactory(
                ManagedHttpClientConnectionFactory.builder()
                    .http1Config(limits)
                    .incomingContentLengthStrategy(new ResponseFraming())
                    .requestWriterFactory(Utf8RequestWriter::new)
                    .charCodingConfig(CharCodingConfig.custom().setCharset(ISO_8859_1).build())
                    .build())
            .setTlsSocketStrategy(tls())
            .setDefaultTlsConfig(TlsConfig.custom().setHandshakeTimeout(timeout).build())
            .setDefaultConnectionConfig(
                ConnectionConfig.custom()
                    .setConnectTimeout(timeout)
                    .setSocketTimeout(timeout)
                    .setValidateAfterInactivity(TimeValue.ofSeconds(2))
                    .build())
            .setMaxConnTotal(MAX_CONNECTIONS)
            .setMaxConnPerRoute(MAX_CONNECTIONS)
            .build();
    if (isDirect()) {
      // It knows no proxies, and so starts sooner and does less for each request.
      return HttpClients.createMinimal(pool);
    }
    return HttpClients.custom()
        .setConnectionManager(pool)
        .setDefaultRequestConfig(RequestConfig.custom().setProtocolUpgradeEnabled(false).build())
        .setRoutePlanner(routes())
        .setDefaultCredentialsProvider(proxyCredentials())
        // The default registry reads the public suffix list, which slows every start.
        .setDefaultCookieSpecRegistry(name -> null)
        .disableCookieManagement()
        .disableRedirectHandling()
        .disableAutomaticRetries()
        .disableContentCompression()
        .disableConnectionState()
        .build();
  }

  /** Whether neither the data source nor the JVM has a proxy for any host. */
  private boolean isDirect() {
    ProxySelector selector = ProxySelector.getDefault();
    if (source.find(HttpType.PROXY).isPresent() || selector == null) {
      return source.find(HttpType.PROXY).isEmpty();
    }
    // The system's own settings and a program's selector may pick a proxy for just some hosts.
    return !Boolean.getBoolean("java.net.useSystemProxies")
        && selector.getClass().getClassLoader() == null
        && Stream.of("http", "https")
            .allMatch(scheme ->
                selector
                    .select(URI.create(scheme + "://any.invalid/"))
                    .equals(List.of(Proxy.NO_PROXY)));
  }

  private HttpRoutePlanner routes() {
    Optional<Url> proxy = source.find(HttpType.PROXY);
    if (proxy.isEmpty()) {
      return new SystemDefaultRoutePlanner(null);
    }
    List<String> direct = source.find(HttpType.NO_PROXY).orElse(List.of());
    return new DefaultRoutePlanner(null) {
      @Override
      protected @Nullable HttpHost determineProxy(HttpHost target, HttpContext context) {
        return direct.stream().anyMatch(pattern -> covers(pattern, target.getHostName()))
            ? null
            : hostOf(proxy.get());
      }
    };
  }

  private static boolean covers(String pattern, String host) {
    String domain = pattern.replaceFirst("^\\.", "");
    return Wildcards.matches(domain, host) || host.endsWith("." + domain);
  }

  static HttpHost hostOf(Url url) {
    return new HttpHost(url.scheme(), url.hostName(), url.explicitPort());
  }

  private BasicCredentialsProvider proxyCredentials() {
    BasicCredentialsProvider credentials = new BasicCredentialsProvider();
    source
        .find(HttpType.PROXY)
        .ifPresent(proxy ->
            findProxyCredentials(source)
                .map(both -> both.split(":", 2))
                .ifPresent(both ->
                    credentials.setCredentials(
                        new AuthScope(hostOf(proxy)),
                        new UsernamePasswordCredentials(both[0], both[1].toCharArray()))));
    return credentials;
  }

  /** Returns the proxy's {@code user:password}. */
  static Optional<String> findProxyCredentials(Config source) {
    return source
        .find(HttpType.PROXY_USER)
        .map(user -> user + ":" + source.find(HttpType.PROXY_PASSWORD).orElse(""))
        .or(() -> source.find(HttpType.PROXY).flatMap(Url::credentials));
  }

  private TlsSocketStrategy tls() throws IOException {
    Optional<Path> file = trustStore();
    if (file.isPresent()) {
      return new DefaultClientTlsStrategy(trusting(file.get()));
    }
    // Made on first use: reading the JVM's certificates would slow every plain HTTP run.
    return (socket, target, port, attachment, context) ->
        DefaultClientTlsStrategy.createDefault().upgrade(socket, target, port, attachment, context);
  }

  private Optional<Path> trustStore() {
    return source.find(HttpType.TRUST_STORE).map(LocalStore::toPath);
  }

  private SSLContext trusting(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      KeyStore trusted = KeyStore.getInstance("PKCS12");
      if (file.toString().matches("(?i).*\\.(pem|crt|cer)")) {
        trusted.load(null, null);
        for (Certificate certificate :
            CertificateFactory.getInstance("X.509").generateCertificates(in)) {
          trusted.setCertificateEntry("certificate" + trusted.size(), certificate);
        }
      } else {
        // The JDK's PKCS12 type reads JKS files too.
        trusted.load(
            in, source.find(HttpType.TRUST_STORE_PASSWORD).map(String::toCharArray).orElse(null));
      }
      if (trusted.size() == 0) {
        throw new IOException(
            "it shows no certificate; is " + HttpType.TRUST_STORE_PASSWORD + " set?");
      }
      return SSLContexts.custom().loadTrustMaterial(trusted, null).build();
    } catch (IOException | GeneralSecurityException unusable) {
      throw new IOException(
          HttpType.TRUST_STORE + " " + file + " cannot be read: " + unusable.getMessage(),
          unusable);
    }
  }
}
