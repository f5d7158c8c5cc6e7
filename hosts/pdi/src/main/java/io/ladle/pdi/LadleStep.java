package io.ladle.pdi;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.BaseStep;
import org.pentaho.di.trans.step.BaseStepData;
import org.pentaho.di.trans.step.StepDataInterface;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.di.trans.step.StepMetaInterface;

/** One running copy of any of Ladle's steps. */
final class LadleStep extends BaseStep {
  private volatile @Nullable PdiStepRun run;

  LadleStep(StepMeta step, StepDataInterface data, int copy, TransMeta transMeta, Trans trans) {
    super(step, data, copy, transMeta, trans);
  }

  static StepDataInterface newData() {
    return new BaseStepData() {};
  }

  PdiStepRun run() {
    return requireNonNull(run);
  }

  @Override
  public boolean init(StepMetaInterface meta, StepDataInterface data) {
    if (!super.init(meta, data)) {
      return false;
    }
    LadleStepMeta settings = (LadleStepMeta) meta;
    run = new PdiStepRun(this, settings.component());
    return run().init(settings.values());
  }

  @Override
  public boolean processRow(StepMetaInterface meta, StepDataInterface data) {
    run().execute();
    setOutputDone();
    return false;
  }

  @Override
  public void stopRunning(StepMetaInterface meta, StepDataInterface data) {
    if (run != null) {
      run.stop();
    }
  }

  @Override
  public long getLinesRead() {
    return run == null ? 0 : run.linesRead(super.getLinesRead());
  }

  @Override
  public long getLinesInput() {
    return run == null ? 0 : run.linesInput();
  }

  @Override
  public long getLinesOutput() {
    return run == null ? 0 : run.linesOutput();
  }
}
