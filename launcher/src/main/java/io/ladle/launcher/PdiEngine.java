package io.ladle.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An installed PDI, run through its own scripts. Nothing is written into the installation. */
public final class PdiEngine extends Engine {
  private static final String JAVA_HOME_VARIABLE = "PENTAHO_JAVA_HOME";
  private static final String LOG4J =
      "<Configuration><Appenders><Console name='out'><PatternLayout pattern='%p %c{1} %m%n'/>"
          + "</Console></Appenders><Loggers><Logger name='org.pentaho.di' level='off'/>"
          + "<Root level='error'><AppenderRef ref='out'/></Root></Loggers></Configuration>";

  private final Path home;
  private final Path kettleHome;
  private @Nullable Path javaHome;

  /** With settings of its own, in the folder. */
  public PdiEngine(Path home, Path folder) throws IOException {
    this(home, folder, folder);
  }

  /**
   * @param kettleHome the folder that holds {@code .kettle}
   */
  public PdiEngine(Path home, Path folder, Path kettleHome) throws IOException {
    super(Family.PDI, folder);
    PdiInstallation installation = PdiInstallation.fromHome(home);
    this.home = installation.home();
    if (System.getenv().getOrDefault(JAVA_HOME_VARIABLE, "").isBlank()) {
      // PDI's scripts would take the JDK that builds Ladle, which older PDIs do not start on.
      javaHome = JavaHomes.findHome(installation.getJavaVersions().getFirst()).orElse(null);
    }
    this.kettleHome = kettleHome.toAbsolutePath();
    // PDI's own configuration keeps log files inside the installation.
    Files.writeString(folder().resolve("log4j2.xml"), LOG4J);
  }

  @Override
  public Family family() {
    return Family.PDI;
  }

  @Override
  public Engine withJavaHome(Path javaHome) {
    this.javaHome = javaHome;
    return this;
  }

  @Override
  public List<Path> classPath() throws IOException {
    try (Stream<Path> lib = Files.list(home.resolve("lib"));
        Stream<Path> swt = Files.walk(home.resolve("libswt"))) {
      return Stream.concat(lib, swt)
          .filter(file -> file.toString().endsWith(".jar"))
          .sorted()
          .toList();
    }
  }

  @Override
  public ProcessBuilder command(Path file, Map<String, String> values) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("-file=" + file.toAbsolutePath(), "-norep"));
    List<String> variables = new ArrayList<>();
    values.forEach((name, value) -> {
      arguments.add("-param:" + name + "=" + value);
      variables.add("-D" + name + "=" + value);
    });
    return script(Family.PDI.isJob(file) ? "kitchen.sh" : "pan.sh", arguments, variables);
  }

  @Override
  public ProcessBuilder program(String mainClass, List<Path> more) throws IOException {
    List<String> classPath = new ArrayList<>();
    for (Path entry : more) {
      // PDI's launcher takes every path as relative to its own folder.
      Path relative = home.resolve("launcher").relativize(entry.toRealPath());
      classPath.add(relative + (Files.isDirectory(entry) ? "/" : ""));
    }
    return script(
        "spoon.sh", List.of("-main", mainClass, "-cp", String.join(":", classPath)), List.of());
  }

  /** The command that starts a Carte server on loopback. */
  public ProcessBuilder carte(int port) throws IOException {
    return script("carte.sh", List.of("127.0.0.1", Integer.toString(port)), List.of());
  }

  private ProcessBuilder script(String name, List<String> arguments, List<String> variables)
      throws IOException {
    List<String> options = new ArrayList<>(variables);
    options.add("-Dlog4j.configurationFile=" + folder().resolve("log4j2.xml"));
    options.add(
        "-DKETTLE_PLUGIN_BASE_FOLDERS=plugins,"
            + kettleHome.resolve(".kettle/plugins")
            + ","
            + plugins());
    ProcessBuilder script = new ProcessBuilder(home.resolve(name).toString());
    script.command().addAll(arguments);
    Map<String, String> environment = script.environment();
    environment.merge(
        "PENTAHO_DI_JAVA_OPTIONS", optionFile(options), (own, ours) -> own + " " + ours);
    environment.put("KETTLE_HOME", kettleHome.toString());
    environment.put("SKIP_WEBKITGTK_CHECK", "1");
    if (javaHome != null) {
      environment.put(JAVA_HOME_VARIABLE, javaHome.toString());
    }
    return script;
  }

  @Override
  public String toString() {
    return "PDI at " + home;
  }
}
