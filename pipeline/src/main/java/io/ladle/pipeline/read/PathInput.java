package io.ladle.pipeline.read;

import io.ladle.pipeline.fetch.Fetcher;
import io.ladle.settings.Config;
import io.ladle.settings.Editor;
import io.ladle.settings.Form;
import io.ladle.settings.Problem;
import io.ladle.settings.Setting;
import io.ladle.storage.ListingFilter;
import io.ladle.storage.Stores;
import java.util.List;
import java.util.Optional;

/** An input step that finds its files by paths and patterns. */
public abstract class PathInput extends FileInput {
  static final Setting<String> PATH_FIELD =
      Setting.text("path_field", "Path field")
          .editor(Editor.FIELD)
          .help(
              "Takes a path or pattern from this field of each incoming row. The path above then only serves Get fields and Preview.");
  private static final Setting<Integer> PARALLEL =
      Setting.integer("parallel", "Parallel requests", 1, 32)
          .byDefault("32")
          .allowBlankVariables()
          .help(
              "How many files each copy opens ahead at once. Rows still come in the order of the files.");

  final Setting<String> dataSource;
  final Setting<List<String>> path;
  private final Form form;

  /**
   * @param named a form with the step's id, title and description
   * @param dataSource the setting that names a data source
   * @param pathHelp says how the store matches patterns
   */
  protected PathInput(Form named, Setting<String> dataSource, String pathHelp) {
    this.dataSource = dataSource;
    this.path = Setting.paths("path", "Paths", dataSource).help(pathHelp);
    Setting<List<String>> paths = path;
    this.form =
        complete(
            named
                .tab("Files", dataSource, paths, PATH_FIELD)
                .check(config ->
                    config.find(paths).orElse(List.of()).isEmpty()
                            && config.find(PATH_FIELD).isEmpty()
                        ? Optional.of(new Problem(paths, "must be set"))
                        : Optional.empty()),
            List.of(PARALLEL));
  }

  @Override
  public Form form() {
    return form;
  }

  @Override
  public ListingFilter getListingFilter(Config config) {
    return ListingFilter.of(config.get(HIDDEN_FILES), "Set " + HIDDEN_FILES + " to read or skip");
  }

  @Override
  Listing listing(Config config, Stores stores, Fetcher fetcher) {
    return new PathListing(this, config, stores, fetcher);
  }

  @Override
  int parallel(Config config) {
    return config.get(PARALLEL);
  }
}
