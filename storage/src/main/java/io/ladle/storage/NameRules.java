package io.ladle.storage;

import io.ladle.settings.LadleException;
import io.ladle.storage.http.Url;
import io.ladle.storage.http.UrlRedaction;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Which relative paths are safe to write under a folder, and which of them are the same file. */
public enum NameRules {
  /** Linux, HDFS and object stores. */
  CASE_SENSITIVE,
  /** macOS. */
  CASE_BLIND,
  WINDOWS;

  private static final Pattern ABSOLUTE = Pattern.compile("/|[a-zA-Z]:");
  private static final Pattern CONTROL = Pattern.compile("\\p{Cntrl}");
  private static final Pattern NOT_ON_WINDOWS =
      Pattern.compile(
          "(?i)[<>:\"|?*]|[. ]$|^(CON|PRN|AUX|NUL|CONIN\\$|CONOUT\\$|(COM|LPT)[0-9¹²³]) *(\\.|$)");

  /** The rules of this machine's own files. */
  public static NameRules local() {
    String system = System.getProperty("os.name", "");
    return system.startsWith("Windows")
        ? WINDOWS
        : system.startsWith("Mac") ? CASE_BLIND : CASE_SENSITIVE;
  }

  /**
   * A name from a row, a URL or an archive, with {@code /} between its folders.
   *
   * @throws LadleException if it could land outside the folder, or would not keep its name there
   */
  public String safePath(String name) {
    // A backslash separates folders on Windows, and a job must mean the same everywhere.
    String path = name.replace('\\', '/');
    if (CONTROL.matcher(path).find()) {
      throw refused(name, "it holds a control character");
    }
    if (ABSOLUTE.matcher(path).lookingAt()) {
      throw refused(name, "it is absolute, and would land outside the target folder");
    }
    StringJoiner safe = new StringJoiner("/");
    String last = "";
    for (String segment : path.split("/", -1)) {
      last = segment;
      if (segment.equals("..")) {
        throw refused(name, "\"..\" could lead outside the target folder");
      }
      if (!segment.isEmpty() && !segment.equals(".")) {
        if (this == WINDOWS && NOT_ON_WINDOWS.matcher(segment).find()) {
          throw refused(name, "Windows reserves that name, or a character of it");
        }
        safe.add(segment);
      }
    }
    if (last.isEmpty() || last.equals(".") || TemporaryName.isTemporary(last)) {
      throw refused(
          name,
          last.length() > 1
              ? "it is named like one of Ladle's temporary files"
              : "it names no file");
    }
    return safe.toString();
  }

  /** Equal for two paths that name one file. */
  public String identity(String path) {
    if (this == CASE_SENSITIVE) {
      return path;
    }
    return (this == CASE_BLIND
            ? java.text.Normalizer.normalize(path, java.text.Normalizer.Form.NFC)
            : path)
        .toLowerCase(Locale.ROOT);
  }

  private static LadleException refused(String name, String why) {
    String redacted = name.contains("://") ? Url.mask(name) : UrlRedaction.redactParameters(name);
    return new LadleException(
        "The file name \"" + CONTROL.matcher(redacted).replaceAll("?") + "\" is refused: " + why);
  }
}
