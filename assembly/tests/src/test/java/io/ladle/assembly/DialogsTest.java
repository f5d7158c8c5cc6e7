package io.ladle.assembly;

import static io.ladle.launcher.Flow.tags;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import io.ladle.fixtures.Xvfb;
import io.ladle.generator.Components;
import io.ladle.launcher.Engine;
import io.ladle.launcher.Flow;
import io.ladle.launcher.Project;
import io.ladle.pipeline.Component;
import io.ladle.pipeline.Task;
import io.ladle.settings.Form;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** The dialogs with each host's own SWT, look and widgets. */
class DialogsTest {
  @OnEachHost
  void everyDialogOpensAndHandsItsChangesToTheHost(Host host, @TempDir Path folder)
      throws Exception {
    Map<String, String> display = Xvfb.environment().orElseGet(() -> abort("no display"));
    Flow job = Flow.job();
    Flow transformation = Flow.transformation();
    List<String> expected = new ArrayList<>();
    for (Component component : Components.all()) {
      Form form = component.form();
      (component instanceof Task ? job : transformation)
          .ladle(form.id(), form.id(), tags("base_time", "before"));
      expected.add("EDITED " + form.title() + " | " + form.id() + "! | true");
    }
    // An unconfigured writer gets the preceding entry's name as source_entry. It is added first, so
    // that its dialog opens before that entry is renamed, and again for the hop.
    job.after(null).ladle("new", "LadleHdfsWriter", "");
    job.after(null).ladle("after", "LadleHttpDownload", "").ladle("new", "LadleHdfsWriter", "");
    expected.addAll(
        List.of("EDITED HDFS writer | new! | true", "EDITED HTTP download | after! | false"));

    ProcessBuilder command =
        host.isPdi()
            ? host.program(List.of(), "PdiDialogProbe", "DialogProbe")
            : host.program(hopsGui(), "HopDialogProbe", "DialogProbe");
    command.environment().putAll(display);
    command.environment().put("JOB", host.write(job).toString());
    command.environment().put("TRANSFORMATION", host.write(transformation).toString());
    Path output = folder.resolve("log");
    Process probe = command.redirectOutput(output.toFile()).start();
    probe.waitFor(2, TimeUnit.MINUTES);
    Engine.end(probe);

    String log = new String(Files.readAllBytes(output), UTF_8);
    assertThat(log.lines().filter(line -> line.startsWith("EDITED")))
        .as(log)
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  /** The jar that the embedded engine lacks. */
  private static List<Path> hopsGui() throws Exception {
    String jars = Files.readString(Project.root().resolve("hosts/hop/target/gui-classpath.txt"));
    return Stream.of(jars.split(File.pathSeparator)).map(Path::of).toList();
  }
}
