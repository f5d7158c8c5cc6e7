package io.ladle.settings;

import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Expands variables and time macros. The host's own substitution will not do: it leaves an unset
 * variable in place, takes a global lock, and cannot keep a row's value from being expanded again.
 *
 * <p>A blank variable is an error too, unless {@link #allowBlankVariables} is used. Hosts make a
 * variable blank when nobody supplies it, as for a parameter without a default.
 */
public final class Expander {
  private static final int MAX_DEPTH = 32;
  private static final Pattern WINDOWS_STYLE = Pattern.compile("%%([\\w.]+)%%");
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{([^{}]+)}|" + WINDOWS_STYLE);
  private static final Pattern ONLY_VARIABLES =
      Pattern.compile("(?i)((Bearer|Basic) )?(" + VARIABLE + ")*");

  /** Receives the pieces of a template, in order. */
  public interface Parts {
    /** Text that is fully expanded. */
    void text(String text);

    /** The name of a parameter, whose value the caller fills in. */
    void parameter(String name);
  }

  private final Environment environment;
  private final Supplier<ZonedDateTime> baseTime;
  private final Predicate<String> isBlank;

  private Expander(
      Environment environment, Supplier<ZonedDateTime> baseTime, Predicate<String> isBlank) {
    this.isBlank = isBlank;
    this.environment = environment;
    this.baseTime = baseTime;
  }

  /** An expander whose macros follow the base time and time zone among these values. */
  public static Expander of(Values values, Environment environment) {
    Expander fromStart =
        new Expander(
            environment,
            () -> environment.startedAt().atZone(ZoneId.systemDefault()),
            String::isBlank);
    return new Expander(environment, () -> TimeMacros.baseTime(values, fromStart), String::isBlank);
  }

  /** Returns an expander that substitutes a blank variable instead of rejecting it. */
  public Expander allowBlankVariables() {
    return new Expander(environment, baseTime, value -> false);
  }

  /** Returns an expander that accepts a variable of only white space, such as a delimiter. */
  Expander allowWhiteSpaceVariables() {
    return new Expander(environment, baseTime, String::isEmpty);
  }

  public static boolean mayHaveVariables(String text) {
    return text.contains("${") || text.contains("%%");
  }

  /** Whether the text has nothing of its own but, perhaps, the name of an HTTP scheme. */
  static boolean namesOnlyVariables(String text) {
    return ONLY_VARIABLES.matcher(text).matches();
  }

  public Environment environment() {
    return environment;
  }

  /**
   * The text with all variables and macros replaced.
   *
   * @throws UnsetVariableException rather than leave one in
   */
  public String expand(String text) {
    return expand(text, 0);
  }

  /**
   * As {@link #expand}, but a password may hold {@code ${x}} by chance. As in Kettle, it then stays
   * as it is, unless the rest of the secret shows that a variable was meant.
   */
  String expandSecret(String secret) {
    try {
      return expand(secret);
    } catch (UnsetVariableException unset) {
      if (unset.isBlank()) {
        throw unset;
      }
      Matcher whole = VARIABLE.matcher(secret);
      if (whole.matches()) {
        return expandSecret(valueOf(whole).orElseThrow(() -> unset));
      }
      if (namesOnlyVariables(secret)
          || VARIABLE.matcher(secret).results().anyMatch(use -> valueOf(use).isPresent())) {
        throw unset;
      }
      return secret;
    }
  }

  private Optional<String> valueOf(MatchResult use) {
    return environment.variable(use.group(use.group(1) == null ? 2 : 1));
  }

  /** Expands everything but the parameters, which win over variables of the same name. */
  public void split(String template, Predicate<String> isParameter, Parts parts) {
    split(template, isParameter, parts, 0);
  }

  private String expand(String text, int depth) {
    if (!mayHaveVariables(text)) {
      return text;
    }
    StringBuilder expanded = new StringBuilder();
    Parts collector =
        new Parts() {
          @Override
          public void text(String piece) {
            expanded.append(piece);
          }

          @Override
          public void parameter(String name) {
            throw new IllegalStateException(name);
          }
        };
    split(text, name -> false, collector, depth);
    return expanded.toString();
  }

  private void split(String template, Predicate<String> isParameter, Parts parts, int depth) {
    if (depth > MAX_DEPTH) {
      throw new LadleException(
          "variables refer to each other in a circle, or more than " + MAX_DEPTH + " deep");
    }
    String text = template.contains("%%") ? toBraces(template, isParameter) : template;
    int done = 0;
    for (int start = text.indexOf("${"); start >= 0; start = text.indexOf("${", done)) {
      int end = closingBrace(text, start);
      if (end < 0) {
        break;
      }
      parts.text(text.substring(done, start));
      done = end + 1;
      String name = expand(text.substring(start + 2, end), depth + 1);
      if (TimeMacros.isMacro(name)) {
        parts.text(TimeMacros.evaluate(name, baseTime.get()));
      } else if (isParameter.test(name)) {
        parts.parameter(name);
      } else {
        String value =
            environment.variable(name).orElseThrow(() -> new UnsetVariableException(name, false));
        if (isBlank.test(value)) {
          throw new UnsetVariableException(name, true);
        }
        split(value, isParameter, parts, depth + 1);
      }
    }
    parts.text(text.substring(done));
  }

  /** Kettle's other spelling counts only for names that exist, since text may hold %% by chance. */
  private String toBraces(String text, Predicate<String> isParameter) {
    return WINDOWS_STYLE
        .matcher(text)
        .replaceAll(use ->
            isParameter.test(use.group(1)) || environment.variable(use.group(1)).isPresent()
                ? "\\${$1}"
                : "$0");
  }

  private static int closingBrace(String text, int start) {
    int open = 0;
    for (int i = start; i < text.length(); i++) {
      if (text.startsWith("${", i)) {
        open++;
      } else if (text.charAt(i) == '}' && --open == 0) {
        return i;
      }
    }
    return -1;
  }
}
