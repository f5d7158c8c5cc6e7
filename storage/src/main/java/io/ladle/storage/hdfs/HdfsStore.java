package io.ladle.storage.hdfs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import io.ladle.storage.ChangedException;
import io.ladle.storage.Content;
import io.ladle.storage.Entry;
import io.ladle.storage.ListingFilter;
import io.ladle.storage.RangeStream;
import io.ladle.storage.Retry;
import io.ladle.storage.TreeListing;
import io.ladle.storage.Upload;
import io.ladle.storage.remote.ReadAhead;
import io.ladle.storage.remote.Workers;
import java.io.FileNotFoundException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.client.HdfsDataInputStream;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;

/** One HDFS, as one user sees it. Paths are absolute. */
final class HdfsStore implements TreeListing.Tree {
  static final String NOTE_ATTRIBUTE = "user.ladle.note";

  private interface Operation<T> {
    T on(FileSystem fileSystem) throws IOException;
  }

  private final Cluster cluster;
  private final Retry retry;

  HdfsStore(Cluster cluster, Retry retry) {
    this.cluster = cluster;
    this.retry = retry;
  }

  private <T> T call(String path, Operation<T> operation) throws IOException {
    return cluster.workers().call(url(path), () -> operation.on(cluster.fileSystem()));
  }

  @Override
  public String url(String path) {
    return cluster.url(path);
  }

  @Override
  public Stream<Entry> list(String pattern, ListingFilter filter) throws IOException {
    return Globs.list(this, pattern, filter);
  }

  @Override
  public List<Entry> listDirectory(String directory) throws IOException {
    // A listing requests directories as its stream is read, where no caller can retry.
    return retry.call(() -> call(directory, fileSystem -> listEntries(fileSystem, directory)));
  }

  @Override
  public String getCanonicalPath(String directory) {
    String path = cluster.path(directory).toUri().getPath();
    return path.endsWith("/") ? path : path + "/";
  }

  private List<Entry> listEntries(FileSystem fileSystem, String directory) throws IOException {
    // Listing a file returns that file.
    String ownPath = cluster.path(directory).toUri().getPath().replaceFirst("/$", "");
    return Stream.of(fileSystem.listStatus(cluster.path(directory)))
        .map(this::entryOf)
        .filter(child -> !child.path().equals(ownPath))
        .collect(toList());
  }

  @Override
  public Optional<Entry> stat(String path) throws IOException {
    return call(path, fileSystem -> statusOf(fileSystem, cluster.path(path)).map(this::entryOf));
  }

  static Optional<FileStatus> statusOf(FileSystem fileSystem, org.apache.hadoop.fs.Path path)
      throws IOException {
    try {
      return Optional.of(fileSystem.getFileStatus(path));
    } catch (FileNotFoundException missing) {
      return Optional.empty();
    }
  }

  private Entry entryOf(FileStatus status) {
    String path = status.getPath().toUri().getPath();
    String name = status.getPath().getName();
    return status.isDirectory()
        ? Entry.folder(this, path, name)
        : Entry.file(this, path, name, status.getLen(), versionOf(status))
            .withLastModified(Instant.ofEpochMilli(status.getModificationTime()));
  }

  private static String versionOf(FileStatus status) {
    return inodeOf(status) + ":" + status.getLen() + "@" + status.getModificationTime();
  }

  /** A file that replaces another has a new one, and a file that grows keeps its own. */
  static long inodeOf(FileStatus status) {
    return status instanceof HdfsFileStatus ? ((HdfsFileStatus) status).getFileId() : 0;
  }

  @Override
  public Content open(Entry entry, long offset, long length) throws IOException {
    return call(
        entry.path(),
        fileSystem -> {
          boolean known = entry.version() != null && entry.size() != Entry.UNKNOWN_SIZE;
          Entry wanted = entry;
          if (!known) {
            FileStatus status = current(fileSystem, entry);
            wanted = entry.found(status.getLen(), versionOf(status));
          }
          FSDataInputStream in = fileSystem.open(cluster.path(entry.path()));
          try {
            return read(fileSystem, in, wanted, offset, length);
          } catch (IOException | RuntimeException failure) {
            close(in);
            // A shorter file in its place fails in many ways, and this names the cause.
            current(fileSystem, wanted);
            throw failure;
          }
        });
  }

