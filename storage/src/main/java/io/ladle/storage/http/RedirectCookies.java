package io.ladle.storage.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import io.ladle.settings.Parsers;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hc.client5.http.cookie.BasicCookieStore;
import org.apache.hc.client5.http.cookie.Cookie;
import org.apache.hc.client5.http.cookie.CookieOrigin;
import org.apache.hc.client5.http.cookie.CookieSpec;
import org.apache.hc.client5.http.cookie.MalformedCookieException;
import org.apache.hc.client5.http.impl.cookie.RFC6265LaxSpec;

/**
 * The cookies of one redirect chain, scoped by RFC 6265. In addition, a cookie is sent only to the
 * port that set it, where the default ports of HTTP and HTTPS count as one.
 */
final class RedirectCookies {
  private final Map<Integer, BasicCookieStore> storesByPort = new HashMap<>();

  void storeCookies(Exchange response) {
    CookieOrigin origin = getCookieOrigin(response.url());
    for (org.apache.hc.core5.http.Header header : response.getHeaders("Set-Cookie")) {
      CookieSpec spec = new RFC6265LaxSpec();
      try {
        for (Cookie cookie : spec.parse(header, origin)) {
          spec.validate(cookie, origin);
          storesByPort
              .computeIfAbsent(response.url().explicitPort(), port -> new BasicCookieStore())
              .addCookie(cookie);
        }
      } catch (MalformedCookieException e) {
        // RFC 6265, section 5.3: a client ignores a malformed cookie, and one for another domain.
      }
    }
  }

  /** Appends a Cookie header that merges the cookies for {@code url} into the user's header. */
  void appendCookieHeader(Url url, List<Header> headers) {
    BasicCookieStore store = storesByPort.get(url.explicitPort());
    if (store == null) {
      return;
    }
    store.clearExpired(Instant.now());
    CookieSpec spec = new RFC6265LaxSpec();
    List<Cookie> cookies =
        store.getCookies().stream()
            .filter(cookie -> spec.match(cookie, getCookieOrigin(url)))
            .collect(toList());
    if (cookies.isEmpty()) {
      return;
    }
    List<String> pairs = new ArrayList<>();
    for (Header header : headers) {
      if (header.name().equalsIgnoreCase("Cookie")) {
        pairs = new ArrayList<>(Parsers.list(header.value(), ";"));
      }
    }
    for (Cookie cookie : cookies) {
      pairs.removeIf(pair -> pair.startsWith(cookie.getName() + "="));
    }
    // Response headers are decoded as ISO-8859-1, and request headers are encoded as UTF-8.
    pairs.add(
        new String(spec.formatCookies(cookies).get(0).getValue().getBytes(ISO_8859_1), UTF_8));
    headers.add(new Header("Cookie", String.join("; ", pairs)));
  }

  private static CookieOrigin getCookieOrigin(Url url) {
    return new CookieOrigin(url.hostName(), 0, url.getPath(), url.scheme().equals("https"));
  }
}
