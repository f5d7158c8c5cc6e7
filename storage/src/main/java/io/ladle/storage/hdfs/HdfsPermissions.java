package io.ladle.storage.hdfs;

import io.ladle.storage.FileModes;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.AclUtil;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;

/** The owner, group, mode and ACL of an HDFS file, for the file that replaces it. */
final class HdfsPermissions {
  private final FileStatus previous;
  private final int mode;

  /** Empty if the file has only a mode. */
  private final List<AclEntry> acl;

  private HdfsPermissions(FileStatus previous, List<AclEntry> acl) {
    this.previous = previous;
    this.mode = previous.getPermission().toShort() & FileModes.PERMISSION_BITS;
    this.acl = acl;
  }

  /** Returns null if {@code path} is not a file. */
  static @Nullable HdfsPermissions readPermissions(FileSystem fileSystem, Path path)
      throws IOException {
    Optional<FileStatus> status = HdfsStore.statusOf(fileSystem, path).filter(FileStatus::isFile);
    if (status.isEmpty()) {
      return null;
    }
    return new HdfsPermissions(
        status.get(),
        status.get().hasAcl()
            ? AclUtil.getAclFromPermAndEntries(
                status.get().getPermission(), fileSystem.getAclStatus(path).getEntries())
            : List.of());
  }

  /** Returns a mode for the new file that is safe with any group and any inherited ACL. */
  FsPermission getInitialPermission() {
    int safeBits = acl.isEmpty() ? FileModes.restrictToAnyGroup(mode) : 0;
    return new FsPermission((short) (safeBits | FileModes.OWNER_READ_WRITE));
  }

  /** Sets what the user may set, with one call for each difference. */
  void applyTo(FileSystem fileSystem, Path file) throws IOException {
    FileStatus actual = fileSystem.getFileStatus(file);
    boolean hasGroup =
        actual.getGroup().equals(previous.getGroup())
            || trySetOwner(fileSystem, file, null, previous.getGroup());
    if (hasGroup && !acl.isEmpty()) {
      fileSystem.setAcl(file, acl);
    } else if (acl.isEmpty()) {
      FsPermission expected =
          new FsPermission((short) (hasGroup ? mode : FileModes.restrictToAnyGroup(mode)));
      if (actual.hasAcl()) {
        fileSystem.removeAcl(file);
      }
      if (actual.hasAcl() || actual.getPermission().toShort() != expected.toShort()) {
        fileSystem.setPermission(file, expected);
      }
    }
    if (!actual.getOwner().equals(previous.getOwner())) {
      trySetOwner(fileSystem, file, previous.getOwner(), null);
    }
  }

  /** Only a superuser may change the owner, or choose a group without being a member. */
  private static boolean trySetOwner(
      FileSystem fileSystem, Path file, @Nullable String owner, @Nullable String group)
      throws IOException {
    try {
      fileSystem.setOwner(file, owner, group);
      return true;
    } catch (AccessControlException e) {
      return false;
    }
  }
}
