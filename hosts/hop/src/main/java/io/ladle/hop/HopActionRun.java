package io.ladle.hop;

import io.ladle.host.EntryRun;
import io.ladle.pipeline.FileReference;
import io.ladle.pipeline.Previous;
import io.ladle.pipeline.Run;
import java.util.List;
import org.apache.hop.core.Result;
import org.apache.hop.core.ResultFile;
import org.apache.hop.core.RowMetaAndData;
import org.apache.hop.core.row.IRowMeta;
import org.jspecify.annotations.Nullable;

/** An action's work on Hop's result. */
final class HopActionRun extends EntryRun<IRowMeta, RowMetaAndData> {
  private final LadleAction entry;
  private final Result result;
  private final Run resultFileRun;

  private HopActionRun(LadleAction entry, Result result) {
    super(HopFields.INSTANCE);
    this.entry = entry;
    this.result = result;
    this.resultFileRun = Hop.createDetachedRun(entry);
  }

  static void execute(LadleAction entry, Result result) {
    new HopActionRun(entry, result)
        .execute(entry.component(), entry.values(), Hop.run(entry, entry.getLogChannel()));
  }

  @Override
  protected boolean isJobStopped() {
    return entry.getParentWorkflow().isStopped();
  }

  @Override
  protected @Nullable List<RowMetaAndData> rows() {
    return result.getRows();
  }

  @Override
  protected IRowMeta layoutOf(RowMetaAndData row) {
    return row.getRowMeta();
  }

  @Override
  protected @Nullable Object[] valuesOf(RowMetaAndData row) {
    return row.getData();
  }

  @Override
  protected RowMetaAndData newRow(IRowMeta layout, @Nullable Object[] values) {
    return new RowMetaAndData(layout, values);
  }

  @Override
  protected void setRows(List<RowMetaAndData> rows) {
    result.setRows(rows);
  }

  @Override
  protected Previous.FileProvider getFileProvider() {
    return new HopResultFiles(entry.getParentWorkflow(), result);
  }

  @Override
  protected void addFile(FileReference reference) {
    ResultFile file =
        Hop.resultFile(
            reference, resultFileRun, entry.getParentWorkflow().getWorkflowName(), entry.getName());
    result.getResultFiles().put(file.getFile().toString(), file);
  }

  @Override
  protected void finish(long errors, long fileCount) {
    result.setResult(errors == 0);
    result.setNrErrors(errors);
    result.setNrFilesRetrieved(fileCount);
  }
}
