package io.ladle.formats.text;

import java.util.Arrays;

/** Where the values of one record lie in a buffer, and how each was written. */
final class Bounds {
  static final byte PLAIN = 0;
  static final byte QUOTED = 1;

  /** A flag beside {@link #QUOTED}: the value has doubled quotes or escape sequences. */
  static final byte ESCAPED = 2;

  /** Values past this many are counted, but not kept. */
  static final int MAX_KEPT = 100_000;

  /** The longest record that {@link #cutPlain} takes. */
  private static final int MAX_PLAIN_LENGTH = 4096;

  int count;
  int[] starts = new int[MAX_PLAIN_LENGTH + 1];
  int[] ends = new int[MAX_PLAIN_LENGTH + 1];
  byte[] kinds = new byte[MAX_PLAIN_LENGTH + 1];

  /**
   * Takes the bytes up to the first {@link Dialect#SPECIAL} one as plain values, and returns where
   * that stands, or -1 if none comes soon. Its loop does not branch on a delimiter, since no
   * processor can predict where the next one comes.
   */
  int cutPlain(byte[] bytes, int from, int limit, byte[] classes) {
    int[] cuts = ends;
    int last = 0;
    int end = Math.min(limit, from + MAX_PLAIN_LENGTH);
    for (int i = from; i < end; i++) {
      int delimiters = classes[bytes[i] & 0xff];
      cuts[last] = i;
      if (delimiters == Dialect.SPECIAL) {
        markStarts(from, last + 1);
        return i;
      }
      last += delimiters;
    }
    return -1;
  }

  private void markStarts(int from, int values) {
    count = values;
    int start = from;
    for (int i = 0; i < values; i++) {
      starts[i] = start;
      kinds[i] = PLAIN;
      start = ends[i] + 1;
    }
  }

  void add(int start, int end, byte kind) {
    int index = count++;
    if (index >= kinds.length) {
      if (index >= MAX_KEPT) {
        return;
      }
      kinds = Arrays.copyOf(kinds, 2 * kinds.length);
      starts = Arrays.copyOf(starts, kinds.length);
      ends = Arrays.copyOf(ends, kinds.length);
    }
    starts[index] = start;
    ends[index] = end;
    kinds[index] = kind;
  }
}
