package io.ladle.pipeline;

import static java.util.stream.Collectors.toList;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the entry before this one left in the job's result. */
public final class Previous {
  public static final Previous NOTHING = new Previous(List.of(), List.of());

  /** Result files accumulate along a job, so they are converted only on request. */
  public interface FileProvider {
    /** Returns the result files that the named job entry added, or all of them for null. */
    List<FileReference> getFiles(@Nullable String entryName);
  }

  private final List<Row> rows;
  private final FileProvider fileProvider;

  /** A result whose files have only a location, and belong to no job entry. */
  public Previous(List<Row> rows, List<String> locations) {
    this(
        rows,
        entryName ->
            entryName == null
                ? locations.stream().map(FileReference::new).collect(toList())
                : List.of());
  }

  public Previous(List<Row> rows, FileProvider fileProvider) {
    this.rows = rows;
    this.fileProvider = fileProvider;
  }

  public List<Row> rows() {
    return rows;
  }

  /** See {@link FileProvider#getFiles}. */
  public List<FileReference> getFiles(@Nullable String entryName) {
    return fileProvider.getFiles(entryName);
  }
}
