package io.ladle.storage.local;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;
import static java.nio.file.attribute.PosixFilePermission.OWNER_READ;
import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;
import static java.util.Objects.requireNonNull;

import io.ladle.storage.FileModes;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The owner, group, mode and ACL of a local file, for the file that replaces it. */
final class LocalPermissions {
  private static final boolean IS_LINUX = System.getProperty("os.name", "").equals("Linux");
  private static final String CP_COMMAND = "/bin/cp";

  private final Path source;
  private final Map<String, Object> attributes;
  private int mode;

  private LocalPermissions(Path source, Map<String, Object> attributes) {
    this.source = source;
    this.attributes = attributes;
  }

  /** Returns null if {@code source} is not a file, or its file system has no permissions. */
  static @Nullable LocalPermissions readPermissions(Path source) throws IOException {
    if (!Files.isRegularFile(source)) {
      return null;
    }
    try {
      if (source.getFileSystem().supportedFileAttributeViews().contains("unix")) {
        // Numeric ids, because resolving names may query a directory service for each file.
        return new LocalPermissions(
            source, Files.readAttributes(source, "unix:mode,permissions,uid,gid"));
      }
      return Files.getFileAttributeView(source, AclFileAttributeView.class) == null
          ? null
          : new LocalPermissions(source, Files.readAttributes(source, "acl:acl,owner"));
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  /** Returns attributes with which a new file is no more readable than the source in any group. */
  FileAttribute<?>[] getInitialAttributes() {
    if (!isPosix()) {
      return new FileAttribute<?>[0];
    }
    Set<PosixFilePermission> permissions = EnumSet.of(OWNER_READ, OWNER_WRITE);
    Set<?> sourcePermissions = (Set<?>) requireNonNull(attributes.get("permissions"));
    if (sourcePermissions.containsAll(Set.of(GROUP_READ, OTHERS_READ))) {
      sourcePermissions.forEach(permission -> permissions.add((PosixFilePermission) permission));
    }
    return new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(permissions)};
  }

  /**
   * Sets what this process may set, before the first write to {@code file}. The owner keeps read
   * and write access until {@link #applyOwnerMode}, so that a later run can resume or delete it.
   */
  void applyTo(Path file) throws IOException {
    if (!isPosix()) {
      trySetAttribute(file, "acl:acl", attributes.get("acl"));
      trySetAttribute(file, "acl:owner", attributes.get("owner"));
      return;
    }
    mode = (int) requireNonNull(attributes.get("mode")) & FileModes.PERMISSION_BITS;
    Map<String, Object> actual = Files.readAttributes(file, "unix:mode,uid,gid");
    if (!tryCopyId(file, "gid", actual)) {
      mode = FileModes.restrictToAnyGroup(mode);
    }
    if (mode != ((int) requireNonNull(actual.get("mode")) & FileModes.PERMISSION_BITS)) {
      // The group bits limit all ACL entries, so these add no access unless the group has more.
      if (mode != FileModes.restrictToAnyGroup(mode) && !tryCopyPosixAcl(file)) {
        mode = FileModes.restrictToAnyGroup(mode);
      }
      // NOFOLLOW_LINKS would open and close the file here, which releases the writer's lock.
      trySetAttribute(file, "unix:mode", mode | FileModes.OWNER_READ_WRITE);
    }
    tryCopyId(file, "uid", actual);
  }

  private boolean tryCopyId(Path file, String name, Map<String, Object> actual) throws IOException {
    return Objects.equals(attributes.get(name), actual.get(name))
        || trySetAttribute(file, "unix:" + name, attributes.get(name), NOFOLLOW_LINKS);
  }

  /** Removes the owner's access that the replaced file did not grant. */
  void applyOwnerMode(Path file) throws IOException {
    if (isPosix() && mode != (mode | FileModes.OWNER_READ_WRITE)) {
      trySetAttribute(file, "unix:mode", mode);
    }
  }

  private boolean isPosix() {
    return attributes.containsKey("mode");
  }

  /**
   * Java has no API for POSIX ACLs. Without the ACL, the mode would grant its mask to the file's
   * group, and to the entries that the file inherits from its directory. This starts a process, so
   * it is skipped for a world-readable file whose mode the umask or the default ACL gives anyway.
   *
   * @return false if GNU cp failed. Without GNU cp, as on Alpine, the source is assumed to have no
   *     ACL, since otherwise no file would keep its group access.
   */
  private boolean tryCopyPosixAcl(Path file) throws InterruptedIOException {
    return !IS_LINUX
        || !file.getFileSystem().equals(FileSystems.getDefault())
        || runCommand(
            CP_COMMAND,
            "--attributes-only",
            "--preserve=mode",
            "--",
            source.toString(),
            file.toString())
        || !runCommand(CP_COMMAND, "--version");
  }

  /** Returns whether the command could be started and exited with status 0. */
  private boolean runCommand(String... command) throws InterruptedIOException {
    try {
      return new ProcessBuilder(command)
              .redirectOutput(Redirect.DISCARD)
              .redirectError(Redirect.DISCARD)
              .start()
              .waitFor()
          == 0;
    } catch (IOException e) {
      return false;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while copying the ACL of " + source);
    }
  }

  /** Returns false if the process lacks the privilege, or the mount does not store the value. */
  private static boolean trySetAttribute(
      Path file, String name, @Nullable Object value, LinkOption... options) throws IOException {
    try {
      Files.setAttribute(file, name, value, options);
      return true;
    } catch (FileSystemException e) {
      return false;
    }
  }
}
