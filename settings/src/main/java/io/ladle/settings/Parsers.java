package io.ladle.settings;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Text to value, for the common types of setting. Each refuses with what it would accept. */
public final class Parsers {
  private static final Pattern SIZE =
      Pattern.compile("(?i)(\\d+(?:\\.\\d+)?) *(?:([KMGT])(?:i?B)?|B)?");
  private static final Pattern ESCAPE =
      Pattern.compile(
          "\\\\([tnr\\\\])|\\\\u(\\p{XDigit}{4})|%(\\p{XDigit}{2})|\\$\\[(\\p{XDigit}{2})]");

  private Parsers() {}

  /** Parses a region such as {@code Europe/Berlin}, or an offset such as {@code +08:00}. */
  public static ZoneId parseTimeZone(String text) {
    try {
      // TimeZone.getTimeZone on Java 11 returns GMT for an id such as UTC+08:00.
      return ZoneId.of(text).normalized();
    } catch (DateTimeException e) {
      throw new IllegalArgumentException("must be a time zone such as Asia/Shanghai or +08:00", e);
    }
  }

  public static boolean flag(String text) {
    switch (text.toLowerCase(Locale.ROOT)) {
      case "y":
      case "yes":
      case "true":
      case "1":
        return true;
      case "n":
      case "no":
      case "false":
      case "0":
        return false;
      default:
        throw new IllegalArgumentException("must be Y or N");
    }
  }

  public static long wholeNumber(String text, long min, long max) {
    if (text.matches("[-+]?\\d{1,18}")) {
      long number = Long.parseLong(text);
      if (number >= min && number <= max) {
        return number;
      }
    }
    String range =
        max >= Integer.MAX_VALUE ? "of " + min + " or more" : "from " + min + " to " + max;
    throw new IllegalArgumentException("must be a whole number " + range);
  }

  /** Units are powers of 1024. */
  public static long size(String text) {
    Matcher size = SIZE.matcher(text);
    if (size.matches()) {
      int power =
          size.group(2) == null ? 0 : "KMGT".indexOf(size.group(2).toUpperCase(Locale.ROOT)) + 1;
      BigInteger bytes =
          new BigDecimal(size.group(1))
              .multiply(BigDecimal.valueOf(1024).pow(power))
              .toBigInteger();
      if (bytes.signum() > 0 && bytes.bitLength() < Long.SIZE) {
        return bytes.longValue();
      }
    }
    throw new IllegalArgumentException("must be a size above zero, such as 500000, 512K or 2G");
  }

  public static String delimiter(String text) {
    return ESCAPE
        .matcher(text)
        .replaceAll(escape -> {
          if (escape.group(1) != null) {
            return Matcher.quoteReplacement(
                String.valueOf("\t\n\r\\".charAt("tnr\\".indexOf(escape.group(1)))));
          }
          String digits = escape.group().replaceAll("\\P{XDigit}", "");
          return Matcher.quoteReplacement(Character.toString(Integer.parseInt(digits, 16)));
        });
  }

  public static Charset charset(String text) {
    try {
      return Charset.forName(text);
    } catch (IllegalArgumentException unknown) {
      throw new IllegalArgumentException("must name an encoding, such as UTF-8 or GBK", unknown);
    }
  }

  public static byte[] hex(String text, int digits) {
    if (!text.matches("\\p{XDigit}{" + digits + "}")) {
      throw new IllegalArgumentException("must be " + digits + " hex digits");
    }
    byte[] bytes = new byte[digits / 2];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) Integer.parseInt(text, 2 * i, 2 * i + 2, 16);
    }
    return bytes;
  }

  /** The items between line ends and separators, without outer spaces or blank ones. */
  public static List<String> list(String text, String separator) {
    return Pattern.compile("[\r\n]|" + Pattern.quote(separator))
        .splitAsStream(text)
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .collect(Collectors.toUnmodifiableList());
  }

  static <E> E choice(String text, Map<String, E> byText) {
    E chosen = byText.get(text.toLowerCase(Locale.ROOT));
    if (chosen == null) {
      throw new IllegalArgumentException("must be one of " + String.join(", ", byText.keySet()));
    }
    return chosen;
  }
}
