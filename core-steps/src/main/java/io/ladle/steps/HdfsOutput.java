package io.ladle.steps;

import io.ladle.formats.Column;
import io.ladle.pipeline.Copy;
import io.ladle.pipeline.Hops;
import io.ladle.pipeline.Run;
import io.ladle.pipeline.Step;
import io.ladle.pipeline.write.BackgroundWriter;
import io.ladle.pipeline.write.Delivery;
import io.ladle.pipeline.write.PartWriter;
import io.ladle.pipeline.write.WriteSettings;
import io.ladle.settings.Config;
import io.ladle.settings.Form;
import io.ladle.settings.LadleException;
import io.ladle.settings.Setting;
import io.ladle.settings.TimeMacros;
import io.ladle.storage.Stores;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The step that streams its rows into HDFS, or any other writable store, and passes them on. */
public final class HdfsOutput implements Step {
  private static final Setting<Integer> RETRIES =
      Setting.integer("retries", "Retries", 0, 1000)
          .byDefault("3")
          .allowBlankVariables()
          .help("Tries after the first, for a request that might succeed later.");
  private static final Setting<Integer> TIMEOUT =
      Setting.integer("timeout", "Timeout (s)", 1, 86_400)
          .byDefault("60")
          .allowBlankVariables()
          .help("Seconds without progress before a try is given up.");

  private static final Form FORM =
      WriteSettings.addTo(
              new Form(
                  "LadleHdfsOutput",
                  "HDFS output",
                  "Writes rows to HDFS or an object store as CSV or Parquet, compressed and encrypted"),
              WriteSettings.FORMAT)
          .tab("Advanced", WriteSettings.TEMP_FILE, RETRIES, TIMEOUT)
          .tab("Advanced", TimeMacros.SETTINGS);

  @Override
  public Form form() {
    return FORM;
  }

  @Override
  public List<Column> columns(Config config) {
    return List.of();
  }

  @Override
  public boolean rejectsRecords() {
    return false;
  }

  @Override
  public void run(Config config, Run run, Hops hops, Copy copy) throws IOException {
    if (copy.isClustered()) {
      WriteSettings.checkClustered(config);
    }
    if (!hops.hasInput()) {
      throw new LadleException("HDFS output needs an incoming hop");
    }
    // The target is left alone if the transformation fails before its first row.
    @Nullable Object[] row = hops.read();
    List<Column> columns = hops.inputColumns();
    Delivery delivery = copy.shared(Delivery.class, () -> deliveredAtEnd(copy));
    Stores stores = run.openStores(config.get(RETRIES), Duration.ofSeconds(config.get(TIMEOUT)));
    PartWriter parts =
        delivery.open(config, stores, columns, copy.index(), copy.count(), copy.isClustered());
    try (BackgroundWriter writer = new BackgroundWriter(parts, columns)) {
      for (; row != null; row = hops.read()) {
        writer.write(row);
        hops.write(row);
      }
      writer.finish().forEach(hops::addResultFile);
    }
  }

  /** The end of the input proves nothing: a step that fails ends its hop too. */
  private static Delivery deliveredAtEnd(Copy copy) {
    Delivery delivery = new Delivery();
    copy.atEnd(
        new Copy.Ending() {
          @Override
          public void run(boolean everythingSucceeded) throws IOException {
            if (everythingSucceeded) {
              delivery.publish(false);
            }
          }

          @Override
          public void runAfterSafeStop() throws IOException {
            delivery.publish(true);
          }

          @Override
          public void conclude(boolean everythingSucceeded) throws IOException {
            try (delivery) {
              if (everythingSucceeded) {
                delivery.writeMarker();
              }
            }
          }
        });
    return delivery;
  }
}
