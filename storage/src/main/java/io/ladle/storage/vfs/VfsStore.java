package io.ladle.storage.vfs;

import io.ladle.storage.ChangedException;
import io.ladle.storage.Content;
import io.ladle.storage.Entry;
import io.ladle.storage.ListingFilter;
import io.ladle.storage.Location;
import io.ladle.storage.RangeStream;
import io.ladle.storage.Retry;
import io.ladle.storage.Retry.Attempt;
import io.ladle.storage.TransientException;
import io.ladle.storage.TreeListing;
import io.ladle.storage.Upload;
import io.ladle.storage.VersionCheckingStream;
import io.ladle.storage.Vfs;
import io.ladle.storage.http.Url;
import io.ladle.storage.remote.Call;
import io.ladle.storage.remote.Causes;
import io.ladle.storage.remote.ReadAhead;
import io.ladle.storage.remote.Workers;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.vfs2.Capability;
import org.apache.commons.vfs2.FileContent;
import org.apache.commons.vfs2.FileObject;
import org.apache.commons.vfs2.FileType;
import org.apache.commons.vfs2.RandomAccessContent;
import org.apache.commons.vfs2.util.RandomAccessMode;

/** One server or archive in the host's Commons VFS. It keeps no notes. */
final class VfsStore implements TreeListing.Tree {
  private final Vfs vfs;
  private final VfsRoot root;
  private final Retry retry;
  private final Workers workers;

  VfsStore(Vfs vfs, VfsRoot root, Retry retry) {
    this.vfs = vfs;
    this.root = root;
    this.retry = retry;
    workers = Workers.many("vfs", retry, this::worded);
  }

  private <T> T worded(String subject, Attempt<T> work) throws IOException {
    try {
      return work.run();
    } catch (IOException | RuntimeException failure) {
      if (Causes.isWorded(failure)) {
        throw failure;
      }
      String outer = Objects.toString(failure.getMessage(), "").strip();
      String inner = Causes.innermostMessage(failure);
      String message =
          subject + ": " + root.mask(outer.contains(inner) ? outer : outer + " " + inner);
      // The cause is left off, since its messages may hold the password.
      boolean network =
          Stream.of(
                  SocketException.class,
                  InterruptedIOException.class,
                  EOFException.class,
                  UnknownHostException.class)
              .anyMatch(type -> Causes.include(failure, type));
      throw network ? new TransientException(message, null) : new IOException(message);
    }
  }

  /** Only for workers. The host caches what it once saw of a file. */
  FileObject resolve(String path) throws IOException {
    FileObject file = vfs.resolve(root.uri(path));
    file.refresh();
    return file;
  }

  @Override
  public String url(String path) {
    return root.url(path);
  }

  @Override
  public Stream<Entry> list(String pattern, ListingFilter filter) throws IOException {
    return TreeListing.list(this, pattern, TreeListing.Syntax.WILDCARDS, filter);
  }

  @Override
  public List<Entry> listDirectory(String directory) throws IOException {
    // A listing requests directories as its stream is read, where no caller can retry.
    return retry.call(() -> workers.call(url(directory), () -> listEntries(directory)));
  }

  private List<Entry> listEntries(String directory) throws IOException {
    FileObject parent = resolve(directory);
    if (!parent.exists()) {
      throw new NoSuchFileException(url(directory));
    }
    List<Entry> children = new ArrayList<>();
    if (parent.getType().hasChildren()) {
      for (FileObject child : parent.getChildren()) {
        String name = Url.decode(child.getName().getBaseName());
        String path = new Location(this, directory).child(name).path();
        children.add(
            entryOf(child, path)
                .orElseGet(() -> Entry.file(this, path, name, Entry.UNKNOWN_SIZE, null)));
        Call.progress();
      }
    }
    return children;
  }

  @Override
  public String getCanonicalPath(String directory) throws IOException {
    String path =
        workers.call(url(directory), () -> vfs.resolve(root.uri(directory)).getName().getPath());
    return new Location(this, Url.decode(path)).child("").path();
  }

  @Override
  public Optional<Entry> stat(String path) throws IOException {
    return workers.call(url(path), () -> entryOf(resolve(path), path));
  }

  private Optional<Entry> entryOf(FileObject file, String path) throws IOException {
    synchronized (file.getFileSystem()) {
      return describe(file, path);
    }
  }

