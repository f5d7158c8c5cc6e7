package io.ladle.formats.parquet;

import io.ladle.storage.ScratchFile;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.bytes.LittleEndianDataOutputStream;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.apache.parquet.io.api.Binary;

/**
 * Rewrites the entries of a column to a temporary file as small, uncompressed PLAIN pages, which
 * can be read with little memory and without a dictionary. It does not support BOOLEAN columns.
 */
final class SpillPageWriter {
  private static final int PAGE_BYTES = 8 << 10;
  private static final int HEADER_BUFFER_BYTES = 512;

  /** Starts an RLE run of length 1. Levels need one byte, as a schema's depth is limited. */
  private static final int SINGLE_VALUE_RUN = 2;

  private final Node leaf;
  private final ScratchFile file;
  private final long startOffset;
  private final ByteArrayOutputStream repetitions = new ByteArrayOutputStream();
  private final ByteArrayOutputStream definitions = new ByteArrayOutputStream();
  private final ByteArrayOutputStream values = new ByteArrayOutputStream();
  private final LittleEndianDataOutputStream valueOutput = new LittleEndianDataOutputStream(values);
  private int entryCount;

  SpillPageWriter(Node leaf, ScratchFile file) {
    this.leaf = leaf;
    this.file = file;
    this.startOffset = file.getSize();
  }

  /** Starts an entry. If it is not null, {@link #copyValue} must follow. */
  void writeLevels(int repetition, int definition) throws IOException {
    if (repetitions.size() + definitions.size() + values.size() >= PAGE_BYTES) {
      writePage();
    }
    entryCount++;
    if (leaf.repetition > 0) {
      repetitions.write(SINGLE_VALUE_RUN);
      repetitions.write(repetition);
    }
    if (leaf.definition > 0) {
      definitions.write(SINGLE_VALUE_RUN);
      definitions.write(definition);
    }
  }

  void copyValue(ValuesReader source) throws IOException {
    switch (leaf.element.getType()) {
      case INT32:
        valueOutput.writeInt(source.readInteger());
        break;
      case INT64:
        valueOutput.writeLong(source.readLong());
        break;
      case FLOAT:
        valueOutput.writeFloat(source.readFloat());
        break;
      case DOUBLE:
        valueOutput.writeDouble(source.readDouble());
        break;
      default:
        Binary bytes = source.readBytes();
        if (leaf.element.getType() == Type.BYTE_ARRAY) {
          BytesUtils.writeIntLittleEndian(values, bytes.length());
        }
        bytes.writeTo(values);
    }
  }

  /** Writes the last page, and returns all pages. */
  InputStream finishPages() throws IOException {
    writePage();
    return new BufferedInputStream(
        file.openRange(startOffset, file.getSize()), HEADER_BUFFER_BYTES);
  }

  private void writePage() throws IOException {
    int size = repetitions.size() + definitions.size() + values.size();
    // ColumnCursor does not use the null count and the row count.
    DataPageHeaderV2 header =
        new DataPageHeaderV2(
                entryCount, 0, 0, Encoding.PLAIN, definitions.size(), repetitions.size())
            .setIs_compressed(false);
    Util.writePageHeader(
        new PageHeader(PageType.DATA_PAGE_V2, size, size).setData_page_header_v2(header), file);
    for (ByteArrayOutputStream section :
        new ByteArrayOutputStream[] {repetitions, definitions, values}) {
      section.writeTo(file);
      section.reset();
    }
    entryCount = 0;
  }
}
