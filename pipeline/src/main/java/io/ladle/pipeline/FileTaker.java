package io.ladle.pipeline;

import io.ladle.pipeline.fetch.FetchSettings;
import io.ladle.pipeline.fetch.Fetcher;
import io.ladle.settings.Config;
import io.ladle.settings.Setting;
import io.ladle.settings.Values;
import io.ladle.storage.Entry;
import io.ladle.storage.HiddenFiles;
import io.ladle.storage.ListingFilter;
import io.ladle.storage.Location;
import io.ladle.storage.Stores;
import java.io.IOException;
import java.util.stream.Stream;

/** A component that finds files by paths and patterns, with what its dialog needs to show them. */
public interface FileTaker extends Component {
  FetchSettings fetchSettings();

  /** The files at a pattern that a run would take. The values may be incomplete. */
  default Stream<Entry> filesAt(Location pattern, Values values, Run run, Stores stores)
      throws IOException {
    Fetcher fetcher = listingFetcher(values, run, stores);
    return pattern
        .store()
        .list(pattern.path(), getListingFilter(form().draft(values, run.environment())))
        .filter(file -> !fetcher.isSumFile(file));
  }

  /** Returns the filter that a run applies to hidden files. */
  default ListingFilter getListingFilter(Config config) {
    return ListingFilter.of(HiddenFiles.FAIL, "Rename or remove it, or name it explicitly");
  }

  /** Knows only which files are MD5 files, so that a key that is not set yet is no obstacle. */
  default Fetcher listingFetcher(Values values, Run run, Stores stores) {
    Setting<String> extension = fetchSettings().md5Extension;
    Values sums = Values.EMPTY.with(extension, values.text(extension));
    return new Fetcher(fetchSettings(), form().draft(sums, run.environment()), stores.retry());
  }
}
