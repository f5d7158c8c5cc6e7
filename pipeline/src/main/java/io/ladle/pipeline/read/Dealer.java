package io.ladle.pipeline.read;

import static java.util.Objects.requireNonNull;

import io.ladle.formats.read.Share;
import io.ladle.pipeline.Copy;
import io.ladle.settings.LadleException;
import io.ladle.storage.Entry;
import io.ladle.storage.StoppedException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Deals the files of one listing to the copies of a step: a large one in shares to all, any other
 * to the copy with the fewest bytes so far.
 *
 * <p>Copies in one JVM have one dealer, and so agree even while files come and go. Copies in a
 * cluster each have their own, which deal alike as long as they see the same files.
 */
final class Dealer {
  /** What opening a file costs, in bytes. It also spreads the files whose size is not known. */
  private static final long FILE_WEIGHT = 64 * 1024;

  /**
   * A copy with this many files waiting gets no more, so that a long listing is never held whole.
   */
  private static final int MAX_WAITING = 1000;

  /** After this many files, a file of unknown size is assigned without a request for its size. */
  private static final int MAX_PROBED = 16;

  /** Says whether a file can be read in shares. */
  interface Splitter {
    /** The file with its size and version if it can, and else empty. */
    Optional<Entry> splittable(Entry file) throws IOException;
  }

  private final boolean clustered;
  private final long[] loads;
  private final List<Queue<Listed>> hands = new ArrayList<>();
  private Listing.@Nullable Cursor files;
  private Splitter splitter = file -> Optional.empty();
  private List<?> sources = List.of();
  private long dealt;
  private long fingerprint;
  private boolean exhausted;
  private boolean isProbing;
  private @Nullable Throwable failure;

  private Dealer(Copy copy) {
    clustered = copy.isClustered();
    loads = new long[copy.count()];
    for (int i = 0; i < loads.length; i++) {
      hands.add(new ArrayDeque<>());
    }
  }

  /** This copy's part of the files that the settings name. */
  static Listing.Cursor share(Listing listing, Splitter splitter, Copy copy) throws IOException {
    if (copy.count() == 1) {
      return listing.ownFiles();
    }
    Dealer dealer =
        copy.isClustered() ? new Dealer(copy) : copy.shared(Dealer.class, () -> new Dealer(copy));
    boolean lists = dealer.start(listing, splitter);
    return new Listing.Cursor() {
      @Override
      public @Nullable Listed next() throws IOException {
        Listed listed = dealer.next(copy.index());
        return listed == null || lists || listed.fault() != null
            ? listed
            : listed.with(listing.adopt(listed), listed.share);
      }

      @Override
      public void finish() throws IOException {
        if (dealer.clustered) {
          dealer.checkUnchanged(listing);
        }
      }

      @Override
      public void close() throws IOException {
        if (lists) {
          dealer.stop();
        }
      }
    };
  }

  /** Whether this copy is the first, whose listing serves all. */
  private synchronized boolean start(Listing listing, Splitter given) throws IOException {
    if (files != null) {
      if (!sources.equals(listing.sources())) {
        throw new LadleException(
            "The copies of this step name different files, perhaps through a variable with the copy's number. Give all the same: they share the files among themselves");
      }
      return false;
    }
    sources = listing.sources();
    files = listing.ownFiles();
    splitter = given;
    return true;
  }

  private synchronized void stop() throws IOException {
    requireNonNull(files).close();
    if (!exhausted && failure == null) {
      failure = new LadleException("The copy of the step that lists the files has failed");
    }
  }

  private synchronized @Nullable Listed next(int copy) throws IOException {
    // All size probes come first: later, the copies' open files may hold every connection of a
    // server, and those files do not advance while their threads wait here.
    while ((hands.get(copy).isEmpty() || (isProbing && dealt < MAX_PROBED)) && !exhausted) {
      if (failure != null) {
        throw failure instanceof StoppedException
            ? new StoppedException()
            : new LadleException(LadleException.describe(failure), failure);
      }
      try {
        Listed listed = requireNonNull(files).next();
        exhausted = listed == null;
        if (listed != null) {
          deal(listed, copy);
        }
      } catch (IOException | RuntimeException broken) {
        failure = broken;
        throw broken;
      }
    }
    return hands.get(copy).poll();
  }

  private void deal(Listed listed, int asker) throws IOException {
    fingerprint = fingerprint(fingerprint, listed);
    boolean isFile = listed.fault() == null;
    isProbing = isFile && listed.file().size() < 0;
    boolean maySplit = isFile && (!isProbing || dealt < MAX_PROBED);
    dealt++;
    Optional<Entry> large = maySplit ? splitter.splittable(listed.file()) : Optional.empty();
    if (large.isPresent()) {
      for (int copy = 0; copy < loads.length; copy++) {
        give(copy, listed.with(large.get(), new Share(copy, loads.length)), asker);
      }
      return;
    }
    int lightest = -1;
    for (int copy = 0; copy < loads.length; copy++) {
      if (hands.get(copy).size() < MAX_WAITING && (lightest < 0 || loads[copy] < loads[lightest])) {
        lightest = copy;
      }
    }
    loads[lightest] += listed.size() + FILE_WEIGHT;
    give(lightest, listed, asker);
  }

  private void give(int copy, Listed listed, int asker) {
    if (!clustered || copy == asker) {
      hands.get(copy).add(listed);
    }
  }

  /**
   * A file that came or went may have been seen by some copies only, and have shifted their shares.
   */
  private synchronized void checkUnchanged(Listing listing) throws IOException {
    long again = 0;
    try (Listing.Cursor now = listing.ownFiles()) {
      for (Listed listed = now.next(); listed != null; listed = now.next()) {
        again = fingerprint(again, listed);
      }
    }
    if (again != fingerprint) {
      throw new LadleException(
          "The files changed during this clustered run, so its copies may have read some twice or not at all. Run it again on files that are complete");
    }
  }

  private static long fingerprint(long before, Listed listed) {
    return (before * 1_000_003 + listed.size()) * 1_000_003
        + (listed.fault() == null ? listed.file().path().hashCode() : 1);
  }
}
