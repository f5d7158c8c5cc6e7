package io.ladle.assembly;

import static io.ladle.launcher.Flow.tags;
import static io.ladle.launcher.Flow.wrap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.ladle.fixtures.postgres.TestPostgres;
import io.ladle.formats.read.FieldBatch;
import io.ladle.launcher.Flow;
import io.ladle.pipeline.Run;
import io.ladle.settings.Environment;
import io.ladle.settings.Values;
import io.ladle.steps.HdfsInput;
import io.ladle.storage.Cancellation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** What later steps and databases make of an input step's fields. */
class FieldMetadataTest {
  @AutoClose private static TestPostgres postgres;

  @TempDir private Path directory;

  @BeforeAll
  static void startPostgres() throws IOException {
    Optional<Path> programDirectory = TestPostgres.findProgramDirectory();
    if (programDirectory.isPresent()) {
      postgres = new TestPostgres(programDirectory.get());
    } else {
      System.err.println("SKIPPED: the test of generated SQL requires PostgreSQL's initdb");
    }
  }

  private Flow createInput(String csv, String fieldsJson) throws IOException {
    Path file = Files.writeString(directory.resolve("in.csv"), csv);
    return Flow.transformation()
        .ladle(
            "read",
            "LadleHdfsInput",
            tags("path", file.toString(), "header", "Y", "fields_batch", fieldsJson));
  }

  @OnEachHost
  void generatedTableStoresLongAndDecimalExactly(Host host) throws Exception {
    assumeTrue(postgres != null, "PostgreSQL is not installed");
    Flow flow =
        createInput(
            "id,rate,price,code\n12345678901234567,0.1,12.30,ab\n",
            """
            {"name": "id", "type": "Long"} {"name": "rate", "type": "Decimal"}
            {"name": "price", "type": "decimal(12,2)"} {"name": "code", "type": "varchar(20)"}
            """);
    if (host.isPdi()) {
      flow.with(
              wrap(
                  "connection",
                  tags(
                      "name",
                      "db",
                      "server",
                      "127.0.0.1",
                      "type",
                      "POSTGRESQL",
                      "access",
                      "Native",
                      "database",
                      TestPostgres.DATABASE,
                      "port",
                      "" + postgres.getPort(),
                      "username",
                      TestPostgres.DATABASE)))
          .add(
              "write", "TableOutput", tags("connection", "db", "table", "orders", "commit", "100"));
    }
    postgres.runQuery("DROP TABLE IF EXISTS orders");

    postgres.runQuery(host.ask("sql", host.write(flow), Map.of(), Map.of()).text("sql"));
    if (host.isPdi()) {
      host.run(flow).succeeded();
    } else {
      // The embedded Hop has no Table output transform.
      postgres.runQuery("INSERT INTO orders VALUES (12345678901234567, 0.1, 12.30, 'ab')");
    }

    assertThat(
            postgres.runQuery(
                "SELECT id, pg_typeof(id), rate * 3 = 0.3, pg_typeof(rate), price, pg_typeof(code) FROM orders"))
        .containsExactly("12345678901234567|bigint|t|numeric|12.30|character varying");
  }

  @OnEachHost
  void outputStepsNeitherRoundNorPadNumbers(Host host) throws Exception {
    Path hostOutput = directory.resolve("host");
    Flow flow =
        createInput(
                "id,rate,plain\n7,12.345,0.5\n",
                """
                {"name": "id", "type": "Long"} {"name": "rate", "type": "Decimal", "format": "#,##0.00"}
                {"name": "plain", "type": "Decimal"}
                """)
            .ladle(
                "write", "LadleHdfsOutput", tags("directory", directory.resolve("out").toString()))
            .add(
                "text",
                "TextFileOutput",
                tags(
                        "separator",
                        ",",
                        "format",
                        "UNIX",
                        "encoding",
                        "UTF-8",
                        "compression",
                        "None",
                        "header",
                        "N")
                    + wrap("file", tags("name", hostOutput.toString(), "extention", "txt")));

    host.run(flow).succeeded();

    assertThat(directory.resolve("out/part-00000-00000.csv")).hasContent("7,12.345,0.5");
    assertThat(directory.resolve("host.txt")).hasContent("7,12.345,0.5");
  }

  @OnEachHost
  void runsWithRenamedProposedField(Host host) throws Exception {
    String csv = "Order ID\n7\n";
    Environment environment = Environment.of(Map.of());
    HdfsInput step = new HdfsInput();
    Values settings =
        Values.of("path", Files.writeString(directory.resolve("in.csv"), csv).toString());
    Run run = new Run(environment, (level, line) -> {}, new Cancellation(), directory, null);
    Values proposed =
        step.describe(step.form().draft(settings, environment), run).fields().getFirst();
    Flow flow = createInput(csv, FieldBatch.toJson(List.of(proposed.with("name", "order_id"))));

    assertThat(host.run(flow.add("out", "Dummy", "")).succeeded().column("out", "order_id"))
        .containsExactly(7L);
  }
}
