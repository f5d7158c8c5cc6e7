package io.ladle.storage.hdfs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ladle.storage.TemporaryName;
import io.ladle.storage.remote.StreamUpload;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.crypto.CryptoOutputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FsServerDefaults;
import org.apache.hadoop.fs.Options.Rename;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DFSOutputStream;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.web.WebHdfsFileSystem;
import org.jspecify.annotations.Nullable;

/**
 * A file being written. The NameNode is asked only to create it (which creates the directories),
 * for its blocks, to close it, to rename it, and for the permissions of a file that it replaces.
 */
final class HdfsUpload extends StreamUpload {
  private static final int BUFFER_BYTES = 64 * 1024;

  private final Cluster cluster;
  private final String url;
  private final Path target;
  private final Path written;
  private final Options options;

  /** Set once the written path may hold a file of ours. */
  private volatile @Nullable FileSystem fileSystem;

  /** The NameNode's id of that file, if known, which a rename keeps. */
  private volatile long inode;

  private volatile @Nullable DFSOutputStream blockStream;
  private volatile @Nullable HdfsPermissions previousPermissions;

  HdfsUpload(Cluster cluster, String path, Options options) {
    super(cluster.workers(), cluster.url(path));
    this.cluster = cluster;
    this.options = options;
    url = cluster.url(path);
    target = cluster.path(path);
    written = options.usesTemporaryFile() ? cluster.path(temporaryPath(path)) : target;
  }

  @Override
  protected OutputStream create() throws IOException {
    FileSystem connected = cluster.fileSystem();
    boolean overwrite = options.replaces() && !options.usesTemporaryFile();
    HdfsPermissions previous =
        options.replaces() ? HdfsPermissions.readPermissions(connected, target) : null;
    previousPermissions = previous;
    FsPermission permission =
        previous == null ? FsPermission.getFileDefault() : previous.getInitialPermission();
    if (connected instanceof WebHdfsFileSystem) {
      return createOverHttp(connected, permission, overwrite);
    }
    // The client caches these. Its own defaults would ask a one-node cluster for three replicas.
    FsServerDefaults defaults = connected.getServerDefaults(written);
    Configuration settings = connected.getConf();
    FSDataOutputStream out;
    try {
      out =
          connected.create(
              written,
              permission,
              overwrite,
              BUFFER_BYTES,
              (short) settings.getInt("dfs.replication", defaults.getReplication()),
              settings.getLongBytes("dfs.blocksize", defaults.getBlockSize()),
              null);
    } catch (KeyProviders.KeyDecryptionException e) {
      // The NameNode has created the file, so discard must delete it.
      fileSystem = connected;
      throw e;
    }
    fileSystem = connected;
    OutputStream inner = out.getWrappedStream();
    inner =
        inner instanceof CryptoOutputStream
            ? ((CryptoOutputStream) inner).getWrappedStream()
            : inner;
    if (inner instanceof DFSOutputStream) {
      blockStream = (DFSOutputStream) inner;
      inode = ((DFSOutputStream) inner).getFileId();
    }
    return out;
  }

