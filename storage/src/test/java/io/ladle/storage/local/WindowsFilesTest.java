package io.ladle.storage.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import io.ladle.settings.LadleException;
import io.ladle.storage.Entry;
import io.ladle.storage.ListingFilter;
import io.ladle.storage.Location;
import io.ladle.storage.NameRules;
import io.ladle.storage.Stores;
import io.ladle.storage.Upload;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.UserPrincipal;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Windows' spelling of paths, on an in-memory file system with its rules. */
class WindowsFilesTest {
  @AutoClose
  private final FileSystem windows =
      Jimfs.newFileSystem(
          Configuration.windows().toBuilder()
              .setRoots("C:\\", "D:\\", "\\\\server\\share\\")
              .setWorkingDirectory("C:\\pdi")
              .setAttributeViews("basic", "user", "acl")
              .build());

  private final LocalStore store = new LocalStore(windows, NameRules.WINDOWS);

  private void write(Location file, String text, Upload.Options options) throws IOException {
    try (Upload upload = store.create(file.path(), options)) {
      upload.out().write(text.getBytes(UTF_8));
      upload.commit();
    }
  }

  @Test
  void keepsOwnerAndAclOfReplacedFile() throws IOException {
    Path file = Files.writeString(windows.getPath("D:\\a.csv"), "old");
    UserPrincipal owner = windows.getUserPrincipalLookupService().lookupPrincipalByName("ann");
    List<AclEntry> acl =
        List.of(
            AclEntry.newBuilder()
                .setType(AclEntryType.ALLOW)
                .setPrincipal(owner)
                .setPermissions(AclEntryPermission.READ_DATA)
                .build());
    Files.setOwner(file, owner);
    Files.setAttribute(file, "acl:acl", acl);

    write(store.place("D:\\a.csv"), "new", Upload.Options.REPLACE);

    assertThat(Files.readString(file)).isEqualTo("new");
    assertThat(Files.getOwner(file)).isEqualTo(owner);
    assertThat(Files.getAttribute(file, "acl:acl")).isEqualTo(acl);
  }

  @ParameterizedTest
  @CsvSource({
    "D:\\in\\报表, D:\\in\\报表",
    "D:/in\\mixed/, D:\\in\\mixed",
    "D:\\, D:",
    "relative\\in, C:\\pdi\\relative\\in",
    "file:///D:/my%20jobs/in, D:\\my jobs\\in",
    "file://D:/jobs\\in, D:\\jobs\\in",
    "\\\\server\\share\\in, \\\\server\\share\\in",
    "file://server/share/in, \\\\server\\share\\in",
    "file://///server/share/in, \\\\server\\share\\in"
  })
  void aFolderCanBeSpelledInManyWays(String spelled, String folder) throws IOException {
    Location file = store.place(spelled).child("sub/a.csv");
    write(file, "text", Upload.Options.CREATE);
    assertThat(file).hasToString(folder + "\\sub\\a.csv");
    assertThat(Files.readString(windows.getPath(folder + "\\sub\\a.csv"))).isEqualTo("text");
  }

  @Test
  void patternsMatchInAnyLetterCaseAndGivePathsWithSlashes() throws IOException {
    for (String name : List.of("2027-01/a.csv", "2027-02/B.CSV", "2027-02/c.txt")) {
      write(store.place("D:\\in").child(name), name, Upload.Options.CREATE);
    }
    try (Stream<Entry> found =
        store.list(store.place("D:\\in\\2027-*\\*.csv").path(), ListingFilter.ALL)) {
      assertThat(found.map(Entry::relativePath)).containsExactly("2027-01/a.csv", "2027-02/B.CSV");
    }
  }

  @Test
  void aNameInAnotherLetterCaseIsTheSameFile() throws IOException {
    write(store.place("D:\\a.csv"), "old", Upload.Options.CREATE);
    assertThatThrownBy(() -> write(store.place("D:\\A.CSV"), "new", Upload.Options.CREATE))
        .isInstanceOf(FileAlreadyExistsException.class);
    assertThat(store.children("D:/")).extracting(Entry::name).containsExactly("a.csv");
  }

  @Test
  void aCharacterThatWindowsReservesIsNamed() {
    assertThatThrownBy(() -> store.place("D:\\in\\12:00"))
        .isInstanceOf(LadleException.class)
        .hasMessageContaining("12:00");
  }

  @Test
  void aDriveIsNotAScheme() {
    assertThat(Stores.schemeOf("D:/in")).isEmpty();
  }
}
