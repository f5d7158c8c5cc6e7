package io.ladle.settings;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Validates the {@code SimpleDateFormat} patterns of input fields, output fields and macros. */
public final class DateMasks {
  private static final Pattern QUOTED = Pattern.compile("'[^']*'");
  private static final Pattern LETTER_RUN = Pattern.compile("([a-zA-Z])\\1*");
  private static final String HOURS = "[HhKk]";

  private DateMasks() {}

  /**
   * Rejects a mask with a letter in the wrong case, which would give wrong dates without an error.
   *
   * @throws IllegalArgumentException that names the letter and its replacement
   */
  public static void validate(String mask) {
    List<String> tokens =
        LETTER_RUN
            .matcher(QUOTED.matcher(mask).replaceAll(" "))
            .results()
            .map(MatchResult::group)
            .collect(Collectors.toList());
    // One letter for each token: yyyy-MM-dd becomes yMd.
    String letters = tokens.stream().map(t -> t.substring(0, 1)).collect(Collectors.joining());
    boolean hasWeek = letters.contains("w");
    boolean hasMonth = contains(letters, "[ML]");

    rejectIf(letters.contains("Y") && !hasWeek, "Y is the year of a week; write y");
    rejectIf(contains(letters, "Y[MLd]|[MLd]Y"), "Y is the year of a week; write y");
    rejectIf(
        hasWeek && letters.contains("y") && !letters.contains("Y") && !hasMonth,
        "the week w belongs to the week-based year; write Y instead of y");
    rejectIf(
        tokens.stream().anyMatch(token -> token.startsWith("uu")),
        "u is the day of the week; write y for the year");
    rejectIf(
        tokens.contains("DD") || (letters.contains("D") && hasMonth && !letters.contains("d")),
        "D is the day of the year; write d, or DDD for the day of the year");
    rejectIf(
        contains(letters, "[hK]") && !letters.contains("a"),
        "h needs AM or PM (a); write H for hours up to 23");
    if (letters.length() > 1) {
      rejectIf(
          contains(letters, "(?<!" + HOURS + ")m(?!s)"), "m is the minute; write M for the month");
      rejectIf(contains(letters, HOURS + "M(?![dy])|Ms"), "M is the month; write m for the minute");
      rejectIf(contains(letters, "(?<!s)S"), "S is the fraction of a second; write s for seconds");
    }
  }

  private static boolean contains(String letters, String regex) {
    return Pattern.compile(regex).matcher(letters).find();
  }

  private static void rejectIf(boolean isInvalid, String message) {
    if (isInvalid) {
      throw new IllegalArgumentException(message);
    }
  }
}
