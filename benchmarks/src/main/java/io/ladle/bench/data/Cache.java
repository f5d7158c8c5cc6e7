package io.ladle.bench.data;

import io.ladle.fixtures.Scratch;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;

/** Generated files, kept from one command to the next. A name must say all about the content. */
public final class Cache {
  private static final long LARGE = 1500L << 20;

  /** Writes a file or a folder that does not exist yet. */
  public interface Maker {
    void make(Path place) throws IOException;
  }

  private final Path folder;

  public Cache(Path folder) throws IOException {
    this.folder = Files.createDirectories(folder).toRealPath();
  }

  public Path folder() {
    return folder;
  }

  public Path get(String name, Maker maker) throws IOException {
    Path place = folder.resolve(name);
    if (!Files.exists(place)) {
      Path unfinished = folder.resolve("unfinished-" + name);
      if (Files.exists(unfinished)) {
        Scratch.delete(unfinished);
      }
      maker.make(unfinished);
      // Or the system would write them out during a timed run.
      for (Path file : files(unfinished)) {
        if (Files.size(file) > 1 << 20) {
          try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.force(false);
          }
        }
      }
      Files.move(unfinished, place);
    }
    return place;
  }

  public String nameOf(Path cached) {
    return folder.relativize(cached).toString().replace(File.separatorChar, '/');
  }

  /** Frees the disk of what only the largest workloads need. */
  public void dropLarge() throws IOException {
    try (Stream<Path> places = Files.list(folder)) {
      for (Path place : places.toList()) {
        if (size(place) > LARGE) {
          Scratch.delete(place);
        }
      }
    }
  }

  public static long size(Path path) throws IOException {
    return files(path).stream().mapToLong(file -> file.toFile().length()).sum();
  }

  /** The file itself, or the files below a folder, in order. */
  public static List<Path> files(Path path) throws IOException {
    try (Stream<Path> paths = Files.walk(path)) {
      return paths.filter(Files::isRegularFile).sorted().toList();
    }
  }
}
