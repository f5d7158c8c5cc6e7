package io.ladle.formats.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import io.ladle.settings.LadleException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Date;

/**
 * Verifies that an input step would parse a formatted date as the same instant. Not thread-safe.
 */
public final class DateRoundTrip {
  private final DateConverter parser;
  private final String mask;
  private final ZoneId zone;

  /**
   * @param mask the output's mask, or empty for the default format
   * @throws IllegalArgumentException if the mask is invalid
   */
  public DateRoundTrip(String mask, ZoneId zone) {
    this.parser =
        new DateConverter(new Column("", ColumnType.TIMESTAMP).withFormat(mask, "", ""), zone);
    this.mask = mask;
    this.zone = zone;
  }

  /** Returns whether every local date-time of this day denotes exactly one instant. */
  public boolean isUnambiguous(long epochDay) {
    return parser.hasConstantOffset(epochDay);
  }

  /**
   * Parses the UTF-8 text from index {@code from} to {@code to}, and compares it with the value.
   *
   * @throws LadleException if the text denotes another instant, or none
   */
  public void verify(Date value, byte[] text, int from, int to) {
    Instant expected = toInstant(value);
    String outcome;
    try {
      Object parsed = parser.fromText(text, from, to);
      if (parsed != null && toInstant((Date) parsed).equals(expected)) {
        return;
      }
      outcome = "would be read as " + (parsed == null ? "null" : toInstant((Date) parsed));
    } catch (BadValue e) {
      outcome = "could not be read back";
    }
    ZonedDateTime time = expected.atZone(zone);
    String advice =
        time.equals(time.withLaterOffsetAtOverlap())
            ? "Use a mask that keeps the whole value, check data_time_zone ("
                + zone
                + "), or convert the field to a String first"
            : "This local time occurs twice in "
                + zone
                + ". Set data_time_zone to UTC, or add an offset (XXX) to the mask";
    throw new LadleException(
        "the value "
            + expected
            + " is formatted as \""
            + new String(text, from, to - from, UTF_8)
            + "\""
            + (mask.isEmpty() ? "" : " by the mask " + mask)
            + ", which "
            + outcome
            + ". "
            + advice);
  }

  /**
   * Formats an instant as a local date-time in the zone, with its offset only where the local
   * date-time alone would be parsed as another instant.
   */
  public static String formatInstant(Instant instant, ZoneId zone) {
    ZonedDateTime time = instant.atZone(zone);
    return Texts.of(time.toLocalDateTime())
        + (time.equals(time.withLaterOffsetAtOverlap()) ? "" : time.getOffset().getId());
  }

  /** A java.sql.Date from a database does not support {@link Date#toInstant}. */
  static Instant toInstant(Date date) {
    return date instanceof Timestamp ? date.toInstant() : Instant.ofEpochMilli(date.getTime());
  }
}
