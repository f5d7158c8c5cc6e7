package io.ladle.storage.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.ladle.settings.Config;
import io.ladle.settings.Setting;
import io.ladle.storage.Entry;
import io.ladle.storage.InflatingInput;
import io.ladle.storage.Location;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Rejects a sign-in or maintenance page that a server returns with status 200 instead of a file.
 * The body decides, because many servers label CSV as {@code text/html}.
 */
public final class HtmlGuard {
  public static final Setting<Boolean> ALLOW_HTML =
      Setting.flag("allow_html", "Allow HTML", false)
          .help(
              "Y accepts an HTML document from an HTTP server under a data file's name. N fails that file, since it is usually a sign-in or error page.");

  /** For list files, and for components without {@link #ALLOW_HTML}. */
  static final HtmlGuard DEFAULT = new HtmlGuard(false, false, "");

  private static final String ADVICE = " If HTML is expected, set " + ALLOW_HTML + " to Y";
  private static final int MAX_PREFIX_BYTES = 8192;

  private static final Pattern HTML_NAME =
      Pattern.compile("(?i)\\.([sx]?html?|mht(ml)?)(\\.gz)?($|\\?)");
  private static final Pattern SCRIPT_OR_NO_EXTENSION =
      Pattern.compile("(?is)([^.?]*|[^?]*\\.(php|as[ph]x?|jsp|do|action|cgi|cfm))(\\?.*)?");

  /** A byte order mark in UTF-8 or UTF-16, and white space. */
  private static final String PADDING = "[\\s\\xEF\\xBB\\xBF\\xFE\\xFF]*+";

  private static final Pattern MAY_BE_MARKUP = Pattern.compile(PADDING + "(<|\\x1F|\\z)");
  private static final Pattern FIRST_TAG =
      Pattern.compile(
          "(?is)"
              + PADDING
              + "(?:(?><!--.*?-->|<\\?xml[^>]*>)\\s*+)*+<(!doctype\\s+\\w+|\\w+)[\\s/>]");
  private static final Pattern DOCUMENT_TAG =
      Pattern.compile("(?i)(!doctype\\s+)?html|head|script");

  /** These also start XML and CSV data, so they count only with an HTML Content-Type. */
  private static final Pattern FRAGMENT_TAG =
      Pattern.compile(
          "(?i)body|meta|title|link|style|iframe|form|table|div|span|center|font|pre|h[1-6r]|br|[abp]");

  private final boolean allowsHtml;
  private final boolean allowsPageUrls;
  private final String advice;

  private HtmlGuard(boolean allowsHtml, boolean allowsPageUrls, String advice) {
    this.allowsHtml = allowsHtml;
    this.allowsPageUrls = allowsPageUrls;
    this.advice = advice;
  }

  /** For files that are parsed: HTML is accepted only under a name such as {@code a.html}. */
  public static HtmlGuard createForParsing(Config config) {
    return new HtmlGuard(config.get(ALLOW_HTML), false, ADVICE);
  }

  /**
   * For files that are copied: HTML is also accepted under a name such as {@code about} or {@code
   * index.php}, unless the request was redirected to another page.
   */
  public static HtmlGuard createForCopying(Config config) {
    return new HtmlGuard(config.get(ALLOW_HTML), true, ADVICE);
  }

  /** Returns {@code location} with this guard if it is an HTTP location, else unchanged. */
  public Location applyTo(Location location) {
    return location.store() instanceof HttpStore
        ? new Location(((HttpStore) location.store()).withHtmlGuard(this), location.path())
        : location;
  }

  /** Returns a stream of all of {@code body}, or throws if it starts an unexpected document. */
  InputStream validateBody(Entry entry, Exchange response, InputStream body) throws IOException {
    if (allowsHtml || HTML_NAME.matcher(entry.name()).find()) {
      return body;
    }
    byte[] prefix = readPrefix(body);
    if (isHtml(ContentCoding.isEncoded(response) ? decompressIfGzip(prefix) : prefix, response)) {
      boolean redirected = !response.url().extendsPathOf(Url.parse(entry.path()));
      if (redirected
          || !allowsPageUrls
          || !SCRIPT_OR_NO_EXTENSION.matcher(entry.name()).matches()) {
        body.close();
        throw new IOException(
            entry
                + ": the server returned an HTML document"
                + (redirected ? " from " + response.url() : "")
                + " instead of the file, probably a sign-in or error page."
                + advice);
      }
    }
    PushbackInputStream restored = new PushbackInputStream(body, Math.max(1, prefix.length));
    restored.unread(prefix);
    return restored;
  }

  /** Reads 16 bytes at most, unless they may start markup or a gzip stream. */
  private static byte[] readPrefix(InputStream body) throws IOException {
    byte[] prefix = new byte[16];
    int length = Math.max(0, body.read(prefix));
    prefix = Arrays.copyOf(prefix, length);
    if (MAY_BE_MARKUP.matcher(decodeAscii(prefix)).lookingAt()) {
      prefix = Arrays.copyOf(prefix, MAX_PREFIX_BYTES);
      length += body.readNBytes(prefix, length, prefix.length - length);
    }
    return Arrays.copyOf(prefix, length);
  }

  /** {@link ContentCoding} does not decode a response for a name such as {@code a.csv.gz}. */
  private static byte[] decompressIfGzip(byte[] prefix) {
    if (prefix.length == 0 || prefix[0] != 0x1f) {
      return prefix;
    }
    try (InputStream in = InflatingInput.gzip(new ByteArrayInputStream(prefix))) {
      byte[] buffer = new byte[MAX_PREFIX_BYTES];
      return Arrays.copyOf(buffer, Math.max(0, in.read(buffer)));
    } catch (IOException e) {
      return prefix;
    }
  }

  private static boolean isHtml(byte[] prefix, Exchange response) {
    Matcher firstTag = FIRST_TAG.matcher(decodeAscii(prefix));
    if (!firstTag.lookingAt()) {
      return false;
    }
    String contentType = response.header("Content-Type").toLowerCase(Locale.ROOT);
    return DOCUMENT_TAG.matcher(firstTag.group(1)).matches()
        || (contentType.startsWith("text/html")
            && FRAGMENT_TAG.matcher(firstTag.group(1)).matches());
  }

  /** Without NUL bytes, tags are the same in UTF-16 as in ASCII-compatible charsets. */
  private static String decodeAscii(byte[] bytes) {
    return new String(bytes, ISO_8859_1).replace("\0", "");
  }
}
