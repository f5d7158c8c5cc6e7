package io.ladle.formats.text;

import io.ladle.formats.read.ReadSettings;
import io.ladle.settings.LadleException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The first line {@code sep=;} with which a CSV file declares its delimiter to Excel. */
final class SepDirective {
  private static final Pattern SYNTAX = Pattern.compile("(?i)sep=([\\p{Punct}\\t&&[^\"]])");
  private static final int MAX_LENGTH = "sep=;".length();

  private SepDirective() {}

  /** Returns the delimiter that the record declares, if it is a directive. */
  static Optional<String> findDelimiter(Tokenizer record) {
    if (record.getLength() > MAX_LENGTH) {
      return Optional.empty();
    }
    Matcher matcher = SYNTAX.matcher(record.text());
    return matcher.matches() ? Optional.of(matcher.group(1)) : Optional.empty();
  }

  /**
   * Whether the record is a directive for the configured delimiter.
   *
   * @throws LadleException if a CSV file declares another delimiter
   */
  static boolean matchesDelimiter(Tokenizer record) {
    String configured = record.getDialect().getDelimiter();
    Optional<String> declared = findDelimiter(record);
    if (declared.isPresent()
        && !declared.get().equals(configured)
        && record.getDialect().hasQuote()) {
      throw new LadleException(
          "the sep= line declares the delimiter \""
              + Sniffer.escaped(declared.get())
              + "\", but the configured delimiter is \""
              + Sniffer.escaped(configured)
              + "\". Change "
              + ReadSettings.DELIMITER);
    }
    return declared.equals(Optional.of(configured));
  }
}
