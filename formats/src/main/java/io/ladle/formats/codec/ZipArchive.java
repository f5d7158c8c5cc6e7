package io.ladle.formats.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.ladle.storage.BlockInputStream;
import io.ladle.storage.ReadOnlyChannel;
import io.ladle.storage.Spool;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SeekableByteChannel;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/**
 * A zip file. Only the directory at its end says which members count and which are links, so the
 * file is fetched whole first: a small one into memory, a large one into a temporary file.
 */
public final class ZipArchive {
  private static final int MEMBER_SIGNATURE = 0x04034b50;
  private static final int END_SIGNATURE = 0x06054b50;
  private static final int INFLATER_BUFFER_BYTES = 8192;
  private static final int END_SIZE = 22;
  private static final int ZIP64_LOCATOR_SIGNATURE = 0x07064b50;
  private static final int ZIP64_LOCATOR_SIZE = 20;

  private ZipArchive() {}

  /** Rejects an excessive number of members. */
  public interface MemberCountCheck {
    void checkCount(long memberCount) throws IOException;
  }

  static void unpack(InputStream packed, Unpacking unpacking) throws IOException {
    try (Spool spool = Spool.of(packed);
        SeekableByteChannel whole = new ReadOnlyChannel(spool.size(), spool::open);
        ZipFile zip =
            unpacking.decode(() -> openDirectory(whole, false, unpacking::checkMemberCount))) {
      for (ZipArchiveEntry member : Collections.list(zip.getEntriesInPhysicalOrder())) {
        offer(zip, member, unpacking);
      }
    }
  }

  /** Reads and validates the central directory. Names that are not marked as UTF-8 are Latin-1. */
  public static ZipFile openDirectory(
      SeekableByteChannel whole, boolean allowsTrailingBytes, MemberCountCheck check)
      throws IOException {
    long declaredCount = readDeclaredMemberCount(whole, allowsTrailingBytes);
    check.checkCount(declaredCount);
    ZipFile zip = ZipFile.builder().setSeekableByteChannel(whole).setCharset(ISO_8859_1).get();
    try {
      check.checkCount(validateDirectory(zip, whole, declaredCount));
      return zip;
    } catch (IOException | RuntimeException e) {
      zip.close();
      throw e;
    }
  }

  /** Known before the library fills memory with the directory. */
  private static long readDeclaredMemberCount(
      SeekableByteChannel whole, boolean allowsTrailingBytes) throws IOException {
    int size = (int) Math.min(whole.size(), ZIP64_LOCATOR_SIZE + END_SIZE + 0xffff);
    ByteBuffer tail = read(whole, whole.size() - size, size);
    int end = size - END_SIZE;
    while (end >= 0 && tail.getInt(end) != END_SIGNATURE) {
      end--;
    }
    int after = end < 0 ? Integer.MAX_VALUE : end + END_SIZE + tail.getChar(end + 20);
    if (after > size) {
      throw new IOException("the zip directory at its end is missing or cut short");
    }
    if (!allowsTrailingBytes
        && !ISO_8859_1.decode(tail.duplicate().position(after)).toString().trim().isEmpty()) {
      throw new IOException("other bytes follow the zip data");
    }
    int locator = end - ZIP64_LOCATOR_SIZE;
    if (locator >= 0 && tail.getInt(locator) == ZIP64_LOCATOR_SIGNATURE) {
      return read(whole, tail.getLong(locator + 8) + 32, Long.BYTES).getLong(0);
    }
    return tail.getChar(end + 10);
  }

  /**
   * Returns the member count. The library accepts a corrupt directory, or the last of two
   * concatenated files.
   */
  private static int validateDirectory(ZipFile zip, SeekableByteChannel whole, long declaredCount)
      throws IOException {
    List<ZipArchiveEntry> members = Collections.list(zip.getEntriesInPhysicalOrder());
    // Old writers let the 16-bit count wrap around.
    if (members.size() != declaredCount && (members.size() & 0xffff) != declaredCount) {
      throw new IOException(
          "its directory has " + members.size() + " of " + declaredCount + " members");
    }
    if (zip.getFirstLocalFileHeaderOffset() > 0
        && read(whole, 0, Integer.BYTES).getInt(0) == MEMBER_SIGNATURE) {
      throw new IOException("it holds members that its directory does not list");
    }
    return members.size();
  }

  private static void offer(ZipFile zip, ZipArchiveEntry member, Unpacking unpacking)
      throws IOException {
    String name = decodeName(member, unpacking);
    if (name.endsWith("/") || !unpacking.selectMember(name)) {
      return;
    }
    if (member.isUnixSymlink()) {
      unpacking.refuse(name, "it is a link");
    } else if (member.getGeneralPurposeBit().usesEncryption()) {
      unpacking.refuse(name, "it is protected by a password");
    } else {
      try (InputStream bytes = unpacking.decode(() -> openMember(zip, member))) {
        unpacking.visit(name, checked(bytes, member, name));
      }
    }
  }

  /** Returns the decompressed bytes of a member, without verifying its CRC-32. */
  public static InputStream openMember(ZipFile zip, ZipArchiveEntry member) throws IOException {
    if (member.getMethod() == ZipEntry.DEFLATED && zip.canReadEntryData(member)) {
      // The library's own stream inflates only 512 bytes per native call.
      return new InflaterInputStream(
          zip.getRawInputStream(member), new Inflater(true), INFLATER_BUFFER_BYTES) {
        @Override
        public void close() {
          inf.end();
        }
      };
    }
    try {
      return zip.getInputStream(member);
    } catch (NoClassDefFoundError optionalLibrary) {
      throw new IOException(
          "Ladle does not read zip method " + member.getMethod(), optionalLibrary);
    }
  }

  private static String decodeName(ZipArchiveEntry member, Unpacking unpacking) {
    if (member.getNameSource() != ZipArchiveEntry.NameSource.NAME) {
      return member.getName();
    }
    // Only now, since the second byte of a GBK character may be a backslash.
    String name = unpacking.decodeName(member.getRawName());
    return member.getPlatform() == ZipArchiveEntry.PLATFORM_FAT ? name.replace('\\', '/') : name;
  }

  private static InputStream checked(InputStream bytes, ZipArchiveEntry member, String name) {
    CRC32 crc = new CRC32();
    return new BlockInputStream() {
      @Override
      protected int readBlock(byte[] buffer, int offset, int length) throws IOException {
        int read = bytes.read(buffer, offset, length);
        if (read >= 0) {
          crc.update(buffer, offset, read);
        } else if (crc.getValue() != member.getCrc()) {
          throw new IOException("the checksum of " + name + " differs");
        }
        return read;
      }
    };
  }

  private static ByteBuffer read(SeekableByteChannel channel, long position, int length)
      throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    channel.position(position);
    while (bytes.hasRemaining()) {
      if (channel.read(bytes) < 0) {
        throw new EOFException();
      }
    }
    return bytes;
  }
}