  /** WebHDFS creates the file only as the bytes arrive, and tells of a refusal only on closing. */
  private OutputStream createOverHttp(
      FileSystem connected, FsPermission permission, boolean overwrite) throws IOException {
    if (!options.usesTemporaryFile()
        && HdfsStore.statusOf(connected, target)
            .filter(present -> present.isDirectory() || !overwrite)
            .isPresent()) {
      throw new FileAlreadyExistsException(url);
    }
    OutputStream request =
        connected.create(
            written,
            permission,
            overwrite,
            BUFFER_BYTES,
            connected.getDefaultReplication(written),
            connected.getDefaultBlockSize(written),
            null);
    fileSystem = connected;
    return new FilterOutputStream(request) {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        try {
          request.write(bytes, offset, length);
        } catch (IOException hungUp) {
          throwRefusal(connected);
          throw hungUp;
        }
      }

      @Override
      public void close() throws IOException {
        try {
          request.close();
        } catch (org.apache.hadoop.fs.FileAlreadyExistsException someoneElses) {
          fileSystem = null;
          throw someoneElses;
        }
      }
    };
  }

  /** Java drops the answer to a request that was cut off. An empty file gets the same answer. */
  private void throwRefusal(FileSystem connected) throws IOException {
    Path probe = cluster.path(temporaryPath(target.toUri().getPath()));
    connected.create(probe, false).close();
    connected.delete(probe, false);
  }

  private static String temporaryPath(String path) {
    int name = path.lastIndexOf('/') + 1;
    return path.substring(0, name) + TemporaryName.random(path.substring(name));
  }

  @Override
  protected void validateFile() throws IOException {
    DFSOutputStream stream = blockStream;
    blockStream = null;
    if (stream != null) {
      ReplicaValidator.validateReplicas(requireNonNull(fileSystem), written, stream, url);
    }
  }

  @Override
  protected void publish() throws IOException {
    FileSystem connected = requireNonNull(fileSystem);
    if (options.note().isPresent()) {
      try {
        connected.setXAttr(written, HdfsStore.NOTE_ATTRIBUTE, options.note().get().getBytes(UTF_8));
      } catch (IOException | UnsupportedOperationException failure) {
        // A cluster may keep no attributes. A file without its note is only written again.
        HdfsFailures.rethrowUnlessRefused(url, failure);
      }
    }
    HdfsPermissions previous = previousPermissions;
    if (previous != null) {
      previous.applyTo(connected, written);
    }
    if (options.usesTemporaryFile()) {
      try {
        rename(connected);
      } catch (IOException failure) {
        if (!hasItsName(connected)) {
          throw failure;
        }
      }
    }
  }

  /** A rename may have succeeded although its answer was lost. */
  private boolean hasItsName(FileSystem connected) {
    try {
      return inode > 0 && HdfsStore.inodeOf(connected.getFileStatus(target)) == inode;
    } catch (IOException unknown) {
      return false;
    }
  }

  /** The rename with options is atomic, and throws where the plain one would return false. */
  @SuppressWarnings("deprecation") // FileSystem's is deprecated; these two classes publish theirs.
  private void rename(FileSystem connected) throws IOException {
    Rename mode = options.replaces() ? Rename.OVERWRITE : Rename.NONE;
    if (connected instanceof DistributedFileSystem) {
      ((DistributedFileSystem) connected).rename(written, target, mode);
      return;
    }
    // An HttpFS gateway ignores the options, and so would move the file into a folder.
    if (HdfsStore.statusOf(connected, target).filter(FileStatus::isDirectory).isPresent()) {
      throw new FileSystemException(url, null, "is a folder");
    }
    inode = HdfsStore.inodeOf(connected.getFileStatus(written));
    ((WebHdfsFileSystem) connected).rename(written, target, mode);
    // It may also answer false, which the client does not read.
    Optional<FileStatus> result = HdfsStore.statusOf(connected, target);
    if (HdfsStore.statusOf(connected, written).isPresent()
        || result.filter(FileStatus::isFile).isEmpty()) {
      throw result.isPresent() && !options.replaces()
          ? new FileAlreadyExistsException(url)
          : new FileSystemException(
              url, null, "the server did not rename the finished file to this name");
    }
  }

  @Override
  protected void discard(@Nullable OutputStream open) throws IOException {
    FileSystem connected = fileSystem;
    if (connected == null) {
      return;
    }
    try {
      // First, since closing waits for the DataNodes, which may be what failed.
      connected.delete(written, false);
    } finally {
      org.apache.hadoop.io.IOUtils.closeStream(open);
    }
    if (open != null && connected instanceof WebHdfsFileSystem && fileSystem != null) {
      connected.delete(written, false);
    }
  }
}
