package io.ladle.pipeline.write;

import io.ladle.formats.Column;
import io.ladle.settings.Config;
import io.ladle.settings.LadleException;
import io.ladle.storage.Stores;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The rows of one run, from all copies in this JVM. Nothing shows until {@link #publish}, and
 * closing without that leaves the target as it was, less its marker.
 */
public final class Delivery implements Closeable {
  private final List<Stores> connections = new ArrayList<>();

  /** Usually one, but a variable may give each copy a folder or base name of its own. */
  private final Map<String, PartSet> sets = new LinkedHashMap<>();

  private final List<PartWriter> writers = new ArrayList<>();
  private boolean published;

  /**
   * Starts one copy's parts. The stores are closed with this delivery.
   *
   * @param clustered whether other copies run in other JVMs. Each then looks after the old parts of
   *     its own number only, and the first also after those of copies that no longer exist.
   */
  public synchronized PartWriter open(
      Config config, Stores stores, List<Column> columns, int copy, int copies, boolean clustered)
      throws IOException {
    connections.add(stores);
    Target target = new Target(config, stores);
    if (clustered && target.onDuplicate() == OnDuplicate.SKIP) {
      throw new LadleException(
          "A slave of a clustered run cannot distinguish an earlier run's parts from another slave's. Set "
              + WriteSettings.ON_DUPLICATE
              + " to stop or replace");
    }
    String base = config.get(WriteSettings.FILE_NAME);
    PartNames names = new PartNames(base);
    String claim = target.locate(base) + (clustered ? " of copy " + copy : "");
    PartSet set = sets.get(claim);
    if (set == null) {
      set =
          new PartSet(
              claim,
              target,
              names,
              copy,
              old -> !clustered || old == copy || (copy == 0 && old >= copies));
      try {
        set.prepare();
      } catch (IOException | RuntimeException failure) {
        set.close();
        throw failure;
      }
      sets.put(claim, set);
    }
    PartWriter writer = new PartWriter(config, target, set, names, columns, copy);
    writers.add(writer);
    return writer;
  }

  /**
   * Gives all parts their names, and removes the surplus ones of earlier runs.
   *
   * @param safeStopped whether a safe stop truncated the input. Existing parts are then an error.
   */
  public synchronized void publish(boolean safeStopped) throws IOException {
    if (!writers.stream().allMatch(PartWriter::isFinished)) {
      throw new LadleException("Nothing was written, since a copy did not get to its last row");
    }
    for (PartSet set : sets.values()) {
      set.publish(safeStopped);
    }
    published = true;
  }

  /** Says that the whole run has succeeded, unless the parts were not published. */
  public synchronized void writeMarker() throws IOException {
    if (!published) {
      return;
    }
    for (PartSet set : sets.values()) {
      set.writeMarker();
    }
  }

  @Override
  public synchronized void close() {
    sets.values().forEach(PartSet::close);
    sets.clear();
    connections.forEach(Stores::close);
  }
}
