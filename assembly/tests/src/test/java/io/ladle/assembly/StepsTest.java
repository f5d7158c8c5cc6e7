package io.ladle.assembly;

import static io.ladle.launcher.Flow.tags;
import static io.ladle.launcher.Flow.wrap;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.ladle.assembly.Host.Answer;
import io.ladle.fixtures.hdfs.TestHdfs;
import io.ladle.fixtures.http.TestHttpServer;
import io.ladle.fixtures.s3.TestS3;
import io.ladle.launcher.Flow;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;

/** The steps on each host's hops. */
class StepsTest {
  private static final String ID = fields("0,id,Long");

  @AutoClose private final TestHttpServer web = TestHttpServer.start();
  @TempDir private Path folder;

  StepsTest() throws IOException {}

  static String fields(String batch) {
    return tags("fields_batch", batch, "fields_batch_format", "text");
  }

  @OnEachHost
  void laterStepsSeeTheFieldsOfEachInput(Host host) throws Exception {
    String csv = "x,7,1.5,12.30,Y,2026-02-28,2026-02-28 01:02:03.5,YWI=\n";
    String name = folder.getFileName() + ".csv";
    TestS3.shared().put(name, csv);
    TestHdfs.shared().put("/" + name, csv);
    String fields =
        fields(
            "0,s,String\n1,l,Long\n2,d,Double\n3,n,Decimal\n4,b,Boolean\n5,day,Date\n6,at,Timestamp\n7,raw,Binary");
    Flow flow = Flow.transformation();
    Map<String, String> inputs =
        Map.of(
            "LadleHttpInput", tags("urls", web.put("/" + name, csv)),
            "LadleOssInput", tags("datasource", "lake", "path", name),
            "LadleHdfsInput", tags("datasource", "warehouse", "path", "/" + name));
    inputs.forEach((id, where) ->
        flow.after(null).ladle(id, id, where + fields).add("after " + id, "Dummy", ""));
    Answer answer = host.run(flow).succeeded();
    for (String id : inputs.keySet()) {
      assertThat(answer.texts("after " + id + " designed"))
          .containsExactly(
              "s String",
              "l Integer",
              "d Number",
              "n BigNumber",
              "b Boolean",
              "day Date",
              "at Timestamp",
              "raw Binary")
          .isEqualTo(answer.texts("after " + id + " fields"));
      assertThat(answer.<Map<String, Object>>list("after " + id).get(0).values())
          .containsExactly(
              "x",
              7L,
              1.5,
              new BigDecimal("12.30"),
              true,
              new Date(Timestamp.valueOf("2026-02-28 00:00:00").getTime()),
              Timestamp.valueOf("2026-02-28 01:02:03.5"),
              "ab".getBytes(UTF_8));
    }
    assertThat(answer.texts("result files")).hasSize(3).containsOnly(name);
  }

  @OnEachHost
  void badRecordsTakeTheErrorHopOrFailTheStep(Host host) throws Exception {
    Path csv = Files.writeString(folder.resolve("in.csv"), "1\n".repeat(19) + "x\n");
    Supplier<Flow> read =
        () ->
            Flow.transformation()
                .ladle("read", "LadleHdfsInput", tags("path", csv.toString()) + ID);

    Answer answer =
        host.run(read.get().errorHop("bad", tags("max_pct_errors", "10")).add("good", "Dummy", ""))
            .succeeded();
    assertThat(answer.column("good", "id")).hasSize(19);
    assertThat(answer.column("bad", "field")).containsExactly("id");
    assertThat((String) answer.column("bad", "cause").get(0))
        .contains("in.csv", "line 20", "\"x\"");

    host.run(read.get().errorHop("bad", tags("max_pct_errors", "2")).add("good", "Dummy", ""))
        .failed();
    assertThat(host.run(read.get().add("good", "Dummy", "")).failed().log()).contains("line 20");

    Path disabled = host.write(read.get().errorHop("bad", "").add("good", "Dummy", ""));
    Files.writeString(
        disabled, Files.readString(disabled).replaceFirst("(<to>bad</to>\\s*<enabled>)Y", "$1N"));
    assertThat(host.run(disabled).failed().log()).contains("line 20");
  }

