package io.ladle.pdi;

import static java.util.stream.Collectors.toList;

import io.ladle.host.JobResultFiles;
import io.ladle.host.ResultFiles;
import io.ladle.pipeline.FileReference;
import java.util.Date;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Result;
import org.pentaho.di.core.ResultFile;
import org.pentaho.di.job.Job;

/** The result files of a Kettle job. */
final class PdiResultFiles extends JobResultFiles<ResultFile> {
  private final Job job;
  private final Result result;

  PdiResultFiles(Job job, Result result) {
    this.job = job;
    this.result = result;
  }

  @Override
  protected Map<String, ResultFile> getCurrentFiles() {
    return result.getResultFiles();
  }

  @Override
  protected List<Map.Entry<String, Map<String, ResultFile>>> getHistory() {
    return job.getJobEntryResults().stream()
        .filter(entry -> entry.getResult() != null)
        .map(entry -> Map.entry(entry.getJobEntryName(), entry.getResult().getResultFiles()))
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
