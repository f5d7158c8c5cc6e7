package io.ladle.steps;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.ladle.settings.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Settings and files for the tests of the input steps. */
final class Inputs {
  private Inputs() {}

  /** These keys and texts in turn, with the fields id and name in the first two columns. */
  static Values idAndName(String... settings) {
    return Values.of(settings)
        .withRows(
            "fields",
            List.of(
                Values.of("index", "0", "name", "id", "type", "Long"),
                Values.of("index", "1", "name", "name")));
  }

  /** Lines with the ids from one number up to another, which is left out. */
  static byte[] lines(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(id -> id + ",name " + id + "\n")
        .collect(joining())
        .getBytes(UTF_8);
  }

  static List<Object> range(int from, int to) {
    return IntStream.range(from, to).mapToObj(id -> (Object) (long) id).toList();
  }

  static List<Object> column(List<Object[]> rows, int index) {
    return rows.stream().map(row -> row[index]).toList();
  }

  static byte[] gzip(byte[]... members) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    for (byte[] member : members) {
      try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
        out.write(member);
      }
    }
    return packed.toByteArray();
  }

  /** A zip as Chinese Windows writes it, of names and contents in turn. */
  static byte[] zip(Object... namesAndContents) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(packed, Charset.forName("GBK"))) {
      for (int i = 0; i < namesAndContents.length; i += 2) {
        out.putNextEntry(new ZipEntry((String) namesAndContents[i]));
        Object content = namesAndContents[i + 1];
        out.write(content instanceof String string ? string.getBytes(UTF_8) : (byte[]) content);
      }
    }
    return packed.toByteArray();
  }
}