  @OnEachHost
  void copiesShareTheFilesAndOneMarkerFollowsTheirParts(Host host) throws Exception {
    String remote = "/" + folder.getFileName();
    List<String> ids = new ArrayList<>();
    for (int file = 0; file < 7; file++) {
      TestHdfs.shared().put(remote + "/in/" + file + ".csv", file + "1\n" + file + "2\n");
      ids.addAll(List.of(file * 10 + 1 + "", file * 10 + 2 + ""));
    }
    String warehouse = tags("datasource", "warehouse");
    host.run(
            Flow.transformation()
                .ladle("read", "LadleHdfsInput", warehouse + tags("path", remote + "/in") + ID)
                .copies(3)
                .ladle(
                    "write",
                    "LadleHdfsOutput",
                    warehouse + tags("directory", remote + "/out", "marker", "done"))
                .copies(2))
        .succeeded();
    List<String> written = new ArrayList<>();
    for (String part : TestHdfs.shared().list(remote + "/out")) {
      TestHdfs.shared().text(part).lines().forEach(written::add);
    }
    assertThat(written).containsExactlyInAnyOrderElementsOf(ids);
    assertThat(TestHdfs.shared().list(remote + "/out")).hasSize(3).contains(remote + "/out/done");
  }

  @OnEachHost
  void pathsComeFromIncomingRowsWhoseFieldsPassAlong(Host host) throws Exception {
    Path list =
        Files.writeString(
            folder.resolve("list.txt"),
            Files.writeString(folder.resolve("a.csv"), "1\n2\n")
                + ",10\n"
                + Files.writeString(folder.resolve("b.csv"), "3\n")
                + ",20\n");
    String lazy =
        tags(
                "filename",
                list.toString(),
                "separator",
                ",",
                "buffer_size",
                "500",
                "lazy_conversion",
                "Y")
            + wrap(
                "fields",
                wrap(
                    "field",
                    tags("name", "where", "type", "String"),
                    tags("name", "n", "type", "Integer", "format", "#")));
    Flow flow = Flow.transformation().add("paths", host.isPdi() ? "CsvInput" : "CSVInput", lazy);
    Answer answer =
        host.run(
                flow.ladle("read", "LadleHdfsInput", tags("path_field", "where") + ID)
                    .copies(2)
                    .add("out", "Dummy", ""))
            .succeeded();
    assertThat(answer.<Map<String, Object>>list("out"))
        .map(row -> row.get("n") + ":" + row.get("id"))
        .containsExactlyInAnyOrder("10:1", "10:2", "20:3");
    assertThat(answer.texts("out designed"))
        .containsExactly("where String", "n Integer", "id Integer")
        .isEqualTo(answer.texts("out fields"));
  }

  @OnEachHost
  void stockFieldsAreWrittenExactlyOrByTheMaskThatSomeoneChose(Host host) throws Exception {
    assumeTrue(host.isPdi(), "The embedded Hop has no Table input");
    String h2 =
        tags("name", "h2", "type", "H2", "access", "Native", "database", "mem:", "port", "-1");
    String sql =
        "select cast(0.123456789012345 as double) a, 12345678901234567890.5 b, 1.5 c, '127.0.0.1' d";
    String retype =
        wrap(
            "meta",
            tags("name", "C", "type", "Number", "conversion_mask", "0.00"),
            tags("name", "D", "type", "Internet Address"));
    host.run(
            Flow.transformation()
                .with(wrap("connection", h2))
                .add("table", "TableInput", tags("connection", "h2", "sql", sql, "limit", "0"))
                .add("more", "SelectValues", wrap("fields", retype))
                .ladle("write", "LadleHdfsOutput", tags("directory", folder.toString())))
        .succeeded();
    try (Stream<Path> parts = Files.list(folder)) {
      assertThat(parts.findAny().orElseThrow())
          .hasContent("0.123456789012345,12345678901234567890.5,1.50,127.0.0.1\n");
    }
  }

