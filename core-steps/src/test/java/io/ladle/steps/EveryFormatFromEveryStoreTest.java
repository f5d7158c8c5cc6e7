package io.ladle.steps;

import static io.ladle.steps.Inputs.column;
import static io.ladle.steps.Inputs.gzip;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.fixtures.files.Orders;
import io.ladle.fixtures.files.ParquetFiles;
import io.ladle.fixtures.files.TableFile;
import io.ladle.fixtures.hdfs.TestHdfs;
import io.ladle.fixtures.http.TestHttpServer;
import io.ladle.fixtures.s3.TestS3;
import io.ladle.pipeline.testing.TestHops;
import io.ladle.pipeline.testing.TestRun;
import io.ladle.settings.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(120)
class EveryFormatFromEveryStoreTest {
  private static final int ROWS = 200;

  /** Enough for a Parquet or ORC file to be read by ranges. */
  private static final int MANY_ROWS = 90_000;

  private static final Map<String, Values> SETTINGS = new LinkedHashMap<>();
  @TempDir static Path files;
  @TempDir Path home;
  @AutoClose private static TestHttpServer http;

  enum From {
    LOCAL,
    HTTP,
    HTTP_WITHOUT_RANGES,
    OSS,
    HDFS
  }

  @BeforeAll
  static void writeFiles() throws IOException {
    http = TestHttpServer.start();
    for (TableFile table : TableFile.values()) {
      Values values = Values.of("format", table.format());
      if (table == TableFile.RC_TEXT) {
        values = values.with("rc_serde", "text");
      } else if (table == TableFile.SEQUENCE) {
        values = values.with("delimiter", "\\u0001").with("null_value", "\\N");
      } else if (table.format().equals("excel")) {
        values = values.with("header", "Y");
      }
      SETTINGS.put(table.write(files, ROWS).getFileName().toString(), values);
    }
    List<String> csv = new ArrayList<>();
    List<String> json = new ArrayList<>();
    for (List<Object> row : Orders.rows(ROWS)) {
      csv.add(row.stream().map(value -> Objects.toString(value, "")).collect(joining(",")));
      json.add(
          row.stream()
              .map(value -> value == null ? "null" : "\"" + value + "\"")
              .collect(joining(",", "[", "]")));
    }
    Files.write(files.resolve("orders.csv"), csv);
    Files.write(files.resolve("orders.txt"), csv);
    Files.writeString(files.resolve("orders.json"), json.toString());
    Files.write(
        files.resolve("orders.parquet.gz"),
        gzip(Files.readAllBytes(files.resolve("orders.parquet"))));
    SETTINGS.put("orders.csv", Values.EMPTY);
    SETTINGS.put("orders.txt", Values.of("format", "text"));
    SETTINGS.put("orders.json", Values.of("format", "json"));
    SETTINGS.put("orders.parquet.gz", Values.of("format", "parquet"));
    ParquetFiles.orders(
        files.resolve("large.parquet"), MANY_ROWS, options -> options.withRowGroupSize(500_000L));
  }

  private static Values withFields(Values values) {
    return values.withRows(
        "fields",
        IntStream.range(0, Orders.NAMES.size())
            .mapToObj(i ->
                Values.of(
                    "index",
                    "" + i,
                    "name",
                    Orders.NAMES.get(i),
                    "type",
                    Orders.FIELD_TYPES.get(i)))
            .toList());
  }

  private void read(From from, String name, Values values, List<TestHops> copies)
      throws IOException {
    TestRun run = new TestRun(home);
    Path dataSources = Files.createDirectories(run.dataSourceFolder());
    byte[] content = Files.readAllBytes(files.resolve(name));
    String path = "/every-format/" + name;
    switch (from) {
      case LOCAL ->
          run.run(new OssInput(), values.with("path", files.resolve(name).toString()), copies);
      case HTTP -> run.run(new HttpInput(), values.with("urls", http.put(path, content)), copies);
      case HTTP_WITHOUT_RANGES ->
          run.run(
              new HttpInput(),
              values.with("urls", http.on("/plain" + path, call -> call.respond(200, content))),
              copies);
      case OSS -> {
        TestS3.shared().writeDataSource(dataSources, "lake");
        TestS3.shared().put(path.substring(1), content);
        run.run(
            new OssInput(),
            values.with("datasource", "lake").with("path", path.substring(1)),
            copies);
      }
      default -> {
        TestHdfs.shared().writeDataSource(dataSources, "hive");
        TestHdfs.shared().put(path, content);
        run.run(new HdfsInput(), values.with("datasource", "hive").with("path", path), copies);
      }
    }
  }

  static Stream<Arguments> pairs() {
    return Stream.of(From.values())
        .flatMap(from -> SETTINGS.keySet().stream().map(name -> Arguments.of(from, name)));
  }

  @ParameterizedTest
  @MethodSource("pairs")
  void givesEveryValue(From from, String name) throws IOException {
    TestHops hops = new TestHops();
    read(from, name, withFields(SETTINGS.get(name)), List.of(hops));
    assertThat(hops.rows(Orders.NAMES.size()))
        .isEqualTo(
            IntStream.range(0, ROWS).mapToObj(EveryFormatFromEveryStoreTest::expected).toList());
  }

  private static List<Object> expected(int number) {
    List<Object> row = new ArrayList<>(Orders.row(number));
    row.set(3, ((Integer) row.get(3)).longValue());
    row.set(7, new Date(java.sql.Date.valueOf((LocalDate) row.get(7)).getTime()));
    row.set(8, Timestamp.valueOf((LocalDateTime) row.get(8)));
    return row;
  }

  @ParameterizedTest
  @EnumSource(From.class)
  void binaryAndListGiveTheFile(From from) throws IOException {
    TestHops hops = new TestHops();
    read(from, "large.parquet", Values.of("format", "binary"), List.of(hops));
    read(from, "large.parquet", Values.of("format", "list"), List.of(hops));
    assertThat(column(hops.written, 0)).containsExactly("large.parquet", "large.parquet");
    assertThat(hops.written.get(0)[2])
        .isEqualTo(Files.readAllBytes(files.resolve("large.parquet")));
  }

  @ParameterizedTest
  @EnumSource(From.class)
  void aLargeFileIsReadByOneCopyOrByRowGroups(From from) throws IOException {
    assertThat(Files.size(files.resolve("large.parquet"))).isGreaterThan(4 << 20);
    Values values =
        Values.of("format", "parquet", "min_split_size", "1M")
            .withRows("fields", List.of(Values.of("name", "id", "type", "Long")));
    for (List<TestHops> copies :
        List.of(List.of(new TestHops()), List.of(new TestHops(), new TestHops()))) {
      read(from, "large.parquet", values, copies);
      assertThat(copies.stream().flatMap(hops -> column(hops.written, 0).stream()).toList())
          .isEqualTo(Inputs.range(1, MANY_ROWS + 1));
      assertThat(copies.stream().filter(hops -> !hops.written.isEmpty()))
          .hasSize(from == From.HTTP_WITHOUT_RANGES ? 1 : copies.size());
    }
  }
}
