package io.ladle.assembly;

import static io.ladle.assembly.StepsTest.fields;
import static io.ladle.launcher.Flow.tags;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.assembly.Host.Answer;
import io.ladle.fixtures.http.TestHttpServer;
import io.ladle.launcher.Flow;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.api.io.TempDir;

/**
 * The features that use parts of the JDK that differ between Java 11 and 25: Deflater, gzip, locale
 * data and number formatting. The unit tests run only on Java 25.
 */
class JavaVersionsTest {
  @TempDir private Path directory;

  @OnEachHost
  void parallelDeflateOutputDecompressesToItsInput(Host host) throws Exception {
    // Several blocks, with matches that reach back into the previous block.
    String text =
        new Random(1).ints(600_000, 0, 2000).mapToObj(id -> "row " + id + "\n").collect(joining());
    Path source = Files.writeString(directory.resolve("a.csv"), text);
    Flow flow = Flow.job();
    for (String codec : List.of("gzip", "deflate")) {
      flow.ladle(
          codec,
          "LadleHdfsWriter",
          tags(
              "source",
              source.toString(),
              "directory",
              directory + "/" + codec,
              "compression",
              codec));
    }

    host.run(flow).succeeded();

    try (InputStream gzip = new GZIPInputStream(Files.newInputStream(findOnlyFile("gzip")));
        InputStream deflate =
            new InflaterInputStream(Files.newInputStream(findOnlyFile("deflate")))) {
      assertThat(Arrays.mismatch(gzip.readAllBytes(), text.getBytes(UTF_8))).isEqualTo(-1);
      assertThat(Arrays.mismatch(deflate.readAllBytes(), text.getBytes(UTF_8))).isEqualTo(-1);
    }
  }

  @OnEachHost
  void gzipFileIsReadToItsLastMemberOrRejected(Host host) throws Exception {
    byte[] members = compressMembers("1\n", "2\n");
    Path file = directory.resolve("a.csv.gz");
    Flow flow =
        Flow.transformation()
            .ladle("read", "LadleHdfsInput", tags("path", file.toString()) + fields("0,id,Long"))
            .add("out", "Dummy", "");

    Files.write(file, members);
    assertThat(host.run(flow).succeeded().column("out", "id")).containsExactly(1L, 2L);

    for (int length : List.of(members.length / 2 + 3, members.length - 1)) {
      Files.write(file, Arrays.copyOf(members, length));
      assertThat(host.run(flow).failed().log()).contains("a.csv.gz");
    }
  }

  @OnEachHost
  void gzipResponseIsReadToItsLastMemberOrRejected(Host host) throws Exception {
    byte[] members = compressMembers("1\n", "2\n");
    try (TestHttpServer server = TestHttpServer.start()) {
      String completeUrl =
          server.on("/complete.csv", call -> call.serve(members, "Content-Encoding: gzip"));
      host.run(createDownload(completeUrl)).succeeded();
      assertThat(directory.resolve("complete.csv")).hasContent("1\n2\n");

      for (int length : List.of(members.length / 2, members.length / 2 + 3, members.length - 1)) {
        String url =
            server.on(
                "/" + length + ".csv",
                call -> call.cutAfter(length).serve(members, "Content-Encoding: gzip"));
        host.run(createDownload(url)).failed();
        assertThat(directory.resolve(length + ".csv")).doesNotExist();
      }
    }
  }

  @OnEachHost
  void datesAndNumbersAreParsedAndFormattedAlike(Host host) throws Exception {
    String csv = "30 Sep 2026 01:05 PM,Wednesday September 30 2026,0.002\n";
    Path source = Files.writeString(directory.resolve("a.csv"), csv);
    String fields =
        fields("0,time,Date,dd MMM yyyy hh:mm a\n1,day,Date,EEEE MMMM d yyyy\n2,ratio,Double");

    Answer answer =
        host.run(
                Flow.transformation()
                    .ladle("read", "LadleHdfsInput", tags("path", source.toString()) + fields)
                    .add("out", "Dummy", "")
                    .ladle("write", "LadleHdfsOutput", tags("directory", directory + "/out")))
            .succeeded();

    assertThat(answer.column("out", "time"))
        .containsExactly(
            Date.from(
                LocalDateTime.of(2026, 9, 30, 13, 5).atZone(ZoneId.systemDefault()).toInstant()));
    assertThat(findOnlyFile("out")).hasContent(csv);
  }

  private Flow createDownload(String url) {
    return Flow.job()
        .ladle(
            "get",
            "LadleHttpDownload",
            tags("source", "urls", "urls", url, "target", directory.toString(), "retries", "0"));
  }

  private Path findOnlyFile(String subdirectory) throws IOException {
    try (Stream<Path> paths = Files.list(directory.resolve(subdirectory))) {
      List<Path> files = paths.toList();
      assertThat(files).hasSize(1);
      return files.getFirst();
    }
  }

  private static byte[] compressMembers(String... texts) throws IOException {
    ByteArrayOutputStream members = new ByteArrayOutputStream();
    for (String text : texts) {
      try (OutputStream gzip = new GZIPOutputStream(members)) {
        gzip.write(text.getBytes(UTF_8));
      }
    }
    return members.toByteArray();
  }
}
