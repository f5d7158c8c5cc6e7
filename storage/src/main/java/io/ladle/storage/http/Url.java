package io.ladle.storage.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.ladle.settings.LadleException;
import java.net.IDN;
import java.net.URLDecoder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An http or https URL as people write them, with spaces, Chinese or escapes, encoded exactly once.
 * {@link java.net.URI} refuses many of those, and quotes the secrets of any that it refuses.
 */
public final class Url {
  private static final Pattern PARTS =
      Pattern.compile(
          "(?is)(https?)://(?:([^/?#]*)@)?(\\[[\\p{XDigit}:.]+]|[^/?#:\\[\\]]+)(?::(\\d{0,5}))?(/[^?#]*)?(?:\\?([^#]*))?(?:#.*)?");
  private static final Pattern HOST = Pattern.compile("[\\w.-]+|\\[.*");
  private static final Pattern SCHEME_AND_SLASHES = Pattern.compile("\\s*[a-zA-Z][\\w+.-]*:/+");

  /** A colon in the authority and an @ after it: the password may reach as far as that @. */
  private static final Pattern MAY_HIDE_PASSWORD =
      Pattern.compile("(?is)https?://(?!\\[)[^/?#:]*+:[^/?#]*+[^@]*+@.*");

  /** No credentials and a port, after which paths and queries often hold an @. */
  private static final Pattern HAS_PORT =
      Pattern.compile("(?is)https?://[^/?#:@]*+:\\d{1,5}+[/?#].*");

  /** Reads better as {@code user:123/abc@host/path} than as a server with a one-word name. */
  private static final Pattern PORT_STARTS_PASSWORD =
      Pattern.compile(
          "(?is)https?://(?!localhost:)[^.:]*+:[^=]*[^=/]@(?:[a-z][\\w.-]*+|\\d++(?:\\.\\d++){3})(?:(?:[/?#]|:\\d).*)?");

  /**
   * A valid URL that also reads as {@code jo.doe:123/abc@host}. Group 1 precedes the possible
   * password, and group 2 follows it.
   */
  private static final Pattern POSSIBLE_PASSWORD =
      Pattern.compile(
          "(?is)^(https?://(?!localhost:|[\\d.]+:|\\[)[^/:@]++:)\\d[^?]*[^/?](@(?:[a-z][\\w.-]*+|\\d++(?:\\.\\d++){3})(?:(?:[/?]|:\\d).*)?)$");

  /** What follows a colon, if that is no port: the start of a password whose end is missing. */
  private static final Pattern NO_PORT =
      Pattern.compile("(?s)^([^/?#:\\[]*+:)(?!\\d{1,5}(?:[/?#]|$)).+");

