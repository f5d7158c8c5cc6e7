package io.ladle.bench;

import static java.util.stream.Collectors.joining;

import io.ladle.bench.data.Blobs;
import io.ladle.bench.data.Cache;
import io.ladle.bench.peers.LibraryReader;
import io.ladle.bench.plugin.HostRows;
import io.ladle.bench.plugin.PreviewProgram;
import io.ladle.bench.race.Contender.Check;
import io.ladle.bench.race.Contender.Launch;
import io.ladle.fixtures.Scratch;
import io.ladle.fixtures.files.Orders;
import io.ladle.launcher.Engine;
import io.ladle.launcher.Flow;
import io.ladle.launcher.HopEngine;
import io.ladle.launcher.PdiEngine;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What one workload is set up with: the host, the stores, the sizes and the peers' commands. */
final class Lab implements Closeable {
  static final long GIB = 1L << 30;

  /** For a job that has no output. */
  static final Check EXIT_CODE_ONLY = log -> {};

  /** So that every contender turns the same text into the same instant. */
  private static final String UTC = "-Duser.timezone=UTC";

  final Servers servers;
  final Cache cache;
  private final Options options;
  private final List<String> heap;
  private final Path folder;
  private final Optional<Path> pdiHome;
  private final Engine engine;
  private final Map<String, String> variables = new HashMap<>();
  private int flows;

  Lab(Options options, boolean smallHeap, Path folder, Servers servers) throws IOException {
    this.options = options;
    this.servers = servers;
    this.cache = servers.cache();
    // The larger is what PDI's scripts give by default.
    this.heap = smallHeap ? List.of("-Xmx256m") : List.of("-Xms1024m", "-Xmx2048m");
    this.folder = folder;
    this.pdiHome = options.pdiHome();
    this.engine = install("engine");
    variables.put("LADLE_DATASOURCES", servers.dataSources().toString());
    Files.createDirectories(out());
  }

  private Engine install(String name) throws IOException {
    Path place = folder.resolve(name);
    Engine host = isPdi() ? new PdiEngine(pdiHome.get(), place) : new HopEngine(place);
    Path lib = Files.createDirectories(host.plugins().resolve("bench/lib"));
    Files.copy(jarOf(HostRows.class), lib.resolveSibling("bench.jar"));
    Files.copy(jarOf(Orders.class), lib.resolve("fixtures.jar"));
    return host.withJavaOptions(UTC)
        .withJavaOptions(heap.toArray(String[]::new))
        .withJavaOptions(options.javaOptions.toArray(String[]::new));
  }

