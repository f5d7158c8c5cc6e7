package io.ladle.steps;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.pipeline.testing.Corpus;
import io.ladle.settings.Values;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The step runs with whatever Get fields proposes, on every test file that it should read. */
class ProposedFieldsTest {
  private static final Map<String, String> FORMATS_BY_PATTERN =
      Map.of(
          ".*\\.parquet(\\.gzip)?",
          "parquet",
          ".*\\.orc",
          "orc",
          ".*\\.xlsx?",
          "excel",
          ".*\\.(json|jsn\\.gz)",
          "json",
          ".*\\.(csv|tsv|tar\\.bz2)",
          "csv");

  @TempDir Path home;

  @TestFactory
  Stream<DynamicTest> runsOnPublicFiles() throws IOException {
    return createTests(Corpus.getFile(""));
  }

  @TestFactory
  Stream<DynamicTest> runsOnOwnFiles() throws IOException, URISyntaxException {
    return createTests(Path.of(getClass().getResource("binary").toURI()));
  }

  private Stream<DynamicTest> createTests(Path directory) throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.sorted().toList()) {
        FORMATS_BY_PATTERN.forEach((pattern, format) -> {
          if (file.toString().matches(pattern) && !file.toString().contains("emptyFile")) {
            tests.add(
                DynamicTest.dynamicTest(
                    "[" + directory.relativize(file) + "]",
                    () -> assertProposalRuns(file, format)));
          }
        });
      }
    }
    assertThat(tests).isNotEmpty();
    return tests.stream();
  }

  private void assertProposalRuns(Path file, String format) throws IOException {
    LocalTable table = new LocalTable(home);
    Values proposed = table.inferFields(Values.of("path", file.toString(), "format", format));

    assertThat(table.readRows(proposed)).isNotEmpty();
  }
}
