package io.ladle.storage.s3;

import static io.ladle.storage.contract.Session.randomBytes;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.fixtures.Relay;
import io.ladle.fixtures.Scratch;
import io.ladle.fixtures.s3.TestS3;
import io.ladle.storage.Content;
import io.ladle.storage.Location;
import io.ladle.storage.Store;
import io.ladle.storage.TransientException;
import io.ladle.storage.Upload;
import io.ladle.storage.Upload.Options;
import io.ladle.storage.contract.Session;
import io.ladle.storage.remote.Workers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A real S3 server, behind a network that breaks. */
class S3FaultsTest {
  private static final int MIB = 1024 * 1024;
  private static final byte[] TWO_PARTS = randomBytes(9 * MIB);

  @TempDir Path folder;
  private final String key = "faults/" + UUID.randomUUID();
  private TestS3 s3;
  private Relay network;
  private Session session;

  @BeforeEach
  void start() throws IOException {
    s3 = TestS3.shared();
    network = new Relay(s3.port());
    s3.writeDataSource(folder, "lake", "endpoint", "http://" + network.address());
    session = new Session(folder);
  }

  @AfterEach
  void leavesNoMultipartUpload() throws IOException {
    session.close();
    network.close();
    assertThat(s3.unfinishedUploads()).isEmpty();
    s3.delete(key);
  }

  private Location file() throws IOException {
    return session.at(key, "lake");
  }

  private String startUpload(String of) {
    return s3.client()
        .createMultipartUpload(request -> request.bucket(TestS3.BUCKET).key(of))
        .uploadId();
  }

  private void abort(String of, String id) {
    s3.client().abortMultipartUpload(request -> request.bucket(TestS3.BUCKET).key(of).uploadId(id));
  }

  @Test
  void aFinishedObjectEndsTheEarlierUploadsOfItsKeyAndNoOthers() throws IOException {
    startUpload(key);
    startUpload(key);
    String neighbour = startUpload(key + ".bak");
    String later;
    try (Upload failing = Session.create(file(), Options.REPLACE)) {
      failing.out().write(TWO_PARTS);
    }
    assertThat(s3.unfinishedUploads()).hasSize(3);
    try (Upload upload = Session.create(file(), Options.REPLACE)) {
      upload.out().write(TWO_PARTS);
      later = startUpload(key);
      upload.commit();
    }
    List<String> left = s3.unfinishedUploads();
    abort(key + ".bak", neighbour);
    abort(key, later);

    assertThat(left).containsExactlyInAnyOrder(key, key + ".bak");
    assertThat(s3.get(key)).isEqualTo(TWO_PARTS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"alibaba", "huawei", "tencent", "aws", "other"})
  void eachProviderWritesListsAndReads(String provider) throws IOException {
    s3.writeDataSource(folder, "lake", "provider", provider, "path_style", "Y");

    Session.write(file(), TWO_PARTS, Options.CREATE.withNote("n"));
    Session.write(session.at(key + "-a b+报表", "lake"), "small");

    assertThat(Arrays.equals(s3.get(key), TWO_PARTS)).isTrue();
    assertThat(Session.read(session.at(key + "-a b+报表", "lake"))).asString().isEqualTo("small");
    assertThat(Session.list(session.at(key + "-*", "lake"), false))
        .singleElement()
        .asString()
        .endsWith("-a b+报表");
    assertThat(file().store().note(Session.stat(file()).orElseThrow())).contains("n");
  }

  @Test
  void sendsACutPartAgain() throws IOException {
    network.cutAfter(3 * MIB);

    Session.write(file(), TWO_PARTS, Options.REPLACE);

    assertThat(network.hasTripped()).isTrue();
    assertThat(Arrays.equals(s3.get(key), TWO_PARTS)).isTrue();
  }

  @Test
  void sendsAStalledPartAgainAfterTheTimeout() throws IOException {
    session = new Session(folder, 5, Duration.ofSeconds(2), null);
    network.stallAfter(MIB);

    Session.write(file(), TWO_PARTS, Options.REPLACE);

    assertThat(network.hasTripped()).isTrue();
    assertThat(Arrays.equals(s3.get(key), TWO_PARTS)).isTrue();
  }

  @Test
  void abortsAnUploadThatFails() throws IOException {
    s3.put(key, "old");
    session = new Session(folder, 0, Duration.ofSeconds(60), null);
    network.cutAfter(3 * MIB);

    try (Upload upload = Session.create(file(), Options.REPLACE)) {
      upload.out().write(TWO_PARTS);
      assertThatThrownBy(upload::commit).isInstanceOf(IOException.class).hasMessageContaining(key);
      assertThatThrownBy(upload::commit).isInstanceOf(IOException.class);
      assertThat(s3.unfinishedUploads()).containsExactly(key);
    }

    assertThat(s3.text(key)).isEqualTo("old");
  }

  @Test
  void stopEndsAStalledUploadAndAbortsIt() throws Exception {
    network.stallAfter(MIB);

    session.assertStopEnds(
        network::hasTripped, () -> Session.write(file(), TWO_PARTS, Options.REPLACE));

    Session.await(() -> s3.unfinishedUploads().isEmpty());
    assertThat(s3.list(key)).isEmpty();
  }

