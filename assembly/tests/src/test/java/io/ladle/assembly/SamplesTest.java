package io.ladle.assembly;

import static io.ladle.launcher.Flow.tags;
import static io.ladle.launcher.Flow.wrap;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.fixtures.hdfs.TestHdfs;
import io.ladle.fixtures.s3.TestS3;
import io.ladle.launcher.Engine;
import io.ladle.launcher.Engine.Execution;
import io.ladle.launcher.Family;
import io.ladle.launcher.Flow;
import io.ladle.launcher.SampleSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;

/** Runs every sample as a user would: through kitchen.sh and pan.sh, or on the embedded Hop. */
class SamplesTest {
  private static final String KEY = "0f1e2d3c4b5a69788796a5b4c3d2e1f0".repeat(2);

  @TempDir private Path folder;
  @AutoClose private SampleSite site;
  private Engine engine;
  private final List<String> ran = new ArrayList<>();

  @OnEachHost
  void everySampleDeliversTheRightBytes(Host host) throws Exception {
    site = new SampleSite(folder.resolve("site"), TestHdfs.shared());
    site.hdfs().fileSystem().delete(TestHdfs.path("/ladle"), true);
    engine = host.engine;
    Family family = engine.family();

    LocalDate before = LocalDate.now();
    // The writer comes first, since it would also take the result files of earlier jobs.
    runInOneProcess(
        host,
        family.job("obs-to-hdfs"),
        family.job("download-per-row"),
        family.job("download-rows"),
        family.job("download-list"),
        family.transformation("read-encrypted"),
        family.transformation("read-http"),
        family.transformation("read-oss"),
        family.transformation("table-to-hdfs"));
    for (String sample : List.of("download-per-row", "download-rows")) {
      assertDownloaded(target(family.job(sample)), name -> name.replace("orders-", ""));
    }
    // The per-row samples run these two.
    ran.addAll(List.of(family.transformation("list-of-files"), family.job("download-one")));
    if (host.isPdi()) {
      ran.addAll(CarteTest.SAMPLES);
    }
    assertDownloaded(target(family.job("download-list")), name -> name);
    assertThat(site.hdfs().list("/ladle/encrypted"))
        .hasSize(6)
        .containsAnyOf(marker(before), marker(LocalDate.now()))
        .filteredOn(file -> file.endsWith(".csv.gz.enc"))
        .hasSize(5);

    List<String> orders = new ArrayList<>();
    for (Path file : site.orders()) {
      Files.readAllLines(file).stream().skip(1).forEach(orders::add);
    }
    for (String reader : List.of("read-encrypted", "read-http", "read-oss")) {
      assertThat(rows(target(family.transformation(reader))))
          .containsExactlyInAnyOrderElementsOf(orders);
    }

    assertThat(site.hdfs().list("/ladle/table")).hasSize(2).contains("/ladle/table/_SUCCESS");
    List<String> table = rows(run(family.transformation("read-hdfs")));
    if (host.isPdi()) {
      assertThat(table).hasSize(1000).endsWith("1000,Customer 1000,1250.00,2026-12-10");
    } else {
      assertThat(table).containsExactlyInAnyOrderElementsOf(orders);
    }

    assertThat(site.samples(family).toFile().list()).containsExactlyInAnyOrderElementsOf(ran);
  }

  /** Gives the folder that it downloaded or wrote into. */
  private Path run(String sample) throws Exception {
    execute(
        site.samples(engine.family()).resolve(sample),
        Map.of("PATH", target(sample).toString(), "KEY", KEY));
    ran.add(sample);
    return target(sample);
  }

  /** A JVM's start costs more than any of these samples. */
  private void runInOneProcess(Host host, String... samples) throws Exception {
    Flow all = Flow.job();
    for (String sample : samples) {
      String parameters =
          wrap(
              "parameter",
              tags("name", "PATH", "value", target(sample).toString()),
              tags("name", "KEY", "value", "${KEY}"));
      all.addSubFlow(
          sample, site.samples(engine.family()).resolve(sample), wrap("parameters", parameters));
      ran.add(sample);
    }
    execute(host.write(all), Map.of("KEY", KEY));
  }

  private void execute(Path file, Map<String, String> values) throws Exception {
    Execution run = engine.run(file, values);
    assertThat(run.exitCode()).as(run.log()).isZero();
    assertThat(run.log()).doesNotContain(KEY, TestS3.SECRET_KEY, "ERROR", "Exception");
    if (engine.family() == Family.HOP) {
      assertThat(run.log()).as("JVM warnings").doesNotContain("WARNING");
    }
  }

  private Path target(String sample) {
    return folder.resolve("out of " + sample);
  }

  private void assertDownloaded(Path target, UnaryOperator<String> rename) throws IOException {
    assertThat(target.toFile().list()).hasSize(5);
    for (Path original : site.orders()) {
      assertThat(target.resolve(rename.apply(original.getFileName().toString())))
          .hasSameBinaryContentAs(original);
    }
  }

  private static String marker(LocalDate today) {
    return "/ladle/encrypted/" + today.minusDays(1).toString().replace('-', '/') + "/finish.txt";
  }

  private static List<String> rows(Path target) throws IOException {
    assertThat(target.toFile().list()).hasSize(1);
    List<String> lines = Files.readAllLines(target.toFile().listFiles()[0].toPath());
    assertThat(lines).startsWith("id,customer,amount,day");
    return lines.subList(1, lines.size());
  }
}
