package io.ladle.host;

import io.ladle.formats.Column;
import io.ladle.pipeline.FileReference;
import io.ladle.pipeline.Outcome;
import io.ladle.pipeline.Previous;
import io.ladle.pipeline.Row;
import io.ladle.pipeline.Run;
import io.ladle.pipeline.Task;
import io.ladle.settings.Config;
import io.ladle.settings.Values;
import io.ladle.storage.Threads;
import java.io.IOException;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a job entry, on a host's result.
 *
 * @param <L> the host's layout of a row
 * @param <R> the host's result row
 */
public abstract class EntryRun<L, R> {
  private static final long STOP_POLL_MILLIS = 50;

  private final HostFields<L, ?> fields;

  protected EntryRun(HostFields<L, ?> fields) {
    this.fields = fields;
  }

  protected abstract boolean isJobStopped();

  protected abstract @Nullable List<R> rows();

  protected abstract L layoutOf(R row);

  protected abstract @Nullable Object[] valuesOf(R row);

  protected abstract R newRow(L layout, @Nullable Object[] values);

  protected abstract void setRows(List<R> rows);

  protected abstract Previous.FileProvider getFileProvider();

  protected abstract void addFile(FileReference file);

  /** Hops follow the result's flag and not its count of errors, so both must be set. */
  protected abstract void finish(long errors, long fileCount);

  /** Never throws: a failure is logged, and takes the failure hop. */
  public final void execute(Task task, Values values, Run run) {
    Thread watcher = Threads.daemon("stop-watcher", () -> watchForStop(run));
    watcher.start();
    if (!Guard.run(run, () -> perform(task, values, run))) {
      finish(1, 0);
    }
    watcher.interrupt();
  }

  private void perform(Task task, Values values, Run run) throws IOException {
    Config config = task.form().resolve(values, run.environment());
    Previous previous =
        new Previous(
            new PreviousRows(Objects.requireNonNullElse(rows(), List.of())), getFileProvider());
    Outcome outcome = task.run(config, run, previous);
    outcome.rows().ifPresent(rows -> setRows(toHost(rows)));
    outcome.getFileReferences().forEach(this::addFile);
    finish(outcome.errors(), outcome.fileCount());
  }

  /** Hosts do not tell a running entry of Stop. */
  private void watchForStop(Run run) {
    try {
      while (!isJobStopped()) {
        Thread.sleep(STOP_POLL_MILLIS);
      }
      Guard.run(run, run.cancellation()::cancel);
    } catch (InterruptedException entryEnded) {
      Thread.currentThread().interrupt();
    }
  }

  private List<R> toHost(List<Row> rows) {
    Map<List<Column>, L> layouts = new HashMap<>();
    List<R> converted = new ArrayList<>(rows.size());
    for (Row row : rows) {
      converted.add(newRow(layouts.computeIfAbsent(row.columns(), fields::layout), row.values()));
    }
    return converted;
  }

  /** Converts rows as they are asked for, since many entries read none of them. */
  private final class PreviousRows extends AbstractList<Row> implements RandomAccess {
    private final List<R> rows;
    // The host gives each row a layout of its own, though nearly all are alike.
    private final Map<List<String>, List<Column>> layouts = new ConcurrentHashMap<>();

    PreviousRows(List<R> rows) {
      this.rows = rows;
    }

    @Override
    public Row get(int index) {
      R row = rows.get(index);
      List<Column> columns = fields.columns(layoutOf(row));
      return new Row(
          layouts.computeIfAbsent(signature(columns), unused -> columns),
          fields.converter(layoutOf(row)).apply(valuesOf(row)));
    }

    @Override
    public int size() {
      return rows.size();
    }

    private List<String> signature(List<Column> columns) {
      List<String> parts = new ArrayList<>();
      for (Column column : columns) {
        Collections.addAll(parts, column.name(), column.type().name(), column.mask());
        Collections.addAll(parts, column.decimalSymbol(), column.groupingSymbol());
        parts.add(column.length() + "," + column.precision());
      }
      return parts;
    }
  }
}
