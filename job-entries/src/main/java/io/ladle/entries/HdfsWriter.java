package io.ladle.entries;

import io.ladle.formats.Column;
import io.ladle.formats.codec.Compression;
import io.ladle.pipeline.FileReference;
import io.ladle.pipeline.FileTaker;
import io.ladle.pipeline.Outcome;
import io.ladle.pipeline.Previous;
import io.ladle.pipeline.Row;
import io.ladle.pipeline.Run;
import io.ladle.pipeline.Task;
import io.ladle.pipeline.fetch.FetchSettings;
import io.ladle.pipeline.fetch.Fetcher;
import io.ladle.pipeline.write.Delivery;
import io.ladle.pipeline.write.FileDelivery;
import io.ladle.pipeline.write.PartWriter;
import io.ladle.pipeline.write.SourceFiles;
import io.ladle.pipeline.write.WriteFormat;
import io.ladle.pipeline.write.WriteSettings;
import io.ladle.settings.Condition;
import io.ladle.settings.Config;
import io.ladle.settings.Editor;
import io.ladle.settings.Form;
import io.ladle.settings.LadleException;
import io.ladle.settings.Problem;
import io.ladle.settings.Setting;
import io.ladle.settings.TimeMacros;
import io.ladle.settings.Values;
import io.ladle.storage.Entry;
import io.ladle.storage.HiddenFiles;
import io.ladle.storage.ListingFilter;
import io.ladle.storage.Location;
import io.ladle.storage.Stores;
import io.ladle.storage.http.HtmlGuard;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The job entry that writes files, or the previous result's rows, into any writable store. */
public final class HdfsWriter implements Task, FileTaker {
  private static final Setting<WriteFormat> FORMAT =
      Setting.choice(WriteSettings.FORMAT.key(), "Format", WriteFormat.BINARY)
          .help("binary copies files. csv and parquet write the previous entry's result rows.");
  private static final Condition COPYING = FORMAT.is(WriteFormat.BINARY);

  private static final Setting<String> SOURCE_DATASOURCE =
      Setting.dataSource("source_datasource", "Source data source", "hdfs", "oss", "http")
          .when(COPYING)
          .help("The data source of the source paths, and of remote result files that have none.");
  private static final Setting<List<String>> SOURCE =
      alsoShownWhileFilled(
          Setting.paths("source", "Source", SOURCE_DATASOURCE)
              .help(
                  "Files, folders or patterns at any location, a line each. Paths below a folder or wildcard are kept. Blank: the job's result files."));
  private static final Setting<String> SOURCE_ENTRY =
      Setting.text("source_entry", "Source entry")
          .editor(Editor.SUGGESTIONS)
          .when(COPYING.and(SOURCE.isBlank()))
          .help(
              "The name of the job entry whose result files are copied. Blank: those of all earlier entries.");
  private static final Setting<HiddenFiles> SOURCE_HIDDEN_FILES =
      Setting.choice("source_hidden_files", "Hidden files", HiddenFiles.READ)
          .when(COPYING.and(SOURCE.isFilled()))
          .help(
              "read copies all of them. skip leaves out names that start with _ or a dot. fail leaves out bookkeeping files such as _SUCCESS, and any other name that starts with _ is an error.");
  private static final Setting<Boolean> ALLOW_HTML = HtmlGuard.ALLOW_HTML.when(COPYING);
  private static final FetchSettings FETCH =
      new FetchSettings("source_", Compression.NONE, COPYING);
  private static final Setting<Integer> PARALLEL =
      Setting.integer("parallel", "Files at once", 1, 32)
          .byDefault("16")
          .when(COPYING)
          .allowBlankVariables()
          .help("How many files are under way at once; with bzip2, at most 8.");

  private static final Form FORM =
      WriteSettings.addTo(
              new Form(
                  "LadleHdfsWriter",
                  "HDFS writer",
                  "Writes files or result rows to HDFS or an object store, compressed and encrypted"),
              FORMAT)
          .tab("Source", SOURCE_DATASOURCE, SOURCE, SOURCE_ENTRY, SOURCE_HIDDEN_FILES)
          .tab("Source", FETCH.items())
          .tab("Advanced", WriteSettings.TEMP_FILE, PARALLEL, ALLOW_HTML)
          .tab("Advanced", FETCH.advancedItems())
          .tab("Advanced", TimeMacros.SETTINGS)
          .check(HdfsWriter::checkSource);

