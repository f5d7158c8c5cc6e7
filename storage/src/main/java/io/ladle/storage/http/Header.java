package io.ladle.storage.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.settings.LadleException;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** A request header that cannot smuggle in another. */
public final class Header {
  private static final Pattern NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
  private static final Pattern CONTROL = Pattern.compile("[\\x00-\\x08\\x0A-\\x1F\\x7F]");

  /** With one of these set by the user, a part of a file could pass for the whole. */
  private static final Set<String> OURS =
      Set.of("range", "if-range", "content-length", "transfer-encoding");

  /** Standard headers that carry no credentials. Referer is not one: it may contain a token. */
  private static final String PUBLIC_NAMES =
      "accept(-charset|-encoding|-language)?|cache-control|connection|content-(language|type)|date"
          + "|host|if-(none-)?match|if-(un)?modified-since|origin|pragma|user-agent";

  /** Matches the name of each header whose value is a secret. */
  public static final Pattern SECRET_NAME = Pattern.compile("(?i)^(?!(" + PUBLIC_NAMES + ")$)");

  private final String name;
  private final String value;

  /** A header whose name has passed {@link #checkName}. */
  public Header(String name, String value) {
    if (CONTROL.matcher(value).find()) {
      throw new LadleException(
          "The value of the header " + name + " holds a line end or another control character");
    }
    this.name = name;
    this.value = value;
  }

  /** The name, or an {@link IllegalArgumentException} if a user may not send that header. */
  public static String checkName(String name) {
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException("must be a header name, without spaces or a colon");
    }
    if (OURS.contains(name.toLowerCase(Locale.ROOT))) {
      throw new IllegalArgumentException("must not be a header that Ladle sets itself");
    }
    return name;
  }

  static Header basic(String userAndPassword) {
    return new Header(
        "Authorization",
        "Basic " + Base64.getEncoder().encodeToString(userAndPassword.getBytes(UTF_8)));
  }

  /** Adds the value without its authentication scheme, unless this header is not a secret. */
  void addSecretsTo(List<String> secrets) {
    if (SECRET_NAME.matcher(name).find()) {
      secrets.add(value.replaceFirst("(?i)^(Bearer|Basic|Token) ", ""));
      if (value.matches("Basic [\\p{Alnum}+/]{2,}={0,2}") && value.substring(6).length() % 4 == 0) {
        secrets.add(new String(Base64.getDecoder().decode(value.substring(6)), UTF_8));
      }
    }
  }

  String name() {
    return name;
  }

  String value() {
    return value;
  }
}
