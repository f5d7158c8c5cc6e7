package io.ladle.pipeline.copy;

import io.ladle.settings.LadleException;
import io.ladle.storage.Location;
import io.ladle.storage.Retry;
import io.ladle.storage.TemporaryName;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;

/** Removes the temporary files that killed runs left for the very files that this run handles. */
public final class Leftovers {
  /**
   * The folder that a job last found clean, and when that job started. A sub-job run for every row
   * would otherwise list its growing target once for each row.
   */
  private static final AtomicReference<String> LAST_CLEAN = new AtomicReference<>("");

  private final Retry retry;
  private final Instant jobStart;

  /** For each recent folder, its leftovers by the stem of their final name. */
  private final Map<String, Map<String, List<String>>> folders =
      new LinkedHashMap<>(16, 0.75f, true) {
        @Override
        protected boolean removeEldestEntry(Map.Entry<String, Map<String, List<String>>> eldest) {
          return size() > 10_000;
        }
      };

  public Leftovers(Retry retry, Instant jobStart) {
    this.retry = retry;
    this.jobStart = jobStart;
  }

  /**
   * Notes what lies in the file's folder. It must come before the first write there, since most
   * stores cannot tell this run's temporary files from old ones.
   */
  public synchronized void lookBeside(Location file) throws IOException {
    String folder = folderOf(file);
    if (folders.containsKey(folder)) {
      return;
    }
    Map<String, List<String>> byStem = new HashMap<>();
    String visit = jobStart + " " + file.store().url(folder);
    if (!visit.equals(LAST_CLEAN.get())) {
      for (String name : retry.call(() -> file.store().temporaryFiles(folder))) {
        TemporaryName.stemOfTemporary(name)
            .ifPresent(stem -> byStem.computeIfAbsent(stem, unused -> new ArrayList<>()).add(name));
      }
      LAST_CLEAN.set(byStem.isEmpty() ? visit : "");
    }
    folders.put(folder, byStem);
  }

  /** Returns the names of the temporary files that {@link #lookBeside} found for this file. */
  public synchronized List<String> getStaleNames(Location file) {
    String directory = folderOf(file);
    String stem = TemporaryName.stem(file.path().substring(directory.length()));
    return List.copyOf(folders.getOrDefault(directory, Map.of()).getOrDefault(stem, List.of()));
  }

  /** Makes the job's next run list its directory, because this run leaves a temporary file. */
  public void invalidateCleanDirectory() {
    LAST_CLEAN.set("");
  }

  /** Removes what {@link #lookBeside} found for this file, now that it is whole. */
  public void clear(Location file) {
    String folder = folderOf(file);
    List<String> stale;
    synchronized (this) {
      Map<String, List<String>> byStem = folders.get(folder);
      stale =
          byStem == null
              ? null
              : byStem.remove(TemporaryName.stem(file.path().substring(folder.length())));
    }
    for (String name : stale == null ? List.<String>of() : stale) {
      try {
        file.store().delete(folder + name);
      } catch (IOException failure) {
        retry
            .log()
            .info("An earlier run's temporary file stays: " + LadleException.describe(failure));
      }
    }
  }

  private static String folderOf(Location file) {
    return file.path().substring(0, file.path().lastIndexOf('/') + 1);
  }
}
