package io.ladle.pipeline;

import io.ladle.storage.Location;
import io.ladle.storage.Stores;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A result file, with what a later job entry needs to read and name it. */
public final class FileReference {
  private final String location;
  private final @Nullable String dataSourceName;
  private final @Nullable String relativePath;

  /** A file without a data source or a relative path. */
  public FileReference(String location) {
    this(location, null, null);
  }

  /**
   * @param location a literal local path or URL: not a pattern, not percent-encoded
   * @param dataSourceName the data source through which the file was read or written
   * @param relativePath the path below the directory that the file was downloaded to
   */
  public FileReference(
      String location, @Nullable String dataSourceName, @Nullable String relativePath) {
    this.location = location;
    this.dataSourceName = dataSourceName;
    this.relativePath = relativePath;
  }

  public String getLocation() {
    return location;
  }

  public Optional<String> getDataSourceName() {
    return Optional.ofNullable(dataSourceName);
  }

  public Optional<String> getRelativePath() {
    return Optional.ofNullable(relativePath);
  }

  public boolean isLocal() {
    return Stores.schemeOf(location).isEmpty();
  }

  /**
   * Resolves the location in its store.
   *
   * @param defaultDataSourceName applies to a remote file without a data source
   */
  public Location locate(Stores stores, @Nullable String defaultDataSourceName) throws IOException {
    return stores.locate(
        location, isLocal() ? null : getDataSourceName().orElse(defaultDataSourceName));
  }
}
