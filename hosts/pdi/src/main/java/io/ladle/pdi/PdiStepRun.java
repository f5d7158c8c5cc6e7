package io.ladle.pdi;

import io.ladle.formats.BadRecord;
import io.ladle.host.CommitScope;
import io.ladle.host.StepRun;
import io.ladle.pipeline.FileReference;
import io.ladle.pipeline.Run;
import io.ladle.pipeline.Step;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.BaseStep;

/** A step's hops and copies in Kettle. */
final class PdiStepRun extends StepRun<RowMetaInterface> {
  private final Run resultFileRun;
  private final LadleStep host;

  PdiStepRun(LadleStep host, Step step) {
    super(step, Pdi.run(host, host.getLogChannel()), PdiFields.INSTANCE);
    this.host = host;
    this.resultFileRun = Pdi.createDetachedRun(host);
  }

  @Override
  protected boolean hasIncomingHop() {
    return !host.getInputRowSets().isEmpty() || !host.getRemoteInputSteps().isEmpty();
  }

  @Override
  protected @Nullable Object @Nullable [] getRow() throws KettleException {
    return host.getRow();
  }

  @Override
  protected RowMetaInterface layoutOfLastRow() {
    return host.getInputRowMeta();
  }

  @Override
  protected RowMetaInterface designedInputLayout() throws KettleException {
    return host.getTransMeta().getPrevStepFields(host.getStepMeta());
  }

  @Override
  protected void putRow(RowMetaInterface layout, @Nullable Object[] row) throws KettleException {
    // BaseStep.putRow would copy and check the list of fields for every row.
    host.getRowHandler().putRow(layout, row);
  }

  @Override
  protected boolean putError(RowMetaInterface layout, @Nullable Object[] row, BadRecord record)
      throws KettleException {
    long before = host.getLinesRejected();
    if (host.getStepMeta().isDoingErrorHandling()) {
      host.putError(layout, row, 1, record.toString(), record.field(), BAD_RECORD);
    }
    // Kettle drops the row without a word if the error hop is disabled.
    return host.getLinesRejected() > before;
  }

  @Override
  protected void addResultFile(FileReference file) {
    host.addResultFile(
        Pdi.resultFile(file, resultFileRun, host.getTransMeta().getName(), host.getStepname()));
  }

  /** Checks the callers too, since a single-threaded one would never run the commit. */
  @Override
  protected boolean isEngineSupported() {
    for (BaseStep step = host;
        step != null;
        step = PdiCommitScope.findCallingStep(step.getTrans())) {
      if (step.getTransMeta().getTransformationType() != TransMeta.TransformationType.Normal) {
        return false;
      }
    }
    return true;
  }

  @Override
  protected CommitScope getCommitScope() {
    return PdiCommitScope.getOrCreateScope(host);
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
    return ((LadleStep) host.getTrans().findBaseSteps(host.getStepname()).get(0)).run();
  }

  @Override
  public int index() {
    return host.getUniqueStepNrAcrossSlaves();
  }

  @Override
  public int count() {
    return host.getUniqueStepCountAcrossSlaves();
  }

  @Override
  public boolean isClustered() {
    return host.getTransMeta().isSlaveTransformation()
        || "Y".equals(host.getVariable("Internal.Cluster.Master"));
  }
}
