package io.ladle.pipeline.write;

import io.ladle.pipeline.fetch.Fetcher;
import io.ladle.settings.Config;
import io.ladle.settings.LadleException;
import io.ladle.storage.Entry;
import io.ladle.storage.ListingFilter;
import io.ladle.storage.Location;
import io.ladle.storage.Retry;
import io.ladle.storage.Spool;
import io.ladle.storage.Store;
import io.ladle.storage.Stores;
import io.ladle.storage.TemporaryName;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The files to copy, listed in full before the first is written, so that they can be checked first
 * and no new file joins them. A long list lies on disk.
 */
public final class SourceFiles implements Closeable, Iterable<Entry> {
  private final List<Store> stores = new ArrayList<>();
  private final Fetcher fetcher;
  private final Target target;
  private final Spool spool;
  private long count;
  private boolean hasSuccessMarkers;

  private interface Lister {
    void list(SourceFiles files, DataOutputStream out) throws IOException;
  }

  /** Finds the files once their target is known. */
  public static final class Finder {
    private final Lister lister;

    private Finder(Lister lister) {
      this.lister = lister;
    }
  }

  /** What lies at or under paths and patterns, by its path below them. */
  public static Finder matching(List<Location> patterns, ListingFilter filter) {
    return new Finder((files, out) -> {
      for (Location pattern : patterns) {
        files.addMatches(pattern, filter, out);
      }
    });
  }

  /**
   * Exactly these files.
   *
   * @param emptyMessage the error message if there is no data file among them
   */
  public static Finder exactly(List<Entry> entries, String emptyMessage) {
    return new Finder((files, out) -> {
      for (Entry file : entries) {
        files.add(file, out);
      }
      if (files.count == 0) {
        files.fetcher.missing(emptyMessage);
      }
    });
  }

  /** What a run would copy of the files at a pattern, as far as a draft tells. */
  public static Stream<Entry> preview(
      Location pattern, ListingFilter filter, Config draft, Stores stores, Fetcher fetcher)
      throws IOException {
    Predicate<Entry> leftOut = file -> isNoData(file, fetcher);
    try {
      Optional<String> marker = draft.find(WriteSettings.MARKER);
      leftOut = leftOut.or(file -> marker.equals(Optional.of(file.name())));
      Location folder = Target.folderOf(draft, stores);
      leftOut = leftOut.or(file -> isEarlierOutput(file, folder));
    } catch (LadleException unknown) {
      // The target is not filled in yet, or hangs on a variable of the run.
    }
    return pattern.store().list(pattern.path(), filter).filter(leftOut.negate());
  }

  SourceFiles(Finder finder, Fetcher fetcher, Target target) throws IOException {
    this.fetcher = fetcher;
    this.target = target;
    this.spool = Spool.filledBy(out -> finder.lister.list(this, new DataOutputStream(out)));
  }

  private void addMatches(Location pattern, ListingFilter filter, DataOutputStream out)
      throws IOException {
    Retry retry = fetcher.retry();
    long previousCount = count;
    try (Stream<Entry> files = retry.call(() -> pattern.store().list(pattern.path(), filter))) {
      for (Iterator<Entry> each = files.iterator(); each.hasNext(); ) {
        retry.cancellation().check();
        Entry file = each.next();
        if (!isEarlierOutput(file, target.locate(""))) {
          add(file, out);
        }
      }
    }
    if (count == previousCount) {
      fetcher.missing("No file matches " + pattern);
    }
  }

  /** A target below the source folder would be copied into itself, deeper with each run. */
  private static boolean isEarlierOutput(Entry file, Location folder) {
    String inTarget = folder.child("").toString();
    String url = file.toString();
    return url.startsWith(inTarget)
        && url.length() - inTarget.length() < file.relativePath().length();
  }

  private static boolean isNoData(Entry file, Fetcher fetcher) {
    return TemporaryName.isTemporary(file.name()) || fetcher.isSumFile(file);
  }

  private void add(Entry file, DataOutputStream out) throws IOException {
    if (isNoData(file, fetcher) || target.isMarker(file.name())) {
      return;
    }
    if (!stores.contains(file.store())) {
      stores.add(file.store());
    }
    out.writeInt(stores.indexOf(file.store()));
    out.writeUTF(file.path());
    out.writeUTF(file.relativePath());
    out.writeUTF(Objects.toString(file.version(), ""));
    out.writeLong(file.size());
    out.writeUTF(Objects.toString(file.getLastModified(), ""));
    count++;
    hasSuccessMarkers |= isSuccessMarker(file);
  }

  private static boolean isSuccessMarker(Entry file) {
    return file.name().equals("_SUCCESS");
  }

  Stream<Entry> streamDataFiles() {
    return streamFiles().filter(file -> !isSuccessMarker(file));
  }

  /** Returns the source's own markers, whose copies must not precede those of the data. */
  Stream<Entry> streamSuccessMarkers() {
    return hasSuccessMarkers ? streamFiles().filter(SourceFiles::isSuccessMarker) : Stream.empty();
  }

  long count() {
    return count;
  }

  @Override
  public Iterator<Entry> iterator() {
    return streamFiles().iterator();
  }

  private Stream<Entry> streamFiles() {
    DataInputStream in = new DataInputStream(new BufferedInputStream(spool.open()));
    return Stream.generate(() -> read(in)).limit(count);
  }

  private Entry read(DataInputStream in) {
    try {
      Store store = stores.get(in.readInt());
      String path = in.readUTF();
      String relativePath = in.readUTF();
      String version = in.readUTF();
      long size = in.readLong();
      String lastModified = in.readUTF();
      return Entry.file(store, path, relativePath, size, version.isEmpty() ? null : version)
          .withLastModified(lastModified.isEmpty() ? null : Instant.parse(lastModified));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }
}
