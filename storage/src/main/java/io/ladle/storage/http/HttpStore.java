package io.ladle.storage.http;

import io.ladle.storage.BlockInputStream;
import io.ladle.storage.ChangedException;
import io.ladle.storage.Content;
import io.ladle.storage.Entry;
import io.ladle.storage.NoRangesException;
import io.ladle.storage.RangeStream;
import io.ladle.storage.Store;
import io.ladle.storage.Upload;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Files at URLs, fetched with one set of headers. It cannot list or write. */
final class HttpStore implements Store {
  private static final Pattern CONTENT_RANGE =
      Pattern.compile("(?i)bytes[ =](?:(\\d{1,18})-(\\d{1,18})|\\*)/(\\d{1,18})");

  private final HttpConnection connection;
  private final List<Header> headers;
  private final int maxRedirects;
  private final HtmlGuard htmlGuard;

  HttpStore(
      HttpConnection connection, List<Header> headers, int maxRedirects, HtmlGuard htmlGuard) {
    this.connection = connection;
    this.headers = headers;
    this.maxRedirects = maxRedirects;
    this.htmlGuard = htmlGuard;
  }

  HttpStore withHtmlGuard(HtmlGuard guard) {
    return new HttpStore(connection, headers, maxRedirects, guard);
  }

  @Override
  public String url(String path) {
    return Url.parse(path).toString();
  }

  @Override
  public String withSuffix(String path, String suffix) {
    return Url.parse(path).withSuffix(suffix).revealed();
  }

  @Override
  public List<Entry> children(String folder) throws IOException {
    throw new IOException(url(folder) + ": HTTP has no folders to list");
  }

  /** By a GET that is dropped after its head, since a signed URL refuses HEAD. */
  @Override
  public Optional<Entry> stat(String path) throws IOException {
    try (Content content =
        open(
            Entry.file(this, path, Url.parse(path).fileName(), Entry.UNKNOWN_SIZE, null),
            0,
            TO_END)) {
      return Optional.of(content.entry());
    } catch (NoSuchFileException missing) {
      return Optional.empty();
    }
  }

  @Override
  public Content open(Entry entry, long offset, long length) throws IOException {
    Content first = request(entry, offset, length);
    Entry found = first.entry();
    // A server may also respond to a request without a Range header with a part of the file.
    return found.size() == Entry.UNKNOWN_SIZE
        ? first
        : new Content(
            found, new Pieces(first, offset, RangeStream.length(offset, length, found.size())));
  }

  /** A signature or a token may expire, which a request that is under way outlives. */
  @Override
  public boolean gainsByRanges(Entry entry) {
    return headers.isEmpty() && !connection.hasToken() && Url.parse(entry.path()).query().isEmpty();
  }

  /** A server may send less of a range than was asked for (RFC 9110, section 15.3.7). */
  private final class Pieces extends BlockInputStream {
    private final long end;
    private Content piece;
    private long position;

    Pieces(Content first, long offset, long length) {
      piece = first;
      position = offset;
      end = offset + length;
    }

    @Override
    protected int readBlock(byte[] buffer, int offset, int length) throws IOException {
      int read = piece.read(buffer, offset, length);
      if (read < 0 && position < end) {
        piece.close();
        piece = request(piece.entry(), position, end - position);
        read = piece.read(buffer, offset, length);
      }
      position += Math.max(read, 0);
      return read;
    }

    @Override
    public void close() throws IOException {
      piece.close();
    }
  }

  /** As much of the range as one answer holds. */
  private Content request(Entry entry, long offset, long length) throws IOException {
    List<Header> range = new ArrayList<>();
    if (offset > 0 || length != TO_END) {
      range.add(
          new Header(
              "Range",
              "bytes="
                  + offset
                  + "-"
                  + (length == TO_END ? "" : offset + Math.max(length, 1) - 1)));
    }
    Exchange answer = connection.get(Url.parse(entry.path()), headers, range, maxRedirects);
    try {
      Content content =
          answer.status() == 206 || answer.status() == 416
              ? part(entry, answer, offset, length)
              : whole(entry, answer, offset, length);
      return offset == 0
          ? new Content(content.entry(), htmlGuard.validateBody(entry, answer, content))
          : content;
    } catch (IOException | RuntimeException failure) {
      answer.close();
      throw failure;
    }
  }

