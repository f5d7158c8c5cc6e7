package io.ladle.assembly;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.assembly.Host.Answer;
import io.ladle.fixtures.hdfs.TestHdfs;
import io.ladle.fixtures.http.TestHttpServer;
import io.ladle.fixtures.s3.TestS3;
import io.ladle.launcher.Family;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;

/**
 * Files that PDI 9.4 and Hop 2.16 saved with format version 1, holding all six components. Every
 * later release must run them as they are: never save them again.
 */
class VersionOneTest {
  private static final String ROW = "7\t31.12.2026\n";

  @OnEachHost
  void savingAgainPreservesEveryStoredElement(Host host) throws Exception {
    Path directory = Path.of(getClass().getResource("/version-1").toURI());
    Family family = host.engine.family();
    for (String name : List.of(family.job("entries"), family.transformation("steps"))) {
      Path file = directory.resolve(name);

      String savedXml = host.inspect(file).text("saved");

      assertThat(findSettingsElements(savedXml))
          .as(name)
          .isNotEmpty()
          .isEqualTo(findSettingsElements(Files.readString(file)));
    }
  }

  @OnEachHost
  void savedFilesStillRun(Host host, @TempDir Path folder) throws Exception {
    Path saved = Path.of(getClass().getResource("/version-1").toURI());
    Family family = host.engine.family();
    TestS3.shared().put("version-1.csv", ROW);
    try (TestHttpServer web = TestHttpServer.start()) {
      web.put("/a.csv", ROW);
      web.put("/b.csv", ROW);
      String[] variables = {"SERVER", web.url(""), "FOLDER", folder.toString()};

      host.run(saved.resolve(family.job("entries")), variables).succeeded();
      assertThat(web.calls("/a.csv").get(0).headers()).containsEntry("X-Token", "hunter2");
      assertThat(TestHdfs.shared().list(folder.toString()))
          .containsExactly(folder + "/2017/10/15/a.csv.gz.enc", folder + "/2017/10/15/finish.txt");

      Answer steps = host.run(saved.resolve(family.transformation("steps")), variables).succeeded();
      assertThat(steps.column("from oss", "id")).containsExactly(7L);
      assertThat(steps.column("from hdfs", "id")).containsExactly(7L);
      assertThat(folder.resolve("rows").toFile().listFiles()[0])
          .hasContent("id;day\n7;31.12.2026\n");
    }
  }

  /** The {@code <ladle>} elements, without the indentation that a host chooses. */
  private static List<String> findSettingsElements(String xml) {
    return Pattern.compile("(?s)<ladle>.*?</ladle>")
        .matcher(xml)
        .results()
        .map(element -> element.group().replaceAll(">\\s+<", "><"))
        .toList();
  }
}
