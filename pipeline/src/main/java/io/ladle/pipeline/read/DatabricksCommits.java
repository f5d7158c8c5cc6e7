package io.ladle.pipeline.read;

import io.ladle.formats.json.CommitMarkerParser;
import io.ladle.storage.Entry;
import io.ladle.storage.Store;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Databricks' directory commit protocol. Transaction N creates {@code _started_N}, writes files
 * named {@code part-*-tid-N-*} in place, and lists the added and removed files in {@code
 * _committed_N}. Uncommitted and removed files remain until a vacuum, which also deletes markers.
 */
final class DatabricksCommits {
  private static final String TRANSACTION_INFIX = "-tid-";
  private static final Pattern DATA_FILE = Pattern.compile(TRANSACTION_INFIX + "(\\d+)-");
  private static final Pattern MARKER = Pattern.compile("_(started|committed)_(\\d+)");

  private DatabricksCommits() {}

  static boolean hasTransactionId(String path) {
    return path.contains(TRANSACTION_INFIX) && !getTransactionId(path).isEmpty();
  }

  /** Returns the id in the path's file name, or an empty string. */
  private static String getTransactionId(String path) {
    Matcher matcher = DATA_FILE.matcher(path);
    return matcher.find(path.lastIndexOf('/') + 1) ? matcher.group(1) : "";
  }

  /** Returns each uncommitted or removed file of a directory, with the marker that shows it. */
  static List<Map.Entry<Entry, Entry>> findInvalidFiles(Store store, String directory)
      throws IOException {
    List<Entry> children = store.children(directory);
    Map<String, Entry> markersById = new HashMap<>();
    Map<String, Entry> removingMarkersByName = new HashMap<>();
    Set<String> unaddedNames = new HashSet<>();
    children.forEach(child -> unaddedNames.add(child.name()));
    Set<String> existingNames = Set.copyOf(unaddedNames);
    for (Entry child : children) {
      Matcher marker = MARKER.matcher(child.name());
      if (child.isFolder() || !marker.matches()) {
        continue;
      }
      if (marker.group(1).equals("started")) {
        markersById.putIfAbsent(marker.group(2), child);
        continue;
      }
      List<String> addedNames = new ArrayList<>();
      List<String> removedNames = new ArrayList<>();
      // The marker may have been completed since the listing.
      Entry unversioned = child.found(Entry.UNKNOWN_SIZE, null);
      try (InputStream content = store.open(unversioned, 0, Store.TO_END)) {
        if (CommitMarkerParser.parseMarker(content, addedNames::add, removedNames::add)) {
          addedNames.forEach(unaddedNames::remove);
          removedNames.retainAll(existingNames);
          removedNames.forEach(name -> removingMarkersByName.put(name, child));
        }
        markersById.put(marker.group(2), child);
      } catch (NoSuchFileException e) {
        // A vacuum deletes a commit marker only after the files that it invalidates.
      }
    }
    List<Map.Entry<Entry, Entry>> invalidFiles = new ArrayList<>();
    for (Entry child : children) {
      Entry marker = removingMarkersByName.get(child.name());
      if (marker == null && unaddedNames.contains(child.name())) {
        marker = markersById.get(getTransactionId(child.name()));
      }
      if (marker != null) {
        invalidFiles.add(Map.entry(child, marker));
      }
    }
    return invalidFiles;
  }
}
