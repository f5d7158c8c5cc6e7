package io.ladle.storage.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Failures while the ACL of a local file is copied, or its directory is forced to disk. */
@EnabledOnOs(OS.LINUX)
class LocalCommitTest {
  @TempDir Path directory;

  @Test
  void grantsNoGroupAccessIfAclCannotBeCopied() throws IOException {
    Path oldFile = Files.createFile(directory.resolve("old"));
    Files.setPosixFilePermissions(oldFile, PosixFilePermissions.fromString("rwxr-----"));
    LocalPermissions permissions = LocalPermissions.readPermissions(oldFile);
    Path newFile = Files.createFile(directory.resolve("new"), permissions.getInitialAttributes());
    Files.delete(oldFile);

    permissions.applyTo(newFile);

    assertThat(Files.getPosixFilePermissions(newFile))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
  }

  @Test
  void reportsFailureToForceDirectory() throws IOException {
    assumeTrue(
        Set.of("ext4", "xfs", "btrfs", "overlay").contains(Files.getFileStore(directory).type()));

    // FileChannel.force fails on an interrupted thread.
    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(() -> DirectorySync.forceDirectory(directory))
          .hasMessageStartingWith("Cannot force the directory " + directory + " to disk");
    } finally {
      Thread.interrupted();
    }
  }

  @Test
  void acceptsFileSystemThatCannotForceDirectories() {
    assertThatCode(() -> DirectorySync.forceDirectory(Path.of("/proc"))).doesNotThrowAnyException();
  }
}
