package io.ladle.storage.http;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ScheduledFuture;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.core5.io.CloseMode;
import org.jspecify.annotations.Nullable;

/**
 * A pool of connections that outlives its last user by a moment, so that a sub-job run for every
 * row pays for one connection and one TLS handshake, not one for each row.
 */
final class SharedClient {
  private static final Duration LINGER = Duration.ofSeconds(3);
  private static final Map<List<Object>, SharedClient> OPEN = new HashMap<>();

  private final List<Object> key;
  private final CloseableHttpClient client;
  private int users;
  private @Nullable ScheduledFuture<?> closing;

  private SharedClient(List<Object> key, CloseableHttpClient client) {
    this.key = key;
    this.client = client;
  }

  static SharedClient acquire(ClientSettings settings) throws IOException {
    List<Object> key = settings.key();
    synchronized (OPEN) {
      SharedClient shared = OPEN.get(key);
      if (shared == null) {
        shared = new SharedClient(key, settings.build());
        OPEN.put(key, shared);
      }
      if (shared.closing != null) {
        shared.closing.cancel(false);
      }
      shared.users++;
      return shared;
    }
  }

  CloseableHttpClient client() {
    return client;
  }

  void release() {
    synchronized (OPEN) {
      if (--users == 0) {
        closing = HttpTimer.scheduleTask(this::closeIfUnused, LINGER);
      }
    }
  }

  private void closeIfUnused() {
    synchronized (OPEN) {
      if (users == 0 && OPEN.remove(key, this)) {
        client.close(CloseMode.IMMEDIATE);
      }
    }
  }
}
