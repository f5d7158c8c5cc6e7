package io.ladle.assembly;

import static io.ladle.launcher.Flow.tags;
import static io.ladle.launcher.Flow.wrap;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.assembly.Host.Answer;
import io.ladle.fixtures.hdfs.TestHdfs;
import io.ladle.fixtures.http.TestHttpServer;
import io.ladle.fixtures.s3.TestS3;
import io.ladle.launcher.Flow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;

/** The job entries on each host's results. */
class JobEntriesTest {
  private static final List<String> NAMES = List.of("100%.csv", "a%20b.csv", "a#1.csv", "报表 1.csv");

  @AutoClose private final TestHttpServer web = TestHttpServer.start();
  @TempDir private Path folder;

  JobEntriesTest() throws IOException {}

  @OnEachHost
  void awkwardNamesPassLiterallyThroughResultFiles(Host host) throws Exception {
    String remote = "/" + folder.getFileName();
    Answer local = host.run(download(folder + "/local")).succeeded();
    assertThat(local.texts("readable files")).hasSameSizeAs(NAMES);
    assertThat(local.texts("received files")).hasSameSizeAs(NAMES);
    assertThat(local.column("result rows", "filename")).isEqualTo(NAMES);
    assertThat(local.column("result rows", "download_status")).containsOnly("downloaded");

    host.run(
            download(folder + "/local")
                .ladle(
                    "put", "LadleHdfsWriter", tags("datasource", "warehouse", "directory", remote)))
        .succeeded();
    for (String name : NAMES) {
      assertThat(TestHdfs.shared().text(remote + "/" + name)).isEqualTo(name);
    }
  }

  @OnEachHost
  void remoteResultFilesReachTheNextEntryWithoutVfs(Host host) throws Exception {
    String remote = TestHdfs.shared().url() + "/" + folder.getFileName();
    String prefix = folder.getFileName() + "/";
    Answer answer =
        host.run(
                download(remote)
                    .ladle(
                        "put", "LadleHdfsWriter", tags("datasource", "lake", "directory", prefix)))
            .succeeded();
    for (String name : NAMES) {
      assertThat(TestS3.shared().text(prefix + name)).isEqualTo(name);
      assertThat(answer.texts("received comments")).contains("Ladle: " + remote + "/" + name);
    }
  }

  @OnEachHost
  void theWriterTakesFilesThatAStockEntryAdded(Host host) throws Exception {
    Path in = Files.createDirectory(folder.resolve("in"));
    Path file = Files.writeString(in.resolve("a b #1 报表.csv"), "one");
    Flow flow = Flow.job();
    if (host.isPdi()) {
      String files = wrap("fields", wrap("field", tags("name", in.toString(), "filemask", ".*")));
      flow.add("add", "ADD_RESULT_FILENAMES", files);
    } else {
      String csvInput =
          tags(
                  "filename",
                  file.toString(),
                  "separator",
                  ",",
                  "buffer_size",
                  "1000",
                  "add_filename_result",
                  "Y")
              + wrap("fields", wrap("field", tags("name", "text", "type", "String")));
      flow.addSubFlow(
          "add", host.write(Flow.transformation().add("read", "CSVInput", csvInput)), "");
    }
    host.run(flow.ladle("put", "LadleHdfsWriter", tags("directory", folder + "/out"))).succeeded();
    assertThat(folder.resolve("out/a b #1 报表.csv")).hasContent("one");
  }

  @OnEachHost
  void resultRowsReachTheWriterWithTheirTypes(Host host) throws Exception {
    host.run(
            download(folder + "/local")
                .ladle(
                    "put", "LadleHdfsWriter", tags("directory", folder + "/out", "format", "csv")))
        .succeeded();
    try (Stream<Path> parts = Files.list(folder.resolve("out"))) {
      assertThat(Files.readAllLines(parts.findAny().orElseThrow()))
          .hasSameSizeAs(NAMES)
          .startsWith("100%.csv," + web.url("/0") + "," + folder + "/local/100%.csv,8,downloaded,");
    }
  }

  @OnEachHost
  void aFailedRowTakesTheFailureHop(Host host) throws Exception {
    String urls = web.put("/good.txt", "good") + "|" + web.url("/gone.txt?token=hunter2");
    Answer answer =
        host.run(
                Flow.job()
                    .ladle(
                        "get",
                        "LadleHttpDownload",
                        tags("source", "urls", "urls", urls, "target", folder.toString()))
                    .ladle("put", "LadleHdfsWriter", tags("directory", folder + "/next")))
            .failed();
    assertThat(answer.column("result rows", "download_status"))
        .containsExactly("downloaded", "failed");
    assertThat(answer.log()).contains("gone.txt", "404").doesNotContain("hunter2");
    assertThat(folder.resolve("next")).doesNotExist();
  }

