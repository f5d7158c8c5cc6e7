package io.ladle.bench.race;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.bench.report.Page;
import io.ladle.bench.report.Tables;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  @TempDir Path folder;

  private static Result result(Target target, Map<String, List<Double>> seconds) {
    Result result = new Result("Rows & files", "a machine", List.of(target));
    seconds.forEach((name, runs) -> {
      result.timesOf(name, name.equals("Ladle")).wall.addAll(runs);
      result.timesOf(name, name.equals("Ladle")).cpu.addAll(runs);
    });
    return result;
  }

  private static Result threeTimes(double ours, double theirs) {
    return result(
        new Target("Ladle", "peer", 3, ""),
        Map.of("Ladle", List.of(ours), "peer", List.of(theirs)));
  }

  @Test
  void theRatioIsOfMedians() {
    Target target = new Target("Ladle", "peer", 3, "");
    Result result =
        result(
            target, Map.of("Ladle", List.of(9.0, 1.0, 2.0), "peer", List.of(7.0, 50.0, 5.0, 1.0)));
    assertThat(target.ratio(result)).hasValue(3);
    assertThat(Tables.console(result)).contains("3.00x, target 3x: met");
  }

  @Test
  void aNearMissIsNotRoundedUp() {
    assertThat(Tables.console(threeTimes(1, 2.999))).contains("2.99x, target 3x: MISSED");
  }

  @Test
  void theHostsTimeComesOffLadlesAlone() {
    Target target = new Target("Ladle", "peer", 1 / 1.5, "host");
    Result result =
        result(target, Map.of("Ladle", List.of(7.0), "peer", List.of(4.0), "host", List.of(2.0)));
    assertThat(Tables.console(result)).contains("net of host: 0.80x, target within 1.5x: met");
  }

  @Test
  void aContenderThatFailedOrDidNotRunMeetsNothing() {
    Result failed = threeTimes(1, 9);
    failed.timesOf("Ladle", true).failure = "wrong bytes";
    Result alone = result(failed.targets().get(0), Map.of("Ladle", List.of(1.0)));
    assertThat(Tables.console(failed)).contains("failed").doesNotContain("met");
    assertThat(alone.targets().get(0).isMet(alone)).isFalse();
  }

  @Test
  void separateCommandsAddUpToOnePage() throws Exception {
    Path saved = folder.resolve("saved");
    List<String> names = List.of("first", "second");
    new Page(saved, names).add("PDI 9.4", BigDecimal.ONE, "second", threeTimes(8, 8));
    new Page(saved, names).add("PDI 9.4", BigDecimal.ONE, "second", threeTimes(4, 8));
    new Page(saved, names).add("PDI 9.4", new BigDecimal("1.0"), "first", threeTimes(2, 8));
    new Page(saved, names).add("PDI 9.4", BigDecimal.TEN, "first", threeTimes(19, 80));
    Path page =
        Files.writeString(
            folder.resolve("page.md"), "top\n<!-- results -->\nstale\n<!-- /results -->\nend\n");

    new Page(saved, names).write(page);

    assertThat(Files.readString(page))
        .startsWith("top\n")
        .endsWith("<!-- /results -->\nend\n")
        .doesNotContain("stale", "1.00x")
        .containsSubsequence(
            "### PDI 9.4\n",
            "| Rows & files | 2.00 s | peer | 8.00 s | 4.00x | 3x | met |",
            "| Rows & files | 4.00 s | peer | 8.00 s | 2.00x | 3x | **missed** |",
            "`first`, `second`: a machine.",
            "### PDI 9.4, at scale 10",
            "19.00 s (9.50x)");
    String chartText =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(folder.resolve("speed.svg").toFile())
            .getDocumentElement()
            .getTextContent();
    assertThat(chartText)
        .contains("Rows & files", "2.0 s, Ladle: 4.00x\n", "2.00x, under its target");
  }
}
