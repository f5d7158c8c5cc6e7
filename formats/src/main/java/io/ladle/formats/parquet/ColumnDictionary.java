package io.ladle.formats.parquet;

import io.ladle.formats.columnar.BadFile;
import java.io.IOException;
import java.util.Date;
import org.apache.parquet.column.values.ValuesReader;
import org.jspecify.annotations.Nullable;

/** The values that a column chunk's pages refer to by number. */
final class ColumnDictionary {
  private final PlainValues values;
  private final LeafType.Decoder decoder;
  private final int[] positions;
  private final @Nullable Object[] decoded;

  /**
   * @param mostKept how many values may be kept decoded, which takes far more room than their bytes
   */
  ColumnDictionary(byte[] page, int count, int width, LeafType.Decoder decoder, int mostKept)
      throws IOException {
    if (count < 0 || count > page.length) {
      throw new BadFile("it is damaged: a dictionary holds fewer values than it states");
    }
    this.values = new PlainValues(page, 0, page.length, width);
    this.decoder = decoder;
    this.positions = new int[count];
    this.decoded = new Object[Math.min(count, mostKept)];
    for (int id = 0; id < count; id++) {
      positions[id] = values.position();
      values.skip();
    }
  }

  /** Returns the reader of the stored values, positioned at this one. */
  ValuesReader seekValue(int id) {
    values.seek(positions[id]);
    return values;
  }

  Object get(int id) {
    Object value = id < decoded.length ? decoded[id] : null;
    if (value == null) {
      value = decoder.next(seekValue(id));
      // Rows must not share what a later step could change.
      if (id < decoded.length && !(value instanceof byte[] || value instanceof Date)) {
        decoded[id] = value;
      }
    }
    return value;
  }
}
