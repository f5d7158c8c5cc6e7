package io.ladle.formats.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.ladle.settings.LadleException;
import io.ladle.storage.BlockInputStream;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.tar.TarUtils;
import org.jspecify.annotations.Nullable;

/**
 * A tar file, or several concatenated. Unlike the library's reader, it requires the end-of-archive
 * blocks, unless the codec around it detects truncation.
 */
final class TarArchive extends TarArchiveInputStream {
  private static final int RECORD = TarConstants.DEFAULT_RCDSIZE;
  private static final byte[] END_MARK = new byte[RECORD];
  private static final int SIZE_OFFSET = 124;

  /** Long names and attributes are held in memory. */
  private static final int LARGEST_ATTRIBUTES = 8 << 20;

  private final InputStream records;
  private final boolean detectsTruncation;
  private boolean hasPaxHeader;

  /** Whether the last header is a file's own, not a long name or attributes for the next header. */
  private boolean atMemberBoundary;

  private String lastName = "";

  /** The current member's name before any PAX header was applied. */
  private String nameBeforePax = "";

  private TarArchive(InputStream records, boolean detectsTruncation) {
    super(records, ISO_8859_1.name());
    this.records = records;
    this.detectsTruncation = detectsTruncation;
  }

  /**
   * @param detectsTruncation whether {@code bytes} fails if the stored file is truncated
   */
  static void unpack(InputStream bytes, boolean detectsTruncation, Unpacking unpacking)
      throws IOException {
    try (TarArchive tar = new TarArchive(preventShortReads(bytes), detectsTruncation)) {
      long count = 0;
      while (true) {
        tar.hasPaxHeader = false;
        Optional<TarArchiveEntry> next =
            unpacking.decode(() -> Optional.ofNullable(tar.getNextEntry()));
        if (next.isEmpty()) {
          return;
        }
        unpacking.checkMemberCount(++count);
        tar.offer(next.get(), unpacking);
      }
    }
  }

  /** In a sparse member, the library treats a short read as the end of a data region. */
  private static InputStream preventShortReads(InputStream bytes) {
    InputStream buffered = new BufferedInputStream(bytes);
    return new BlockInputStream() {
      @Override
      protected int readBlock(byte[] buffer, int offset, int length) throws IOException {
        int count = buffered.readNBytes(buffer, offset, length);
        return count == 0 ? -1 : count;
      }
    };
  }

  /** The library calls this recursively for the header that follows a PAX header. */
  @Override
  public @Nullable TarArchiveEntry getNextEntry() throws IOException {
    TarArchiveEntry entry = super.getNextEntry();
    nameBeforePax = lastName;
    lastName = entry == null ? "" : entry.getName();
    return entry;
  }

  private void offer(TarArchiveEntry entry, Unpacking unpacking) throws IOException {
    if (entry.isDirectory()) {
      return;
    }
    // A name from a PAX header is UTF-8. Any other name is raw bytes, read as Latin-1.
    String name =
        hasPaxHeader && !entry.getName().equals(nameBeforePax)
            ? entry.getName()
            : unpacking.decodeName(entry.getName().getBytes(ISO_8859_1));
    if (!unpacking.selectMember(name)) {
      return;
    }
    if (entry.isSymbolicLink() || entry.isLink()) {
      unpacking.refuse(name, "it is a link");
    } else if (entry.isCharacterDevice() || entry.isBlockDevice() || entry.isFIFO()) {
      unpacking.refuse(name, "it is a device or pipe");
    } else {
      unpacking.visit(name, this);
    }
  }

  @Override
  protected byte @Nullable [] readRecord() throws IOException {
    boolean ended = detectsTruncation && atMemberBoundary;
    byte[] record = records.readNBytes(RECORD);
    while (record.length > 0
        && Arrays.equals(record, 0, record.length, END_MARK, 0, record.length)) {
      ended |= record.length == RECORD;
      record = records.readNBytes(RECORD);
    }
    if (ended && record.length == 0) {
      return null;
    }
    if (record.length < RECORD) {
      throw new EOFException();
    }
    count(RECORD);
    return record;
  }

  @Override
  protected boolean isEOFRecord(byte @Nullable [] record) {
    // The library asks this of every header, and of nothing else, before it trusts it.
    if (record != null) {
      inspect(record);
    }
    return record == null;
  }

  private void inspect(byte[] header) {
    if (!TarUtils.verifyCheckSum(header)) {
      throw new LadleException("a tar header's checksum differs");
    }
    byte type = header[TarConstants.LF_OFFSET];
    hasPaxHeader |= type == 'x' || type == 'X';
    atMemberBoundary = "xXgLK".indexOf(type) < 0;
    if (!atMemberBoundary
        && TarUtils.parseOctalOrBinary(header, SIZE_OFFSET, TarConstants.SIZELEN)
            > LARGEST_ATTRIBUTES) {
      throw new LadleException("a member's name and attributes take more than 8 MiB");
    }
  }
}
