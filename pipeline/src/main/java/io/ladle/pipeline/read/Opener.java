package io.ladle.pipeline.read;

import io.ladle.formats.codec.Signatures;
import io.ladle.formats.read.Format;
import io.ladle.formats.read.ReadOptions;
import io.ladle.formats.read.Source;
import io.ladle.pipeline.fetch.Fetcher;
import io.ladle.pipeline.fetch.StoredBytes;
import io.ladle.settings.LadleException;
import io.ladle.storage.Content;
import io.ladle.storage.Entry;
import io.ladle.storage.HiddenFiles;
import io.ladle.storage.NoRangesException;
import io.ladle.storage.Retry;
import io.ladle.storage.Spool;
import io.ladle.storage.StoppedException;
import io.ladle.storage.Store;
import io.ladle.storage.Stores;
import io.ladle.storage.http.Url;
import io.ladle.storage.http.UrlRedaction;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a listed file into the sources that a reader takes, in the way that suits its format. */
final class Opener implements Dealer.Splitter {
  /**
   * What is fetched of a file before its turn. A smaller file needs no more than this one request.
   */
  private static final int HEAD_BYTES = 256 * 1024;

  /** Up to this size, one request for a whole file is quicker than several for its parts. */
  private static final long MAX_FETCHED_WHOLE = 2 << 20;

  /** Servers drop a connection that idles for long. */
  private static final long MAX_IDLE_NANOS = TimeUnit.SECONDS.toNanos(10);

  /** Formats with a header or footer. Hive's files for empty buckets have no extension. */
  private static final Pattern NEVER_EMPTY =
      Pattern.compile("(?is).*\\.(?:parquet|parq|orc|xls[xm]?|seq|rc)");

  /** Takes a file or an archive member that has content. */
  interface Visitor {
    /** The path is where partitions are found. */
    void visit(Source source, String path) throws IOException;
  }

  /** A file whose first request has been made. */
  static final class Opened implements Closeable {
    private final Listed listed;
    private Entry file;
    private boolean missing;
    private boolean ranged;
    private byte[] head = {};
    private volatile @Nullable StoredBytes rest;
    private long openedAt;

    private Opened(Listed listed) {
      this.listed = listed;
      this.file = listed.file();
    }

    /** Returns the file with the status that opening it found, as users see it. */
    Entry getStatus() {
      String version = file.version();
      return version == null ? file : file.found(file.size(), file.store().formatVersion(version));
    }

    /** Whether it keeps a connection until it is read. */
    boolean holdsConnection() {
      return rest != null;
    }

    @Override
    public void close() throws IOException {
      StoredBytes open = rest;
      rest = null;
      if (open != null) {
        open.close();
      }
    }
  }

  private final Fetcher fetcher;
  private final Retry retry;
  private final Format format;
  private final boolean failsOnEmpty;
  private final long minSplitSize;
  private final ExecutorService helpers;
  private final StallMonitor monitor;
  private final HiddenFiles hiddenFiles;
  private final boolean rejectsTables;
  private final boolean needsFileStatus;

  /**
   * @param helpers threads on which large files are unpacked ahead of their reader
   */
  Opener(
      Fetcher fetcher,
      ReadOptions options,
      boolean splittable,
      ExecutorService helpers,
      StallMonitor monitor) {
    this.fetcher = fetcher;
    this.retry = fetcher.retry();
    this.format = options.format();
    this.failsOnEmpty = options.config().get(FileInput.ON_EMPTY) == FileInput.OnEmpty.FAIL;
    this.minSplitSize =
        splittable ? options.config().get(FileInput.MIN_SPLIT_SIZE) : Long.MAX_VALUE;
    this.helpers = helpers;
    this.monitor = monitor;
    this.needsFileStatus = options.needsFileStatus();
    this.hiddenFiles = options.config().get(FileInput.HIDDEN_FILES);
    this.rejectsTables = FileInput.rejectsTables(options.config());
  }

  @Override
  public Optional<Entry> splittable(Entry file) throws IOException {
    boolean worthAsking = file.size() < 0 || file.size() >= minSplitSize;
    return worthAsking && minSplitSize < Long.MAX_VALUE && isPlain(file)
        ? withRanges(file).filter(found -> found.size() >= minSplitSize)
        : Optional.empty();
  }

