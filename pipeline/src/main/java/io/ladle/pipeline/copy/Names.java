package io.ladle.pipeline.copy;

import io.ladle.settings.LadleException;
import io.ladle.storage.Location;
import io.ladle.storage.NameRules;

/** Hands out the names in a destination, so that no two sources of one run write the same file. */
public final class Names {
  private final Destination destination;
  private final NameRules rules;
  private final Fingerprints owners = new Fingerprints();

  public Names(Destination destination) {
    this.destination = destination;
    this.rules = destination.folder().store().nameRules();
  }

  /** Where content of this relative path goes, if that is a safe place. */
  public Location place(String contentPath) {
    return destination.folder().child(destination.storedPath(rules.safePath(contentPath)));
  }

  /** A short stand-in for a source's identity. */
  public long owner(String identity) {
    return owners.of(identity);
  }

  /**
   * Takes a name for a source.
   *
   * @return false if that source has it already
   * @throws LadleException if another has
   */
  public boolean claim(Location file, long owner) {
    long earlier = owners.putIfAbsent(owners.of(rules.identity(file.path())), owner);
    if (earlier != Fingerprints.ABSENT && earlier != owner) {
      throw new LadleException(
          "Another file of this run already goes to " + file + ". Give them different names");
    }
    return earlier == Fingerprints.ABSENT;
  }

  public boolean isClaimed(Location file) {
    return owners.get(owners.of(rules.identity(file.path()))) != Fingerprints.ABSENT;
  }

  /** Whether this is the first time that the archive comes up. */
  boolean claimArchive(long owner) {
    return owners.putIfAbsent(owner, owner) == Fingerprints.ABSENT;
  }
}
