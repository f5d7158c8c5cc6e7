package io.ladle.formats.text;

import static java.util.stream.Collectors.toList;

import io.ladle.formats.read.RowOutput;
import io.ladle.settings.LadleException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Recognizes the headers that concatenation leaves among the data records of a file. */
final class RepeatedHeader {
  private final byte[] bytes;
  private final List<String> names;
  private final long line;

  RepeatedHeader(Tokenizer header) {
    bytes = header.peek(header.getLength());
    names = header.values();
    line = header.line();
  }

  /** Whether the record equals the header. A single value may do so by coincidence. */
  boolean isExactCopy(Tokenizer record) {
    return record.matches(bytes) && names.size() > 1;
  }

  String describeCopy() {
    return "the record repeats the header of line "
        + line
        + ", as in concatenated files. Read the original files, or quote a value if this is data";
  }

  /**
   * Whether a record after a file marker has the same column names.
   *
   * @throws LadleException if it is a header with other columns or another order
   */
  boolean isAppendedHeader(Tokenizer record) {
    List<String> expected = normalizeNames(names);
    List<String> actual = normalizeNames(record.values());
    if (actual.equals(expected)) {
      return true;
    }
    Set<String> sharedNames = new HashSet<>(actual);
    sharedNames.retainAll(new HashSet<>(expected));
    sharedNames.remove("");
    if (!sharedNames.isEmpty() && 2 * sharedNames.size() >= expected.size()) {
      throw new LadleException(
          "a byte order mark or Ctrl-Z starts an appended file whose header "
              + actual
              + " differs from the first header "
              + expected
              + ". Read the original files");
    }
    return false;
  }

  static List<String> normalizeNames(List<String> names) {
    return names.stream().map(RowOutput::normalize).collect(toList());
  }
}
