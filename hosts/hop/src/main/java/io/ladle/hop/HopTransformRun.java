package io.ladle.hop;

import io.ladle.formats.BadRecord;
import io.ladle.host.CommitScope;
import io.ladle.host.StepRun;
import io.ladle.pipeline.FileReference;
import io.ladle.pipeline.Run;
import io.ladle.pipeline.Step;
import org.apache.hop.core.exception.HopException;
import org.apache.hop.core.row.IRowMeta;
import org.apache.hop.pipeline.PipelineMeta;
import org.jspecify.annotations.Nullable;

/** A transform's hops and copies in Hop. */
final class HopTransformRun extends StepRun<IRowMeta> {
  private final Run resultFileRun;
  private final LadleTransform host;

  HopTransformRun(LadleTransform host, Step step) {
    super(step, Hop.run(host, host.getLogChannel()), HopFields.INSTANCE);
    this.host = host;
    this.resultFileRun = Hop.createDetachedRun(host);
  }

  @Override
  protected boolean hasIncomingHop() {
    return !host.getInputRowSets().isEmpty();
  }

  @Override
  protected @Nullable Object @Nullable [] getRow() throws HopException {
    return host.getRow();
  }

  @Override
  protected IRowMeta layoutOfLastRow() {
    return host.getInputRowMeta();
  }

  @Override
  protected IRowMeta designedInputLayout() throws HopException {
    return host.getPipelineMeta().getPrevTransformFields(host, host.getTransformMeta());
  }

  @Override
  protected void putRow(IRowMeta layout, @Nullable Object[] row) throws HopException {
    // BaseTransform.putRow would copy and check the list of fields for every row.
    host.getRowHandler().putRow(layout, row);
  }

  @Override
  protected boolean putError(IRowMeta layout, @Nullable Object[] row, BadRecord record)
      throws HopException {
    long before = host.getLinesRejected();
    if (host.getTransformMeta().isDoingErrorHandling()) {
      host.putError(layout, row, 1, record.toString(), record.field(), BAD_RECORD);
    }
    // Hop drops the row without a word if the error hop is disabled.
    return host.getLinesRejected() > before;
  }

  @Override
  protected void addResultFile(FileReference file) {
    host.addResultFile(
        Hop.resultFile(
            file, resultFileRun, host.getPipelineMeta().getName(), host.getTransformName()));
  }

  /** Beam and Spark run each transform in a single-threaded pipeline of its own. */
  @Override
  protected boolean isEngineSupported() {
    return host.getPipeline().getPipelineType() == PipelineMeta.PipelineType.Normal;
  }

  @Override
  protected CommitScope getCommitScope() {
    return HopCommitScope.getOrCreateScope(host);
  }

  @Override
  protected boolean isStopped() {
    return host.isStopped();
  }

  @Override
  protected void countError() {
    host.setErrors(host.getErrors() + 1);
  }

  @Override
  protected void stopTransformation() {
    host.stopAll();
  }

  @Override
  protected StepRun<?> firstCopy() {
    return ((LadleTransform) host.getPipeline().getComponentCopies(host.getTransformName()).get(0))
        .run();
  }

  @Override
  public int index() {
    return host.getCopy();
  }

  @Override
  public int count() {
    return host.getPipeline().getComponentCopies(host.getTransformName()).size();
  }

  @Override
  public boolean isClustered() {
    return false;
  }
}
