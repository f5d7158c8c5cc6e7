package io.ladle.bench;

import static io.ladle.bench.Workload.Group.CODECS;
import static io.ladle.bench.Workload.Group.FORMATS;
import static io.ladle.bench.Workload.Group.MEMORY;
import static io.ladle.bench.Workload.Group.TARGETS;
import static io.ladle.bench.Workload.Group.UNTUNED;

import io.ladle.bench.Workload.Group;
import io.ladle.bench.data.Codec;
import io.ladle.bench.data.Table;
import io.ladle.bench.race.Race;
import io.ladle.fixtures.files.TableFile;
import io.ladle.launcher.Flow;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Every workload, in the order of the page. */
final class Workloads {
  private final List<Workload> all = new ArrayList<>();

  Workloads() {
    add(TARGETS, "download-latency", Downloads::withLatency);
    add(TARGETS, "download-small", Downloads::small);
    add(TARGETS, "download-large", Downloads::large);
    add(TARGETS, "csv", Reads::csv);
    add(TARGETS, "csv-gzip", Reads::gzip);
    add(TARGETS, "csv-out", Writes::csv);
    add(TARGETS, "hdfs-large", Writes::largeFile);
    add(TARGETS, "hdfs-small", Writes::smallFiles);
    add(TARGETS, "parquet", Formats::parquet);
    add(TARGETS, "orc", Formats::orc);
    add(TARGETS, "xlsx", Formats::xlsx);
    add(TARGETS, "json", Formats::json);
    add(TARGETS, "start-up", Workloads::startUp);

    add(FORMATS, "text", Reads::text);
    add(FORMATS, "xls", lab -> Formats.alone(lab, "xls", TableFile.XLS, 60_000));
    add(FORMATS, "rc", lab -> Formats.alone(lab, "RCFile", TableFile.RC_BINARY, 1_000_000));
    add(FORMATS, "rc-text", lab -> Formats.alone(lab, "Text RCFile", TableFile.RC_TEXT, 1_000_000));
    add(
        FORMATS,
        "sequence",
        lab -> Formats.alone(lab, "Sequence file", TableFile.SEQUENCE, 1_000_000));
    add(FORMATS, "binary", Formats::binary);
    add(FORMATS, "list", Formats::list);
    add(FORMATS, "parquet-stores", Formats::parquetFromStores);
    add(FORMATS, "preview", Formats::preview);
    add(FORMATS, "parquet-out", Writes::parquet);
    add(FORMATS, "stores-out", Writes::toStores);

    for (Codec codec : Codec.values()) {
      if (codec != Codec.NONE && codec != Codec.GZIP) {
        add(CODECS, "csv-" + codec.setting(), lab -> Reads.packed(lab, codec));
      }
    }
    for (Codec codec : Codec.WRITTEN_BY_LADLE) {
      add(CODECS, "csv-out-" + codec.setting(), lab -> Writes.packed(lab, codec));
    }

    add(UNTUNED, "https-small", Downloads::smallOverTls);
    add(UNTUNED, "https-large", Downloads::largeOverTls);
    add(UNTUNED, "https-csv", Reads::overTls);
    add(UNTUNED, "narrow", Downloads::narrow);
    add(UNTUNED, "sub-job", Downloads::insideSubJob);
    add(UNTUNED, "wide", lab -> Reads.beside(lab, Table.wide(lab.count(100_000))));
    add(UNTUNED, "quoted", lab -> Reads.beside(lab, Table.quoted(lab.count(100_000))));
    add(UNTUNED, "gbk", lab -> Reads.beside(lab, Table.gbk(lab.count(2_000_000))));
    add(UNTUNED, "tiny-files", Reads::tinyFiles);
    add(UNTUNED, "slow-store", Reads::slowStore);

    add(MEMORY, "download-10g", lab -> Downloads.oneFile(lab, 10 * Lab.GIB));
    add(MEMORY, "list-100k", lab -> Downloads.longList(lab, 100_000));
    add(MEMORY, "list-1m", lab -> Downloads.longList(lab, 1_000_000));
    add(MEMORY, "csv-3g", lab -> Reads.overHttp(lab, Table.orders(lab.count(30_000_000))));
    add(MEMORY, "xlsx-500k", lab -> Formats.alone(lab, "xlsx", TableFile.XLSX, 500_000));
  }

  private void add(Group group, String name, Workload.Declaration declaration) {
    all.add(new Workload(group, name, declaration));
  }

  private static Race startUp(Lab lab) {
    return new Race("An empty job, with Ladle installed", Lab.EXIT_CODE_ONLY)
        .ladle(lab.run(Flow::job))
        .peer("the host alone", lab.withoutLadle(Flow::job))
        .target(1 / 1.1, "the host alone")
        .withMoreRuns(3);
  }

  List<String> names() {
    return all.stream().map(workload -> workload.name).toList();
  }

  /** The workloads of these names and groups. */
  List<Workload> named(List<String> names) {
    Set<Workload> chosen = new LinkedHashSet<>();
    for (String name : names) {
      List<Workload> found =
          all.stream()
              .filter(each -> each.name.equals(name) || each.group.word().equals(name))
              .toList();
      if (found.isEmpty()) {
        throw new IllegalArgumentException(name + " is no option, group or workload: see --help");
      }
      chosen.addAll(found);
    }
    return List.copyOf(chosen);
  }

  String listing() {
    StringBuilder text = new StringBuilder("Groups (default: targets) and their workloads:");
    for (Group group : Group.values()) {
      text.append("\n  ").append(group.word()).append(':');
      named(List.of(group.word())).forEach(workload -> text.append(' ').append(workload.name));
    }
    return text.toString();
  }
}
