package io.ladle.pipeline.read;

import static java.util.stream.Collectors.joining;

import io.ladle.formats.BadRecord;
import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import io.ladle.pipeline.Row;
import io.ladle.pipeline.fetch.Fetcher;
import io.ladle.settings.Config;
import io.ladle.settings.Item;
import io.ladle.settings.LadleException;
import io.ladle.storage.Entry;
import io.ladle.storage.ListingFilter;
import io.ladle.storage.Location;
import io.ladle.storage.Store;
import io.ladle.storage.Stores;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files that paths, folders and patterns stand for, in any store. */
final class PathListing implements Listing {
  private static final List<Column> PATTERN = List.of(new Column("path", ColumnType.STRING));

  private final PathInput settings;
  private final Config config;
  private final Stores stores;
  private final Fetcher fetcher;
  private final @Nullable String dataSource;
  private final ListingFilter filter;
  private final @Nullable TableDetector tableDetector;

  PathListing(PathInput settings, Config config, Stores stores, Fetcher fetcher) {
    this.settings = settings;
    this.config = config;
    this.stores = stores;
    this.fetcher = fetcher;
    this.dataSource = config.find(settings.dataSource).orElse(null);
    this.filter = settings.getListingFilter(config);
    this.tableDetector =
        FileInput.rejectsTables(config) ? new TableDetector(fetcher.retry()) : null;
  }

  @Override
  public Optional<Item> fromRows() {
    return config.find(PathInput.PATH_FIELD).map(field -> PathInput.PATH_FIELD);
  }

  @Override
  public boolean hasOwnFiles() {
    return fromRows().isEmpty() || config.find(settings.path).isPresent();
  }

  @Override
  public List<?> sources() {
    return List.of(config.find(settings.dataSource), config.find(settings.path));
  }

  @Override
  public Cursor ownFiles() {
    return new Matches(config.get(settings.path));
  }

  @Override
  public Cursor filesOf(Row row, long number) {
    String name = config.get(PathInput.PATH_FIELD);
    for (int i = 0; i < row.columns().size(); i++) {
      if (row.columns().get(i).name().equalsIgnoreCase(name)) {
        String path = Objects.toString(row.values()[i], "").strip();
        return path.isEmpty()
            ? Listed.faulty(
                    row, new BadRecord("The incoming rows", number, name, "", "the path is empty"))
                .alone()
            : new Matches(List.of(path));
      }
    }
    throw new LadleException(
        PathInput.PATH_FIELD
            + " is "
            + name
            + ", but the incoming fields are "
            + row.columns().stream().map(Column::name).collect(joining(", ")));
  }

  @Override
  public Entry adopt(Listed listed) throws IOException {
    Entry file = listed.file();
    Store store = stores.locate(String.valueOf(listed.origin.values()[0]), dataSource).store();
    return Entry.file(store, file.path(), file.relativePath(), file.size(), file.version())
        .withLastModified(file.getLastModified());
  }

  @Override
  public void close() {}

  private Stream<Entry> listFiles(Location pattern) throws IOException {
    TableDetector detector = tableDetector;
    ListingFilter reportingFilter =
        detector == null
            ? filter
            : filter.withDirectoryListener(
                directory -> detector.visitDirectory(pattern.store(), directory));
    return fetcher.retry().call(() -> pattern.store().list(pattern.path(), reportingFilter));
  }

  /** The files of each pattern in turn. A file that several of them match comes once. */
  private final class Matches implements Cursor {
    private final Iterator<String> patterns;
    private final Set<String> earlierIdentities = new HashSet<>();
    private final List<String> currentIdentities = new ArrayList<>();
    private boolean isFirstOfPattern;
    private @Nullable String currentDirectory;
    private String directoryIdentity = "";
    private Row origin = new Row(PATTERN, new Object[1]);
    private Stream<Entry> open = Stream.empty();
    private Iterator<Entry> files = Collections.emptyIterator();

    Matches(List<String> patterns) {
      this.patterns = patterns.iterator();
    }

    @Override
    public @Nullable Listed next() throws IOException {
      while (files.hasNext() || startNextPattern()) {
        fetcher.retry().cancellation().check();
        Entry file = files.next();
        if (!fetcher.isSumFile(file) && !isDuplicate(file)) {
          if (tableDetector != null) {
            tableDetector.checkFile(file, isFirstOfPattern);
          }
          isFirstOfPattern = false;
          return Listed.file(origin, file);
        }
      }
      return null;
    }

    /** Returns whether an earlier pattern matched the file, under any spelling of its directory. */
    private boolean isDuplicate(Entry file) throws IOException {
      if (earlierIdentities.isEmpty() && !patterns.hasNext()) {
        return false;
      }
      Store store = file.store();
      String directory = file.path().substring(0, file.path().lastIndexOf('/') + 1);
      if (!directory.equals(currentDirectory)) {
        String canonicalPath = fetcher.retry().call(() -> store.getCanonicalPath(directory));
        currentDirectory = directory;
        // An object store has several schemes.
        directoryIdentity =
            store.url(canonicalPath).replaceFirst("^\\w+://", "") + "\n" + canonicalPath;
      }
      String identity =
          directoryIdentity + store.nameRules().identity(file.path().substring(directory.length()));
      if (patterns.hasNext()) {
        currentIdentities.add(identity);
      }
      return earlierIdentities.contains(identity);
    }

    private boolean startNextPattern() throws IOException {
      while (patterns.hasNext()) {
        close();
        String pattern = patterns.next();
        origin = new Row(PATTERN, new Object[] {pattern});
        Location location = stores.locate(pattern, dataSource);
        earlierIdentities.addAll(currentIdentities);
        currentIdentities.clear();
        currentDirectory = null;
        isFirstOfPattern = true;
        open = listFiles(location);
        files = open.iterator();
        if (files.hasNext()) {
          return true;
        }
        fetcher.missing("There is no file at " + location);
      }
      return false;
    }

    @Override
    public void close() {
      open.close();
    }
  }
}
