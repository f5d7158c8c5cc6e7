package io.ladle.pdi;

import io.ladle.host.CommitScope;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Result;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransAdapter;
import org.pentaho.di.trans.TransListener;
import org.pentaho.di.trans.step.BaseStep;

/** The commit scope of a Kettle transformation. */
final class PdiCommitScope extends CommitScope {
  private final BaseStep step;

  private PdiCommitScope(BaseStep step, @Nullable CommitScope parent) {
    super(parent);
    this.step = step;
  }

  /** Returns the scope of the step's transformation, and creates it on first use. */
  static CommitScope getOrCreateScope(BaseStep step) {
    Trans trans = step.getTrans();
    List<TransListener> listeners = trans.getTransListeners();
    synchronized (listeners) {
      for (TransListener listener : listeners) {
        if (listener instanceof FinishListener) {
          return ((FinishListener) listener).scope;
        }
      }
      BaseStep caller = findCallingStep(trans);
      CommitScope scope =
          new PdiCommitScope(step, caller == null ? null : getOrCreateScope(caller));
      // After the listener that commits database transactions, which Kettle inserts first when the
      // threads start. Before the one that writes the log table, so that it records a failed
      // commit.
      listeners.add(trans.isRunning() ? 1 : 0, new FinishListener(scope));
      return scope;
    }
  }

  /**
   * Returns the Mapping, executor or injection step that runs a transformation. The batch of a
   * streaming step has none, so it commits before the step acknowledges its messages.
   */
  static @Nullable BaseStep findCallingStep(Trans trans) {
    return trans.getParent() instanceof BaseStep ? (BaseStep) trans.getParent() : null;
  }

  @Override
  protected Status getHostStatus() {
    Trans trans = step.getTrans();
    Result result = trans.getResult();
    if (!trans.isReadyToStart() || result.getNrErrors() > 0) {
      return Status.FAILED;
    }
    if (result.isStopped()) {
      return trans.isPreview() ? Status.FAILED : Status.STOPPED;
    }
    return result.isSafeStop() ? Status.SAFE_STOPPED : Status.SUCCEEDED;
  }

  @Override
  protected void countError() {
    step.setErrors(step.getErrors() + 1);
  }

  @Override
  protected void logError(String message) {
    step.getLogChannel().logError(message);
  }

  private static final class FinishListener extends TransAdapter {
    final CommitScope scope;

    FinishListener(CommitScope scope) {
      this.scope = scope;
    }

    @Override
    public void transFinished(Trans trans) {
      scope.finish();
    }
  }
}
