package io.ladle.bench.peers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.ladle.bench.plugin.Sums;
import io.ladle.fixtures.files.Orders;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Date;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.jspecify.annotations.Nullable;

/** A program that reads orders with a library's own reader into a host's values, and sums them. */
public final class LibraryReader {
  private static final long DAY_MILLIS = 86_400_000;

  private LibraryReader() {}

  /** Takes the reader's name and the file. */
  public static void main(String[] arguments) throws IOException {
    Path file = Path.of(arguments[1]);
    Sums sums = new Sums(OrderText.WIDTH);
    switch (arguments[0]) {
      case "duckdb" -> {
        System.out.println(DuckDb.sums(file));
        return;
      }
      case "parquet" -> parquet(file, sums);
      case "orc" -> orc(file, sums);
      case "xlsx" -> PoiEvents.read(file, sums);
      default -> json(file, sums);
    }
    System.out.println(sums);
  }

  private static org.apache.hadoop.fs.Path forHadoop(Path file) {
    return new org.apache.hadoop.fs.Path(file.toUri());
  }

  private static void parquet(Path file, Sums sums) throws IOException {
    try (ParquetReader<Group> reader =
        ParquetReader.builder(new GroupReadSupport(), forHadoop(file)).build()) {
      for (Group row = reader.read(); row != null; row = reader.read()) {
        sums.add(
            new Object[] {
              row.getLong(0, 0),
              row.getString(1, 0),
              row.getString(2, 0),
              (long) row.getInteger(3, 0),
              BigDecimal.valueOf(row.getLong(4, 0), 2),
              row.getDouble(5, 0),
              row.getBoolean(6, 0),
              new Date(row.getInteger(7, 0) * DAY_MILLIS),
              new Date(row.getLong(8, 0)),
              row.getFieldRepetitionCount(9) == 0 ? null : row.getString(9, 0)
            });
      }
    }
  }

  private static void orc(Path file, Sums sums) throws IOException {
    OrcFile.ReaderOptions options =
        OrcFile.readerOptions(new Configuration()).useUTCTimestamp(true);
    try (Reader reader = OrcFile.createReader(forHadoop(file), options);
        RecordReader records = reader.rows()) {
      VectorizedRowBatch batch = reader.getSchema().createRowBatch();
      while (records.nextBatch(batch)) {
        for (int number = 0; number < batch.size; number++) {
          @Nullable Object[] row = new Object[OrderText.WIDTH];
          for (int column = 0; column < row.length; column++) {
            ColumnVector vector = batch.cols[column];
            int at = vector.isRepeating ? 0 : number;
            row[column] =
                !vector.noNulls && vector.isNull[at] ? null : orcValue(column, vector, at);
          }
          sums.add(row);
        }
      }
    }
  }

  private static Object orcValue(int column, ColumnVector vector, int at) {
    return switch (column) {
      case 0, 3 -> ((LongColumnVector) vector).vector[at];
      case 4 -> ((DecimalColumnVector) vector).vector[at].getHiveDecimal().bigDecimalValue();
      case 5 -> ((DoubleColumnVector) vector).vector[at];
      case 6 -> ((LongColumnVector) vector).vector[at] != 0;
      case 7 -> new Date(((LongColumnVector) vector).vector[at] * DAY_MILLIS);
      case 8 -> new Date(((TimestampColumnVector) vector).getTime(at));
      default -> {
        BytesColumnVector text = (BytesColumnVector) vector;
        yield new String(text.vector[at], text.start[at], text.length[at], UTF_8);
      }
    };
  }

  private static void json(Path file, Sums sums) throws IOException {
    Map<String, Integer> columns = new HashMap<>();
    Orders.NAMES.forEach(name -> columns.put(name, columns.size()));
    try (JsonParser parser = new JsonFactory().createParser(file.toFile())) {
      while (parser.nextToken() == JsonToken.START_OBJECT) {
        @Nullable Object[] row = new Object[OrderText.WIDTH];
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
          int column = requireNonNull(columns.get(name));
          JsonToken token = parser.nextToken();
          if (token == JsonToken.VALUE_NUMBER_INT) {
            row[column] = parser.getLongValue();
          } else if (token != JsonToken.VALUE_NULL) {
            row[column] = OrderText.value(column, parser.getText());
          }
        }
        sums.add(row);
      }
    }
  }
}
