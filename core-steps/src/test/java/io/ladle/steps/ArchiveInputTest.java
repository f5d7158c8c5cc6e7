package io.ladle.steps;

import static io.ladle.steps.Inputs.gzip;
import static io.ladle.steps.Inputs.idAndName;
import static io.ladle.steps.Inputs.zip;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import io.ladle.fixtures.files.TableFile;
import io.ladle.pipeline.testing.Corpus;
import io.ladle.settings.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Archives, their member selection and member names, and extensions that name an inner codec. */
class ArchiveInputTest extends BinaryInputTestBase {
  private static final List<List<Object>> TWO_ROWS = List.of(List.of(1L, "a"), List.of(2L, "b"));

  /** The size of two members of one record each, with their headers. */
  private static final int TWO_MEMBERS_BYTES = 4 * 512;

  /** Returns a tar whose members contain the rows "1,a", "2,b" and so on. */
  private static byte[] createTar(String nameCharset, String... names) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes, nameCharset)) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
      for (int i = 0; i < names.length; i++) {
        byte[] content = (i + 1 + "," + (char) ('a' + i) + "\n").getBytes(UTF_8);
        TarArchiveEntry entry = new TarArchiveEntry(names[i]);
        entry.setSize(content.length);
        tar.putArchiveEntry(entry);
        tar.write(content);
        tar.closeArchiveEntry();
      }
    }
    return bytes.toByteArray();
  }

  private static byte[] compress(String codec, byte[] content) throws IOException {
    if (codec.equals("none") || codec.equals("zstd")) {
      return codec.equals("zstd") ? Zstd.compress(content) : content;
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out =
        new CompressorStreamFactory().createCompressorOutputStream(codec, bytes)) {
      out.write(content);
    }
    return bytes.toByteArray();
  }

  private List<List<Object>> readIdAndName(Path file, String... settings) throws IOException {
    return readRows(idAndName(settings).with("path", file.toString()));
  }

  private List<String> readMemberNames(Path file, String... settings) throws IOException {
    return readRows(createSettings(file, settings).with("format", "binary").with("file_field", "f"))
        .stream()
        .map(row -> row.getLast().toString().substring((file + "!/").length()))
        .toList();
  }

  @Test
  void readsMembersOfBzip2Tar() throws IOException {
    assertThat(readProposedRows(copyResource("export.tar.bz2"))).isEqualTo(TWO_ROWS);
  }

  @ParameterizedTest
  @CsvSource({
    "a.tar,none,auto",
    "a.tbz2,bzip2,auto",
    "a.tar.zst,zstd,auto",
    "a.tar.lz4,lz4-framed,auto",
    "a.tar.snappy,snappy-framed,auto",
    "a.tar.deflate,deflate,auto",
    "a.tar.gz,gz,gzip",
    "a.tar,none,none",
    "a.dat,none,tar",
    "a.dat,bzip2,tar.bz2"
  })
  void readsTarUnderEveryCodec(String name, String codec, String compression) throws IOException {
    Path file = writeFile(name, compress(codec, createTar("UTF-8", "a.csv", "d/b.csv")));
    assertThat(readIdAndName(file, "compression", compression)).isEqualTo(TWO_ROWS);
  }

  @ParameterizedTest
  @CsvSource({"a.csv,none,tar", "a.csv.gz,gz,tar", "a.csv,bzip2,bzip2", "a.csv,zstd,zstd"})
  void rejectsArchiveThatItsNameDoesNotDeclare(String name, String codec, String detected)
      throws IOException {
    Path file = writeFile(name, compress(codec, createTar("UTF-8", "a.csv")));
    Values settings =
        createSettings(file, "format", "text", "encoding", "ISO-8859-1", "ragged_rows", "allow")
            .withRows("fields", List.of(Values.of("name", "line", "index", "0")));
    assertThatThrownBy(() -> readRows(settings))
        .hasMessageContainingAll(name, "set compression to " + detected);
  }

  @Test
  void requiresEndBlocksOnlyWithoutAnIntactCodec() throws IOException {
    byte[] tar = Arrays.copyOf(createTar("UTF-8", "a.csv", "b.csv"), TWO_MEMBERS_BYTES);
    assertThat(readIdAndName(writeFile("a.tar.gz", gzip(tar)))).isEqualTo(TWO_ROWS);
    assertThatThrownBy(() -> readIdAndName(writeFile("a.tar", tar)))
        .hasMessageContainingAll("a.tar", "ends too early");
    byte[] longNameOnly =
        Arrays.copyOf(createTar("UTF-8", "a", "b".repeat(200)), TWO_MEMBERS_BYTES);
    assertThatThrownBy(() -> readIdAndName(writeFile("b.tar.gz", gzip(longNameOnly))))
        .hasMessageContainingAll("b.tar.gz", "ends too early");
  }

  @Test
  void expandsSparseMembers() throws Exception {
    Path plain = Corpus.getFile("archives/pax_gnu_sparse.tar");
    for (Path file : List.of(writeFile("a.tar.gz", gzip(Files.readAllBytes(plain))), plain)) {
      List<List<Object>> rows = readRows(createSettings(file, "format", "binary"));
      assertThat(rows).hasSize(3);
      for (List<Object> row : rows) {
        byte[] content = (byte[]) row.stream().filter(byte[].class::isInstance).findAny().get();
        assertThat(content.length).isEqualTo(3_101_184);
        // The checksum of the files that GNU tar extracts.
        assertThat(HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(content)))
            .isEqualTo("ca2a063772cbe817caeb6edf2cecc771");
      }
    }
  }

  @Test
  void readsSelectedMembersOnly() throws IOException {
    assertThat(readProposedRows(copyResource("readme.zip"), "members", "*.csv"))
        .isEqualTo(TWO_ROWS);
    Path tar = writeFile("a.tar", createTar("UTF-8", "./d/a.csv", "a.d/x.txt", "d/b.tsv", "b.tsv"));
    assertThat(readMemberNames(tar, "members", "a.*|d/*.tsv"))
        .containsExactly("./d/a.csv", "d/b.tsv");
  }

  @Test
  void rejectsPatternThatMatchesNoMember() throws IOException {
    Path file = writeFile("a.zip", zip("a.csv", "1,a\n2,b\n"));
    assertThatThrownBy(() -> readIdAndName(file, "members", "*.csv|*.tsv"))
        .hasMessageContainingAll("a.zip", "pattern *.tsv", "(members)", "(on_missing)");
    assertThat(readIdAndName(file, "members", "*.csv|*.tsv", "on_missing", "ignore"))
        .isEqualTo(TWO_ROWS);
  }

  @Test
  void decodesUnmarkedZipNamesWithConfiguredCharset() throws IOException {
    Path file = Corpus.getFile("archives/utf8-7zip-test.zip");
    assertThatThrownBy(() -> readMemberNames(file))
        .hasMessageContainingAll("utf8-7zip-test.zip", "ser.txt", "(member_name_encoding)");
    assertThat(readMemberNames(file, "member_name_encoding", "IBM437"))
        .containsExactly("ascii.txt", "Ölfässer.txt", "€_for_Dollar.txt");
  }

  @Test
  void decodesTarNamesWithConfiguredCharset() throws IOException {
    String longName = "a" + "报表".repeat(40) + ".csv";
    Path file = writeFile("a.tar.gz", gzip(createTar("GBK", "报表.csv", longName)));
    assertThatThrownBy(() -> readMemberNames(file)).hasMessageContaining("(member_name_encoding)");
    assertThat(readMemberNames(file, "member_name_encoding", "GBK"))
        .containsExactly("报表.csv", longName);
  }

  @Test
  void readsParquetWhoseExtensionNamesThePageCodec() throws IOException {
    Path file = copyResource("frame.parquet.gzip");
    assertThat(readProposedRows(file, "format", "parquet")).isEqualTo(TWO_ROWS);
    Path gzipped = writeFile("frame.parquet.gz", gzip(Files.readAllBytes(file)));
    assertThat(readProposedRows(gzipped, "format", "parquet")).isEqualTo(TWO_ROWS);
  }

  @ParameterizedTest
  @CsvSource({"ORC,a.orc.snappy", "RC_BINARY,000000_0.deflate", "SEQUENCE,part-00000.gz"})
  void readsContainerWhoseExtensionNamesTheBlockCodec(TableFile kind, String name)
      throws IOException {
    Path file = Files.move(kind.write(directory, 2), directory.resolve(name));
    Values settings =
        createSettings(file, "format", kind.format(), "delimiter", "\\u0001")
            .withRows("fields", List.of(Values.of("name", "id", "type", "Long", "index", "0")));
    assertThat(readRows(settings)).containsExactly(List.of(1L), List.of(2L));
  }
}
