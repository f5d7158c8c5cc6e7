package io.ladle.entries;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.fixtures.http.Call;
import io.ladle.formats.crypto.Encryption;
import io.ladle.pipeline.Outcome;
import io.ladle.pipeline.Previous;
import io.ladle.pipeline.testing.TestRun;
import io.ladle.settings.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sums, archives and decryption. */
class DownloadContentTest extends DownloadTestBase {
  private static final byte[] TEXT = bytes("id,name\n1,one\n");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%s",
        "%S\r\n",
        "\uFEFF%s  a.csv\n",
        "%s *dir/a.csv",
        "MD5 (a.csv) = %s",
        "00000000000000000000000000000000  b.csv\n%s  a.csv\n"
      })
  void md5FilesComeInManyForms(String form) throws Exception {
    server.put("/a.csv.md5", String.format(form, hex("MD5", TEXT)));
    Outcome outcome =
        download(
            settings("md5_extension", ".md5"),
            urls(server.put("/a.csv", TEXT) + "?token=1", server.url("/a.csv.md5")));
    assertOnlyFile("a.csv", TEXT);
    assertThat(statuses(outcome)).containsExactly("downloaded", "skipped");
    assertThat(server.calls("/a.csv.md5"))
        .extracting(Call::target)
        .containsExactly("/a.csv.md5?token=1");
  }

  @Test
  void anEmptyFileIsCutShortIfEitherOfItsNamesPromisesMore() throws IOException {
    String url = server.put("/get", "");
    assertThat(
            error(
                downloadAs(
                    "a.enc", url, "decryption", "aes-256-gcm", "decryption_key", "ab".repeat(32))))
        .contains("Cannot decrypt");
    assertThat(error(downloadAs("a.gz", url, "compression", "auto"))).contains("ends too early");
    assertThat(files()).isEmpty();
  }

  @Test
  void aMissingOrWrongMd5FailsTheFile() throws Exception {
    existing("a.csv", "old");
    String url = server.put("/a.csv", TEXT);
    assertThat(error(download(url, "md5_extension", ".md5", "on_missing", "ignore")))
        .contains("has no MD5 file");
    server.put("/a.csv.md5", "Please sign in");
    assertThat(error(download(url, "md5_extension", ".md5"))).contains("holds no MD5");
    server.put("/a.csv.md5", "0".repeat(32));
    assertThat(error(download(url, "md5_extension", ".md5")))
        .contains(hex("MD5", TEXT), "0".repeat(32));
    assertThat(files()).isEqualTo(Map.of("a.csv", "old"));
    assertThat(
            statuses(
                download(server.url("/gone"), "md5_extension", ".md5", "on_missing", "ignore")))
        .containsExactly("missing");
  }

  @Test
  void aRowsChecksumMustMatch() throws Exception {
    server.otherwise(call -> call.serve(TEXT));
    String[] sums = {
      hex("MD5", TEXT),
      hex("SHA-1", TEXT).toUpperCase(Locale.ROOT),
      "sha256:" + hex("SHA-256", TEXT),
      "0".repeat(64),
      "abc",
      ""
    };
    String[][] rows =
        IntStream.range(0, sums.length)
            .mapToObj(i -> new String[] {server.url("/" + i), sums[i]})
            .toArray(String[][]::new);
    Outcome outcome =
        download(settings("checksum", "${SUM}"), TestRun.rows(new String[] {"url", "sum"}, rows));
    assertThat(files().keySet()).containsExactly("0", "1", "2");
    assertThat(outcome.errors()).isEqualTo(3);
  }

  @Test
  void onlyNamesWithTheSuffixAreUnpacked() throws Exception {
    download(
        settings("compression", "gzip", "compressed_suffix", ".gz"),
        urls(server.put("/a.csv.gz", gzip(TEXT)), server.put("/b.csv", "plain")));
    assertThat(files()).isEqualTo(Map.of("a.csv", new String(TEXT, UTF_8), "b.csv", "plain"));
    assertThat(error(download(server.url("/b.csv"), "compression", "gzip")))
        .contains("b.csv", "gzip");
  }

  @Test
  void eitherNameMayShowTheCodec() throws Exception {
    downloadAs("renamed.csv", server.put("/a.gz", gzip(TEXT)), "compression", "auto");
    downloadAs("named.csv.gz", server.put("/export", gzip(TEXT)), "compression", "auto");
    assertThat(files())
        .containsOnlyKeys("renamed.csv", "named.csv")
        .allSatisfy((name, text) -> assertThat(bytes(text)).isEqualTo(TEXT));
  }

  @Test
  void membersKeepTheirPathsAndTheSumCoversTheArchive() throws Exception {
    byte[] zip = zip("a.csv", "d/b.csv");
    server.put("/x.zip.md5", hex("MD5", zip));
    server.put("/y.tar.gz.md5", hex("MD5", tarGz(new TarArchiveEntry("./t/c.csv"))));
    Outcome outcome =
        download(
            settings("compression", "auto", "md5_extension", ".md5"),
            urls(
                server.put("/x.zip", zip),
                server.put("/y.tar.gz", tarGz(new TarArchiveEntry("./t/c.csv")))));
    assertThat(files()).isEqualTo(Map.of("a.csv", "a.csv", "d/b.csv", "d/b.csv", "t/c.csv", ""));
    assertThat(outcome.files()).hasSize(3);
    assertThat(column(outcome, "download_file"))
        .containsExactly(target.toString(), target.resolve("t/c.csv").toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"../x", "/x", "C:\\x", "d/../../x"})
  void aMemberCannotLeaveTheTarget(String name) throws Exception {
    assertThat(error(download(server.put("/x.zip", zip("good", name)), "compression", "zip")))
        .contains("is refused");
    assertThat(files()).isEmpty();
    assertThat(home.resolve("x")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(bytes = {TarConstants.LF_SYMLINK, TarConstants.LF_LINK})
  void aLinkInATarIsRefused(byte kind) throws Exception {
    TarArchiveEntry link = new TarArchiveEntry("link", kind);
    link.setLinkName(home.toString());
    assertThat(
            error(
                download(
                    server.put("/x.tgz", tarGz(link, new TarArchiveEntry("link/x"))),
                    "compression",
                    "tar.gz")))
        .contains("link");
    assertThat(files()).isEmpty();
    assertThat(home.resolve("x")).doesNotExist();
  }

  @Test
  void noMemberOverwritesAnother() throws Exception {
    assertThat(error(download(server.put("/twice.zip", zip("a", "./a")), "compression", "zip")))
        .contains("more than one member");
    Outcome outcome =
        download(
            settings("compression", "zip", "parallel", "1"),
            urls(server.put("/1.zip", zip("a")), server.put("/2.zip", zip("b", "a"))));
    assertThat(error(outcome)).contains("already goes to");
    assertThat(files().keySet()).containsExactly("a");
  }

  @Test
  void aCutArchiveLandsNothing() throws Exception {
    byte[] zip = zip("a", "b");
    assertThat(
            download(
                    server.put("/x.zip", Arrays.copyOf(zip, zip.length - 30)),
                    "compression",
                    "auto")
                .errors())
        .isEqualTo(1);
    assertThat(download(server.put("/empty.gz", ""), "compression", "auto").errors()).isEqualTo(1);
    assertThat(files()).isEmpty();
  }

  @Test
  void encryptedFilesAreOpenedOrRefused() throws Exception {
    ByteArrayOutputStream sealed = new ByteArrayOutputStream();
    try (OutputStream out = Encryption.AES_256_GCM.encrypt(sealed, new byte[32], new byte[0])) {
      out.write(gzip(TEXT));
    }
    Values values =
        settings(
            "compression", "auto", "decryption", "aes-256-gcm", "decryption_key", "0".repeat(64));
    Previous rows =
        urls(
            server.put("/a.csv.gz.enc", sealed.toByteArray()),
            server.put("/finish.txt", ""),
            server.put("/cut.enc", ""));
    assertThat(statuses(download(values.with("decryption_key", "1".repeat(64)), rows)))
        .containsExactly("failed", "downloaded", "failed");
    assertThat(statuses(download(values, rows)))
        .containsExactly("downloaded", "downloaded", "failed");
    assertThat(files()).isEqualTo(Map.of("a.csv", new String(TEXT, UTF_8), "finish.txt", ""));
  }

  /** Each member holds its own name. */
  private static byte[] zip(String... names) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(packed)) {
      for (String name : names) {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(bytes(name));
      }
    }
    return packed.toByteArray();
  }

  private static byte[] tarGz(TarArchiveEntry... members) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(packed)) {
      for (TarArchiveEntry member : members) {
        member.setModTime(0);
        tar.putArchiveEntry(member);
        tar.closeArchiveEntry();
      }
    }
    return gzip(packed.toByteArray());
  }
}
