package io.ladle.storage;

import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** {@link Store#list} for stores with real directories. */
public final class TreeListing extends Spliterators.AbstractSpliterator<Entry> {
  /** A store with real directories. */
  public interface Tree extends Store {
    /**
     * Returns the entries of a directory, or none for a file. An entry whose status is unavailable,
     * such as a dangling link, is a file of {@link Entry#UNKNOWN_SIZE}.
     *
     * @throws NoSuchFileException if the directory does not exist
     */
    List<Entry> listDirectory(String directory) throws IOException;

    @Override
    default List<Entry> children(String directory) throws IOException {
      try {
        return listDirectory(directory);
      } catch (NoSuchFileException e) {
        return List.of();
      }
    }
  }

  /** A store's pattern syntax. A pattern matches one name at a time. */
  public interface Syntax {
    Syntax WILDCARDS =
        segment -> Wildcards.first(segment) < 0 ? null : name -> Wildcards.matches(segment, name);

    /** Returns the test for names at this path segment, or null if it has no wildcard. */
    @Nullable Predicate<String> createMatcher(String segment);
  }

  /** An entry that matched the pattern's segments before {@code depth}. */
  private static final class Match {
    final Entry entry;
    final String relativePath;
    final int depth;

    /** The first hidden name in the path that the pattern does not request explicitly. */
    final @Nullable String hiddenName;

    Match(Entry entry, String relativePath, int depth, @Nullable String hiddenName) {
      this.entry = entry;
      this.relativePath = relativePath;
      this.depth = depth;
      this.hiddenName = hiddenName;
    }
  }

  /** Only a cycle of links reaches this depth. */
  private static final int MAX_DEPTH = 256;

  private static final String ANY_NAME = "*";

  private static final Comparator<Entry> PATH_ORDER =
      Comparator.comparing(entry -> entry.isFolder() ? entry.name() + "/" : entry.name());

  private final Tree store;
  private final Syntax syntax;
  private final List<String> segments;
  private final ListingFilter filter;
  private final Deque<Match> pending = new ArrayDeque<>();

  private TreeListing(Tree store, Syntax syntax, List<String> segments, ListingFilter filter) {
    super(Long.MAX_VALUE, ORDERED | NONNULL);
    this.store = store;
    this.syntax = syntax;
    this.segments = segments;
    this.filter = filter;
  }

  /** Lists an absolute path or pattern. */
  public static Stream<Entry> list(Tree store, String pattern, Syntax syntax, ListingFilter filter)
      throws IOException {
    List<String> all = List.of(pattern.split("/", -1));
    int literal = 0;
    while (literal < all.size() && syntax.createMatcher(all.get(literal)) == null) {
      literal++;
    }
    String base = literal == all.size() ? pattern : String.join("/", all.subList(0, literal)) + "/";
    List<String> rest =
        all.subList(literal, all.size()).stream()
            .filter(segment -> !segment.isEmpty() && !segment.equals("."))
            .collect(toList());
    TreeListing listing = new TreeListing(store, syntax, rest, filter);
    Optional<Entry> root = store.stat(base);
    if (root.isPresent()) {
      Entry entry = root.get();
      listing.pending.add(new Match(entry, entry.isFolder() ? "" : entry.name(), 0, null));
    }
    return StreamSupport.stream(listing, false);
  }

  @Override
  public boolean tryAdvance(Consumer<? super Entry> action) {
    for (Match match = pending.poll(); match != null; match = pending.poll()) {
      Entry entry = match.entry;
      boolean matchesAllSegments = match.depth >= segments.size();
      // A dangling link in the position of a directory must not be treated as an unmatched file.
      if (entry.isFolder() || (!matchesAllSegments && entry.size() == Entry.UNKNOWN_SIZE)) {
        pushChildren(match);
      } else if (matchesAllSegments
          && (match.hiddenName == null || filter.acceptsHiddenFile(entry, match.hiddenName))) {
        action.accept(entry.withRelativePath(match.relativePath));
        return true;
      }
    }
    return false;
  }

  private void pushChildren(Match directory) {
    List<Entry> children = listChildren(directory);
    for (Entry child : children) {
      if (child.isFolder()) {
        filter.reportDirectory(child.path() + "/");
      }
    }
    String segment = directory.depth < segments.size() ? segments.get(directory.depth) : ANY_NAME;
    Predicate<String> matcher = selectMatcher(segment, children);
    boolean requestsHidden = HiddenFiles.isHidden(segment, false);
    String prefix = directory.relativePath.isEmpty() ? "" : directory.relativePath + "/";
    children.stream()
        .filter(child -> matcher.test(child.name()))
        .filter(child -> requestsHidden || !filter.skipsName(child.name(), child.isFolder()))
        .sorted(PATH_ORDER.reversed())
        .forEachOrdered(child -> {
          String name = child.name();
          String hiddenName = directory.hiddenName;
          if (hiddenName == null
              && !requestsHidden
              && HiddenFiles.isHidden(name, child.isFolder())) {
            hiddenName = name;
          }
          pending.push(new Match(child, prefix + name, directory.depth + 1, hiddenName));
        });
  }

  /** An exact name takes precedence, so that a listed path such as a[1].csv finds only its file. */
  private Predicate<String> selectMatcher(String segment, List<Entry> children) {
    Predicate<String> glob = syntax.createMatcher(segment);
    return glob == null
            || (!segment.equals(ANY_NAME)
                && children.stream().anyMatch(child -> child.name().equals(segment)))
        ? segment::equals
        : glob;
  }

  private List<Entry> listChildren(Match directory) {
    try {
      if (directory.depth > MAX_DEPTH) {
        throw new IOException(directory.entry + " is more than " + MAX_DEPTH + " directories deep");
      }
      return store.listDirectory(directory.entry.path());
    } catch (NoSuchFileException e) {
      throw new UncheckedIOException(
          new IOException(
              "Cannot list "
                  + directory.entry
                  + ": the directory was removed during the listing, or is a dangling link",
              e));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
