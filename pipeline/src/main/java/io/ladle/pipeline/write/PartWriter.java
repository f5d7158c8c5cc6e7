package io.ladle.pipeline.write;

import io.ladle.formats.Column;
import io.ladle.formats.write.RowFormat;
import io.ladle.formats.write.RowWriter;
import io.ladle.settings.Config;
import io.ladle.settings.LadleException;
import io.ladle.storage.Upload;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one copy's rows into parts, which stay unseen. For one thread at a time. */
public final class PartWriter {
  private final Target target;
  private final PartSet set;
  private final PartNames names;
  private final List<Column> columns;
  private final int copy;
  private final RowFormat format;
  private final long splitSize;
  private final boolean skipsRows;
  private final List<String> files = new ArrayList<>();
  private @Nullable Part part;
  private long rowCount;
  private volatile boolean finished;

  /** The file being written. */
  private final class Part {
    final Upload upload;
    final OutputStream sealed;
    final RowWriter rows;

    Part(String name) throws IOException {
      upload = set.create(name);
      sealed = target.encrypt(upload.out());
      rows = format.open(columns, sealed);
    }

    void finish() throws IOException {
      rows.finish();
      sealed.close();
      upload.finish();
    }
  }

  PartWriter(
      Config config, Target target, PartSet set, PartNames names, List<Column> columns, int copy) {
    this.target = target;
    this.set = set;
    this.names = names;
    this.columns = columns;
    this.copy = copy;
    this.skipsRows = !set.getRetainedParts().isEmpty();
    this.format = WriteSettings.rowFormat(config);
    this.splitSize = config.find(WriteSettings.SPLIT_SIZE).orElse(Long.MAX_VALUE);
  }

  public void write(@Nullable Object[] row) throws IOException {
    if (skipsRows) {
      return;
    }
    if (columns.isEmpty()) {
      throw new LadleException("The rows have no fields to write");
    }
    Part current = part == null ? startPart() : part;
    rowCount++;
    try {
      current.rows.write(row);
    } catch (LadleException unwritable) {
      target.checkNotStopped();
      throw new LadleException(
          String.format(
              "Cannot write row %s to %s: %s",
              rowCount, files.get(files.size() - 1), unwritable.getMessage()),
          unwritable);
    }
    if (current.rows.size() >= splitSize) {
      finishPart();
    }
  }

  /** Ends the last part, and returns where the parts will be, or the skipped ones are. */
  public List<String> finish() throws IOException {
    if (skipsRows) {
      finished = true;
      return set.getRetainedParts();
    }
    // A table without rows is still a table, with a header or a schema.
    if (files.isEmpty() && copy == 0 && !columns.isEmpty()) {
      startPart();
    }
    finishPart();
    finished = true;
    return List.copyOf(files);
  }

  /** Returns the number of parts that this copy has written. */
  public int getPartCount() {
    return files.size();
  }

  boolean isFinished() {
    return finished;
  }

  private Part startPart() throws IOException {
    String name = names.name(copy, files.size(), format.extension() + target.encryptedExtension());
    files.add(target.locate(name).toString());
    part = new Part(name);
    return part;
  }

  private void finishPart() throws IOException {
    if (part != null) {
      part.finish();
      part = null;
    }
  }
}
