package io.ladle.bench.data;

import com.github.luben.zstd.ZstdInputStream;
import com.github.luben.zstd.ZstdOutputStream;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.lzo.LzoHadoopStreams;
import io.airlift.compress.lzo.LzopHadoopStreams;
import io.airlift.compress.snappy.SnappyHadoopStreams;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** Each compression, as its library's own streams write and read it. */
public enum Codec {
  NONE(""),
  GZIP(".gz"),
  ZIP(".zip"),
  TAR_GZ(".tar.gz"),
  BZIP2(".bz2"),
  LZO(".lzo"),
  LZO_DEFLATE(".lzo_deflate"),
  DEFLATE(".deflate"),
  LZ4(".lz4"),
  SNAPPY(".snappy"),
  ZSTD(".zst");

  public static final List<Codec> WRITTEN_BY_LADLE =
      List.of(GZIP, BZIP2, DEFLATE, LZ4, SNAPPY, ZSTD);

  private static final int BUFFER = 1 << 16;

  final String extension;

  Codec(String extension) {
    this.extension = extension;
  }

  /** Its value of the setting {@code compression}. */
  public String setting() {
    return this == TAR_GZ ? "tar.gz" : name().toLowerCase(Locale.ROOT);
  }

  void pack(Path plain, Path packed) throws IOException {
    try (OutputStream out =
        packing(new BufferedOutputStream(Files.newOutputStream(packed), BUFFER), plain)) {
      Files.copy(plain, out);
      if (out instanceof TarArchiveOutputStream tar) {
        tar.closeArchiveEntry();
      }
    }
  }

  private OutputStream packing(OutputStream out, Path plain) throws IOException {
    String member = plain.getFileName().toString();
    return switch (this) {
      case GZIP -> new GZIPOutputStream(out, BUFFER);
      case ZIP -> {
        ZipOutputStream zip = new ZipOutputStream(out);
        zip.putNextEntry(new ZipEntry(member));
        yield zip;
      }
      case TAR_GZ -> {
        TarArchiveOutputStream tar = new TarArchiveOutputStream(GZIP.packing(out, plain));
        tar.putArchiveEntry(new TarArchiveEntry(plain, member));
        yield tar;
      }
      case BZIP2 -> new BZip2CompressorOutputStream(out);
      case LZO -> new LzopHadoopStreams().createOutputStream(out);
      case LZO_DEFLATE -> new LzoHadoopStreams().createOutputStream(out);
      case DEFLATE -> new DeflaterOutputStream(out);
      case LZ4 -> new Lz4HadoopStreams().createOutputStream(out);
      case SNAPPY -> new SnappyHadoopStreams().createOutputStream(out);
      case ZSTD -> new ZstdOutputStream(out);
      default -> out;
    };
  }

  /** For NONE and those that Ladle writes. */
  public InputStream unpack(InputStream stored) throws IOException {
    InputStream in = new BufferedInputStream(stored, BUFFER);
    return switch (this) {
      case NONE -> in;
      case GZIP -> new GZIPInputStream(in, BUFFER);
      case BZIP2 -> new BZip2CompressorInputStream(in, true);
      case DEFLATE -> new InflaterInputStream(in);
      case LZ4 -> new Lz4HadoopStreams().createInputStream(in);
      case SNAPPY -> new SnappyHadoopStreams().createInputStream(in);
      case ZSTD -> new ZstdInputStream(in);
      default -> throw new IllegalStateException("No contender writes " + this);
    };
  }
}
