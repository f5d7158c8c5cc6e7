package io.ladle.formats.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.ladle.settings.DateMasks;
import java.time.DayOfWeek;
import java.time.Month;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A mask of {@code SimpleDateFormat}, compiled to scan bytes. Unlike that class it takes the digits
 * after a second's point as a fraction, and refuses two digits for {@code yyyy}.
 */
final class DateMask {
  private static final String LETTERS = "yMdHhmsSaEXZ";
  private static final String NUMERIC = "yMdHhmsS";
  private static final char LITERAL = 0;
  private static final List<String> MONTHS = names(Month.values());
  private static final List<String> WEEKDAYS = names(DayOfWeek.values());

  /** A run of one letter, or one byte of literal text. */
  private static final class Part {
    final char letter;
    final int count;
    int minDigits = 1;
    int maxDigits = 2;

    Part(char letter, int countOrByte) {
      this.letter = letter;
      this.count = countOrByte;
    }

    boolean isNumeric() {
      return NUMERIC.indexOf(letter) >= 0 && !(letter == 'M' && count > 2);
    }
  }

  private final Part[] parts;
  private final String letters;

  /** Two-digit years fall into the century that ends with this one, as in SimpleDateFormat. */
  private final int lastShortYear = Year.now(ZoneOffset.UTC).getValue() + 19;

  /** Compiles a mask, or refuses one that would give wrong dates without a sign of it. */
  DateMask(String mask) {
    parts = split(mask);
    letters = Arrays.stream(parts).map(part -> String.valueOf(part.letter)).collect(joining());
    DateMasks.validate(mask);
    for (int i = 0; i < parts.length; i++) {
      Part part = parts[i];
      boolean abuts =
          (i + 1 < parts.length && parts[i + 1].isNumeric()) || (i > 0 && parts[i - 1].isNumeric());
      if (part.letter == 'y') {
        part.minDigits = part.count == 2 ? 2 : 4;
        part.maxDigits = part.count == 2 && abuts ? 2 : 4;
      } else if (part.letter == 'S') {
        part.maxDigits = 9;
      } else if (abuts) {
        part.minDigits = Math.min(part.count, 2);
      }
    }
  }

  private static Part[] split(String mask) {
    List<Part> parts = new ArrayList<>();
    byte[] bytes = mask.getBytes(UTF_8);
    boolean quoted = false;
    int i = 0;
    while (i < bytes.length) {
      byte b = bytes[i];
      int run = 1;
      if (b == '\'' && i + 1 < bytes.length && bytes[i + 1] == '\'') {
        parts.add(new Part(LITERAL, b));
        run = 2;
      } else if (b == '\'') {
        quoted = !quoted;
      } else if (quoted || (b | ' ') < 'a' || (b | ' ') > 'z') {
        parts.add(new Part(LITERAL, b));
      } else {
        while (i + run < bytes.length && bytes[i + run] == b) {
          run++;
        }
        parts.add(new Part((char) b, run));
      }
      i += run;
    }
    if (quoted) {
      throw new IllegalArgumentException("a quote is never closed");
    }
    return parts.toArray(new Part[0]);
  }

  /** Whether {@link #scan} knows all its letters. */
  boolean isSupported() {
    return letters.chars().allMatch(letter -> letter == LITERAL || LETTERS.indexOf(letter) >= 0);
  }

  /** Whether all the text fits the mask. */
  boolean scan(DateParts text) {
    int halfDay = -1;
    for (Part part : parts) {
      if (part.letter == 'a') {
        halfDay = text.skipWord("am") ? 0 : text.skipWord("pm") ? 1 : -1;
        if (halfDay < 0) {
          return false;
        }
      } else if (!(part.letter == LITERAL ? text.skip(part.count) : scan(part, text))) {
        return false;
      }
    }
    if (halfDay >= 0 && text.hour >= 0) {
      // With H, 13:30 PM is redundant but valid. 24 makes a contradictory hour invalid.
      boolean isValid =
          text.hour > 12
              ? has('H') && halfDay == 1 && text.hour < 24
              : text.hour > 0 || halfDay == 0 || has('h');
      text.hour = isValid ? text.hour % 12 + 12 * halfDay : 24;
    }
    return text.isComplete();
  }

  private boolean scan(Part part, DateParts text) {
    switch (part.letter) {
      case 'y':
        text.year = text.number(part.minDigits, part.maxDigits);
        if (part.count == 2 && text.year >= 0 && text.year < 100) {
          text.year = lastShortYear - Math.floorMod(lastShortYear - text.year, 100);
        }
        return true;
      case 'M':
        text.month = part.count > 2 ? name(MONTHS, text) : text.number(part.minDigits, 2);
        return true;
      case 'd':
        text.day = text.number(part.minDigits, 2);
        return true;
      case 'H':
      case 'h':
        text.hour = text.number(part.minDigits, 2);
        return true;
      case 'm':
        text.minute = text.number(part.minDigits, 2);
        return true;
      case 's':
        text.second = text.number(part.minDigits, 2);
        return true;
      case 'S':
        return text.fraction(1, part.maxDigits);
      case 'E':
        return name(WEEKDAYS, text) > 0;
      default:
        return text.offset();
    }
  }

  /**
   * The number, from 1, of the English name that comes next, whole or in three letters; else -1.
   */
  private static int name(List<String> names, DateParts text) {
    for (int i = 0; i < names.size(); i++) {
      if (text.skipWord(names.get(i))) {
        return i / 2 + 1;
      }
    }
    return -1;
  }

  private static List<String> names(Enum<?>[] constants) {
    return Arrays.stream(constants)
        .map(constant -> constant.name().toLowerCase(Locale.ROOT))
        .flatMap(name -> Stream.of(name, name.substring(0, 3)))
        .collect(toList());
  }

  private boolean has(char letter) {
    return letters.indexOf(letter) >= 0;
  }
}
