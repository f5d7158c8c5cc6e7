package io.ladle.steps;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.pipeline.Run;
import io.ladle.pipeline.testing.TestHops;
import io.ladle.pipeline.testing.TestRun;
import io.ladle.settings.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** DuckDB's row groups, whose pages or dictionaries together exceed the heap of a child JVM. */
class WideParquetInputTest {
  private static final int TEXT_LENGTH = 500;
  private static final String NO_DICTIONARY = "DICTIONARY_SIZE_LIMIT 0";
  private static final String DICTIONARY =
      "DICTIONARY_SIZE_LIMIT 1000000, STRING_DICTIONARY_PAGE_SIZE_LIMIT 100000000";

  @TempDir Path directory;

  /** The kinds of column. Each value is derived from {@code n = row * 1000 + column}. */
  private enum ColumnKind {
    DOUBLE("(n + 0.5)::DOUBLE"),
    TEXT("CASE WHEN n % 7 > 0 THEN repeat('x', " + TEXT_LENGTH + ") || n END"),
    LIST("CASE WHEN n % 3 > 0 THEN [n, NULL, -n, n] ELSE [] END"),
    INTEGER("n::INTEGER");

    private final String expression;

    ColumnKind(String expression) {
      this.expression = expression;
    }

    static ColumnKind forColumn(int column, int kindCount) {
      return values()[column % kindCount];
    }

    Object getExpectedValue(long n) {
      return switch (this) {
        case DOUBLE -> n + 0.5;
        case TEXT -> n % 7 > 0 ? "x".repeat(TEXT_LENGTH) + n : null;
        case LIST -> n % 3 > 0 ? "[" + n + ",null," + -n + "," + n + "]" : "[]";
        case INTEGER -> n;
      };
    }
  }

  @Test
  void readsDictionariesThatExceedTheHeap() throws Exception {
    assertRowsAreRead(ColumnKind.values().length, 40, 12_000, DICTIONARY, "-Xmx48m");
  }

  @ParameterizedTest
  @Tag("large")
  @ValueSource(strings = {NO_DICTIONARY, NO_DICTIONARY + ", PARQUET_VERSION V2"})
  void readsPagesThatExceedTheHeap(String options) throws Exception {
    assertRowsAreRead(ColumnKind.values().length, 40, 12_000, options, "-Xmx48m");
  }

  @Test
  @Tag("large")
  void readsTwoHundredDoubleColumns() throws Exception {
    assertRowsAreRead(1, 200, 100_000, DICTIONARY, "-Xmx256m");
  }

  private void assertRowsAreRead(
      int kindCount, int columnCount, int rowCount, String options, String heapOption)
      throws Exception {
    Path file = directory.resolve("wide.parquet");
    String columns =
        IntStream.range(0, columnCount)
            .mapToObj(column ->
                ColumnKind.forColumn(column, kindCount)
                        .expression
                        .replaceAll("\\bn\\b", "(range * 1000 + " + column + ")")
                    + " AS c"
                    + column)
            .collect(joining(", "));
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute(
          "COPY (SELECT %s FROM range(%d)) TO '%s' (%s)"
              .formatted(columns, rowCount, file, options));
    }
    Path output = directory.resolve("output.txt");
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                heapOption,
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                RowVerifier.class.getName(),
                file.toString(),
                String.valueOf(kindCount),
                String.valueOf(columnCount))
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(process.waitFor(3, TimeUnit.MINUTES)).isTrue();
    } finally {
      process.destroyForcibly();
    }
    assertThat(Files.readString(output)).contains("Verified " + rowCount + " rows");
  }

  /** Runs the step and compares every value. Arguments: file, kind count, column count. */
  static final class RowVerifier extends TestHops {
    private final int kindCount;
    private final int columnCount;
    private long rowCount;

    private RowVerifier(int kindCount, int columnCount) {
      this.kindCount = kindCount;
      this.columnCount = columnCount;
    }

    @Override
    public void write(Object[] row) {
      for (int column = 0; column < columnCount; column++) {
        Object expected =
            ColumnKind.forColumn(column, kindCount).getExpectedValue(rowCount * 1000 + column);
        if (!Objects.equals(row[column], expected)) {
          throw new AssertionError("Row " + rowCount + ": " + row[column] + " != " + expected);
        }
      }
      rowCount++;
    }

    public static void main(String[] arguments) throws IOException {
      HdfsInput step = new HdfsInput();
      TestRun testRun = new TestRun(Path.of(arguments[0]).getParent());
      Run run = testRun.run();
      Values settings = Values.of("path", arguments[0], "format", "parquet");
      settings =
          step.describe(step.form().draft(settings, run.environment()), run).applyTo(settings);
      RowVerifier verifier =
          new RowVerifier(Integer.parseInt(arguments[1]), Integer.parseInt(arguments[2]));
      testRun.run(step, settings, verifier);
      System.out.println("Verified " + verifier.rowCount + " rows");
    }
  }
}
