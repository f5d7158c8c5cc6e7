package io.ladle.pipeline.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.fixtures.Scratch;
import io.ladle.fixtures.hdfs.TestHdfs;
import io.ladle.fixtures.s3.TestS3;
import io.ladle.settings.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** A fresh folder in a real store, seen through that store's own client. */
public final class TestTarget {
  /** The writable stores that tests can start. */
  public enum Kind {
    LOCAL,
    HDFS,
    S3
  }

  /** The folder, as a setting takes it. */
  public final String directory;

  /** The data source's name, or empty. */
  public final String dataSource;

  private final Kind kind;
  private final TestHdfs hdfs;

  /** Saves the data source for runs whose host keeps its settings in that home. */
  public TestTarget(Kind kind, Path home) throws IOException {
    this(kind, home, kind == Kind.HDFS ? TestHdfs.shared() : null);
  }

  /** The same, with a cluster of the test's own. */
  public TestTarget(Kind kind, Path home, TestHdfs hdfs) throws IOException {
    this.kind = kind;
    this.hdfs = hdfs;
    String unique = "out-" + UUID.randomUUID();
    Path dataSources = Files.createDirectories(new TestRun(home).dataSourceFolder());
    dataSource = kind == Kind.LOCAL ? "" : kind.name();
    if (kind == Kind.HDFS) {
      hdfs.writeDataSource(dataSources, dataSource);
      directory = "/" + unique;
    } else if (kind == Kind.S3) {
      TestS3.shared().writeDataSource(dataSources, dataSource);
      directory = unique;
    } else {
      directory = home.resolve(unique).toString();
    }
  }

  /** The settings of a writer into this folder, with further keys and texts in turn. */
  public Values values(String... keysAndTexts) {
    return Values.of(keysAndTexts).with("directory", directory).with("datasource", dataSource);
  }

  public void put(String name, String text) throws IOException {
    put(name, text.getBytes(UTF_8));
  }

  public void put(String name, byte[] content) throws IOException {
    String path = directory + "/" + name;
    if (kind == Kind.HDFS) {
      hdfs.put(path, content);
    } else if (kind == Kind.S3) {
      TestS3.shared().put(path, content);
    } else {
      Files.createDirectories(Path.of(path).getParent());
      Files.write(Path.of(path), content);
    }
  }

  public byte[] get(String name) throws IOException {
    String path = directory + "/" + name;
    if (kind == Kind.LOCAL) {
      return Files.readAllBytes(Path.of(path));
    }
    return kind == Kind.HDFS ? hdfs.get(path) : TestS3.shared().get(path);
  }

  public boolean has(String name) throws IOException {
    String path = directory + "/" + name;
    if (kind == Kind.LOCAL) {
      return Files.exists(Path.of(path));
    }
    return kind == Kind.HDFS ? hdfs.exists(path) : names().contains(name);
  }

  /** The relative paths of all files, hidden ones too, and of unfinished uploads, in order. */
  public List<String> names() throws IOException {
    List<String> paths = new ArrayList<>();
    if (kind == Kind.HDFS) {
      paths.addAll(hdfs.list(directory));
    } else if (kind == Kind.S3) {
      paths.addAll(TestS3.shared().list(directory));
      TestS3.shared().unfinishedUploads().stream()
          .filter(key -> key.startsWith(directory))
          .forEach(key -> paths.add(key + " (unfinished)"));
    } else if (Files.exists(Path.of(directory))) {
      try (Stream<Path> tree = Files.walk(Path.of(directory))) {
        tree.filter(Files::isRegularFile).forEach(file -> paths.add(file.toString()));
      }
    }
    return paths.stream().map(path -> path.substring(directory.length() + 1)).sorted().toList();
  }

  /** Frees the room that the files take. */
  public void clear() throws IOException {
    if (kind == Kind.HDFS) {
      hdfs.fileSystem().delete(TestHdfs.path(directory), true);
    } else if (kind == Kind.S3) {
      TestS3.shared().list(directory).forEach(TestS3.shared()::delete);
    } else if (Files.exists(Path.of(directory))) {
      Scratch.delete(Path.of(directory));
    }
  }

  /** The text of every file, by its relative path. */
  public Map<String, String> texts() throws IOException {
    Map<String, String> texts = new TreeMap<>();
    for (String name : names()) {
      texts.put(name, name.endsWith("(unfinished)") ? "" : new String(get(name), UTF_8));
    }
    return texts;
  }
}
