package io.ladle.pipeline.urls;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.formats.Column;
import io.ladle.pipeline.Row;
import io.ladle.pipeline.fetch.Fetcher;
import io.ladle.settings.Config;
import io.ladle.storage.Content;
import io.ladle.storage.Entry;
import io.ladle.storage.HiddenFiles;
import io.ladle.storage.ListingFilter;
import io.ladle.storage.Location;
import io.ladle.storage.Retry;
import io.ladle.storage.Spool;
import io.ladle.storage.Store;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of all list files. They are parsed into a spool first: a faulty list then fails before
 * any download, no connection has to last as long as the run, and a million rows take no memory.
 */
final class ListFiles implements Closeable {
  private final ListParser parser;
  private final ListingFilter listingFilter;
  private final List<List<Column>> layouts = new ArrayList<>();
  private @Nullable Spool spool;
  private long count;

  ListFiles(UrlSettings settings, Config config) {
    this.parser = new ListParser(settings, config);
    this.listingFilter =
        ListingFilter.of(
            HiddenFiles.FAIL, "Rename or remove it, or name it explicitly in " + settings.listFile);
  }

  UrlRows.Counted fetch(Location pattern, Fetcher fetcher) throws IOException {
    spool = Spool.filledBy(out -> parseAll(pattern, fetcher, new DataOutputStream(out)));
    DataInputStream in = new DataInputStream(new BufferedInputStream(spool.open()));
    return new UrlRows.Counted(Stream.generate(() -> read(in)).limit(count).iterator(), count);
  }

  private void parseAll(Location pattern, Fetcher fetcher, DataOutputStream out)
      throws IOException {
    Retry retry = fetcher.retry();
    boolean found = false;
    try (Stream<Entry> files =
        retry.call(() -> pattern.store().list(pattern.path(), listingFilter))) {
      for (Iterator<Entry> each = files.filter(file -> !fetcher.isSumFile(file)).iterator();
          each.hasNext(); ) {
        Entry file = each.next();
        found = true;
        // In any version, since a server may make its list afresh for each request.
        try (Content text = retry.open(file.found(Entry.UNKNOWN_SIZE, null), 0, Store.TO_END)) {
          parser.parse(file, text, (columns, values) -> write(columns, values, out));
        }
      }
    }
    if (!found) {
      fetcher.missing("There is no list file at " + pattern);
    }
  }

  private void write(List<Column> columns, List<String> values, DataOutputStream out)
      throws IOException {
    if (layouts.isEmpty() || !layouts.get(layouts.size() - 1).equals(columns)) {
      layouts.add(columns);
    }
    out.writeInt(layouts.size() - 1);
    for (String value : values) {
      byte[] bytes = value.getBytes(UTF_8);
      out.writeInt(bytes.length);
      out.write(bytes);
    }
    count++;
  }

  private Row read(DataInputStream in) {
    try {
      List<Column> columns = layouts.get(in.readInt());
      Object[] values = new Object[columns.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = new String(in.readNBytes(in.readInt()), UTF_8);
      }
      return new Row(columns, values);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Override
  public void close() throws IOException {
    if (spool != null) {
      spool.close();
    }
  }
}
