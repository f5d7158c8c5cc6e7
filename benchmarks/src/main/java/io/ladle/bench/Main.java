package io.ladle.bench;

import io.ladle.bench.race.Race;
import io.ladle.bench.race.Result;
import io.ladle.bench.race.Runner;
import io.ladle.bench.report.Page;
import io.ladle.bench.report.Tables;
import io.ladle.fixtures.Scratch;
import io.ladle.launcher.Project;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;

/** {@code ./ladle bench}. It ends with 1 if a result has a failure; a missed target only shows. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws InterruptedException {
    int exitCode;
    try {
      exitCode = run(new Options(arguments)) ? 0 : 1;
    } catch (IOException | IllegalArgumentException failure) {
      System.err.println("ladle: " + failure.getMessage());
      exitCode = 2;
    }
    // The servers' threads would keep the JVM alive.
    System.exit(exitCode);
  }

  private static boolean run(Options options) throws IOException, InterruptedException {
    Workloads workloads = new Workloads();
    if (options.help) {
      System.out.println(Options.USAGE + "\n" + workloads.listing());
      return true;
    }
    List<Workload> chosen =
        workloads.named(
            options.names.isEmpty() && !options.publish ? List.of("targets") : options.names);
    Path target = Project.root().resolve("benchmarks/target");
    Page page = new Page(target.resolve("results"), workloads.names());
    boolean right = chosen.isEmpty() || measure(chosen, options, target, page);
    Path file = (options.publish ? Project.root().resolve("docs") : target).resolve("speed.md");
    page.write(file);
    System.out.println("\nAll results so far are in " + file);
    return right;
  }

  private static boolean measure(List<Workload> chosen, Options options, Path target, Page page)
      throws IOException, InterruptedException {
    String machine = machine();
    Path folder = Files.createTempDirectory("ladle-bench");
    Scratch.closeAtExit(() -> {
      ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
      Scratch.delete(folder);
    });
    boolean right = true;
    try (Servers servers = new Servers(folder.resolve("servers"), target.resolve("data"))) {
      for (Workload workload : chosen) {
        boolean smallHeap = options.isEnlarged() || workload.group == Workload.Group.MEMORY;
        int runs = options.runs(smallHeap);
        try (Lab lab = new Lab(options, smallHeap, folder.resolve("lab"), servers)) {
          System.out.println("\n" + workload.name + " on " + lab.host());
          Race race = workload.declaration.in(lab);
          String conditions =
              (runs == 1 ? "one run" : "median of " + runs) + "; " + lab.jvm() + "; " + machine;
          Path logs = target.resolve("logs").resolve(workload.name);
          Result result =
              new Runner(runs, options.roles(), logs, lab::deleteOutputs).run(race, conditions);
          System.out.print("  " + result.title() + "\n" + Tables.console(result));
          if (!result.times().isEmpty()) {
            page.add(lab.host(), options.scale, workload.name, result);
          }
          right &= !result.hasFailure();
        }
      }
    }
    return right;
  }

  private static String machine() throws IOException {
    Path cpuInfo = Path.of("/proc/cpuinfo");
    String processor =
        (Files.exists(cpuInfo) ? Files.readAllLines(cpuInfo) : List.<String>of())
            .stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse(System.getProperty("os.arch"));
    return String.format(
        Locale.ROOT,
        "%d cores of %s, %s; load %.1f at the start; %s",
        Runtime.getRuntime().availableProcessors(),
        processor,
        System.getProperty("os.name"),
        ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage(),
        LocalDate.now(ZoneOffset.UTC));
  }
}
