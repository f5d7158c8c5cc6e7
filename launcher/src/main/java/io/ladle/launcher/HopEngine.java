package io.ladle.launcher;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Apache Hop's engine from Maven Central. docs/install.md lists its plugins. */
public final class HopEngine extends Engine {
  private final Path configFolder;
  private Path javaHome = Path.of(System.getProperty("java.home"));

  /** With settings of its own, in the folder. */
  public HopEngine(Path folder) throws IOException {
    this(folder, folder.resolve("config"));
  }

  public HopEngine(Path folder, Path configFolder) throws IOException {
    super(Family.HOP, folder);
    this.configFolder = configFolder.toAbsolutePath();
  }

  @Override
  public Family family() {
    return Family.HOP;
  }

  @Override
  public Engine withJavaHome(Path javaHome) {
    this.javaHome = javaHome;
    return this;
  }

  @Override
  public List<Path> classPath() throws IOException {
    Path target = Project.root().resolve("hosts/hop-embedded/target");
    String[] jars = Files.readString(target.resolve("classpath.txt")).split(File.pathSeparator, -1);
    return Stream.concat(Stream.of(target.resolve("classes")), Arrays.stream(jars).map(Path::of))
        .toList();
  }

  @Override
  public ProcessBuilder command(Path file, Map<String, String> values) throws IOException {
    ProcessBuilder java = java("io.ladle.embedded.EmbeddedHop", classPath());
    java.command().add(file.toAbsolutePath().toString());
    values.forEach((name, value) -> java.command().add(name + "=" + value));
    return java;
  }

  @Override
  public ProcessBuilder program(String mainClass, List<Path> more) throws IOException {
    List<Path> classPath = new ArrayList<>(classPath());
    classPath.addAll(more);
    return java(mainClass, classPath);
  }

  private ProcessBuilder java(String mainClass, List<Path> classPath) throws IOException {
    List<String> options =
        List.of(
            "-cp",
            classPath.stream().map(Path::toString).collect(joining(File.pathSeparator)),
            // The codecs load native libraries, and Hadoop uses sun.misc.Unsafe. Java 21 accepts
            // the second option only in this form.
            "--enable-native-access=ALL-UNNAMED",
            "-Dsun.misc.unsafe.memory.access=allow",
            "-DHOP_PLUGIN_BASE_FOLDERS=" + plugins(),
            "-DHOP_CONFIG_FOLDER=" + configFolder,
            "-DHOP_AUDIT_FOLDER=" + folder().resolve("audit"));
    return new ProcessBuilder(
        javaHome.resolve("bin/java").toString(), optionFile(options), mainClass);
  }

  @Override
  public String toString() {
    return "embedded Hop";
  }
}
