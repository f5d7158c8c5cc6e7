package io.ladle.pipeline.read;

import io.ladle.formats.Column;
import io.ladle.formats.codec.Compression;
import io.ladle.formats.read.Description;
import io.ladle.formats.read.Format;
import io.ladle.formats.read.Layout;
import io.ladle.formats.read.ReadOptions;
import io.ladle.formats.read.ReadSettings;
import io.ladle.pipeline.Copy;
import io.ladle.pipeline.FileTaker;
import io.ladle.pipeline.Hops;
import io.ladle.pipeline.Run;
import io.ladle.pipeline.fetch.FetchSettings;
import io.ladle.pipeline.fetch.Fetcher;
import io.ladle.settings.Condition;
import io.ladle.settings.Config;
import io.ladle.settings.Form;
import io.ladle.settings.Item;
import io.ladle.settings.LadleException;
import io.ladle.settings.Problem;
import io.ladle.settings.Setting;
import io.ladle.settings.TimeMacros;
import io.ladle.storage.HiddenFiles;
import io.ladle.storage.Stores;
import io.ladle.storage.Threads;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** All that the input steps have in common, which is everything but how they find their files. */
public abstract class FileInput implements InputStep, FileTaker {
  /** What a file without content means. */
  public enum OnEmpty {
    IGNORE,
    FAIL
  }

  /** What a table format's transaction log above a file means. */
  public enum OnTransactionLog {
    FAIL,
    IGNORE
  }

  static final FetchSettings FETCH =
      new FetchSettings(
          "",
          Compression.AUTO,
          Condition.ALWAYS,
          config -> !config.get(ReadSettings.FORMAT).has(Format.Trait.FIXED_FIELDS));
  static final Setting<OnEmpty> ON_EMPTY =
      Setting.choice("on_empty", "If a file is empty", OnEmpty.IGNORE)
          .when(ReadSettings.FORMAT.isNot(Format.LIST))
          .help("Whether a file or archive member of no bytes is an error.");
  static final Setting<HiddenFiles> HIDDEN_FILES =
      Setting.choice("hidden_files", "Names that start with _", HiddenFiles.FAIL)
          .help(
              "What happens to such a file or directory. Bookkeeping names such as _SUCCESS and dot files are always skipped. Archive members are read unless this is skip.");
  static final Setting<OnTransactionLog> ON_TRANSACTION_LOG =
      Setting.choice(
              "on_transaction_log", "If a table has a transaction log", OnTransactionLog.FAIL)
          .when(
              ReadSettings.FORMAT.isNot(Format.LIST).and(ReadSettings.FORMAT.isNot(Format.BINARY)))
          .help(
              "Whether a file of a Delta Lake, Hudi, Iceberg, Paimon or Hive ACID table, or of Spark streaming output, is an error. ignore also returns deleted and uncommitted rows.");
  static final Setting<Long> MIN_SPLIT_SIZE =
      Setting.size("min_split_size", "Share files from this size")
          .byDefault("32M")
          .allowBlankVariables()
          .help(
              "Copies of the step each read a part of a file this large, if its format allows it and it is not packed, encrypted or checked by MD5.");
  static final Setting<Boolean> RESULT_FILES =
      Setting.flag("result_files", "Add files to the result", true)
          .help(
              "Each file that was read becomes a result file. The host keeps those in memory, so turn this off for millions of files.");

  /** A preview seldom gets past its first files. */
  private static final int PREVIEW_PARALLEL = 2;

  FileInput() {}

  @Override
  public FetchSettings fetchSettings() {
    return FETCH;
  }

  abstract Listing listing(Config config, Stores stores, Fetcher fetcher) throws IOException;

  /** How many files are fetched at once. */
  abstract int parallel(Config config);

  /** The binary and list formats return files rather than a table's rows, so they accept tables. */
  static boolean rejectsTables(Config config) {
    return !config.get(ReadSettings.FORMAT).has(Format.Trait.FIXED_FIELDS)
        && config.get(ON_TRANSACTION_LOG) == OnTransactionLog.FAIL;
  }