  private boolean isPlain(Entry file) {
    return fetcher.isVerbatim(file) && !fetcher.verifies();
  }

  /** The file with its size, if its store serves ranges, and all of them from one version. */
  private Optional<Entry> withRanges(Entry file) throws IOException {
    try (Content secondByte = retry.open(file, 1, 1)) {
      return Optional.of(secondByte.entry())
          .filter(found -> found.version() != null && found.size() >= 0);
    } catch (NoRangesException | NoSuchFileException notSo) {
      return Optional.empty();
    }
  }

  /** Makes the file's first request. Any thread may do this, ahead of the file's turn. */
  Opened open(Listed listed) throws IOException {
    Opened opened = new Opened(listed);
    if (format == Format.LIST) {
      // A URL is requested only for its status. A listed file of unknown size is a dangling link.
      boolean needsRequest =
          opened.file.size() < 0 && (needsFileStatus || webUrlOf(opened.file).isEmpty());
      return needsRequest ? fetchStatus(opened) : opened;
    }
    opened.ranged = !listed.share.isWhole();
    boolean wantsRanges = format.has(Format.Trait.RANDOM_ACCESS) && isPlain(opened.file);
    if (!opened.ranged
        && wantsRanges
        && (opened.file.size() < 0 || opened.file.size() > MAX_FETCHED_WHOLE)) {
      Optional<Entry> found = withRanges(opened.file);
      opened.file = found.orElse(opened.file);
      opened.ranged = found.isPresent() && found.get().size() > MAX_FETCHED_WHOLE;
    }
    return opened.ranged ? opened : fetchHead(opened);
  }

  private Opened fetchStatus(Opened opened) throws IOException {
    try (Content content = retry.open(opened.file, 0, Store.TO_END)) {
      opened.file = content.entry();
    } catch (NoSuchFileException e) {
      fetcher.missing(LadleException.describe(e));
      opened.missing = true;
    }
    return opened;
  }

  private Opened fetchHead(Opened opened) throws IOException {
    // Without the listing's version, so that a file that was replaced since is simply the new one.
    StoredBytes stored = fetcher.open(opened.file.found(Entry.UNKNOWN_SIZE, null), null);
    opened.missing = stored == null;
    if (stored == null) {
      return opened;
    }
    opened.rest = stored;
    opened.file = stored.entry();
    try {
      opened.head = stored.readNBytes(HEAD_BYTES);
      opened.openedAt = System.nanoTime();
      if (opened.head.length < HEAD_BYTES) {
        stored.verify();
        opened.close();
      }
    } catch (IOException | RuntimeException failure) {
      opened.close();
      throw failure;
    }
    return opened;
  }

  /**
   * Hands the visitor the file, or each of its members. Failures name the file.
   *
   * @return false if the file is missing and the settings ignore that
   */
  boolean read(Opened opened, Visitor visitor) throws IOException {
    if (opened.rest != null
        && opened.file.version() == null
        && System.nanoTime() - opened.openedAt > MAX_IDLE_NANOS) {
      // If the server has dropped this connection, it could not be resumed.
      opened.close();
      monitor.trackCall(() -> fetchHead(opened));
    }
    Entry file = opened.file;
    String location = file.toString();
    StoredBytes rest = opened.rest;
    if (opened.missing) {
      return false;
    } else if (format == Format.LIST) {
      Source unread = Source.ofBytes(location, new byte[0]).named(file.name());
      visit(unread.fetchedFrom(webUrlOf(file).orElse(location)), pathOf(file), visitor);
    } else if (opened.ranged) {
      Source parts =
          Source.ofRanges(
              location,
              file.size(),
              (offset, length) ->
                  monitor.trackReads(monitor.trackCall(() -> retry.open(file, offset, length))));
      // A random-access reader checks its format's signature itself.
      if (opened.listed.share.isFirst() && !format.has(Format.Trait.RANDOM_ACCESS)) {
        try (InputStream header = parts.range(0, Signatures.HEADER_BYTES)) {
          checkUncompressed(header.readAllBytes(), location);
        }
      }
      visit(parts.named(file.name()).sharing(opened.listed.share), pathOf(file), visitor);
    } else if (rest == null) {
      unpack(file, new ByteArrayInputStream(opened.head), opened.head.length, visitor);
    } else if (fetcher.verifies()) {
      try (Spool spool = Spool.of(joined(opened.head, rest))) {
        rest.verify();
        unpack(file, spool.open(), spool.size(), visitor);
      }
    } else {
      unpack(file, joined(opened.head, rest), file.size(), visitor);
    }
    return true;
  }

