package io.ladle.formats.parquet;

import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import io.ladle.formats.columnar.BadFile;
import io.ladle.formats.columnar.Damage;
import io.ladle.formats.columnar.JsonText;
import io.ladle.formats.columnar.RangedFile;
import io.ladle.formats.read.Description;
import io.ladle.formats.read.FormatReader;
import io.ladle.formats.read.ReadOptions;
import io.ladle.formats.read.RowBuilder;
import io.ladle.formats.read.RowOutput;
import io.ladle.formats.read.Share;
import io.ladle.formats.read.Source;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * Parquet files. The library parses the footer and decodes the rarer encodings; its file reader is
 * not used, since it holds a whole row group in memory and starts Hadoop.
 */
public final class ParquetReader implements FormatReader {
  @Override
  public void read(Source source, ReadOptions options, RowOutput output) throws IOException {
    Damage.explained("Parquet", () -> new Scan(source, options, output).run());
  }

  @Override
  public Description describe(Source source, ReadOptions options) throws IOException {
    return Damage.explained(
        "Parquet",
        () -> {
          Footer footer = new Footer(new RangedFile(source));
          WriterTimes times = new WriterTimes(footer, options.getTimeZone());
          List<Column> columns = new ArrayList<>();
          for (Node field : footer.schema.children) {
            columns.add(proposeColumn(field, footer, times));
          }
          return Description.of(columns);
        });
  }

  private static Column proposeColumn(Node field, Footer footer, WriterTimes times) {
    if (!field.isFlat()) {
      return new Column(field.name(), ColumnType.STRING);
    }
    LeafType type = LeafType.of(field.element, times);
    // Impala does not annotate its strings, and has little else of that type.
    boolean unannotatedText =
        type.proposed == ColumnType.BINARY && footer.createdBy.startsWith("impala");
    return new Column(field.name(), unannotatedText ? ColumnType.STRING : type.proposed)
        .withSize(type.precision, type.scale);
  }

  @Override
  public boolean isSplittable(ReadOptions options) {
    return true;
  }

  /** The wanted columns of one file, row group by row group. */
  private static final class Scan {
    /** Small row groups are fetched together, up to this many bytes of the file. */
    private static final long BATCH_BYTES = 8 << 20;

    private static final int DICTIONARY_VALUES_KEPT = 200_000;

    private final Share share;
    private final ReadOptions options;
    private final ZoneId timeZone;
    private final RangedFile file;
    private final Footer footer;
    private final WriterTimes times;
    private final RowBuilder rows;
    private final int[] wanted;
    private final Node[] fields;
    private final List<Node> leaves = new ArrayList<>();

    Scan(Source source, ReadOptions options, RowOutput output) throws IOException {
      this.share = source.share();
      this.options = options;
      this.timeZone = options.getTimeZone();
      this.file = new RangedFile(source);
      this.footer = new Footer(file);
      this.times = new WriterTimes(footer, options.getTimeZone());
      this.rows =
          output.bind(footer.schema.children.stream().map(Node::name).collect(Collectors.toList()));
      this.wanted = rows.wantedColumns();
      this.fields =
          Arrays.stream(wanted).mapToObj(footer.schema.children::get).toArray(Node[]::new);
      Arrays.stream(fields).forEach(field -> leaves.addAll(field.leaves()));
    }

    boolean run() throws IOException {
      Deque<Group> batch = new ArrayDeque<>();
      long batchBytes = 0;
      long firstRow = 1;
      for (RowGroup stored : footer.rowGroups) {
        long lastRow = firstRow + stored.getNum_rows() - 1;
        long bytes =
            stored.getColumns().stream()
                .filter(ColumnChunk::isSetMeta_data)
                .mapToLong(chunk -> chunk.getMeta_data().getTotal_compressed_size())
                .sum();
        if (lastRow >= Math.max(firstRow, options.startRow())
            && firstRow <= options.endRow()
            && isOurs(stored, bytes)) {
          if (batchBytes + bytes > BATCH_BYTES) {
            read(batch);
            batchBytes = 0;
          }
          batch.add(new Group(stored, firstRow));
          batchBytes += bytes;
        }
        firstRow = lastRow + 1;
      }
      read(batch);
      return true;
    }

