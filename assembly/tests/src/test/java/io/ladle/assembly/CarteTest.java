package io.ladle.assembly;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.ladle.fixtures.Relay;
import io.ladle.fixtures.files.ParquetFiles;
import io.ladle.fixtures.hdfs.TestHdfs;
import io.ladle.launcher.Engine;
import io.ladle.launcher.Engine.Execution;
import io.ladle.launcher.Family;
import io.ladle.launcher.Flow;
import io.ladle.launcher.PdiEngine;
import io.ladle.launcher.SampleSite;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * The clustered sample on a Carte master and two slaves. All its steps run on the slaves, so Kettle
 * opens no row socket, which would listen on every interface.
 */
@Timeout(300)
class CarteTest {
  static final List<String> SAMPLES = List.of("cluster.kjb", "cluster-steps.ktr");

  private static final List<String> PARTS =
      IntStream.range(0, 4).mapToObj(copy -> "part-0000" + copy + "-00000.csv").toList();

  /** Rows of a kilobyte take a file past the size from which copies share it. */
  private static final int ROWS = 36_000;

  private static final String PADDING = "x".repeat(1000);

  @TempDir private Path folder;
  private final List<Process> servers = new ArrayList<>();

  @AfterEach
  void stopServers() {
    servers.forEach(Engine::end);
  }

  @Test
  void runsOnOnePdi() throws Exception {
    List<Host> hosts = Host.all().stream().filter(Host::isPdi).toList();
    assumeFalse(hosts.isEmpty(), "There is no PDI");
    eachRowIsReadOnceAndAMarkerIsRefused(hosts.getLast());
  }

  @OnEachHost
  @Tag("large")
  void runsOnEveryPdi(Host host) throws Exception {
    assumeTrue(host.isPdi(), "Carte is part of PDI");
    eachRowIsReadOnceAndAMarkerIsRefused(host);
  }

  private void eachRowIsReadOnceAndAMarkerIsRefused(Host host) throws Exception {
    Path home = Files.createTempDirectory(folder, "cluster");
    try (SampleSite site = new SampleSite(home.resolve("site"), TestHdfs.shared())) {
      Path samples = site.samples(Family.PDI);
      Path steps = samples.resolve(SAMPLES.get(1));
      List<Integer> ports = new ArrayList<>();
      for (int usualPort = 8080; usualPort <= 8082; usualPort++) {
        int port = startCarte((PdiEngine) host.engine, home);
        edit(steps, "<port>" + usualPort + "<", "<port>" + port + "<");
        ports.add(port);
      }
      Path marked = Files.createDirectory(home.resolve("marked"));
      for (String sample : SAMPLES) {
        Files.copy(samples.resolve(sample), marked.resolve(sample));
      }
      edit(marked.resolve(SAMPLES.get(1)), "</on_duplicate>", "</on_duplicate><marker>m</marker>");
      String many = manyFiles();
      Flow all = Flow.job();
      add(all, samples, "PATH", home + "/as-shipped");
      add(all, samples, "PATH", home + "/many", "SOURCE", many);
      add(all, samples, "PATH", home + "/text", "SOURCE", largeText(home), "FORMAT", "text");
      add(
          all,
          samples,
          "PATH",
          home + "/parquet",
          "SOURCE",
          largeParquet(home),
          "FORMAT",
          "parquet");
      add(all, marked, "PATH", home + "/refused", "SOURCE", many);
      for (int port : ports) {
        awaitListening(port);
      }

      Execution run = host.engine.run(host.write(all), Map.of());

      String logs = run.log() + Files.readString(home.resolve("carte.log"));
      assertThat(home.resolve("parquet")).as(logs).exists();
      List<String> orders = new ArrayList<>();
      for (Path file : site.orders()) {
        Files.readAllLines(file).stream().skip(1).forEach(orders::add);
      }
      assertThat(rows(home.resolve("as-shipped"))).containsExactlyInAnyOrderElementsOf(orders);
      assertEachRowOnce(home.resolve("many"), 600, "");
      assertEachRowOnce(home.resolve("text"), ROWS, PADDING);
      assertEachRowOnce(home.resolve("parquet"), ROWS, PADDING);
      assertThat(run.exitCode()).as(logs).isOne();
      assertThat(logs).contains("clustered run cannot know", "marker");
      assertThat(home.resolve("refused")).doesNotExist();
    }
  }

