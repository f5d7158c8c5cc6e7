package io.ladle.formats.excel;

import io.ladle.formats.columnar.BadFile;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.poi.hssf.record.BOFRecord;
import org.apache.poi.hssf.record.BoundSheetRecord;
import org.apache.poi.hssf.record.ContinueRecord;
import org.apache.poi.hssf.record.DateWindow1904Record;
import org.apache.poi.hssf.record.EOFRecord;
import org.apache.poi.hssf.record.ExtendedFormatRecord;
import org.apache.poi.hssf.record.FilePassRecord;
import org.apache.poi.hssf.record.FormatRecord;
import org.apache.poi.hssf.record.RecordInputStream;
import org.apache.poi.hssf.record.SSTRecord;
import org.apache.poi.hssf.record.common.UnicodeString;
import org.apache.poi.poifs.filesystem.DirectoryNode;
import org.apache.poi.poifs.filesystem.DocumentInputStream;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.util.IOUtils;
import org.apache.poi.util.StringUtil;
import org.jspecify.annotations.Nullable;

/**
 * An Excel 97-2003 workbook (BIFF8). It takes POI's records one by one, since POI's event reader
 * holds every shared string in memory and cannot go straight to a sheet.
 */
final class XlsWorkbook implements Workbook {
  private static final int BIFF8 = 0x0600;
  private static final String ENCRYPTED = "it is encrypted; save it without a password";
  private static final String TOO_OLD = "it is from Excel 95 or before; save it as xlsx";

  private final POIFSFileSystem container;
  private final List<String> names = new ArrayList<>();
  private final List<Integer> offsets = new ArrayList<>();
  private final Set<Integer> hidden = new HashSet<>();
  private final Styles styles = new Styles();
  private final SharedStrings strings = new SharedStrings();
  private @Nullable DocumentInputStream stream;
  private @Nullable BufferedInputStream scanStream;
  private int streamSize;

  private XlsWorkbook(POIFSFileSystem container) {
    this.container = container;
  }

  static Workbook open(FileChannel file) throws IOException {
    XlsWorkbook book = new XlsWorkbook(new POIFSFileSystem(file, true));
    try {
      book.readGlobals();
      return book;
    } catch (IOException | RuntimeException e) {
      book.close();
      throw e;
    }
  }

  private void readGlobals() throws IOException {
    RecordInputStream in = recordsAt(0);
    for (int type = nextRecord(in); type != EOFRecord.sid; type = nextRecord(in)) {
      switch (type) {
        case FilePassRecord.sid:
          throw new BadFile(ENCRYPTED);
        case DateWindow1904Record.sid:
          styles.countFrom1904(in.readShort() == 1);
          break;
        case FormatRecord.sid:
          styles.addFormat(in.readUShort(), StringUtil.readUnicodeString(in));
          break;
        case ExtendedFormatRecord.sid:
          in.readShort();
          styles.addStyle(in.readUShort());
          break;
        case BoundSheetRecord.sid:
          addSheet(in);
          break;
        case SSTRecord.sid:
          readStrings(in);
          break;
        default:
          break;
      }
    }
  }

  private void addSheet(RecordInputStream in) {
    int offset = in.readInt();
    boolean visible = (in.readUByte() & 3) == 0;
    boolean worksheet = in.readUByte() == 0;
    if (worksheet) {
      if (!visible) {
        hidden.add(names.size());
      }
      offsets.add(offset);
      names.add(StringUtil.readUnicodeString(in, in.readUByte()));
    }
  }

  /** Some writers state more strings than they store. */
  private void readStrings(RecordInputStream in) throws IOException {
    in.readInt();
    for (int left = in.readInt(); left > 0 && (in.remaining() > 0 || continues(in)); left--) {
      strings.add(new UnicodeString(in).getString());
    }
  }

  private static boolean continues(RecordInputStream in) {
    return in.hasNextRecord() && in.getNextSid() == ContinueRecord.sid;
  }

  @Override
  public List<String> sheetNames() {
    return names;
  }

  @Override
  public boolean isHidden(int sheet) {
    return hidden.contains(sheet);
  }

  @Override
  public Sheet open(int sheet) throws IOException {
    int offset = offsets.get(sheet);
    RecordInputStream records = recordsAt(offset);
    if (!XlsRowSorter.isInRowOrder(seekScanStream(offset))) {
      records = new RecordInputStream(new XlsRowSorter(() -> openStreamAt(offset)));
    }
    return new XlsSheet(records, strings, styles);
  }

  /** Returns a second, buffered stream, so that checking consecutive sheets needs only one pass. */
  private BufferedInputStream seekScanStream(int offset) throws IOException {
    if (scanStream == null || streamSize - scanStream.available() > offset) {
      scanStream = new BufferedInputStream(openStreamAt(0));
    }
    IOUtils.skipFully(scanStream, offset - (streamSize - scanStream.available()));
    return scanStream;
  }

  private InputStream openStreamAt(int offset) throws IOException {
    InputStream in = openStream(container.getRoot());
    IOUtils.skipFully(in, offset);
    return in;
  }

  /** The records after the start mark at that offset. Sheets read in turn take one pass. */
  private RecordInputStream recordsAt(int offset) throws IOException {
    if (stream == null || streamSize - stream.available() > offset) {
      stream = openStream(container.getRoot());
      streamSize = stream.available();
    }
    stream.skip(offset - (streamSize - stream.available()));
    RecordInputStream in = new RecordInputStream(stream);
    if (nextRecord(in) != BOFRecord.sid) {
      throw new BadFile("a sheet is not where the workbook says");
    }
    if (in.readUShort() != BIFF8 && offset == 0) {
      throw new BadFile(TOO_OLD);
    }
    return in;
  }

  private static DocumentInputStream openStream(DirectoryNode root) throws IOException {
    if (root.hasEntryCaseInsensitive("EncryptedPackage")) {
      throw new BadFile(ENCRYPTED);
    }
    for (String name : List.of("Workbook", "Book")) {
      if (root.hasEntryCaseInsensitive(name)) {
        return root.createDocumentInputStream(root.getEntryCaseInsensitive(name));
      }
    }
    throw new BadFile("it is another kind of Office document, not a workbook");
  }

  /** Leaves the rest of the current record, and returns the type of the next. */
  static int nextRecord(RecordInputStream in) throws IOException {
    if (in.remaining() > 0) {
      in.readRemainder();
    }
    if (!in.hasNextRecord()) {
      throw new BadFile("it ends too early");
    }
    in.nextRecord();
    return in.getSid();
  }

  @Override
  public void close() throws IOException {
    try (container) {
      strings.close();
    }
  }
}
