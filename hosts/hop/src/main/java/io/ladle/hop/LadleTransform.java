package io.ladle.hop;

import static java.util.Objects.requireNonNull;

import org.apache.hop.pipeline.Pipeline;
import org.apache.hop.pipeline.PipelineMeta;
import org.apache.hop.pipeline.transform.BaseTransform;
import org.apache.hop.pipeline.transform.ITransformData;
import org.apache.hop.pipeline.transform.TransformMeta;
import org.jspecify.annotations.Nullable;

/** One running copy of any of Ladle's transforms. */
final class LadleTransform extends BaseTransform<LadleTransformMeta, ITransformData> {
  private volatile @Nullable HopTransformRun run;

  LadleTransform(
      TransformMeta transform,
      LadleTransformMeta meta,
      ITransformData data,
      int copy,
      PipelineMeta pipelineMeta,
      Pipeline pipeline) {
    super(transform, meta, data, copy, pipelineMeta, pipeline);
  }

  HopTransformRun run() {
    return requireNonNull(run);
  }

  @Override
  public boolean init() {
    if (!super.init()) {
      return false;
    }
    run = new HopTransformRun(this, meta.component());
    return run().init(meta.values());
  }

  @Override
  public boolean processRow() {
    run().execute();
    setOutputDone();
    return false;
  }

  @Override
  public void stopRunning() {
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
