package io.ladle.assembly;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.ladle.fixtures.Scratch;
import io.ladle.fixtures.hdfs.TestHdfs;
import io.ladle.fixtures.s3.TestS3;
import io.ladle.launcher.Engine;
import io.ladle.launcher.Family;
import io.ladle.launcher.Flow;
import io.ladle.launcher.HopEngine;
import io.ladle.launcher.JavaHomes;
import io.ladle.launcher.PdiEngine;
import io.ladle.launcher.PdiInstallation;
import io.ladle.launcher.Project;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.commons.io.function.IOFunction;

/** A real host with the zip installed, and one JVM of it that all tests share. */
final class Host {
  /** Whether a host runs on each of its Java versions, instead of on the first. */
  static final boolean ALL_JAVA_VERSIONS = Boolean.getBoolean("ladle.allJavaVersions");

  private static final List<Integer> HOP_JAVA_VERSIONS = List.of(25, 21);

  private static List<Host> all;

  final Engine engine;
  private final String name;
  private final Path folder;
  private Process probe;
  private BufferedReader output;

  /** What the probe answered, and what the host logged meanwhile. */
  record Answer(Map<String, Object> facts, String log) {
    @SuppressWarnings("unchecked")
    <T> List<T> list(String key) {
      return (List<T>) facts.getOrDefault(key, List.of());
    }

    List<String> texts(String key) {
      return list(key);
    }

    /** The values of one field, in the rows that a Dummy step read. */
    List<Object> column(String step, String field) {
      return this.<Map<String, Object>>list(step).stream().map(row -> row.get(field)).toList();
    }

    String text(String key) {
      assertThat(facts).as(log).containsKey(key);
      return (String) facts.get(key);
    }

    Answer succeeded() {
      return ended(true);
    }

    Answer failed() {
      return ended(false);
    }

    private Answer ended(boolean well) {
      assertThat(facts.get("thrown")).as(log).isNull();
      assertThat(facts.get("succeeded")).as(log).isEqualTo(well);
      return this;
    }
  }

