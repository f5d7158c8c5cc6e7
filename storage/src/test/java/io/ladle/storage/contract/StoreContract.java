package io.ladle.storage.contract;

import static io.ladle.storage.contract.Session.create;
import static io.ladle.storage.contract.Session.list;
import static io.ladle.storage.contract.Session.randomBytes;
import static io.ladle.storage.contract.Session.read;
import static io.ladle.storage.contract.Session.stat;
import static io.ladle.storage.contract.Session.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.storage.Entry;
import io.ladle.storage.ListingFilter;
import io.ladle.storage.Location;
import io.ladle.storage.Store;
import io.ladle.storage.TemporaryName;
import io.ladle.storage.Upload;
import io.ladle.storage.Upload.Options;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every store that lists and writes does. */
public abstract class StoreContract extends ReadContract {
  private static final List<String> ODD_NAMES =
      List.of(
          "100%.csv",
          "a b.csv", "a#1.csv", "a%20b.csv", "a&b=c;d'.csv", "a+b.csv", "r[1].csv", "报表.csv");

  /** Reads a file without Ladle's code. */
  protected abstract byte[] get(String name) throws IOException;

  /** The names of all files, hidden ones too, found without Ladle's code. */
  protected abstract List<String> files() throws IOException;

  /** False where a file and a folder can share a name. */
  protected boolean hasRealFolders() {
    return true;
  }

  protected boolean keepsNotes() throws IOException {
    return true;
  }

  protected static List<String> filesBelow(Path root) throws IOException {
    try (Stream<Path> paths = Files.walk(root)) {
      return paths
          .filter(Files::isRegularFile)
          .map(file -> root.relativize(file).toString().replace(File.separatorChar, '/'))
          .toList();
    }
  }

  protected void putAll(String... names) throws IOException {
    for (String name : names) {
      put(name, name.getBytes(UTF_8));
    }
  }

  @Test
  void listsFoldersRecursivelyInNameOrder() throws IOException {
    putAll("in/b.csv", "in/a/z.csv", "in/a.csv", "in/a0.csv", "inner/x.csv");
    putAll("in/_SUCCESS", "in/.staging/c.csv", "in/a/_tmp/d.csv");

    assertThat(list(at("in/"), false)).containsExactly("a.csv", "a/z.csv", "a0.csv", "b.csv");
    assertThat(list(at("in"), false)).containsExactly("a.csv", "a/z.csv", "a0.csv", "b.csv");
    assertThat(list(at("in/"), true))
        .containsExactly(
            ".staging/c.csv", "_SUCCESS", "a.csv", "a/_tmp/d.csv", "a/z.csv", "a0.csv", "b.csv");
    assertThat(list(at("in/.staging/"), false)).containsExactly("c.csv");
  }

  @Test
  void listsByWildcards() throws IOException {
    putAll("d=01/a.csv", "d=01/a.txt", "d=01/_SUCCESS", "d=02/b.csv", "e=01/c.csv");

    assertThat(list(at("d=*/*.csv"), false)).containsExactly("d=01/a.csv", "d=02/b.csv");
    assertThat(list(at("d=01/a.???"), false)).containsExactly("a.csv", "a.txt");
    assertThat(list(at("?=01/"), false)).containsExactly("d=01/a.csv", "d=01/a.txt", "e=01/c.csv");
    assertThat(list(at("*/_SUCCESS"), false)).containsExactly("d=01/_SUCCESS");
    assertThat(list(at("*/*.json"), false)).isEmpty();
    assertThat(list(at("none/*"), false)).isEmpty();
  }

  @Test
  void givesTheChildrenOfAFolder() throws IOException {
    putAll("in/a.csv", "in/.b", "in/d/c.csv");
    Store store = at("in").store();

    assertThat(store.children(at("in").path()))
        .extracting(child -> child.name() + (child.isFolder() ? "/" : ":" + child.size()))
        .containsExactlyInAnyOrder("a.csv:8", ".b:5", "d/");
    assertThat(store.children(at("none").path())).isEmpty();
    assertThat(store.children(at("in/a.csv").path())).isEmpty();
    assertThat(stat(at("in/d")).orElseThrow().isFolder()).isTrue();
  }

