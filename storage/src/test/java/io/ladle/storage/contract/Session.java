package io.ladle.storage.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.settings.Environment;
import io.ladle.storage.Cancellation;
import io.ladle.storage.Content;
import io.ladle.storage.DataSources;
import io.ladle.storage.Entry;
import io.ladle.storage.HiddenFiles;
import io.ladle.storage.ListingFilter;
import io.ladle.storage.Location;
import io.ladle.storage.Retry;
import io.ladle.storage.StoppedException;
import io.ladle.storage.Store;
import io.ladle.storage.Stores;
import io.ladle.storage.Upload;
import io.ladle.storage.Vfs;
import io.ladle.storage.remote.Workers;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** One run's stores, with its folder of data sources, its Stop and its log. */
public final class Session implements AutoCloseable {
  public final Cancellation cancellation = new Cancellation();
  public final List<String> log = new CopyOnWriteArrayList<>();
  public final DataSources dataSources;
  public final Retry retry;
  public final Stores stores;

  public Session(Path folder) {
    this(folder, 1, Duration.ofSeconds(60), null);
  }

  public Session(Path folder, int retries, Duration timeout, Vfs vfs) {
    dataSources =
        new DataSources(
            folder, Environment.of(Map.of(DataSources.FOLDER_VARIABLE, folder.toString())));
    retry = new Retry(retries, timeout, cancellation, (level, line) -> log.add(line));
    stores = new Stores(dataSources, retry, vfs);
  }

  public static byte[] randomBytes(int length) {
    byte[] bytes = new byte[length];
    new SplittableRandom(length).nextBytes(bytes);
    return bytes;
  }

  public Location at(String path, String dataSource) throws IOException {
    return stores.locate(path, dataSource);
  }

  /** What the dialog's Test button does. */
  public String test(String dataSource) throws IOException {
    return stores.connect(dataSources.load(dataSource).type(), dataSource).test();
  }

  public static Upload create(Location file, Upload.Options options) throws IOException {
    return file.store().create(file.path(), options);
  }

  public static void write(Location file, byte[] content, Upload.Options options)
      throws IOException {
    try (Upload upload = create(file, options)) {
      upload.out().write(content);
      upload.commit();
    }
  }

  public static void write(Location file, String text) throws IOException {
    write(file, text.getBytes(UTF_8), Upload.Options.REPLACE);
  }

  public static Optional<Entry> stat(Location file) throws IOException {
    return file.store().stat(file.path());
  }

  public static byte[] read(Entry file, long offset, long length) throws IOException {
    try (Content content = file.store().open(file, offset, length)) {
      return content.readAllBytes();
    }
  }

  public static byte[] read(Location file) throws IOException {
    return read(stat(file).orElseThrow(), 0, Store.TO_END);
  }

  /** The relative paths of a listing. */
  public static List<String> list(Location pattern, boolean includeHidden) throws IOException {
    ListingFilter filter =
        includeHidden ? ListingFilter.ALL : ListingFilter.of(HiddenFiles.SKIP, "");
    try (Stream<Entry> files = pattern.store().list(pattern.path(), filter)) {
      return files.map(Entry::relativePath).toList();
    }
  }

  /** Presses Stop once the condition holds, and expects that alone to end the blocked work. */
  public void assertStopEnds(BooleanSupplier blocked, Workers.Action work) throws Exception {
    CompletableFuture<Throwable> outcome = new CompletableFuture<>();
    new Thread(() -> outcome.complete(org.assertj.core.api.Assertions.catchThrowable(work::run)))
        .start();
    await(() -> blocked.getAsBoolean() || outcome.isDone());
    cancellation.cancel();
    assertThat(outcome.get(2, TimeUnit.SECONDS)).isInstanceOf(StoppedException.class);
  }

  public static void await(BooleanSupplier condition) throws InterruptedException {
    for (int waits = 0; waits < 1000 && !condition.getAsBoolean(); waits++) {
      Thread.sleep(20);
    }
    assertThat(condition.getAsBoolean()).isTrue();
  }

  @Override
  public void close() {
    stores.close();
  }
}
