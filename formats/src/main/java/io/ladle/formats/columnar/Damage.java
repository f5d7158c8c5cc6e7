package io.ladle.formats.columnar;

import io.ladle.settings.LadleException;
import io.ladle.storage.StoppedException;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Words what a decoder throws at bytes that it did not expect. */
public final class Damage {
  /** The reading of a file. */
  public interface Reading<T> {
    T run() throws IOException;
  }

  private Damage() {}

  /** Asks the store for something, and keeps its failure from being taken for damage. */
  public static <T> T fromStore(Reading<T> fetching) {
    try {
      return fetching.run();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Refusals, and failures of the store (which are unchecked) or the step, pass unchanged, even
   * where a library has wrapped them.
   */
  public static <T> T explained(String format, Reading<T> reading) throws IOException {
    try {
      return reading.run();
    } catch (IOException | RuntimeException failure) {
      Throwable root = failure;
      for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
        if (cause instanceof StoppedException) {
          throw (StoppedException) cause;
        } else if (cause instanceof BadFile) {
          throw (BadFile) cause;
        } else if (cause instanceof UncheckedIOException) {
          throw ((UncheckedIOException) cause).getCause();
        }
        root = cause;
      }
      if (failure instanceof LadleException) {
        throw failure;
      }
      throw new BadFile(
          "it is a damaged "
              + format
              + " file: "
              + (root instanceof EOFException
                  ? "it ends too early"
                  : LadleException.describe(root)),
          failure);
    } catch (OutOfMemoryError tooLarge) {
      // The libraries allocate whatever size a file states. That one request fails, and no other.
      throw new BadFile(
          "the Java heap of "
              + (Runtime.getRuntime().maxMemory() >> 20)
              + " MiB was exhausted while reading this "
              + format
              + " file. Use fewer step copies or a larger heap (-Xmx); a corrupt size in the file has the same effect",
          tooLarge);
    }
  }
}
