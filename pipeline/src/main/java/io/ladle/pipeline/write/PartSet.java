package io.ladle.pipeline.write;

import static java.util.stream.Collectors.toList;

import io.ladle.settings.LadleException;
import io.ladle.storage.Entry;
import io.ladle.storage.TemporaryName;
import io.ladle.storage.Upload;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The parts of one base name in one folder. They are written unseen, and take the place of an
 * earlier run's only once all of them are whole.
 */
final class PartSet implements Closeable {
  /** The sets being written in this JVM. Weak, so that a run that the host drops frees its own. */
  private static final Map<String, Boolean> CLAIMED =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final String claim;
  private final Target target;
  private final PartNames names;
  private final int firstCopy;
  private final IntPredicate ownsCopy;
  private final Map<String, Upload> parts = Collections.synchronizedMap(new TreeMap<>());
  private @Nullable PartLock lock;
  private List<String> retainedParts = List.of();

  /**
   * @param claim what tells this set from all others
   * @param firstCopy one of its own copies, which names its lock
   * @param ownsCopy the copies whose old parts are this set's to look after
   */
  PartSet(String claim, Target target, PartNames names, int firstCopy, IntPredicate ownsCopy) {
    this.firstCopy = firstCopy;
    this.claim = claim;
    this.target = target;
    this.names = names;
    this.ownsCopy = ownsCopy;
    if (CLAIMED.putIfAbsent(claim, true) != null) {
      throw new LadleException(
          "Another step or entry is writing the parts "
              + claim
              + " right now: give each its own "
              + WriteSettings.FILE_NAME);
    }
  }

  /**
   * Before the first write: applies {@code stop} and {@code skip} to existing parts. If parts are
   * to be written, removes the marker and stale temporary files.
   */
  void prepare() throws IOException {
    if (target.onDuplicate() != OnDuplicate.REPLACE) {
      List<Entry> entries = target.children("");
      List<String> existingParts =
          entries.stream()
              .filter(entry -> owns(entry.name()))
              .map(Entry::toString)
              .sorted()
              .collect(toList());
      if (!existingParts.isEmpty()) {
        if (target.onDuplicate() == OnDuplicate.STOP) {
          throw Target.exists(existingParts.get(0));
        }
        checkEarlierRunCompleted(entries);
        retainedParts = existingParts;
        return;
      }
    }
    target.removeMarker();
    for (String name : target.temporaryFiles()) {
      if (ownsTemporaryFile(name)) {
        target.delete(name);
      }
    }
  }

  /** Skipping the parts of an incomplete run would report an incomplete table as written. */
  private void checkEarlierRunCompleted(List<Entry> entries) {
    Optional<String> reason =
        entries.stream()
            .map(Entry::name)
            .filter(this::ownsTemporaryFile)
            .findFirst()
            .map(name -> "the temporary file " + name + " exists")
            .or(() ->
                target
                    .getMarker()
                    .filter(marker -> entries.stream().map(Entry::name).noneMatch(marker::equals))
                    .map(marker -> "the marker " + marker + " is missing"));
    if (target.getMarker().isEmpty() && !target.options().usesTemporaryFile()) {
      reason =
          Optional.of(
              WriteSettings.TEMP_FILE
                  + " is N and "
                  + WriteSettings.MARKER
                  + " is blank, so a truncated part is undetectable");
    }
    if (reason.isPresent()) {
      throw new LadleException(
          String.format(
              "The parts in %s may be incomplete: %s. Nothing was written. To overwrite them, set %s to replace",
              target, reason.get(), WriteSettings.ON_DUPLICATE));
    }
  }

  /** Returns the locations of the existing parts that {@code skip} keeps instead of new ones. */
  List<String> getRetainedParts() {
    return retainedParts;
  }

  /** Starts a part. From now on this set commits or aborts it. */
  Upload create(String name) throws IOException {
    Upload upload = target.create(name);
    parts.put(name, upload);
    return upload;
  }

  /**
   * @param safeStopped whether a safe stop truncated the input
   */
  void publish(boolean safeStopped) throws IOException {
    if (!retainedParts.isEmpty()) {
      target
          .log()
          .info(
              "No rows written to " + target + ". Existing parts skipped: " + retainedParts.size());
      return;
    }
    List<Entry> earlier = List.of();
    // Under stop no name is taken twice, so of two jobs one fails at its first part.
    if (target.onDuplicate() != OnDuplicate.STOP) {
      lock = new PartLock(target, names.lock(firstCopy));
      earlier = lock.acquire(this::ownsLock);
      checkMayReplace(earlier, safeStopped);
      if (earlier.stream().map(Entry::name).anyMatch(target::isMarker)) {
        // Another job has finished since this one began.
        target.removeMarker();
      }
    }
    List<String> shown = new ArrayList<>();
    try {
      for (Map.Entry<String, Upload> part : parts.entrySet()) {
        checkLock();
        part.getValue().commit();
        shown.add(part.getKey());
      }
    } catch (IOException | RuntimeException failure) {
      withdraw(shown, failure);
      throw failure;
    }
    for (Entry entry : earlier) {
      if (owns(entry.name()) && !parts.containsKey(entry.name())) {
        checkLock();
        target.delete(entry.name());
      }
    }
    target.log().info("Parts written to " + target + ": " + parts.size());
  }

  private void checkMayReplace(List<Entry> entries, boolean safeStopped) {
    boolean writesInPlace = !target.options().usesTemporaryFile();
    if (entries.stream()
        .map(Entry::name)
        .noneMatch(name -> owns(name) && !(writesInPlace && parts.containsKey(name)))) {
      return;
    }
    if (target.onDuplicate() == OnDuplicate.SKIP) {
      throw new LadleException(
          String.format(
              "Another job committed parts of the same names to %s during this run, so nothing was written. Give each job its own %s",
              target, WriteSettings.FILE_NAME));
    }
    if (safeStopped) {
      throw new LadleException(
          String.format(
              "A safe stop truncated the input, so the existing parts in %s were not replaced. To commit such rows, set %s to a directory without parts",
              target, WriteSettings.DIRECTORY));
    }
  }

  private void checkLock() throws IOException {
    if (lock != null) {
      lock.checkHeld();
    }
  }

  /** Except under {@code replace}, these parts replaced nothing, and would block the rerun. */
  private void withdraw(List<String> shown, Exception failure) {
    for (String name : target.onDuplicate() != OnDuplicate.REPLACE ? shown : List.<String>of()) {
      try {
        target.delete(name);
      } catch (IOException | RuntimeException also) {
        failure.addSuppressed(also);
      }
    }
  }

  void writeMarker() throws IOException {
    if (retainedParts.isEmpty()) {
      checkLock();
      target.writeMarker();
    }
  }

  private boolean owns(String name) {
    int copy = names.copyOf(name);
    return copy >= 0 && ownsCopy.test(copy);
  }

  private boolean ownsTemporaryFile(String name) {
    return TemporaryName.stemOfTemporary(name)
        .filter(stem -> owns(stem) || ownsLock(stem))
        .isPresent();
  }

  private boolean ownsLock(String stem) {
    int copy = names.copyOfLock(stem);
    return copy >= 0 && ownsCopy.test(copy);
  }

  /** Aborts the parts that were not published. */
  @Override
  public void close() {
    if (lock != null) {
      lock.release();
      lock = null;
    }
    CLAIMED.remove(claim);
    parts.forEach((name, upload) -> {
      try {
        upload.close();
      } catch (IOException | RuntimeException failure) {
        target
            .log()
            .info("Cannot remove the unfinished " + name + ": " + LadleException.describe(failure));
      }
    });
  }
}