  @Test
  void stopEndsAStalledRead() throws Exception {
    s3.put(key, TWO_PARTS);
    network.stallAfter(MIB);

    session.assertStopEnds(network::hasTripped, () -> Session.read(file()));
  }

  @Test
  void resumesACutRead() throws IOException {
    s3.put(key, TWO_PARTS);
    network.cutAfter(MIB);

    try (Content content =
        session.retry.open(Session.stat(file()).orElseThrow(), 0, Store.TO_END)) {
      assertThat(Arrays.equals(content.readAllBytes(), TWO_PARTS)).isTrue();
    }
    assertThat(network.hasTripped()).isTrue();
  }

  @Test
  void reusesItsConnectionAndClosesIt() throws Exception {
    for (int i = 0; i < 5; i++) {
      Session.write(file(), "text");
      Session.read(file());
    }
    assertThat(network.openConnections()).isEqualTo(1);

    session.close();
    Session.await(() -> network.openConnections() == 0);
  }

  @Test
  void listsMoreThanOnePage() throws IOException {
    List<String> names = IntStream.range(1000, 2010).mapToObj(i -> "报 表+" + i).toList();
    names.forEach(name -> s3.put(key + "/" + name, new byte[0]));

    for (String provider : List.of("minio", "tencent", "huawei")) {
      s3.writeDataSource(folder, provider, "provider", provider, "path_style", "Y");
      assertThat(Session.list(session.at(key + "/", provider), false)).isEqualTo(names);
    }
  }

  @Test
  void partsGrowToHoldTerabytes() {
    assertThat(IntStream.rangeClosed(1, 10_000).mapToLong(S3Upload::partBytes).sum())
        .isGreaterThan(5L << 40);
    assertThat(S3Upload.partBytes(10_000)).isLessThanOrEqualTo(5L << 30);
  }

  @Test
  @Tag("large")
  void thirtyTwoUploadsFitAHeapSmallerThanTheirParts() throws Exception {
    try (TestS3 onDisk = TestS3.start(folder.resolve("objects"))) {
      onDisk.writeDataSource(folder, "lake");
      Path temporary = Files.createDirectory(folder.resolve("tmp"));
      Process child =
          Scratch.java(
                  ManyUploads.class,
                  List.of("-Xmx128m", "-Djava.io.tmpdir=" + temporary),
                  folder.toString())
              .redirectErrorStream(true)
              .start();
      String output = new String(child.getInputStream().readAllBytes(), UTF_8);

      assertThat(child.waitFor()).as(output).isZero();
      assertThat(onDisk.list("")).hasSize(32);
      for (String name : List.of("0", "9", "31")) {
        assertThat(Arrays.equals(onDisk.get(name), randomBytes(ManyUploads.BYTES))).isTrue();
      }
      assertThat(temporary).isEmptyDirectory();
    }
  }

  /** Holds 32 unsent parts at once. */
  static final class ManyUploads {
    static final int BYTES = 5 * MIB + 17;

    public static void main(String[] arguments) throws IOException {
      byte[] bytes = randomBytes(BYTES);
      try (Session run = new Session(Path.of(arguments[0]))) {
        List<Upload> uploads = new ArrayList<>();
        for (int i = 0; i < 32; i++) {
          uploads.add(Session.create(run.at("" + i, "lake"), Options.REPLACE));
          uploads.get(i).out().write(bytes);
        }
        for (Upload upload : uploads) {
          try (upload) {
            upload.commit();
          }
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "access_key, nobody, does not know this \"Access key\"",
    "secret_key, wrong-secret, \"Secret key\" (secret_key) does not belong",
    "bucket, other, no such bucket",
    "credentials, anonymous, access denied"
  })
  void saysWhatIsWrong(String setting, String value, String words) throws IOException {
    s3.writeDataSource(folder, "lake", setting, value);

    List<Workers.Action> uses =
        List.of(
            () -> session.test("lake"),
            () -> Session.list(file(), false),
            () -> Session.stat(file()),
            () -> Session.write(file(), "x"));
    for (Workers.Action use : uses) {
      assertThatThrownBy(use::run)
          .isNotInstanceOfAny(TransientException.class, NoSuchFileException.class)
          .hasMessageContaining(words)
          .hasMessageNotContainingAny("wrong-secret", TestS3.SECRET_KEY);
    }
  }

  @Test
  void saysWhatItFoundOrCannotReach() throws IOException {
    s3.put(key, "x");
    String dead = "http://" + Relay.deadAddress();
    s3.writeDataSource(folder, "dead", "endpoint", dead);
    s3.writeDataSource(folder, "all", "bucket", "");
    s3.writeDataSource(folder, "plain", "endpoint", "127.0.0.1:" + s3.port());

    assertThat(session.test("lake")).endsWith("The bucket lake can be listed.");
    assertThat(session.test("all")).endsWith("Buckets: 1.");
    assertThatThrownBy(() -> session.test("dead")).hasMessageContaining("cannot reach " + dead);
    assertThatThrownBy(() -> session.test("plain")).hasMessageContaining("with http://");
    assertThatThrownBy(() -> session.at("a.csv", "all")).hasMessageContaining("oss://bucket/key");
    assertThatThrownBy(() -> session.at("s3://lake/a.csv", null))
        .hasMessageContaining("needs a data source");
    assertThatThrownBy(() -> session.at("s3://id:pw@lake/a.csv", "lake"))
        .hasMessageNotContaining("pw");
  }
}
