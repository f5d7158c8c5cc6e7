package io.ladle.formats.codec;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The codecs and archives. Each one's library is loaded only when it is used. */
public enum Compression {
  NONE(),
  /** Stands for the one that a file's extension names: see {@link #forName}. */
  AUTO(),
  GZIP(".gz", ".gzip"),
  ZIP(".zip"),
  BZIP2(".bz2", ".bzip2"),
  LZO(".lzo"),
  LZO_DEFLATE(".lzo_deflate"),
  DEFLATE(".deflate"),
  LZ4(".lz4"),
  SNAPPY(".snappy"),
  ZSTD(".zst", ".zstd"),
  TAR(NONE),
  TAR_GZ(GZIP, ".tgz"),
  TAR_BZ2(BZIP2, ".tbz2", ".tbz"),
  TAR_ZST(ZSTD, ".tzst"),
  TAR_LZ4(LZ4),
  TAR_LZO(LZO),
  TAR_LZO_DEFLATE(LZO_DEFLATE),
  TAR_DEFLATE(DEFLATE),
  TAR_SNAPPY(SNAPPY);

  /** The values of the compression setting. AUTO also reads tar under the other codecs. */
  public static final List<Compression> SELECTABLE =
      List.of(
          NONE,
          AUTO,
          GZIP,
          ZIP,
          TAR,
          TAR_GZ,
          TAR_BZ2,
          TAR_ZST,
          BZIP2,
          LZO,
          LZO_DEFLATE,
          DEFLATE,
          LZ4,
          SNAPPY,
          ZSTD);

  /** Those that {@link #compress} takes. */
  public static final List<Compression> WRITABLE =
      List.of(NONE, DEFLATE, GZIP, BZIP2, LZ4, SNAPPY, ZSTD);

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> extensions;

  /** The codec around a tar archive, or null if this is not one. */
  private final @Nullable Compression tarCodec;

  Compression(String... extensions) {
    this.extensions = List.of(extensions);
    this.tarCodec = null;
  }

  Compression(Compression tarCodec, String... abbreviations) {
    Stream<String> suffixes =
        tarCodec.extensions.isEmpty() ? Stream.of("") : tarCodec.extensions.stream();
    this.extensions =
        Stream.concat(suffixes.map(".tar"::concat), Stream.of(abbreviations))
            .collect(Collectors.toUnmodifiableList());
    this.tarCodec = tarCodec;
  }

  /** What a file of this name is unpacked with: itself, or for AUTO the extension's, or NONE. */
  public Compression forName(String fileName) {
    if (this != AUTO) {
      return this;
    }
    Compression best = NONE;
    int bestLength = 0;
    for (Compression candidate : values()) {
      int length = candidate.extensionLength(fileName);
      if (length > bestLength) {
        best = candidate;
        bestLength = length;
      }
    }
    return best;
  }

  /** Whether it holds members with names of their own. */
  public boolean isArchive() {
    return this == ZIP || tarCodec != null;
  }

  /** Returns the codec around a tar archive, or else this value. */
  public Compression getStreamCodec() {
    return tarCodec == null ? this : tarCodec;
  }

  /**
   * Returns whether the decoder detects every truncation inside a stream. Hadoop's blocks do not.
   */
  boolean hasEndMarker() {
    return this == GZIP || this == BZIP2 || this == ZSTD || this == DEFLATE || this == LZO;
  }

  /** What is added to the name of a written file, as Hadoop's codecs have it. Empty for NONE. */
  public String extension() {
    return extensions.isEmpty() ? "" : extensions.get(0);
  }

  /** The name of the one file inside a file of this name. */
  public String unpackedName(String name) {
    String stem = name.substring(0, name.length() - extensionLength(name));
    return stem.isEmpty() || stem.endsWith("/") ? name : stem;
  }

  /**
   * Hands the visitor each member of an archive, or else the one stream, under the name less its
   * extension. Folders and {@code __MACOSX/} are skipped. The packed stream is not closed, and its
   * failures and the visitor's pass unchanged.
   *
   * @throws IOException if the file is empty, cut short, damaged, of another format, or past a
   *     limit; from here or from the stream that the visitor reads
   */
  public void unpack(InputStream packed, String name, UnpackLimits limits, MemberVisitor visitor)
      throws IOException {
    unpack(packed, name, limits, MemberSelection.selectAll(), visitor);
  }

  /** The same, for the selected members only. */
  public void unpack(
      InputStream packed,
      String name,
      UnpackLimits limits,
      MemberSelection selection,
      MemberVisitor visitor)
      throws IOException {
    Compression codec = forName(name);
    if (codec == NONE) {
      visitor.visit(name, packed);
    } else {
      new Unpacking(codec, packed, name, limits, selection, visitor).run();
    }
  }

  /** Compresses into a stream. Closing the result ends the data and closes that stream. */
  public OutputStream compress(OutputStream out) throws IOException {
    switch (this) {
      case NONE:
        return out;
      case GZIP:
        return ParallelDeflate.gzip(out);
      case DEFLATE:
        return ParallelDeflate.zlib(out);
      case BZIP2:
        return Bzip2.compress(out);
      case LZ4:
        return HadoopBlockOutput.lz4(out);
      case SNAPPY:
        return HadoopBlockOutput.snappy(out);
      case ZSTD:
        return Zstd.compress(out);
      default:
        throw new UnsupportedOperationException("Ladle does not write " + this);
    }
  }

  private int extensionLength(String name) {
    for (String extension : extensions) {
      int length = extension.length();
      if (name.regionMatches(true, name.length() - length, extension, 0, length)) {
        return length;
      }
    }
    return 0;
  }

  /** As it is stored. */
  @Override
  public String toString() {
    return tarCodec != null ? extension().substring(1) : name().toLowerCase(Locale.ROOT);
  }
}
