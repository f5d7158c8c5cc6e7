package io.ladle.steps;

import static io.ladle.steps.Inputs.column;
import static io.ladle.steps.Inputs.idAndName;
import static io.ladle.steps.Inputs.lines;
import static io.ladle.steps.Inputs.range;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.fixtures.hdfs.TestHdfs;
import io.ladle.pipeline.testing.TestHops;
import io.ladle.pipeline.testing.TestRun;
import io.ladle.pipeline.testing.TestTarget.Kind;
import io.ladle.settings.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.hdfs.client.HdfsDataInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files and directories that change while a step reads them. */
@Timeout(120)
class ConcurrentModificationTest {
  /** More rows than the step buffers, so that the file is still open at the first row. */
  private static final int ROW_COUNT = 150_000;

  @TempDir Path home;

  private static TestHops createHopsThatRunAtFirstRow(Executable action) {
    return new TestHops() {
      @Override
      public void write(Object[] row) {
        if (written.isEmpty()) {
          assertThatCode(action::execute).doesNotThrowAnyException();
        }
        super.write(row);
      }
    };
  }

  private Path writeLargeFile(InputDirectory directory) throws IOException {
    directory.putFile("a.csv", lines(100_000, 100_000 + ROW_COUNT));
    return Files.setLastModifiedTime(
        Path.of(directory.resolvePath("a.csv")), FileTime.fromMillis(0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "120000"})
  void rejectsLocalFileOverwrittenInPlace(String endRow) throws IOException {
    InputDirectory directory = new InputDirectory(Kind.LOCAL, home);
    Path file = writeLargeFile(directory);
    byte[] newContent = lines(500_000, 500_000 + ROW_COUNT);
    TestHops hops =
        createHopsThatRunAtFirstRow(() -> Files.write(file, newContent, StandardOpenOption.WRITE));

    assertThatThrownBy(() -> directory.runStep(directory.createValues("", "end_row", endRow), hops))
        .hasMessageContaining("a.csv changed while it was being read");
  }

  @Test
  void readsOneVersionOfLocalFileReplacedByRename() throws IOException {
    InputDirectory directory = new InputDirectory(Kind.LOCAL, home);
    Path file = writeLargeFile(directory);
    Path replacement = Files.write(home.resolve("new.csv"), lines(0, 1));
    TestHops hops =
        createHopsThatRunAtFirstRow(
            () -> Files.move(replacement, file, StandardCopyOption.ATOMIC_MOVE));

    assertThat(column(directory.runStep(directory.createValues(""), hops).written, 0))
        .isEqualTo(range(100_000, 100_000 + ROW_COUNT));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void rejectsWebHdfsFileOpenForWriting(boolean flushesFirstRow) throws Exception {
    TestHdfs hdfs = TestHdfs.shared();
    String path = "/open-for-writing/" + flushesFirstRow + ".csv";
    Values values = idAndName("path", hdfs.webUrl() + path);
    try (FSDataOutputStream out = hdfs.fileSystem().create(TestHdfs.path(path))) {
      out.write(lines(0, 1));
      if (flushesFirstRow) {
        // The NameNode records the length at the first flush. Without one it reports 0 bytes.
        out.hflush();
      }
      out.write(lines(1, 20_000));
      while (getVisibleLength(hdfs, path) <= lines(0, 1).length) {
        Thread.sleep(20);
      }

      assertThatThrownBy(() -> new TestRun(home).run(new HdfsInput(), values, new TestHops()))
          .hasMessageContainingAll(path, "open for writing");
    }
    assertThat(column(new TestRun(home).run(new HdfsInput(), values, new TestHops()).written, 0))
        .isEqualTo(range(0, 20_000));
  }

  private static long getVisibleLength(TestHdfs hdfs, String path) throws IOException {
    try (HdfsDataInputStream in = (HdfsDataInputStream) hdfs.open(path)) {
      return in.getVisibleLength();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"LOCAL", "HDFS"})
  void rejectsDirectoryRemovedDuringListing(Kind kind) throws IOException {
    InputDirectory directory = new InputDirectory(kind, home);
    // With parallel=1 the listing is two files ahead of the rows.
    List<String> files = List.of("a/0.csv", "a/1.csv", "b/2.csv");
    for (String file : files) {
      directory.putRow(file, files.indexOf(file));
    }
    String removed = directory.resolvePath("b");
    TestHops hops =
        createHopsThatRunAtFirstRow(() -> {
          if (kind == Kind.HDFS) {
            TestHdfs.shared().fileSystem().delete(TestHdfs.path(removed), true);
          } else {
            Files.move(Path.of(removed), home.resolve("moved"));
          }
        });

    assertThatThrownBy(() -> directory.runStep(directory.createValues("", "parallel", "1"), hops))
        .hasMessageContainingAll(removed, "removed during the listing");
  }
}
