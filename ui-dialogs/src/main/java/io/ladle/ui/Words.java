package io.ladle.ui;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Texts in the host's language, looked up by their English. */
public final class Words {
  private static final Pattern SLOT = Pattern.compile("\\{(\\d)}");

  private final Map<String, String> translations;

  private Words(Map<String, String> translations) {
    this.translations = translations;
  }

  public static Words in(Locale locale) {
    return new Words(locale.getLanguage().equals("zh") ? read("zh_CN.txt") : Map.of());
  }

  /** The text, with {@code {0}}, {@code {1}} and so on filled in. */
  public String of(String english, Object... arguments) {
    String text = translations.getOrDefault(english, english);
    return arguments.length == 0
        ? text
        : SLOT.matcher(text)
            .replaceAll(slot ->
                Matcher.quoteReplacement(
                    String.valueOf(arguments[Integer.parseInt(slot.group(1))])));
  }

  /** A stored choice as a list offers it. The stored word stays visible: messages name it. */
  String choice(String stored) {
    String translated = translations.get("choice: " + stored);
    return translated == null ? stored : translated + " (" + stored + ")";
  }

  /** A message that was put together elsewhere, if it has the shape of a translated one. */
  String message(String english) {
    if (translations.containsKey(english)) {
      return of(english);
    }
    for (String key : translations.keySet()) {
      if (key.startsWith("message: ")) {
        String shape = Pattern.quote(key.substring("message: ".length()));
        Matcher parts =
            Pattern.compile(SLOT.matcher(shape).replaceAll("\\\\E(.+?)\\\\Q")).matcher(english);
        if (parts.matches()) {
          return of(
              key,
              IntStream.rangeClosed(1, parts.groupCount())
                  .mapToObj(group -> message(parts.group(group)))
                  .toArray());
        }
      }
    }
    return english;
  }

  /** The English texts that have a translation. */
  Set<String> translated() {
    return translations.keySet();
  }

  /** Each English line is followed by its translation. Blank lines and # lines are skipped. */
  private static Map<String, String> read(String file) {
    try (InputStream in = requireNonNull(Words.class.getResourceAsStream(file), file)) {
      Iterator<String> lines =
          new String(in.readAllBytes(), UTF_8)
              .lines()
              .filter(line -> !line.isBlank() && !line.startsWith("# "))
              .iterator();
      Map<String, String> pairs = new LinkedHashMap<>();
      while (lines.hasNext()) {
        pairs.put(lines.next(), lines.next());
      }
      return pairs;
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }
}