  private static Path jarOf(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  boolean isPdi() {
    return pdiHome.isPresent();
  }

  /** Such as "PDI 9.4". */
  String host() throws IOException {
    Pattern engineJar = Pattern.compile("(?:kettle|hop)-engine-(\\d+\\.\\d+)");
    return engine.classPath().stream()
        .map(jar -> engineJar.matcher(jar.toString()))
        .filter(Matcher::find)
        .map(found -> (isPdi() ? "PDI " : "Hop ") + found.group(1))
        .findFirst()
        .orElseThrow(() -> new IOException(engine + " has no engine jar"));
  }

  /** The host's JVM options. */
  String jvm() {
    return Stream.concat(heap.stream(), options.javaOptions.stream())
        .collect(joining(" ", "`", "`"));
  }

  /** A usual count or size, at the scale that was asked for. */
  long count(long usual) {
    return Math.max(1, Math.round(usual * options.scale.doubleValue()));
  }

  /** The empty local folder that contenders write into. */
  Path out() {
    return folder.resolve(Servers.OUT);
  }

  void trustTls() throws IOException {
    engine.withJavaOptions(Servers.trust());
  }

  /** How many rows the benchmarks' own step makes, where it comes first. */
  void generate(long rows) {
    variables.put(HostRows.COUNT, Long.toString(rows));
  }

  /** Gives a flow that is made only if its contender runs, since that may start a server. */
  interface Design {
    Flow flow() throws IOException;
  }

  Launch run(Design design) {
    return () -> Optional.of(engine.command(write(design.flow()), variables));
  }

  /** The dialog's Preview of a flow's input step, with the plugin's jars before the host's. */
  Launch preview(Design design) {
    return () -> {
      List<String> classPath = new ArrayList<>();
      for (String jars : List.of("ladle/lib", "bench", "bench/lib")) {
        classPath.add(engine.plugins().resolve(jars) + File.separator + "*");
      }
      engine.classPath().forEach(jar -> classPath.add(jar.toString()));
      return Optional.of(
          java(
              String.join(File.pathSeparator, classPath),
              PreviewProgram.class.getName(),
              write(design.flow()).toString(),
              servers.dataSources().toString()));
    };
  }

  /** A flow with PDI's own steps, which embedded Hop lacks. */
  Launch onPdi(Design design) {
    return () -> isPdi() ? run(design).prepare() : Optional.empty();
  }

  /**
   * For a sub-job per row. Kettle keeps a copy of the whole log with each row's result, which at
   * the usual level fills the heap before 2,000 rows.
   */
  Launch onPdiWithMinimalLog(Design design) {
    return () -> {
      Optional<ProcessBuilder> kitchen = onPdi(design).prepare();
      kitchen.ifPresent(script -> script.command().add("-level=Minimal"));
      return kitchen;
    };
  }

  Launch withoutLadle(Design design) {
    return () -> {
      Engine bare = install("bare");
      Scratch.delete(bare.plugins().resolve("ladle"));
      return Optional.of(bare.command(write(design.flow()), variables));
    };
  }

  Path write(Flow flow) throws IOException {
    return flow.write(engine.family(), folder.resolve("flows"), "flow" + flows++);
  }

  Path write(String name, Stream<String> lines) throws IOException {
    return Files.write(folder.resolve(name), lines.toList());
  }

  /** A program on the PATH, if it is installed. */
  static Optional<ProcessBuilder> tool(String name, String... arguments) {
    return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
        .map(directory -> Path.of(directory, name))
        .filter(Files::isExecutable)
        .findFirst()
        .map(program -> command(List.of(program.toString()), arguments));
  }

  /** {@code hadoop fs}, in a JVM that has only Hadoop's client. */
  Launch hadoopFs(String... arguments) {
    return () -> {
      String fileSystem = Flow.tags("name", "fs.defaultFS", "value", servers.hdfs().url());
      Path site = Files.createDirectories(folder.resolve("hadoop")).resolve("core-site.xml");
      Files.writeString(site, Flow.wrap("configuration", Flow.wrap("property", fileSystem)));
      String classPath =
          folder.resolve("hadoop")
              + File.pathSeparator
              + jars("hadoop-client-(api|runtime)|slf4j|commons-logging");
      ProcessBuilder shell = java(classPath, "org.apache.hadoop.fs.FsShell");
      Collections.addAll(shell.command(), arguments);
      return Optional.of(shell);
    };
  }

  /** One of {@link LibraryReader}'s readers, without the servers' jars on its class path. */
  Launch library(String reader, Path file) {
    return () ->
        Optional.of(
            java(
                jars("(?!hadoop-client-minicluster|hive-|kerb|jetty|s3|aws|sdk|tink)"),
                LibraryReader.class.getName(),
                reader,
                file.toString()));
  }

  /** The part of our own class path whose file names start so. */
  private static String jars(String names) {
    Pattern wanted = Pattern.compile(names);
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(jar -> wanted.matcher(new File(jar).getName()).lookingAt())
        .collect(joining(File.pathSeparator));
  }

  private static ProcessBuilder java(String classPath, String... arguments) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return command(List.of(java, UTC, "-cp", classPath), arguments);
  }

  private static ProcessBuilder command(List<String> start, String... arguments) {
    List<String> words = new ArrayList<>(start);
    Collections.addAll(words, arguments);
    return new ProcessBuilder(words);
  }

  void deleteOutputs() throws IOException {
    Scratch.delete(out());
    Files.createDirectories(out());
    servers.delete(Servers.OUT);
  }

  @Override
  public void close() throws IOException {
    Scratch.delete(folder);
    servers.delete("in");
    cache.dropLarge();
  }

  /** Such as "2,000 files of 32 KiB". */
  static String files(Blobs blobs) {
    return (blobs.count() == 1 ? "" : number(blobs.count()) + " files of ") + size(blobs.size());
  }

  /** Such as "2,000". */
  static String number(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /** Such as "32 KiB". */
  static String size(long bytes) {
    int unit = Math.min(3, (63 - Long.numberOfLeadingZeros(Math.max(1, bytes))) / 10);
    return new DecimalFormat("0.#", DecimalFormatSymbols.getInstance(Locale.ROOT))
            .format(bytes / Math.pow(1024, unit))
        + List.of(" bytes", " KiB", " MiB", " GiB").get(unit);
  }
}
