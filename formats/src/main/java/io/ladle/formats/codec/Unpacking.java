package io.ladle.formats.codec;

import io.ladle.formats.WatchedSource;
import io.ladle.settings.LadleException;
import io.ladle.storage.BlockInputStream;
import io.ladle.storage.InflatingInput;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One file being unpacked: picks the decoder, keeps the limits, and words the failures. */
final class Unpacking {
  /** A call into a decoder. */
  interface Decoding<T> {
    T call() throws IOException;
  }

  /** A failure that already has its final message. */
  private static final class Refusal extends IOException {
    Refusal(String message, @Nullable Throwable cause) {
      super(message, cause);
    }
  }

  static final int BUFFER_SIZE = 64 * 1024;

  private final Compression codec;
  private final WatchedSource source;
  private final String name;
  private final UnpackLimits limits;
  private final MemberSelection selection;
  private final MemberVisitor visitor;
  private final AtomicLong unpacked = new AtomicLong();

  Unpacking(
      Compression codec,
      InputStream packed,
      String name,
      UnpackLimits limits,
      MemberSelection selection,
      MemberVisitor visitor) {
    this.selection = selection;
    this.codec = codec;
    this.source = new WatchedSource(packed);
    this.name = name;
    this.limits = limits;
    this.visitor = visitor;
  }

  void run() throws IOException {
    if (codec == Compression.ZIP) {
      ZipArchive.unpack(source, this);
      return;
    }
    try (InputStream decoded = decode(this::openDecoder)) {
      if (codec.isArchive()) {
        // Headers and padding are limited too, apart from the members, which may be sparse.
        TarArchive.unpack(
            guarded(decoded, new AtomicLong()), codec.getStreamCodec().hasEndMarker(), this);
      } else {
        visitor.visit(codec.unpackedName(name), guarded(decoded, unpacked));
      }
    }
  }

  private InputStream openDecoder() throws IOException {
    PushbackInputStream in = new PushbackInputStream(new BufferedInputStream(source), 4);
    byte[] start = in.readNBytes(4);
    if (start.length < 4) {
      throw new EOFException();
    }
    in.unread(start);
    int magic = ByteBuffer.wrap(start).getInt();
    switch (codec.getStreamCodec()) {
      case NONE:
        return in;
      case GZIP:
        return InflatingInput.gzip(in);
      case DEFLATE:
        return InflatingInput.zlib(in);
      case BZIP2:
        return Bzip2.decompress(in);
      case LZO:
        return new LzopInput(in);
      case LZO_DEFLATE:
        return HadoopBlockInput.lzo(in);
      case LZ4:
        return magic == Framed.LZ4_MAGIC ? Framed.lz4(in) : HadoopBlockInput.lz4(in);
      case SNAPPY:
        return magic == Framed.SNAPPY_MAGIC ? Framed.snappy(in) : HadoopBlockInput.snappy(in);
      case ZSTD:
        return Zstd.decompress(in);
      default:
        throw new IllegalStateException(codec + " is not a stream codec");
    }
  }

  /** Whatever a decoder throws becomes the source's own failure, or one that blames the file. */
  <T> T decode(Decoding<T> decoding) throws IOException {
    try {
      return decoding.call();
    } catch (Refusal refusal) {
      throw refusal;
    } catch (IOException | RuntimeException failure) {
      source.rethrowFailure();
      String cause =
          failure instanceof EOFException ? "it ends too early" : LadleException.describe(failure);
      throw new Refusal(
          String.format(
              "%s is damaged, or is not %s as the compression setting has it: %s",
              name, codec, cause),
          failure);
    }
  }

  void checkMemberCount(long count) throws IOException {
    if (count > limits.maxMembers) {
      throw new Refusal(
          name + " has more than " + limits.maxMembers + " members, " + limits.named("max_members"),
          null);
    }
  }

  boolean selectMember(String member) {
    boolean isSelected = selection.selectMember(member);
    if (!isSelected) {
      visitor.skipMember(member);
    }
    return isSelected;
  }

  void visit(String member, InputStream bytes) throws IOException {
    visitor.visit(member, guarded(bytes, unpacked));
  }

  void refuse(String member, String why) throws IOException {
    visitor.refuse(member, why);
  }

  /** Decodes a member name whose charset the archive does not state. */
  String decodeName(byte[] rawName) {
    return selection.decodeName(name, rawName);
  }

  /** Reads to the end, and tells whether there was only the padding that tapes and tools add. */
  static boolean onlyZerosLeft(InputStream in) throws IOException {
    byte[] buffer = new byte[512];
    for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
      for (int i = 0; i < read; i++) {
        if (buffer[i] != 0) {
          return false;
        }
      }
    }
    return true;
  }

  private InputStream guarded(InputStream decoded, AtomicLong total) {
    return new BlockInputStream() {
      @Override
      protected int readBlock(byte[] bytes, int offset, int length) throws IOException {
        int read = decode(() -> decoded.read(bytes, offset, length));
        long counted = total.addAndGet(Math.max(read, 0)) - limits.freeBytes;
        if (counted > (double) limits.maxRatio * source.count()) {
          throw new Refusal(
              String.format(
                  "%s unpacks to more than %s times its size, %s",
                  name, limits.maxRatio, limits.named("max_unpack_ratio")),
              null);
        }
        return read;
      }
    };
  }
}