  private Content read(
      FileSystem fileSystem, FSDataInputStream stream, Entry entry, long offset, long length)
      throws IOException {
    // The NameNode's length leaves out the last block of a file that is still open for writing.
    long size =
        stream instanceof HdfsDataInputStream
            ? ((HdfsDataInputStream) stream).getVisibleLength()
            : entry.size();
    long count = RangeStream.length(offset, length, size);
    if (count > 0) {
      stream.seek(offset);
    }
    AtomicReference<FileStatus> opened = new AtomicReference<>();
    // Hadoop's streams reconnect by path, so a long read checks at its end that the file is its
    // own.
    Workers.Action stillTheSame =
        () -> {
          if (offset + count == size && (count > 0 || size == 0)) {
            checkEndOfFile(stream, entry);
          }
          FileStatus first = opened.get();
          if (first != null
              && statusOf(fileSystem, first.getPath())
                  .filter(now -> inodeOf(now) != inodeOf(first))
                  .isPresent()) {
            throw new ChangedException(entry);
          }
        };
    InputStream source =
        new FilterInputStream(stream) {
          @Override
          public void close() throws IOException {
            HdfsStore.close(stream);
          }
        };
    ReadAhead bytes =
        new ReadAhead(cluster.workers(), entry.toString(), source, count, stillTheSame);
    bytes.fetchFirst();
    // Only now, since WebHDFS opens the file at the first read.
    FileStatus status = current(fileSystem, entry);
    opened.set(status);
    // A growing file has no version: servers that split it would each find another size.
    return new Content(
        entry
            .withStatusOf(entryOf(status))
            .found(size, size == status.getLen() ? entry.version() : null),
        bytes);
  }

  /** WebHDFS does not report that a file is open, but sends more bytes than the file's length. */
  private static void checkEndOfFile(FSDataInputStream stream, Entry entry) throws IOException {
    if (!(stream instanceof HdfsDataInputStream) && stream.read() >= 0) {
      throw new ChangedException(
          entry
              + " is open for writing: it has more than the "
              + entry.size()
              + " bytes that the NameNode reports. Wait until its writer closes it, or use hdfs:, which reads all flushed bytes");
    }
  }

  /** After Stop the client may be closed first, and closing alone would then keep the socket. */
  private static void close(FSDataInputStream stream) throws IOException {
    stream.unbuffer();
    stream.close();
  }

  /** The file's status, if it still has the entry's version. */
  private FileStatus current(FileSystem fileSystem, Entry entry) throws IOException {
    FileStatus status = fileSystem.getFileStatus(cluster.path(entry.path()));
    if (status.isDirectory()) {
      throw new FileSystemException(entry.toString(), null, "is a folder");
    }
    if (entry.version() != null && !entry.version().equals(versionOf(status))) {
      throw new ChangedException(entry);
    }
    return status;
  }

  @Override
  public Upload create(String path, Upload.Options options) throws IOException {
    return new HdfsUpload(cluster, path, options).start();
  }

  @Override
  public Optional<String> note(Entry entry) throws IOException {
    return call(
        entry.path(),
        fileSystem -> {
          try {
            return Optional.ofNullable(fileSystem.getXAttrs(cluster.path(entry.path())))
                .map(attributes -> attributes.get(NOTE_ATTRIBUTE))
                .map(note -> new String(note, UTF_8));
          } catch (IOException | UnsupportedOperationException failure) {
            HdfsFailures.rethrowUnlessRefused(entry.toString(), failure);
            return Optional.empty();
          }
        });
  }

  @Override
  public void delete(String path) throws IOException {
    call(
        path,
        fileSystem -> {
          // Hadoop would remove an empty folder.
          Optional<FileStatus> status = statusOf(fileSystem, cluster.path(path));
          if (status.filter(FileStatus::isDirectory).isPresent()) {
            throw new FileSystemException(url(path), null, "is a folder");
          }
          return status.isPresent() && fileSystem.delete(cluster.path(path), false);
        });
  }

  @Override
  public void close() {
    cluster.close();
  }
}
