package io.ladle.formats.text;

import static java.util.stream.Collectors.toList;

import io.ladle.formats.read.GridSample;
import java.util.List;

/** Decides whether the lines of a sample that start with {@code #} are comments. */
final class CommentDetector {
  static final String PREFIX = "#";

  private CommentDetector() {}

  static boolean hasPrefix(List<String> row) {
    return !row.isEmpty() && row.get(0).startsWith(PREFIX);
  }

  /**
   * False if any such line may be data, as {@code #ff0000,red}, or the header, as {@code #,name}.
   */
  static boolean hasComments(TextSample sample) {
    List<List<String>> rows =
        sample.getRows().stream().filter(row -> !TextSample.isBlank(row)).collect(toList());
    List<List<String>> data = sample.getDataRows();
    if (data.size() == rows.size()) {
      return false;
    }
    int width = sample.getModalWidth();
    int dataStart = rows.indexOf(data.get(0));
    boolean hasOwnHeader = GridSample.startsWithHeader(data);
    for (int i = 0; i < rows.size(); i++) {
      List<String> row = rows.get(i);
      if (hasPrefix(row) && row.size() == width) {
        boolean mayBeHeader = i == dataStart - 1 && !hasOwnHeader;
        if (mayBeHeader || !row.get(0).startsWith(PREFIX + " ")) {
          return false;
        }
      }
    }
    return true;
  }
}
