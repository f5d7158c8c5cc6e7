package io.ladle.steps;

import io.ladle.pipeline.read.PathInput;
import io.ladle.settings.Form;
import io.ladle.settings.Setting;

/** The step OSS input. */
public final class OssInput extends PathInput {
  public OssInput() {
    super(
        new Form("LadleOssInput", "OSS input", "Reads rows from files in OSS, OBS, COS or S3"),
        Setting.dataSource("datasource", "Data source", "oss")
            .help(
                "The endpoint, the keys and the bucket. Without one, a bare path is a local one."),
        "Keys or oss://bucket/key locations, a line each or joined by |. * matches any characters, / too, and ? one. A path that ends in / is a directory. Dot files and bookkeeping files such as _SUCCESS are skipped.");
  }
}
