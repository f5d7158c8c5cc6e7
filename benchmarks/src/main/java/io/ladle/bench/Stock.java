package io.ladle.bench;

import static io.ladle.launcher.Flow.tags;
import static io.ladle.launcher.Flow.wrap;

import io.ladle.bench.data.Codec;
import io.ladle.bench.data.Table;
import io.ladle.launcher.Flow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** PDI's own steps and entries, set as Spoon sets them, but with every value converted. */
final class Stock {
  static final String CSV_INPUT = "CSV input";
  static final String TEXT_FILE_INPUT = "Text file input";
  static final String TEXT_FILE_OUTPUT = "Text file output";

  private static final Map<String, String> TYPES =
      Map.of("Long", "Integer", "Double", "Number", "Decimal", "BigNumber");
  private static final Map<String, String> NUMBER_MASKS =
      Map.of("Long", "#", "Double", "#.#", "Decimal", "#.#");

  private Stock() {}

  static Flow csvInput(Path file, Table table, int copies) {
    String settings =
        tags("filename", file.toString(), "buffer_size", "50000", "lazy_conversion", "N")
            + tags("parallel", copies > 1 ? "Y" : "N")
            + tags("newline_possible", table.hasLineBreaks() ? "Y" : "N");
    return Flow.transformation().add("read", "CsvInput", settings + layout(table)).copies(copies);
  }

  /** Reads a file, or all files of a folder. */
  static Flow textFileInput(Path path, Table table, Codec codec) {
    String file =
        tags("name", path.toString(), "filemask", Files.isDirectory(path) ? ".*" : "")
            + tags("exclude_filemask", "", "file_required", "Y", "include_subfolders", "N")
            + tags("type", "CSV", "compression", compression(codec));
    String settings = tags("nr_headerlines", "1", "format", "mixed", "noempty", "Y", "limit", "0");
    return Flow.transformation()
        .add("read", "TextFileInput", settings + wrap("file", file) + layout(table));
  }

  private static String layout(Table table) {
    StringBuilder fields = new StringBuilder();
    for (Table.Field field : table.fields()) {
      fields.append(
          wrap(
              "field",
              tags("name", field.name(), "type", TYPES.getOrDefault(field.type(), field.type()))
                  + tags("format", NUMBER_MASKS.getOrDefault(field.type(), field.mask()))
                  + tags("decimal", ".", "length", "-1", "precision", "-1", "position", "-1")));
    }
    return tags("separator", ",", "enclosure", "\"", "header", "Y")
        + tags("encoding", table.charset().name())
        + wrap("fields", fields.toString());
  }

  static Flow textFileOutput(Flow rows, Path folder, Codec codec) {
    String settings =
        tags("separator", ",", "enclosure", "\"", "header", "N", "format", "UNIX")
            + tags("compression", compression(codec), "encoding", "UTF-8")
            + wrap("file", tags("name", folder.resolve("part").toString(), "extention", "csv"));
    return rows.add("write", "TextFileOutput", settings);
  }

  private static String compression(Codec codec) {
    return codec == Codec.GZIP ? "GZip" : "None";
  }

  /** The start of the usual recipe: a job whose result rows are those of a list. */
  static Flow withResultRows(Lab lab, Path list, List<String> columns) throws IOException {
    String fields =
        wrap(
            "field",
            columns.stream()
                .map(name -> tags("name", name, "type", "String"))
                .toArray(String[]::new));
    String settings =
        tags("filename", list.toString(), "separator", ",", "buffer_size", "50000")
            + wrap("fields", fields);
    Flow rows =
        Flow.transformation().add("list", "CsvInput", settings).add("copy", "RowsToResult", "");
    return Flow.job().addSubFlow("rows", lab.write(rows), "");
  }

  /** Runs the sub-job for every row, with the parameters URL and FILENAME. */
  static Flow forEachRow(Lab lab, Flow job, Flow subJob) throws IOException {
    Path file = lab.write(subJob.parameter("URL", "", "").parameter("FILENAME", "", ""));
    String parameters =
        wrap(
            "parameter",
            tags("name", "URL", "stream_name", "URL"),
            tags("name", "FILENAME", "stream_name", "FILENAME"));
    return job.addSubFlow("each", file, tags("exec_per_row", "Y") + wrap("parameters", parameters));
  }

  /** The HTTP entry, once for each result row. It needs an upload column, even an empty one. */
  static Flow httpForEachRow(Flow job) {
    return job.add(
        "fetch",
        "HTTP",
        tags("run_every_row", "Y", "url_fieldname", "URL")
            + tags("upload_fieldname", "UPLOAD", "dest_fieldname", "DESTINATION"));
  }

  /** Spoon adds result files by default. Kettle copies them all for each run of a sub-job. */
  static Flow http(String url, String target, boolean resultFiles) {
    String settings = tags("url", url, "targetfilename", target);
    return Flow.job()
        .add("fetch", "HTTP", settings + tags("addfilenameresult", resultFiles ? "Y" : "N"));
  }
}
