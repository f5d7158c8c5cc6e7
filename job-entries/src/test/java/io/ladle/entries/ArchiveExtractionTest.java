package io.ladle.entries;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.pipeline.Previous;
import io.ladle.settings.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Test;

/** Member selection and member names in the download and in the writer's file copy. */
class ArchiveExtractionTest extends DownloadTestBase {
  private static final Map<String, String> CSV_MEMBER = Map.of("d/报表.csv", "d/报表.csv");

  /** Returns a tar.bz2 with GBK names, a link, and two files that contain their own names. */
  private static byte[] createArchive() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar =
        new TarArchiveOutputStream(new BZip2CompressorOutputStream(bytes), "GBK")) {
      for (String name : new String[] {"README.txt", "d/报表.csv"}) {
        TarArchiveEntry entry = new TarArchiveEntry(name);
        entry.setSize(name.getBytes(UTF_8).length);
        tar.putArchiveEntry(entry);
        tar.write(name.getBytes(UTF_8));
        tar.closeArchiveEntry();
      }
      tar.putArchiveEntry(new TarArchiveEntry("latest", TarConstants.LF_SYMLINK));
      tar.closeArchiveEntry();
    }
    return bytes.toByteArray();
  }

  @Test
  void downloadExtractsSelectedMembers() throws IOException {
    String url = server.put("/a.tar.bz2", createArchive());
    Values settings = settings("compression", "auto", "members", "*.csv");
    assertThat(error(download(settings, urls(url)))).contains("(member_name_encoding)");
    settings = settings.with("member_name_encoding", "GBK");
    assertThat(error(download(settings.with("members", "*.csv|*.tsv"), urls(url))))
        .contains("*.tsv", "(members)");
    assertThat(files()).isEmpty();
    assertThat(download(settings, urls(url)).errors()).isZero();
    assertThat(files()).isEqualTo(CSV_MEMBER);
  }

  @Test
  void writerExtractsSelectedMembers() throws IOException {
    Path archive = Files.write(home.resolve("a.tar.bz2"), createArchive());
    Values settings =
        Values.of("source", archive.toString(), "directory", target.toString())
            .with("source_compression", "auto")
            .with("source_members", "*.csv")
            .with("source_member_name_encoding", "GBK");
    assertThat(run.run(new HdfsWriter(), settings, Previous.NOTHING).errors()).isZero();
    assertThat(files()).isEqualTo(CSV_MEMBER);
  }
}
