package io.ladle.formats.parquet;

import io.ladle.formats.Column;
import io.ladle.formats.write.RowWriter;
import io.ladle.settings.LadleException;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Feeds rows straight into the library's column writers, a bounded row group at a time. */
final class ParquetRowWriter implements RowWriter {
  /** What a row group may hold in memory. Several copies of a step must fit in the heap. */
  private static final long GROUP_BYTES =
      Math.min(128 << 20, Runtime.getRuntime().maxMemory() / 12);

  /** The buffers are measured after so many bytes of values. */
  private static final int MEASURE_AFTER = 16 << 10;

  private final ColumnEncoder[] encoders;
  private final MessageType schema;
  private final ParquetProperties properties;
  private final PageCompressor compressor;
  private final Sink sink;
  private final ParquetFileWriter file;
  private @Nullable Group group;
  private long unmeasured;
  private long buffered;

  ParquetRowWriter(
      List<Column> columns, OutputStream out, CompressionCodecName codec, ZoneId timeZone)
      throws IOException {
    checkNames(columns);
    encoders =
        columns.stream()
            .map(column -> new ColumnEncoder(column, timeZone))
            .toArray(ColumnEncoder[]::new);
    schema =
        new MessageType(
            "schema", Arrays.stream(encoders).map(ColumnEncoder::type).toArray(Type[]::new));
    // A dictionary takes some twenty times its stored size while it is built.
    int perColumn = (int) Math.max(1 << 10, Math.min(1 << 20, GROUP_BYTES / 16 / encoders.length));
    properties =
        ParquetProperties.builder()
            .withDictionaryPageSize(perColumn)
            .withPageSize(Math.min(1 << 20, 8 * perColumn))
            .withMinRowCountForPageSizeCheck(1)
            .withSizeStatisticsEnabled(false)
            .withStatisticsTruncateLength(64)
            .build();
    compressor = new PageCompressor(codec);
    sink = new Sink(out);
    file =
        new ParquetFileWriter(
            sink, schema, ParquetFileWriter.Mode.CREATE, GROUP_BYTES, 0, null, properties);
    file.start();
  }

  private static void checkNames(List<Column> columns) {
    if (columns.isEmpty()) {
      throw new LadleException("a Parquet file needs at least one field");
    }
    Set<String> names = new HashSet<>();
    for (Column column : columns) {
      if (!names.add(column.name())) {
        throw new LadleException("two fields are named " + column.name() + "; rename one of them");
      }
    }
  }

  @Override
  public void write(@Nullable Object[] row) throws IOException {
    if (group == null) {
      group = new Group();
    }
    for (int i = 0; i < encoders.length; i++) {
      unmeasured += encoders[i].write(row[i], group.writers[i]);
    }
    group.columns.endRecord();
    group.rows++;
    if (unmeasured >= MEASURE_AFTER) {
      unmeasured = 0;
      buffered = group.columns.getBufferedSize();
      if (buffered >= GROUP_BYTES) {
        endGroup();
      }
    }
  }

  /** Pages that are still open count as they are before compression. */
  @Override
  public long size() {
    return sink.position + buffered + unmeasured;
  }

  @Override
  public void finish() throws IOException {
    endGroup();
    file.end(Map.of());
  }

  private void endGroup() throws IOException {
    if (group != null) {
      file.startBlock(group.rows);
      group.columns.flush();
      group.pages.flushToFileWriter(file);
      file.endBlock();
      group.columns.close();
      group = null;
      buffered = 0;
      unmeasured = 0;
    }
  }

  private final class Group {
    final ColumnChunkPageWriteStore pages =
        new ColumnChunkPageWriteStore(
            compressor,
            schema,
            properties.getAllocator(),
            properties.getColumnIndexTruncateLength(),
            true);
    final ColumnWriteStore columns = properties.newColumnWriteStore(schema, pages);
    final ColumnWriter[] writers =
        schema.getColumns().stream().map(columns::getColumnWriter).toArray(ColumnWriter[]::new);
    long rows;
  }

  private static final class PageCompressor implements BytesInputCompressor {
    private final CompressionCodecName codec;

    PageCompressor(CompressionCodecName codec) {
      this.codec = codec;
    }

    @Override
    public BytesInput compress(BytesInput page) throws IOException {
      if (codec == CompressionCodecName.UNCOMPRESSED) {
        return page;
      }
      ByteArrayOutputStream bytes = new ByteArrayOutputStream((int) page.size());
      page.writeAllTo(bytes);
      return BytesInput.from(
          PageCodecs.compress(codec.getParquetCompressionCodec(), bytes.toByteArray()));
    }

    @Override
    public CompressionCodecName getCodecName() {
      return codec;
    }

    @Override
    public void release() {}
  }

  /** The caller's stream as the library wants a file. The library's close only flushes it. */
  private static final class Sink extends PositionOutputStream implements OutputFile {
    private final OutputStream out;
    long position;

    Sink(OutputStream out) {
      this.out = new BufferedOutputStream(out, 1 << 16);
    }

    @Override
    public void write(int value) throws IOException {
      out.write(value);
      position++;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      out.write(bytes, offset, length);
      position += length;
    }

    @Override
    public void close() throws IOException {
      out.flush();
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public PositionOutputStream create(long blockSize) {
      return this;
    }

    @Override
    public PositionOutputStream createOrOverwrite(long blockSize) {
      return this;
    }

    @Override
    public boolean supportsBlockSize() {
      return false;
    }

    @Override
    public long defaultBlockSize() {
      return 0;
    }
  }
}
