package io.ladle.hop;

import io.ladle.host.CommitScope;
import java.util.Map;
import org.apache.hop.pipeline.PipelineMeta;
import org.apache.hop.pipeline.engine.IEngineComponent;
import org.apache.hop.pipeline.engine.IPipelineEngine;
import org.apache.hop.pipeline.transform.ITransform;
import org.jspecify.annotations.Nullable;

/** The commit scope of a Hop pipeline. */
final class HopCommitScope extends CommitScope {
  private static final String EXTENSION_DATA_KEY = "ladle.commitScope";

  private final ITransform transform;

  private HopCommitScope(ITransform transform, @Nullable CommitScope parent) {
    super(parent);
    this.transform = transform;
  }

  /** Returns the scope of the transform's pipeline, and creates it on first use. */
  static CommitScope getOrCreateScope(ITransform transform) {
    IPipelineEngine<PipelineMeta> pipeline = transform.getPipeline();
    Map<String, Object> extensionData = pipeline.getExtensionDataMap();
    synchronized (extensionData) {
      if (extensionData.get(EXTENSION_DATA_KEY) instanceof HopCommitScope scope
          && scope.transform.getPipeline().equals(pipeline)) {
        return scope;
      }
      CommitScope scope = new HopCommitScope(transform, findParentScope(pipeline));
      extensionData.put(EXTENSION_DATA_KEY, scope);
      pipeline.addExecutionFinishedListener(finished -> scope.finish());
      return scope;
    }
  }

  /**
   * A single-threaded caller, such as the sub-pipeline of a Kafka consumer, acknowledges each batch
   * and does not end. A pipeline that it calls therefore commits by itself.
   */
  private static @Nullable CommitScope findParentScope(IPipelineEngine<PipelineMeta> pipeline) {
    return pipeline.getParent() instanceof ITransform caller
            && caller.getPipeline().getPipelineType() == PipelineMeta.PipelineType.Normal
        ? getOrCreateScope(caller)
        : null;
  }

  @Override
  @SuppressWarnings("deprecation") // Hop has no replacement for isPreview.
  protected Status getHostStatus() {
    IPipelineEngine<PipelineMeta> pipeline = transform.getPipeline();
    if (!pipeline.isReadyToStart() || pipeline.getErrors() > 0) {
      return Status.FAILED;
    }
    if (pipeline.isStopped()) {
      return pipeline.isPreview() ? Status.FAILED : Status.STOPPED;
    }
    // A safe stop sets the flag only on the input transforms.
    return pipeline.getComponents().stream().anyMatch(IEngineComponent::isStopped)
        ? Status.SAFE_STOPPED
        : Status.SUCCEEDED;
  }

  @Override
  protected void countError() {
    transform.setErrors(transform.getErrors() + 1);
  }

  @Override
  protected void logError(String message) {
    transform.getLogChannel().logError(message);
  }
}
