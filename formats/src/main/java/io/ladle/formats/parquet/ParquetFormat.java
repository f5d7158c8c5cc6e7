package io.ladle.formats.parquet;

import io.ladle.formats.Column;
import io.ladle.formats.codec.Compression;
import io.ladle.formats.write.RowFormat;
import io.ladle.formats.write.RowWriter;
import io.ladle.settings.LadleException;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.List;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Rows as Parquet. Its pages are compressed, so a file's name gets no further extension. */
public final class ParquetFormat implements RowFormat {
  private final Compression compression;
  private final ZoneId timeZone;

  /**
   * @param timeZone the time zone of the local date-times that are written
   * @throws LadleException if Parquet has no such codec
   */
  public ParquetFormat(Compression compression, ZoneId timeZone) {
    if (compression == Compression.BZIP2) {
      throw new LadleException(
          "Parquet has no bzip2; set compression to zstd, snappy, gzip, lz4 or none");
    }
    this.compression = compression;
    this.timeZone = timeZone;
  }

  @Override
  public String extension() {
    return ".parquet";
  }

  @Override
  public RowWriter open(List<Column> columns, OutputStream out) throws IOException {
    return new ParquetRowWriter(columns, out, codec(), timeZone);
  }

  private CompressionCodecName codec() {
    switch (compression) {
      case GZIP:
      case DEFLATE:
        return CompressionCodecName.GZIP;
      case SNAPPY:
        return CompressionCodecName.SNAPPY;
      case ZSTD:
        return CompressionCodecName.ZSTD;
      case LZ4:
        return CompressionCodecName.LZ4_RAW;
      default:
        return CompressionCodecName.UNCOMPRESSED;
    }
  }
}
