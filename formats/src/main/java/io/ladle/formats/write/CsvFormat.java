package io.ladle.formats.write;

import io.ladle.formats.Column;
import io.ladle.formats.codec.Compression;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.List;

/** CSV in UTF-8, with RFC 4180 quoting unless an escape character is given. */
public final class CsvFormat implements RowFormat {
  final String delimiter;
  final String lineSeparator;
  final String nullText;
  final boolean quotes;
  final String escape;
  final boolean header;
  final ZoneId zone;
  private final Compression compression;

  /**
   * @param quotes whether to quote a value that would break its row; else it is escaped, or an
   *     error
   * @param escape one ASCII character, or empty
   * @param zone the time zone in which dates are formatted
   */
  public CsvFormat(
      String delimiter,
      String lineSeparator,
      String nullText,
      boolean quotes,
      String escape,
      boolean header,
      ZoneId zone,
      Compression compression) {
    this.delimiter = delimiter;
    this.lineSeparator = lineSeparator;
    this.nullText = nullText;
    this.quotes = quotes;
    this.escape = escape;
    this.header = header;
    this.zone = zone;
    this.compression = compression;
  }

  @Override
  public String extension() {
    return ".csv" + compression.extension();
  }

  /** The writer's size is that before compression. */
  @Override
  public RowWriter open(List<Column> columns, OutputStream out) throws IOException {
    return new CsvWriter(this, columns, compression.compress(new KeptOpen(out)));
  }

  /** Ending the compression must not close the file. */
  private static final class KeptOpen extends FilterOutputStream {
    KeptOpen(OutputStream out) {
      super(out);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      out.write(bytes, offset, length);
    }

    @Override
    public void close() {}
  }
}
