package io.ladle.formats.read;

import java.io.IOException;

/**
 * Reads files of one format. One instance serves one copy of a step, on one thread, file after
 * file, so it may keep buffers.
 *
 * <p>A record at fault goes to {@link RowBuilder#reject}. For a file at fault, throw an {@link
 * IOException} or a {@code LadleException} that names the cause and the setting that mends it; the
 * caller adds the file's name. Let a {@code StoppedException} pass. The caller closes the source,
 * and never passes one of no bytes.
 */
public interface FormatReader {
  /**
   * Reads the records of the source's {@link Source#share() share} that lie between {@link
   * ReadOptions#startRow()} and {@link ReadOptions#endRow()}:
   *
   * <pre>{@code
   * RowBuilder rows = output.bind(namesInTheSchema);
   * int[] wanted = rows.wantedColumns();
   * for (each record) {
   *   rows.begin(rowNumber);
   *   for (int column : wanted) {
   *     rows.set(column, valueOf(column));
   *   }
   *   rows.end();
   * }
   * }</pre>
   */
  void read(Source source, ReadOptions options, RowOutput output) throws IOException;

  /**
   * What Get fields proposes for this file. {@link Description#of} makes it from a schema, and
   * {@link Description#ofSample} from rows of cells.
   */
  Description describe(Source source, ReadOptions options) throws IOException;

  /**
   * Whether {@link #read} heeds {@link Source#share()} under these options, so that copies of a
   * step can share one large file. A reader that cannot tell a record's number without reading all
   * before it says no when {@link ReadOptions#needsRowNumbers()}.
   */
  default boolean isSplittable(ReadOptions options) {
    return false;
  }

  /** Returns which required fields occurred in the files that this instance has read. */
  default FieldPresence getFieldPresence() {
    return new FieldPresence();
  }
}
