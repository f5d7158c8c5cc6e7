package io.ladle.settings;

import java.util.regex.Pattern;

/** Recognizes passwords and tokens that are typed into a URL. */
public final class UrlCredentials {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{[^{}]*}|%%[\\w.]+%%");
  private static final Pattern PASSWORD = Pattern.compile("://[^/:\\s]*+:[^@\\s]++@");
  private static final Pattern PARAMETER = Pattern.compile("[?&;]([\\w.-]++)=[^&;\\s]");
  private static final Pattern CREDENTIAL_NAME =
      Pattern.compile(
          "(?i)token|secret|passw|pwd|session|sessid|signature|credential|ticket|jwt|hmac|key"
              + "|auth(?!or($|[^i]))|(^|[^a-z])(sig|sign|sid|pass|code)($|[^a-z])");

  private UrlCredentials() {}

  /** Whether a query or path parameter with this name usually contains a credential. */
  public static boolean isCredentialName(String name) {
    return CREDENTIAL_NAME.matcher(name).find();
  }

  /** Whether a URL in {@code text} has a password or a token that is not just a variable. */
  static boolean containsCredentials(String text) {
    String literal = VARIABLE.matcher(text).replaceAll("");
    return PASSWORD.matcher(literal).find()
        || PARAMETER.matcher(literal).results().anyMatch(pair -> isCredentialName(pair.group(1)));
  }
}
