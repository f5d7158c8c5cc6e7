package io.ladle.storage.http;

import io.ladle.settings.Config;
import io.ladle.settings.Environment;
import io.ladle.settings.Form;
import io.ladle.settings.LadleException;
import io.ladle.settings.Parsers;
import io.ladle.settings.Problem;
import io.ladle.settings.Setting;
import io.ladle.settings.Values;
import io.ladle.storage.DataSourceType;
import io.ladle.storage.Retry;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@code http} data source. */
public final class HttpType implements DataSourceType {
  /** How requests prove who they are. */
  public enum Auth {
    NONE,
    BASIC,
    BEARER
  }

  public static final HttpType INSTANCE = new HttpType();

  static final Setting<Url> BASE_URL =
      Setting.of("base_url", "Base URL", text -> url(text, "must be an http: or https: URL"))
          .help(
              "Bare paths lie under it. Credentials and headers go only to its scheme, host and port.");
  static final Setting<Auth> AUTH =
      Setting.choice("auth", "Authentication", Auth.NONE).help("How requests prove who they are.");
  static final Setting<String> USER =
      Setting.text("user", "User").required().when(AUTH.is(Auth.BASIC)).help("The user name.");
  static final Setting<String> PASSWORD =
      Setting.text("password", "Password")
          .secret()
          .when(AUTH.is(Auth.BASIC))
          .help("The user's password.");
  static final Setting<String> TOKEN =
      Setting.text("token", "Token")
          .secret()
          .required()
          .when(AUTH.is(Auth.BEARER))
          .help("Sent in the Authorization header, after the word Bearer.");
  static final Setting<Url> PROXY =
      Setting.of(
              "proxy",
              "Proxy",
              text ->
                  url(
                      text.contains("://") ? text : "http://" + text,
                      "must be host:port, or an http: or https: URL"))
          .allowBlankVariables()
          .help("A proxy for HTTP and HTTPS, as host:port. Blank: the JVM's proxy settings.");
  static final Setting<String> PROXY_USER =
      Setting.text("proxy_user", "Proxy user")
          .when(PROXY.isFilled())
          .allowBlankVariables()
          .help("For a proxy that asks who you are.");
  static final Setting<String> PROXY_PASSWORD =
      Setting.text("proxy_password", "Proxy password")
          .secret()
          .when(PROXY.isFilled())
          .allowBlankVariables()
          .help("The proxy user's password.");
  static final Setting<List<String>> NO_PROXY =
      Setting.of(
              "no_proxy",
              "No proxy for",
              text -> Parsers.list(text.replace('|', ',').toLowerCase(Locale.ROOT), ","))
          .when(PROXY.isFilled())
          .allowBlankVariables()
          .help(
              "Hosts to reach directly, separated by commas. A name covers its subdomains, and * is a wildcard.");
  static final Setting<String> TRUST_STORE =
      Setting.text("trust_store", "Trust store")
          .help(
              "A local file of the certificates to trust instead of the JVM's: PKCS#12, JKS, or certificates in a .pem, .crt or .cer file.");
  static final Setting<String> TRUST_STORE_PASSWORD =
      Setting.text("trust_store_password", "Trust store password")
          .secret()
          .when(TRUST_STORE.isFilled())
          .help("For a PKCS#12 or JKS file.");

  private static final Form FORM =
      new Form("http", "HTTP", "A web server, with its credentials, proxy and certificates")
          .tab("Connection", BASE_URL, AUTH, USER, PASSWORD, TOKEN)
          .tab(
              "Advanced",
              PROXY,
              PROXY_USER,
              PROXY_PASSWORD,
              NO_PROXY,
              TRUST_STORE,
              TRUST_STORE_PASSWORD)
          .check(config ->
              config.get(AUTH) != Auth.NONE && config.find(BASE_URL).isEmpty()
                  ? Optional.of(
                      new Problem(
                          BASE_URL, "must be set: it says which server gets the credentials"))
                  : Optional.empty());

  private HttpType() {}

  @Override
  public Form form() {
    return FORM;
  }

  @Override
  public Set<String> schemes() {
    return Set.of("http", "https");
  }

  @Override
  public Connection connect(@Nullable Config dataSource, Retry retry) throws IOException {
    return new HttpConnection(
        dataSource != null ? dataSource : FORM.resolve(Values.EMPTY, Environment.of(Map.of())),
        retry);
  }

  private static Url url(String text, String expected) {
    try {
      return Url.parse(text);
    } catch (LadleException malformed) {
      throw new IllegalArgumentException(expected, malformed);
    }
  }
}
