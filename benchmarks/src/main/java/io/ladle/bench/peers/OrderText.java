package io.ladle.bench.peers;

import io.ladle.bench.plugin.HostRows;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the text of an order's columns into a host's values, as fast as plain Java does. */
public final class OrderText {
  static final int WIDTH = 10;

  private OrderText() {}

  public static @Nullable Object[] row(List<String> texts) {
    if (texts.size() != WIDTH) {
      throw new IllegalArgumentException("not an order: " + texts);
    }
    @Nullable Object[] row = new Object[WIDTH];
    Arrays.setAll(
        row, column -> texts.get(column).isEmpty() ? null : value(column, texts.get(column)));
    return row;
  }

  static Object value(int column, String text) {
    return switch (column) {
      case 0, 3 -> Long.valueOf(text);
      case 4 -> new BigDecimal(text);
      case 5 -> Double.valueOf(text);
      // Kettle writes Y and N.
      case 6 -> text.equals("true") || text.equals("Y");
      case 7 -> HostRows.date(day(text).atStartOfDay());
      case 8 ->
          HostRows.date(
              day(text)
                  .atTime(
                      digits(text, 11, 13),
                      digits(text, 14, 16),
                      digits(text, 17, 19),
                      digits(text, 20, 23) * 1_000_000));
      default -> text;
    };
  }

  private static LocalDate day(String text) {
    return LocalDate.of(digits(text, 0, 4), digits(text, 5, 7), digits(text, 8, 10));
  }

  private static int digits(String text, int from, int to) {
    return Integer.parseInt(text, from, to, 10);
  }
}
