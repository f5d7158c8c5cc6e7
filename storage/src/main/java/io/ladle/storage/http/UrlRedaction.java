package io.ladle.storage.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.ladle.settings.UrlCredentials;
import java.util.Arrays;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Removes the secrets in a URL's query and path parameters from messages and file names. */
public final class UrlRedaction {
  /** {@code ;name=value}, or the {@code (S(value))} segment of a cookieless ASP.NET session. */
  private static final Pattern PATH_PARAMETER =
      Pattern.compile("(;[\\w.-]+=)[^;/?#\\s]+|(\\([ASF]\\()[\\w-]{16,}");

  private static final Pattern QUERY_IN_TEXT = Pattern.compile("\\?([^\\s\"]*=[^\\s\":]*)");
  private static final Pattern OPAQUE_VALUE =
      Pattern.compile("(?<!\\p{Alnum})(?=\\p{Alnum}*\\d)(?=\\p{Alnum}*\\p{Alpha})\\p{Alnum}{20}");
  private static final Pattern FILE_EXTENSION = Pattern.compile("\\.\\p{Alnum}+$");

  private UrlRedaction() {}

  /** Redacts the query values and path parameters of every URL or file name in {@code text}. */
  public static String redactParameters(String text) {
    String redacted = redactPathParameters(text);
    return redacted.indexOf('?') < 0
        ? redacted
        : QUERY_IN_TEXT
            .matcher(redacted)
            .replaceAll(query -> Matcher.quoteReplacement("?" + redactQuery(query.group(1))));
  }

  /** A token can have any name, so every value is redacted. */
  static String redactQuery(String query) {
    return Arrays.stream(query.split("&", -1))
        .map(pair -> pair.substring(0, getValueIndex(pair)) + "***")
        .collect(joining("&"));
  }

  static String redactPathParameters(String path) {
    return path.indexOf(';') < 0 && path.indexOf('(') < 0
        ? path
        : PATH_PARAMETER.matcher(path).replaceAll("$1$2***");
  }

  /**
   * Returns the index in {@code segment} where the parameters start that are not part of the file
   * name: those after an extension, or from the first credential on. Else returns its length.
   */
  static int findParameterIndex(String segment) {
    if (segment.indexOf(';') >= 0) {
      Matcher parameter = PATH_PARAMETER.matcher(segment);
      while (parameter.find()) {
        if (parameter.group(1) != null
            && (isCredential(parameter.group().substring(1))
                || FILE_EXTENSION.matcher(segment.substring(0, parameter.start())).find())) {
          return parameter.start();
        }
      }
    }
    return segment.length();
  }

  /**
   * Replaces each credential in {@code query} with a hash, for a file name. Names that differ only
   * in such a value stay distinct.
   */
  public static String hashCredentials(String query) {
    return Arrays.stream(query.split("&", -1))
        .map(pair -> isCredential(pair) ? hashValue(pair) : pair)
        .collect(joining("&"));
  }

  /** Whether {@code pair}, which is {@code name=value}, has the name or the value of a token. */
  private static boolean isCredential(String pair) {
    int valueIndex = pair.indexOf('=') + 1;
    return UrlCredentials.isCredentialName(pair.substring(0, valueIndex))
        || isOpaque(pair.substring(valueIndex));
  }

  /** Whether {@code text} contains a run of 20 or more letters and digits, with both kinds. */
  static boolean isOpaque(String text) {
    return OPAQUE_VALUE.matcher(text).find();
  }

  /** Returns 0 unless {@code pair} starts with a name, so that a padded Base64 token is a value. */
  static int getValueIndex(String pair) {
    return pair.matches("[\\w.-]{1,40}=[^=].*") ? pair.indexOf('=') + 1 : 0;
  }

  private static String hashValue(String pair) {
    String hash = UUID.nameUUIDFromBytes(pair.getBytes(UTF_8)).toString().replace("-", "");
    return pair.substring(0, getValueIndex(pair)) + hash.substring(0, 12);
  }
}
