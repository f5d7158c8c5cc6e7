package io.ladle.storage.s3;

import static java.util.stream.Collectors.toList;

import io.ladle.storage.ChangedException;
import io.ladle.storage.Content;
import io.ladle.storage.Entry;
import io.ladle.storage.ListingFilter;
import io.ladle.storage.RangeStream;
import io.ladle.storage.Store;
import io.ladle.storage.TransientException;
import io.ladle.storage.Upload;
import io.ladle.storage.Wildcards;
import io.ladle.storage.remote.Call;
import io.ladle.storage.remote.ReadAhead;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Object;

/** One bucket. A path is a key, and a version is an ETag. */
final class S3Store implements Store {
  static final String NOTE_METADATA = "ladle-note";

  /** Marks an ETag from a listing, which on some services is not the one that GET gives. */
  private static final String LISTED = "listed ";

  private static final int SMALL_DIRECTORY_KEYS = 200;

  private static final Pattern CONTENT_RANGE = Pattern.compile("bytes (\\d+)-\\d+/(\\d+)");

  /** A request, made on a worker. */
  interface Request<T> {
    T send(S3Client client) throws IOException;
  }

  private final S3Connection connection;
  private final String root;
  private final String bucket;
  private final EarlierUploads earlierUploads = new EarlierUploads(this);

  S3Store(S3Connection connection, String root, String bucket) {
    this.connection = connection;
    this.root = root;
    this.bucket = bucket;
  }

  S3Connection connection() {
    return connection;
  }

  String bucket() {
    return bucket;
  }

  EarlierUploads earlierUploads() {
    return earlierUploads;
  }

  <T> Call<T> start(String key, Request<T> request) {
    return connection.workers().start(url(key), () -> request.send(connection.client()));
  }

  <T> T call(String key, Request<T> request) throws IOException {
    return start(key, request).await();
  }

  @Override
  public String url(String path) {
    return root + path;
  }

  @Override
  public Stream<Entry> list(String pattern, ListingFilter filter) throws IOException {
    int wildcardIndex = Wildcards.first(pattern);
    if (wildcardIndex >= 0 && !existsLiterally(pattern)) {
      String glob = pattern.substring(wildcardIndex) + (pattern.endsWith("/") ? "*" : "");
      return new KeyListing(this, pattern.substring(0, wildcardIndex), glob, filter).listFiles();
    }
    Optional<Entry> file = isFolderPath(pattern) ? Optional.empty() : file(pattern);
    return file.isPresent()
        ? file.stream()
        : new KeyListing(this, asFolder(pattern), "*", filter).listFiles();
  }

  /** Returns whether a pattern is also the exact path of a file or directory. */
  private boolean existsLiterally(String pattern) throws IOException {
    try {
      return new Pages(this, pattern, false).any() && stat(pattern).isPresent();
    } catch (TransientException e) {
      throw e;
    } catch (IOException e) {
      // A service may reject a prefix with a wildcard. The listing reports any other cause.
      return false;
    }
  }

  /** One request suffices for a small directory. */
  @Override
  public List<String> findSubdirectories(String directory, List<String> names) throws IOException {
    String prefix = asFolder(directory);
    Optional<List<String>> keys =
        new Pages(this, prefix, true).fetchSinglePage(SMALL_DIRECTORY_KEYS);
    return keys.isPresent()
        ? names.stream().filter(name -> keys.get().contains(prefix + name + "/")).collect(toList())
        : Store.super.findSubdirectories(directory, names);
  }

  @Override
  public String formatVersion(String version) {
    return version.replace(LISTED, "");
  }

  @Override
  public List<Entry> children(String folder) throws IOException {
    String prefix = asFolder(folder);
    try (Stream<S3Object> objects = new Pages(this, prefix, true).stream()) {
      return objects
          .filter(object -> object.key().length() > prefix.length())
          .map(object ->
              object.key().endsWith("/")
                  ? folderOf(object.key())
                  : toEntry(object, prefix.length()))
          .collect(toList());
    } catch (UncheckedIOException failure) {
      throw failure.getCause();
    }
  }

