package io.ladle.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.faults.Job.Result;
import io.ladle.faults.Job.Work;
import io.ladle.pipeline.testing.TestTarget;
import io.ladle.pipeline.testing.TestTarget.Kind;
import io.ladle.storage.TemporaryName;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Hadoop and Ladle go by {@code os.name} when they apply Windows' rules to paths. */
class RemotePathsTest {
  @TempDir Path home;

  @Test
  void namesThatWindowsRefusesAreKeptInRemoteStoresAndCleanUpIsExact() throws Exception {
    Map<String, String> files = Map.of("d/e/a.csv", "1", "d/e/A.csv", "2", "d/con", "3");
    TestTarget source = new TestTarget(Kind.S3, home);
    for (Map.Entry<String, String> file : files.entrySet()) {
      source.put(file.getKey(), file.getValue());
    }
    TestTarget target = new TestTarget(Kind.HDFS, home);
    target.put("d/e/" + TemporaryName.random("a.csv"), "a killed run's");
    target.put("d\\e\\a.csv", "theirs");
    Job copy =
        new Job(Work.COPY, home.toString(), Map.of(), Map.of(), List.of())
            .with("source", source.directory + "/", "source_datasource", source.dataSource)
            .into(target.directory, target.dataSource);

    try (Child windows = new Child(home)) {
      windows.ask(() -> {
        // The JDK picks its own socket code by that name too, so it goes first.
        try (Socket unconnected = new Socket()) {
          unconnected.supportedOptions();
        }
        return System.setProperty("os.name", "Windows 10");
      });
      Result result = windows.ask(copy::run);
      assertThat(result.succeeded()).as(result.log()).isTrue();
    }

    assertThat(target.texts())
        .hasSize(4)
        .containsAllEntriesOf(files)
        .containsEntry("d\\e\\a.csv", "theirs");
  }
}
