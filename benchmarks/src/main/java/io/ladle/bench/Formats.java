package io.ladle.bench;

import static io.ladle.launcher.Flow.tags;

import io.ladle.bench.Servers.Web;
import io.ladle.bench.data.Blobs;
import io.ladle.bench.data.Cache;
import io.ladle.bench.data.Codec;
import io.ladle.bench.data.Table;
import io.ladle.bench.plugin.PreviewProgram;
import io.ladle.bench.plugin.Sums;
import io.ladle.bench.race.Contender.Launch;
import io.ladle.bench.race.Race;
import io.ladle.fixtures.files.Orders;
import io.ladle.fixtures.files.TableFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;

/** The workloads of the other formats. Ladle reads a local file here, as the libraries do. */
final class Formats {
  private static final long XLSX_ROWS = 300_000;
  private static final Map<TableFile, Long> MOST_ROWS =
      Map.of(TableFile.XLS, 65_535L, TableFile.XLSX, 1_048_575L);

  private final Lab lab;
  private final Table table;
  private final Path file;
  private final String settings;

  private Formats(Lab lab, Table table, Path file, String settings) {
    this.lab = lab;
    this.table = table;
    this.file = file;
    this.settings = settings;
  }

  private static Formats of(Lab lab, TableFile kind, long usualRows) throws IOException {
    Table table =
        Table.orders(Math.min(lab.count(usualRows), MOST_ROWS.getOrDefault(kind, Long.MAX_VALUE)));
    Path folder =
        lab.cache.get(
            kind.name().toLowerCase(Locale.ROOT) + "-" + table.rows(),
            place -> kind.write(Files.createDirectory(place), table.rows()));
    boolean unnamed = kind.format().equals("rc") || kind == TableFile.SEQUENCE;
    String settings = tags("format", kind.format()) + Reads.fields(table, false, unnamed);
    return new Formats(lab, table, Cache.files(folder).get(0), settings + dialect(kind));
  }

  private static String dialect(TableFile kind) {
    return switch (kind) {
      case XLS, XLSX -> tags("header", "Y");
      case RC_BINARY -> tags("rc_types", String.join(",", Orders.HIVE_TYPES));
      case RC_TEXT -> tags("rc_serde", "text", "null_value", "\\N");
      case SEQUENCE -> tags("delimiter", "\\u0001", "null_value", "\\N");
      default -> "";
    };
  }

  static Race parquet(Lab lab) throws IOException {
    Formats parquet = of(lab, TableFile.PARQUET, Reads.ROWS);
    return parquet.withDuckDb(parquet.against("Parquet", "GroupReadSupport", "parquet", 2));
  }

  static Race orc(Lab lab) throws IOException {
    return of(lab, TableFile.ORC, Reads.ROWS).against("ORC", "ORC's RecordReader", "orc", 1);
  }

  static Race xlsx(Lab lab) throws IOException {
    return of(lab, TableFile.XLSX, XLSX_ROWS).against("xlsx", "POI's event reader", "xlsx", 2);
  }

  static Race json(Lab lab) throws IOException {
    Table table = Table.orders(lab.count(2_000_000));
    String settings = tags("format", "json") + Reads.fields(table, true, false);
    Formats json = new Formats(lab, table, table.jsonLines(lab.cache), settings);
    return json.withDuckDb(json.against("JSON", "Jackson's parser", "json", 1));
  }

  static Race alone(Lab lab, String title, TableFile kind, long rows) throws IOException {
    return of(lab, kind, rows).race(title);
  }

  static Race parquetFromStores(Lab lab) throws IOException {
    Formats parquet = of(lab, TableFile.PARQUET, Reads.ROWS);
    Race race = Reads.race(lab, "Parquet", parquet.table, parquet.file);
    return Reads.fromStores(lab, race, parquet.file, parquet.settings)
        .ladle(
            "Ladle, 20 ms a request", Reads.fromWeb(lab, Web.SLOW, parquet.file, parquet.settings));
  }

  static Race preview(Lab lab) throws IOException {
    Table table = Table.orders(lab.count(Reads.ROWS));
    Path csv = table.csv(lab.cache, Codec.NONE);
    String asCsv = Reads.asCsv(table);
    return new Race(
            "Preview of " + PreviewProgram.ROWS + " rows from the files above, in a new JVM",
            Reads.printed(Table.orders(PreviewProgram.ROWS).sums(lab.cache)))
        .ladle("Ladle, CSV by HTTP", lab.preview(Reads.onWeb(lab, Web.PLAIN, csv, asCsv)))
        .ladle("Ladle, CSV on S3", lab.preview(Reads.inS3(lab, csv, asCsv)))
        .ladle("Ladle, CSV on HDFS", lab.preview(Reads.inHdfs(lab, csv, asCsv)))
        .ladle("Ladle, Parquet", of(lab, TableFile.PARQUET, Reads.ROWS).previewed())
        .ladle("Ladle, ORC", of(lab, TableFile.ORC, Reads.ROWS).previewed())
        .ladle("Ladle, xlsx", of(lab, TableFile.XLSX, XLSX_ROWS).previewed());
  }

  private Launch previewed() {
    return lab.preview(Reads.onWeb(lab, Web.PLAIN, file, settings));
  }

  static Race binary(Lab lab) throws IOException {
    Blobs blobs = new Blobs(lab.count(2000), 32 << 10);
    Path folder = blobs.onDisk(lab.cache);
    Sums sums = new Sums(3);
    for (Path file : Cache.files(folder)) {
      sums.add(
          new Object[] {file.getFileName().toString(), blobs.size(), Files.readAllBytes(file)});
    }
    return new Race("Binary: " + Lab.files(blobs), Reads.printed(sums.toString()))
        .ladle(Reads.fromWeb(lab, Web.PLAIN, folder, tags("format", "binary")));
  }

  static Race list(Lab lab) throws IOException {
    Blobs blobs = new Blobs(lab.count(10_000), 100);
    Path folder = blobs.onDisk(lab.cache);
    Sums sums = new Sums(2);
    for (Path file : Cache.files(folder)) {
      sums.add(new Object[] {file.getFileName().toString(), lab.servers.url(Web.PLAIN, file)});
    }
    return new Race("List: " + Lab.number(blobs.count()) + " URLs", Reads.printed(sums.toString()))
        .ladle(Reads.fromWeb(lab, Web.PLAIN, folder, tags("format", "list")));
  }

  private Race race(String title) throws IOException {
    return Reads.race(lab, title, table, file).ladle(Reads.fromDisk(lab, file, settings));
  }

  private Race against(String title, String peer, String reader, double factor) throws IOException {
    return Reads.withRowCost(lab, table, race(title))
        .peer(peer, lab.library(reader, file))
        .target(Race.LADLE, factor, peer, Reads.ROW_COST);
  }

  private Race withDuckDb(Race race) throws IOException {
    return race.peer("DuckDB", lab.library("duckdb", file), Reads.sumsInSql(lab, table));
  }
}
