package io.ladle.pipeline.read;

import static java.util.stream.Collectors.toList;

import io.ladle.formats.BadRecord;
import io.ladle.pipeline.Row;
import io.ladle.pipeline.fetch.Fetcher;
import io.ladle.pipeline.urls.UrlRows;
import io.ladle.pipeline.urls.UrlSettings;
import io.ladle.settings.Config;
import io.ladle.settings.Item;
import io.ladle.settings.LadleException;
import io.ladle.storage.Entry;
import io.ladle.storage.Stores;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files at a list of URLs. */
final class UrlListing implements Listing {
  private final UrlSettings settings;
  private final Config config;
  private final Stores stores;
  private final Fetcher fetcher;
  private final UrlRows urls;

  UrlListing(UrlSettings settings, Config config, Stores stores, Fetcher fetcher)
      throws IOException {
    this.settings = settings;
    this.config = config;
    this.stores = stores;
    this.fetcher = fetcher;
    this.urls = new UrlRows(settings, config, stores);
  }

  @Override
  public Optional<Item> fromRows() {
    return urls.takesIncomingRows() ? Optional.of(settings.source) : Optional.empty();
  }

  @Override
  public boolean hasOwnFiles() {
    return !urls.takesIncomingRows();
  }

  @Override
  public List<?> sources() {
    return Stream.of(settings.dataSource, settings.urls, settings.listDataSource, settings.listFile)
        .map(config::find)
        .collect(toList());
  }

  @Override
  public Cursor ownFiles() throws IOException {
    UrlRows list = new UrlRows(settings, config, stores);
    Iterator<Row> rows;
    try {
      rows = list.ownRows(fetcher).rows();
    } catch (IOException | RuntimeException failure) {
      list.close();
      throw failure;
    }
    return new Cursor() {
      private long number;

      @Override
      public @Nullable Listed next() {
        while (rows.hasNext()) {
          Listed listed = request(list, rows.next(), "The list of URLs", ++number);
          if (isWanted(listed)) {
            return listed;
          }
        }
        return null;
      }

      @Override
      public void close() throws IOException {
        list.close();
      }
    };
  }

  @Override
  public Cursor filesOf(Row row, long number) {
    Listed listed = request(urls, row, "The incoming rows", number);
    return isWanted(listed) ? listed.alone() : () -> null;
  }

  private boolean isWanted(Listed listed) {
    return listed.fault() != null || !fetcher.isSumFile(listed.file());
  }

  private static Listed request(UrlRows from, Row row, String place, long number) {
    try {
      return Listed.file(row, from.request(row).file());
    } catch (LadleException unusable) {
      // The row's text is left out, since a URL may hold a secret.
      return Listed.faulty(
          row, new BadRecord(place, number, "", "", LadleException.describe(unusable)));
    }
  }

  @Override
  public Entry adopt(Listed listed) {
    return urls.request(listed.origin).file().withStatusOf(listed.file());
  }

  @Override
  public void close() throws IOException {
    urls.close();
  }
}
