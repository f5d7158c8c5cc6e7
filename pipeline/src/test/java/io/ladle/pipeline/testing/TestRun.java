package io.ladle.pipeline.testing;

import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import io.ladle.pipeline.Copy;
import io.ladle.pipeline.Outcome;
import io.ladle.pipeline.Previous;
import io.ladle.pipeline.Row;
import io.ladle.pipeline.Run;
import io.ladle.pipeline.Step;
import io.ladle.pipeline.Task;
import io.ladle.settings.Config;
import io.ladle.settings.Environment;
import io.ladle.settings.Values;
import io.ladle.storage.Cancellation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** Runs a component without a host, and keeps what it logs. */
public final class TestRun {
  public final Map<String, String> variables = new ConcurrentHashMap<>();
  public final Cancellation cancellation = new Cancellation();
  public final List<String> logLines = Collections.synchronizedList(new ArrayList<>());

  private final Path home;

  /** A run whose host keeps its settings in this folder. */
  public TestRun(Path home) {
    this.home = home;
  }

  public TestRun variable(String name, Object value) {
    variables.put(name, value.toString());
    return this;
  }

  /** Saves a data source, each line such as {@code "type=http"}. */
  public TestRun dataSource(String name, String... lines) throws IOException {
    Files.write(
        Files.createDirectories(dataSourceFolder()).resolve(name + ".properties"), List.of(lines));
    return this;
  }

  public Path dataSourceFolder() {
    return home.resolve("ladle/datasources");
  }

  public Run run() {
    return new Run(
        Environment.of(variables),
        (level, line) -> logLines.add(level + " " + line),
        cancellation,
        home,
        null);
  }

  public String log() {
    return String.join("\n", List.copyOf(logLines));
  }

  public Outcome run(Task task, Values values, Previous previous) throws IOException {
    Run run = run();
    return task.run(task.form().resolve(values, run.environment()), run, previous);
  }

  /** Runs one copy of a step, to the end of its transformation. */
  public TestHops run(Step step, Values values, TestHops hops) throws IOException {
    run(step, values, List.of(hops));
    return hops;
  }

  /** Runs a copy for each of the hops at once, then their endings. Throws the first failure. */
  public void run(Step step, Values values, List<TestHops> copies) throws IOException {
    Run run = run();
    Config config = step.form().resolve(values, run.environment());
    Map<Class<?>, Object> shared = new ConcurrentHashMap<>();
    List<Copy.Ending> endings = new CopyOnWriteArrayList<>();
    List<Throwable> failures = new CopyOnWriteArrayList<>();
    List<CompletableFuture<?>> threads = new ArrayList<>();
    for (int i = 0; i < copies.size(); i++) {
      Copy copy = new TestCopy(i, copies.size(), false, shared, endings);
      TestHops hops = copies.get(i);
      Runnable work =
          () -> {
            try {
              step.run(config, run, hops, copy);
            } catch (IOException | RuntimeException | Error failure) {
              failures.add(failure);
              cancellation.cancel();
            }
          };
      threads.add(CompletableFuture.runAsync(work, task -> new Thread(task).start()));
    }
    threads.forEach(CompletableFuture::join);
    for (Copy.Ending ending : endings) {
      try {
        ending.run(failures.isEmpty() && !cancellation.isCancelled());
      } catch (IOException | RuntimeException failure) {
        failures.add(failure);
      }
    }
    for (Copy.Ending ending : endings) {
      ending.conclude(failures.isEmpty() && !cancellation.isCancelled());
    }
    for (Throwable failure : failures) {
      if (failure instanceof IOException ioException) {
        throw ioException;
      }
      throw failure instanceof RuntimeException runtimeException
          ? runtimeException
          : new IllegalStateException(failure);
    }
  }

  /** Result rows of text: the first array holds the names, the others the values. */
  public static Previous rows(String[] names, String[]... values) {
    List<Column> columns =
        Stream.of(names).map(name -> new Column(name, ColumnType.STRING)).toList();
    return new Previous(
        Stream.of(values)
            .map(row -> new Row(columns, Arrays.copyOf(row, row.length, Object[].class)))
            .toList(),
        List.of());
  }
}