  @Test
  void keepsOddNamesExactly() throws IOException {
    Location odd = at("").child("目 录+");
    for (String name : ODD_NAMES) {
      write(odd.child(name), name);
      assertThat(get("目 录+/" + name)).asString(UTF_8).isEqualTo(name);
    }

    assertThat(list(odd, false)).isEqualTo(ODD_NAMES);
    try (Stream<Entry> files = odd.store().list(odd.path(), ListingFilter.ALL)) {
      for (Entry file : files.toList()) {
        assertThat(read(file, 0, Store.TO_END)).asString(UTF_8).isEqualTo(file.name());
        assertThat(list(odd.child(file.name()), false)).containsExactly(file.name());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 65_536, 1_200_003})
  void showsAFileOnlyOnCommit(int size) throws IOException {
    byte[] bytes = randomBytes(size);
    Random random = new Random(size);

    try (Upload upload = create(at("new/er/a.bin"), Options.CREATE)) {
      for (int done = 0; done < size; ) {
        upload.out().write(bytes[done++]);
        int count = Math.min(size - done, random.nextInt(200_000));
        upload.out().write(bytes, done, count);
        done += count;
      }
      upload.out().close();
      upload.finish();
      assertThat(files()).allMatch(name -> TemporaryName.isTemporary(name.replace("new/er/", "")));
      upload.commit();
    }

    assertThat(files()).containsExactly("new/er/a.bin");
    assertThat(get("new/er/a.bin")).isEqualTo(bytes);
  }

  @Test
  void leavesOnlyTheOldFileWithoutACommit() throws IOException {
    putAll("a.csv");

    for (int size : new int[] {0, 10, 700_000, 1_200_000}) {
      try (Upload upload = create(at("a.csv"), Options.REPLACE)) {
        upload.out().write(randomBytes(size));
        if (size != 700_000) {
          upload.finish();
        }
      }
      assertThat(files()).containsExactly("a.csv");
    }
    assertThat(get("a.csv")).asString().isEqualTo("a.csv");
  }

  @Test
  void cleansUpAfterStop() throws Exception {
    try (Upload upload = create(at("a.csv"), Options.REPLACE)) {
      upload.out().write(randomBytes(700_000));
      session.cancellation.cancel();
    }
    session.close();

    Session.await(() -> Assertions.catchThrowable(() -> assertThat(files()).isEmpty()) == null);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void replacesOnlyWhenTold(boolean inPlace) throws IOException {
    putAll("a.csv");
    Options keep = inPlace ? Options.CREATE.inPlace() : Options.CREATE;

    assertThatThrownBy(() -> write(at("a.csv"), new byte[2], keep))
        .isInstanceOf(FileAlreadyExistsException.class)
        .hasMessageContaining("a.csv");
    assertThat(get("a.csv")).asString().isEqualTo("a.csv");

    write(at("a.csv"), new byte[] {1, 2}, inPlace ? Options.REPLACE.inPlace() : Options.REPLACE);
    write(at("b.csv"), new byte[] {3}, keep);
    assertThat(get("a.csv")).containsExactly(1, 2);
    assertThat(files()).containsExactlyInAnyOrder("a.csv", "b.csv");
  }

  @Test
  void keepsAFileThatAppearedDuringTheUpload() throws IOException {
    try (Upload upload = create(at("a.csv"), Options.CREATE)) {
      upload.out().write(1);
      putAll("a.csv");
      assertThatThrownBy(upload::commit).isInstanceOf(FileAlreadyExistsException.class);
    }

    assertThat(files()).containsExactly("a.csv");
    assertThat(get("a.csv")).asString().isEqualTo("a.csv");
  }

  @Test
  void removesAnUncommittedFileThatWasWrittenInPlace() throws IOException {
    try (Upload upload = create(at("a.csv"), Options.CREATE.inPlace())) {
      upload.out().write(randomBytes(400_000));
    }

    assertThat(files()).isEmpty();
  }

  @Test
  void neverTakesAFolderForAFile() throws IOException {
    putAll("d/a.csv");
    Location taken = at(hasRealFolders() ? "d" : "d/");

    assertThatThrownBy(() -> write(taken, "x")).isInstanceOf(IOException.class);
    assertThatThrownBy(() -> write(taken, new byte[1], Options.REPLACE.inPlace()))
        .isInstanceOf(IOException.class);
    assertThatThrownBy(() -> taken.store().delete(taken.path()))
        .hasMessageContaining("is a folder");
    assertThat(files()).containsExactly("d/a.csv");
  }

  @Test
  void deletesOneFileByItsExactName() throws IOException {
    putAll("a.csv", "a.csv.md5");
    Location file = at("a.csv");

    file.store().delete(file.path());
    file.store().delete(file.path());

    assertThat(files()).containsExactly("a.csv.md5");
  }

  @Test
  void keepsANoteWithItsVersionOfTheFile() throws IOException {
    Store store = at("a.csv").store();

    write(at("a.csv"), new byte[1], Options.REPLACE.withNote("size=12 gzip"));
    assertThat(store.note(stat(at("a.csv")).orElseThrow()))
        .isEqualTo(keepsNotes() ? Optional.of("size=12 gzip") : Optional.empty());

    write(at("a.csv"), "plain");
    assertThat(store.note(stat(at("a.csv")).orElseThrow())).isEmpty();
  }

  @Test
  void writesAndReadsFromManyThreads() throws Exception {
    Location parent = at("new");
    List<Callable<Boolean>> copies = new ArrayList<>();
    for (int i = 0; i < 16; i++) {
      Location file = parent.child("d" + i % 2 + "/" + i);
      byte[] bytes = randomBytes(10_000 + i);
      copies.add(() -> {
        write(file, bytes, Options.CREATE);
        return Arrays.equals(read(file), bytes);
      });
    }
    ExecutorService threads = Executors.newFixedThreadPool(8);
    try {
      for (Future<Boolean> same : threads.invokeAll(copies)) {
        assertThat(same.get()).isTrue();
      }
    } finally {
      threads.shutdown();
    }
    assertThat(files()).hasSize(16);
  }
}
