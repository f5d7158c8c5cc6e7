package io.ladle.entries;

import io.ladle.formats.codec.Compression;
import io.ladle.pipeline.FileTaker;
import io.ladle.pipeline.Outcome;
import io.ladle.pipeline.Previous;
import io.ladle.pipeline.Run;
import io.ladle.pipeline.Task;
import io.ladle.pipeline.copy.CopyResult.Status;
import io.ladle.pipeline.copy.ParallelCopy;
import io.ladle.pipeline.fetch.FetchSettings;
import io.ladle.pipeline.fetch.Fetcher;
import io.ladle.pipeline.urls.UrlRows;
import io.ladle.pipeline.urls.UrlSettings;
import io.ladle.settings.Condition;
import io.ladle.settings.Config;
import io.ladle.settings.Editor;
import io.ladle.settings.Form;
import io.ladle.settings.Setting;
import io.ladle.settings.TimeMacros;
import io.ladle.storage.Location;
import io.ladle.storage.Stores;
import io.ladle.storage.http.HtmlGuard;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.util.Iterator;

/** The job entry that downloads one file for each row. */
public final class HttpDownload implements Task, FileTaker {
  /** What a file that is already in the target means. */
  public enum OnExisting {
    REPLACE,
    SKIP,
    STOP
  }

  /** What a failed row means for the others. */
  public enum OnError {
    CONTINUE,
    STOP
  }

  /** Which rows go into the result. */
  public enum Report {
    ALL,
    FAILED
  }

  public static final UrlSettings URLS =
      new UrlSettings(UrlSettings.Source.ROWS, HtmlGuard::createForCopying);
  private static final FetchSettings FETCH =
      new FetchSettings("", Compression.NONE, Condition.ALWAYS);

  static final Setting<String> TARGET_DATA_SOURCE =
      Setting.dataSource("target_datasource", "Target data source", "hdfs", "oss")
          .help("Where the target folder lies, if it is not local.");
  static final Setting<String> TARGET =
      Setting.text("target", "Target folder")
          .location(Editor.FOLDER, TARGET_DATA_SOURCE)
          .required()
          .help(
              "The folder, at any writable location. It is made if missing, and nothing lands outside it.");
  static final Setting<OnExisting> ON_EXISTING =
      Setting.choice("on_existing", "If the file exists", OnExisting.REPLACE)
          .help(
              "replace keeps the old file whole until the new one is complete; skip leaves it; stop fails that row and ends the entry.");
  static final Setting<OnError> ON_ERROR =
      Setting.choice("on_error", "If a row fails", OnError.CONTINUE)
          .help(
              "continue tries every row and fails at the end; stop lands no file after the first failed row.");
  static final Setting<String> CHECKSUM =
      Setting.text("checksum", "Checksum")
          .template()
          .help(
              "Such as ${SHA256}: an MD5, SHA-1 or SHA-256 in hex that the file must have, before any unpacking.");
  static final Setting<Long> MAX_RATE =
      Setting.size("max_rate", "Most bytes a second")
          .allowBlankVariables()
          .help("For the whole entry, such as 500K or 10M. Blank: no limit.");
  static final Setting<Report> REPORT =
      Setting.choice("report", "Result rows", Report.ALL)
          .help(
              "failed keeps only the failed rows, and no result files, for lists too long to hold in memory.");

  private static final Form FORM =
      new Form(
              "LadleHttpDownload",
              "HTTP download",
              "Downloads one file for each row, many at once, with named parameters")
          .tab("Source", URLS.items())
          .tab("Target", TARGET_DATA_SOURCE, TARGET, ON_EXISTING, ON_ERROR, REPORT)
          .tab("Files", FETCH.items())
          .tab("Files", CHECKSUM)
          .tab("Request", MAX_RATE)
          .tab("Request", URLS.requestItems())
          .tab("Advanced", URLS.advancedItems())
          .tab("Advanced", FETCH.advancedItems())
          .tab("Advanced", TimeMacros.SETTINGS);

  @Override
  public Form form() {
    return FORM;
  }

  @Override
  public FetchSettings fetchSettings() {
    return FETCH;
  }

  @Override
  public Outcome run(Config config, Run run, Previous previous) throws IOException {
    try (Stores stores = FETCH.openStores(config, run);
        UrlRows urls = new UrlRows(URLS, config, stores)) {
      Fetcher fetcher = new Fetcher(FETCH, config, stores.retry());
      String targetDataSource = config.find(TARGET_DATA_SOURCE).orElse(null);
      Location targetDirectory = stores.locate(config.get(TARGET), targetDataSource);
      ParallelCopy copy =
          new ParallelCopy(
              run,
              fetcher,
              new DownloadFolder(targetDirectory, config.get(ON_EXISTING), stores.retry()),
              config.get(URLS.parallel),
              config.find(MAX_RATE).orElse(ParallelCopy.NO_RATE_LIMIT),
              ending(config));
      UrlRows.Counted input =
          urls.takesIncomingRows() ? UrlRows.Counted.of(previous.rows()) : urls.ownRows(fetcher);
      Iterator<DownloadItem> items = DownloadItem.forEach(input.rows(), urls);
      DownloadReport report =
          new DownloadReport(config.get(REPORT), targetDirectory, targetDataSource);
      copy.run(items, input.count(), report::add);
      report.addUntried(items);
      run.log().info(copy.summary("downloaded"));
      return report.outcome(copy.count(Status.FAILED));
    }
  }

  private static ParallelCopy.Ending ending(Config config) {
    if (config.get(ON_ERROR) == OnError.STOP) {
      return ParallelCopy.Ending.inOrderAt(failure -> true);
    }
    return config.get(ON_EXISTING) == OnExisting.STOP
        ? ParallelCopy.Ending.inOrderAt(FileAlreadyExistsException.class::isInstance)
        : ParallelCopy.Ending.NEVER;
  }
}
