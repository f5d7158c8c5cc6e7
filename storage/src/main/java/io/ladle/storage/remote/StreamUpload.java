package io.ladle.storage.remote;

import static java.util.Objects.requireNonNull;

import io.ladle.storage.Upload;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/**
 * An upload into a library's output stream, which workers fill one buffer behind the caller. The
 * methods to override run on a worker.
 */
public abstract class StreamUpload implements Upload {
  /** A slow link must finish one write within the timeout. */
  private static final int WRITE_BYTES = 64 * 1024;

  private final Workers workers;
  private final String subject;
  private final OutputStream out = new Buffer();
  private byte[] filling = new byte[WRITE_BYTES];
  private byte[] spare = new byte[0];
  private int filled;
  private @Nullable Call<Boolean> pending;
  private volatile @Nullable OutputStream sink;
  private boolean finished;
  private boolean over;

  protected StreamUpload(Workers workers, String subject) {
    this.workers = workers;
    this.subject = subject;
  }

  /** Creates the file. */
  protected abstract OutputStream create() throws IOException;

  /** Throws if the closed file must not be committed. */
  protected void validateFile() throws IOException {}

  /** Gives the closed file its final name. */
  protected abstract void publish() throws IOException;

  /** Removes what was written, and closes the stream if it is still open. */
  protected abstract void discard(@Nullable OutputStream open) throws IOException;

  /** Creates the file, or else leaves nothing behind. */
  public final Upload start() throws IOException {
    try {
      send(() -> sink = create());
      awaitPending();
      return this;
    } catch (IOException | RuntimeException failure) {
      close();
      throw failure;
    }
  }

  @Override
  public final OutputStream out() {
    return out;
  }

  @Override
  public final void commit() throws IOException {
    finish();
    send(this::publish);
    awaitPending();
    over = true;
  }

  @Override
  public final void finish() throws IOException {
    if (!finished) {
      byte[] rest = filling;
      int length = filled;
      send(() -> {
        drain(rest, length);
        requireNonNull(sink).close();
        sink = null;
        validateFile();
      });
      finished = true;
      filling = new byte[0];
      spare = filling;
    }
    awaitPending();
  }

  @Override
  public void close() {
    if (!over) {
      over = true;
      finished = true;
      Call<Boolean> last = pending;
      workers.cleanUp(
          subject,
          () -> {
            if (last != null) {
              last.settle();
            }
            discard(sink);
          });
    }
  }

  private void send(Workers.Action action) throws IOException {
    awaitPending();
    pending = workers.start(subject, Workers.doing(action));
  }

  /** A failed call stays pending, so that nothing can be committed after it. */
  private void awaitPending() throws IOException {
    if (over) {
      throw new IOException(subject + " is closed");
    }
    if (pending != null) {
      try {
        pending.await();
      } catch (NoSuchFileException vanished) {
        // Callers take that exception for a missing source, which they may be told to ignore.
        throw Upload.removed(subject, vanished);
      }
    }
  }

  private void drain(byte[] bytes, int length) throws IOException {
    for (int offset = 0; offset < length; offset += WRITE_BYTES) {
      requireNonNull(sink).write(bytes, offset, Math.min(WRITE_BYTES, length - offset));
      Call.progress();
    }
  }

  private final class Buffer extends OutputStream {
    @Override
    public void write(int value) throws IOException {
      makeRoom();
      filling[filled++] = (byte) value;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      for (int done = 0; done < length; ) {
        makeRoom();
        int count = Math.min(length - done, filling.length - filled);
        System.arraycopy(bytes, offset + done, filling, filled, count);
        filled += count;
        done += count;
      }
    }

    private void makeRoom() throws IOException {
      if (finished) {
        throw new IOException(subject + " is closed");
      }
      if (filled == filling.length) {
        byte[] full = filling;
        send(() -> drain(full, full.length));
        filling = spare.length < ReadAhead.BUFFER_BYTES ? new byte[ReadAhead.BUFFER_BYTES] : spare;
        spare = full;
        filled = 0;
      }
    }
  }
}
