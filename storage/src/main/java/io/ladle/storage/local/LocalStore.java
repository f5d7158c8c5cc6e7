package io.ladle.storage.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import io.ladle.storage.ChangedException;
import io.ladle.storage.Content;
import io.ladle.storage.Entry;
import io.ladle.storage.ListingFilter;
import io.ladle.storage.Location;
import io.ladle.storage.NameRules;
import io.ladle.storage.RangeStream;
import io.ladle.storage.TreeListing;
import io.ladle.storage.Upload;
import io.ladle.storage.VersionCheckingStream;
import io.ladle.storage.Wildcards;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.UserDefinedFileAttributeView;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The machine's own files. */
public final class LocalStore implements TreeListing.Tree {
  static final String NOTE_ATTRIBUTE = "ladle.note";

  private static final LocalStore INSTANCE =
      new LocalStore(FileSystems.getDefault(), NameRules.local());

  private final LocalPaths paths;
  private final NameRules rules;

  LocalStore(FileSystem files, NameRules rules) {
    this.paths = new LocalPaths(files);
    this.rules = rules;
  }

  /** The place of a local path, pattern or {@code file:} URL, made absolute. */
  public static Location locate(String text) {
    return INSTANCE.place(text);
  }

  /** The file that a local path or {@code file:} URL names. */
  public static Path toPath(String text) {
    return INSTANCE.paths.of(INSTANCE.paths.plain(text));
  }

  Location place(String text) {
    String path = paths.plain(text);
    // Windows refuses wildcards in a Path, so only the folder before the first becomes one.
    int wildcard = Wildcards.first(path);
    int split = wildcard < 0 ? path.length() : path.lastIndexOf('/', wildcard) + 1;
    Location folder =
        new Location(this, paths.textOf(paths.of(path.substring(0, split)).toAbsolutePath()));
    return wildcard < 0 ? folder : folder.child(path.substring(split));
  }

  @Override
  public String url(String path) {
    return paths.shown(path);
  }

  @Override
  public Stream<Entry> list(String pattern, ListingFilter filter) throws IOException {
    TreeListing.Syntax bySystemsRules =
        segment ->
            Wildcards.first(segment) < 0
                ? null
                : name -> Wildcards.matches(rules.identity(segment), rules.identity(name));
    return TreeListing.list(this, pattern, bySystemsRules, filter);
  }

  @Override
  public List<Entry> listDirectory(String directory) throws IOException {
    Path parent = paths.of(directory);
    List<Entry> children = new ArrayList<>();
    if (!entryOf(parent).orElseThrow(() -> new NoSuchFileException(url(directory))).isFolder()) {
      return children;
    }
    try (DirectoryStream<Path> files = Files.newDirectoryStream(parent)) {
      for (Path path : files) {
        entryOf(path).or(() -> findDanglingLink(path)).ifPresent(children::add);
      }
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
    return children;
  }

  private Optional<Entry> findDanglingLink(Path path) {
    return Files.isSymbolicLink(path)
        ? Optional.of(
            Entry.file(this, paths.textOf(path), paths.nameOf(path), Entry.UNKNOWN_SIZE, null))
        : Optional.empty();
  }

  @Override
  public String getCanonicalPath(String directory) throws IOException {
    return new Location(this, paths.textOf(paths.of(directory).toRealPath())).child("").path();
  }

  @Override
  public List<String> temporaryFiles(String folder) throws IOException {
    return PartialFiles.abandoned(paths.of(folder)).stream().map(paths::nameOf).collect(toList());
  }

  @Override
  public NameRules nameRules() {
    return rules;
  }

  @Override
  public Optional<Entry> stat(String path) throws IOException {
    return entryOf(paths.of(path));
  }

  private Optional<Entry> entryOf(Path path) throws IOException {
    try {
      return Optional.of(toEntry(path, Files.readAttributes(path, BasicFileAttributes.class)));
    } catch (NoSuchFileException missing) {
      return Optional.empty();
    } catch (FileSystemException failure) {
      // Java has no exception of its own for a path that leads through a file.
      for (Path above = path.getParent(); above != null; above = above.getParent()) {
        if (Files.isRegularFile(above)) {
          return Optional.empty();
        }
      }
      throw failure;
    }
  }

  private Entry toEntry(Path path, BasicFileAttributes attributes) {
    String name = paths.nameOf(path);
    return attributes.isDirectory()
        ? Entry.folder(this, paths.textOf(path), name)
        : Entry.file(this, paths.textOf(path), name, attributes.size(), getVersion(attributes))
            .withLastModified(attributes.lastModifiedTime().toInstant());
  }

  private static String getVersion(BasicFileAttributes attributes) {
    return attributes.size() + "@" + attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS);
  }

