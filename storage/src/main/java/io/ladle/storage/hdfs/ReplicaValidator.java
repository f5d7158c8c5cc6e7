package io.ladle.storage.hdfs;

import io.ladle.storage.remote.Call;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.reflect.Field;
import java.nio.file.FileSystemException;
import java.util.List;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DFSOutputStream;

/**
 * Rejects a file that DataNode failures have left with a single replica of a block. Hadoop's
 * replacement policy is not sufficient: it does not apply when a block is allocated or closed.
 */
final class ReplicaValidator {
  private static final int MIN_REPLICA_COUNT = 2;
  private static final long POLL_MILLIS = 50;
  private static final long MAX_WAIT_MILLIS = 10_000;

  private ReplicaValidator() {}

  /** Calls the NameNode only if a DataNode failed while the closed {@code stream} was written. */
  static void validateReplicas(FileSystem fileSystem, Path file, DFSOutputStream stream, String url)
      throws IOException {
    List<?> failedNodes = getFailedDataNodes(stream);
    if (failedNodes.isEmpty()) {
      return;
    }
    FileStatus status = fileSystem.getFileStatus(file);
    if (status.isErasureCoded() || status.getReplication() < MIN_REPLICA_COUNT) {
      return;
    }
    // DataNodes report their replicas asynchronously.
    long waitMillis =
        Math.min(MAX_WAIT_MILLIS, fileSystem.getConf().getLong(HadoopSettings.SOCKET_TIMEOUT, 0));
    for (long elapsedMillis = 0;
        !hasEnoughReplicas(fileSystem, status);
        elapsedMillis += POLL_MILLIS) {
      if (elapsedMillis >= waitMillis) {
        throw new FileSystemException(
            url,
            null,
            "a block has fewer than "
                + MIN_REPLICA_COUNT
                + " replicas, because the DataNodes "
                + failedNodes
                + " failed during the write. Restore them, or set hadoop.dfs.replication to 1 in"
                + " the data source");
      }
      Call.progress();
      try {
        Thread.sleep(POLL_MILLIS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException(url + ": interrupted while waiting for replicas");
      }
    }
  }

  private static boolean hasEnoughReplicas(FileSystem fileSystem, FileStatus status)
      throws IOException {
    for (BlockLocation block : fileSystem.getFileBlockLocations(status, 0, status.getLen())) {
      if (block.getNames().length < MIN_REPLICA_COUNT) {
        return false;
      }
    }
    return true;
  }

  /**
   * The bundled client has no accessor for this list. A replica count alone cannot distinguish a
   * failure from a cluster with one DataNode, and would cost one call for every file.
   */
  private static List<?> getFailedDataNodes(DFSOutputStream stream) {
    try {
      Field streamer = DFSOutputStream.class.getDeclaredField("streamer");
      Field failed = streamer.getType().getDeclaredField("failed");
      streamer.setAccessible(true);
      failed.setAccessible(true);
      return (List<?>) failed.get(streamer.get(stream));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Hadoop's DataStreamer has no field \"failed\"", e);
    }
  }
}
