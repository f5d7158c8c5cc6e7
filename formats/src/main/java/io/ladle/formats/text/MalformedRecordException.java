package io.ladle.formats.text;

import io.ladle.formats.read.ReadSettings;
import io.ladle.settings.LadleException;

/** The end of a record cannot be found, so the records after it cannot be read either. */
final class MalformedRecordException extends LadleException {
  private MalformedRecordException(String message) {
    super(message);
  }

  static MalformedRecordException forUnclosedQuote(long line, boolean hasUnsetEscape) {
    return new MalformedRecordException(
        "the quote that opens on line "
            + line
            + " is never closed"
            + (hasUnsetEscape
                ? getEscapeAdvice()
                : "; if quotes are plain text in this file, set "
                    + ReadSettings.FORMAT
                    + " to text"));
  }

  static MalformedRecordException forOversizedQuote(
      long line, int maxSize, boolean hasUnsetEscape) {
    return new MalformedRecordException(
        "the quote that opens on line "
            + line
            + " is not closed within "
            + maxSize
            + " bytes"
            + (hasUnsetEscape
                ? getEscapeAdvice()
                : "; check " + ReadSettings.QUOTE + " or raise " + ReadSettings.MAX_RECORD_SIZE));
  }

  static MalformedRecordException forOversizedRecord(long line, int maxSize) {
    return new MalformedRecordException(
        "the record on line "
            + line
            + " is longer than "
            + maxSize
            + " bytes; check "
            + ReadSettings.ROW_DELIMITER
            + " or raise "
            + ReadSettings.MAX_RECORD_SIZE);
  }

  static String getEscapeAdvice() {
    return "; if the file escapes characters with a backslash, set "
        + ReadSettings.ESCAPE
        + " to \\";
  }
}
