package io.ladle.formats.orc;

import io.ladle.formats.Days;
import io.ladle.formats.columnar.Blocks;
import io.ladle.formats.columnar.JsonText;
import io.ladle.formats.columnar.Times;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.orc.TypeDescription;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.Decimal64ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.ListColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.MapColumnVector;
import org.apache.orc.storage.ql.exec.vector.StructColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.storage.ql.exec.vector.UnionColumnVector;
import org.jspecify.annotations.Nullable;

/** Takes values out of the library's vectors. */
final class OrcValues {
  private final ZoneId dataZone;

  OrcValues(ZoneId dataZone) {
    this.dataZone = dataZone;
  }

  /**
   * A plain value, a List or a Map. Times must have been read as UTC, on the Gregorian calendar.
   */
  @Nullable Object get(TypeDescription type, ColumnVector vector, int index) throws IOException {
    int row = vector.isRepeating ? 0 : index;
    if (!vector.noNulls && vector.isNull[row]) {
      return null;
    }
    switch (type.getCategory()) {
      case BOOLEAN:
        return ((LongColumnVector) vector).vector[row] != 0;
      case BYTE:
      case SHORT:
      case INT:
      case LONG:
        return ((LongColumnVector) vector).vector[row];
      case FLOAT:
        return (float) ((DoubleColumnVector) vector).vector[row];
      case DOUBLE:
        return ((DoubleColumnVector) vector).vector[row];
      case DECIMAL:
        return decimal(type, vector, row);
      case DATE:
        return Days.of(((LongColumnVector) vector).vector[row]);
      case TIMESTAMP:
      case TIMESTAMP_INSTANT:
        return time(type, (TimestampColumnVector) vector, row);
      case STRING:
      case CHAR:
      case VARCHAR:
      case BINARY:
        return bytes(type, (BytesColumnVector) vector, row);
      default:
        return nested(type, vector, index);
    }
  }

  private static BigDecimal decimal(TypeDescription type, ColumnVector vector, int row) {
    if (vector instanceof Decimal64ColumnVector) {
      return BigDecimal.valueOf(((Decimal64ColumnVector) vector).vector[row], type.getScale());
    }
    BigDecimal value =
        ((DecimalColumnVector) vector).vector[row].getHiveDecimal().bigDecimalValue();
    return value.setScale(Math.max(value.scale(), type.getScale()));
  }

  private Object time(TypeDescription type, TimestampColumnVector vector, int row) {
    long second = Math.floorDiv(vector.time[row], 1000);
    return type.getCategory() == TypeDescription.Category.TIMESTAMP
        ? Times.wallClock(second, vector.nanos[row])
        : Times.instant(second, vector.nanos[row], dataZone);
  }

  private static Object bytes(TypeDescription type, BytesColumnVector vector, int row) {
    int length = vector.length[row];
    byte[] bytes = length == 0 ? new byte[0] : vector.vector[row];
    int start = length == 0 ? 0 : vector.start[row];
    Objects.checkFromIndexSize(start, length, bytes.length);
    return type.getCategory() == TypeDescription.Category.BINARY
        ? Arrays.copyOfRange(bytes, start, start + length)
        : Blocks.text(bytes, start, start + length);
  }

  private Object nested(TypeDescription type, ColumnVector vector, int index) throws IOException {
    List<TypeDescription> children = type.getChildren();
    int row = vector.isRepeating ? 0 : index;
    if (vector instanceof UnionColumnVector) {
      int tag = ((UnionColumnVector) vector).tags[row];
      return JsonText.union(
          tag, get(children.get(tag), ((UnionColumnVector) vector).fields[tag], index));
    }
    if (vector instanceof ListColumnVector) {
      ListColumnVector lists = (ListColumnVector) vector;
      JsonText.checkElementCount(lists.lengths[row]);
      List<@Nullable Object> list = new ArrayList<>();
      for (int i = 0; i < lists.lengths[row]; i++) {
        list.add(get(children.get(0), lists.child, (int) lists.offsets[row] + i));
      }
      return list;
    }
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    if (vector instanceof MapColumnVector) {
      MapColumnVector maps = (MapColumnVector) vector;
      JsonText.checkElementCount(maps.lengths[row]);
      for (int i = 0; i < maps.lengths[row]; i++) {
        int entry = (int) maps.offsets[row] + i;
        map.put(get(children.get(0), maps.keys, entry), get(children.get(1), maps.values, entry));
      }
    } else {
      for (int i = 0; i < children.size(); i++) {
        map.put(
            type.getFieldNames().get(i),
            get(children.get(i), ((StructColumnVector) vector).fields[i], index));
      }
    }
    return map;
  }
}