  @Override
  public Content open(Entry entry, long offset, long length) throws IOException {
    Path path = paths.of(entry.path());
    BasicFileAttributes attributes = readFileAttributes(path, entry);
    Entry current = entry.withStatusOf(toEntry(path, attributes));
    if (entry.version() != null && !entry.version().equals(current.version())) {
      throw new ChangedException(entry);
    }
    FileChannel channel = FileChannel.open(path);
    try {
      if (offset > 0) {
        channel.position(offset);
      }
      long count = RangeStream.length(offset, length, current.size());
      InputStream bytes = new RangeStream(Channels.newInputStream(channel), count, entry);
      return new Content(
          current,
          new VersionCheckingStream(
              bytes, count, () -> checkUnmodified(path, channel, attributes, entry)));
    } catch (IOException | RuntimeException failure) {
      channel.close();
      throw failure;
    }
  }

  private static BasicFileAttributes readFileAttributes(Path path, Entry entry) throws IOException {
    BasicFileAttributes attributes;
    try {
      attributes = Files.readAttributes(path, BasicFileAttributes.class);
    } catch (NoSuchFileException e) {
      throw Files.isSymbolicLink(path)
          ? new NoSuchFileException(
              entry.toString(),
              null,
              "the link's target " + Files.readSymbolicLink(path) + " does not exist")
          : e;
    }
    if (attributes.isDirectory()) {
      throw new IOException(entry + " is a folder");
    }
    // Windows reports some regular files, such as those that OneDrive synchronizes, as other.
    if (attributes.isOther() && attributes.size() == 0) {
      throw new IOException(entry + " is a pipe, socket or device, not a regular file");
    }
    return attributes;
  }

  private static void checkUnmodified(
      Path path, FileChannel channel, BasicFileAttributes opened, Entry entry) throws IOException {
    BasicFileAttributes current;
    try {
      current = Files.readAttributes(path, BasicFileAttributes.class);
    } catch (NoSuchFileException e) {
      current = null;
    }
    // An open file keeps its content if it is deleted, or if another file is renamed over it.
    boolean isModified =
        (current != null && Objects.equals(current.fileKey(), opened.fileKey()))
            ? !getVersion(current).equals(getVersion(opened))
            : channel.size() != opened.size();
    if (isModified) {
      throw new ChangedException(entry);
    }
  }

  @Override
  public Upload create(String path, Upload.Options options) throws IOException {
    return LocalUpload.start(paths, paths.of(path), options);
  }

  @Override
  public Optional<String> note(Entry entry) throws IOException {
    UserDefinedFileAttributeView view =
        Files.getFileAttributeView(paths.of(entry.path()), UserDefinedFileAttributeView.class);
    try {
      ByteBuffer note = ByteBuffer.allocate(view.size(NOTE_ATTRIBUTE));
      view.read(NOTE_ATTRIBUTE, note);
      return Optional.of(new String(note.array(), UTF_8));
    } catch (FileSystemException noSuchAttribute) {
      return Optional.empty();
    }
  }

  @Override
  public void delete(String path) throws IOException {
    if (Files.isDirectory(paths.of(path), LinkOption.NOFOLLOW_LINKS)) {
      throw new IOException(url(path) + " is a folder");
    }
    Files.deleteIfExists(paths.of(path));
  }

  @Override
  public void close() {}
}
