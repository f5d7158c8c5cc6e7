package io.ladle.storage.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ladle.settings.LadleException;
import io.ladle.storage.Spool;
import io.ladle.storage.TemporaryName;
import io.ladle.storage.Upload;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.UserDefinedFileAttributeView;
import org.jspecify.annotations.Nullable;

/** A local file being written. Its data is on disk before the rename, and its name after it. */
final class LocalUpload implements Upload {
  private final Path target;
  private final Options options;
  private final @Nullable LocalPermissions previousPermissions;
  private final FileChannel channel;
  private final DirectorySync directorySync;
  private Path written;
  private long kept;
  private boolean finished;
  private boolean stays;

  private LocalUpload(
      Path target,
      Path written,
      Options options,
      @Nullable LocalPermissions previousPermissions,
      boolean resumed)
      throws IOException {
    this.target = target;
    this.written = written;
    this.options = options;
    this.previousPermissions = previousPermissions;
    this.channel =
        PartialFiles.hold(
            written,
            resumed ? StandardOpenOption.WRITE : StandardOpenOption.CREATE_NEW,
            previousPermissions == null
                ? new FileAttribute<?>[0]
                : previousPermissions.getInitialAttributes());
    this.directorySync = new DirectorySync(requireNonNull(target.getParent()));
  }

  static LocalUpload start(LocalPaths paths, Path target, Options options) throws IOException {
    createDirectories(requireNonNull(target.getParent()));
    if (!options.usesTemporaryFile()) {
      // This file may be a marker, which must not reach the disk before the files that it covers.
      DirectorySync.forceModifiedDirectories();
    }
    LocalPermissions previous =
        options.replaces() ? LocalPermissions.readPermissions(target) : null;
    if (!options.usesTemporaryFile() && previous == null) {
      if (options.replaces() && !Files.isDirectory(target)) {
        Files.deleteIfExists(target);
      }
      return new LocalUpload(target, target, options, null, false);
    }
    String name = paths.nameOf(target);
    String identity = options.identity().orElse("");
    Path written = paths.sibling(target, TemporaryName.random(name, identity));
    boolean resumed = takeOver(paths, TemporaryName.prefix(name, identity), options, written);
    LocalUpload upload = new LocalUpload(target, written, options, previous, resumed);
    try {
      upload.prepareFile(resumed);
      return upload;
    } catch (IOException | RuntimeException e) {
      upload.close();
      throw e;
    }
  }

  private void prepareFile(boolean resumed) throws IOException {
    if (previousPermissions != null) {
      previousPermissions.applyTo(written);
    }
    if (resumed) {
      kept = channel.size();
      channel.position(kept);
    }
    if (!options.usesTemporaryFile()) {
      // The temporary name was needed only while the permissions were copied.
      Files.move(written, target, StandardCopyOption.ATOMIC_MOVE);
      PartialFiles.release(written);
      written = target;
    }
  }

  private static void createDirectories(Path directory) throws IOException {
    Path existing = directory;
    while (existing.getParent() != null && !Files.isDirectory(existing)) {
      existing = requireNonNull(existing.getParent());
    }
    if (existing.equals(directory)) {
      return;
    }
    try {
      Files.createDirectories(directory);
    } catch (FileAlreadyExistsException e) {
      throw new IOException(e.getFile() + " is a file, so it cannot be the output directory", e);
    }
    for (Path created = directory; !created.equals(existing); ) {
      created = requireNonNull(created.getParent());
      DirectorySync.forceDirectory(created);
    }
  }

  /** Renames what an earlier run left of the same content. Of two runs that try, one wins. */
  private static boolean takeOver(LocalPaths paths, String prefix, Options options, Path written)
      throws IOException {
    for (String staleName : options.getStaleNames()) {
      Path partial = paths.sibling(written, staleName);
      if (staleName.startsWith(prefix) && PartialFiles.isAbandoned(partial)) {
        try {
          Files.move(partial, written, StandardCopyOption.ATOMIC_MOVE);
          return true;
        } catch (NoSuchFileException takenByAnother) {
          return false;
        }
      }
    }
    return false;
  }

  @Override
  public OutputStream out() {
    return new FilterOutputStream(Channels.newOutputStream(channel)) {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        try {
          out.write(bytes, offset, length);
        } catch (IOException failure) {
          throw createWriteException(failure);
        }
      }

      @Override
      public void close() {}
    };
  }

  private IOException createWriteException(IOException cause) {
    return new IOException(target + " cannot be written: " + LadleException.describe(cause), cause);
  }

  @Override
  public long kept() {
    return kept;
  }

  @Override
  public InputStream readKept() {
    return Spool.read(channel, 0, kept);
  }

  @Override
  public void suspend() {
    stays = options.identity().isPresent();
  }

  @Override
  public void finish() throws IOException {
    if (!finished) {
      // After a failure the channel is closed, so that a second call fails too.
      try (channel) {
        channel.force(true);
      } catch (IOException e) {
        throw createWriteException(e);
      }
      finished = true;
    }
  }

  @Override
  public void commit() throws IOException {
    finish();
    options.note().ifPresent(this::keepNote);
    if (previousPermissions != null) {
      previousPermissions.applyOwnerMode(written);
    }
    try {
      if (options.replaces()) {
        Files.move(written, target, StandardCopyOption.ATOMIC_MOVE);
      } else {
        Files.move(written, target);
      }
    } catch (NoSuchFileException vanished) {
      throw Upload.removed(target, vanished);
    } catch (FileSystemException failure) {
      throw Files.isDirectory(target) ? new IOException(target + " is a folder", failure) : failure;
    }
    stays = true;
    directorySync.markModified();
    directorySync.unregisterUpload();
  }

  private void keepNote(String note) {
    try {
      Files.getFileAttributeView(written, UserDefinedFileAttributeView.class)
          .write(LocalStore.NOTE_ATTRIBUTE, UTF_8.encode(note));
    } catch (IOException unsupported) {
      // Some file systems keep no attributes. A file without its note is only written again.
    }
  }

  @Override
  public void close() throws IOException {
    try (channel) {
      if (!stays) {
        Files.deleteIfExists(written);
      }
    } finally {
      PartialFiles.release(written);
      directorySync.unregisterUpload();
    }
  }
}
