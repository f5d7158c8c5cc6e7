package io.ladle.formats.read;

import static java.util.Objects.requireNonNull;

import io.ladle.storage.ReadOnlyChannel;
import io.ladle.storage.Spool;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one file or archive member, already checked, decrypted and unpacked.
 *
 * <p>A reader takes them either once from the start, by {@link #stream}, or at random, by {@link
 * #size}, {@link #range} and {@link #readFully}. Random access always works: where the store cannot
 * serve ranges, the bytes are first spooled, to memory if they are few and else to an encrypted
 * temporary file. Each range may be a request over the network, so ask for few and large ones.
 */
public final class Source implements Closeable {
  /** Random access to a file. Safe to use from many threads. */
  public interface Ranges {
    /** Exactly these bytes, which lie within the file. */
    InputStream open(long offset, long length) throws IOException;
  }

  private final String location;
  private final List<Closeable> owned = new ArrayList<>();
  private String fileName;
  private String url;
  private Share share = Share.WHOLE;
  private long size;
  private @Nullable InputStream unread;
  private @Nullable Ranges ranges;

  private Source(String location, long size) {
    this.location = location;
    this.url = location;
    this.fileName = location.substring(location.lastIndexOf('/') + 1);
    this.size = size;
  }

  /** Bytes that come once, in order, from a stream that the caller closes. The size may be -1. */
  public static Source ofStream(String location, InputStream bytes, long size) {
    Source source = new Source(location, size);
    source.unread = bytes;
    return source;
  }

  public static Source ofRanges(String location, long size, Ranges ranges) {
    Source source = new Source(location, size);
    source.ranges = ranges;
    return source;
  }

  public static Source ofBytes(String location, byte[] bytes) {
    return ofRanges(
        location,
        bytes.length,
        (offset, length) -> new ByteArrayInputStream(bytes, (int) offset, (int) length));
  }

  /** Limits it to a share, and returns it. */
  public Source sharing(Share newShare) {
    share = newShare;
    return this;
  }

  /** Gives it a name other than the end of its location, and returns it. */
  public Source named(String name) {
    fileName = name;
    return this;
  }

  /** Gives it a {@link #url} other than its location, and returns it. */
  public Source fetchedFrom(String fullUrl) {
    url = fullUrl;
    return this;
  }

  /** What fetches the file again. Its query may hold a token, so it is never for a message. */
  String url() {
    return url;
  }

  /** Where the bytes come from, without credentials. */
  public String location() {
    return location;
  }

  public String fileName() {
    return fileName;
  }

  /** The whole file, unless the reader {@link FormatReader#isSplittable is splittable}. */
  public Share share() {
    return share;
  }

  /** All bytes from the start, unbuffered. Call it once. The reader need not close it. */
  public InputStream stream() throws IOException {
    InputStream bytes = unread;
    if (bytes != null) {
      unread = null;
      return bytes;
    }
    bytes = range(0, size());
    owned.add(bytes);
    return bytes;
  }

  /** The size if it is known without spooling, else -1. */
  public long knownSize() {
    return size;
  }

  public long size() throws IOException {
    if (size < 0) {
      ranges();
    }
    return size;
  }

  /** These bytes, or as many of them as the file has. The caller closes the stream. */
  public InputStream range(long offset, long length) throws IOException {
    Ranges access = ranges();
    if (offset < 0 || length < 0) {
      throw new IOException("the file is damaged: it refers to bytes before its start");
    }
    long available = Math.min(length, size - offset);
    return available <= 0 ? InputStream.nullInputStream() : access.open(offset, available);
  }

  /** Fills part of the buffer from a position in the file, or throws {@link EOFException}. */
  public void readFully(long position, byte[] buffer, int offset, int length) throws IOException {
    try (InputStream in = range(position, length)) {
      if (in.readNBytes(buffer, offset, length) < length) {
        throw new EOFException("the file is cut short: it ends before byte " + (position + length));
      }
    }
  }

  /**
   * Spools the {@link #stream} for a library that seeks. The channel is valid until {@link #close}.
   */
  public FileChannel spoolToChannel() throws IOException {
    Spool spool = Spool.of(stream());
    owned.add(spool);
    return new ReadOnlyChannel(spool.size(), spool::open);
  }

  private synchronized Ranges ranges() throws IOException {
    if (ranges == null) {
      InputStream rest = requireNonNull(unread, "the stream is already taken");
      unread = null;
      Spool spool = Spool.of(rest);
      owned.add(spool);
      size = spool.size();
      ranges = spool::open;
    }
    return requireNonNull(ranges);
  }

  /** Closes what it opened, and removes any temporary file. */
  @Override
  public void close() throws IOException {
    while (!owned.isEmpty()) {
      try {
        owned.remove(owned.size() - 1).close();
      } finally {
        close();
      }
    }
  }
}
