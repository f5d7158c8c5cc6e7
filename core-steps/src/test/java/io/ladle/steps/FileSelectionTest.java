package io.ladle.steps;

import static io.ladle.steps.Inputs.idAndName;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.fixtures.s3.TestS3;
import io.ladle.pipeline.testing.TestHops;
import io.ladle.pipeline.testing.TestRun;
import io.ladle.pipeline.testing.TestTarget.Kind;
import io.ladle.settings.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each file that the paths name is read exactly once, or the step fails. */
@Timeout(120)
class FileSelectionTest {
  @TempDir Path home;

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "HDFS; report[1].csv; report1.csv",
        "HDFS; {a,b}/x.csv; a/x.csv",
        "HDFS; {a/x,b}.csv; b.csv",
        "LOCAL; what?.csv; whats.csv",
        "LOCAL; a*/x.csv; ab/x.csv",
        "S3; what?.csv; whats.csv",
        "S3; a*/x.csv; ab/x.csv"
      })
  void prefersExactNameToGlob(Kind kind, String exactName, String matchingName) throws IOException {
    InputDirectory directory = new InputDirectory(kind, home);
    directory.putRow(matchingName, 1);
    assertThat(directory.readIdsByPathField(exactName)).containsExactly(1L);
    directory.putRow(exactName, 2);

    assertThat(directory.readIdsByPathField(exactName)).containsExactly(2L);
    assertThat(directory.readIds(exactName)).containsExactly(2L);
  }

  @Test
  void readsLocalFileOnceUnderEverySpelling() throws IOException {
    InputDirectory directory = new InputDirectory(Kind.LOCAL, home);
    directory.putRow("d/a.csv", 1);
    directory.putRow("e/a.csv", 2);
    Files.createSymbolicLink(Path.of(directory.resolvePath("link")), Path.of("d"));

    assertThat(directory.readIds("d|d/./a.csv")).containsExactly(1L);
    assertThat(directory.readIds("d|e/../d/a.csv|link|d//a.csv|*/./a.csv")).containsExactly(1L, 2L);
  }

  @Test
  void readsObjectOnceUnderEveryScheme() throws IOException {
    InputDirectory directory = new InputDirectory(Kind.S3, home);
    directory.putRow("a.csv", 1);
    String location = "://" + TestS3.BUCKET + "/" + directory.resolvePath("");
    Values values = directory.createValues("").with("path", "oss" + location + "|s3" + location);

    assertThat(directory.runStep(values, new TestHops()).rows(1)).containsExactly(List.of(1L));
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void rejectsDevice() {
    assertThatThrownBy(() ->
            new TestRun(home).run(new OssInput(), idAndName("path", "/dev/zero"), new TestHops()))
        .hasMessageContainingAll("/dev/zero", "not a regular file");
  }

  @Test
  void rejectsDanglingLink() throws IOException {
    InputDirectory directory = new InputDirectory(Kind.LOCAL, home);
    directory.putRow("d/a.csv", 1);
    Files.createSymbolicLink(Path.of(directory.resolvePath("d/b.csv")), Path.of("gone.csv"));
    Files.createSymbolicLink(Path.of(directory.resolvePath("e")), Path.of("unmounted"));

    String[] expectedTexts = {"b.csv", "gone.csv", "(on_missing)"};
    assertThatThrownBy(() -> directory.readIds("d")).hasMessageContainingAll(expectedTexts);
    assertThatThrownBy(() -> directory.readFileNames("d", "list"))
        .hasMessageContainingAll(expectedTexts);
    assertThat(directory.readIds("d", "on_missing", "ignore")).containsExactly(1L);
    assertThatThrownBy(() -> directory.readIds("*/a.csv"))
        .hasMessageContainingAll("/e:", "dangling link");
  }

  @ParameterizedTest
  @CsvSource({
    "LOCAL, parquet, a.parquet",
    "HDFS, parquet, a.snappy.parquet",
    "S3, parquet, a.parquet",
    "LOCAL, orc, a.orc",
    "LOCAL, excel, a.XLSX",
    "LOCAL, excel, a.xls",
    "LOCAL, sequence, a.seq",
    "LOCAL, rc, a.rc"
  })
  void rejectsEmptyFileOfFormatWithHeader(Kind kind, String format, String name)
      throws IOException {
    InputDirectory directory = new InputDirectory(kind, home);
    directory.putFile("000000_0", new byte[0]);
    assertThat(directory.readIds("", "format", format)).isEmpty();
    directory.putFile(name, new byte[0]);

    assertThatThrownBy(() -> directory.readIds("", "format", format))
        .hasMessageContainingAll(name, "0 bytes", "truncated");
    assertThat(directory.readFileNames("", "binary")).containsExactly("000000_0", name);
  }
}
