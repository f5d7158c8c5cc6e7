package io.ladle.pipeline;

import io.ladle.settings.Config;
import io.ladle.settings.Setting;
import java.io.IOException;
import java.util.Optional;

/** A job entry. */
public interface Task extends Component {
  /** Does the work. The host logs whatever this throws, and takes the failure hop. */
  Outcome run(Config config, Run run, Previous previous) throws IOException;

  /** Returns the setting that names an earlier job entry, for the dialog to propose one. */
  default Optional<Setting<String>> getSourceEntrySetting() {
    return Optional.empty();
  }
}
