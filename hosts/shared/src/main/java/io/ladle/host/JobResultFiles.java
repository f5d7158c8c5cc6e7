package io.ladle.host;

import static java.util.stream.Collectors.toList;

import io.ladle.pipeline.FileReference;
import io.ladle.pipeline.Previous;
import io.ladle.settings.LadleException;
import java.util.Comparator;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Selects a job's result files by the entry that added them. A file's origin is not sufficient,
 * since for a transformation's file it is the name of a step.
 *
 * @param <F> the host's result file
 */
public abstract class JobResultFiles<F> implements Previous.FileProvider {
  /** Returns the result files, by the host's key. */
  protected abstract Map<String, F> getCurrentFiles();

  /** Returns each completed entry's name with all result files at its end, oldest entry first. */
  protected abstract List<Map.Entry<String, Map<String, F>>> getHistory();

  protected abstract @Nullable String getOrigin(F file);

  /** Returns the time at which the file was added to the result. */
  protected abstract @Nullable Date getTimestamp(F file);

  protected abstract FileReference toReference(F file);

  @Override
  public final List<FileReference> getFiles(@Nullable String entryName) {
    return (entryName == null ? getCurrentFiles().values().stream() : selectFiles(entryName))
        .map(this::toReference)
        .sorted(Comparator.comparing(FileReference::getLocation))
        .collect(toList());
  }

  private Stream<F> selectFiles(String entryName) {
    List<Map.Entry<String, Map<String, F>>> history = getHistory();
    for (int index = history.size() - 1; index >= 0; index--) {
      if (entryName.equals(history.get(index).getKey())) {
        Map<String, F> addedFiles = new HashMap<>(history.get(index).getValue());
        for (int earlier = index - 1; earlier >= 0; earlier--) {
          Map<String, F> earlierFiles = history.get(earlier).getValue();
          addedFiles
              .entrySet()
              .removeIf(file -> isSameAddition(file.getValue(), earlierFiles.get(file.getKey())));
        }
        return addedFiles.keySet().stream().map(getCurrentFiles()::get).filter(Objects::nonNull);
      }
    }
    // An entry of a parent job or a sub-job is not in this job's history.
    List<F> files =
        getCurrentFiles().values().stream()
            .filter(file -> entryName.equals(getOrigin(file)))
            .collect(toList());
    if (files.isEmpty()) {
      throw new LadleException(
          "No entry named \""
              + entryName
              + "\" has run in this job, and no result file has that origin. Check source_entry");
    }
    return files.stream();
  }

  private boolean isSameAddition(F file, @Nullable F earlierFile) {
    return earlierFile != null && getEpochMillis(file) == getEpochMillis(earlierFile);
  }

  private long getEpochMillis(F file) {
    Date timestamp = getTimestamp(file);
    return timestamp == null ? 0 : timestamp.getTime();
  }
}
