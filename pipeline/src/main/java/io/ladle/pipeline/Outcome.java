package io.ladle.pipeline;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a job entry leaves in the job's result. */
public final class Outcome {
  private final long errors;
  private final long fileCount;
  private final @Nullable List<Row> rows;
  private final List<FileReference> files;

  /**
   * @param errors any error means the failure hop; the entry has logged them already
   * @param fileCount how many files it transferred, listed or not
   * @param rows the new result rows, or null to leave the previous ones
   * @param files result files to add
   */
  public Outcome(long errors, long fileCount, @Nullable List<Row> rows, List<FileReference> files) {
    this.errors = errors;
    this.fileCount = fileCount;
    this.rows = rows;
    this.files = files;
  }

  public long errors() {
    return errors;
  }

  public long fileCount() {
    return fileCount;
  }

  public Optional<List<Row>> rows() {
    return Optional.ofNullable(rows);
  }

  /** Returns the locations of the result files. */
  public List<String> files() {
    return files.stream().map(FileReference::getLocation).collect(toList());
  }

  public List<FileReference> getFileReferences() {
    return files;
  }
}
