package io.ladle.host;

import static java.util.Objects.requireNonNull;

import io.ladle.formats.BadRecord;
import io.ladle.formats.Column;
import io.ladle.pipeline.Copy;
import io.ladle.pipeline.FileReference;
import io.ladle.pipeline.Hops;
import io.ladle.pipeline.Run;
import io.ladle.pipeline.Step;
import io.ladle.settings.Config;
import io.ladle.settings.LadleException;
import io.ladle.settings.Setting;
import io.ladle.settings.Values;
import io.ladle.storage.StoppedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One copy of a step, from its start to the end of the transformation.
 *
 * @param <L> the host's layout of a row
 */
public abstract class StepRun<L> implements Hops, Copy {
  /** The error code of every row on an error hop. */
  protected static final String BAD_RECORD = "LADLE001";

  private final Step step;
  private final Run run;
  private final HostFields<L, ?> fields;
  private final Map<Class<?>, Object> sharedObjects = new HashMap<>();

  // Each hop has its own layout, and only some may convert lazily.
  private final IdentityHashMap<L, UnaryOperator<@Nullable Object[]>> converters =
      new IdentityHashMap<>();

  private @Nullable Config config;
  private @Nullable String dataSourceName;
  private @Nullable List<Column> inputColumns;
  private @Nullable L outputLayout;
  private @Nullable Thread worker;
  private boolean hasInput;
  // Monitors read these without a lock, and may see a count that is a moment old.
  private long taken;
  private long produced;

  protected StepRun(Step step, Run run, HostFields<L, ?> fields) {
    this.step = step;
    this.run = run;
    this.fields = fields;
  }

  protected abstract boolean hasIncomingHop();

  /** The next row; null after the last, and also once the step is stopped. */
  protected abstract @Nullable Object @Nullable [] getRow() throws Exception;

  protected abstract L layoutOfLastRow();

  protected abstract L designedInputLayout() throws Exception;

  protected abstract void putRow(L layout, @Nullable Object[] row) throws Exception;

  /** Whether an error hop took the row. */
  protected abstract boolean putError(L layout, @Nullable Object[] row, BadRecord record)
      throws Exception;

  protected abstract boolean isStopped();

  /** Counts an error against the step, and so against the transformation. */
  protected abstract void countError();

  protected abstract void stopTransformation();

  /** The first copy of this step in this JVM. */
  protected abstract StepRun<?> firstCopy();

  /** Whether the host runs each step copy on its own thread, to the end of the input. */
  protected abstract boolean isEngineSupported();

  /** Returns the scope of this step's transformation, and creates it on first use. */
  protected abstract CommitScope getCommitScope();

  protected abstract void addResultFile(FileReference file);

  /** Resolves the settings before any step runs. False, with the problems logged, if it cannot. */
  public final boolean init(Values values) {
    return Guard.run(
        run,
        () -> {
          if (Binding.isOutput(step.form())) {
            // A failure before the first row must also prevent the parent's commit.
            getCommitScope();
          }
          if (!isEngineSupported()) {
            throw new LadleException(
                step.form().title()
                    + " does not support single-threaded engines, which include Beam, Spark and the"
                    + " Single threader step. Use the default local or remote engine");
          }
          config = step.form().resolve(values, run.environment());
          dataSourceName = findDataSourceName(config);
        });
  }

  /** Every step names the data source of its files under the same key. */
  private @Nullable String findDataSourceName(Config resolved) {
    return step.form().items().stream()
        .filter(item -> item.key().equals("datasource"))
        .flatMap(item -> resolved.find((Setting<?>) item).stream())
        .map(String::valueOf)
        .findFirst()
        .orElse(null);
  }

  /** Runs the step to its end. A failure is logged, and stops the transformation. */
  public final void execute() {
    hasInput = hasIncomingHop();
    worker = Thread.currentThread();
    boolean succeeded =
        Guard.run(
            run,
            () -> {
              run.cancellation().check();
              step.run(requireNonNull(config), run, this, this);
            });
    worker = null;
    if (!succeeded && !run.cancellation().isCancelled()) {
      countError();
      stopTransformation();
    }
  }

  /** Aborts whatever the step is blocked on. Comes from another thread. */
  public final void stop() {
    Guard.run(run, run.cancellation()::cancel);
  }

  /** For the host's Input counter. */
  public final long linesInput() {
    return Binding.isOutput(step.form()) ? 0 : produced;
  }

  /** For the host's Output counter. */
  public final long linesOutput() {
    return Binding.isOutput(step.form()) ? taken : 0;
  }

  /**
   * The host takes an error hop's percentage of the rows that came in on hops, of which an input
   * step may have none. It does so on the step's own thread, which therefore sees the records read.
   */
  public final long linesRead(long fromHops) {
    return Thread.currentThread().equals(worker) ? Math.max(fromHops, produced) : fromHops;
  }

  @Override
  public final boolean hasInput() {
    return hasInput;
  }

  @Override
  public final @Nullable Object @Nullable [] read() {
    @Nullable Object[] row;
    try {
      row = getRow();
    } catch (Exception failure) {
      throw Guard.unchecked(failure);
    }
    if (row == null) {
      if (isStopped()) {
        stop();
        throw new StoppedException();
      }
      return null;
    }
    L layout = layoutOfLastRow();
    if (taken++ == 0) {
      inputColumns = fields.columns(layout);
    }
    UnaryOperator<@Nullable Object[]> converter = converters.get(layout);
    if (converter == null) {
      converter = fields.converter(layout);
      converters.put(layout, converter);
    }
    return converter.apply(row);
  }

  @Override
  public final List<Column> inputColumns() {
    if (inputColumns == null) {
      try {
        inputColumns = hasInput ? fields.columns(designedInputLayout()) : List.of();
      } catch (Exception failure) {
        throw Guard.unchecked(failure);
      }
    }
    return inputColumns;
  }

  @Override
  public final void write(@Nullable Object[] row) {
    run.cancellation().check();
    produced++;
    try {
      putRow(outputLayout(), row);
    } catch (Exception failure) {
      throw Guard.unchecked(failure);
    }
  }

  @Override
  public final boolean reject(@Nullable Object[] row, BadRecord record) {
    run.cancellation().check();
    produced++;
    try {
      return putError(outputLayout(), row, record);
    } catch (Exception failure) {
      throw Guard.unchecked(failure);
    }
  }

  @Override
  public final <T> T shared(Class<T> type, Supplier<T> create) {
    Map<Class<?>, Object> objects = firstCopy().sharedObjects;
    synchronized (objects) {
      Object object = objects.get(type);
      if (object == null) {
        object = create.get();
        objects.put(type, object);
      }
      return type.cast(object);
    }
  }

  @Override
  public final void atEnd(Ending ending) {
    getCommitScope().addCommit(ending, run, this::countError);
  }

  @Override
  public final void addResultFile(String location) {
    addResultFile(new FileReference(location, dataSourceName, null));
  }

  private L outputLayout() {
    if (outputLayout == null) {
      List<Column> columns = new ArrayList<>(inputColumns());
      columns.addAll(step.columns(requireNonNull(config)));
      outputLayout = fields.layout(columns);
    }
    return outputLayout;
  }
}
