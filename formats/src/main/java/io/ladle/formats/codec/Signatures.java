package io.ladle.formats.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.compress.archivers.tar.TarUtils;

/** Recognizes file formats by their first bytes. */
public final class Signatures {
  /** The number of leading bytes that the methods need, unless the file is shorter. */
  public static final int HEADER_BYTES = 512;

  private static final int TAR_CHECKSUM_END = 154;
  private static final Map<String, String> FORMAT_BY_MAGIC = new LinkedHashMap<>();

  static {
    FORMAT_BY_MAGIC.put("\u001f\u008b\b", "gzip");
    FORMAT_BY_MAGIC.put("PK\3\4", "zip");
    FORMAT_BY_MAGIC.put("(\u00b5/\u00fd", "zstd");
    FORMAT_BY_MAGIC.put("\4\"M\u0018", "lz4");
    FORMAT_BY_MAGIC.put("\u0089LZO\0", "lzo");
    FORMAT_BY_MAGIC.put("\u00ff\6\0\0sNaPpY", "snappy");
    FORMAT_BY_MAGIC.put("\u00fd7zXZ\0", "xz");
    FORMAT_BY_MAGIC.put("7z\u00bc\u00af'\u001c", "7z");
    FORMAT_BY_MAGIC.put("Rar!\u001a\7", "rar");
  }

  private Signatures() {}

  /**
   * Returns the error for content that is compressed or an archive, to follow the file's name.
   *
   * @param zipExpected whether the reader's own format is a zip file, as xlsx is
   */
  public static Optional<String> describeCompressedContent(byte[] header, boolean zipExpected) {
    return findFormat(header)
        .filter(format -> !(zipExpected && format.equals("zip")))
        .map(format ->
            "contains "
                + format
                + " data, which the compression setting does not extract; "
                + getAdvice(format));
  }

  private static String getAdvice(String format) {
    switch (format) {
      case "tar":
        return "set compression to tar, or to tar.gz, tar.bz2 or tar.zst for a compressed file";
      case "xz":
      case "7z":
      case "rar":
        return "Ladle does not support " + format + ", so extract the file first";
      default:
        return "set compression to " + format;
    }
  }

  private static Optional<String> findFormat(byte[] header) {
    String start = decodeStart(header);
    if (start.startsWith("BZh") && start.startsWith("1AY&SY", 4)) {
      return Optional.of("bzip2");
    }
    for (Map.Entry<String, String> format : FORMAT_BY_MAGIC.entrySet()) {
      if (start.startsWith(format.getKey())) {
        return Optional.of(format.getValue());
      }
    }
    return isTarHeader(header) ? Optional.of("tar") : Optional.empty();
  }

  /** The original tar format has no magic number, so the header's checksum decides. */
  private static boolean isTarHeader(byte[] header) {
    try {
      return header.length >= HEADER_BYTES
          && (header[TAR_CHECKSUM_END] == 0 || header[TAR_CHECKSUM_END + 1] == 0)
          && TarUtils.verifyCheckSum(header);
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  /**
   * Returns whether the file is Parquet, ORC, an RCFile or a sequence file. In the name of such a
   * file, a codec's extension can refer to the compression of its pages or blocks.
   */
  public static boolean hasInternalCompression(byte[] header) {
    String start = decodeStart(header);
    return start.startsWith("PAR1")
        || start.startsWith("ORC")
        || start.startsWith("RCF\1")
        || start.startsWith("SEQ\6");
  }

  private static String decodeStart(byte[] header) {
    return new String(header, 0, Math.min(header.length, 16), ISO_8859_1);
  }
}