  private int startCarte(PdiEngine pdi, Path home) throws IOException {
    int port = URI.create("//" + Relay.deadAddress()).getPort();
    servers.add(
        pdi.carte(port)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(home.resolve("carte.log").toFile()))
            .start());
    return port;
  }

  private static void awaitListening(int port) throws Exception {
    while (true) {
      try (Socket probe = new Socket(InetAddress.getLoopbackAddress(), port)) {
        return;
      } catch (SocketException notYet) {
        Thread.sleep(200);
      }
    }
  }

  private static void edit(Path file, String text, String replacement) throws IOException {
    String before = Files.readString(file);
    assertThat(before).contains(text);
    Files.writeString(file, before.replace(text, replacement));
  }

  /** One Kitchen runs them all, since its start costs more than any of them. */
  private static void add(Flow all, Path samples, String... parameters) {
    StringBuilder xml = new StringBuilder();
    for (int i = 0; i < parameters.length; i += 2) {
      xml.append(
          Flow.wrap("parameter", Flow.tags("name", parameters[i], "value", parameters[i + 1])));
    }
    all.addSubFlow(
        Path.of(parameters[1]).getFileName().toString(),
        samples.resolve(SAMPLES.get(0)),
        Flow.wrap("parameters", xml.toString()));
  }

  private static String line(long id, String padding) {
    return id + ",c" + id + padding + ",1.50,2026-12-10";
  }

  private static String csv(int from, int to, String padding) {
    return IntStream.range(from, to)
        .mapToObj(id -> line(id, padding) + "\n")
        .collect(joining("", "id,customer,amount,day\n", ""));
  }

  private static String manyFiles() throws IOException {
    for (int from = 0; from < 600; from += 15) {
      TestHdfs.shared().put("/carte/many/" + from + ".csv", csv(from, from + 15, ""));
    }
    return TestHdfs.shared().url() + "/carte/many";
  }

  private static String largeText(Path home) throws IOException {
    return upload(Files.writeString(home.resolve("large.txt"), csv(0, ROWS, PADDING)));
  }

  private static String largeParquet(Path home) throws IOException {
    return upload(
        ParquetFiles.write(
            home.resolve("large.parquet"),
            "required int64 id; required binary customer (STRING);"
                + " required int64 amount (DECIMAL(12,2)); required int32 day (DATE);",
            ROWS,
            options ->
                options
                    .withRowGroupSize(2L << 20)
                    .withCompressionCodec(CompressionCodecName.UNCOMPRESSED),
            (row, id) ->
                row.append("id", id)
                    .append("customer", "c" + id + PADDING)
                    .append("amount", 150L)
                    .append("day", (int) LocalDate.of(2026, 12, 10).toEpochDay())));
  }

  private static String upload(Path file) throws IOException {
    TestHdfs.shared().put("/carte/" + file.getFileName(), file);
    return TestHdfs.shared().url() + "/carte/" + file.getFileName();
  }

  private static void assertEachRowOnce(Path target, int count, String padding) throws IOException {
    assertThat(target.toFile().list())
        .as("every copy on each slave had a share")
        .containsExactlyInAnyOrderElementsOf(PARTS);
    List<String> rows = rows(target);
    assertThat(rows.size()).as("rows in %s", target).isEqualTo(count);
    Set<String> distinct = new HashSet<>(rows);
    assertThat(IntStream.range(0, count).filter(id -> !distinct.contains(line(id, padding))))
        .isEmpty();
  }

  private static List<String> rows(Path target) throws IOException {
    List<String> rows = new ArrayList<>();
    for (File part : target.toFile().listFiles()) {
      Files.readAllLines(part.toPath()).stream().skip(1).forEach(rows::add);
    }
    return rows;
  }
}
