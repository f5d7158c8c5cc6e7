package io.ladle.storage.http;

import io.ladle.storage.Threads;
import java.time.Duration;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Runs short tasks after a delay. Its thread exits while no task is scheduled. */
final class HttpTimer {
  private static final ScheduledThreadPoolExecutor EXECUTOR = createExecutor();

  private HttpTimer() {}

  static ScheduledFuture<?> scheduleTask(Runnable task, Duration delay) {
    return EXECUTOR.schedule(task, delay.toMillis(), TimeUnit.MILLISECONDS);
  }

  private static ScheduledThreadPoolExecutor createExecutor() {
    ScheduledThreadPoolExecutor executor =
        new ScheduledThreadPoolExecutor(1, Threads.named("http-closer"));
    executor.setKeepAliveTime(1, TimeUnit.SECONDS);
    executor.allowCoreThreadTimeOut(true);
    executor.setRemoveOnCancelPolicy(true);
    return executor;
  }
}
