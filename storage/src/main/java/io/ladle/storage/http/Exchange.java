package io.ladle.storage.http;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.ladle.settings.LadleException;
import io.ladle.storage.BlockInputStream;
import io.ladle.storage.Cancellation;
import io.ladle.storage.Entry;
import io.ladle.storage.Retry;
import io.ladle.storage.TransientException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.net.URI;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ScheduledFuture;
import java.util.stream.Stream;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.client5.http.utils.DateUtils;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ConnectionClosedException;
import org.apache.hc.core5.http.EndpointDetails;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.NoHttpResponseException;
import org.apache.hc.core5.http.TruncatedChunkException;
import org.apache.hc.core5.io.Closer;
import org.apache.hc.core5.net.URIAuthority;
import org.jspecify.annotations.Nullable;

/** One GET and its response, whose body this stream is. Closing it early drops the connection. */
final class Exchange extends BlockInputStream {
  private static final int MAX_DRAINED_BYTES = 16 * 1024;

  /** The minimum of the timeout setting. */
  private static final Duration DRAIN_TIMEOUT = Duration.ofSeconds(1);

  private static final URI PLACEHOLDER = URI.create("/");

  private final Url url;
  private final Retry retry;
  private final Throttle throttle;
  private final HttpGet request = new HttpGet(PLACEHOLDER);
  private final HttpClientContext context = HttpClientContext.create();
  private final Cancellation.Registration onStop;
  private @Nullable ClassicHttpResponse response;
  private InputStream body = InputStream.nullInputStream();
  private long length;
  private long received;
  private boolean closed;

  private Exchange(Url url, Retry retry, Throttle throttle) {
    this.url = url;
    this.retry = retry;
    this.throttle = throttle;
    throttle.enter(retry.cancellation());
    this.onStop = retry.cancellation().onCancel(request::cancel);
  }

  /** Sends the request and reads the head of the response. Of equal headers the last counts. */
  static Exchange send(
      CloseableHttpClient client, Url url, List<Header> headers, Retry retry, Throttle throttle)
      throws IOException {
    while (true) {
      Exchange exchange = new Exchange(url, retry, throttle);
      try {
        exchange.execute(client, headers);
        return exchange;
      } catch (IOException failure) {
        exchange.close();
        if (!exchange.metStaleConnection(failure)) {
          throw exchange.explain(failure);
        }
      } catch (RuntimeException failure) {
        exchange.close();
        retry.cancellation().check();
        throw failure;
      }
    }
  }

  private void execute(CloseableHttpClient client, List<Header> headers) throws IOException {
    request.setScheme(url.scheme());
    request.setAuthority(new URIAuthority(url.hostName(), url.explicitPort()));
    request.setPath(url.pathAndQuery());
    headers.forEach(header -> request.setHeader(header.name(), header.value()));
    response = client.executeOpen(ClientSettings.hostOf(url), request, context);
    HttpEntity entity = response.getEntity();
    if (entity != null) {
      body = entity.getContent();
      length = entity.getContentLength();
    }
  }

  /**
   * A server may close a pooled connection at any time. That costs no try, and empties the pool.
   */
  private boolean metStaleConnection(IOException failure) {
    retry.cancellation().check();
    EndpointDetails connection = context.getEndpointDetails();
    return (failure instanceof NoHttpResponseException || failure instanceof SocketException)
        && connection != null
        && connection.getResponseCount() > 0;
  }

  Url url() {
    return url;
  }

  int status() {
    return requireNonNull(response).getCode();
  }

  /** Such as "404 Not Found". */
  String statusLine() {
    return (status() + " " + getReasonPhrase()).strip();
  }

  String getReasonPhrase() {
    return Objects.toString(requireNonNull(response).getReasonPhrase(), "");
  }

  /** The header's value, or empty text. */
  String header(String name) {
    org.apache.hc.core5.http.Header header = requireNonNull(response).getFirstHeader(name);
    return header == null ? "" : Objects.toString(header.getValue(), "").strip();
  }

  /** The value of a header that is a list, which may take several lines. */
  String listHeader(String name) {
    return Stream.of(getHeaders(name))
        .map(line -> Objects.toString(line.getValue(), ""))
        .collect(joining(","));
  }

  org.apache.hc.core5.http.Header[] getHeaders(String name) {
    return requireNonNull(response).getHeaders(name);
  }

  Optional<Instant> dateHeader(String name) {
    return Optional.ofNullable(DateUtils.parseStandardDate(header(name)));
  }

  /** The body's length, or {@link Entry#UNKNOWN_SIZE}. */
  long length() {
    return length < 0 ? Entry.UNKNOWN_SIZE : length;
  }

  /** The wait that Retry-After asks for, in seconds or as a date by the server's clock. */
  Duration retryAfter() {
    String asked = header("Retry-After");
    if (asked.matches("\\d{1,9}")) {
      return Duration.ofSeconds(Long.parseLong(asked));
    }
    Instant now = dateHeader("Date").orElseGet(Instant::now);
    return dateHeader("Retry-After")
        .filter(now::isBefore)
        .map(then -> Duration.between(now, then))
        .orElse(Duration.ZERO);
  }

  @Override
  protected int readBlock(byte[] buffer, int offset, int count) throws IOException {
    try {
      int read = body.read(buffer, offset, count);
      received += Math.max(read, 0);
      throttle.progress();
      return read;
    } catch (IOException failure) {
      throw explain(failure);
    }
  }

  /**
   * Closes this exchange and returns the start of its body, as far as it arrives within {@link
   * #DRAIN_TIMEOUT}. Reading a short body to its end keeps the connection reusable.
   */
  byte[] drainAndClose() {
    ByteArrayOutputStream prefix = new ByteArrayOutputStream();
    if (length != 0) {
      ScheduledFuture<?> deadline = HttpTimer.scheduleTask(request::cancel, DRAIN_TIMEOUT);
      try {
        byte[] buffer = new byte[1024];
        for (int count = 0; count >= 0 && received <= MAX_DRAINED_BYTES; count = read(buffer)) {
          prefix.write(buffer, 0, count);
        }
      } catch (IOException e) {
        // The status is valid without the rest of the body.
      } finally {
        deadline.cancel(false);
        close();
      }
    }
    close();
    return prefix.toByteArray();
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      if (received == length) {
        Closer.closeQuietly(body);
      }
      // Does nothing once the connection is back in the pool.
      request.cancel();
      Closer.closeQuietly(response);
      onStop.close();
      throttle.leave();
    }
  }

  private IOException explain(IOException failure) {
    retry.cancellation().check();
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof ResponseFraming.InvalidFramingException) {
        return new IOException(url + ": " + cause.getMessage(), failure);
      }
      if (cause instanceof CertificateException || cause instanceof SSLPeerUnverifiedException) {
        return new IOException(
            url
                + ": the server's certificate is not trusted ("
                + cause.getMessage()
                + "). To trust its issuer, use an http data source with "
                + HttpType.TRUST_STORE,
            failure);
      }
    }
    String what = LadleException.describe(failure);
    if (failure instanceof InterruptedIOException) {
      what = "timed out after " + retry.timeout().toSeconds() + " s without progress";
    } else if (failure instanceof ConnectionClosedException
        || failure instanceof TruncatedChunkException) {
      what =
          "the connection was closed after "
              + received
              + (length < 0 ? "" : " of " + length)
              + " bytes";
    }
    return new TransientException(url + ": " + what, failure);
  }
}