  /** Hidden, a source beside a format for rows would be ignored without a word. */
  private static Setting<List<String>> alsoShownWhileFilled(Setting<List<String>> source) {
    return source.when(COPYING.or(source.isFilled()));
  }

  private static Optional<Problem> checkSource(Config config) {
    return config
        .find(SOURCE)
        .filter(paths -> config.get(FORMAT) != WriteFormat.BINARY)
        .map(paths ->
            new Problem(
                SOURCE,
                "is only for the format binary. To reshape files, lead an input step into HDFS output"));
  }

  @Override
  public Form form() {
    return FORM;
  }

  @Override
  public FetchSettings fetchSettings() {
    return FETCH;
  }

  @Override
  public Optional<Setting<String>> getSourceEntrySetting() {
    return Optional.of(SOURCE_ENTRY);
  }

  @Override
  public Stream<Entry> filesAt(Location pattern, Values values, Run run, Stores stores)
      throws IOException {
    Config draft = FORM.draft(values, run.environment());
    return SourceFiles.preview(
        pattern, createListingFilter(draft), draft, stores, listingFetcher(values, run, stores));
  }

  @Override
  public Outcome run(Config config, Run run, Previous previous) throws IOException {
    try (Stores stores = FETCH.openStores(config, run)) {
      if (config.get(FORMAT) != WriteFormat.BINARY) {
        return writeRows(config, run, stores, previous.rows());
      }
      Fetcher fetcher = new Fetcher(FETCH, config, stores.retry());
      SourceFiles.Finder sources = sources(config, stores, previous);
      return FileDelivery.copy(config, run, stores, fetcher, sources, config.get(PARALLEL));
    }
  }

  private static SourceFiles.Finder sources(Config config, Stores stores, Previous previous)
      throws IOException {
    String dataSource = config.find(SOURCE_DATASOURCE).orElse(null);
    HtmlGuard htmlGuard = HtmlGuard.createForCopying(config);
    List<Location> places = new ArrayList<>();
    for (String pattern : config.find(SOURCE).orElse(List.of())) {
      places.add(htmlGuard.applyTo(stores.locate(pattern, dataSource)));
    }
    if (!places.isEmpty()) {
      return SourceFiles.matching(places, createListingFilter(config));
    }
    String entryName = config.find(SOURCE_ENTRY).orElse(null);
    List<Entry> files = new ArrayList<>();
    for (FileReference reference : previous.getFiles(entryName)) {
      Location file = htmlGuard.applyTo(reference.locate(stores, dataSource));
      String name = file.path().substring(file.path().lastIndexOf('/') + 1);
      String relativePath = reference.getRelativePath().orElse(name);
      files.add(Entry.file(file.store(), file.path(), relativePath, Entry.UNKNOWN_SIZE, null));
    }
    return SourceFiles.exactly(
        files,
        String.format(
            "%s is blank, and %s no result files to copy",
            SOURCE, entryName == null ? "the job has" : "the entry \"" + entryName + "\" added"));
  }

  /** By default every file is copied, since the copy of a table needs its transaction log. */
  private static ListingFilter createListingFilter(Config config) {
    HiddenFiles hiddenFiles = config.get(SOURCE_HIDDEN_FILES);
    return hiddenFiles == HiddenFiles.READ
        ? ListingFilter.ALL
        : ListingFilter.of(hiddenFiles, "Set " + SOURCE_HIDDEN_FILES + " to read or skip");
  }

  private static Outcome writeRows(Config config, Run run, Stores stores, List<Row> rows)
      throws IOException {
    List<Column> columns = rows.isEmpty() ? List.of() : rows.get(0).columns();
    checkSameFields(rows, columns);
    try (Delivery delivery = new Delivery()) {
      PartWriter writer = delivery.open(config, stores, columns, 0, 1, false);
      for (Row row : rows) {
        run.cancellation().check();
        writer.write(Arrays.copyOf(row.values(), columns.size()));
      }
      writer.finish();
      run.cancellation().check();
      delivery.publish(false);
      delivery.writeMarker();
      return new Outcome(0, writer.getPartCount(), null, List.of());
    }
  }

  /** Unlike a hop, a job's result can mix the rows of several transformations. */
  private static void checkSameFields(List<Row> rows, List<Column> first) {
    long number = 0;
    for (Row row : rows) {
      number++;
      if (!row.columns().equals(first) && !row.columns().toString().equals(first.toString())) {
        throw new LadleException(
            String.format(
                "Result row %s has the fields %s, but the first has %s",
                number, row.columns(), first));
      }
    }
  }
}