  /** The rest stays open at its end, for its checks. */
  private InputStream joined(byte[] head, InputStream rest) {
    return new SequenceInputStream(
        new ByteArrayInputStream(head),
        new FilterInputStream(monitor.trackReads(rest)) {
          @Override
          public void close() {}
        });
  }

  private void unpack(Entry file, InputStream stored, long storedSize, Visitor visitor)
      throws IOException {
    boolean verbatim = fetcher.isVerbatim(file);
    boolean archive = fetcher.resultPath(file).isEmpty();
    String location = file.toString();
    MemberFilter members = new MemberFilter(location, hiddenFiles, rejectsTables);
    try {
      fetcher.unpack(
          file,
          stored,
          members.observeSkippedMembers((name, bytes) -> {
            String member = archive ? "!/" + name : "";
            if (archive && !members.acceptsMember(name)) {
              retry.log().detail("Skipping the hidden member " + location + member);
              return;
            }
            try (UnpackingAhead ahead = verbatim ? null : new UnpackingAhead(bytes, helpers)) {
              PushbackInputStream content =
                  new PushbackInputStream(ahead == null ? bytes : ahead, Signatures.HEADER_BYTES);
              String fileName = name.substring(name.lastIndexOf('/') + 1);
              // An empty member with a hidden name is a marker, as in a listing.
              if (hasContent(
                  content,
                  location + member,
                  fileName,
                  archive && HiddenFiles.isHidden(fileName, false))) {
                Source source =
                    Source.ofStream(location + member, content, verbatim ? storedSize : -1);
                visit(source.named(fileName), pathOf(file) + member, visitor);
              }
            }
          }));
    } catch (IOException | UncheckedIOException failure) {
      throw naming(location, failure);
    }
  }

  private boolean hasContent(
      PushbackInputStream content, String location, String fileName, boolean isMarkerName)
      throws IOException {
    byte[] start = content.readNBytes(Signatures.HEADER_BYTES);
    content.unread(start);
    checkUncompressed(start, location);
    if (start.length > 0 || isMarkerName) {
      return start.length > 0;
    }
    if (format != Format.BINARY && NEVER_EMPTY.matcher(fileName).matches()) {
      throw new LadleException(
          location
              + " has 0 bytes, which a file of this type never has. The file is truncated or still being written");
    }
    if (failsOnEmpty) {
      throw new LadleException(
          location + " is empty. To skip empty files, set " + FileInput.ON_EMPTY + " to ignore");
    }
    return format == Format.BINARY;
  }

  /** A reader would report compressed content as an encoding error, or parse a tar header. */
  private void checkUncompressed(byte[] header, String location) {
    if (format != Format.BINARY) {
      Optional<String> cause = Signatures.describeCompressedContent(header, format == Format.EXCEL);
      if (cause.isPresent()) {
        throw new LadleException(location + " " + cause.get());
      }
    }
  }

  private void visit(Source source, String path, Visitor visitor) {
    try (source) {
      if (rejectsTables) {
        TableFormats.checkPath(path, source.location());
      }
      visitor.visit(source, path);
    } catch (IOException | RuntimeException failure) {
      // A library may have wrapped Stop in a failure of its own.
      retry.cancellation().check();
      throw naming(source.location(), failure);
    }
  }

  private static LadleException naming(String location, Exception failure) {
    if (failure instanceof StoppedException) {
      return (StoppedException) failure;
    }
    String cause = LadleException.describe(failure);
    return new LadleException(cause.contains(location) ? cause : location + ": " + cause, failure);
  }

  private static Optional<String> webUrlOf(Entry file) {
    return Stores.schemeOf(file.path()).startsWith("http")
        ? Optional.of(Url.parse(file.path()).withoutCredentials())
        : Optional.empty();
  }

  /** An HTTP path is a URL, whose password, query and path parameters are not partition values. */
  private static String pathOf(Entry file) {
    return webUrlOf(file)
        .map(url -> UrlRedaction.redactParameters(url.split("\\?", 2)[0]))
        .orElse(file.path());
  }
}