  private Host(String name, Engine engine, Path folder) {
    this.name = name;
    this.engine =
        engine.withJavaOptions(
            "-Xms128m", "-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
    this.folder = folder;
  }

  /** Each installed PDI and Hop, on each selected Java version that is installed. */
  static synchronized List<Host> all() throws IOException {
    if (all == null) {
      Path root = Files.createTempDirectory("ladle-hosts");
      List<Host> hosts = new ArrayList<>();
      Scratch.closeAtExit(() -> {
        hosts.stream().map(host -> host.probe).filter(Objects::nonNull).forEach(Engine::end);
        Scratch.delete(root);
      });
      for (Path home : Project.pdiHomes()) {
        PdiInstallation pdi = PdiInstallation.fromHome(home);
        for (int javaVersion : selectJavaVersions(pdi.getJavaVersions())) {
          createHost(
                  "PDI " + pdi.version(),
                  javaVersion,
                  root,
                  directory -> new PdiEngine(home, directory))
              .ifPresent(hosts::add);
        }
      }
      for (int javaVersion : selectJavaVersions(HOP_JAVA_VERSIONS)) {
        createHost("Hop", javaVersion, root, HopEngine::new).ifPresent(hosts::add);
      }
      all = hosts;
    }
    return all;
  }

  private static List<Integer> selectJavaVersions(List<Integer> supportedVersions) {
    return ALL_JAVA_VERSIONS ? supportedVersions : List.of(supportedVersions.getFirst());
  }

  private static Optional<Host> createHost(
      String product, int javaVersion, Path root, IOFunction<Path, Engine> engineFactory)
      throws IOException {
    String name = product + " on Java " + javaVersion;
    Optional<Path> javaHome = JavaHomes.findHome(javaVersion);
    if (javaHome.isEmpty()) {
      System.err.printf("*** %s requires %s. ***%n", name, JavaHomes.getVariableName(javaVersion));
      return Optional.empty();
    }
    Path directory = Files.createTempDirectory(root, "host");
    return Optional.of(
        new Host(name, engineFactory.apply(directory).withJavaHome(javaHome.get()), directory));
  }

  boolean isPdi() {
    return engine.family() == Family.PDI;
  }

  /** Skips the test on a Hop without the mapping, executor, Abort and result file plugins. */
  void assumeStockPlugins() throws IOException {
    assumeTrue(isPdi() || !Project.findHopPluginJars().isEmpty(), "HOP_PLUGIN_JARS has no jars");
  }

  Path write(Flow flow) throws IOException {
    Path own = Files.createTempDirectory(folder, "flow");
    return flow.write(engine.family(), own, own.getFileName().toString());
  }

  /** Runs it with the data sources "lake" and "warehouse", and these names and values in turn. */
  Answer run(Flow flow, String... variables) throws Exception {
    return run(write(flow), variables);
  }

  Answer run(Path file, String... variables) throws Exception {
    Map<String, String> values = new HashMap<>();
    Path dataSources = folder.resolve("datasources");
    TestS3.shared().writeDataSource(dataSources, "lake");
    TestHdfs.shared().writeDataSource(dataSources, "warehouse");
    values.put("LADLE_DATASOURCES", dataSources.toString());
    for (int i = 0; i < variables.length; i += 2) {
      values.put(variables[i], variables[i + 1]);
    }
    return ask("run", file, values, Map.of());
  }

  Answer inspect(Path file) throws Exception {
    return ask("inspect", file, Map.of(), Map.of());
  }

  @SuppressWarnings("unchecked")
  Answer ask(
      String command, Path file, Map<String, String> values, Map<String, List<String>> columns)
      throws Exception {
    if (probe == null || !probe.isAlive()) {
      start();
    }
    Path message = Files.createTempFile(folder, "message", ".bin");
    try (ObjectOutputStream out = new ObjectOutputStream(Files.newOutputStream(message))) {
      out.writeObject(
          Map.of(
              "command", command, "file", file.toString(), "values", values, "columns", columns));
    }
    probe.getOutputStream().write((message + "\n").getBytes(UTF_8));
    probe.getOutputStream().flush();
    Process asked = probe;
    CompletableFuture<Void> watchdog = new CompletableFuture<Void>().orTimeout(2, TimeUnit.MINUTES);
    watchdog.whenComplete(
        (nothing, late) -> Optional.ofNullable(late).ifPresent(hung -> Engine.end(asked)));
    StringBuilder log = new StringBuilder();
    for (String line = output.readLine();
        !"PROBE ANSWERED".equals(line);
        line = output.readLine()) {
      assertThat(line).as("%s died or hung:%n%s", this, log).isNotNull();
      log.append(line).append('\n');
    }
    watchdog.complete(null);
    try (ObjectInputStream in = new ObjectInputStream(Files.newInputStream(message))) {
      return new Answer((Map<String, Object>) in.readObject(), log.toString());
    }
  }

  private void start() throws IOException {
    probe =
        program(
                isPdi() ? List.of() : Project.findHopPluginJars(),
                isPdi() ? "PdiProbe" : "HopProbe",
                "Probe")
            .start();
    output = probe.inputReader(UTF_8);
  }

  /**
   * Compiles classes of the package "probe" against the host, and gives the command that runs the
   * first of them there.
   */
  ProcessBuilder program(List<Path> moreJars, String... names) throws IOException {
    Path sources = Project.root().resolve("assembly/tests/src/test/java/io/ladle/assembly/probe");
    Path classes = Files.createDirectories(folder.resolve(names[0]));
    String classPath =
        Stream.concat(engine.classPath().stream(), moreJars.stream())
            .map(Path::toString)
            .collect(joining(File.pathSeparator));
    String[] arguments =
        Stream.concat(
                Stream.of(
                    "--release",
                    "11",
                    "-proc:none",
                    "-nowarn",
                    "-cp",
                    classPath,
                    "-d",
                    classes.toString()),
                Stream.of(names).map(name -> sources + "/" + name + ".java"))
            .toArray(String[]::new);
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    int status = ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments);
    assertThat(status).as(messages.toString(UTF_8)).isZero();
    List<Path> more = Stream.concat(Stream.of(classes), moreJars.stream()).toList();
    return engine.program("io.ladle.assembly.probe." + names[0], more).redirectErrorStream(true);
  }

  @Override
  public String toString() {
    return name;
  }
}
