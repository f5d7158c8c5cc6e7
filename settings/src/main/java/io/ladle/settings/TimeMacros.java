package io.ladle.settings;

import java.text.ParseException;
import java.text.SimpleDateFormat;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The macros {@code dateformat(...)} and {@code timestamp(...)}, and the settings that steer them.
 */
public final class TimeMacros {
  public static final Setting<LocalDateTime> BASE_TIME =
      Setting.of("base_time", "Base time", TimeMacros::parseTime)
          .allowBlankVariables()
          .help(
              "The instant that time macros count from, as yyyy-MM-dd HH:mm:ss or yyyy-MM-dd. Blank: the start of the run. Set it to rerun a past day.");
  public static final Setting<ZoneId> TIME_ZONE =
      Setting.of("time_zone", "Time zone", Parsers::parseTimeZone)
          .suggest("UTC", "Asia/Shanghai", "Europe/London", "America/New_York")
          .help("The zone of the base time and of time macros. Blank: the JVM's.");

  /** For the last tab of every component. */
  public static final List<Item> SETTINGS = List.of(BASE_TIME, TIME_ZONE);

  private static final Pattern CALL =
      Pattern.compile("(?is)\\s*(dateformat|timestamp)\\s*\\((.*)\\)\\s*");
  // A pattern may hold commas itself, so the shift is recognised from the end.
  private static final Pattern SHIFT =
      Pattern.compile("(?s)(?:^|,)\\s*([-+]?\\d+)\\s*(?:,\\s*(\\w*)\\s*)?$");
  private static final Pattern TIME =
      Pattern.compile(
          "(\\d{4})[-/]?(\\d\\d)[-/]?(\\d\\d)(?:[ T](\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?))?");
  private static final List<String> UNITS =
      List.of("SECOND", "MINUTE", "HOUR", "DAY", "MONTH", "YEAR");

  private TimeMacros() {}

  static boolean isMacro(String name) {
    return name.indexOf('(') > 0 && CALL.matcher(name).matches();
  }

  static ZonedDateTime baseTime(Values values, Expander expander) {
    ZoneId zone = read(TIME_ZONE, values, expander).orElseGet(ZoneId::systemDefault);
    return read(BASE_TIME, values, expander)
        .map(time -> time.atZone(zone))
        .orElseGet(() -> expander.environment().startedAt().atZone(zone));
  }

  static String evaluate(String macro, ZonedDateTime base) {
    try {
      Call call = new Call(macro, base);
      return call.isFormat ? call.formatted() : Long.toString(call.epochMillis());
    } catch (IllegalArgumentException
        | DateTimeException
        | ArithmeticException
        | ParseException bad) {
      throw new LadleException("the macro ${" + macro + "} is not valid: " + bad.getMessage(), bad);
    }
  }

  /** One macro call, with its shift applied. */
  private static final class Call {
    final boolean isFormat;
    final String subject;
    final ZonedDateTime time;

    Call(String macro, ZonedDateTime base) {
      Matcher call = CALL.matcher(macro);
      if (!call.matches()) {
        throw new IllegalArgumentException(
            "timestamp takes nothing, a shift such as -1, DAY, or one dateformat(...)");
      }
      isFormat = call.group(1).equalsIgnoreCase("dateformat");
      Matcher shift = SHIFT.matcher(call.group(2));
      boolean shifted = shift.find();
      subject = (shifted ? call.group(2).substring(0, shift.start()) : call.group(2)).strip();
      time = shifted ? base.plus(Long.parseLong(shift.group(1)), unit(shift.group(2))) : base;
    }

    String formatted() {
      return format().format(Date.from(time.toInstant()));
    }

    long epochMillis() throws ParseException {
      if (subject.isEmpty()) {
        return time.toInstant().toEpochMilli();
      }
      Call inner = new Call(subject, time);
      if (!inner.isFormat) {
        throw new IllegalArgumentException("only dateformat(...) can stand inside timestamp(...)");
      }
      // Reading the text back drops whatever the pattern leaves out, such as the time of day.
      return inner.format().parse(inner.formatted()).getTime();
    }

    private SimpleDateFormat format() {
      if (subject.isEmpty()) {
        throw new IllegalArgumentException("dateformat needs a pattern, such as yyyy-MM-dd");
      }
      DateMasks.validate(subject);
      // A fixed locale, so that a job gives the same paths on every machine.
      SimpleDateFormat format = new SimpleDateFormat(subject, Locale.US);
      format.setTimeZone(TimeZone.getTimeZone(time.getZone()));
      return format;
    }
  }

  private static ChronoUnit unit(@Nullable String text) {
    String unit = text == null ? "" : text.toUpperCase(Locale.ROOT).replaceFirst("S$", "");
    if (!UNITS.contains(unit)) {
      throw new IllegalArgumentException(
          "a shift needs one of the units " + String.join(", ", UNITS));
    }
    return ChronoUnit.valueOf(unit + "S");
  }

  private static <T> Optional<T> read(Setting<T> setting, Values values, Expander expander) {
    try {
      return Optional.ofNullable(
          setting.parse(setting.configureExpander(expander).expand(values.text(setting))));
    } catch (IllegalArgumentException refused) {
      throw new LadleException(setting + " " + refused.getMessage(), refused);
    }
  }

  private static LocalDateTime parseTime(String text) {
    String expected = "must be a time such as 2027-01-31 09:00:00";
    Matcher time = TIME.matcher(text);
    if (!time.matches()) {
      throw new IllegalArgumentException(expected);
    }
    try {
      String clock = Objects.requireNonNullElse(time.group(4), "00:00");
      return LocalDateTime.parse(
          time.group(1) + "-" + time.group(2) + "-" + time.group(3) + "T" + clock);
    } catch (DateTimeException noSuchTime) {
      throw new IllegalArgumentException(expected, noSuchTime);
    }
  }
}
