package io.ladle.formats.parquet;

import static java.util.Objects.requireNonNull;

import io.ladle.formats.columnar.BadFile;
import io.ladle.formats.columnar.Blocks;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import org.apache.parquet.CorruptDeltaByteArrays;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.RequiresPreviousReader;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** The values of one column chunk, in order, with one page in memory at a time. */
final class ColumnCursor {
  private static final ValuesReader NO_VALUES = new PlainValues(new byte[0], 0, 0, 0);
  private static final HybridIntegers NO_IDS = new HybridIntegers(new byte[0], 0, 0, 0);

  /** Spilling a column that needs less memory than this would save little. */
  private static final int MIN_SPILLED_BYTES = 32 << 10;

  private final Node leaf;
  private final LeafType.Decoder decoder;
  private final boolean optional;
  private final CompressionCodec codec;
  private final String createdBy;
  private final int mostKept;
  private final PageBudget budget;
  private InputStream pages;
  private boolean spillable;
  private long dictionaryBytes;
  private long reservedBytes;
  private long leftAfterPage;
  private int leftInPage;

  private @Nullable ColumnDictionary dictionary;
  private @Nullable ColumnDictionary dictionaryOfPage;
  private ValuesReader repetitions = NO_VALUES;
  private ValuesReader definitions = NO_VALUES;
  private ValuesReader values = NO_VALUES;
  private HybridIntegers ids = NO_IDS;

  /** The page that is being opened, and how much of it the levels have taken. */
  private ByteBuffer page = ByteBuffer.allocate(0);

  private boolean levelsRead;
  private int repetition;
  private int definition;

  /**
   * @param mostKept how many of its dictionary's values may be kept decoded
   */
  ColumnCursor(
      Node leaf,
      LeafType type,
      ColumnMetaData chunk,
      InputStream pages,
      String createdBy,
      int mostKept,
      PageBudget budget) {
    this.budget = budget;
    this.spillable = leaf.element.getType() != Type.BOOLEAN;
    this.leaf = leaf;
    this.decoder = type.decoder;
    this.optional = leaf.definition > 0;
    this.codec = chunk.getCodec();
    this.leftAfterPage = chunk.getNum_values();
    this.pages = pages;
    this.createdBy = createdBy;
    this.mostKept = mostKept;
  }

  boolean isAtEnd() {
    return !levelsRead && leftInPage == 0 && leftAfterPage == 0;
  }

  /** Zero at the end, as at the start of a row. */
  int nextRepetition() throws IOException {
    if (isAtEnd()) {
      return 0;
    }
    readLevels();
    return repetition;
  }

  int nextDefinition() throws IOException {
    readLevels();
    return definition;
  }

  /** Moves past the next entry, and returns its value if it has one. */
  @Nullable Object take() throws IOException {
    readLevels();
    levelsRead = false;
    return definition == leaf.definition ? value() : null;
  }

  /** The same for a column of one value a row, whose levels nobody looks at beforehand. */
  @Nullable Object takeFlat() throws IOException {
    while (leftInPage == 0) {
      readPage();
    }
    leftInPage--;
    return optional && definitions.readInteger() == 0 ? null : value();
  }

  private Object value() {
    return dictionaryOfPage == null
        ? decoder.next(values)
        : dictionaryOfPage.get(ids.readInteger());
  }

  private void readLevels() throws IOException {
    if (levelsRead) {
      return;
    }
    while (leftInPage == 0) {
      readPage();
    }
    leftInPage--;
    repetition = leaf.repetition == 0 ? 0 : repetitions.readInteger();
    definition = leaf.definition == 0 ? 0 : definitions.readInteger();
    levelsRead = true;
  }

  private void readPage() throws IOException {
    if (leftAfterPage <= 0) {
      throw damaged("has fewer values than its row group has rows");
    }
    PageHeader header = Util.readPageHeader(pages);
    byte[] stored = Blocks.read(pages, header.getCompressed_page_size());
    if (header.isSetCrc()) {
      CRC32 crc = new CRC32();
      crc.update(stored);
      if ((int) crc.getValue() != header.getCrc()) {
        throw damaged("has a page whose checksum differs");
      }
    }
    int size = header.getUncompressed_page_size();
    if (header.getType() == PageType.DICTIONARY_PAGE) {
      dictionary =
          new ColumnDictionary(
              unpack(stored, size),
              header.getDictionary_page_header().getNum_values(),
              width(),
              decoder,
              mostKept);
      dictionaryBytes =
          size + (long) Integer.BYTES * header.getDictionary_page_header().getNum_values();
    } else if (header.getType() == PageType.DATA_PAGE) {
      open(header.getData_page_header(), unpack(stored, size));
    } else if (header.getType() == PageType.DATA_PAGE_V2) {
      open(header.getData_page_header_v2(), stored, size);
    }
    // The library's decoders can expand all the values of a page to longs.
    boolean isExpanded = dictionaryOfPage == null && !(values instanceof PlainValues);
    long pageBytes = leftInPage == 0 ? 0 : size + (isExpanded ? (long) Long.BYTES * leftInPage : 0);
    if (!reserveBytes(dictionaryBytes + pageBytes)
        && spillable
        && reservedBytes >= MIN_SPILLED_BYTES) {
      spillRemainingEntries();
    }
  }

  private boolean reserveBytes(long totalBytes) {
    long deltaBytes = totalBytes - reservedBytes;
    reservedBytes = totalBytes;
    return budget.adjustReservation(deltaBytes);
  }

