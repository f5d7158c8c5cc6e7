package io.ladle.bench.data;

import io.ladle.fixtures.hdfs.TestHdfs;
import io.ladle.fixtures.s3.TestS3;
import java.io.BufferedInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The folder that a contender has written, in any store. Hidden files are part of it. */
public final class Output {
  /** A step that may fail as a store does. */
  public interface Step<A, B> {
    B apply(A from) throws IOException;
  }

  private final String prefix;
  private final Step<String, List<String>> list;
  private final Step<String, InputStream> open;

  private Output(String prefix, Step<String, List<String>> list, Step<String, InputStream> open) {
    this.prefix = prefix;
    this.list = list;
    this.open = open;
  }

  public static Output local(Path folder) {
    return new Output(
        folder + File.separator,
        top -> Cache.files(folder).stream().map(Path::toString).toList(),
        path -> Files.newInputStream(Path.of(path)));
  }

  public static Output hdfs(TestHdfs hdfs, String folder) {
    return new Output(folder + "/", hdfs::list, hdfs::open);
  }

  public static Output s3(TestS3 s3, String prefix) {
    return new Output(prefix, s3::list, s3::open);
  }

  /** The same files without their extension, read through a decoder. */
  public Output decoded(String extension, Step<InputStream, InputStream> decoder) {
    return new Output(
        prefix,
        top ->
            list.apply(top).stream()
                .map(path -> path.replaceFirst(Pattern.quote(extension) + "$", ""))
                .toList(),
        path -> decoder.apply(new BufferedInputStream(open.apply(path + extension), 1 << 16)));
  }

  public List<String> names() throws IOException {
    return list.apply(prefix).stream().map(path -> path.substring(prefix.length())).toList();
  }

  public InputStream open(String name) throws IOException {
    return open.apply(prefix + name);
  }
}