  private Optional<Entry> describe(FileObject file, String path) throws IOException {
    FileType type = file.getType();
    String name = Url.decode(file.getName().getBaseName());
    if (!type.hasContent()) {
      return type.hasChildren() ? Optional.of(Entry.folder(this, path, name)) : Optional.empty();
    }
    FileContent content = file.getContent();
    Instant lastModified =
        file.getFileSystem().hasCapability(Capability.GET_LAST_MODIFIED)
            ? Instant.ofEpochMilli(content.getLastModifiedTime())
            : null;
    String version =
        lastModified == null ? null : content.getSize() + "@" + lastModified.toEpochMilli();
    return Optional.of(
        Entry.file(this, path, name, content.getSize(), version).withLastModified(lastModified));
  }

  @Override
  public Content open(Entry entry, long offset, long length) throws IOException {
    Workers own = ownThread();
    try {
      return own.call(entry.toString(), () -> read(own, entry, offset, length));
    } catch (IOException | RuntimeException failure) {
      own.release();
      throw failure;
    }
  }

  /** The VFS books each stream to the thread that opened it, which must therefore close it. */
  private Workers ownThread() {
    return Workers.single("vfs", retry, this::worded);
  }

  private Content read(Workers own, Entry entry, long offset, long length) throws IOException {
    FileObject file = resolve(entry.path());
    Entry now =
        entryOf(file, entry.path()).orElseThrow(() -> new NoSuchFileException(entry.toString()));
    if (now.isFolder()) {
      throw new FileSystemException(entry.toString(), null, "is a folder");
    }
    if (entry.version() != null && !entry.version().equals(now.version())) {
      throw new ChangedException(entry);
    }
    if (now.size() < 0) {
      throw new FileSystemException(
          entry.toString(), null, "the host's VFS does not know its size");
    }
    long count = RangeStream.length(offset, length, now.size());
    InputStream in = count == 0 ? InputStream.nullInputStream() : streamFrom(file, offset);
    ReadAhead bytes = new ReadAhead(own, entry.toString(), in, count, () -> {});
    try {
      bytes.fetchFirst();
    } catch (IOException | RuntimeException failure) {
      in.close();
      throw failure;
    }
    Entry opened = entry.withStatusOf(now);
    return new Content(
        opened, new VersionCheckingStream(bytes, count, () -> checkUnmodified(opened))) {
      @Override
      public void close() throws IOException {
        try {
          super.close();
        } finally {
          own.release();
        }
      }
    };
  }

  private void checkUnmodified(Entry opened) throws IOException {
    if (opened.version() != null
        && !retry.cancellation().isCancelled()
        && retry
            .call(() -> stat(opened.path()))
            .filter(current -> !Objects.equals(current.version(), opened.version()))
            .isPresent()) {
      throw new ChangedException(opened);
    }
  }

  private static InputStream streamFrom(FileObject file, long offset) throws IOException {
    if (offset > 0 && file.getFileSystem().hasCapability(Capability.RANDOM_ACCESS_READ)) {
      RandomAccessContent content = file.getContent().getRandomAccessContent(RandomAccessMode.READ);
      content.seek(offset);
      return new FilterInputStream(content.getInputStream()) {
        @Override
        public void close() throws IOException {
          content.close();
        }
      };
    }
    InputStream in = file.getContent().getInputStream();
    byte[] skipped = new byte[8192];
    for (long left = offset; left > 0; Call.progress()) {
      int count = in.read(skipped, 0, (int) Math.min(left, skipped.length));
      left = count < 0 ? 0 : left - count;
    }
    return in;
  }

  @Override
  public Upload create(String path, Upload.Options options) throws IOException {
    return new VfsUpload(this, ownThread(), path, options).start();
  }

  /**
   * Only for workers. Threads share the host's file objects, and a refresh in the middle of another
   * thread's call breaks that call. Refreshing takes the file system's lock, so holding it prevents
   * that, and also two uploads making the same folder.
   */
  <T> T exclusively(String path, Attempt<T> work) throws IOException {
    synchronized (vfs.resolve(root.uri(path)).getFileSystem()) {
      return work.run();
    }
  }

  @Override
  public Optional<String> note(Entry entry) {
    return Optional.empty();
  }

  @Override
  public void delete(String path) throws IOException {
    workers.call(
        url(path),
        () -> {
          FileObject file = resolve(path);
          if (file.isFolder()) {
            throw new FileSystemException(url(path), null, "is a folder");
          }
          return exclusively(path, file::delete);
        });
  }

  @Override
  public void close() {
    workers.release();
  }
}
