package io.ladle.formats.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ladle.formats.BadRecord;
import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes rows from one file's values: {@link #begin}, the values in any order, then {@link #end} or
 * {@link #reject}. Columns count from 0, as in the file. A column that no field wants may be set at
 * no cost, and one that is not set is null. A value that does not fit its field makes the row a bad
 * record at {@link #end}.
 */
public final class RowBuilder {
  /** One output field that a column feeds. */
  static final class Target {
    final int column;
    final int slot;
    final Column field;

    /** The class of the values that need no conversion, or null if every value is checked. */
    final @Nullable Class<?> javaType;

    final Converter converter;
    @Nullable Target next;

    Target(int column, int slot, Column field, Converter converter) {
      this.column = column;
      this.slot = slot;
      this.field = field;
      this.javaType = converter instanceof SizeCheckingConverter ? null : field.type().javaType();
      this.converter = converter;
    }
  }

  private final String place;
  private final @Nullable Object[] template;
  private final @Nullable Target[] byColumn;
  private final int[] wanted;
  private final int rowNumberSlot;
  private final RowSink sink;
  private LongSupplier linesBefore = () -> 0;
  private @Nullable Object[] row = {};
  private long line;
  private long weight;
  private String hint = "";
  private @Nullable BadRecord fault;

  RowBuilder(
      String place,
      @Nullable Object[] template,
      List<Target> targets,
      int rowNumberSlot,
      RowSink sink) {
    this.place = place;
    this.template = template;
    this.rowNumberSlot = rowNumberSlot;
    this.sink = sink;
    this.wanted = targets.stream().mapToInt(target -> target.column).sorted().distinct().toArray();
    this.byColumn = new Target[wanted.length == 0 ? 0 : wanted[wanted.length - 1] + 1];
    for (int i = targets.size() - 1; i >= 0; i--) {
      Target target = targets.get(i);
      target.next = byColumn[target.column];
      byColumn[target.column] = target;
    }
  }

  /** The columns that feed a field, in ascending order. A reader need fetch no others. */
  public int[] wantedColumns() {
    return wanted.clone();
  }

  /** The types of the fields that a column feeds. */
  public List<ColumnType> wantedTypes(int column) {
    List<ColumnType> types = new ArrayList<>();
    for (Target target = first(column); target != null; target = target.next) {
      types.add(target.field.type());
    }
    return types;
  }

  /** Starts the row with this number in its file or sheet, from 1. */
  public void begin(long rowNumber) {
    begin(rowNumber, rowNumber);
  }

  /** Starts a row that a bad record reports under another number: the line where it begins. */
  public void begin(long rowNumber, long startLine) {
    // Until the optimising compiler gets here, clone() would be a call into the JVM.
    row = Arrays.copyOf(template, template.length);
    line = startLine;
    weight = 0;
    fault = null;
    if (rowNumberSlot != Layout.ABSENT) {
      row[rowNumberSlot] = rowNumber;
    }
  }

  /** For a share: how many lines lie before it. Asked only for a bad record. */
  public void countLinesFrom(LongSupplier lines) {
    linesBefore = lines;
  }

  /** Sets advice that is added to the cause of bad values from now on. */
  public void hint(String advice) {
    hint = advice;
  }

  /**
   * Sets a typed value: null, {@code String}, {@code Boolean}, any {@code Number}, {@code byte[]},
   * {@code LocalDate}, {@code LocalDateTime} or {@code LocalTime} for what a wall clock shows, or
   * {@code Instant}, {@code java.util.Date} or {@code java.sql.Timestamp} for an instant. Give
   * lists, maps and structs as JSON text. The row may keep the object itself.
   */
  public void set(int column, @Nullable Object value) {
    if (value instanceof String) {
      weight += 2L * ((String) value).length();
    } else if (value instanceof byte[]) {
      weight += ((byte[]) value).length;
    }
    for (Target target = first(column); target != null; target = target.next) {
      try {
        boolean fits = value == null || value.getClass() == target.javaType;
        row[target.slot] = fits ? value : target.converter.fromValue(requireNonNull(value));
      } catch (BadValue bad) {
        fail(target.field.name(), Texts.of(requireNonNull(value)), bad.reason() + hint);
      } catch (CharacterCodingException notText) {
        fail(
            target.field.name(),
            Texts.of(requireNonNull(value)),
            "not UTF-8 text; make the field Binary");
      }
    }
  }

  /**
   * Sets a value from UTF-8 text, without making a {@code String} unless the field is one. The
   * bytes may be reused afterwards. Empty text is an empty String, and null for the other types.
   *
   * @throws LadleException if a String field gets bytes that are not UTF-8
   */
  public void setText(int column, byte[] bytes, int from, int to) {
    weight += to - from;
    for (Target target = first(column); target != null; target = target.next) {
      try {
        row[target.slot] = target.converter.fromText(bytes, from, to);
      } catch (BadValue bad) {
        fail(target.field.name(), new String(bytes, from, to - from, UTF_8), bad.reason() + hint);
      } catch (CharacterCodingException notUtf8) {
        throw Texts.wrongEncoding(line + linesBefore.getAsLong(), UTF_8, notUtf8);
      }
    }
  }

  /**
   * Marks a column as unreadable, such as a cell that holds {@code #DIV/0!}, if a field wants it.
   */
  public void setBad(int column, String text, String cause) {
    Target target = first(column);
    if (target != null) {
      fail(target.field.name(), text, cause);
    }
  }

  /**
   * Passes the row on, as a bad record if a value was at fault. It may block, and throws on Stop.
   */
  public void end() {
    if (fault == null) {
      sink.row(row, weight);
    } else {
      sink.reject(row, fault, weight + 16L * row.length);
    }
  }

  /** Instead of {@link #end}: the whole record is at fault. */
  public void reject(String text, String cause) {
    fault = null;
    fail("", text, cause);
    end();
  }

  private @Nullable Target first(int column) {
    return column < byColumn.length ? byColumn[column] : null;
  }

  private void fail(String field, String text, String cause) {
    if (fault == null) {
      weight += text.length();
      fault = new BadRecord(place, line + linesBefore.getAsLong(), field, text, cause);
    }
  }
}
