package io.ladle.storage.local;

import io.ladle.storage.TemporaryName;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Tells the temporary files that are being written from those that a killed run left. A writer
 * holds a lock on its file, which the system drops when the process dies.
 */
final class PartialFiles {
  /** Closing any channel to a file drops the process's lock on it, so ours are never probed. */
  private static final Set<Path> OURS = ConcurrentHashMap.newKeySet();

  /** Past any real content, since Windows keeps readers out of a locked range. */
  private static final long LOCK_POSITION = Long.MAX_VALUE - 1;

  private PartialFiles() {}

  /** Opens a file and marks it as in use until {@link #release}. */
  static FileChannel hold(Path file, StandardOpenOption how, FileAttribute<?>... attributes)
      throws IOException {
    // Before the file exists, or another job of this JVM could take it for a leftover.
    OURS.add(file.getFileName());
    try {
      FileChannel channel =
          FileChannel.open(
              file, EnumSet.of(how, StandardOpenOption.READ, StandardOpenOption.WRITE), attributes);
      tryLock(channel);
      return channel;
    } catch (IOException failure) {
      release(file);
      throw failure;
    }
  }

  static void release(Path file) {
    OURS.remove(file.getFileName());
  }

  /** Ladle's temporary files in a folder that nobody is writing. */
  static List<Path> abandoned(Path folder) throws IOException {
    List<Path> abandoned = new ArrayList<>();
    if (Files.isDirectory(folder)) {
      try (DirectoryStream<Path> files =
          Files.newDirectoryStream(
              folder, file -> TemporaryName.isTemporary(file.getFileName().toString()))) {
        for (Path file : files) {
          if (isAbandoned(file)) {
            abandoned.add(file);
          }
        }
      }
    }
    return abandoned;
  }

  /** Whether the temporary file exists and no upload holds it. */
  static boolean isAbandoned(Path file) {
    if (OURS.contains(file.getFileName())) {
      return false;
    }
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS)) {
      return tryLock(channel);
    } catch (IOException goneOrNotOurs) {
      return false;
    }
  }

  private static boolean tryLock(FileChannel channel) {
    try {
      return channel.tryLock(LOCK_POSITION, 1, false) != null;
    } catch (OverlappingFileLockException heldInThisJvm) {
      return false;
    } catch (IOException noLocksHere) {
      // At worst a live writer then loses its file and reports that; it cannot be corrupted.
      return true;
    }
  }
}
