package io.ladle.embedded;

import org.apache.hop.core.RowMetaAndData;
import org.apache.hop.core.exception.HopException;
import org.apache.hop.pipeline.Pipeline;
import org.apache.hop.pipeline.PipelineMeta;
import org.apache.hop.pipeline.transform.BaseTransform;
import org.apache.hop.pipeline.transform.BaseTransformData;
import org.apache.hop.pipeline.transform.TransformMeta;

/** Adds each incoming row to the pipeline's result rows, and passes it on. */
public final class ResultRows extends BaseTransform<ResultRowsMeta, ResultRows.Data> {
  /** Hop requires a data class for each transform. */
  public static final class Data extends BaseTransformData {}

  public ResultRows(
      TransformMeta transform,
      ResultRowsMeta meta,
      Data data,
      int copyIndex,
      PipelineMeta pipelineMeta,
      Pipeline pipeline) {
    super(transform, meta, data, copyIndex, pipelineMeta, pipeline);
  }

  @Override
  public boolean processRow() throws HopException {
    Object[] row = getRow();
    if (row == null) {
      setOutputDone();
      return false;
    }
    Pipeline pipeline = (Pipeline) getPipeline();
    // The list is shared by all copies of the transform.
    synchronized (pipeline.getResultRows()) {
      pipeline.getResultRows().add(new RowMetaAndData(getInputRowMeta(), row.clone()));
    }
    putRow(getInputRowMeta(), row);
    return true;
  }
}
