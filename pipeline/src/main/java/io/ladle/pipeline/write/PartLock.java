package io.ladle.pipeline.write;

import io.ladle.settings.LadleException;
import io.ladle.storage.Entry;
import io.ladle.storage.TemporaryName;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;

/**
 * Keeps jobs in different processes from replacing the same parts at once, which would leave some
 * parts of each. A job writes an empty file of its own, then gives up if it sees another's.
 *
 * <p>The file is a temporary one, so a job that starts removes it like any leftover, and no lock
 * outlives a crash. A holder that is still alive notices that before its next change.
 */
final class PartLock {
  private final Target target;
  private final String name;

  /** Nothing is written yet. */
  PartLock(Target target, String stem) {
    this.target = target;
    this.name = TemporaryName.random(stem);
  }

  /**
   * @param isLock whether a temporary file of this stem locks any of the same parts
   * @return the directory's entries, listed while the lock is held
   */
  List<Entry> acquire(Predicate<String> isLock) throws IOException {
    target.writeEmpty(name);
    for (Entry entry : target.children("")) {
      if (!entry.name().equals(name)
          && TemporaryName.stemOfTemporary(entry.name()).filter(isLock).isPresent()) {
        throw contested();
      }
    }
    // A listing is not atomic: the one above can miss both the lock and the last parts of a job
    // that finished while it ran.
    return target.children("");
  }

  void checkHeld() throws IOException {
    if (!target.has(name)) {
      throw contested();
    }
  }

  void release() {
    try {
      target.locate(name).store().delete(target.locate(name).path());
    } catch (IOException | RuntimeException failure) {
      target.log().info(name + " stays until the next run: " + LadleException.describe(failure));
    }
  }

  private LadleException contested() {
    return new LadleException(
        String.format(
            "Another job is writing parts of the same names into %s. Run one at a time, or give each its own %s",
            target, WriteSettings.FILE_NAME));
  }
}