  @Override
  public Optional<Entry> stat(String path) throws IOException {
    Optional<Entry> file = isFolderPath(path) ? Optional.empty() : file(path);
    if (file.isPresent()) {
      return file;
    }
    // This also tells a missing bucket from a missing key, which HEAD cannot.
    return new Pages(this, asFolder(path), false).any() || path.isEmpty()
        ? Optional.of(folderOf(asFolder(path)))
        : Optional.empty();
  }

  private Optional<Entry> file(String key) throws IOException {
    Optional<Entry> file =
        call(key, client -> head(client, key))
            .map(head ->
                Entry.file(this, key, nameOf(key), head.contentLength(), unquoted(head.eTag()))
                    .withLastModified(head.lastModified()));
    return file.isPresent() && file.get().size() == 0 && hasKeysBelow(key)
        ? Optional.empty()
        : file;
  }

  /** Some tools and services show a folder as an empty object without the slash. */
  boolean hasKeysBelow(String key) throws IOException {
    try {
      return new Pages(this, key + "/", false).any();
    } catch (AccessDeniedException mayOnlyRead) {
      return false;
    }
  }

  Optional<HeadObjectResponse> head(S3Client client, String key) {
    try {
      return Optional.of(client.headObject(request -> request.bucket(bucket).key(key)));
    } catch (S3Exception refusal) {
      if (refusal.statusCode() == 404) {
        return Optional.empty();
      }
      if (TransientException.isPassingStatus(refusal.statusCode())) {
        throw refusal;
      }
    }
    try {
      // The answer to HEAD has no body, so only a GET learns the reason.
      client.getObject(request -> request.bucket(bucket).key(key).range("bytes=0-0")).abort();
    } catch (NoSuchKeyException missing) {
      return Optional.empty();
    } catch (S3Exception reason) {
      if (reason.statusCode() != 416) {
        throw reason;
      }
    }
    // The reason is gone: a wrong clock, for one, which the SDK has now set.
    return Optional.of(client.headObject(request -> request.bucket(bucket).key(key)));
  }

  @Override
  public Content open(Entry entry, long offset, long length) throws IOException {
    if (isFolderPath(entry.path())) {
      throw new IOException(entry + " is a folder");
    }
    try {
      return call(entry.path(), client -> get(client, entry, offset, length));
    } catch (ChangedException otherEtag) {
      if (!Objects.toString(entry.version(), "").startsWith(LISTED)) {
        throw otherEtag;
      }
      Entry current = file(entry.path()).orElseThrow(() -> otherEtag);
      if (!isStillListed(entry)) {
        throw otherEtag;
      }
      return open(entry.withStatusOf(current), offset, length);
    }
  }

  @Override
  public boolean gainsByRanges(Entry entry) {
    return true;
  }

  private boolean isStillListed(Entry entry) throws IOException {
    return new Pages(this, entry.path(), false)
        .first()
        .filter(object -> object.key().equals(entry.path()))
        .filter(object -> Objects.equals(toEntry(object, 0).version(), entry.version()))
        .isPresent();
  }

  private Content get(S3Client client, Entry entry, long offset, long length) throws IOException {
    if (length == 0) {
      return nothingOf(client, entry);
    }
    GetObjectRequest.Builder request = GetObjectRequest.builder().bucket(bucket).key(entry.path());
    if (offset > 0 || length != TO_END) {
      request.range("bytes=" + offset + "-" + (length == TO_END ? "" : offset + length - 1));
    }
    ResponseInputStream<GetObjectResponse> body;
    try {
      body = client.getObject(request.build());
    } catch (S3Exception refusal) {
      if (refusal.statusCode() == 416) {
        return nothingOf(client, entry);
      }
      throw refusal;
    }
    try {
      GetObjectResponse response = body.response();
      long size = Objects.requireNonNullElse(response.contentLength(), 0L);
      if (response.contentRange() == null
          && offset > 0
          && offset < size
          && length > size - offset) {
        // Alibaba answers a range that reaches past the end with the whole object.
        body.abort();
        return get(client, pinned(entry, size, response.eTag()), offset, TO_END);
      }
      return contentOf(body, entry, offset, length);
    } catch (IOException | RuntimeException failure) {
      body.abort();
      throw failure;
    }
  }

