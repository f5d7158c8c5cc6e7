package io.ladle.storage;

/** Arithmetic on POSIX permission bits, for a file that replaces another. */
public final class FileModes {
  /** The read, write and execute bits, without setuid, setgid and sticky. */
  public static final int PERMISSION_BITS = 0b111_111_111;

  public static final int OWNER_READ_WRITE = 0b110_000_000;

  private static final int OWNER_BITS = 0b111_000_000;
  private static final int OTHER_BITS = 0b000_000_111;

  private FileModes() {}

  /**
   * Returns {@code mode} with only the access that both the group and others have. That grants
   * nobody more than {@code mode} does, even if the file has another group.
   */
  public static int restrictToAnyGroup(int mode) {
    int common = mode & (mode >> 3) & OTHER_BITS;
    return (mode & OWNER_BITS) | (common << 3) | common;
  }
}