  private static Content whole(Entry entry, Exchange answer, long offset, long length)
      throws IOException {
    if (answer.status() != 200 && answer.status() != 203) {
      throw new IOException(
          entry + ": HTTP " + answer.statusLine() + ", which does not deliver the file");
    }
    boolean encoded = ContentCoding.isEncoded(answer);
    Entry found =
        withLastModified(
            encoded
                ? entry.found(Entry.UNKNOWN_SIZE, null)
                : entry.found(answer.length(), version(answer, answer.length())),
            answer);
    checkUnchanged(entry, found);
    if (offset > 0
        || (length != TO_END && (found.size() == Entry.UNKNOWN_SIZE || length < found.size()))) {
      throw new NoRangesException(entry);
    }
    return new Content(found, encoded ? ContentCoding.decode(answer, entry) : answer);
  }

  private static Content part(Entry entry, Exchange answer, long offset, long length)
      throws IOException {
    Matcher range = CONTENT_RANGE.matcher(answer.header("Content-Range"));
    if (!range.matches() || ContentCoding.isEncoded(answer)) {
      throw new NoRangesException(entry);
    }
    long size = Long.parseLong(range.group(3));
    if (answer.status() == 416 && offset >= size) {
      checkUnchanged(entry, entry.found(size, entry.version()));
      answer.drainAndClose();
      return new Content(entry.found(size, entry.version()), InputStream.nullInputStream());
    }
    Entry found = withLastModified(entry.found(size, version(answer, size)), answer);
    if (range.group(1) == null
        || Long.parseLong(range.group(1)) != offset
        || (found.version() == null && entry.version() != null)) {
      throw new NoRangesException(entry);
    }
    checkUnchanged(entry, found);
    long wanted = RangeStream.length(offset, length, size);
    long sent = Long.parseLong(range.group(2)) - offset + 1;
    // Only a version tells that further pieces belong to the same file.
    if (sent < 1 || (sent < wanted && found.version() == null)) {
      throw new NoRangesException(entry);
    }
    return new Content(found, new RangeStream(answer, Math.min(sent, wanted), entry));
  }

  private static Entry withLastModified(Entry entry, Exchange response) {
    return entry.withLastModified(response.dateHeader("Last-Modified").orElse(null));
  }

  /** Compared here, not with If-Range, which some servers ignore. */
  private static void checkUnchanged(Entry expected, Entry found) throws ChangedException {
    boolean otherSize = expected.size() != Entry.UNKNOWN_SIZE && expected.size() != found.size();
    if (otherSize || (expected.version() != null && !expected.version().equals(found.version()))) {
      throw new ChangedException(expected);
    }
  }

  /** Only a strong validator promises the same bytes (RFC 9110, section 8.8). */
  private static @Nullable String version(Exchange answer, long size) {
    String tag = answer.header("ETag");
    if (!tag.isEmpty() && !tag.startsWith("W/")) {
      return size + " " + tag;
    }
    // Within the second of its last change, a file can change again and keep its date.
    return answer
        .dateHeader("Last-Modified")
        .filter(modified ->
            answer.dateHeader("Date").filter(modified.plusSeconds(1)::isBefore).isPresent())
        .map(modified -> size + " " + modified + tag)
        .orElse(null);
  }

  @Override
  public Upload create(String path, Upload.Options options) throws IOException {
    throw readOnly(path);
  }

  @Override
  public Optional<String> note(Entry entry) {
    return Optional.empty();
  }

  @Override
  public void delete(String path) throws IOException {
    throw readOnly(path);
  }

  private IOException readOnly(String path) {
    return new IOException(url(path) + ": an HTTP location cannot be written to");
  }

  @Override
  public void close() {}
}
