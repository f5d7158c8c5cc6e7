package io.ladle.formats.text;

import java.util.List;
import java.util.regex.Pattern;

/** Recognizes totals and row counts at the end of a sample. A truncated record is neither. */
final class FooterDetector {
  private static final Pattern TOTAL_LABEL =
      Pattern.compile("(?i)\\s*(?:(?:grand )?totals?|合计|总计)\\s*[:：]?\\s*");
  private static final Pattern SUMMARY_LINE =
      Pattern.compile("(?i)\\b(?:total|rows?|records?|count)\\b|合计|总计");

  private FooterDetector() {}

  /** Returns the number of non-empty rows at the end of the sample that are a footer. */
  static int countFooterRows(TextSample sample) {
    List<List<String>> rows = sample.getDataRows();
    rows.removeIf(row -> row.stream().allMatch(String::isEmpty));
    int width = sample.getModalWidth();
    int dataEnd = rows.size();
    while (dataEnd > 1 && isFooter(rows.get(dataEnd - 1), width)) {
      dataEnd--;
    }
    boolean labelOccursInData =
        rows.subList(0, dataEnd).stream().skip(1).anyMatch(FooterDetector::isTotal);
    return labelOccursInData ? 0 : rows.size() - dataEnd;
  }

  private static boolean isFooter(List<String> row, int width) {
    return width > 1
        && (isTotal(row) || (row.size() == 1 && SUMMARY_LINE.matcher(row.get(0)).find()));
  }

  private static boolean isTotal(List<String> row) {
    return TOTAL_LABEL.matcher(row.get(0)).matches();
  }
}
