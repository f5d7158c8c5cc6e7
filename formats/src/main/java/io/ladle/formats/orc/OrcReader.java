package io.ladle.formats.orc;

import io.ladle.formats.Column;
import io.ladle.formats.columnar.BadFile;
import io.ladle.formats.columnar.Damage;
import io.ladle.formats.columnar.HiveTypes;
import io.ladle.formats.columnar.JsonText;
import io.ladle.formats.columnar.RangedFile;
import io.ladle.formats.read.Description;
import io.ladle.formats.read.FormatReader;
import io.ladle.formats.read.ReadOptions;
import io.ladle.formats.read.RowBuilder;
import io.ladle.formats.read.RowOutput;
import io.ladle.formats.read.Source;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.StructColumnVector;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;

/** ORC files, through the library's vectorised reader. */
public final class OrcReader implements FormatReader {
  @Override
  public void read(Source source, ReadOptions options, RowOutput output) throws IOException {
    Damage.explained("ORC", () -> new Scan(source, options.getTimeZone()).run(options, output));
  }

  @Override
  public Description describe(Source source, ReadOptions options) throws IOException {
    Scan scan = Damage.explained("ORC", () -> new Scan(source, options.getTimeZone()));
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < scan.names.size(); i++) {
      columns.add(scan.proposeColumn(i));
    }
    return Description.of(columns);
  }

  @Override
  public boolean isSplittable(ReadOptions options) {
    return true;
  }

  /** The wanted columns of one file, stripe by stripe. */
  private static final class Scan {
    private static final List<String> ACID_FIELDS =
        List.of("operation", "originalTransaction", "bucket", "rowId", "currentTransaction", "row");
    private static final int ACID_ROW = 5;
    private static final long BATCH_BYTES = 4 << 20;

    private final Source source;
    private final ZoneId dataZone;
    private final OrcValues values;
    private final OrcData data;
    private final Reader reader;
    private final boolean acid;
    private final List<String> names;
    private final List<TypeDescription> types;

    Scan(Source source, ZoneId dataZone) throws IOException {
      this.dataZone = dataZone;
      values = new OrcValues(dataZone);
      this.source = source;
      data = new OrcData(new RangedFile(source), dataZone);
      reader =
          OrcFile.createReader(
              new org.apache.hadoop.fs.Path("file.orc"),
              OrcFile.readerOptions(new Configuration(false))
                  .orcTail(data.tail())
                  .useUTCTimestamp(true)
                  .convertToProlepticGregorian(true));
      TypeDescription root = reader.getSchema();
      boolean struct = root.getCategory() == TypeDescription.Category.STRUCT;
      acid = struct && root.getFieldNames().equals(ACID_FIELDS);
      TypeDescription row = acid ? root.getChildren().get(ACID_ROW) : root;
      names = struct ? row.getFieldNames() : List.of("value");
      types = struct ? row.getChildren() : List.of(root);
    }

    Column proposeColumn(int index) {
      Column column = HiveTypes.proposeColumn(names.get(index), types.get(index));
      OrcProto.Type stored = data.tail().getFooter().getTypes(types.get(index).getId());
      // Hive 0.11 states no precision, and its decimals can exceed the library's default size.
      return stored.getPrecision() > 0 || stored.getMaximumLength() > 0
          ? column
          : new Column(column.name(), column.type());
    }

    boolean run(ReadOptions options, RowOutput output) throws IOException {
      // Hive leaves a file without a schema for an empty bucket.
      if (names.isEmpty()) {
        return true;
      }
      RowBuilder rows = output.bind(names);
      long firstRow = 1;
      long firstOwnRow = 0;
      long ownRows = 0;
      long start = Long.MAX_VALUE;
      long end = 0;
      for (StripeInformation stripe : reader.getStripes()) {
        long nextRow = firstRow + stripe.getNumberOfRows();
        if (nextRow > options.startRow()
            && firstRow <= options.endRow()
            && source.share().owns(stripe.getOffset(), stripe.getLength(), source.size())) {
          firstOwnRow = firstOwnRow == 0 ? firstRow : firstOwnRow;
          ownRows += stripe.getNumberOfRows();
          start = Math.min(start, stripe.getOffset());
          end = stripe.getOffset() + 1;
        }
        firstRow = nextRow;
      }
      if (ownRows > 0) {
        boolean[] included = included(rows.wantedColumns());
        try (RecordReader records =
            reader.rows(
                reader.options().range(start, end - start).include(included).dataReader(data))) {
          read(
              records,
              batchRows(included),
              rows,
              firstOwnRow,
              Math.min(firstOwnRow + ownRows - 1, options.endRow()),
              options.startRow());
        }
      }
      return true;
    }

    private void read(
        RecordReader records, int batchRows, RowBuilder rows, long first, long last, long startRow)
        throws IOException {
      int[] wanted = rows.wantedColumns();
      VectorizedRowBatch batch =
          reader
              .getSchema()
              .createRowBatch(TypeDescription.RowBatchVersion.USE_DECIMAL64, batchRows);
      ColumnVector[] vectors =
          acid ? ((StructColumnVector) batch.cols[ACID_ROW]).fields : batch.cols;
      TypeDescription[] columnTypes = types.toArray(TypeDescription[]::new);
      for (long number = first; number <= last; ) {
        if (!records.nextBatch(batch)) {
          throw new BadFile("it is damaged: it ends at row " + number + " of " + last);
        }
        for (int row = 0; row < batch.size && number <= last; row++, number++) {
          if (acid
              && !Objects.equals(
                  values.get(reader.getSchema().getChildren().get(0), batch.cols[0], row), 0L)) {
            throw new BadFile(
                "row "
                    + number
                    + " is an update or delete event of a Hive ACID table, which only Hive can apply. Run ALTER TABLE ... COMPACT 'major', or export the table");
          }
          if (number >= startRow) {
            rows.begin(number);
            setValues(rows, wanted, columnTypes, vectors, row);
            rows.end();
          }
        }
      }
    }

    /** A method of its own, since the JIT replaces that much sooner than a loop under way. */
    private void setValues(
        RowBuilder rows, int[] wanted, TypeDescription[] types, ColumnVector[] vectors, int row)
        throws IOException {
      for (int column : wanted) {
        rows.set(
            column, JsonText.ifNested(values.get(types[column], vectors[column], row), dataZone));
      }
    }

    /** By the id of each type in the schema's tree. */
    private boolean[] included(int[] wanted) {
      TypeDescription root = reader.getSchema();
      boolean[] included = new boolean[root.getMaximumId() + 1];
      Arrays.fill(included, 0, acid ? root.getChildren().get(ACID_ROW).getId() + 1 : 1, true);
      for (int column : wanted) {
        Arrays.fill(
            included, types.get(column).getId(), types.get(column).getMaximumId() + 1, true);
      }
      return included;
    }

    /** Fewer rows at a time where they are long. */
    private int batchRows(boolean[] included) {
      List<OrcProto.ColumnStatistics> statistics = data.tail().getFooter().getStatisticsList();
      double bytes = 1;
      for (int id = 0; id < Math.min(included.length, statistics.size()); id++) {
        OrcProto.ColumnStatistics column = statistics.get(id);
        if (included[id]) {
          bytes +=
              8.0 * column.getNumberOfValues()
                  + column.getStringStatistics().getSum()
                  + column.getBinaryStatistics().getSum();
        }
      }
      return (int)
          Math.max(
              1,
              Math.min(
                  VectorizedRowBatch.DEFAULT_SIZE, BATCH_BYTES / bytes * reader.getNumberOfRows()));
    }
  }
}
