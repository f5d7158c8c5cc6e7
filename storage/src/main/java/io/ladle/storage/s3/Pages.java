package io.ladle.storage.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import io.ladle.storage.s3.Provider.Trait;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CommonPrefix;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.ListObjectsRequest;
import software.amazon.awssdk.services.s3.model.ListObjectsResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Object;

/** The objects under a prefix, fetched a page at a time. A folder is an object that ends in /. */
final class Pages extends Spliterators.AbstractSpliterator<S3Object> {
  private static final int PAGE_KEYS = 1000;

  /** Deleted versions give empty pages, but not without end. */
  private static final int MOST_EMPTY_PAGES = 10_000;

  /** The protocol sorts by UTF-8 bytes. */
  private static final Comparator<S3Object> KEY_ORDER =
      Comparator.comparing(object -> object.key().getBytes(UTF_8), Arrays::compareUnsigned);

  private static final class Page {
    final List<S3Object> objects;
    final boolean truncated;
    final @Nullable String next;

    Page(
        List<S3Object> files,
        List<CommonPrefix> folders,
        @Nullable Boolean truncated,
        @Nullable String next) {
      objects = new ArrayList<>(files);
      if (!folders.isEmpty()) {
        folders.forEach(folder -> objects.add(S3Object.builder().key(folder.prefix()).build()));
        objects.sort(KEY_ORDER);
      }
      this.next = next == null || next.isEmpty() ? null : next;
      this.truncated = truncated == null ? this.next != null : truncated;
    }
  }

  private final S3Store store;
  private final String prefix;
  private final @Nullable String delimiter;
  private final Set<String> usedCursors = new HashSet<>();
  private final Set<String> pageEnds = new HashSet<>();
  private Queue<S3Object> current = new ArrayDeque<>();

  /** The service's own token or marker for the next page. Without one, the last key serves. */
  private @Nullable String cursor;

  private @Nullable String lastKey;
  private int pageKeys = PAGE_KEYS;
  private int emptyPages;
  private boolean more = true;
  private boolean byMarker;

  Pages(S3Store store, String prefix, boolean oneLevel) {
    super(Long.MAX_VALUE, ORDERED | NONNULL);
    this.store = store;
    this.prefix = prefix;
    this.delimiter = oneLevel ? "/" : null;
    this.byMarker = store.connection().provider().has(Trait.LISTS_V1);
  }

  /** Whether there is any object. */
  boolean any() throws IOException {
    return first().isPresent();
  }

  Optional<S3Object> first() throws IOException {
    pageKeys = 1;
    while (more && current.isEmpty()) {
      accept(fetch());
    }
    return Optional.ofNullable(current.poll());
  }

  /** Returns all keys if one page of {@code maxKeys} contains them, and otherwise empty. */
  Optional<List<String>> fetchSinglePage(int maxKeys) throws IOException {
    pageKeys = maxKeys;
    accept(fetch());
    return more
        ? Optional.empty()
        : Optional.of(current.stream().map(S3Object::key).collect(toList()));
  }

  /** Returns the key that the stream gives next. */
  Optional<String> peekKey() throws IOException {
    fillPage();
    return Optional.ofNullable(current.peek()).map(S3Object::key);
  }

  private void fillPage() throws IOException {
    while (more && current.isEmpty()) {
      // The stream's consumer cannot retry a page.
      accept(store.connection().retry().call(this::fetch));
    }
  }

  /** The first page is fetched now, so that a wrong key or bucket shows here. */
  Stream<S3Object> stream() throws IOException {
    accept(fetch());
    return StreamSupport.stream(this, false);
  }

  @Override
  public boolean tryAdvance(Consumer<? super S3Object> action) {
    try {
      fillPage();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    if (current.isEmpty()) {
      return false;
    }
    action.accept(current.remove());
    return true;
  }

  private void accept(Page page) throws IOException {
    List<S3Object> objects = page.objects;
    // Going on from a folder's name gives that folder again.
    if (!objects.isEmpty() && objects.get(0).key().equals(lastKey)) {
      objects = objects.subList(1, objects.size());
    }
    boolean repeats = false;
    if (objects.isEmpty()) {
      emptyPages++;
    } else {
      emptyPages = 0;
      lastKey = objects.get(objects.size() - 1).key();
      repeats = !pageEnds.add(lastKey);
    }
    boolean stuck = page.next == null ? objects.isEmpty() : !usedCursors.add(page.next);
    if (repeats || (page.truncated && (stuck || emptyPages > MOST_EMPTY_PAGES))) {
      throw new IOException(
          "The listing of "
              + store.url(prefix)
              + " makes no progress: the service promises more keys, but does not give them. Check "
              + OssType.PROVIDER);
    }
    cursor = page.next;
    // A service that lacks V2 answers it as V1, and would ignore V2's ways to go on.
    byMarker |= cursor == null;
    more = page.truncated;
    current = new ArrayDeque<>(objects);
  }

  private Page fetch() throws IOException {
    Provider provider = store.connection().provider();
    // XML cannot hold every key. The SDK decodes them if the answer says that they are encoded.
    EncodingType encoding = provider.has(Trait.LISTS_UNENCODED) ? null : EncodingType.URL;
    return store.call(
        prefix, client -> byMarker ? fetchV1(client, encoding) : fetchV2(client, encoding));
  }

  private Page fetchV1(S3Client client, @Nullable EncodingType encoding) {
    ListObjectsResponse page =
        client.listObjects(
            ListObjectsRequest.builder()
                .bucket(store.bucket())
                .prefix(prefix)
                .delimiter(delimiter)
                .encodingType(encoding)
                .maxKeys(pageKeys)
                .marker(cursor == null ? lastKey : cursor)
                .build());
    return new Page(page.contents(), page.commonPrefixes(), page.isTruncated(), page.nextMarker());
  }

  private Page fetchV2(S3Client client, @Nullable EncodingType encoding) {
    ListObjectsV2Response page =
        client.listObjectsV2(
            ListObjectsV2Request.builder()
                .bucket(store.bucket())
                .prefix(prefix)
                .delimiter(delimiter)
                .encodingType(encoding)
                .maxKeys(pageKeys)
                .continuationToken(cursor)
                .build());
    return new Page(
        page.contents(), page.commonPrefixes(), page.isTruncated(), page.nextContinuationToken());
  }
}
