package io.ladle.bench.report;

import io.ladle.bench.race.Result;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The saved results of every command so far, and the page and chart that are made of them. */
public final class Page {
  private static final String START = "<!-- results -->";
  private static final String END = "<!-- /results -->";
  private static final String CHART = "speed.svg";
  private static final String SCALED = ", at scale ";

  private final Path saved;
  private final List<String> workloads;

  /**
   * @param workloads all names, in the page's order
   */
  public Page(Path saved, List<String> workloads) {
    this.saved = saved;
    this.workloads = workloads;
  }

  /** Takes the place of an earlier result of that workload, host and scale. */
  public void add(String host, BigDecimal scale, String workload, Result result)
      throws IOException {
    String size = scale.stripTrailingZeros().toPlainString();
    String section = host + (size.equals("1") ? "" : SCALED + size);
    result.save(saved.resolve(section).resolve(workload + ".tsv"));
  }

  /** Fills the marked place of a page, which is made if missing, and draws the chart beside it. */
  public void write(Path page) throws IOException {
    String text = Files.exists(page) ? Files.readString(page) : START + "\n" + END + "\n";
    if (!text.contains(START) || text.indexOf(END) < text.indexOf(START)) {
      throw new IOException(page + " lacks the lines " + START + " and " + END);
    }
    StringBuilder body = new StringBuilder();
    boolean charted = false;
    for (String section : sections()) {
      Map<String, Result> results = load(section);
      String targets = Tables.targets(results.values());
      body.append("### ").append(section).append("\n\n");
      if (!charted && !targets.isEmpty()) {
        Files.writeString(page.resolveSibling(CHART), Chart.svg(results.values()));
        body.append("![The times of Ladle and its peers](" + CHART + ")\n\n");
        charted = true;
      }
      int scaled = section.indexOf(SCALED);
      body.append(targets)
          .append(Tables.times(results, scaled < 0 ? Map.of() : load(section.substring(0, scaled))))
          .append(conditions(results));
    }
    Files.writeString(
        page,
        text.substring(0, text.indexOf(START))
            + START
            + "\n\n"
            + body
            + text.substring(text.indexOf(END)));
  }

  /** PDI before Hop, and the usual size before the others. */
  private List<String> sections() throws IOException {
    try (Stream<Path> folders = Files.list(Files.createDirectories(saved))) {
      return folders
          .map(folder -> folder.getFileName().toString())
          .sorted(
              Comparator.comparing((String name) -> !name.startsWith("PDI"))
                  .thenComparing(name -> name.contains(SCALED))
                  .thenComparing(Comparator.naturalOrder()))
          .toList();
    }
  }

  private Map<String, Result> load(String section) throws IOException {
    Map<String, Result> results = new LinkedHashMap<>();
    for (String workload : workloads) {
      Path file = saved.resolve(section).resolve(workload + ".tsv");
      if (Files.exists(file)) {
        results.put(workload, Result.load(file));
      }
    }
    return results;
  }

  private static String conditions(Map<String, Result> results) {
    Map<String, List<String>> names = new LinkedHashMap<>();
    results.forEach((name, result) ->
        names.computeIfAbsent(result.conditions(), key -> new ArrayList<>()).add(name));
    StringBuilder lines = new StringBuilder();
    names.forEach((conditions, measured) ->
        lines.append("- `" + String.join("`, `", measured) + "`: " + conditions + ".\n"));
    return lines + "\n";
  }
}
