package io.ladle.formats.read;

import io.ladle.settings.LadleException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * Tracks which required fields occur in records that name their own columns. A field may be absent
 * from any one file, so it is an error only when all copies of the step have read all their files.
 */
public final class FieldPresence {
  private final Map<String, String> pathsByField = new LinkedHashMap<>();
  private final Set<String> presentFields = new HashSet<>();
  private int mergedCopyCount;

  /** Records whether any record of one file has a field's column, which is at {@code path}. */
  public synchronized void addResult(String fieldName, String path, boolean isPresent) {
    pathsByField.put(fieldName, path);
    if (isPresent) {
      presentFields.add(fieldName);
    }
  }

  /**
   * Adds the results of a step copy that has reached the end of its input.
   *
   * @param copyCount the number of copies, including those in other JVMs, whose results never
   *     arrive
   * @throws LadleException if this is the last copy, and no record has a required field
   */
  public synchronized void mergeAndValidate(FieldPresence copyResults, int copyCount) {
    pathsByField.putAll(copyResults.pathsByField);
    presentFields.addAll(copyResults.presentFields);
    if (++mergedCopyCount < copyCount) {
      return;
    }
    pathsByField.keySet().removeAll(presentFields);
    if (!pathsByField.isEmpty()) {
      throw new LadleException(
          "No record of any input file has the column \""
              + String.join("\" or \"", pathsByField.values())
              + "\". Correct the column in "
              + FieldSettings.FIELDS
              + ". If it is optional, give the field a default or set "
              + FieldSettings.ON_MISSING_COLUMN
              + " to null");
    }
  }
}
