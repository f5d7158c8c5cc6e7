package io.ladle.steps;

import static io.ladle.steps.Inputs.idAndName;
import static io.ladle.steps.Inputs.lines;
import static io.ladle.steps.Inputs.zip;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.fixtures.hdfs.TestHdfs;
import io.ladle.fixtures.http.TestHttpServer;
import io.ladle.fixtures.s3.TestS3;
import io.ladle.pipeline.Step;
import io.ladle.pipeline.testing.TestHops;
import io.ladle.pipeline.testing.TestRun;
import io.ladle.pipeline.testing.TestTarget.Kind;
import io.ladle.settings.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;

/** size_field, modified_field and version_field, compared with what each store's client reports. */
@Timeout(120)
class FileStatusFieldsTest {
  private static final byte[] CONTENT = lines(0, 1000);
  private static final Instant MODIFIED = Instant.parse("2026-03-04T05:06:07Z");

  @TempDir Path home;

  /** Returns the distinct values of the three fields in the rows of two step copies. */
  private List<List<Object>> readStatuses(Step step, Values values, int firstIndex)
      throws IOException {
    List<TestHops> copies = List.of(new TestHops(), new TestHops());
    Values allValues =
        values
            .with("size_field", "stored_size")
            .with("modified_field", "modified")
            .with("version_field", "version");
    new TestRun(home).run(step, allValues, copies);
    return copies.stream()
        .flatMap(hops -> hops.written.stream())
        .map(row -> Arrays.asList(row).subList(firstIndex, firstIndex + 3))
        .distinct()
        .toList();
  }

  private void assertStatusInEveryMode(Step step, Values values, Instant modified, String version)
      throws IOException {
    List<Object> expected = List.of((long) CONTENT.length, Date.from(modified), version);
    Values withoutFields = values.withRows("fields", List.of());
    assertThat(readStatuses(step, values, 2)).as("csv").containsExactly(expected);
    assertThat(readStatuses(step, withoutFields.with("format", "binary"), 3))
        .as("binary")
        .containsExactly(expected);
    assertThat(readStatuses(step, withoutFields.with("format", "list"), 2))
        .as("list")
        .containsExactly(expected);
    assertThat(readStatuses(step, values.with("format", "text").with("min_split_size", "1K"), 2))
        .as("split")
        .containsExactly(expected);
  }

  @Test
  void reportsLocalFile() throws IOException {
    Path file =
        Files.setLastModifiedTime(
            Files.write(home.resolve("a.csv"), CONTENT), FileTime.from(MODIFIED));

    assertStatusInEveryMode(
        new OssInput(),
        idAndName("path", file.toString()),
        MODIFIED,
        CONTENT.length + "@1772600767000000000");
  }

  @Test
  void reportsHdfsFile() throws IOException {
    TestHdfs hdfs = TestHdfs.shared();
    hdfs.put("/file-status/a.csv", CONTENT);
    hdfs.fileSystem().setTimes(TestHdfs.path("/file-status/a.csv"), MODIFIED.toEpochMilli(), -1);
    FileStatus status = hdfs.fileSystem().getFileStatus(TestHdfs.path("/file-status/a.csv"));
    long fileId = ((HdfsFileStatus) status).getFileId();

    for (String root : List.of(hdfs.url(), hdfs.webUrl())) {
      assertStatusInEveryMode(
          new HdfsInput(),
          idAndName("path", root + "/file-status"),
          MODIFIED,
          fileId + ":" + CONTENT.length + "@1772600767000");
    }
  }

  @Test
  void reportsObject() throws IOException {
    InputDirectory directory = new InputDirectory(Kind.S3, home);
    directory.putFile("a.csv", CONTENT);
    HeadObjectResponse head =
        TestS3.shared()
            .client()
            .headObject(
                request -> request.bucket(TestS3.BUCKET).key(directory.resolvePath("a.csv")));

    assertStatusInEveryMode(
        new OssInput(),
        directory.createValues(""),
        head.lastModified(),
        head.eTag().replace("\"", ""));
  }

  @Test
  void reportsUrl() throws IOException {
    try (TestHttpServer server = TestHttpServer.start()) {
      String url =
          server.on(
              "/a.csv",
              call -> call.serve(CONTENT, "Last-Modified: Wed, 04 Mar 2026 05:06:07 GMT"));

      assertStatusInEveryMode(
          new HttpInput(),
          idAndName("urls", url),
          MODIFIED,
          CONTENT.length + " \"" + Arrays.hashCode(CONTENT) + "\"");
    }
  }

  @Test
  void reportsArchiveForItsMembers() throws IOException {
    Path file = Files.write(home.resolve("a.zip"), zip("a.csv", CONTENT, "b.csv", lines(0, 1)));
    Files.setLastModifiedTime(file, FileTime.from(MODIFIED));

    assertThat(readStatuses(new OssInput(), idAndName("path", file.toString()), 2))
        .containsExactly(
            List.of(
                Files.size(file), Date.from(MODIFIED), Files.size(file) + "@1772600767000000000"));
  }
}
