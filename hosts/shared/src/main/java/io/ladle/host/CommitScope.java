package io.ladle.host;

import io.ladle.pipeline.Copy;
import io.ladle.pipeline.Run;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The pending commits of one transformation. A sub-transformation passes its own to its parent when
 * it ends, so that the outermost transformation decides whether they are committed.
 */
public abstract class CommitScope {
  /** How a transformation ended, from best to worst. */
  public enum Status {
    SUCCEEDED,
    SAFE_STOPPED,
    STOPPED,
    FAILED
  }

  private static final class PendingCommit {
    final Copy.Ending ending;
    final Run run;
    Runnable errorCounter;

    PendingCommit(Copy.Ending ending, Run run, Runnable errorCounter) {
      this.ending = ending;
      this.run = run;
      this.errorCounter = errorCounter;
    }
  }

  private final @Nullable CommitScope parent;
  private final List<PendingCommit> pendingCommits = new ArrayList<>();
  private Status childStatus = Status.SUCCEEDED;
  private int runningChildCount;
  private boolean finished;

  /**
   * @param parent null for the outermost transformation
   */
  protected CommitScope(@Nullable CommitScope parent) {
    this.parent = parent;
    if (parent != null) {
      parent.addChild();
    }
  }

  /** Returns the host's status. A stopped preview is {@code FAILED}, which adds no error. */
  protected abstract Status getHostStatus();

  /** Counts an error against a step of this transformation. */
  protected abstract void countError();

  protected abstract void logError(String message);

  final synchronized void addCommit(Copy.Ending ending, Run run, Runnable errorCounter) {
    pendingCommits.add(new PendingCommit(ending, run, errorCounter));
  }

  private synchronized void addChild() {
    runningChildCount++;
  }

  /** Returns false if this transformation has ended without waiting for the child. */
  private synchronized boolean adoptCommits(List<PendingCommit> commits, Status status) {
    if (finished) {
      return false;
    }
    runningChildCount--;
    childStatus = getWorst(childStatus, status);
    // The host has already read the error count of the child's steps.
    commits.forEach(commit -> commit.errorCounter = this::countError);
    pendingCommits.addAll(commits);
    return true;
  }

  /**
   * Must be called after every step has ended. Throws nothing, since hosts release waiting threads
   * before they count a listener's exception.
   */
  public final void finish() {
    List<PendingCommit> commits;
    Status nestedStatus;
    synchronized (this) {
      finished = true;
      commits = List.copyOf(pendingCommits);
      pendingCommits.clear();
      nestedStatus = runningChildCount > 0 ? Status.STOPPED : childStatus;
    }
    if (parent == null) {
      checkDiscardedRows(nestedStatus, !commits.isEmpty());
      runCommits(commits, nestedStatus);
    } else if (!parent.adoptCommits(commits, getWorst(getHostStatus(), nestedStatus))) {
      runCommits(commits, Status.FAILED);
    }
  }

  /** Hosts report success after a stop, and after a failure inside an executor step. */
  private void checkDiscardedRows(Status nestedStatus, boolean hasCommits) {
    Status hostStatus = getHostStatus();
    if (hostStatus == Status.STOPPED && hasCommits) {
      logError("The transformation was stopped, so the rows of HDFS output were not committed");
      countError();
    } else if (hostStatus.compareTo(Status.STOPPED) < 0
        && nestedStatus.compareTo(Status.STOPPED) >= 0) {
      logError(
          "A sub-transformation with an HDFS output failed or was stopped, so no rows of this"
              + " transformation were committed. To commit each execution separately, run the"
              + " sub-transformation in a job");
      countError();
    }
  }

  /** Commits all data before any marker. An error changes the status for the remaining commits. */
  private void runCommits(List<PendingCommit> commits, Status nestedStatus) {
    for (PendingCommit commit : commits) {
      Status status = getWorst(getHostStatus(), nestedStatus);
      runGuarded(
          commit,
          status == Status.SAFE_STOPPED
              ? commit.ending::runAfterSafeStop
              : () -> commit.ending.run(status == Status.SUCCEEDED));
    }
    for (PendingCommit commit : commits) {
      Status status = getWorst(getHostStatus(), nestedStatus);
      runGuarded(commit, () -> commit.ending.conclude(status == Status.SUCCEEDED));
    }
  }

  private static void runGuarded(PendingCommit commit, Guard.Work work) {
    if (!Guard.run(commit.run, work)) {
      commit.errorCounter.run();
    }
  }

  private static Status getWorst(Status first, Status second) {
    return Collections.max(List.of(first, second));
  }
}
