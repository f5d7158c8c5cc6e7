package io.ladle.bench.race;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** What one race has measured. It is saved, so that separate commands add up to one page. */
public final class Result {
  /** The runs of one contender. */
  public static final class Times {
    final boolean ladle;
    final List<Double> wall = new ArrayList<>();
    final List<Double> cpu = new ArrayList<>();
    String failure = "";

    private Times(boolean ladle) {
      this.ladle = ladle;
    }

    public boolean isLadle() {
      return ladle;
    }

    /** Blank if every run gave the right output. */
    public String failure() {
      return failure;
    }

    /** A contender with one wrong output has no time. */
    public OptionalDouble median() {
      return failure.isEmpty() ? medianOf(wall) : OptionalDouble.empty();
    }

    public double medianCpu() {
      return medianOf(cpu).orElse(Double.NaN);
    }

    public List<Double> runs() {
      return List.copyOf(wall);
    }
  }

  private final String title;
  private final String conditions;
  private final Map<String, Times> times = new LinkedHashMap<>();
  private final List<Target> targets;

  Result(String title, String conditions, List<Target> targets) {
    this.title = title;
    this.conditions = conditions;
    this.targets = new ArrayList<>(targets);
  }

  public String title() {
    return title;
  }

  /** The machine, the host and the options, in words. */
  public String conditions() {
    return conditions;
  }

  public Map<String, Times> times() {
    return Collections.unmodifiableMap(times);
  }

  public List<Target> targets() {
    return List.copyOf(targets);
  }

  public OptionalDouble median(String contender) {
    Times found = times.get(contender);
    return found == null ? OptionalDouble.empty() : found.median();
  }

  /** Whether Ladle failed, or a peer that a target needs. */
  public boolean hasFailure() {
    return times.entrySet().stream()
        .filter(each -> each.getValue().ladle || isInTarget(each.getKey()))
        .anyMatch(each -> !each.getValue().failure.isEmpty());
  }

  private boolean isInTarget(String contender) {
    return targets.stream()
        .anyMatch(each -> contender.equals(each.peer) || contender.equals(each.netOf));
  }

  Times timesOf(String contender, boolean ladle) {
    return times.computeIfAbsent(contender, name -> new Times(ladle));
  }

  private static OptionalDouble medianOf(List<Double> values) {
    int count = values.size();
    return values.stream()
        .mapToDouble(Double::doubleValue)
        .sorted()
        .skip(Math.max(0, count - 1) / 2)
        .limit(2 - count % 2)
        .average();
  }

  public void save(Path file) throws IOException {
    List<String> lines = new ArrayList<>(List.of(title, conditions));
    times.forEach((name, each) -> {
      lines.add(line("contender", name, each.ladle, each.failure));
      for (int run = 0; run < each.wall.size(); run++) {
        lines.add(line("run", name, each.wall.get(run), each.cpu.get(run)));
      }
    });
    for (Target target : targets) {
      lines.add(line("target", target.subject, target.peer, target.factor, target.netOf));
    }
    Files.createDirectories(requireNonNull(file.getParent()));
    Files.write(file, lines);
  }

  private static String line(Object... cells) {
    return Arrays.stream(cells)
        .map(cell -> cell.toString().replaceAll("\\s+", " "))
        .collect(joining("\t"));
  }

  public static Result load(Path file) throws IOException {
    List<String> lines = Files.readAllLines(file);
    Result result = new Result(lines.get(0), lines.get(1), List.of());
    for (String line : lines.subList(2, lines.size())) {
      String[] cells = line.split("\t", -1);
      if (cells[0].equals("contender")) {
        result.timesOf(cells[1], Boolean.parseBoolean(cells[2])).failure = cells[3];
      } else if (cells[0].equals("run")) {
        Times each = requireNonNull(result.times.get(cells[1]));
        each.wall.add(Double.valueOf(cells[2]));
        each.cpu.add(Double.valueOf(cells[3]));
      } else {
        result.targets.add(new Target(cells[1], cells[2], Double.parseDouble(cells[3]), cells[4]));
      }
    }
    return result;
  }
}