  @OnEachHost
  void rowsPassBetweenStockTextFileStepsAndLadle(Host host) throws Exception {
    Path source = Files.writeString(folder.resolve("in.csv"), "7;报表\n");
    String common =
        tags(
                "separator",
                ";",
                "header",
                "N",
                "encoding",
                "UTF-8",
                "format",
                "UNIX",
                "date_format_locale",
                "en_US")
            + wrap(
                "fields",
                wrap(
                    "field",
                    tags(
                        "name",
                        "id",
                        "type",
                        "Integer",
                        "format",
                        "0",
                        "length",
                        "-1",
                        "precision",
                        "-1"),
                    tags("name", "text", "type", "String", "length", "-1", "precision", "-1")));
    String inputFile =
        wrap("file", tags("name", source.toString(), "type", "CSV", "compression", "None"));
    String outputFile = wrap("file", tags("name", folder + "/stock", "extention", "csv"));

    host.run(
            Flow.transformation()
                .add(
                    "stock input",
                    host.isPdi() ? "TextFileInput" : "TextFileInput2",
                    common + inputFile)
                .ladle("write", "LadleHdfsOutput", tags("directory", folder + "/ladle")))
        .succeeded();
    host.run(
            Flow.transformation()
                .ladle(
                    "read",
                    "LadleHdfsInput",
                    tags("path", folder + "/ladle") + fields("0,id,Long\n1,text,String"))
                .add("stock output", "TextFileOutput", common + outputFile))
        .succeeded();

    assertThat(folder.resolve("stock.csv")).hasSameTextualContentAs(source);
  }

  @OnEachHost
  void thereIsNoMarkerWhenAnotherStepFailsLater(Host host) throws Exception {
    Path out = folder.resolve("out");
    String late =
        web.on(
            "/late",
            call -> {
              awaitPart(out);
              call.respond(404);
            });
    host.run(
            writeWithMarker(out)
                .after(null)
                .ladle("late", "LadleHttpInput", tags("urls", late) + ID))
        .failed();
    assertThat(out.resolve("done")).doesNotExist();
  }

  @OnEachHost
  void stopEndsAStalledReadAndLeavesNoMarker(Host host) throws Exception {
    for (String way : List.of("AT_ONCE", "SAFELY")) {
      Path stalled = folder.resolve(way);
      Path out = folder.resolve("out" + way);
      String url =
          web.on(
              "/" + way,
              call -> {
                Files.writeString(stalled, "");
                call.stallAfter(4).serve("1\n".repeat(100).getBytes(UTF_8));
              });
      Answer answer =
          host.run(
              Flow.transformation()
                  .ladle("read", "LadleHttpInput", tags("urls", url) + ID)
                  .ladle(
                      "write",
                      "LadleHdfsOutput",
                      tags("directory", out.toString(), "marker", "done")),
              "STOP_WHEN",
              stalled.toString(),
              way,
              "Y");
      assertThat((Long) answer.facts().get("stop millis")).as(answer.log()).isLessThan(2000);
      assertThat(out.resolve("done")).doesNotExist();
    }
  }

  @OnEachHost
  void aMarkerThatCannotBeWrittenFailsTheTransformation(Host host) throws Exception {
    Path out = folder.resolve("out");
    String late =
        web.on(
            "/late",
            call -> {
              awaitPart(out);
              Files.createDirectories(out.resolve("done/in the way"));
              call.serve("1\n".getBytes(UTF_8));
            });
    Answer answer =
        host.run(
                writeWithMarker(out)
                    .after(null)
                    .ladle("late", "LadleHttpInput", tags("urls", late) + ID))
            .failed();
    assertThat(answer.log()).contains(out.resolve("done").toString());
  }

  private Flow writeWithMarker(Path out) {
    return Flow.transformation()
        .ladle("read", "LadleHttpInput", tags("urls", web.put("/a.csv", "1\n")) + ID)
        .ladle("write", "LadleHdfsOutput", tags("directory", out.toString(), "marker", "done"));
  }

  /** Waits until the output step has written its row. */
  private static void awaitPart(Path out) throws InterruptedException {
    while (Stream.ofNullable(out.toFile().listFiles())
        .flatMap(Stream::of)
        .noneMatch(part -> part.length() > 0)) {
      Thread.sleep(10);
    }
  }
}