  private static final Pattern STRAY_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");
  private static final Pattern PARENT_SEGMENT =
      Pattern.compile("(?i)(^|[/\\\\])(\\.|%2e){2}($|[/\\\\;?#])");
  private static final Pattern ANY_SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]*:");
  private static final Pattern MASKED_VALUE = Pattern.compile("(^|[=&])\\*{3}(&|$)");
  private static final String KEPT_IN_URL = "!$&'()*+,;=:@/?%";
  private static final char[] HEX = "0123456789ABCDEF".toCharArray();

  private final String scheme;
  private final @Nullable String userInfo;
  private final String host;
  private final int port;
  private final String path;
  private final @Nullable String query;

  private Url(
      String scheme,
      @Nullable String userInfo,
      String host,
      int port,
      String path,
      @Nullable String query) {
    this.scheme = scheme;
    this.userInfo = userInfo;
    this.host = host;
    this.port = port;
    this.path = path;
    this.query = query;
  }

  /**
   * Reads a URL, dropping its fragment.
   *
   * @throws LadleException for any other scheme, a malformed host or port, or an unclear host
   */
  public static Url parse(String text) {
    if (isAmbiguous(text.strip())) {
      // A wrong guess would send a part of the password to the DNS, and into the log.
      throw invalid(
          text,
          "it is unclear where its host starts. Write @ in the password, path or query as %40, and"
              + " / ? # in the password as %2F %3F %23");
    }
    return parseByRfc(text);
  }

  private static boolean isAmbiguous(String text) {
    return MAY_HIDE_PASSWORD.matcher(text).matches()
        && (!HAS_PORT.matcher(text).matches() || PORT_STARTS_PASSWORD.matcher(text).matches());
  }

  private static Url parseByRfc(String text) {
    Matcher parts = PARTS.matcher(text.strip());
    if (!parts.matches()) {
      throw invalid(
          text,
          text.strip().matches("(?is)https?:.*")
              ? "its host or port is malformed"
              : "only http: and https: are fetched");
    }
    String scheme = parts.group(1).toLowerCase(Locale.ROOT);
    String digits = Objects.toString(parts.group(4), "");
    int port = digits.isEmpty() ? defaultPort(scheme) : Integer.parseInt(digits);
    String host = asciiHost(parts.group(3));
    if (!HOST.matcher(host).matches() || port < 1 || port > 65_535) {
      throw invalid(text, "its host or port is malformed");
    }
    String path = encodeOnce(Objects.toString(parts.group(5), "/"));
    return new Url(
        scheme,
        parts.group(2),
        host,
        port,
        path,
        parts.group(6) == null ? null : encodeOnce(parts.group(6)));
  }

  /** Whether the text starts with a scheme, any scheme. */
  public static boolean isAbsolute(String text) {
    return ANY_SCHEME.matcher(text).lookingAt();
  }

  /** Whether a server would read a part of this path as "the folder above". */
  public static boolean climbs(String path) {
    return PARENT_SEGMENT.matcher(path).find();
  }

  /** Percent-encodes everything but letters, digits, {@code -._~} and the kept characters. */
  public static String encode(String text, String kept) {
    return encode(text.getBytes(UTF_8), kept);
  }

  static String encode(byte[] bytes, String kept) {
    StringBuilder encoded = new StringBuilder(bytes.length);
    for (byte b : bytes) {
      if (b > 0
          && (Character.isLetterOrDigit(b) || "-._~".indexOf(b) >= 0 || kept.indexOf(b) >= 0)) {
        encoded.append((char) b);
      } else {
        encoded.append('%').append(HEX[(b >> 4) & 15]).append(HEX[b & 15]);
      }
    }
    return encoded.toString();
  }

  /** Text that may be a URL, without its credentials or the values of its query. */
  public static String mask(String text) {
    Matcher scheme = SCHEME_AND_SLASHES.matcher(text);
    String start = scheme.lookingAt() ? scheme.group() : "";
    String rest = text.substring(start.length());
    int at = rest.lastIndexOf('@');
    if (rest.lastIndexOf('?', at) >= 0) {
      // That @ may end a password, or stand in the middle of a query.
      return start + "***";
    }
    String masked =
        UrlRedaction.redactPathParameters(
            start
                + (at < 0
                    ? NO_PORT.matcher(rest).replaceFirst("$1***")
                    : "***" + rest.substring(at)));
    int mark = masked.indexOf('?');
    return mark < 0
        ? masked
        : masked.substring(0, mark + 1) + UrlRedaction.redactQuery(masked.substring(mark + 1));
  }

  /** Whether this is what {@link #toString} makes of another URL. */
  boolean isMasked() {
    return "***".equals(userInfo)
        || (userInfo != null && userInfo.endsWith(":***"))
        || path.contains("=***")
        || path.contains("(***)")
        || (query != null && MASKED_VALUE.matcher(query).find());
  }

  /**
   * The last segment of the path, decoded, without parameters such as a session id. Empty if the
   * path ends in a slash.
   */
  public String fileName() {
    String segment = path.substring(path.lastIndexOf('/') + 1, findFileNameEnd());
    String decoded = decode(segment);
    // Escapes that are not UTF-8 would all turn into one character, and names would collide.
    return decoded.indexOf('\uFFFD') < 0 ? decoded : segment;
  }

  private int findFileNameEnd() {
    int start = path.lastIndexOf('/') + 1;
    return start + UrlRedaction.findParameterIndex(path.substring(start));
  }

  String getPath() {
    return path;
  }

  /** Whether this path starts with that of {@code other}, as {@code /docs/} does {@code /docs}. */
  boolean extendsPathOf(Url other) {
    return path.startsWith(other.path.substring(0, other.findFileNameEnd()));
  }

  /** Returns the query values and path parameter values, both encoded and decoded. */
  List<String> getSecrets() {
    return Stream.concat(
            Stream.of(path.split(";", -1)).skip(1).map(pair -> pair.split("/", 2)[0]),
            query().stream().flatMap(text -> Stream.of(text.split("&", -1))))
        .map(pair -> pair.substring(UrlRedaction.getValueIndex(pair)))
        .flatMap(value -> Stream.of(value, decode(value)))
        .collect(toList());
  }

  public Optional<String> query() {
    return Optional.ofNullable(query);
  }

  /** This URL with a path, which may have a query, added below it. Its own query is kept. */
  Url below(String relative) {
    if (climbs(relative.replaceFirst("(?s)\\?.*", ""))) {
      throw invalid(relative, "a path must stay under the base URL");
    }
    Url joined =
        parseByRfc(
            origin() + path.replaceFirst("/+$", "") + "/" + relative.replaceFirst("^/+", ""));
    String both = Stream.of(query, joined.query).filter(Objects::nonNull).collect(joining("&"));
    // Stores keep a URL as text, so it must be one that parse takes.
    String at = isAmbiguous(beforePath() + "/a@b/") ? "%40" : "@";
    return new Url(
        scheme,
        userInfo,
        host,
        port,
        joined.path.replace("@", at),
        both.isEmpty() ? null : both.replace("@", at));
  }

  /** Where a redirect's Location leads. Credentials stay only within the origin. */
  Url resolve(String reference) {
    Url next;
    if (isAbsolute(reference)) {
      next = parseByRfc(reference);
    } else if (reference.startsWith("//")) {
      next = parseByRfc(scheme + ":" + reference);
    } else if (reference.isEmpty() || reference.startsWith("#")) {
      next = this;
    } else {
      String base =
          reference.startsWith("/")
              ? ""
              : reference.startsWith("?") ? path : path.substring(0, path.lastIndexOf('/') + 1);
      next = parseByRfc(origin() + base + reference);
    }
    String nextPath = withoutDotSegments(next.path);
    String nextUser = next.userInfo == null && next.sameOrigin(this) ? userInfo : next.userInfo;
    return new Url(next.scheme, nextUser, next.host, next.port, nextPath, next.query);
  }

  /** By RFC 3986, section 5.2.4. Empty segments stay, since they may be part of a signed key. */
  private static String withoutDotSegments(String path) {
    Deque<String> kept = new ArrayDeque<>();
    for (String segment : path.substring(1).split("/", -1)) {
      if (segment.equals("..")) {
        kept.pollLast();
      } else if (!segment.equals(".")) {
        kept.add(segment);
      }
    }
    if (path.endsWith("/.") || path.endsWith("/..")) {
      kept.add("");
    }
    return "/" + String.join("/", kept);
  }

  Url withSuffix(String suffix) {
    int end = findFileNameEnd();
    return new Url(
        scheme,
        userInfo,
        host,
        port,
        path.substring(0, end) + encode(suffix, "") + path.substring(end),
        query);
  }

  boolean sameOrigin(Url other) {
    return port == other.port && scheme.equals(other.scheme) && host.equals(other.host);
  }

  String origin() {
    return scheme + "://" + authority();
  }

  String scheme() {
    return scheme;
  }

  /** Without the brackets of an IPv6 address. */
  String hostName() {
    return host.startsWith("[") ? host.substring(1, host.length() - 1) : host;
  }

  /** The port, or -1 for the scheme's own, which a signed Host header must not spell out. */
  int explicitPort() {
    return port == defaultPort(scheme) ? -1 : port;
  }

  String pathAndQuery() {
    return query == null ? path : path + "?" + query;
  }

  /** The decoded {@code user:password} that stands in the URL. */
  Optional<String> credentials() {
    return Optional.ofNullable(userInfo)
        .map(text -> decode(text) + (text.contains(":") ? "" : ":"));
  }

  /** The whole URL, secrets included: never for a message. */
  public String revealed() {
    return beforePath() + pathAndQuery();
  }

  private String beforePath() {
    return scheme + "://" + (userInfo == null ? "" : userInfo + "@") + authority();
  }

  /** The URL with its query as it is, but no user or password: for rows, never for a message. */
  public String withoutCredentials() {
    return origin() + pathAndQuery();
  }

  /** The URL without its secrets. */
  @Override
  public String toString() {
    String redacted =
        scheme
            + "://"
            + (userInfo == null ? "" : "***@")
            + authority()
            + UrlRedaction.redactPathParameters(path)
            + (query == null ? "" : "?" + UrlRedaction.redactQuery(query));
    return path.indexOf('@') < 0
        ? redacted
        : POSSIBLE_PASSWORD.matcher(redacted).replaceFirst("$1***$2");
  }

  private String authority() {
    return explicitPort() < 0 ? host : host + ":" + port;
  }

  private static int defaultPort(String scheme) {
    return scheme.equals("https") ? 443 : 80;
  }

  private static String asciiHost(String host) {
    try {
      return (host.chars().allMatch(c -> c < 0x80) ? host : IDN.toASCII(host))
          .toLowerCase(Locale.ROOT);
    } catch (IllegalArgumentException malformed) {
      return "";
    }
  }

  private static String encodeOnce(String text) {
    return encode(escapeStrayPercent(text), KEPT_IN_URL);
  }

  /** Undoes percent-escapes. A plus, and a percent sign that starts no escape, stay. */
  public static String decode(String text) {
    return text.indexOf('%') < 0
        ? text
        : URLDecoder.decode(escapeStrayPercent(text).replace("+", "%2B"), UTF_8);
  }

  private static String escapeStrayPercent(String text) {
    return text.indexOf('%') < 0 ? text : STRAY_PERCENT.matcher(text).replaceAll("%25");
  }

  private static LadleException invalid(String text, String why) {
    String shown = mask(text).replaceAll("\\p{Cntrl}", " ");
    return new LadleException(
        "\""
            + (shown.length() > 200 ? shown.substring(0, 200) + "..." : shown)
            + "\" cannot be fetched: "
            + why);
  }
}
