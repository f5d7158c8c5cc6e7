package io.ladle.ui;

import io.ladle.pipeline.Run;
import io.ladle.settings.LadleException;
import io.ladle.storage.Cancellation;
import io.ladle.storage.Stores;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Consumer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Widget;

/** Keeps whatever may touch the network off the window's thread. */
final class Background {
  /** Work that ends soon after its run is cancelled. */
  interface Work<T> {
    T run(Run run) throws IOException;
  }

  private Background() {}

  /**
   * Starts the work. One of the consumers hears of its end, on the window's thread, unless it was
   * cancelled first, as it is when its owner is disposed of.
   */
  static <T> Cancellation start(
      Host host, Widget owner, Work<T> work, Consumer<T> onResult, Consumer<String> onFailure) {
    Cancellation cancellation = new Cancellation();
    Run run = host.newRun(cancellation);
    Display display = owner.getDisplay();
    owner.addListener(SWT.Dispose, event -> cancellation.cancel());
    Thread thread =
        new Thread(
            () -> {
              Runnable report = attempt(work, run, onResult, onFailure);
              if (!cancellation.isCancelled() && !display.isDisposed()) {
                display.asyncExec(() -> {
                  if (!cancellation.isCancelled()) {
                    report.run();
                  }
                });
              }
            },
            "ladle-dialog");
    thread.setDaemon(true);
    // Hadoop and the AWS SDK find their parts through it, and hosts set none for a dialog.
    thread.setContextClassLoader(Background.class.getClassLoader());
    thread.start();
    return cancellation;
  }

  /** Stores for someone who is waiting: a failure is told at once, not tried again. */
  static Stores stores(Run run) {
    return run.openStores(0, Duration.ofSeconds(20));
  }

  private static <T> Runnable attempt(
      Work<T> work, Run run, Consumer<T> onResult, Consumer<String> onFailure) {
    try {
      T result = work.run(run);
      return () -> onResult.accept(result);
    } catch (IOException | RuntimeException | Error failure) {
      // An Error too: else the window would show progress for ever.
      return () -> onFailure.accept(LadleException.describe(failure));
    }
  }
}
