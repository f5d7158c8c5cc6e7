package io.ladle.storage;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A file being written. Closing it without a commit leaves nothing behind. For one thread. */
public interface Upload extends Closeable {
  /** Where the bytes go. Closing this stream neither commits nor aborts. */
  OutputStream out();

  /** How many bytes an earlier run had written, after which {@link #out} goes on. */
  default long kept() {
    return 0;
  }

  /** Those bytes. */
  default InputStream readKept() {
    return InputStream.nullInputStream();
  }

  /** Lets closing keep the bytes of a {@link Options#resuming} upload, in stores that can. */
  default void suspend() {}

  /**
   * Hands the last bytes to the store and frees the connection, without showing the file yet.
   * Optional.
   */
  default void finish() throws IOException {}

  /**
   * Gives the file its final name, in one step.
   *
   * @throws FileAlreadyExistsException if the name is taken and the options do not replace
   */
  void commit() throws IOException;

  /** The failure of an upload whose temporary file is gone. */
  static IOException removed(Object file, IOException cause) {
    return new IOException(
        file + " was removed while it was being written, perhaps by another job with this target",
        cause);
  }

  /** How to write. */
  final class Options {
    public static final Options REPLACE = new Options(true, true, null, null, List.of());
    public static final Options CREATE = new Options(false, true, null, null, List.of());

    private final boolean replace;
    private final boolean temporary;
    private final @Nullable String note;
    private final @Nullable String identity;
    private final List<String> staleNames;

    private Options(
        boolean replace,
        boolean temporary,
        @Nullable String note,
        @Nullable String identity,
        List<String> staleNames) {
      this.replace = replace;
      this.temporary = temporary;
      this.note = note;
      this.identity = identity;
      this.staleNames = staleNames;
    }

    /** Writes under the final name from the start, in stores that would use a temporary file. */
    public Options inPlace() {
      return new Options(replace, false, note, identity, staleNames);
    }

    /** Keeps a short ASCII text with the file, for {@link Store#note}. */
    public Options withNote(String text) {
      return new Options(replace, temporary, text, identity, staleNames);
    }

    /**
     * Goes on with what a killed run wrote of the content that this number stands for, in stores
     * that can.
     *
     * @param candidateNames the stale temporary files of the target, so that the store need not
     *     list its directory
     */
    public Options resuming(long content, List<String> candidateNames) {
      return new Options(replace, temporary, note, String.format("%016x", content), candidateNames);
    }

    /** Returns the names of the temporary files that the upload may resume. */
    public List<String> getStaleNames() {
      return staleNames;
    }

    /** The content's number in hex, if resuming. */
    public Optional<String> identity() {
      return Optional.ofNullable(identity);
    }

    public boolean replaces() {
      return replace;
    }

    public boolean usesTemporaryFile() {
      return temporary;
    }

    public Optional<String> note() {
      return Optional.ofNullable(note);
    }
  }
}
