package io.ladle.storage.contract;

import static io.ladle.storage.contract.Session.randomBytes;
import static io.ladle.storage.contract.Session.read;
import static io.ladle.storage.contract.Session.stat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.storage.ChangedException;
import io.ladle.storage.Content;
import io.ladle.storage.Entry;
import io.ladle.storage.HiddenFiles;
import io.ladle.storage.ListingFilter;
import io.ladle.storage.Location;
import io.ladle.storage.Store;
import io.ladle.storage.Vfs;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every store does with single files. Names are relative to a folder of the test's own. */
public abstract class ReadContract {
  @TempDir protected Path dataSources;
  protected final String folder = "t" + UUID.randomUUID().toString().substring(0, 8);
  protected Session session;

  /** Where a name lies, for the store under test. */
  protected abstract Location at(String name) throws IOException;

  /** Writes a file without Ladle's code. */
  protected abstract void put(String name, byte[] content) throws IOException;

  protected Vfs vfs() throws IOException {
    return null;
  }

  @BeforeEach
  void startSession() throws IOException {
    session = new Session(dataSources, 1, Duration.ofSeconds(60), vfs());
  }

  @AfterEach
  void endSession() {
    session.close();
  }

  protected Entry given(String name, byte[] content) throws IOException {
    put(name, content);
    return stat(at(name)).orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 256 * 1024, 700_001})
  void readsAWholeFile(int size) throws IOException {
    Entry file = given("a.bin", randomBytes(size));

    assertThat(file.isFolder()).isFalse();
    assertThat(file.name()).isEqualTo("a.bin");
    assertThat(file.size()).isEqualTo(size);
    assertThat(read(file, 0, Store.TO_END)).isEqualTo(randomBytes(size));
  }

  @Test
  void readsAnyRange() throws IOException {
    byte[] bytes = randomBytes(600_000);
    Entry file = given("a.bin", bytes);
    Random random = new Random(7);
    List<int[]> ranges = new ArrayList<>();
    Collections.addAll(
        ranges,
        new int[] {5, 0},
        new int[] {599_999, 1},
        new int[] {599_990, 100},
        new int[] {600_000, 5},
        new int[] {600_000, -1},
        new int[] {17, -1});
    for (int i = 0; i < 8; i++) {
      ranges.add(new int[] {random.nextInt(bytes.length), random.nextInt(400_000)});
    }

    for (int[] range : ranges) {
      int end = range[1] < 0 ? bytes.length : Math.min(bytes.length, range[0] + range[1]);
      try (Content content = file.store().open(file, range[0], range[1])) {
        assertThat(content.entry().size()).isEqualTo(bytes.length);
        assertThat(content.readAllBytes()).isEqualTo(Arrays.copyOfRange(bytes, range[0], end));
        assertThat(content.read()).isEqualTo(-1);
      }
    }
  }

  @Test
  void opensTheFileBesideAnotherWithoutAListing() throws IOException {
    put("a.csv.md5", new byte[] {1, 2, 3});
    Entry beside = given("a.csv", new byte[1]).beside(".md5");

    try (Content content = beside.store().open(beside, 0, Store.TO_END)) {
      assertThat(content.entry().size()).isEqualTo(3);
      assertThat(content.entry().version()).isNotNull();
      assertThat(content.readAllBytes()).containsExactly(1, 2, 3);
    }
  }

  @Test
  void tellsAMissingFile() throws IOException {
    Entry missing = given("a.csv", new byte[1]).beside(".md5");

    assertThat(stat(at("a.csv.md5"))).isEmpty();
    assertThat(Session.list(at("no/such.csv"), false)).isEmpty();
    assertThatThrownBy(() -> read(missing, 0, Store.TO_END))
        .isInstanceOf(NoSuchFileException.class)
        .hasMessageContaining("a.csv.md5");
  }

  @Test
  void refusesAnotherVersion() throws IOException {
    Entry old = given("a.bin", randomBytes(1000));
    put("a.bin", randomBytes(10));

    for (int offset : new int[] {0, 5, 500}) {
      assertThatThrownBy(() -> read(old, offset, Store.TO_END))
          .isInstanceOf(ChangedException.class);
    }
  }

  @Test
  void listsAFileAsItselfAndOpensIt() throws IOException {
    put("d/_a.csv", new byte[] {7});
    Location file = at("d/_a.csv");

    try (Stream<Entry> files =
        file.store().list(file.path(), ListingFilter.of(HiddenFiles.FAIL, ""))) {
      List<Entry> listed = files.toList();
      assertThat(listed).extracting(Entry::relativePath).containsExactly("_a.csv");
      assertThat(read(listed.get(0), 0, Store.TO_END)).containsExactly(7);
    }
  }

  @Test
  void staysUsableWhenStreamsAreClosedEarly() throws IOException {
    byte[] bytes = randomBytes(2_000_000);
    Entry file = given("a.bin", bytes);

    for (int wanted : new int[] {0, 1, 300_000}) {
      try (Content content = file.store().open(file, 0, Store.TO_END)) {
        assertThat(content.readNBytes(wanted)).isEqualTo(Arrays.copyOf(bytes, wanted));
      }
    }
    assertThat(read(file, 0, Store.TO_END)).isEqualTo(bytes);
  }
}
