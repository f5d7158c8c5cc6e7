package io.ladle.embedded;

import org.apache.hop.core.annotations.Transform;
import org.apache.hop.pipeline.transform.BaseTransformMeta;

/**
 * Registers {@link ResultRows} under the id of Hop's "Copy rows to result". That plugin is not
 * among the embedded engine's Maven artifacts, and no other transform passes rows to a workflow.
 */
@Transform(id = "RowsToResult", name = "Copy rows to result")
public final class ResultRowsMeta extends BaseTransformMeta<ResultRows, ResultRows.Data> {}
