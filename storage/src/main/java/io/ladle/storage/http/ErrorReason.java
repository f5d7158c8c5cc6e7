package io.ladle.storage.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hc.core5.http.ContentType;
import org.jspecify.annotations.Nullable;

/**
 * Extracts the server's reason from an error response. Servers echo requests, escaped or truncated,
 * so redaction compares single words with the secrets of all requests in the redirect chain.
 */
final class ErrorReason {
  private static final int MAX_LENGTH = 200;
  private static final int MAX_BODY_LENGTH = 4096;

  /** A shorter word is redacted only if it equals a word of a secret. */
  private static final int MIN_PARTIAL_MATCH_LENGTH = 6;

  private static final Pattern MARKUP =
      Pattern.compile("(?is)<(script|style)\\b.*?(</\\1>|\\z)|<[^>]*(>|\\z)");
  private static final Pattern WORD = Pattern.compile("\\p{Alnum}+|[^\\p{ASCII}]");
  private static final Pattern CREDENTIAL_VALUE =
      Pattern.compile(
          "(?i)((?:token|secret|password|signature|key|session_?id)(?:\"\\s*:\\s*\"|=))[^\\s\"&]+");

  private final List<Header> headers = new ArrayList<>();
  private final List<Url> urls = new ArrayList<>();

  /** HttpClient adds {@code proxyCredentials}, as {@code user:password}, to requests itself. */
  ErrorReason(@Nullable String proxyCredentials) {
    if (proxyCredentials != null) {
      headers.add(Header.basic(proxyCredentials));
    }
  }

  void addRequest(Url url, List<Header> requestHeaders) {
    urls.add(url);
    headers.addAll(requestHeaders);
  }

  /** Returns one redacted line, which is empty if {@code body} is not text. */
  String extractReason(Exchange response, byte[] body) {
    ContentType type = ContentType.parseLenient(response.header("Content-Type"));
    String text = new String(body, ContentType.getCharset(type, UTF_8)).strip();
    if (text.indexOf('\0') >= 0 || ContentCoding.isEncoded(response)) {
      return "";
    }
    if (text.startsWith("<")) {
      text = MARKUP.matcher(text).replaceAll(" ");
    }
    text = text.replaceAll("[\\s\\p{Cc}\\p{Z}]+", " ").strip();
    text = redactSecrets(text.substring(0, Math.min(text.length(), MAX_BODY_LENGTH)));
    return text.length() > MAX_LENGTH ? text.substring(0, MAX_LENGTH) + "..." : text;
  }

  String redactSecrets(String text) {
    List<String> values = new ArrayList<>();
    headers.forEach(header -> header.addSecretsTo(values));
    urls.forEach(url -> values.addAll(url.getSecrets()));
    Set<String> secretWords =
        WORD.matcher(String.join(" ", values)).results().map(MatchResult::group).collect(toSet());
    String redacted =
        CREDENTIAL_VALUE.matcher(UrlRedaction.redactParameters(text)).replaceAll("$1***");
    return WORD.matcher(redacted)
        .replaceAll(word ->
            isSecret(word.group(), secretWords) ? "***" : Matcher.quoteReplacement(word.group()));
  }

  private static boolean isSecret(String word, Set<String> secretWords) {
    if (word.length() < MIN_PARTIAL_MATCH_LENGTH) {
      return secretWords.contains(word);
    }
    return UrlRedaction.isOpaque(word)
        || secretWords.stream()
            .filter(secret -> secret.length() >= MIN_PARTIAL_MATCH_LENGTH)
            .anyMatch(secret -> secret.contains(word) || word.contains(secret));
  }
}
