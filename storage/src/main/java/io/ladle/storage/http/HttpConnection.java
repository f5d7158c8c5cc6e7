package io.ladle.storage.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.ladle.settings.Config;
import io.ladle.settings.LadleException;
import io.ladle.storage.DataSourceType;
import io.ladle.storage.Entry;
import io.ladle.storage.Location;
import io.ladle.storage.Retry;
import io.ladle.storage.TransientException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The web as one data source sees it: who gets which credentials, and what a status means. */
public final class HttpConnection implements DataSourceType.Connection {
  public static final int DEFAULT_MAX_REDIRECTS = 10;

  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

  /** Enough halvings to get from the most parallel requests down to one. */
  private static final int MAX_BACK_OFFS = 6;

  private static final Header AS_STORED = new Header("Accept-Encoding", "identity");
  private static final Header AGENT = new Header("User-Agent", "Ladle");
  private static final Header ANY_TYPE = new Header("Accept", "*/*");

  private final @Nullable Url base;
  private final @Nullable Header authorization;
  private final @Nullable String proxyCredentials;
  private final boolean hasToken;
  private final Retry retry;
  private final SharedClient client;
  private final Map<String, Throttle> throttles = new ConcurrentHashMap<>();

  HttpConnection(Config source, Retry retry) throws IOException {
    this.base = source.find(HttpType.BASE_URL).orElse(null);
    this.authorization = authorization(source);
    this.hasToken = source.get(HttpType.AUTH) == HttpType.Auth.BEARER;
    this.proxyCredentials = ClientSettings.findProxyCredentials(source).orElse(null);
    this.retry = retry;
    this.client = SharedClient.acquire(new ClientSettings(source, retry.timeout()));
  }

  private static @Nullable Header authorization(Config source) {
    switch (source.get(HttpType.AUTH)) {
      case BASIC:
        return Header.basic(
            source.get(HttpType.USER) + ":" + source.find(HttpType.PASSWORD).orElse(""));
      case BEARER:
        return new Header("Authorization", "Bearer " + source.get(HttpType.TOKEN).strip());
      default:
        return null;
    }
  }

  boolean hasToken() {
    return hasToken;
  }

  /** The URL itself, or a bare path under the base URL. */
  public Url url(String text) {
    String stripped = text.strip();
    Url url = base == null || Url.isAbsolute(stripped) ? Url.parse(stripped) : base.below(stripped);
    if (url.isMasked()) {
      // A server may well answer it, with another file than the one that was meant.
      throw new LadleException(
          url
              + " is masked, as in logs, rows and result files: use the original URL. Write three real stars as %2A%2A%2A");
    }
    return url;
  }

  /** The file at a URL, to be fetched with these headers. Nothing is requested yet. */
  public Entry file(Url url, List<Header> headers, int maxRedirects, HtmlGuard htmlGuard) {
    return Entry.file(
        new HttpStore(this, headers, maxRedirects, htmlGuard),
        url.revealed(),
        url.fileName(),
        Entry.UNKNOWN_SIZE,
        null);
  }

  @Override
  public Location locate(String text) {
    return new Location(
        new HttpStore(this, List.of(), DEFAULT_MAX_REDIRECTS, HtmlGuard.DEFAULT),
        url(text).revealed());
  }

  @Override
  public String test() throws IOException {
    if (base == null) {
      return "The settings are valid. Without a base URL there is no server to try.";
    }
    try (Exchange answer = get(base, List.of(), List.of(), DEFAULT_MAX_REDIRECTS)) {
      return base + " answered " + answer.statusLine() + ".";
    } catch (NoSuchFileException noIndex) {
      return "The server answers. It has no page at "
          + base
          + " itself, which is usual for a folder.";
    }
  }