  /** Replaces the rest of the chunk with small pages on disk, and frees the page and dictionary. */
  private void spillRemainingEntries() throws IOException {
    spillable = false;
    SpillPageWriter writer = new SpillPageWriter(leaf, budget.getSpillFile());
    long entryCount = leftInPage + leftAfterPage;
    for (long i = 0; i < entryCount; i++) {
      readLevels();
      levelsRead = false;
      writer.writeLevels(repetition, definition);
      if (definition == leaf.definition) {
        writer.copyValue(
            dictionaryOfPage == null ? values : dictionaryOfPage.seekValue(ids.readInteger()));
      }
    }
    pages = writer.finishPages();
    leftAfterPage = entryCount;
    dictionary = null;
    dictionaryBytes = 0;
    ids = NO_IDS;
    readPage();
  }

  private void open(DataPageHeader header, byte[] bytes) throws IOException {
    count(header.getNum_values());
    page = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    repetitions =
        levels(header.getRepetition_level_encoding(), leaf.repetition, ValuesType.REPETITION_LEVEL);
    definitions =
        levels(header.getDefinition_level_encoding(), leaf.definition, ValuesType.DEFINITION_LEVEL);
    openValues(header.getEncoding());
  }

  /** In the second version of pages, the levels stay uncompressed. */
  private void open(DataPageHeaderV2 header, byte[] stored, int size) throws IOException {
    count(header.getNum_values());
    page = ByteBuffer.wrap(stored);
    repetitions = hybrid(header.getRepetition_levels_byte_length(), leaf.repetition);
    definitions = hybrid(header.getDefinition_levels_byte_length(), leaf.definition);
    if (header.isIs_compressed() && codec != CompressionCodec.UNCOMPRESSED) {
      page =
          ByteBuffer.wrap(
              PageCodecs.decompress(codec, stored, page.position(), size - page.position()));
    }
    openValues(header.getEncoding());
  }

  private void count(int valuesInPage) throws IOException {
    if (valuesInPage < 0 || valuesInPage > leftAfterPage) {
      throw damaged("has more values than it states");
    }
    leftInPage = valuesInPage;
    leftAfterPage -= valuesInPage;
  }

  private ValuesReader levels(Encoding encoding, int highest, ValuesType kind) throws IOException {
    if (highest == 0) {
      return NO_VALUES;
    }
    return encoding == Encoding.RLE ? hybrid(page.getInt(), highest) : fromLibrary(encoding, kind);
  }

  private ValuesReader hybrid(int length, int highest) {
    int start = page.position();
    page.position(start + length);
    return new HybridIntegers(
        page.array(), start, start + length, Integer.SIZE - Integer.numberOfLeadingZeros(highest));
  }

  private void openValues(Encoding encoding) throws IOException {
    dictionaryOfPage = null;
    if (!page.hasRemaining()) {
      values = NO_VALUES;
    } else if (encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY) {
      dictionaryOfPage = requireNonNull(dictionary, "a dictionary is missing");
      int idWidth = page.get();
      ids = new HybridIntegers(page.array(), page.position(), page.limit(), idWidth);

    } else if (encoding == Encoding.PLAIN) {
      values = new PlainValues(page.array(), page.position(), page.limit(), width());
    } else {
      values = fromLibrary(encoding, ValuesType.VALUES);
    }
  }

  /** The rarer encodings: deltas, split bytes, and the levels of the earliest writers. */
  private ValuesReader fromLibrary(Encoding stored, ValuesType kind) throws IOException {
    Type physical = leaf.element.getType();
    PrimitiveTypeName name =
        physical == Type.BYTE_ARRAY
            ? PrimitiveTypeName.BINARY
            : PrimitiveTypeName.valueOf(physical.name());
    PrimitiveType primitive =
        new PrimitiveType(
            PrimitiveType.Repetition.OPTIONAL, name, leaf.element.getType_length(), leaf.name());
    org.apache.parquet.column.Encoding encoding =
        org.apache.parquet.column.Encoding.valueOf(stored.name());
    ValuesReader reader =
        encoding.getValuesReader(
            new ColumnDescriptor(
                new String[] {leaf.name()}, primitive, leaf.repetition, leaf.definition),
            kind);
    ByteBufferInputStream bytes = ByteBufferInputStream.wrap(page.slice());
    reader.initFromPage(leftInPage, bytes);
    page.position(page.position() + (int) bytes.position());
    // Before 1.8, parquet-mr carried the prefix of a text over from one page to the next.
    if (reader instanceof RequiresPreviousReader
        && values instanceof RequiresPreviousReader
        && CorruptDeltaByteArrays.requiresSequentialReads(createdBy, encoding)) {
      ((RequiresPreviousReader) reader).setPreviousReader(values);
    }
    return reader;
  }

  private byte[] unpack(byte[] stored, int size) throws IOException {
    return codec == CompressionCodec.UNCOMPRESSED
        ? stored
        : PageCodecs.decompress(codec, stored, 0, size);
  }

  private int width() {
    switch (leaf.element.getType()) {
      case INT32:
      case FLOAT:
        return 4;
      case INT64:
      case DOUBLE:
        return 8;
      case INT96:
        return 12;
      case FIXED_LEN_BYTE_ARRAY:
        return leaf.element.getType_length();
      default:
        return PlainValues.VARIABLE;
    }
  }

  IOException damaged(String fault) {
    return new BadFile("it is damaged: the column " + leaf.name() + " " + fault);
  }
}
