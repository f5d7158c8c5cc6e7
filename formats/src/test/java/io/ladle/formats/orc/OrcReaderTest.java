package io.ladle.formats.orc;

import static io.ladle.formats.read.TestRead.cells;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.fixtures.files.OrcFiles;
import io.ladle.formats.columnar.Reads;
import io.ladle.formats.read.Share;
import io.ladle.formats.read.TestRead;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import org.apache.orc.CompressionKind;
import org.apache.orc.EncryptionAlgorithm;
import org.apache.orc.InMemoryKeystore;
import org.apache.orc.OrcFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class OrcReaderTest {
  private static final String ACID =
      "struct<operation:int,originalTransaction:bigint,bucket:int,rowId:bigint,currentTransaction:bigint,row:struct<id:int,name:string>>";

  @TempDir Path folder;

  private Path stripes(long rows, CompressionKind codec) throws IOException {
    return OrcFiles.orders(
        folder.resolve("t.orc"),
        rows,
        writer -> writer.compress(codec).stripeSize(10_000).bufferSize(4096));
  }

  private List<List<Object>> read(String type, List<? extends List<?>> rows) throws IOException {
    return Reads.proposed(
        OrcFiles.write(folder.resolve("t.orc"), type, writer -> {}, rows), "format", "orc");
  }

  @ParameterizedTest
  @EnumSource
  void sharesReadEachRowOnceUnderEachCodec(CompressionKind codec) throws IOException {
    Path file = stripes(16_000, codec);
    TestRead read = Reads.orders("format", "orc", "start_row", "7");
    for (int share = 0; share < 2; share++) {
      int before = read.rows.size();
      assertThat(read.read(TestRead.sourceOf(file).sharing(new Share(share, 2))).rows.size())
          .isGreaterThan(before);
    }
    assertThat(read.rows).isEqualTo(Reads.expectedOrders(6, 16_000));
  }

  @Test
  void fetchesOnlyTheWantedColumnsInFewRequests() throws IOException {
    Path file =
        OrcFiles.orders(
            folder.resolve("t.orc"), 60_000, writer -> writer.compress(CompressionKind.NONE));
    List<Long> requests = new ArrayList<>();
    assertThat(
            new TestRead("format", "orc")
                .field("city", "String")
                .field("quantity", "Long")
                .read(Reads.counted(file, requests))
                .rows)
        .hasSize(60_000);
    assertThat(requests).hasSize(2);
    assertThat(requests.stream().mapToLong(Long::longValue).sum())
        .isLessThan(Files.size(file) / 10);
  }

  @Test
  void repeatingVectorsGiveEveryRow() throws IOException {
    List<List<Object>> rows = new ArrayList<>();
    for (int i = 0; i < 3000; i++) {
      rows.add(
          i < 1024
              ? cells(7L, "same", 1.5, new BigDecimal("2.50"), new BigDecimal("3.0"))
              : i < 2048
                  ? cells(null, null, null, null, null)
                  : cells((long) i, "", 0.0, new BigDecimal("0.00"), new BigDecimal("-1.5")));
    }
    assertThat(read("struct<a:int,b:string,c:float,d:decimal(9,2),e:decimal(30,1)>", rows))
        .isEqualTo(rows);
  }

  @ParameterizedTest
  @CsvSource({"true,V_0_12", "false,V_0_12", "false,V_0_11"})
  void daysAndTimesAreExactOnEitherCalendar(boolean gregorian, OrcFile.Version version)
      throws Exception {
    LocalDateTime fine = LocalDateTime.parse("1960-01-01T00:00:00.123456789");
    Path file =
        OrcFiles.write(
            folder.resolve("t.orc"),
            "struct<d:date,t:timestamp,u:timestamp,i:timestamp with local time zone>",
            writer -> writer.setProlepticGregorian(gregorian).version(version),
            List.of(
                List.of(
                    LocalDate.parse("1200-01-01"),
                    LocalDateTime.parse("1200-01-01T10:00:00"),
                    fine,
                    fine)));
    Reads.inZone(
        "America/New_York",
        () ->
            assertThat(Reads.proposed(file, "format", "orc"))
                .containsExactly(
                    cells(
                        new Date(Timestamp.valueOf("1200-01-01 00:00:00").getTime()),
                        Timestamp.valueOf("1200-01-01 10:00:00"),
                        Timestamp.valueOf(fine),
                        Timestamp.from(Instant.parse(fine + "Z")))));
  }

  @Test
  void nestedValuesArriveAsJson() throws IOException {
    assertThat(
            read(
                "struct<l:array<struct<a:int,b:decimal(30,2)>>,m:map<int,array<string>>,u:uniontype<int,string>,c:char(5)>",
                List.of(
                    cells(
                        cells(cells(1, BigDecimal.TEN), null, cells(null, null)),
                        Map.of(3, cells("x")),
                        cells(1, "y"),
                        "ab"),
                    cells(List.of(), Map.of(), cells(0, 5), null))))
        .containsExactly(
            cells(
                "[{\"a\":1,\"b\":10.00},null,{\"a\":null,\"b\":null}]",
                "{\"3\":[\"x\"]}",
                "{\"tag\":1,\"value\":\"y\"}",
                "ab"),
            cells("[]", "{}", "{\"tag\":0,\"value\":5}", null));
  }

  private Path acid(String path, int operation) throws IOException {
    Files.createDirectories(folder.resolve(path).getParent());
    return OrcFiles.write(
        folder.resolve(path),
        ACID,
        writer -> {},
        List.of(cells(operation, 1L, 0, 0L, 1L, operation == 0 ? cells(5, "tea") : null)));
  }

  @Test
  void aCompactedAcidTableGivesItsRows() throws IOException {
    Path base = acid("base_0000005_v0000009/bucket_00000", 0);
    assertThat(
            new TestRead("format", "orc")
                .field("name", "String")
                .field("n", "Long", "index", "0")
                .read(base)
                .rows)
        .containsExactly(cells("tea", 5L));
  }

  @Test
  void rejectsAcidDeleteEvent() throws IOException {
    Path file = acid("bucket_00000", 2);
    assertThatThrownBy(() -> Reads.proposed(file, "format", "orc"))
        .hasMessageContainingAll("ACID", "COMPACT");
  }

  @Test
  void refusesOrcsOwnEncryption() throws IOException {
    InMemoryKeystore keys =
        new InMemoryKeystore().addKey("pii", EncryptionAlgorithm.AES_CTR_128, new byte[16]);
    Path file =
        OrcFiles.orders(
            folder.resolve("t.orc"),
            9,
            writer -> writer.setKeyProvider(keys).encrypt("pii:customer"));

    assertThatThrownBy(() -> Reads.orders("format", "orc").read(file))
        .hasMessageContaining("ORC's own encryption");
  }
}
