package io.ladle.pdi;

import io.ladle.host.EntryRun;
import io.ladle.pipeline.FileReference;
import io.ladle.pipeline.Previous;
import io.ladle.pipeline.Run;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Result;
import org.pentaho.di.core.ResultFile;
import org.pentaho.di.core.RowMetaAndData;
import org.pentaho.di.core.row.RowMetaInterface;

/** A job entry's work on Kettle's result. */
final class PdiEntryRun extends EntryRun<RowMetaInterface, RowMetaAndData> {
  private final LadleJobEntry entry;
  private final Result result;
  private final Run resultFileRun;

  private PdiEntryRun(LadleJobEntry entry, Result result) {
    super(PdiFields.INSTANCE);
    this.entry = entry;
    this.result = result;
    this.resultFileRun = Pdi.createDetachedRun(entry);
  }

  static void execute(LadleJobEntry entry, Result result) {
    new PdiEntryRun(entry, result)
        .execute(entry.component(), entry.values(), Pdi.run(entry, entry.getLogChannel()));
  }

  @Override
  protected boolean isJobStopped() {
    return entry.getParentJob().isStopped();
  }

  @Override
  protected @Nullable List<RowMetaAndData> rows() {
    return result.getRows();
  }

  @Override
  protected RowMetaInterface layoutOf(RowMetaAndData row) {
    return row.getRowMeta();
  }

  @Override
  protected @Nullable Object[] valuesOf(RowMetaAndData row) {
    return row.getData();
  }

  @Override
  protected RowMetaAndData newRow(RowMetaInterface layout, @Nullable Object[] values) {
    return new RowMetaAndData(layout, values);
  }

  @Override
  protected void setRows(List<RowMetaAndData> rows) {
    result.setRows(rows);
  }

  @Override
  protected Previous.FileProvider getFileProvider() {
    return new PdiResultFiles(entry.getParentJob(), result);
  }

  @Override
  protected void addFile(FileReference reference) {
    ResultFile file =
        Pdi.resultFile(
            reference, resultFileRun, entry.getParentJob().getJobname(), entry.getName());
    result.getResultFiles().put(file.getFile().toString(), file);
  }

  @Override
  protected void finish(long errors, long fileCount) {
    result.setResult(errors == 0);
    result.setNrErrors(errors);
    result.setNrFilesRetrieved(fileCount);
  }
}
