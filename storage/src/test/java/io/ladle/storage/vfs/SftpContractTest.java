package io.ladle.storage.vfs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.fixtures.Scratch;
import io.ladle.storage.ChangedException;
import io.ladle.storage.Content;
import io.ladle.storage.Entry;
import io.ladle.storage.ListingFilter;
import io.ladle.storage.Location;
import io.ladle.storage.Store;
import io.ladle.storage.Upload;
import io.ladle.storage.Vfs;
import io.ladle.storage.contract.Session;
import io.ladle.storage.contract.StoreContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.vfs2.FileObject;
import org.apache.commons.vfs2.FileSystemOptions;
import org.apache.commons.vfs2.impl.StandardFileSystemManager;
import org.apache.commons.vfs2.provider.sftp.SftpFileSystemConfigBuilder;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.keyprovider.SimpleGeneratorHostKeyProvider;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The VFS store, through Commons VFS to a real SFTP server. */
class SftpContractTest extends StoreContract {
  private static final String PASSWORD = "s3cr/et@pw";

  @TempDir static Path home;
  @TempDir static Path noKeys;
  private static SshServer server;
  private static StandardFileSystemManager manager;

  @BeforeAll
  static void startServer() throws IOException {
    server = SshServer.setUpDefaultServer();
    server.setHost("127.0.0.1");
    server.setKeyPairProvider(new SimpleGeneratorHostKeyProvider());
    server.setPasswordAuthenticator((user, password, connection) -> password.equals(PASSWORD));
    server.setSubsystemFactories(List.of(new SftpSubsystemFactory()));
    server.setFileSystemFactory(new VirtualFileSystemFactory(home));
    server.start();
    // Keeps the client away from the keys of whoever runs the tests.
    System.setProperty("vfs.sftp.sshdir", noKeys.toString());
    manager = new StandardFileSystemManager();
    manager.init();
  }

  @AfterAll
  static void stopServer() throws IOException {
    manager.close();
    server.stop(true);
  }

