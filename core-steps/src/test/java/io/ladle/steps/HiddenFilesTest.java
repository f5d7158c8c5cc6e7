package io.ladle.steps;

import static io.ladle.steps.Inputs.column;
import static io.ladle.steps.Inputs.idAndName;
import static io.ladle.steps.Inputs.lines;
import static io.ladle.steps.Inputs.range;
import static io.ladle.steps.Inputs.zip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.fixtures.http.TestHttpServer;
import io.ladle.pipeline.testing.TestHops;
import io.ladle.pipeline.testing.TestRun;
import io.ladle.pipeline.testing.TestTarget.Kind;
import io.ladle.settings.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Names that start with an underscore, in listings and in archives. */
@Timeout(120)
class HiddenFilesTest {
  @TempDir Path home;

  @ParameterizedTest
  @EnumSource(Kind.class)
  void rejectsUnknownUnderscoreNameUnlessConfigured(Kind kind) throws IOException {
    for (String hiddenFile : List.of("_2027.csv", "_old/b.csv", "_a=b.csv")) {
      InputDirectory directory = new InputDirectory(kind, home);
      directory.putRow(hiddenFile, 0);
      directory.putRow("a.csv", 1);

      assertThatThrownBy(() -> directory.readIds(""))
          .hasMessageContainingAll(hiddenFile, "(hidden_files)");
      assertThat(directory.readIds("", "hidden_files", "skip")).containsExactly(1L);
      assertThat(directory.readIds("", "hidden_files", "read")).containsExactly(0L, 1L);
      assertThat(directory.readIds("_*|" + hiddenFile)).containsExactly(0L);
      assertThat(directory.readIds("a*")).containsExactly(1L);
    }
  }

  @ParameterizedTest
  @EnumSource(Kind.class)
  void readsPartitionAndSkipsBookkeepingFiles(Kind kind) throws IOException {
    InputDirectory directory = new InputDirectory(kind, home);
    for (String name :
        List.of(
            "_SUCCESS",
            "_temporary/0/a.csv",
            "_metadata",
            "_common_metadata",
            "_committed_123",
            ".a.csv.crc",
            "~$book.xlsx",
            "__MACOSX/a.csv",
            "b.csv._COPYING_",
            "_tmp.-ext-10000/000000_0",
            "Thumbs.db")) {
      directory.putRow(name, 9);
    }
    directory.putFile("_READY", new byte[0]);
    directory.putRow("_src=web/a.csv", 1);

    for (String mode : List.of("fail", "skip", "read")) {
      Values values =
          directory
              .createValues("", "hidden_files", mode, "on_empty", "fail")
              .withRows(
                  "fields",
                  List.of(Values.of("index", "0", "name", "id"), Values.of("name", "_src")));
      assertThat(directory.runStep(values, new TestHops()).rows(2))
          .containsExactly(List.of("1", "web"));
    }
  }

  @Test
  void readsArchiveMembersUnlessSkipped() throws IOException {
    byte[] archive =
        zip(
            "_export/a.csv", lines(0, 1),
            "_export/_2027.csv", lines(1, 2),
            "_export/_SUCCESS", lines(9, 10),
            "_export/_READY", "",
            "_export/~$a.csv", lines(9, 10),
            "_src=web/b.csv", lines(2, 3));
    InputDirectory directory = new InputDirectory(Kind.LOCAL, home);
    directory.putFile("a.zip", archive);

    assertThat(directory.readIds("", "on_empty", "fail")).isEqualTo(range(0, 3));
    assertThat(directory.readIds("", "hidden_files", "skip")).containsExactly(2L);
    try (TestHttpServer server = TestHttpServer.start()) {
      Values values = idAndName("urls", server.put("/a.zip", archive));
      assertThat(column(new TestRun(home).run(new HttpInput(), values, new TestHops()).written, 0))
          .isEqualTo(range(0, 3));
    }
  }
}
