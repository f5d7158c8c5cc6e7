package io.ladle.storage.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.ladle.fixtures.Scratch;
import io.ladle.fixtures.http.Call;
import io.ladle.fixtures.http.TestHttpServer;
import io.ladle.fixtures.http.TestHttpServer.Handler;
import io.ladle.storage.Location;
import io.ladle.storage.contract.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** An object store whose every answer a test scripts. Its bucket is b. */
abstract class ScriptedService {
  @TempDir Path folder;
  TestHttpServer server;
  Session session;

  @BeforeEach
  void start() throws IOException {
    server = TestHttpServer.start();
    session = new Session(folder);
  }

  @AfterEach
  void stop() throws IOException {
    session.close();
    server.close();
  }

  Location at(String provider, String path) throws IOException {
    Scratch.writeDataSource(
        folder,
        provider,
        Map.of(
            "type",
            "oss",
            "bucket",
            "b",
            "access_key",
            "id",
            "secret_key",
            "secret",
            "path_style",
            "Y"),
        "provider",
        provider,
        "endpoint",
        server.url("/"));
    return session.at(path, provider);
  }

  static Handler page(boolean truncated, String extra, String... keys) {
    String contents =
        Stream.of(keys)
            .map(key -> "<Contents><Key>" + key + "</Key><Size>1</Size></Contents>")
            .collect(joining());
    String xml =
        "<ListBucketResult><IsTruncated>"
            + truncated
            + "</IsTruncated>"
            + extra
            + contents
            + "</ListBucketResult>";
    return call -> call.respond(200, xml.getBytes(UTF_8));
  }

  static Handler error(int status, String code) {
    return call ->
        call.respond(status, ("<Error><Code>" + code + "</Code></Error>").getBytes(UTF_8));
  }

  static String token(String text) {
    return "<NextContinuationToken>" + text + "</NextContinuationToken>";
  }

  List<String> targets() {
    return server.calls().stream().map(Call::target).toList();
  }
}
