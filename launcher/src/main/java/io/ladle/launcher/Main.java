package io.ladle.launcher;

import io.ladle.fixtures.Scratch;
import io.ladle.fixtures.hdfs.TestHdfs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;

/** What the {@code ladle} script starts, once it has checked the command's name. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("ladle");
    Scratch.closeAtExit(() -> {
      ProcessHandle.current().descendants().forEach(ProcessHandle::destroy);
      Scratch.delete(folder);
    });
    int exitCode = 0;
    try {
      switch (arguments[0]) {
        case "demo" -> Demo.run(demoEngine(folder.resolve("engine")), folder);
        case "serve" -> serve(folder);
        default -> exitCode = run(List.of(arguments).subList(1, arguments.length), folder);
      }
    } catch (IOException | IllegalArgumentException failure) {
      System.err.println("ladle: " + failure.getMessage());
      exitCode = 2;
    }
    // The servers' threads would keep the JVM alive.
    System.exit(exitCode);
  }

  private static Engine demoEngine(Path folder) throws IOException {
    List<Path> homes = Project.namedPdiHomes();
    Engine engine = homes.isEmpty() ? new HopEngine(folder) : new PdiEngine(homes.get(0), folder);
    return engine.withJavaOptions("-XX:TieredStopAtLevel=1");
  }

  private static void serve(Path folder) throws IOException, InterruptedException {
    try (SampleSite site = new SampleSite(folder, TestHdfs.shared())) {
      System.out.println(
          "These copies of the samples point at servers on 127.0.0.1, until Ctrl+C:");
      for (Family family : Family.values()) {
        System.out.println("  " + site.samples(family));
      }
      new CountDownLatch(1).await();
    }
  }

  private static int run(List<String> arguments, Path folder)
      throws IOException, InterruptedException {
    if (arguments.isEmpty()) {
      throw new IllegalArgumentException("name the file to run: ladle run FILE [NAME=VALUE ...]");
    }
    Path file = Path.of(arguments.get(0));
    if (!Files.isRegularFile(file)) {
      throw new IllegalArgumentException("there is no file " + file);
    }
    Map<String, String> values = new LinkedHashMap<>();
    for (String argument : arguments.subList(1, arguments.size())) {
      int equals = argument.indexOf('=');
      if (equals < 1) {
        throw new IllegalArgumentException("each argument after the file must be NAME=VALUE");
      }
      values.put(argument.substring(0, equals), argument.substring(equals + 1));
    }
    return engineFor(file, folder).command(file, values).inheritIO().start().waitFor();
  }

  /** With the user's own settings, so that the job finds its variables and data sources. */
  private static Engine engineFor(Path file, Path folder) throws IOException {
    String userHome = System.getProperty("user.home");
    if (Family.HOP.owns(file)) {
      String config = System.getenv("HOP_CONFIG_FOLDER");
      return config == null ? new HopEngine(folder) : new HopEngine(folder, Path.of(config));
    }
    if (!Family.PDI.owns(file)) {
      throw new IllegalArgumentException(file + " is not a .kjb, .ktr, .hwf or .hpl file");
    }
    if (Project.namedPdiHomes().isEmpty()) {
      throw new IllegalArgumentException(
          file + " needs PDI: set PDI_HOME to the folder that holds kitchen.sh");
    }
    return new PdiEngine(
        Project.namedPdiHomes().get(0),
        folder,
        Path.of(System.getenv().getOrDefault("KETTLE_HOME", userHome)));
  }
}
