package io.ladle.formats.read;

import io.ladle.settings.Config;
import java.nio.charset.Charset;
import java.time.ZoneId;

/** The reading settings of one run. Immutable. */
public final class ReadOptions {
  private final Config config;
  private final Format format;
  private final long startRow;
  private final long endRow;

  /** Options from a form that holds all of {@link ReadSettings}. */
  public ReadOptions(Config config) {
    this.config = config;
    this.format = config.get(ReadSettings.FORMAT);
    this.startRow = config.get(ReadSettings.START_ROW);
    this.endRow = config.find(ReadSettings.END_ROW).orElse(Long.MAX_VALUE);
  }

  /** For the settings that are one format's own. Look them up once a file, not once a row. */
  public Config config() {
    return config;
  }

  public Format format() {
    return format;
  }

  /** The first row to read in a file or sheet, from 1. It is the header, if there is one. */
  public long startRow() {
    return startRow;
  }

  /** The last row to read in a file or sheet, or {@link Long#MAX_VALUE}. */
  public long endRow() {
    return endRow;
  }

  public boolean hasHeader() {
    return config.get(ReadSettings.HEADER);
  }

  /** Returns the time zone of the local date-times in the data. */
  public ZoneId getTimeZone() {
    return FieldSettings.getDataTimeZone(config);
  }

  public Charset encoding() {
    return config.get(ReadSettings.ENCODING);
  }

  /** Returns whether a field outputs each file's size, modification time or version. */
  public boolean needsFileStatus() {
    return config.find(FieldSettings.SIZE_FIELD).isPresent()
        || config.find(FieldSettings.MODIFIED_FIELD).isPresent()
        || config.find(FieldSettings.VERSION_FIELD).isPresent();
  }

  /** Whether the result depends on the number that each record has in its file. */
  public boolean needsRowNumbers() {
    return startRow > 1
        || endRow < Long.MAX_VALUE
        || config.find(ReadSettings.ROW_NUMBER_FIELD).isPresent();
  }
}
