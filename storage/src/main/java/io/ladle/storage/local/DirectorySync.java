package io.ladle.storage.local;

import io.ladle.settings.LadleException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * Forces the names of committed files to disk. Overlapping uploads into one directory share one
 * call, made by the last of them, because files that commit in order would each wait for the disk.
 */
final class DirectorySync {
  private static final Map<Path, Integer> UPLOAD_COUNTS = new ConcurrentHashMap<>();
  private static final Set<Path> MODIFIED_DIRECTORIES = ConcurrentHashMap.newKeySet();

  /** Types that implement fsync for a directory. Java does not expose errno to identify others. */
  private static final Pattern SYNCABLE_FILE_SYSTEM =
      Pattern.compile("ext[234]|xfs|btrfs|zfs|f2fs|overlay|apfs|nfs4?");

  private final Path directory;
  private boolean registered = true;

  /** Registers an upload, which must call {@link #unregisterUpload}. */
  DirectorySync(Path directory) {
    this.directory = directory;
    UPLOAD_COUNTS.merge(directory, 1, Integer::sum);
  }

  void markModified() {
    MODIFIED_DIRECTORIES.add(directory);
  }

  /** Forces the directory if it is modified and has no other upload. Idempotent. */
  void unregisterUpload() throws IOException {
    if (registered) {
      registered = false;
      if (UPLOAD_COUNTS.compute(directory, (key, count) -> count > 1 ? count - 1 : null) == null) {
        forceIfModified(directory);
      }
    }
  }

  /** Forces every directory whose call is deferred, which may be to another job's upload. */
  static void forceModifiedDirectories() throws IOException {
    for (Path directory : MODIFIED_DIRECTORIES) {
      forceIfModified(directory);
    }
  }

  private static void forceIfModified(Path directory) throws IOException {
    if (MODIFIED_DIRECTORIES.remove(directory)) {
      forceDirectory(directory);
    }
  }

  static void forceDirectory(Path directory) throws IOException {
    FileChannel channel;
    try {
      channel = FileChannel.open(directory);
    } catch (IOException e) {
      // Windows cannot open a directory, nor can a user without read permission.
      return;
    }
    try (channel) {
      channel.force(true);
    } catch (IOException e) {
      if (supportsDirectorySync(directory)) {
        throw new IOException(
            "Cannot force the directory " + directory + " to disk: " + LadleException.describe(e),
            e);
      }
    }
  }

  private static boolean supportsDirectorySync(Path directory) {
    try {
      return SYNCABLE_FILE_SYSTEM.matcher(Files.getFileStore(directory).type()).matches();
    } catch (IOException e) {
      // A chroot may have no mount table.
      return false;
    }
  }
}
