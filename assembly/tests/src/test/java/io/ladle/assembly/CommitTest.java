package io.ladle.assembly;

import static io.ladle.assembly.FileTrees.readTree;
import static io.ladle.launcher.Flow.tags;
import static io.ladle.launcher.Flow.wrap;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.assembly.Host.Answer;
import io.ladle.fixtures.http.TestHttpServer;
import io.ladle.launcher.Flow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;

/** When HDFS output commits, on each host. */
class CommitTest {
  private static final String FIELDS = StepsTest.fields("0,id,Long");
  private static final String PART = "part-00000-00000.csv";

  @AutoClose private final TestHttpServer server = TestHttpServer.start();
  @TempDir private Path inputDirectory;
  @TempDir private Path outputDirectory;

  CommitTest() throws IOException {}

  @OnEachHost
  void subTransformationsCommitWithTheOutermost(Host host) throws Exception {
    host.assumeStockPlugins();
    Flow parent = Flow.transformation();
    Map<String, String> expected = new HashMap<>();
    List<String> types =
        List.of(
            host.isPdi() ? "Mapping" : "MultiMapping",
            "SimpleMapping",
            getExecutorType(host),
            "MetaInject");
    for (String type : types) {
      addCaller(host, parent, type, "1\n", createChild(type, type));
    }
    Flow middle =
        addCaller(
            host,
            Flow.transformation(),
            "SimpleMapping",
            "1\n",
            createChild("SimpleMapping", "nested"));
    addCaller(host, parent, getExecutorType(host), "1\n", middle);
    List<String> directories = Stream.concat(types.stream(), Stream.of("nested")).toList();
    for (String name : directories) {
      expected.putAll(Map.of(name + "/" + PART, "1\n", name + "/_SUCCESS", ""));
    }
    String lateUrl =
        server.on(
            "/late",
            call -> {
              for (String name : directories) {
                waitUntil(() -> hasData(outputDirectory.resolve(name)));
              }
              // Time for the sub-transformations to end.
              Thread.sleep(300);
              call.respond(404);
            },
            call -> call.serve(new byte[] {'1'}));
    Path file =
        host.write(
            parent.after(null).ladle("late", "LadleHttpInput", tags("urls", lateUrl) + FIELDS));

    assertThat(host.run(file).failed().log()).contains("404");
    assertThat(readTree(outputDirectory)).isEmpty();

    host.run(file).succeeded();
    assertThat(readTree(outputDirectory)).isEqualTo(expected);
  }

  @OnEachHost
  void mappingsWithoutRowsCommitAnEmptyPart(Host host) throws Exception {
    host.assumeStockPlugins();
    Flow parent = Flow.transformation();
    String type = host.isPdi() ? "Mapping" : "MultiMapping";
    addCaller(host, parent, type, "", createChild(type, "a"));
    addCaller(host, parent, "SimpleMapping", "", createChild("SimpleMapping", "b"));

    host.run(parent).succeeded();

    assertThat(readTree(outputDirectory)).containsKeys("a/_SUCCESS", "b/_SUCCESS");
  }

  @OnEachHost
  void executionsThatWriteTheSamePartsFailTheParent(Host host) throws Exception {
    host.assumeStockPlugins();
    String type = getExecutorType(host);
    Flow parent = addCaller(host, Flow.transformation(), type, "1\n2\n", createChild(type, "out"));

    assertThat(host.run(parent).failed().log())
        .contains("(file_name)", "A sub-transformation with an HDFS output failed");
    assertThat(readTree(outputDirectory)).isEmpty();
  }

  @OnEachHost
  void failedCommitOfSubTransformationFailsTheParent(Host host) throws Exception {
    host.assumeStockPlugins();
    String type = getExecutorType(host);
    Files.createDirectories(outputDirectory.resolve("out/" + PART + "/obstacle"));
    Flow parent = addCaller(host, Flow.transformation(), type, "1\n", createChild(type, "out"));

    assertThat(host.run(parent).failed().log()).contains("out/" + PART);
    assertThat(readTree(outputDirectory)).isEmpty();
  }

  @OnEachHost
  void safeStopCommitsDrainedRowsWithoutMarker(Host host) throws Exception {
    runUntilSafeStop(host).succeeded();

    assertThat(readTree(outputDirectory)).isEqualTo(Map.of(PART, "1\n"));
  }

  @OnEachHost
  void safeStopFailsInsteadOfReplacingParts(Host host) throws Exception {
    Files.writeString(outputDirectory.resolve(PART), "complete");

    assertThat(runUntilSafeStop(host).failed().log()).contains("A safe stop truncated the input");
    assertThat(readTree(outputDirectory)).isEqualTo(Map.of(PART, "complete"));
  }

  @OnEachHost
  void abortWithoutErrorFailsWhenRowsAreDiscarded(Host host) throws Exception {
    host.assumeStockPlugins();
    Flow flow =
        addOutput(addInput(Flow.transformation(), "1\n"), "")
            .add("abort", "Abort", tags("row_threshold", "0", "abort_option", "ABORT"));

    assertThat(host.run(flow).failed().log()).contains("rows of HDFS output were not committed");
    assertThat(readTree(outputDirectory)).isEmpty();
  }