    private boolean isOurs(RowGroup group, long bytes) {
      long start =
          group.getColumns().stream()
              .filter(ColumnChunk::isSetMeta_data)
              .mapToLong(chunk -> start(chunk.getMeta_data()))
              .min()
              .orElse(0);
      return share.owns(start, bytes, file.size());
    }

    private void read(Deque<Group> batch) throws IOException {
      file.plan(
          batch.stream().flatMap(group -> group.ranges.stream()).collect(Collectors.toList()));
      while (!batch.isEmpty()) {
        try (PageBudget budget = new PageBudget()) {
          batch.remove().read(budget);
        }
      }
    }

    /** Some writers put a zero where a chunk has no dictionary, or no data. */
    private static long start(ColumnMetaData chunk) {
      long dictionary = chunk.getDictionary_page_offset();
      long data = chunk.getData_page_offset();
      return dictionary > 0 && (dictionary < data || data == 0) ? dictionary : data;
    }

    private final class Group {
      final RowGroup stored;
      final long firstRow;
      final List<RangedFile.Range> ranges = new ArrayList<>();

      Group(RowGroup stored, long firstRow) throws IOException {
        this.stored = stored;
        this.firstRow = firstRow;
        for (Node leaf : leaves) {
          ColumnChunk chunk = stored.getColumns().get(leaf.firstLeaf);
          if (chunk.isSetCrypto_metadata()) {
            throw Footer.encrypted();
          }
          if (chunk.isSetFile_path() && !chunk.getFile_path().isEmpty()) {
            throw new BadFile("it only sums up other Parquet files; read those instead");
          }
          ranges.add(
              file.range(
                  start(chunk.getMeta_data()), chunk.getMeta_data().getTotal_compressed_size()));
        }
      }

      void read(PageBudget budget) throws IOException {
        ColumnCursor[] cursors = new ColumnCursor[footer.schema.endLeaf];
        for (int i = 0; i < leaves.size(); i++) {
          Node leaf = leaves.get(i);
          cursors[leaf.firstLeaf] =
              new ColumnCursor(
                  leaf,
                  LeafType.of(leaf.element, times),
                  stored.getColumns().get(leaf.firstLeaf).getMeta_data(),
                  ranges.get(i).stream(),
                  footer.createdBy,
                  DICTIONARY_VALUES_KEPT / leaves.size(),
                  budget);
        }
        Assembler assembler = new Assembler(cursors);
        @Nullable ColumnCursor[] flat = new ColumnCursor[fields.length];
        for (int i = 0; i < fields.length; i++) {
          flat[i] = fields[i].isFlat() ? cursors[fields[i].firstLeaf] : null;
        }
        long lastRow = firstRow + stored.getNum_rows() - 1;
        for (long number = firstRow; number <= Math.min(lastRow, options.endRow()); number++) {
          readRow(number, flat, assembler);
        }
        for (Node leaf : leaves) {
          if (lastRow <= options.endRow() && !cursors[leaf.firstLeaf].isAtEnd()) {
            throw cursors[leaf.firstLeaf].damaged("has more values than its row group has rows");
          }
        }
      }

      private void readRow(long number, @Nullable ColumnCursor[] flat, Assembler assembler)
          throws IOException {
        rows.begin(number);
        for (int i = 0; i < fields.length; i++) {
          ColumnCursor cursor = flat[i];
          rows.set(
              wanted[i],
              cursor != null
                  ? cursor.takeFlat()
                  : JsonText.ifNested(assembler.read(fields[i]), timeZone));
        }
        if (number >= options.startRow()) {
          rows.end();
        }
      }
    }
  }
}
