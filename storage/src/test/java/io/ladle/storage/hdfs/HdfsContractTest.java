package io.ladle.storage.hdfs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.fixtures.hdfs.TestHdfs;
import io.ladle.storage.ChangedException;
import io.ladle.storage.Content;
import io.ladle.storage.Entry;
import io.ladle.storage.Location;
import io.ladle.storage.Store;
import io.ladle.storage.TransientException;
import io.ladle.storage.Upload;
import io.ladle.storage.contract.Session;
import io.ladle.storage.contract.StoreContract;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HdfsContractTest extends StoreContract {
  protected TestHdfs hdfs;

  protected String root() {
    return hdfs.url();
  }

  @BeforeEach
  void startCluster() throws IOException {
    hdfs = TestHdfs.shared();
  }

  private String path(String name) {
    return "/" + folder + "/" + name;
  }

  @Override
  protected Location at(String name) throws IOException {
    return session.at(root() + path(name), null);
  }

  @Override
  protected void put(String name, byte[] content) throws IOException {
    hdfs.put(path(name), content);
  }

  @Override
  protected byte[] get(String name) throws IOException {
    return hdfs.get(path(name));
  }

  @Override
  protected List<String> files() throws IOException {
    return hdfs.list(path("")).stream().map(file -> file.substring(path("").length())).toList();
  }

  @Test
  void listsByHadoopsGlobs() throws IOException {
    putAll(
        "a/1.csv", "a/2.csv", "a/x.csv", "b/c/3.csv", "d/4.csv", "s*r.csv", "sr.csv", "un{closed");

    assertThat(Session.list(at("a/[0-9].csv"), false)).containsExactly("1.csv", "2.csv");
    assertThat(Session.list(at("a/[^0-9].csv"), false)).containsExactly("x.csv");
    assertThat(Session.list(at("{b,d}"), false)).containsExactly("b/c/3.csv", "d/4.csv");
    assertThat(Session.list(at("{d,b/c,b}/*"), false)).containsExactly("b/c/3.csv", "d/4.csv");
    assertThat(Session.list(at("s\\*r.csv"), false)).containsExactly("s*r.csv");
    assertThat(Session.list(at("un{closed"), false)).containsExactly("un{closed");
    assertThatThrownBy(() -> Session.list(at("a/{1,2"), false))
        .hasMessageContaining("not a valid pattern");
  }

  @Test
  void neverMixesAFileWithItsReplacement() throws IOException {
    Entry file = given("a.bin", Session.randomBytes(2_000_000));

    try (Content content = file.store().open(file, 0, Store.TO_END)) {
      hdfs.fileSystem().rename(TestHdfs.path(path("a.bin")), TestHdfs.path(path("old.bin")));
      put("a.bin", new byte[2_000_000]);
      assertThatThrownBy(content::readAllBytes).isInstanceOf(ChangedException.class);
    }
  }

  @Test
  void eachDataSourceKeepsItsUser() throws IOException {
    hdfs.fileSystem().mkdirs(TestHdfs.path(path("")));
    hdfs.fileSystem().setPermission(TestHdfs.path(path("")), new FsPermission((short) 0777));
    List<Upload> uploads = new ArrayList<>();
    for (String user : List.of("ana", "bo")) {
      hdfs.writeDataSource(dataSources, user, "default_fs", root(), "user", user);
      uploads.add(Session.create(session.at(path(user), user), Upload.Options.CREATE));
    }
    for (Upload upload : uploads) {
      try (upload) {
        upload.commit();
      }
    }
    Location byUrl = session.at(root().replace("//", "//cy:secret@") + path("cy"), null);
    Session.write(byUrl, "x");

    assertThat(byUrl).hasToString(root() + path("cy"));
    for (String user : List.of("ana", "bo", "cy")) {
      assertThat(hdfs.fileSystem().getFileStatus(TestHdfs.path(path(user))).getOwner())
          .isEqualTo(user);
    }
    assertThat(session.test("bo")).isEqualTo("Connected to " + root() + " as bo.");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 5_000_000})
  void noPermissionIsAnErrorThatNamesTheUser(int size) throws IOException {
    putAll("a.csv");
    hdfs.writeDataSource(dataSources, "guest", "default_fs", root(), "user", "guest");
    Location file = session.at(path("a.csv"), "guest");

    assertThatThrownBy(() -> Session.write(file, new byte[size], Upload.Options.REPLACE))
        .isInstanceOf(AccessDeniedException.class)
        .hasMessageContainingAll("a.csv", "Permission denied: user=guest");
    assertThat(get("a.csv")).asString().isEqualTo("a.csv");
  }

  @ParameterizedTest
  @CsvSource({"2, 1000000000000, NameSpace quota", "100, 1000, DiskSpace quota"})
  void aQuotaIsAnErrorThatIsNotTriedAgain(long names, long bytes, String words) throws IOException {
    putAll("a.csv");
    hdfs.fileSystem().setQuota(TestHdfs.path(path("")), names, bytes);

    assertThatThrownBy(() -> Session.write(at("a.csv"), new byte[400_000], Upload.Options.REPLACE))
        .isNotInstanceOf(TransientException.class)
        .hasMessageContainingAll("a.csv", words);
    assertThat(files()).containsExactly("a.csv");
    assertThat(get("a.csv")).asString().isEqualTo("a.csv");
  }

  @Test
  void aFileThatIsRemovedUnderTheWriterIsNotAMissingSource() throws IOException {
    try (Upload upload = Session.create(at("a.csv"), Upload.Options.REPLACE)) {
      upload.out().write(1);
      upload.finish();
      hdfs.fileSystem().delete(TestHdfs.path(path("")), true);

      assertThatThrownBy(upload::commit)
          .isInstanceOf(IOException.class)
          .isNotInstanceOf(NoSuchFileException.class);
    }
  }

  @Test
  void readsWhatAWriterHasFlushedSoFar() throws IOException {
    try (FSDataOutputStream out = hdfs.fileSystem().create(TestHdfs.path(path("open.log")))) {
      out.write(Session.randomBytes(1000));
      out.hflush();
      out.write(Session.randomBytes(1000));
      out.hflush();

      Entry file = Session.stat(session.at(hdfs.url() + path("open.log"), null)).orElseThrow();
      try (Content content = file.store().open(file, 0, Store.TO_END)) {
        assertThat(content.readAllBytes()).hasSize(2000);
        assertThat(content.entry().version()).isNull();
      }
    }
  }

  @Test
  void nothingLiesBelowAFile() throws IOException {
    putAll("a.csv");

    assertThat(Session.stat(at("a.csv/below"))).isEmpty();
    assertThatThrownBy(() -> Session.write(at("a.csv/below"), "x"))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("a.csv");
    assertThat(files()).containsExactly("a.csv");
  }

  @Test
  void neverReplacesAnEmptyFolder() throws IOException {
    hdfs.fileSystem().mkdirs(TestHdfs.path(path("d")));

    assertThatThrownBy(() -> Session.write(at("d"), "x")).isInstanceOf(IOException.class);

    assertThat(Session.stat(at("d")).orElseThrow().isFolder()).isTrue();
    assertThat(files()).isEmpty();
  }

  @Test
  void skipsAFileThatHadoopsShellIsStillCopying() throws IOException {
    putAll("a.csv", "b.csv._COPYING_");

    assertThat(Session.list(at(""), false)).containsExactly("a.csv");
    assertThat(Session.list(at("*._COPYING_"), false)).containsExactly("b.csv._COPYING_");
  }
}