  @OnEachHost
  void aBadSettingFailsTheEntryInOneLine(Host host) throws Exception {
    Answer answer =
        host.run(Flow.job().ladle("get", "LadleHttpDownload", tags("target", "${NOWHERE}")))
            .failed();
    assertThat(answer.log()).contains("NOWHERE").doesNotContain("\tat ");
  }

  @OnEachHost
  void stopEndsAStalledDownloadWithinTwoSeconds(Host host) throws Exception {
    Path stalled = folder.resolve("stalled");
    String url =
        web.on(
            "/slow.bin",
            call -> {
              Files.writeString(stalled, "");
              call.stallAfter(10).serve(new byte[1000]);
            });
    Answer answer =
        host.run(
                Flow.job()
                    .ladle(
                        "get",
                        "LadleHttpDownload",
                        tags("source", "urls", "urls", url, "target", folder.toString())),
                "STOP_WHEN",
                stalled.toString())
            .failed();
    assertThat((Long) answer.facts().get("stop millis")).isLessThan(2000);
    assertThat(folder.resolve("slow.bin")).doesNotExist();
  }

  @OnEachHost
  void allMacrosOfAJobShareItsStart(Host host) throws Exception {
    Flow flow = Flow.job();
    for (String name : List.of("a", "b")) {
      String settings =
          tags(
              "source",
              "urls",
              "urls",
              web.put("/" + name, name),
              "target",
              folder + "/${timestamp()}");
      flow.ladle(name, "LadleHttpDownload", settings);
    }
    Path inner =
        host.write(
            Flow.transformation()
                .add("none", "Dummy", "")
                .ladle(
                    "c",
                    "LadleHdfsOutput",
                    tags("directory", folder + "/${timestamp()}", "marker", "c")));
    flow.addSubFlow("c", inner, "");
    long before = System.currentTimeMillis();
    host.run(flow).succeeded();
    try (Stream<Path> folders = Files.list(folder)) {
      assertThat(folders.map(made -> Long.valueOf(made.getFileName().toString())))
          .singleElement()
          .satisfies(start -> assertThat(start).isBetween(before, System.currentTimeMillis()));
    }
  }

  @OnEachHost
  void eachRoundOfARepeatingJobHasItsOwnStart(Host host) throws Exception {
    Path again = folder.resolve("again");
    String url =
        web.on(
            "/a",
            call -> call.respond(200),
            call -> call.respond(200),
            call -> {
              Files.writeString(again, "");
              call.stall();
            });
    host.run(
        Flow.job(tags("repeat", "Y", "schedulerType", "0"))
            .ladle(
                "get",
                "LadleHttpDownload",
                tags("source", "urls", "urls", url, "target", folder + "/${timestamp()}")),
        "STOP_WHEN",
        again.toString());
    try (Stream<Path> rounds = Files.list(folder)) {
      assertThat(rounds.filter(round -> Files.exists(round.resolve("a")))).hasSize(2);
    }
  }

  @OnEachHost
  void otherSchemesGoThroughTheHostsVfs(Host host) throws Exception {
    Path zip = folder.resolve("in.zip");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
      out.putNextEntry(new ZipEntry("a.txt"));
      out.write("inside".getBytes(UTF_8));
    }
    String settings = tags("source", "zip:file://" + zip + "!/a.txt", "directory", folder + "/out");
    host.run(Flow.job().ladle("put", "LadleHdfsWriter", settings)).succeeded();
    assertThat(folder.resolve("out/a.txt")).hasContent("inside");
  }

  /** Fetches a file of each awkward name, whose content is that name. */
  private Flow download(String target) throws IOException {
    StringBuilder list = new StringBuilder("filename,url\n");
    for (String name : NAMES) {
      list.append(name + "," + web.put("/" + NAMES.indexOf(name), name) + "\n");
    }
    Path file = Files.writeString(folder.resolve("list.csv"), list);
    return Flow.job()
        .ladle(
            "get",
            "LadleHttpDownload",
            tags("source", "list", "list_file", file.toString())
                + tags("file_name", "${FILENAME}", "target", target));
  }
}
