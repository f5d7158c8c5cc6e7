package io.ladle.entries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.ladle.pipeline.Run;
import io.ladle.settings.Config;
import io.ladle.settings.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Permissions, durability and directory listings of files that are written to the local disk. */
@EnabledOnOs(OS.LINUX)
class LocalReplacementTest extends DownloadTestBase {
  private static String getMode(Path file) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
  }

  private Path createOldFile(String mode) throws IOException {
    existing("a.csv", "old");
    return Files.setPosixFilePermissions(
        target.resolve("a.csv"), PosixFilePermissions.fromString(mode));
  }

  private List<Path> listNonEmptyTemporaryFiles() throws IOException {
    try (Stream<Path> files = Files.list(target)) {
      return files
          .filter(file -> file.toString().endsWith(".tmp") && file.toFile().length() > 0)
          .toList();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"rw-------", "r--r-----", "rwxrwxrwx"})
  void keepsModeDuringAndAfterDownload(String mode) throws IOException {
    Path file = createOldFile(mode);
    List<String> temporaryModes = new CopyOnWriteArrayList<>();
    server.otherwise(call ->
        call.serve(
            200_001,
            (offset, length, out) -> {
              out.write(new byte[200_000]);
              out.flush();
              while (listNonEmptyTemporaryFiles().isEmpty()) {
                Thread.yield();
              }
              temporaryModes.add(getMode(listNonEmptyTemporaryFiles().getFirst()));
              out.write(0);
            },
            List.of()));

    download(server.url("/a.csv"));

    assertThat(file).hasSize(200_001);
    assertThat(getMode(file)).isEqualTo(mode);
    assertThat(temporaryModes).containsExactly("rw" + mode.substring(2));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Y", "N"})
  void writerKeepsOwnerGroupAndMode(String usesTemporaryFile) throws IOException {
    Path file = createOldFile("rw-r-----");
    if (Files.getAttribute(file, "unix:uid").equals(0)) {
      Files.setAttribute(file, "unix:uid", 1234);
      Files.setAttribute(file, "unix:gid", 5678);
    }
    Map<String, Object> expected = Files.readAttributes(file, "unix:mode,uid,gid");

    run.run(
        new HdfsWriter(),
        Values.of(
            "source",
            server.put("/a.csv", "new"),
            "directory",
            target.toString(),
            "on_duplicate",
            "replace",
            "temp_file",
            usesTemporaryFile),
        urls());

    assertThat(files()).isEqualTo(Map.of("a.csv", "new"));
    assertThat(Files.readAttributes(file, "unix:mode,uid,gid")).isEqualTo(expected);
  }

  @Test
  void keepsPosixAclInsteadOfInheritedAcl() throws Exception {
    assumeTrue(Files.isExecutable(Path.of("/usr/bin/setfacl")), "setfacl is not installed");
    Path file = createOldFile("rw-------");
    existing("b.csv", "old");
    Path fileWithoutAcl = target.resolve("b.csv");
    Files.setPosixFilePermissions(fileWithoutAcl, PosixFilePermissions.fromString("rw-r-----"));
    runCommand("setfacl", "-m", "u:1234:r", file.toString());
    runCommand("setfacl", "-m", "d:u:5678:r", target.toString());

    download(settings(), urls(server.put("/a.csv", "new"), server.put("/b.csv", "new")));

    assertThat(files()).isEqualTo(Map.of("a.csv", "new", "b.csv", "new"));
    assertThat(runCommand("getfacl", "-cnp", file.toString()))
        .containsExactly("user::rw-", "user:1234:r--", "group::---", "mask::r--", "other::---");
    assertThat(runCommand("getfacl", "-cnp", fileWithoutAcl.toString()))
        .containsExactly("user::rw-", "group::r--", "other::---");
  }

  private static List<String> runCommand(String... command) throws Exception {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    List<String> lines = process.inputReader().lines().filter(line -> !line.isEmpty()).toList();
    assertThat(process.waitFor()).as(lines.toString()).isZero();
    return lines;
  }

  @Test
  void forcesFileAndDirectoryBeforeMarker() throws IOException {
    Path events = home.resolve("events.jfr");
    try (Recording recording = new Recording()) {
      recording.enable("jdk.FileForce").withoutThreshold().withoutStackTrace();
      recording.start();
      run.run(
          new HdfsWriter(),
          Values.of(
              "source", server.put("/a.csv", "new"),
              "directory", target.toString(),
              "marker", "_SUCCESS"),
          urls());
      recording.dump(events);
    }

    List<RecordedEvent> forces = new ArrayList<>(RecordingFile.readAllEvents(events));
    forces.sort(Comparator.comparing(RecordedEvent::getStartTime));
    assertThat(forces)
        .map(event ->
            event
                .getString("path")
                .replace(home.toString(), "~")
                .replaceFirst("\\p{XDigit}+\\.ladle", "ID.ladle"))
        .containsSubsequence(
            "~", "~/target/.a.csv.ID.ladle.tmp", "~/target", "~/target/_SUCCESS", "~/target");
  }

  /** Reading a directory updates its access time, and creating or renaming a file does not. */
  @Test
  void listsTargetDirectoryOncePerRun() throws IOException {
    FileTime epoch = FileTime.fromMillis(0);
    Files.setAttribute(Files.createDirectories(target), "lastAccessTime", epoch);
    assertThat(target).isEmptyDirectory();
    assumeTrue(!Files.getAttribute(target, "lastAccessTime").equals(epoch), "mounted with noatime");
    server.on(
        "/a.bin",
        call -> {
          Files.setAttribute(target, "lastAccessTime", epoch);
          call.serve(new byte[4 << 20]);
        });

    download(
        settings("parallel", "1"),
        urls(server.url("/a.bin"), server.put("/b.bin", new byte[4 << 20])));

    assertThat(Files.getAttribute(target, "lastAccessTime")).isEqualTo(epoch);
    assertThat(target.resolve("b.bin")).hasSize(4 << 20);
  }

  @Test
  void resumesDownloadThatFailedEarlierInTheSameJob() throws IOException {
    byte[] content = random(1, 5 << 20);
    String url =
        server.on(
            "/a.bin", call -> call.cutAfter(9 << 19).serve(content), call -> call.serve(content));
    Run job = run.run();
    Config config = new HttpDownload().form().resolve(settings("retries", "0"), job.environment());

    assertThat(new HttpDownload().run(config, job, urls(url)).errors()).isEqualTo(1);
    new HttpDownload().run(config, job, urls(url));

    assertOnlyFile("a.bin", content);
    assertThat(server.calls()).anyMatch(call -> call.headers().containsValue("bytes=4718592-"));
  }
}
