package io.ladle.formats;

import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;

/** Interprets a number field's mask and symbols in the same way for parsing and for formatting. */
public final class NumberMasks {
  /** As many as the hosts' default mask of a BigNumber has. */
  private static final int HOST_FRACTION_DIGITS = 20;

  private NumberMasks() {}

  /** Returns the stated decimal symbol, or else the one that the grouping symbol implies. */
  public static char getDecimalSymbol(Column column) {
    if (!column.decimalSymbol().isEmpty()) {
      return column.decimalSymbol().charAt(0);
    }
    return column.groupingSymbol().equals(".") ? ',' : '.';
  }

  /** Returns the stated grouping symbol, or else the one that the decimal symbol implies. */
  public static char getGroupingSymbol(Column column) {
    if (!column.groupingSymbol().isEmpty()) {
      return column.groupingSymbol().charAt(0);
    }
    return getDecimalSymbol(column) == ',' ? '.' : ',';
  }

  /**
   * Returns a number column with a format that the host's steps can use for output: the mask of a
   * Double or Decimal has enough optional fraction digits not to round, and no symbol is left to
   * the host's locale. A column without a valid mask is returned unchanged.
   */
  public static Column toOutputFormat(Column column) {
    String mask = column.mask();
    if (mask.isEmpty()) {
      return column;
    }
    if (column.type() != ColumnType.LONG) {
      DecimalFormat format;
      try {
        format = new DecimalFormat(mask, new DecimalFormatSymbols(Locale.ROOT));
      } catch (IllegalArgumentException e) {
        return column;
      }
      int fractionDigits =
          column.precision() == Column.UNSTATED ? HOST_FRACTION_DIGITS : column.precision();
      if (format.getMaximumFractionDigits() < fractionDigits) {
        format.setMaximumFractionDigits(fractionDigits);
        mask = format.toPattern();
      }
    }
    return column.withFormat(
        mask, String.valueOf(getDecimalSymbol(column)), String.valueOf(getGroupingSymbol(column)));
  }
}
