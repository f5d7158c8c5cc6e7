package io.ladle.steps;

import io.ladle.pipeline.read.PathInput;
import io.ladle.settings.Form;
import io.ladle.settings.Setting;

/** The step HDFS input. */
public final class HdfsInput extends PathInput {
  public HdfsInput() {
    super(
        new Form("LadleHdfsInput", "HDFS input", "Reads rows from files in HDFS"),
        Setting.dataSource("datasource", "Data source", "hdfs")
            .help(
                "The cluster and the user. Without one, write hdfs://host:port/path; a bare path is then a local one."),
        "Files, directories or Hadoop globs, a line each or joined by |. Directories are read recursively. Dot files and bookkeeping files such as _SUCCESS are skipped.");
  }
}
