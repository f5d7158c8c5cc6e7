package io.ladle.hop;

import static java.util.stream.Collectors.toList;

import io.ladle.host.JobResultFiles;
import io.ladle.host.ResultFiles;
import io.ladle.pipeline.FileReference;
import java.util.Date;
import java.util.List;
import java.util.Map;
import org.apache.hop.core.Result;
import org.apache.hop.core.ResultFile;
import org.apache.hop.workflow.engine.IWorkflowEngine;
import org.jspecify.annotations.Nullable;

/** The result files of a Hop workflow. */
final class HopResultFiles extends JobResultFiles<ResultFile> {
  private final IWorkflowEngine<?> workflow;
  private final Result result;

  HopResultFiles(IWorkflowEngine<?> workflow, Result result) {
    this.workflow = workflow;
    this.result = result;
  }

  @Override
  protected Map<String, ResultFile> getCurrentFiles() {
    return result.getResultFiles();
  }

  @Override
  protected List<Map.Entry<String, Map<String, ResultFile>>> getHistory() {
    return workflow.getActionResults().stream()
        .filter(entry -> entry.getResult() != null)
        .map(entry -> Map.entry(entry.getActionName(), entry.getResult().getResultFiles()))
        .collect(toList());
  }

  @Override
  protected @Nullable String getOrigin(ResultFile file) {
    return file.getOrigin();
  }

  @Override
  protected @Nullable Date getTimestamp(ResultFile file) {
    return file.getTimestamp();
  }

  @Override
  protected FileReference toReference(ResultFile file) {
    return ResultFiles.toReference(file.getFile(), file.getComment());
  }
}
