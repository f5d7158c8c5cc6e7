package io.ladle.assembly;

import static io.ladle.launcher.Flow.tags;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.ladle.fixtures.hdfs.TestHdfs;
import io.ladle.fixtures.http.TestHttpServer;
import io.ladle.fixtures.s3.TestS3;
import io.ladle.launcher.Engine;
import io.ladle.launcher.Flow;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * One Kitchen runs a short job many times. Its JVM is counted while it waits for the web server.
 */
@Tag("large")
@Timeout(1800)
@EnabledOnOs(OS.LINUX)
class LongLivedKitchenTest {
  private static final int RUNS = Integer.getInteger("leaks.runs", 1000);

  /** Pools and caches hold a little more or less at any moment. A leak is hundreds. */
  private static final int SLACK = 10;

  private static final byte[] CSV = "1,a\n2,b\n".getBytes(UTF_8);

  @TempDir private Path folder;
  private volatile Process kitchen;

  private record Census(
      List<String> threads, List<String> sockets, List<String> files, long loaders) {}

  @OnEachHost
  void nothingGrows(Host host) throws Exception {
    assumeTrue(host.isPdi(), "Kitchen is PDI's");
    TestS3.shared().writeDataSource(folder, "lake");
    TestHdfs.shared().writeDataSource(folder, "warehouse");
    AtomicInteger runs = new AtomicInteger();
    List<Census> counts = new CopyOnWriteArrayList<>();
    Path log = folder.resolve("kitchen.log");
    try (TestHttpServer web = TestHttpServer.start().withoutRecording()) {
      web.on(
          "/first.csv",
          call -> {
            int run = runs.incrementAndGet();
            if (run == RUNS / 10 || run == RUNS) {
              counts.add(census());
            }
            call.respond(200, CSV);
          });
      kitchen =
          host.engine
              .command(
                  host.write(repeated(host, shortJob(host, web))),
                  Map.of("LADLE_DATASOURCES", folder.toString()))
              .redirectErrorStream(true)
              .redirectOutput(log.toFile())
              .start();
      try {
        int exitCode = kitchen.waitFor();
        assertThat(Files.readAllLines(log)).noneMatch(line -> line.contains("ERROR"));
        assertThat(exitCode).isZero();
      } finally {
        Engine.end(kitchen);
      }
    }
    assertThat(runs).hasValue(RUNS);
    assertThat(TestHdfs.shared().text(target() + "/part-00000-00000.csv")).isEqualTo("1,a\n2,b\n");
    Census early = counts.get(0);
    Census late = counts.get(1);
    counts.forEach(count ->
        System.out.printf(
            "%s: %d threads, %d sockets, %d files, %d class loaders%n",
            host,
            count.threads().size(),
            count.sockets().size(),
            count.files().size(),
            count.loaders()));
    assertThat(late.threads()).hasSizeBetween(1, early.threads().size() + SLACK);
    assertThat(late.sockets()).hasSizeBetween(1, early.sockets().size() + SLACK);
    assertThat(late.files()).hasSizeBetween(1, early.files().size() + SLACK);
    assertThat(late.loaders()).isBetween(1L, early.loaders() + SLACK);
  }

  private String target() {
    return "/" + folder.getFileName();
  }

  /** From the web to a disk, on to the object store, and from there as rows into HDFS. */
  private Flow shortJob(Host host, TestHttpServer web) throws IOException {
    Flow rows =
        Flow.transformation()
            .ladle(
                "read",
                "LadleOssInput",
                tags(
                    "datasource",
                    "lake",
                    "path",
                    target() + "/first.csv",
                    "fields_batch_format",
                    "text",
                    "fields_batch",
                    "0,id,Long\n1,name,String"))
            .ladle(
                "write",
                "LadleHdfsOutput",
                tags("datasource", "warehouse", "directory", target(), "on_duplicate", "replace"));
    String local = folder.resolve("in").toString();
    return Flow.job()
        .ladle(
            "get",
            "LadleHttpDownload",
            tags("source", "urls", "urls", web.url("/first.csv"), "target", local))
        .ladle(
            "put",
            "LadleHdfsWriter",
            tags(
                "source",
                local,
                "datasource",
                "lake",
                "directory",
                target(),
                "on_duplicate",
                "replace"))
        .addSubFlow("rows", host.write(rows), "");
  }

  private static Flow repeated(Host host, Flow job) throws IOException {
    Flow rows =
        Flow.transformation()
            .add("count", "RowGenerator", tags("limit", "" + RUNS))
            .add("keep", "RowsToResult", "");
    return Flow.job()
        .addSubFlow("rows", host.write(rows), "")
        .addSubFlow("each", host.write(job), tags("exec_per_row", "Y"));
  }

  /** Descriptors are read before the collection, which would close those that were forgotten. */
  private Census census() throws IOException {
    ProcessHandle jvm =
        kitchen
            .descendants()
            .filter(process -> process.info().command().orElse("").endsWith("/java"))
            .findAny()
            .orElseThrow();
    List<String> open = new ArrayList<>();
    for (File descriptor : new File("/proc/" + jvm.pid() + "/fd").listFiles()) {
      try {
        open.add(Files.readSymbolicLink(descriptor.toPath()).toString());
      } catch (NoSuchFileException closed) {
        // Since the listing.
      }
    }
    ask(jvm, "GC.run");
    return new Census(
        ask(jvm, "Thread.print").stream().filter(line -> line.startsWith("\"")).toList(),
        open.stream().filter(file -> file.startsWith("socket:")).toList(),
        open.stream().filter(file -> !file.startsWith("socket:")).toList(),
        // The JVM makes a loader for each method that is often called by reflection.
        ask(jvm, "VM.classloader_stats").stream()
            .filter(line -> line.startsWith("0x") && !line.contains("DelegatingClassLoader"))
            .count());
  }

  private static List<String> ask(ProcessHandle jvm, String command) throws IOException {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    Process asking =
        new ProcessBuilder(jcmd, "" + jvm.pid(), command).redirectErrorStream(true).start();
    return new String(asking.getInputStream().readAllBytes(), UTF_8).lines().toList();
  }
}