  /** Adds what all input steps have to a form that says which files there are. */
  static Form complete(Form sources, List<Item> advanced) {
    return sources
        .tab("Files", FETCH.items())
        .tab("Files", ON_EMPTY, HIDDEN_FILES)
        .tab("Content", ReadSettings.CONTENT)
        .tab("Fields", ReadSettings.OUTPUT)
        .tab("Parsing", ReadSettings.ADVANCED)
        .tab("Advanced", advanced)
        .tab("Advanced", FETCH.advancedItems())
        .tab("Advanced", ON_TRANSACTION_LOG, MIN_SPLIT_SIZE, RESULT_FILES)
        .tab("Advanced", TimeMacros.SETTINGS)
        .check(ReadSettings::check);
  }

  @Override
  public List<Column> columns(Config config) {
    return Layout.declaredColumns(config);
  }

  @Override
  public boolean rejectsRecords() {
    return true;
  }

  @Override
  public void run(Config config, Run run, Hops hops, Copy copy) throws IOException {
    try (Stores stores = FETCH.openStores(config, run)) {
      Fetcher fetcher = new Fetcher(FETCH, config, stores.retry());
      try (Listing listing = listing(config, stores, fetcher);
          Reading reading =
              new Reading(
                  config,
                  fetcher,
                  parallel(config),
                  hops,
                  copy.shared(StallMonitor.class, StallMonitor::new))) {
        reading.run(listing, copy);
      }
    }
  }

  @Override
  public Preview preview(Config config, Run run, int maxRows) throws IOException {
    PreviewHops hops = new PreviewHops(new Layout(config).columns(), maxRows);
    Optional<Problem> problem = ReadSettings.check(config);
    if (problem.isPresent()) {
      throw new LadleException(problem.get().toString());
    }
    try (Stores stores = FETCH.openStores(config, run)) {
      Fetcher fetcher = new Fetcher(FETCH, config, stores.retry());
      try (Listing listing = listing(config, stores, fetcher);
          Listing.Cursor files = sampleFiles(listing);
          Reading reading =
              new Reading(config, fetcher, PREVIEW_PARALLEL, hops, new StallMonitor())) {
        reading.readAll(files);
      } catch (PreviewHops.Full enough) {
        return hops.preview();
      }
    }
    return hops.preview();
  }

  @Override
  public Description describe(Config config, Run run) throws IOException {
    ReadOptions options = new ReadOptions(config);
    if (options.format().has(Format.Trait.FIXED_FIELDS)) {
      throw new LadleException(
          "The " + options.format() + " format has fields of its own, which need not be entered");
    }
    ExecutorService threads = Executors.newCachedThreadPool(Threads.named("describe"));
    try (Stores stores = FETCH.openStores(config, run)) {
      Fetcher fetcher = new Fetcher(FETCH, config, stores.retry());
      Opener opener = new Opener(fetcher, options, false, threads, new StallMonitor());
      try (Listing listing = listing(config, stores, fetcher);
          Listing.Cursor files = sampleFiles(listing)) {
        return Threads.await(threads.submit(() -> describeFirst(files, opener, options)));
      }
    } finally {
      threads.shutdownNow();
    }
  }

  private static Description describeFirst(Listing.Cursor files, Opener opener, ReadOptions options)
      throws IOException {
    List<Description> found = new ArrayList<>();
    for (Listed listed = files.next(); listed != null; listed = files.next()) {
      if (listed.fault() != null) {
        throw new LadleException(String.valueOf(listed.fault()));
      }
      try (Opener.Opened opened = opener.open(listed)) {
        opener.read(
            opened,
            (source, path) -> {
              if (found.isEmpty()) {
                found.add(
                    options.format().newReader().describe(source, options).withPartitions(path));
              }
            });
      }
      if (!found.isEmpty()) {
        return found.get(0);
      }
    }
    throw new LadleException("There is no file with content to take fields from");
  }

  private static Listing.Cursor sampleFiles(Listing listing) throws IOException {
    if (!listing.hasOwnFiles()) {
      throw new LadleException(
          "The files come from incoming rows, which a dialog does not have. Enter the location of a typical file to try the settings on");
    }
    return listing.ownFiles();
  }
}
