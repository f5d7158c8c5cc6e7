package io.ladle.storage;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A file or folder, as a listing or a request found it. */
public final class Entry {
  public static final long UNKNOWN_SIZE = -1;

  private final Store store;
  private final String path;
  private final String relativePath;
  private final String storedName;
  private final long size;
  private final @Nullable String version;
  private final @Nullable Instant lastModified;
  private final boolean folder;

  private Entry(
      Store store,
      String path,
      String relativePath,
      String storedName,
      long size,
      @Nullable String version,
      @Nullable Instant lastModified,
      boolean folder) {
    this.store = store;
    this.path = path;
    this.relativePath = relativePath;
    this.storedName = storedName;
    this.size = size;
    this.version = version;
    this.lastModified = lastModified;
    this.folder = folder;
  }

  /** A file. Its version is any text that changes whenever its content does, or null if unknown. */
  public static Entry file(
      Store store, String path, String relativePath, long size, @Nullable String version) {
    return new Entry(
        store, path, relativePath, lastSegment(relativePath), size, version, null, false);
  }

  public static Entry folder(Store store, String path, String name) {
    return new Entry(store, path, name, name, 0, null, null, true);
  }

  /** The same file, as opening it found it. */
  public Entry found(long foundSize, @Nullable String foundVersion) {
    return new Entry(
        store, path, relativePath, storedName, foundSize, foundVersion, lastModified, false);
  }

  /** Returns this file with the size, version and modification time of {@code current}. */
  public Entry withStatusOf(Entry current) {
    return found(current.size, current.version).withLastModified(current.lastModified);
  }

  /** Returns a copy with this relative path, whose last segment is the stored name. */
  public Entry withRelativePath(String newRelativePath) {
    return file(store, path, newRelativePath, size, version).withLastModified(lastModified);
  }

  /** The same file, under a relative path that the user chose for it. */
  public Entry renamed(String newRelativePath) {
    return new Entry(store, path, newRelativePath, storedName, size, version, lastModified, folder);
  }

  /** Returns a copy with this modification time, which is null if the store reports none. */
  public Entry withLastModified(@Nullable Instant newLastModified) {
    return new Entry(store, path, relativePath, storedName, size, version, newLastModified, folder);
  }

  /** The file beside this one whose name is longer by the suffix, such as its MD5 file. */
  public Entry beside(String suffix) {
    return file(store, store.withSuffix(path, suffix), relativePath + suffix, UNKNOWN_SIZE, null);
  }

  public Store store() {
    return store;
  }

  public String path() {
    return path;
  }

  /** The path below the listed folder, or the folder of the first wildcard; else just the name. */
  public String relativePath() {
    return relativePath;
  }

  public String name() {
    return lastSegment(relativePath);
  }

  /** The name that the store gives it, even if it was {@link #renamed}. */
  public String storedName() {
    return storedName;
  }

  private static String lastSegment(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** In bytes, or {@link #UNKNOWN_SIZE}. */
  public long size() {
    return size;
  }

  public @Nullable String version() {
    return version;
  }

  /** Returns the modification time, or null if the store reports none. */
  public @Nullable Instant getLastModified() {
    return lastModified;
  }

  public boolean isFolder() {
    return folder;
  }

  /**
   * Equal for entries of one file. Unlike the location it holds a URL's secrets, which may be all
   * that tells two apart.
   */
  public String identity() {
    return store.url(path) + "\n" + path;
  }

  /** The full location, without credentials. */
  @Override
  public String toString() {
    return store.url(path);
  }
}
