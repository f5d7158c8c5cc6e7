package io.ladle.assembly;

import static io.ladle.assembly.StepsTest.fields;
import static io.ladle.launcher.Flow.tags;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.airlift.compress.lzo.LzoCodec;
import io.airlift.compress.lzo.LzopCodec;
import io.ladle.assembly.Host.Answer;
import io.ladle.fixtures.files.OrcFiles;
import io.ladle.fixtures.files.Orders;
import io.ladle.fixtures.files.ParquetFiles;
import io.ladle.fixtures.files.TableFile;
import io.ladle.fixtures.hdfs.TestHdfs;
import io.ladle.launcher.Flow;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.orc.CompressionKind;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/**
 * Every format, codec and store under the plugin's class loader. Only there do the bundled
 * libraries meet the host's older ones, and does a jar that was left out show.
 */
class ClassLoadingTest {
  private static final int ROWS = 20;
  private static final String ID = fields("0,id,Long");
  private static final String KEY = "0123456789abcdef".repeat(4);
  private static final List<Object> IDS =
      IntStream.range(0, ROWS).mapToObj(number -> Orders.row(number).get(0)).toList();

  /** The settings that read each file. */
  private static final Map<Path, String> FILES = new LinkedHashMap<>();

  @TempDir private static Path inputs;
  @TempDir private Path folder;

  @BeforeAll
  static void writeFiles() throws IOException {
    for (TableFile table : TableFile.values()) {
      String settings =
          switch (table) {
            case XLS, XLSX -> tags("header", "Y");
            case RC_TEXT -> tags("rc_serde", "text");
            case SEQUENCE -> tags("delimiter", "%01");
            default -> "";
          };
      FILES.put(table.write(inputs, ROWS), tags("format", table.format()) + settings);
    }
    for (String codec : List.of("GZIP", "ZSTD", "LZ4_RAW")) {
      FILES.put(
          ParquetFiles.orders(
              inputs.resolve(codec + ".parquet"),
              ROWS,
              writer -> writer.withCompressionCodec(CompressionCodecName.valueOf(codec))),
          tags("format", "parquet"));
    }
    for (String codec : List.of("SNAPPY", "LZO", "LZ4", "ZSTD")) {
      FILES.put(
          OrcFiles.orders(
              inputs.resolve(codec + ".orc"),
              ROWS,
              writer -> writer.compress(CompressionKind.valueOf(codec))),
          tags("format", "orc"));
    }
    byte[] csv = IDS.stream().map(id -> id + "\n").collect(joining()).getBytes(UTF_8);
    FILES.put(Files.write(inputs.resolve("a.txt"), csv), tags("format", "text", "encoding", "GBK"));
    FILES.put(
        Files.writeString(
            inputs.resolve("a.json"),
            IDS.stream().map(id -> "{\"id\":" + id + "}\n").collect(joining())),
        tags("format", "json"));
    try (OutputStream lzop = new LzopCodec().createOutputStream(create("a.lzo"));
        OutputStream lzo = new LzoCodec().createOutputStream(create("a.lzo_deflate"));
        ZipOutputStream zip = new ZipOutputStream(create("a.zip"));
        TarArchiveOutputStream tar =
            new TarArchiveOutputStream(new GZIPOutputStream(create("a.tar.gz")))) {
      zip.putNextEntry(new ZipEntry("a.csv"));
      TarArchiveEntry member = new TarArchiveEntry("a.csv");
      member.setSize(csv.length);
      tar.putArchiveEntry(member);
      for (OutputStream out : List.of(lzop, lzo, zip, tar)) {
        out.write(csv);
      }
      tar.closeArchiveEntry();
    }
  }

  private static OutputStream create(String name) throws IOException {
    FILES.put(inputs.resolve(name), "");
    return Files.newOutputStream(inputs.resolve(name));
  }

  @OnEachHost
  void everyFormatAndArchiveReads(Host host) throws Exception {
    Map<String, String> reads = new LinkedHashMap<>();
    FILES.forEach((file, settings) ->
        reads.put(
            file.getFileName().toString(),
            tags("path", file.toString())
                + settings
                + (settings.contains("json")
                    ? tags("fields_batch", "[{\"name\":\"id\",\"type\":\"Long\"}]")
                    : ID)));
    assertAllRead(host, reads);
  }

  @OnEachHost
  void everyCodecWritesAndReadsBackFromEachStore(Host host) throws Exception {
    Map<String, String> reads = new LinkedHashMap<>();
    Flow writes = Flow.transformation();
    List<String> stores =
        List.of(
            TestHdfs.shared().url() + "/" + folder.getFileName(),
            TestHdfs.shared().webUrl() + "/" + folder.getFileName(),
            "oss://lake/" + folder.getFileName());
    for (String kind :
        List.of("deflate", "gzip", "bzip2", "lz4", "snappy", "zstd", "parquet", "aes-256-gcm")) {
      String directory = stores.get(reads.size() % stores.size()) + "/" + kind + "/";
      String both =
          (directory.startsWith("oss") ? tags("datasource", "lake") : "")
              + (kind.equals("parquet") ? tags("format", kind) : "");
      boolean encrypted = kind.startsWith("aes");
      String how =
          encrypted
              ? tags("encryption", kind, "key", KEY)
              : kind.equals("parquet") ? "" : tags("compression", kind);
      writes
          .after(null)
          .ladle("for " + kind, "LadleHdfsInput", tags("path", inputs + "/a.txt") + ID)
          .ladle(kind, "LadleHdfsOutput", tags("directory", directory) + both + how);
      reads.put(
          kind,
          tags("path", directory)
              + both
              + ID
              + (encrypted ? tags("decryption", kind, "decryption_key", KEY) : ""));
    }
    assertThat(host.run(writes).succeeded().log()).doesNotContain(KEY);
    assertAllRead(host, reads);
  }

  private static void assertAllRead(Host host, Map<String, String> reads) throws Exception {
    Flow flow = Flow.transformation();
    reads.forEach((name, settings) ->
        flow.after(null)
            .ladle(
                "read " + name,
                settings.contains("oss:") ? "LadleOssInput" : "LadleHdfsInput",
                settings)
            .add(name, "Dummy", ""));
    Answer answer = host.run(flow).succeeded();
    reads.keySet().forEach(name -> assertThat(answer.column(name, "id")).as(name).isEqualTo(IDS));
  }
}
