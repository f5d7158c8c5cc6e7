package io.ladle.launcher;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes a job or a transformation for either host. Each part follows the one added before it.
 *
 * <pre>{@code
 * Flow.transformation()
 *     .ladle("read", "LadleHdfsInput", tags("path", "/in/*.csv", "fields_batch", "${FIELDS}"))
 *     .add("out", "Dummy", "")
 *     .write(engine.family(), folder, "read")
 * }</pre>
 */
public final class Flow {
  private static final String START = "Start";

  private final boolean job;
  private final Map<String, String> parts = new LinkedHashMap<>();
  private final Map<String, Integer> copies = new HashMap<>();
  private final List<String> hops = new ArrayList<>();
  private final List<String[]> errorHops = new ArrayList<>();
  private final StringBuilder parameters = new StringBuilder();
  private final StringBuilder extra = new StringBuilder();
  private @Nullable String last;

  private Flow(boolean job) {
    this.job = job;
  }

  /** A job that has its Start entry. */
  public static Flow job() {
    return job("");
  }

  /** A job whose Start entry has these settings. */
  public static Flow job(String schedule) {
    return new Flow(true).add(START, "SPECIAL", tags("start", "Y") + schedule);
  }

  public static Flow transformation() {
    return new Flow(false);
  }

  /** An element for each name and text in turn. */
  public static String tags(String... namesAndTexts) {
    StringBuilder xml = new StringBuilder();
    for (int i = 0; i < namesAndTexts.length; i += 2) {
      xml.append(
          wrap(namesAndTexts[i], namesAndTexts[i + 1].replace("&", "&amp;").replace("<", "&lt;")));
    }
    return xml.toString();
  }

  /** An element of this name around each piece of XML. */
  public static String wrap(String name, String... contents) {
    return Arrays.stream(contents)
        .map(content -> "<" + name + ">" + content + "</" + name + ">\n")
        .collect(joining());
  }

  /** Adds any of the host's steps or entries, with the XML of its settings. */
  public Flow add(String name, String type, String settings) {
    if (last != null) {
      String unconditional = last.equals(START) ? "Y" : "N";
      hops.add(
          tags("from", last, "to", name, "enabled", "Y")
              + (job ? tags("evaluation", "Y", "unconditional", unconditional) : ""));
    }
    parts.put(name, tags("name", name, "type", type) + settings);
    return after(name);
  }

  /**
   * Adds the host's entry that runs another job or transformation and waits for it.
   *
   * @param file the file to run; its extension selects the type of the entry
   * @param settings further XML of the entry, such as its parameters
   */
  public Flow addSubFlow(String name, Path file, String settings) {
    String common = tags("filename", file.toString(), "wait_until_finished", "Y") + settings;
    return Family.PDI.owns(file)
        ? add(
            name,
            Family.PDI.isJob(file) ? "JOB" : "TRANS",
            tags("specification_method", "filename") + common)
        : add(
            name,
            Family.HOP.isJob(file) ? "WORKFLOW" : "PIPELINE",
            tags("run_configuration", "local") + common);
  }

  /** Adds one of Ladle's components. */
  public Flow ladle(String name, String id, String settings) {
    return add(name, id, wrap("ladle", tags("version", "1") + settings));
  }

  /** The next part follows this one; or nothing, for null. */
  public Flow after(@Nullable String name) {
    last = name;
    return this;
  }

  /** Runs the last step so many times. */
  public Flow copies(int count) {
    copies.put(requireNonNull(last), count);
    return this;
  }

  /** Sends the last step's bad records to a Dummy, with the fields "cause" and "field". */
  public Flow errorHop(String target, String limits) {
    String source = requireNonNull(last);
    errorHops.add(new String[] {source, target, limits});
    return add(target, "Dummy", "").after(source);
  }

  public Flow parameter(String name, String byDefault, String description) {
    parameters.append(
        wrap(
            "parameter",
            tags("name", name, "default_value", byDefault, "description", description)));
    return this;
  }

  /** Adds XML at the top level, such as a connection or notes. */
  public Flow with(String xml) {
    extra.append(xml);
    return this;
  }

  public Path write(Family family, Path folder, String name) throws IOException {
    boolean pdi = family == Family.PDI;
    String head = tags("name", name, "directory", "/") + wrap("parameters", parameters.toString());
    String hopList = wrap("hop", hops.toArray(String[]::new));
    String xml =
        job
            ? wrap(
                pdi ? "job" : "workflow",
                head
                    + extra
                    + wrap(pdi ? "entries" : "actions", parts(pdi ? "entry" : "action"))
                    + wrap("hops", hopList))
            : wrap(
                pdi ? "transformation" : "pipeline",
                wrap("info", head)
                    + extra
                    + wrap("order", hopList)
                    + parts(pdi ? "step" : "transform")
                    + errorHandling(pdi ? "step" : "transform"));
    return Files.writeString(
        Files.createDirectories(folder)
            .resolve(job ? family.job(name) : family.transformation(name)),
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + xml);
  }

  private String parts(String element) {
    StringBuilder xml = new StringBuilder();
    int x = 64;
    for (Map.Entry<String, String> part : parts.entrySet()) {
      String place = tags("xloc", Integer.toString(x), "yloc", "192", "draw", "Y");
      String count = Integer.toString(copies.getOrDefault(part.getKey(), 1));
      xml.append(
          wrap(
              element,
              part.getValue()
                  + (job ? place : tags("copies", count, "distribute", "Y") + wrap("GUI", place))));
      x += 192;
    }
    return xml.toString();
  }

  private String errorHandling(String element) {
    return wrap(
        element + "_error_handling",
        errorHops.stream()
            .map(hop ->
                wrap(
                    "error",
                    tags("source_" + element, hop[0], "target_" + element, hop[1])
                        + tags("is_enabled", "Y")
                        + tags("descriptions_valuename", "cause", "fields_valuename", "field")
                        + hop[2]))
            .collect(joining()));
  }
}
