package io.ladle.bench;

import io.ladle.bench.data.Blobs;
import io.ladle.bench.data.Cache;
import io.ladle.fixtures.hdfs.TestHdfs;
import io.ladle.fixtures.http.TestCertificate;
import io.ladle.fixtures.http.TestHttpServer;
import io.ladle.fixtures.s3.TestS3;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The stores, on loopback. Each starts when it is first needed and serves all later workloads, so
 * that it is warm. They share the cores with the process that is timed.
 */
final class Servers implements Closeable {
  /** The folder in HDFS and S3 that contenders write into. */
  static final String OUT = "out";

  static final int LATENCY_MILLIS = 20;
  static final int NARROW_MB_A_SECOND = 50;

  /** How a web server answers. */
  enum Web {
    PLAIN,
    SLOW,
    /** Slow, and with a limit on each connection, as an object store has. */
    NARROW,
    TLS
  }

  private final Path folder;
  private final Cache cache;
  private final Map<Web, TestHttpServer> web = new EnumMap<>(Web.class);
  private @Nullable TestS3 s3;
  private @Nullable TestHdfs hdfs;

  Servers(Path folder, Path cacheFolder) throws IOException {
    this.folder = Files.createDirectories(folder);
    this.cache = new Cache(cacheFolder);
  }

  Cache cache() {
    return cache;
  }

  /** Holds {@code s3} and {@code hdfs}, once they run. */
  Path dataSources() {
    return folder.resolve("datasources");
  }

  /** The URL of a folder that holds all the cache's files, and all blobs. */
  String url(Web kind) throws IOException {
    TestHttpServer server = web.get(kind);
    if (server == null) {
      server = kind == Web.TLS ? TestHttpServer.startTls() : TestHttpServer.start();
      server
          .withoutRecording()
          .otherwise(call -> {
            if (kind == Web.NARROW) {
              call.atRate(NARROW_MB_A_SECOND * 1_000_000L);
            }
            if (kind == Web.SLOW || kind == Web.NARROW) {
              Thread.sleep(LATENCY_MILLIS);
            }
            if (!Blobs.serve(call)) {
              call.serveFrom(cache.folder());
            }
          });
      web.put(kind, server);
    }
    return server.url("/");
  }

  String url(Web kind, Path cached) throws IOException {
    return url(kind) + cache.nameOf(cached);
  }

  /** The options with which a JVM trusts the TLS server. */
  static String[] trust() throws IOException {
    return new String[] {
      "-Djavax.net.ssl.trustStore=" + TestCertificate.shared().keyStore(),
      "-Djavax.net.ssl.trustStorePassword=" + TestCertificate.PASSWORD
    };
  }

  TestS3 s3() throws IOException {
    if (s3 == null) {
      s3 = TestS3.start(folder.resolve("s3"));
      s3.writeDataSource(dataSources(), "s3");
    }
    return s3;
  }

  TestHdfs hdfs() throws IOException {
    if (hdfs == null) {
      hdfs = TestHdfs.start(1);
      hdfs.writeDataSource(dataSources(), "hdfs");
    }
    return hdfs;
  }

  /** Copies a file or a folder of the cache, and gives its key. */
  String intoS3(Path cached) throws IOException {
    for (Path file : Cache.files(cached)) {
      s3().put("in/" + cache.nameOf(file), file);
    }
    return "in/" + cache.nameOf(cached) + (Files.isDirectory(cached) ? "/" : "");
  }

  /** Copies a file of the cache, and gives its path. */
  String intoHdfs(Path cached) throws IOException {
    String path = "/in/" + cache.nameOf(cached);
    hdfs().put(path, cached);
    return path;
  }

  /** Empties a top folder of the stores that run. */
  void delete(String top) throws IOException {
    if (hdfs != null) {
      hdfs.fileSystem().delete(TestHdfs.path("/" + top), true);
    }
    if (s3 != null) {
      s3.list(top + "/").forEach(s3::delete);
    }
  }

  /** Only HDFS would go on writing into the folder. */
  @Override
  public void close() throws IOException {
    if (hdfs != null) {
      hdfs.close();
    }
  }
}
