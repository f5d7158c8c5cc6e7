package io.ladle.bench.report;

import static java.util.stream.Collectors.joining;

import io.ladle.bench.race.Result;
import io.ladle.bench.race.Target;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Results as text: for the console, and as Markdown. */
public final class Tables {
  private Tables() {}

  public static String console(Result result) {
    StringBuilder text = new StringBuilder();
    result
        .times()
        .forEach((name, times) ->
            text.append(
                String.format(
                    Locale.ROOT,
                    "  %-34s %9s   CPU %6.1f s   runs: %s%n",
                    name,
                    seconds(times.median()),
                    times.medianCpu(),
                    times.runs().stream().map(Tables::number).collect(joining(" ")))));
    for (Target target : measured(result)) {
      text.append(
          String.format(
              "  %s against %s: %s, target %s: %s%n",
              target.subject(),
              against(target),
              ratio(target, result),
              goal(target),
              target.isMet(result) ? "met" : "MISSED"));
    }
    return text.toString();
  }

  /** A row for each target whose contenders all ran, or blank if there is none. */
  static String targets(Collection<Result> results) {
    StringBuilder rows = new StringBuilder();
    for (Result result : results) {
      for (Target target : measured(result)) {
        rows.append(
            row(
                label(result, target),
                seconds(result.median(target.subject())),
                against(target),
                seconds(result.median(target.peer())),
                ratio(target, result),
                goal(target),
                target.isMet(result) ? "met" : "**missed**"));
      }
    }
    return rows.length() == 0
        ? ""
        : head("Workload", "Ladle", "Peer", "Its time", "Ratio", "Target", "") + rows + "\n";
  }

  /**
   * A row for each workload, with every contender.
   *
   * @param atFullSize the results to show the growth from, by name
   */
  static String times(Map<String, Result> results, Map<String, Result> atFullSize) {
    StringBuilder rows = new StringBuilder(head("Name", "Workload", "Ladle", "Others"));
    results.forEach((name, result) ->
        rows.append(
            row(
                "`" + name + "`",
                result.title(),
                contenders(result, true, atFullSize.get(name)),
                contenders(result, false, null))));
    return rows + "\n";
  }

  private static String contenders(Result result, boolean ladle, @Nullable Result smaller) {
    List<String> cells = new ArrayList<>();
    result
        .times()
        .forEach((name, times) -> {
          OptionalDouble before = smaller == null ? OptionalDouble.empty() : smaller.median(name);
          String growth =
              before.isPresent() && times.median().isPresent()
                  ? " (" + number(times.median().getAsDouble() / before.getAsDouble()) + "x)"
                  : "";
          if (times.isLadle() == ladle) {
            cells.add((variant(name) + " " + seconds(times) + growth).strip());
          }
        });
    return String.join("; ", cells);
  }

  static List<Target> measured(Result result) {
    return result.targets().stream().filter(target -> target.ratio(result).isPresent()).toList();
  }

  static String label(Result result, Target target) {
    String variant = variant(target.subject());
    return result.title() + (variant.isEmpty() ? "" : ", " + variant);
  }

  static String against(Target target) {
    return target.peer() + (target.netOf().isEmpty() ? "" : ", net of " + target.netOf());
  }

  /** Rounded down, so that a miss never shows as its target. */
  static String ratio(Target target, Result result) {
    double ratio = target.ratio(result).orElseThrow();
    return ratio > 100 ? "over 100x" : number(Math.floor(ratio * 100) / 100) + "x";
  }

  private static String goal(Target target) {
    return target.factor() < 1
        ? "within " + plain(1 / target.factor()) + "x"
        : plain(target.factor()) + "x";
  }

  private static String variant(String contender) {
    return contender.replaceFirst("^Ladle,? ?", "");
  }

  private static String seconds(Result.Times times) {
    return times.failure().isEmpty() || times.runs().isEmpty()
        ? seconds(times.median())
        : "failed after " + number(times.runs().get(times.runs().size() - 1)) + " s";
  }

  private static String seconds(OptionalDouble median) {
    return median.isPresent() ? number(median.getAsDouble()) + " s" : "failed";
  }

  private static String number(double value) {
    return String.format(Locale.ROOT, "%.2f", value);
  }

  private static String plain(double value) {
    return new BigDecimal(number(value)).stripTrailingZeros().toPlainString();
  }

  private static String head(String... names) {
    return row(names) + "|---".repeat(names.length) + "|\n";
  }

  private static String row(String... cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }
}
