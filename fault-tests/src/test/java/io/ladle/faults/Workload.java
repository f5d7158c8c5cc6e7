package io.ladle.faults;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.faults.Job.Work;
import io.ladle.pipeline.testing.TestTarget;
import io.ladle.pipeline.testing.TestTarget.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** A job with random data and settings, and what it must deliver. */
final class Workload {
  static final String MARKER = "_SUCCESS";

  private static final int FILES = 4;
  private static final int LINE_BYTES = 200;

  /** How much data there is. */
  enum Size {
    SMALL(150_000),
    /** A multipart upload. */
    MEDIUM(2_400_000),
    /** An upload of several parts, and a download that a later run goes on with. */
    LARGE(10_000_000);

    final int bytes;

    Size(int bytes) {
      this.bytes = bytes;
    }
  }

  final Size size;

  /** Where the job reads, or null. A download's and a list reader's is local, behind HTTP. */
  final Kind source;

  /** Without a target. */
  final Job job;

  private final Map<String, String> files = new TreeMap<>();
  private final List<String> lines = new ArrayList<>();
  private final String extension;
  private final long shapeSeed;

  /** The settings follow from the seed, and the bytes from {@code content}. */
  Workload(Site site, Work work, Size size, long shapeSeed, Random content) throws IOException {
    this.size = size;
    this.shapeSeed = shapeSeed;
    Random shape = new Random(shapeSeed);
    boolean reads = work == Work.COPY || work == Work.READ_AND_WRITE;
    source = reads ? pick(shape, Kind.values()) : work == Work.DOWNLOAD ? Kind.LOCAL : null;
    extension = work != Work.DOWNLOAD && size == Size.SMALL && shape.nextBoolean() ? ".gz" : "";
    makeData(content);
    Map<String, String> settings = new TreeMap<>();
    Map<String, String> reading = new TreeMap<>();
    if (source != null) {
      TestTarget folder = site.folder(source);
      for (Map.Entry<String, String> file : files.entrySet()) {
        folder.put(file.getKey(), file.getValue());
      }
      String urls =
          files.keySet().stream().map(name -> site.url(folder, name)).collect(joining("|"));
      if (work == Work.DOWNLOAD) {
        settings.putAll(Map.of("source", "urls", "urls", urls));
      } else if (work == Work.COPY) {
        settings.put("source", folder.directory + "/");
        settings.put("source_datasource", folder.dataSource);
      } else {
        reading.putAll(
            source == Kind.LOCAL
                ? Map.of("urls", urls)
                : Map.of("path", folder.directory + "/", "datasource", folder.dataSource));
        reading.put("fields_batch_format", "text");
        reading.put("fields_batch", "0,id,String\n1,text,String");
      }
    }
    if (work != Work.DOWNLOAD) {
      settings.put("marker", MARKER);
      String onDuplicate = pick(shape, "replace", "skip");
      // With rows, skip writes nothing over the earlier run's parts.
      settings.put("on_duplicate", work.writesRows() ? "replace" : onDuplicate);
      settings.put("compression", extension.isEmpty() ? "none" : "gzip");
    }
    if (work.writesRows()) {
      settings.put("format", "csv");
      settings.put("split_size", Integer.toString(size.bytes / 3));
    }
    job =
        new Job(work, site.home.toString(), settings, reading, source == null ? lines : List.of());
  }

  Workload withOtherData(Site site, Random content) throws IOException {
    return new Workload(site, job.work(), size, shapeSeed, content);
  }

  @SafeVarargs
  static <T> T pick(Random random, T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** The first file holds most of the lines. */
  private void makeData(Random random) {
    for (int file = 0; file < FILES; file++) {
      StringBuilder text = new StringBuilder();
      int length = file == 0 ? size.bytes - 60_000 : 1 + random.nextInt(40_000);
      while (text.length() < length) {
        String word = Long.toHexString(random.nextLong());
        String line = lines.size() + "," + word.repeat(1 + random.nextInt(LINE_BYTES / 8));
        lines.add(line);
        text.append(line).append('\n');
      }
      files.put("file-" + file + ".csv", text.toString());
    }
  }

  /** Names that an earlier run could have left: two that this one writes, or one and a surplus. */
  List<String> earlierNames() {
    return job.work().writesRows()
        ? List.of("part-00000-00000.csv" + extension, "part-00007-00000.csv")
        : List.of("file-0.csv" + extension, "file-2.csv" + extension);
  }

  /** The data files must be exactly the source's files, or hold exactly the rows in order. */
  void assertDelivered(Snapshot found) {
    if (job.work().writesRows()) {
      assertThat(Snapshot.checksum(String.join("", found.data().values())))
          .as("the rows in %s", found)
          .isEqualTo(Snapshot.checksum(String.join("\n", lines) + "\n"));
    } else {
      Map<String, String> expected = new TreeMap<>();
      files.forEach((name, text) -> expected.put(name + extension, Snapshot.checksum(text)));
      assertThat(found.checksums()).isEqualTo(expected);
    }
    assertThat(found.marked()).as("the marker").isEqualTo(job.work() != Work.DOWNLOAD);
  }
}
