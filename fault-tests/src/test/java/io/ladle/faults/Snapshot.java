package io.ladle.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.fixtures.s3.TestS3;
import io.ladle.pipeline.testing.TestTarget;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.zip.GZIPInputStream;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * What a folder holds, as the store's own client sees it.
 *
 * @param data the text of each file under a final name, unpacked
 * @param leftovers Ladle's temporary files, and unfinished uploads
 */
record Snapshot(
    Map<String, String> data,
    Map<String, String> checksums,
    boolean marked,
    List<String> leftovers) {

  static final String OLD = "an earlier run's file";

  /** A temporary file that is not Ladle's, which every target holds and must keep. */
  static final String THEIRS = ".file-0.csv.tmp";

  static Snapshot of(TestTarget folder) throws IOException {
    List<String> names = new ArrayList<>(folder.names());
    assertThat(names.remove(THEIRS)).as("another program's file is kept").isTrue();
    boolean marked = names.remove(Workload.MARKER);
    Map<String, String> data = new TreeMap<>();
    Map<String, String> checksums = new TreeMap<>();
    List<String> leftovers = new ArrayList<>();
    for (String name : names) {
      if (name.startsWith(".") || name.endsWith("(unfinished)")) {
        if (!isUploadWithoutParts(folder.directory + "/" + name)) {
          leftovers.add(name);
        }
      } else {
        data.put(name, text(name, folder.get(name)));
        checksums.put(name, checksum(data.get(name)));
      }
    }
    return new Snapshot(data, checksums, marked, leftovers);
  }

  /** Stop or a cut can take the answer that holds an upload's id. Such an upload has no bytes. */
  private static boolean isUploadWithoutParts(String name) throws IOException {
    if (!name.endsWith("(unfinished)")) {
      return false;
    }
    S3Client s3 = TestS3.shared().client();
    return s3.listMultipartUploads(request -> request.bucket(TestS3.BUCKET)).uploads().stream()
        .filter(upload -> name.equals(upload.key() + " (unfinished)"))
        .allMatch(upload ->
            s3.listParts(request ->
                    request.bucket(TestS3.BUCKET).key(upload.key()).uploadId(upload.uploadId()))
                .parts()
                .isEmpty());
  }

  private static String text(String name, byte[] stored) throws IOException {
    String plain = new String(stored, ISO_8859_1);
    return name.endsWith(".gz") && !plain.equals(OLD)
        ? new String(new GZIPInputStream(new ByteArrayInputStream(stored)).readAllBytes(), UTF_8)
        : plain;
  }

  static String checksum(String text) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("MD5").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException impossible) {
      throw new AssertionError(impossible);
    }
  }

  /** Each file is as one of these states has it, and none that all of them have is gone. */
  void assertMadeOf(List<Snapshot> states) {
    checksums.forEach((name, sum) ->
        assertThat(states.stream().map(state -> state.checksums.get(name)))
            .as("%s is whole", name)
            .contains(sum));
    Set<String> inAll = new TreeSet<>(states.get(0).checksums.keySet());
    states.forEach(state -> inAll.retainAll(state.checksums.keySet()));
    assertThat(inAll).as("no file is lost").allMatch(checksums::containsKey);
  }

  @Override
  public String toString() {
    return checksums + (marked ? " and the marker" : "") + ", leftovers " + leftovers;
  }
}
