package io.ladle.storage;

import java.io.IOException;
import java.io.InputStream;

/**
 * A range of a file that a writer can modify in place. The file's version is checked before the
 * last bytes are returned, or on closing if the reader stops earlier.
 */
public final class VersionCheckingStream extends BlockInputStream {
  /** Throws {@link ChangedException} if the file was modified after it was opened. */
  public interface VersionCheck {
    void checkVersion() throws IOException;
  }

  private final InputStream source;
  private final VersionCheck check;
  private long remainingBytes;
  private volatile boolean needsCheck;

  /**
   * @param source returns exactly {@code length} bytes
   */
  public VersionCheckingStream(InputStream source, long length, VersionCheck check) {
    this.source = source;
    this.remainingBytes = length;
    this.check = check;
  }

  @Override
  protected int readBlock(byte[] buffer, int offset, int length) throws IOException {
    // After a failed read the caller reopens the file, which checks the version.
    needsCheck = false;
    int count = source.read(buffer, offset, length);
    if (count > 0) {
      remainingBytes -= count;
      needsCheck = remainingBytes > 0;
      if (remainingBytes == 0) {
        check.checkVersion();
      }
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    try (source) {
      if (needsCheck) {
        needsCheck = false;
        check.checkVersion();
      }
    }
  }
}