  @OnEachHost
  void singleThreadedEngineIsRejectedAtStart(Host host) throws Exception {
    Answer answer = host.run(addInput(Flow.transformation(), "1\n"), "SINGLE_THREADED", "Y");

    assertThat(answer.facts()).containsKey("thrown");
    assertThat(answer.log()).contains("HDFS input does not support single-threaded engines");
    if (host.isPdi()) {
      Flow parent =
          addCaller(
              host, Flow.transformation(), "SingleThreader", "1\n", createChild("Mapping", "out"));
      assertThat(host.run(parent).log())
          .contains("HDFS output does not support single-threaded engines");
      assertThat(readTree(outputDirectory)).isEmpty();
    }
  }

  @OnEachHost
  void blankParameterFailsTheWriter(Host host) throws Exception {
    Path source = Files.writeString(inputDirectory.resolve("a.csv"), "1\n");
    Map<String, String> variablesByKey =
        Map.of("encryption", "E", "datasource", "DS", "source", "SRC", "hierarchy", "DAY");
    for (Map.Entry<String, String> setting : variablesByKey.entrySet()) {
      String key = setting.getKey();
      String reference = "${" + setting.getValue() + "}";
      Flow job =
          Flow.job()
              .parameter(setting.getValue(), "", "")
              .ladle(
                  "write",
                  "LadleHdfsWriter",
                  tags(
                          key,
                          reference,
                          "directory",
                          outputDirectory.toString(),
                          "marker",
                          "_SUCCESS")
                      + (key.equals("source") ? "" : tags("source", source.toString())));

      Answer answer = host.run(Flow.job().addSubFlow("job", host.write(job), "")).failed();

      assertThat(answer.log()).contains("(" + key + ")", reference + " is blank");
      assertThat(readTree(outputDirectory)).isEmpty();
    }
  }

  /** One input is complete and another stalls. The old marker is deleted at the first row. */
  private Answer runUntilSafeStop(Host host) throws Exception {
    Path marker = Files.writeString(outputDirectory.resolve("_SUCCESS"), "");
    Path stopFile = inputDirectory.resolve("stop");
    String url =
        server.on(
            "/stall",
            call -> {
              waitUntil(() -> !Files.exists(marker));
              Files.writeString(stopFile, "");
              call.stall();
            });
    Flow flow = addOutput(addInput(Flow.transformation(), "1\n"), "");
    addOutput(flow.after(null).ladle("stall", "LadleHttpInput", tags("urls", url) + FIELDS), "");
    return host.run(flow, "STOP_WHEN", stopFile.toString(), "SAFELY", "Y");
  }

  private static String getExecutorType(Host host) {
    return host.isPdi() ? "TransExecutor" : "PipelineExecutor";
  }

  private Flow createChild(String callerType, String subdirectory) throws IOException {
    if (callerType.endsWith("Mapping")) {
      String fields = wrap("fields", wrap("field", tags("name", "id", "type", "Integer")));
      return addOutput(Flow.transformation().add("in", "MappingInput", fields), subdirectory)
          .add("out", "MappingOutput", "");
    }
    return addOutput(addInput(Flow.transformation(), "1\n"), subdirectory);
  }

  /** Adds an input with these rows, followed by the stock step that runs the child. */
  private Flow addCaller(Host host, Flow parent, String type, String rows, Flow child)
      throws IOException {
    Path file = host.write(child);
    String mapping = wrap("mapping", tags("main_path", "Y"));
    String settings =
        tags("specification_method", "filename", "filename", file.toString())
            + tags("run_configuration", "local", "group_size", "1", "batch_size", "1")
            + tags("inject_step", "in", "retrieve_step", "out")
            + (type.endsWith("Mapping")
                ? wrap(
                    "mappings",
                    wrap("input", mapping)
                        + wrap("output", mapping)
                        + wrap("parameters", tags("inherit_all_vars", "Y")))
                : "");
    return addInput(parent, rows).add(type + " " + file.getFileName(), type, settings);
  }

  private Flow addInput(Flow flow, String rows) throws IOException {
    Path file = Files.writeString(Files.createTempFile(inputDirectory, "rows", ".csv"), rows);
    return flow.after(null)
        .ladle(
            file.getFileName().toString(),
            "LadleHdfsInput",
            tags("path", file.toString()) + FIELDS);
  }

  private Flow addOutput(Flow flow, String subdirectory) {
    return flow.ladle(
        "write",
        "LadleHdfsOutput",
        tags("directory", outputDirectory.resolve(subdirectory).toString())
            + tags("marker", "_SUCCESS", "on_duplicate", "replace"));
  }

  private static boolean hasData(Path directory) {
    return Stream.ofNullable(directory.toFile().listFiles())
        .flatMap(Stream::of)
        .anyMatch(file -> file.length() > 0);
  }

  private static void waitUntil(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      Thread.sleep(10);
    }
  }
}
