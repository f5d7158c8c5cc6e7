package io.ladle.pipeline;

import java.io.IOException;
import java.util.function.Supplier;

/** One copy of a step, among those that share its work. */
public interface Copy {
  /** What is left to do once the outermost transformation has ended. */
  interface Ending {
    /** Whatever this throws fails the transformation. */
    void run(boolean everythingSucceeded) throws IOException;

    /** Replaces {@link #run} if a safe stop ended the input early and no step failed. */
    default void runAfterSafeStop() throws IOException {
      run(false);
    }

    /** Follows once the endings of all steps have run, any of which may have failed. */
    default void conclude(boolean everythingSucceeded) throws IOException {}
  }

  /** From 0, across all Carte slaves. */
  int index();

  /** Across all Carte slaves. */
  int count();

  /** Whether other copies run in other JVMs. */
  boolean isClustered();

  /** The one object of this type that the step's copies in this run and JVM have in common. */
  <T> T shared(Class<T> type, Supplier<T> create);

  /** Runs after every step has ended, and before the host reports the result. */
  void atEnd(Ending ending);
}
