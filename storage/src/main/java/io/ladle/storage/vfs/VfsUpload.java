package io.ladle.storage.vfs;

import io.ladle.storage.TemporaryName;
import io.ladle.storage.remote.StreamUpload;
import io.ladle.storage.remote.Workers;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import org.apache.commons.vfs2.FileObject;
import org.jspecify.annotations.Nullable;

/** A file being written through the host's VFS. */
final class VfsUpload extends StreamUpload {
  private final VfsStore store;
  private final Workers workers;
  private final String folder;
  private final String target;
  private final String written;
  private final Options options;
  private volatile boolean created;

  VfsUpload(VfsStore store, Workers workers, String path, Options options) {
    super(workers, store.url(path));
    this.store = store;
    this.workers = workers;
    this.options = options;
    target = path;
    folder = path.substring(0, path.lastIndexOf('/') + 1);
    written = options.usesTemporaryFile() ? temporaryPath(folder, path) : path;
  }

  private static String temporaryPath(String folder, String path) {
    return folder + TemporaryName.random(path.substring(folder.length()));
  }

  @Override
  protected OutputStream create() throws IOException {
    return store.exclusively(folder, this::open);
  }

  private OutputStream open() throws IOException {
    store.resolve(folder).createFolder();
    FileObject file = options.usesTemporaryFile() ? store.resolve(written) : replaceable();
    OutputStream out = file.getContent().getOutputStream();
    created = true;
    if (options.usesTemporaryFile() && options.replaces()) {
      try {
        SftpPermissions.copyPermissions(store.resolve(target), file);
      } catch (IOException | RuntimeException e) {
        out.close();
        throw e;
      }
    }
    return out;
  }

  /** The target, unless what is there must stay. */
  private FileObject replaceable() throws IOException {
    FileObject file = store.resolve(target);
    if (file.isFolder()) {
      throw new FileSystemException(store.url(target), null, "is a folder");
    }
    if (file.exists() && !options.replaces()) {
      throw new FileAlreadyExistsException(store.url(target));
    }
    return file;
  }

  @Override
  protected void publish() throws IOException {
    if (options.usesTemporaryFile()) {
      store.exclusively(folder, Workers.doing(this::rename));
    }
  }

  private void rename() throws IOException {
    FileObject file = replaceable();
    if (!file.exists()) {
      store.resolve(written).moveTo(file);
      return;
    }
    // The VFS would delete the old file before it knows that the new one can be renamed.
    String aside = temporaryPath(folder, target);
    file.moveTo(store.resolve(aside));
    try {
      store.resolve(written).moveTo(store.resolve(target));
    } catch (IOException failure) {
      store.resolve(aside).moveTo(store.resolve(target));
      throw failure;
    }
    store.resolve(aside).delete();
  }

  @Override
  protected void discard(@Nullable OutputStream open) throws IOException {
    try {
      if (open != null) {
        open.close();
      }
    } finally {
      if (created) {
        store.exclusively(folder, () -> store.resolve(written).delete());
      }
    }
  }

  @Override
  public void close() {
    super.close();
    workers.release();
  }
}