  private Content contentOf(
      ResponseInputStream<GetObjectResponse> body, Entry entry, long offset, long length)
      throws IOException {
    GetObjectResponse response = body.response();
    Matcher range = CONTENT_RANGE.matcher(Objects.toString(response.contentRange(), ""));
    boolean partial = range.matches();
    if (!partial && response.contentLength() == null) {
      throw new FileSystemException(entry.toString(), null, "the service did not give its size");
    }
    long size = partial ? Long.parseLong(range.group(2)) : response.contentLength();
    Entry found = pinned(entry, size, response.eTag()).withLastModified(response.lastModified());
    long count = RangeStream.length(offset, length, size);
    if (count > 0 && offset != (partial ? Long.parseLong(range.group(1)) : 0)) {
      throw new FileSystemException(entry.toString(), null, "the service ignored the byte range");
    }
    AtomicBoolean drained = new AtomicBoolean();
    InputStream source =
        new FilterInputStream(body) {
          @Override
          public void close() throws IOException {
            // Closing would read the rest, to keep the connection.
            if (drained.get()) {
              body.close();
            } else {
              body.abort();
            }
          }
        };
    boolean whole = Objects.equals(response.contentLength(), count);
    ReadAhead bytes =
        new ReadAhead(
            connection.workers(), entry.toString(), source, count, () -> drained.set(whole));
    bytes.fetchFirst();
    return new Content(found, bytes);
  }

  /** For a range without bytes, which the protocol cannot ask for. */
  private Content nothingOf(S3Client client, Entry entry) throws IOException {
    HeadObjectResponse head =
        head(client, entry.path()).orElseThrow(() -> new NoSuchFileException(entry.toString()));
    return new Content(
        pinned(entry, head.contentLength(), head.eTag()).withLastModified(head.lastModified()),
        InputStream.nullInputStream());
  }

  /** The answer's own ETag is compared, since not every service honours If-Match. */
  private Entry pinned(Entry entry, long size, @Nullable String etag) throws ChangedException {
    String version = unquoted(etag);
    if (entry.version() != null && !formatVersion(entry.version()).equals(version)) {
      throw new ChangedException(entry);
    }
    return entry.found(size, version);
  }

  @Override
  public Upload create(String path, Upload.Options options) throws IOException {
    if (isFolderPath(path)) {
      throw new IOException(url(path) + " is a folder");
    }
    return new S3Upload(this, path, options);
  }

  @Override
  public Optional<String> note(Entry entry) throws IOException {
    return call(entry.path(), client -> head(client, entry.path()))
        .flatMap(head -> metadata(head, NOTE_METADATA));
  }

  /** Services differ in the letter case that they give back. */
  static Optional<String> metadata(HeadObjectResponse head, String name) {
    return head.metadata().entrySet().stream()
        .filter(pair -> pair.getKey().equalsIgnoreCase(name))
        .map(Map.Entry::getValue)
        .findAny();
  }

  @Override
  public void delete(String path) throws IOException {
    if (isFolderPath(path)) {
      throw new IOException(url(path) + " is a folder");
    }
    try {
      call(path, client -> client.deleteObject(request -> request.bucket(bucket).key(path)));
    } catch (NoSuchFileException gone) {
      // Amazon answers 204 for a missing key, and some others 404.
    }
  }

  /** The connection owns the client. */
  @Override
  public void close() {}

  Entry toEntry(S3Object object, int base) {
    long size = Objects.requireNonNullElse(object.size(), Entry.UNKNOWN_SIZE);
    String etag = unquoted(object.eTag());
    return Entry.file(
            this,
            object.key(),
            object.key().substring(base),
            size,
            etag == null ? null : LISTED + etag)
        .withLastModified(object.lastModified());
  }

  private Entry folderOf(String prefix) {
    return Entry.folder(this, prefix, nameOf(prefix.replaceFirst("/$", "")));
  }

  private static boolean isFolderPath(String path) {
    return path.isEmpty() || path.endsWith("/");
  }

  private static String asFolder(String path) {
    return isFolderPath(path) ? path : path + "/";
  }

  private static String nameOf(String key) {
    return key.substring(key.lastIndexOf('/') + 1);
  }

  /** Listings and headers differ in quotes, letter case and the mark of a weak ETag. */
  private static @Nullable String unquoted(@Nullable String etag) {
    String bare = Objects.toString(etag, "").replace("W/", "").replace("\"", "");
    return bare.isEmpty() ? null : bare.toLowerCase(Locale.ROOT);
  }
}
