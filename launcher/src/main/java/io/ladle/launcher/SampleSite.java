package io.ladle.launcher;

import static java.util.Objects.requireNonNull;

import io.ladle.fixtures.hdfs.TestHdfs;
import io.ladle.fixtures.http.TestHttpServer;
import io.ladle.fixtures.s3.TestS3;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A copy of the samples that points at servers on loopback, which hold the samples' data. */
public final class SampleSite implements Closeable {
  /** Where the samples as shipped expect samples/data to be served. */
  private static final String USUAL_ADDRESS = "http://127.0.0.1:8000";

  private final TestHttpServer web = TestHttpServer.start();
  private final TestHdfs hdfs;
  private final Path folder;

  public SampleSite(Path folder, TestHdfs hdfs) throws IOException {
    this.hdfs = hdfs;
    this.folder = folder;
    Path shipped = Project.root().resolve("samples");
    try (Stream<Path> files = Files.walk(shipped)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = folder.resolve(shipped.relativize(file));
        Files.createDirectories(requireNonNull(copy.getParent()));
        Files.writeString(copy, Files.readString(file).replace(USUAL_ADDRESS, web.url("")));
      }
    }
    web.serve(data());
    TestS3 s3 = TestS3.shared();
    s3.put("lists/urls.txt", data().resolve("urls.txt"));
    for (Path file : orders()) {
      s3.put("orders/" + file.getFileName(), file);
    }
    s3.writeDataSource(dataSources(), "lake");
    hdfs.writeDataSource(dataSources(), "warehouse");
  }

  public Path samples(Family family) {
    return folder.resolve(family.folder());
  }

  public Path dataSources() {
    return folder.resolve("datasources");
  }

  /** The files that the samples download. */
  public List<Path> orders() throws IOException {
    try (Stream<Path> files = Files.list(data())) {
      return files.filter(file -> file.toString().endsWith(".csv")).sorted().toList();
    }
  }

  public TestHdfs hdfs() {
    return hdfs;
  }

  private Path data() {
    return folder.resolve("data");
  }

  @Override
  public void close() throws IOException {
    web.close();
  }
}
