package io.ladle.pipeline.write;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.settings.Config;
import io.ladle.settings.Environment;
import io.ladle.settings.Form;
import io.ladle.settings.Values;
import io.ladle.storage.Cancellation;
import io.ladle.storage.Entry;
import io.ladle.storage.Location;
import io.ladle.storage.Log;
import io.ladle.storage.Retry;
import io.ladle.storage.Store;
import io.ladle.storage.local.LocalStore;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PartLockTest {
  @Test
  void acquireReturnsPartCommittedDuringItsListing(@TempDir Path directory) throws Exception {
    Location local = LocalStore.locate(directory.toString());
    Path otherJobsPart = directory.resolve("part-00000-00060.csv");
    // The listing misses both the last part and the lock of a job that finishes while it runs.
    InvocationHandler finishOtherJob =
        (proxy, method, arguments) -> {
          Object result = method.invoke(local.store(), arguments);
          if (method.getName().equals("children")) {
            Files.writeString(otherJobsPart, "b\n");
          }
          return result;
        };
    Store store =
        (Store)
            Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Store.class}, finishOtherJob);
    Config config =
        WriteSettings.addTo(new Form("LadleTest", "Test", "Test"), WriteSettings.FORMAT)
            .tab("Advanced", WriteSettings.TEMP_FILE)
            .resolve(
                Values.of("directory", directory.toString(), "on_duplicate", "replace"),
                Environment.of(Map.of()));
    Retry retry = new Retry(0, Duration.ofSeconds(10), new Cancellation(), Log.NONE);
    Target target = new Target(config, new Location(store, local.path()), retry);

    List<Entry> files = new PartLock(target, "part").acquire("part"::equals);

    assertThat(files).map(Entry::name).contains(otherJobsPart.getFileName().toString());
  }
}