  /**
   * The answer at the end of all redirects, if its status is 2xx or 416.
   *
   * @param userHeaders stay with the first origin
   * @param rangeHeaders go to every origin
   */
  Exchange get(Url first, List<Header> userHeaders, List<Header> rangeHeaders, int maxRedirects)
      throws IOException {
    Url home = base == null ? first : base;
    Url url = first;
    boolean leftHome = false;
    RedirectCookies cookies = new RedirectCookies();
    ErrorReason errorReason = new ErrorReason(proxyCredentials);
    for (int redirects = 0; ; redirects++) {
      // Once a stranger has chosen the path, not even the way back carries credentials.
      leftHome |= !url.sameOrigin(home);
      List<Header> headers = new ArrayList<>(List.of(AGENT, ANY_TYPE, AS_STORED));
      if (!leftHome && authorization != null) {
        headers.add(authorization);
      }
      url.credentials().map(Header::basic).ifPresent(headers::add);
      headers.addAll(leftHome ? List.of() : userHeaders);
      cookies.appendCookieHeader(url, headers);
      errorReason.addRequest(url, headers);
      headers.addAll(rangeHeaders);
      Exchange answer = sendPolitely(url, headers);
      if (answer.status() / 100 == 2 || (answer.status() == 416 && !rangeHeaders.isEmpty())) {
        return answer;
      }
      byte[] body = answer.drainAndClose();
      if (!REDIRECTS.contains(answer.status()) || answer.header("Location").isEmpty()) {
        boolean hadCredentials =
            authorization != null || !userHeaders.isEmpty() || first.credentials().isPresent();
        throw createStatusException(
            first,
            answer,
            errorReason,
            body,
            leftHome && hadCredentials && url.credentials().isEmpty());
      }
      if (redirects == maxRedirects) {
        throw new IOException(
            first
                + ": redirected more than "
                + maxRedirects
                + " times (max_redirects), perhaps in a loop");
      }
      cookies.storeCookies(answer);
      url = redirect(first, answer);
    }
  }

  private static Url redirect(Url first, Exchange answer) throws IOException {
    try {
      // The header's characters are its bytes.
      return answer
          .url()
          .resolve(
              Url.encode(answer.header("Location").getBytes(ISO_8859_1), "!$&'()*+,;=:@/?%#[]"));
    } catch (LadleException unusable) {
      throw new IOException(first + " redirects, but " + unusable.getMessage(), unusable);
    }
  }

  /**
   * A "busy" that our own parallel requests may have caused lowers their number and costs no try.
   */
  private Exchange sendPolitely(Url url, List<Header> headers) throws IOException {
    Throttle throttle = throttles.computeIfAbsent(url.origin(), origin -> new Throttle());
    for (int backOffs = 0; ; backOffs++) {
      Exchange answer = Exchange.send(client.client(), url, headers, retry, throttle);
      if (answer.status() != 429 && answer.status() != 503) {
        throttle.succeeded();
        return answer;
      }
      Duration wait = answer.retryAfter();
      if (wait.compareTo(Retry.LONGEST_ASKED_WAIT) > 0
          || !throttle.refused(wait)
          || backOffs == MAX_BACK_OFFS) {
        return answer;
      }
      answer.drainAndClose();
      retry.cancellation().sleep(Duration.ofMillis(50L << backOffs));
    }
  }

  private static IOException createStatusException(
      Url first,
      Exchange response,
      ErrorReason errorReason,
      byte[] body,
      boolean withheldCredentials) {
    int status = response.status();
    String reason = errorReason.extractReason(response, body);
    String message =
        ("HTTP " + status + " " + errorReason.redactSecrets(response.getReasonPhrase())).strip()
            + (response.url().sameOrigin(first) ? "" : " from " + response.url().origin())
            + (reason.isEmpty() ? "" : ": " + reason);
    if (status == 404 || status == 410) {
      return new NoSuchFileException(first.toString(), null, message);
    }
    if (TransientException.isPassingStatus(status)) {
      return new TransientException(first + ": " + message, null, response.retryAfter());
    }
    if (status == 407) {
      message += ". Check " + HttpType.PROXY_USER + " and " + HttpType.PROXY_PASSWORD;
    } else if (withheldCredentials && (status == 401 || status == 403)) {
      message += ". Credentials and headers were not sent, as this is another origin than theirs";
    } else if (status == 401 || (status == 403 && reason.isEmpty())) {
      message += ". Check the credentials";
    }
    return new IOException(first + ": " + message);
  }

  @Override
  public void close() {
    client.release();
  }
}
