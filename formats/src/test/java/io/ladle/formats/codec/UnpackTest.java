package io.ladle.formats.codec;

import static io.ladle.formats.codec.Packed.LIMITS;
import static io.ladle.formats.codec.Packed.ROWS;
import static io.ladle.formats.codec.Packed.join;
import static io.ladle.formats.codec.Packed.resource;
import static io.ladle.formats.codec.Packed.unpack;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnpackTest {
  static Stream<String> streams() {
    return Stream.of("gz", "bz2", "zst", "lz4").map(extension -> "rows.csv." + extension);
  }

  static Stream<String> lzopFiles() {
    return Stream.of("1", "2", "3", "4", "5", "6", "7", "8", "9", "crc32")
        .map(level -> "rows-" + level + ".csv.lzo");
  }

  static Stream<String> oneOfEach() {
    return Stream.concat(
        streams(), Stream.of("rows-9.csv.lzo", "tree.zip", "zip64.zip", "tree.tar.gz"));
  }

  @ParameterizedTest
  @CsvSource({
    "a.csv.GZ,gzip,a.csv",
    "a.TAR.gz,tar.gz,a",
    "a.tgz,tar.gz,a",
    "a.tar,tar,a",
    "a.tar.bzip2,tar.bz2,a",
    "a.lzo_deflate,lzo_deflate,a",
    "a.deflate,deflate,a",
    "a.gz.csv,none,a.gz.csv",
    "gz,none,gz",
    "d/.gz,gzip,d/.gz"
  })
  void autoGoesByExtension(String name, String codec, String unpacked) {
    assertThat(Compression.AUTO.forName(name)).hasToString(codec);
    assertThat(Compression.AUTO.forName(name).unpackedName(name)).isEqualTo(unpacked);
    assertThat(Compression.ZIP.forName(name)).isEqualTo(Compression.ZIP);
  }

  @ParameterizedTest
  @MethodSource({"streams", "lzopFiles"})
  void readsTheToolsFilesAloneAndJoined(String name) throws IOException {
    String inner = name.substring(0, name.lastIndexOf('.'));
    assertThat(unpack(name, resource(name))).isEqualTo(Map.of(inner, ROWS));
    assertThat(unpack(name, join(resource(name), resource(name))))
        .isEqualTo(Map.of(inner, ROWS + ROWS));
  }

  @Test
  void readsLzopBlocksAndStoredBytes() throws IOException {
    assertThat(unpack("blocks.lzo", resource("blocks.lzo")).get("blocks"))
        .isEqualTo(
            IntStream.range(0, 30_000)
                .mapToObj(i -> i % 7 + ",abcdefghijklmnopqrstuvwxyz\n")
                .collect(joining()));
    assertThat(unpack("stored.lzo", resource("stored.lzo"))).isEqualTo(Map.of("stored", "x"));
  }

  @Test
  void readsLzopsBlockInHadoopsFramingWithTwoChunks() throws IOException {
    byte[] lzop = resource("rows-9.csv.lzo");
    int lengths = 38 + "rows.csv".length();
    int packed = ByteBuffer.wrap(lzop).getInt(lengths + 4);
    byte[] chunk =
        ByteBuffer.allocate(4 + packed).putInt(packed).put(lzop, lengths + 12, packed).array();
    byte[] block = join(ByteBuffer.allocate(4).putInt(2 * ROWS.length()).array(), chunk, chunk);
    assertThat(unpack("a.lzo_deflate", join(block, block, new byte[4])))
        .isEqualTo(Map.of("a", ROWS.repeat(4)));
    assertThatIOException()
        .isThrownBy(() -> unpack("a.lzo", block))
        .withMessageContaining("lzo_deflate");
  }

  @Test
  void readsGzipMembersThatArriveAByteAtATimeWithPadding() throws IOException {
    byte[] gzip = resource("rows.csv.gz");
    InputStream slow =
        new ByteArrayInputStream(join(gzip, gzip, new byte[700])) {
          @Override
          public int read(byte[] bytes, int offset, int length) {
            return super.read(bytes, offset, 1);
          }

          @Override
          public int available() {
            return 0;
          }
        };
    assertThat(unpack("a.gz", slow, LIMITS)).isEqualTo(Map.of("a", ROWS + ROWS));
  }

  @ParameterizedTest
  @ValueSource(strings = {"tree.zip", "tree.tar.gz"})
  void givesAnArchivesFilesAndRefusesItsLinks(String name) throws IOException {
    assertThat(unpack(name, resource(name)))
        .isEqualTo(
            Map.of(
                "a.csv",
                ROWS,
                "d/b.csv",
                "b\n",
                "empty",
                "",
                toLatin1("报表.csv", "GBK"),
                "gbk\n",
                toLatin1("année.csv", "UTF-8"),
                "utf\n",
                "link",
                "refused: it is a link"));
  }

  @Test
  void readsTheVariantsOfArchives() throws IOException {
    assertThat(unpack("a.tgz", resource("pax.tar.gz"))).isEqualTo(Map.of("année.csv", "utf\n"));
    assertThat(unpack("a.tgz", join(resource("pax.tar.gz"), resource("tree.tar.gz"))))
        .containsEntry("année.csv", "utf\n")
        .containsEntry("a.csv", ROWS);
    assertThat(unpack("a.zip", resource("zip64.zip"))).isEqualTo(Map.of("a.csv", ROWS));
    assertThat(unpack("a.zip", resource("streamed.zip"))).isEqualTo(Map.of("a.csv", ROWS));
    assertThat(unpack("a.zip", resource("password.zip")).get("a.csv")).contains("password");
  }

  @Test
  void readsALargeZipAndLeavesNamesRaw() throws IOException {
    byte[] large = Packed.sample(4 << 20);
    assertThat(unpack("a.zip", zip(List.of("../x"), large)))
        .isEqualTo(Map.of("../x", new String(large, ISO_8859_1)));
  }

  @ParameterizedTest
  @MethodSource("oneOfEach")
  void aCutAtAnyLengthIsAnError(String name) {
    byte[] whole = resource(name);
    for (int length = 0; length < whole.length; length++) {
      assertRefused(name, Arrays.copyOf(whole, length));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DEFLATE", "LZ4", "SNAPPY"})
  void aCutInHadoopsFormatsIsAnError(Compression codec) throws IOException {
    byte[] whole = Packed.compress(codec, ROWS.getBytes(UTF_8));
    for (int length = 0; length < whole.length; length++) {
      assertRefused("a" + codec.extension(), Arrays.copyOf(whole, length));
    }
  }

  @Test
  void rejectsTruncatedTar() throws IOException {
    byte[] tar = unpack("t.gz", resource("tree.tar.gz")).get("t").getBytes(ISO_8859_1);
    int endMark = (new String(tar, ISO_8859_1).replaceAll("\0++$", "").length() + 511) / 512 * 512;
    for (int length = 0; length < endMark + 512; length += 64) {
      assertRefused("a.tar", Arrays.copyOf(tar, length));
      if (length == 0 || (length % 512 != 0 && length < endMark)) {
        assertRefused("a.tgz", Packed.compress(Compression.GZIP, Arrays.copyOf(tar, length)));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("oneOfEach")
  void aFlippedBitNeverGivesOtherContent(String name) throws IOException {
    List<String> right = List.copyOf(unpack(name, resource(name)).values());
    int refused = 0;
    for (int at = 0; at < resource(name).length; at++) {
      byte[] damaged = resource(name);
      damaged[at] ^= (byte) (1 << at % 8);
      try {
        // A zip's names and attributes have no checksum.
        Map<String, String> members = unpack(name, damaged);
        if (name.endsWith(".zip")) {
          assertThat(members.values())
              .as("byte %d", at)
              .filteredOn(content -> content.length() > 100)
              .isSubsetOf(right);
        } else {
          assertThat(members.values()).as("byte %d", at).containsExactlyElementsOf(right);
        }
      } catch (IOException expected) {
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(resource(name).length / 2);
  }

  @ParameterizedTest
  @MethodSource("oneOfEach")
  void bytesAfterTheEndAreAnError(String name) {
    assertRefused(name, join(resource(name), "more,rows\n".getBytes(UTF_8)));
    assertRefused(name, join(resource(name), Arrays.copyOf(resource(name), 60)));
  }

  @Test
  void twoJoinedZipsAreAnError() {
    assertRefused("a.zip", join(resource("tree.zip"), resource("tree.zip")));
  }

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"NONE", "AUTO"})
  void anotherFormatIsAnError(Compression codec) {
    assertRefused("a" + codec.extension(), ROWS.getBytes(UTF_8));
    assertRefused("a" + codec.extension(), "<html>Sign in</html>".getBytes(UTF_8));
  }

  @ParameterizedTest
  @MethodSource("oneOfEach")
  void aFailureOfTheSourcePassesUnchanged(String name) {
    IOException reset = new IOException("connection reset");
    InputStream broken =
        new SequenceInputStream(
            new ByteArrayInputStream(resource(name), 0, 300),
            new InputStream() {
              @Override
              public int read() throws IOException {
                throw reset;
              }

              @Override
              public int read(byte[] bytes, int offset, int length) throws IOException {
                throw reset;
              }
            });
    assertThatThrownBy(() -> unpack(name, broken, LIMITS)).isSameAs(reset);
  }

  @ParameterizedTest
  @ValueSource(strings = {"tree.zip", "tree.tar.gz"})
  void tooManyMembersAreRefused(String name) {
    assertThatIOException()
        .isThrownBy(
            () -> unpack(name, new ByteArrayInputStream(resource(name)), new UnpackLimits(9, 3)))
        .withMessageContainingAll(name, "more than 3 members", "max_members");
  }

  @Test
  void theRatioCountsPastTheFreeBytesOverAllMembers() throws IOException {
    Map<String, byte[]> bombs =
        Map.of(
            "a.gz", Packed.compress(Compression.GZIP, new byte[3 << 20]),
            "a.zip", zip(List.of("a", "b", "c"), new byte[1 << 20]));
    for (String name : bombs.keySet()) {
      InputStream bomb = new ByteArrayInputStream(bombs.get(name));
      assertThat(unpack(name, bomb, new UnpackLimits(1, 9))).isNotEmpty();
      bomb.reset();
      assertThat(unpack(name, bomb, new UnpackLimits(2000, 9, 0))).isNotEmpty();
      bomb.reset();
      assertThatIOException()
          .isThrownBy(() -> unpack(name, bomb, new UnpackLimits(100, 9, 2 << 20)))
          .withMessageContainingAll(name, "100 times", "max_unpack_ratio");
    }
  }

  private static String toLatin1(String name, String charset) {
    return new String(name.getBytes(Charset.forName(charset)), ISO_8859_1);
  }

  private static byte[] zip(List<String> names, byte[] content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (String name : names) {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(content);
      }
    }
    return bytes.toByteArray();
  }

  private static void assertRefused(String name, byte[] packed) {
    assertThatIOException()
        .as("%s of %d bytes", name, packed.length)
        .isThrownBy(() -> unpack(name, packed))
        .withMessageContainingAll(name, "compression setting");
  }
}