  @Override
  protected Vfs vfs() {
    FileSystemOptions options = new FileSystemOptions();
    SftpFileSystemConfigBuilder.getInstance().setDisableDetectExecChannel(options, true);
    return new Vfs() {
      @Override
      public boolean hasScheme(String scheme) {
        return manager.hasProvider(scheme);
      }

      @Override
      public FileObject resolve(String uri) throws IOException {
        return manager.resolveFile(uri, options);
      }
    };
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void keepsPermissionsOfReplacedFile() throws IOException {
    String name = "a.csv";
    put(name, new byte[0]);
    Path file = root().resolve(name);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
    Map<String, Object> expected = Files.readAttributes(file, "unix:mode,uid,gid");

    try (Upload upload = Session.create(at(name), Upload.Options.REPLACE);
        Stream<Path> files = Files.list(root())) {
      Path temporary =
          files.filter(path -> path.toString().endsWith(".tmp")).findAny().orElseThrow();
      assertThat(Files.readAttributes(temporary, "unix:mode,uid,gid")).isEqualTo(expected);
      upload.out().write("new".getBytes(UTF_8));
      upload.commit();
    }

    assertThat(file).hasContent("new");
    assertThat(Files.readAttributes(file, "unix:mode,uid,gid")).isEqualTo(expected);
  }

  private String url(String password, String name) {
    return "sftp://etl:" + password + "@127.0.0.1:" + server.getPort() + "/" + folder + "/" + name;
  }

  private Path root() throws IOException {
    return Files.createDirectories(home.resolve(folder));
  }

  @Override
  protected Location at(String name) throws IOException {
    return session.at(url(PASSWORD, name), null);
  }

  @Override
  protected void put(String name, byte[] content) throws IOException {
    Files.createDirectories(root().resolve(name).getParent());
    Files.write(root().resolve(name), content);
  }

  @Override
  protected byte[] get(String name) throws IOException {
    return Files.readAllBytes(root().resolve(name));
  }

  @Override
  protected List<String> files() throws IOException {
    return filesBelow(root());
  }

  @Override
  protected boolean keepsNotes() {
    return false;
  }

  @Test
  void masksThePassword() throws IOException {
    assertThat(given("a.csv", new byte[1])).hasToString(url("***", "a.csv"));
    assertThat(Session.stat(session.at(url("s3cr%2Fet%40pw", "a%2Ecsv"), null))).isPresent();
    assertThatThrownBy(() -> Session.stat(session.at(url("wr0ng/one", "a.csv"), null)))
        .hasMessageContainingAll(url("***", "a.csv"), "Auth fail")
        .hasMessageNotContaining("wr0ng")
        .hasNoCause();
  }

  @Test
  void reportsModificationTime() throws IOException {
    Instant modified = Instant.parse("2026-03-04T05:06:07Z");
    put("a.csv", new byte[3]);
    Files.setLastModifiedTime(root().resolve("a.csv"), FileTime.from(modified));
    Location directory = at("");
    Entry listed =
        directory.store().list(directory.path(), ListingFilter.ALL).findAny().orElseThrow();

    assertThat(listed.getLastModified()).isEqualTo(modified);
    try (Content content = listed.store().open(listed.withLastModified(null), 0, Store.TO_END)) {
      assertThat(content.entry().getLastModified()).isEqualTo(modified);
      assertThat(content.entry().version()).isEqualTo("3@1772600767000");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {900_000, 1_000_000})
  void rejectsFileOverwrittenDuringRead(int readLength) throws IOException {
    put("a.bin", new byte[1_000_000]);
    Path path = Files.setLastModifiedTime(root().resolve("a.bin"), FileTime.fromMillis(0));
    Entry file = Session.stat(at("a.bin")).orElseThrow();

    assertThatThrownBy(
            () -> {
              try (Content content = file.store().open(file, 0, Store.TO_END)) {
                Files.write(path, Session.randomBytes(1_000_000), StandardOpenOption.WRITE);
                content.readNBytes(readLength);
              }
            })
        .isInstanceOf(ChangedException.class);
  }

  @Test
  void rejectsDirectoryRemovedDuringListing() throws IOException {
    put("a/1.csv", new byte[1]);
    put("b/2.csv", new byte[1]);
    Location directory = at("");
    Iterator<Entry> files = directory.store().list(directory.path(), ListingFilter.ALL).iterator();
    assertThat(files.next().relativePath()).isEqualTo("a/1.csv");
    Scratch.delete(root().resolve("b"));

    assertThatThrownBy(files::hasNext).hasMessageContaining("/b: the directory was removed");
  }

  @Test
  void listsDanglingLinkAndFailsToOpenIt() throws IOException {
    Files.createSymbolicLink(root().resolve("a.csv"), Path.of("gone.csv"));
    Location directory = at("");
    Entry link =
        directory.store().list(directory.path(), ListingFilter.ALL).findAny().orElseThrow();

    assertThatThrownBy(() -> Session.read(link.found(Entry.UNKNOWN_SIZE, null), 0, Store.TO_END))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("a.csv");
  }

  @Test
  void findsSubdirectoriesAndCanonicalPath() throws IOException {
    put("t/_delta_log/0.json", new byte[1]);
    put("t/metadata", new byte[1]);
    Location table = at("t/");

    assertThat(
            table
                .store()
                .findSubdirectories(table.path(), List.of(".hoodie", "_delta_log", "metadata")))
        .containsExactly("_delta_log");
    assertThat(table.store().getCanonicalPath(table.path() + "./_delta_log/../"))
        .isEqualTo(table.path());
  }

  @Test
  void readsInsideAnArchive() throws IOException {
    try (ZipOutputStream zip =
        new ZipOutputStream(Files.newOutputStream(root().resolve("a.zip")))) {
      zip.putNextEntry(new ZipEntry("d/a.csv"));
      zip.write("abcdef".getBytes(UTF_8));
    }
    String archive = "zip:" + root().resolve("a.zip").toUri() + "!/";

    assertThat(Session.list(session.at(archive + "*/*.csv", null), false))
        .containsExactly("d/a.csv");
    Entry member = Session.stat(session.at(archive + "d/a.csv", null)).orElseThrow();
    assertThat(Session.read(member, 2, 3)).asString().isEqualTo("cde");
  }

  @Test
  void refusesASchemeThatTheHostLacks() {
    assertThatThrownBy(() -> session.at("gopher://host/a", null)).hasMessageContaining("gopher:");
  }

  @ParameterizedTest
  @ValueSource(strings = {"top@secret/word", "top/x@secret/word", "22/secret", "top@x@secret/"})
  void refusesAPasswordThatCouldBeAHostWithoutShowingIt(String password) {
    assertThatThrownBy(() -> session.at(url(password, "a.csv"), null))
        .hasMessageContainingAll("%40", "%2F")
        .hasMessageNotContaining("secret");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/secret", "top@secret", "top/secret", "a:b/c@secret", "12secret/"})
  void masksAllOfARawPassword(String password) throws IOException {
    assertThat(session.at(url(password, "a.csv"), null)).hasToString(url("***", "a.csv"));
  }

  @Test
  void anAtInAPathStaysEscapedBehindAPassword() throws IOException {
    put("a@b.csv", new byte[1]);

    assertThat(Session.stat(at("a%40b.csv")).orElseThrow()).hasToString(url("***", "a%40b.csv"));
    assertThat(session.at("sftp://etl@127.0.0.1/a@b.csv", null))
        .hasToString("sftp://etl@127.0.0.1/a@b.csv");
  }
}
