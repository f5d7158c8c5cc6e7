package io.ladle.entries;

import static java.util.stream.Collectors.toList;

import io.ladle.entries.HttpDownload.Report;
import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import io.ladle.pipeline.FileReference;
import io.ladle.pipeline.Outcome;
import io.ladle.pipeline.Row;
import io.ladle.pipeline.copy.CopyResult;
import io.ladle.pipeline.copy.CopyResult.Status;
import io.ladle.storage.Location;
import io.ladle.storage.StoppedException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the result rows and result files of a download. */
final class DownloadReport {
  private static final List<Column> ADDED =
      List.of(
          new Column("download_file", ColumnType.STRING),
          new Column("download_bytes", ColumnType.LONG),
          new Column("download_status", ColumnType.STRING),
          new Column("download_error", ColumnType.STRING));

  private static final String NOT_TRIED = "Not downloaded, since an earlier row ended the entry";

  private final Report report;
  private final @Nullable String dataSourceName;
  private final int directoryPrefixLength;
  private final List<Row> rows = new ArrayList<>();
  private final List<FileReference> files = new ArrayList<>();
  private long fileCount;
  private List<Column> inputColumns = List.of();
  private int[] passedOn = {};
  private List<Column> outputColumns = ADDED;

  DownloadReport(Report report, Location directory, @Nullable String dataSourceName) {
    this.dataSourceName = dataSourceName;
    this.directoryPrefixLength = directory.child("").path().length();
    this.report = report;
  }

  void add(DownloadItem item, CopyResult result) {
    fileCount += result.landed().size();
    if (report == Report.ALL) {
      result.getTargetFiles().map(this::toReference).forEach(files::add);
    }
    if (report == Report.ALL || result.status() == Status.FAILED) {
      String status =
          result.status() == Status.COPIED
              ? "downloaded"
              : result.status().name().toLowerCase(Locale.ROOT);
      boolean givenUp = result.failure().filter(StoppedException.class::isInstance).isPresent();
      addRow(
          item.row(),
          result.place().map(Location::toString).orElse(null),
          result.bytes(),
          status,
          givenUp ? NOT_TRIED : result.error().orElse(null));
    }
  }

  /** After an early end the rest count as failed, so that a retry of the failed rows has them. */
  void addUntried(Iterator<DownloadItem> rest) {
    rest.forEachRemaining(item -> addRow(item.row(), null, 0L, "failed", NOT_TRIED));
  }

  Outcome outcome(long errors) {
    return new Outcome(errors, fileCount, rows, files);
  }

  private FileReference toReference(Location file) {
    return new FileReference(
        file.toString(), dataSourceName, file.path().substring(directoryPrefixLength));
  }

  private void addRow(Row input, @Nullable Object... added) {
    if (!input.columns().equals(inputColumns)) {
      layOut(input.columns());
    }
    @Nullable Object[] values = new Object[outputColumns.size()];
    for (int i = 0; i < passedOn.length; i++) {
      values[i] = passedOn[i] < input.values().length ? input.values()[passedOn[i]] : null;
    }
    System.arraycopy(added, 0, values, passedOn.length, added.length);
    rows.add(new Row(outputColumns, values));
  }

  /** Rows that come from another download lose its four columns, so that no name stands twice. */
  private void layOut(List<Column> columns) {
    inputColumns = columns;
    passedOn =
        IntStream.range(0, columns.size())
            .filter(i ->
                ADDED.stream().noneMatch(own -> own.name().equalsIgnoreCase(columns.get(i).name())))
            .toArray();
    outputColumns =
        Stream.concat(Arrays.stream(passedOn).mapToObj(columns::get), ADDED.stream())
            .collect(toList());
  }
}
