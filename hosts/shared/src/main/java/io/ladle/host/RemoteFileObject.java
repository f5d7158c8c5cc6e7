package io.ladle.host;

import io.ladle.pipeline.FileReference;
import io.ladle.pipeline.Run;
import io.ladle.storage.Entry;
import io.ladle.storage.Location;
import io.ladle.storage.Store;
import io.ladle.storage.Stores;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import org.apache.commons.vfs2.Capability;
import org.apache.commons.vfs2.FileName;
import org.apache.commons.vfs2.FileObject;
import org.apache.commons.vfs2.FileSystemException;
import org.apache.commons.vfs2.FileSystemManager;
import org.apache.commons.vfs2.FileType;
import org.apache.commons.vfs2.provider.AbstractFileName;
import org.apache.commons.vfs2.provider.AbstractFileObject;
import org.apache.commons.vfs2.provider.AbstractFileSystem;
import org.jspecify.annotations.Nullable;

/**
 * Lets the host's own entries read and delete a remote result file, through Ladle's stores. Hosts
 * do not close result files reliably, so each operation has its own connection.
 */
final class RemoteFileObject extends AbstractFileObject<AbstractFileSystem> {
  private static final int RETRIES = 3;
  private static final Duration TIMEOUT = Duration.ofSeconds(60);

  private final FileReference reference;
  private final Run run;
  private @Nullable Entry status;

  RemoteFileObject(
      AbstractFileName name, FileReference reference, FileSystemManager manager, Run run) {
    super(name, new DetachedFileSystem(name, manager));
    this.reference = reference;
    this.run = run;
  }

  @Override
  protected void doAttach() throws IOException {
    try (Stores stores = run.openStores(RETRIES, TIMEOUT)) {
      Location file = reference.locate(stores, null);
      status =
          stores
              .retry()
              .call(() -> file.store().stat(file.path()))
              .filter(entry -> !entry.isFolder())
              .orElse(null);
    }
  }

  @Override
  protected FileType doGetType() {
    return status == null ? FileType.IMAGINARY : FileType.FILE;
  }

  @Override
  protected long doGetContentSize() throws IOException {
    return requireStatus().size();
  }

  @Override
  protected long doGetLastModifiedTime() throws IOException {
    Instant lastModified = requireStatus().getLastModified();
    return lastModified == null ? 0 : lastModified.toEpochMilli();
  }

  @Override
  protected String[] doListChildren() {
    return new String[0];
  }

  @Override
  protected InputStream doGetInputStream(int bufferSize) throws IOException {
    Stores stores = run.openStores(RETRIES, TIMEOUT);
    try {
      Location file = reference.locate(stores, null);
      Entry entry =
          Entry.file(file.store(), file.path(), getName().getBaseName(), Entry.UNKNOWN_SIZE, null);
      return new FilterInputStream(stores.retry().open(entry, 0, Store.TO_END)) {
        @Override
        public void close() throws IOException {
          try (stores) {
            super.close();
          }
        }
      };
    } catch (IOException | RuntimeException e) {
      stores.close();
      throw e;
    }
  }

  @Override
  protected void doDelete() throws IOException {
    try (Stores stores = run.openStores(RETRIES, TIMEOUT)) {
      Location file = reference.locate(stores, null);
      stores
          .retry()
          .call(() -> {
            file.store().delete(file.path());
            return file;
          });
    }
    status = null;
  }

  private Entry requireStatus() throws NoSuchFileException {
    if (status == null) {
      throw new NoSuchFileException(reference.getLocation());
    }
    return status;
  }

  /** The file system of one file. It is not registered with the manager, and has no cache. */
  private static final class DetachedFileSystem extends AbstractFileSystem {
    private final FileSystemManager manager;

    DetachedFileSystem(FileName name, FileSystemManager manager) {
      super(name.getRoot(), null, null);
      this.manager = manager;
    }

    @Override
    public FileSystemManager getFileSystemManager() {
      return manager;
    }

    @Override
    protected @Nullable FileObject getFileFromCache(FileName name) {
      return null;
    }

    @Override
    protected FileObject createFile(AbstractFileName name) throws FileSystemException {
      throw new FileSystemException("vfs.provider/resolve-file.error", name);
    }

    @Override
    protected void addCapabilities(Collection<Capability> capabilities) {}
  }
}
