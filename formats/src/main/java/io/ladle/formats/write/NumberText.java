package io.ladle.formats.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import io.ladle.formats.NumberMasks;
import io.ladle.settings.LadleException;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Numbers as {@link DecimalFormat} writes them but never rounded, or plain without a mask. Nearly
 * all are a long and a scale, and are laid out here; the rest go to the JDK.
 */
final class NumberText implements ValueText {
  /** What the hosts give a field that nobody gave a mask. Following them would drop digits. */
  private static final Set<String> HOSTS_DEFAULT_MASKS =
      Set.of(
          "####0;-####0",
          "####0.0#########;-####0.0#########",
          "######0.0###################;-######0.0###################");

  private static final int LONG_DIGITS = 18;
  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> power * 10).limit(LONG_DIGITS + 1).toArray();

  /** Decimals of up to 15 digits all have different doubles. */
  private static final double EXACT_BELOW = 1e15;

  private static final int LONGEST_PLAIN_SCALE = 100_000;

  private final @Nullable DecimalFormat mask;
  private final byte[] positivePrefix;
  private final byte[] negativePrefix;
  private final byte[] decimalSymbol;
  private final byte[] groupingSymbol;
  private final int groupSize;
  private final int minWholeDigits;
  private final int minScale;

  private NumberText(DecimalFormat layout, boolean isMask) {
    mask = isMask ? layout : null;
    positivePrefix = layout.getPositivePrefix().getBytes(UTF_8);
    negativePrefix = layout.getNegativePrefix().getBytes(UTF_8);
    DecimalFormatSymbols symbols = layout.getDecimalFormatSymbols();
    decimalSymbol = String.valueOf(symbols.getDecimalSeparator()).getBytes(UTF_8);
    groupingSymbol = String.valueOf(symbols.getGroupingSeparator()).getBytes(UTF_8);
    groupSize = layout.isGroupingUsed() ? layout.getGroupingSize() : 0;
    minWholeDigits = layout.getMinimumIntegerDigits();
    minScale = layout.getMinimumFractionDigits();
  }

  static ValueText of(Column column) {
    DecimalFormatSymbols symbols = new DecimalFormatSymbols(Locale.US);
    if (column.mask().isEmpty() || HOSTS_DEFAULT_MASKS.contains(column.mask())) {
      String plain = column.type() == ColumnType.DOUBLE ? "0.0" : "0";
      return new NumberText(new DecimalFormat(plain, symbols), false);
    }
    symbols.setDecimalSeparator(NumberMasks.getDecimalSymbol(column));
    symbols.setMonetaryDecimalSeparator(NumberMasks.getDecimalSymbol(column));
    symbols.setGroupingSeparator(NumberMasks.getGroupingSymbol(column));
    symbols.setCurrencySymbol(DecimalFormatSymbols.getInstance().getCurrencySymbol());
    DecimalFormat mask = new DecimalFormat(column.mask(), symbols);
    mask.setMaximumFractionDigits(LONGEST_PLAIN_SCALE);
    boolean digitsOnly =
        column.mask().matches("[-+ ]?[#0,]*(\\.[#0]+)?(;[- ]?[#0,.]+)?")
            && mask.getMinimumIntegerDigits() <= LONG_DIGITS;
    return digitsOnly
        ? new NumberText(mask, true)
        : (value, text) -> text.append(formatExactly(mask, value));
  }

  private static String formatExactly(DecimalFormat mask, Object value) {
    if (value instanceof Double && !Double.isFinite((Double) value)) {
      return value.toString();
    }
    if (value instanceof Double && (Double) value == 0) {
      return mask.format(value);
    }
    // As a BigDecimal, so that the multiplication for a percent sign is exact.
    return mask.format(new BigDecimal(plain(value)));
  }

  @Override
  public void append(Object value, TextBuffer text) {
    boolean done;
    if (value instanceof Long) {
      done = appendLong((Long) value, text);
    } else if (value instanceof Double) {
      done = appendDouble((Double) value, text);
    } else {
      done = appendDecimal((BigDecimal) value, text);
    }
    if (!done) {
      text.append(mask == null ? plain(value) : formatExactly(mask, value));
    }
  }

  private boolean appendLong(long value, TextBuffer text) {
    if (value == Long.MIN_VALUE) {
      return false;
    }
    layOut(value < 0, Math.abs(value), 0, text);
    return true;
  }

  private boolean appendDouble(double value, TextBuffer text) {
    boolean negative = Double.doubleToRawLongBits(value) < 0;
    double size = Math.abs(value);
    for (int scale = 0; scale <= LONG_DIGITS; scale++) {
      double power = (double) POWERS_OF_TEN[scale];
      double scaled = size * power;
      if (!(scaled < EXACT_BELOW)) {
        return false;
      }
      double rounded = Math.rint(scaled);
      if (rounded / power == size) {
        layOut(negative, (long) rounded, scale, text);
        return true;
      }
    }
    return false;
  }

  private boolean appendDecimal(BigDecimal value, TextBuffer text) {
    int scale = value.scale();
    if (scale < 0 || scale > LONG_DIGITS || value.precision() > LONG_DIGITS) {
      return false;
    }
    layOut(value.signum() < 0, Math.abs(value.scaleByPowerOfTen(scale).longValue()), scale, text);
    return true;
  }

  private void layOut(boolean negative, long unscaled, int scale, TextBuffer text) {
    long whole = scale == 0 ? unscaled : unscaled / POWERS_OF_TEN[scale];
    long fraction = unscaled - whole * POWERS_OF_TEN[scale];
    int fractionDigits = scale;
    while (mask != null && fractionDigits > minScale && fraction % 10 == 0) {
      fraction /= 10;
      fractionDigits--;
    }
    boolean hasFraction = fractionDigits > 0 || minScale > 0;
    text.append(negative ? negativePrefix : positivePrefix);
    int digits = Math.max(minWholeDigits, hasFraction ? 0 : 1);
    while (digits <= LONG_DIGITS && whole >= POWERS_OF_TEN[digits]) {
      digits++;
    }
    while (groupSize > 0 && digits > groupSize) {
      int below = (digits - 1) / groupSize * groupSize;
      text.appendDigits(whole / POWERS_OF_TEN[below], digits - below);
      text.append(groupingSymbol);
      digits = below;
    }
    text.appendDigits(whole, digits);
    if (hasFraction) {
      text.append(decimalSymbol);
      text.appendDigits(fraction, fractionDigits);
      text.appendDigits(0, Math.max(minScale - fractionDigits, 0));
    }
  }

  private static String plain(Object value) {
    String text = value.toString();
    if (text.indexOf('E') < 0) {
      return text;
    }
    BigDecimal number = new BigDecimal(text);
    if (Math.abs((long) number.scale()) > LONGEST_PLAIN_SCALE) {
      throw new LadleException("it has more than " + LONGEST_PLAIN_SCALE + " digits");
    }
    return (value instanceof Double ? number.stripTrailingZeros() : number).toPlainString();
  }
}
