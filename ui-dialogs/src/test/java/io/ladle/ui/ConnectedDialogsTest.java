package io.ladle.ui;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ladle.entries.HdfsWriter;
import io.ladle.entries.HttpDownload;
import io.ladle.fixtures.http.TestHttpServer;
import io.ladle.fixtures.s3.TestS3;
import io.ladle.formats.read.FieldSettings;
import io.ladle.settings.Values;
import io.ladle.steps.HdfsInput;
import io.ladle.steps.HttpInput;
import io.ladle.steps.OssInput;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CCombo;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Text;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The windows that ask a server, against real ones. */
class ConnectedDialogsTest {
  private static final String ORDERS =
      """
      Orders of the day
      code;card;amount;day
      007;12345678901234567890;5;2027/01/02
      008;12345678901234567891;12;2027/01/03
      """;

  @TempDir private Path folder;
  @AutoClose private User user;

  @BeforeEach
  void sitDown() {
    user = new User(folder);
  }

  @Test
  void aNewcomerGetsFromNothingToRows() throws IOException {
    TestS3 s3 = TestS3.shared();
    s3.put("shop/2027/orders.csv", ORDERS);
    user.open(new OssInput(), Values.EMPTY);

    user.press("datasource", "New...");
    user.widgets(Text.class).get(0).setText("lake");
    s3.settings().entrySet().stream()
        .filter(setting -> !setting.getKey().equals("type"))
        .forEach(setting -> user.type(setting.getKey(), setting.getValue()));
    user.type("secret_key", "wrong");
    user.press("Test");
    assertThat(user.status()).contains("secret_key").doesNotContain("Exception");
    user.type("secret_key", TestS3.SECRET_KEY);
    user.press("Test");
    assertThat(user.status()).contains(TestS3.BUCKET).doesNotContain("secret_key");
    user.press("OK");
    assertThat(user.read("datasource")).isEqualTo("lake");

    user.press("path", "Browse...");
    doubleClick("shop/");
    doubleClick("2027/");
    doubleClick("orders.csv|" + ORDERS.length() + " B");
    assertThat(user.read("path")).isEqualTo("shop/2027/orders.csv");

    user.press("Preview");
    assertThat(user.status()).contains("Column delimiter = ;", "Start row = 2", "Header row = Y");
    assertThat(user.rows())
        .containsExactly("code|String", "card|String", "amount|Long", "day|Date");
    user.press("OK");
    assertThat(user.status()).isEqualTo("Rows: 2.");
    assertThat(user.rows())
        .containsExactly(
            "1|007|12345678901234567890|5|2027-01-02", "2|008|12345678901234567891|12|2027-01-03");
    user.press("Close");
    assertThat(user.ok().rows(FieldSettings.FIELDS)).hasSize(4);
  }

  @Test
  void showFilesListsWhatAPatternMatchesToday() throws IOException {
    TestS3 s3 = TestS3.shared();
    s3.put("days/20170101/a.csv", new byte[1536]);
    s3.put("days/20170101/b.csv", new byte[512]);
    s3.put("days/20170101/c.json", new byte[1]);
    s3.put("days/20170102/d.csv", new byte[1]);
    s3.writeDataSource(dataSources(), "lake");
    user.open(new OssInput(), Values.of("datasource", "lake", "base_time", "2017-01-02"));
    user.type("path", "days/${dateformat(yyyyMMdd,-1,DAY)}/*.csv");
    user.press("path", "Show files...");
    assertThat(user.status()).isEqualTo("Files: 2. Total size: 2.0 KiB.");
    assertThat(user.rows())
        .map(row -> row.substring(row.indexOf("days/")))
        .containsExactly("days/20170101/a.csv|1.5 KiB", "days/20170101/b.csv|512 B");
    user.press("Close");

    user.type("path", "${DAY}/*.csv");
    user.press("path", "Show files...");
    assertThat(user.widgets(Label.class).get(0).getText()).contains("${DAY} is not set");
  }

  @Test
  void showFilesListsWhatAnInputWouldRead() throws IOException {
    Path in = mixedFolder();
    user.open(
        new HdfsInput(),
        Values.of(
            "path",
            in + "|" + in + "/a.csv",
            "hidden_files",
            "skip",
            "md5_extension",
            "md5",
            "decryption",
            "aes-256-gcm",
            "decryption_key",
            "${LATER}"));
    user.press("path", "Show files...");
    assertThat(shownBelow(in)).containsExactly("a.csv", "done", "out/b.csv");
  }

  @Test
  void showFilesListsWhatTheWriterWouldCopy() throws IOException {
    Path in = mixedFolder();
    user.open(
        new HdfsWriter(),
        Values.of(
            "source",
            in.toString(),
            "source_md5_extension",
            ".md5",
            "marker",
            "done",
            "encryption",
            "aes-256-gcm",
            "key",
            "${LATER}"));
    user.press("source", "Show files...");
    assertThat(shownBelow(in)).containsExactly(".hidden", "_meta/c.csv", "a.csv", "out/b.csv");
    user.press("Close");

    user.type("directory", in + "/out");
    user.press("source", "Show files...");
    assertThat(shownBelow(in)).containsExactly(".hidden", "_meta/c.csv", "a.csv");
  }

  private Path mixedFolder() throws IOException {
    Path in = folder.resolve("in");
    for (String name :
        List.of(
            ".a.csv.0123456789abcdef.ladle.tmp",
            ".hidden",
            "_meta/c.csv",
            "a.csv",
            "a.csv.md5",
            "done",
            "out/b.csv")) {
      Files.createDirectories(in.resolve(name).getParent());
      Files.writeString(in.resolve(name), "x");
    }
    return in;
  }

  private List<String> shownBelow(Path root) {
    assertThat(user.status()).startsWith("Files: ");
    return user.rows().stream()
        .map(row -> row.replace(root + "/", "").replace("|1 B", ""))
        .toList();
  }

  @Test
  void aDataSourceIsEditedAndNeverOverwrittenByANewOne() throws IOException {
    Path file = dataSources().resolve("web.properties");
    Files.writeString(file, "type=http\nbase_url=http://127.0.0.1/a\n");
    Files.writeString(dataSources().resolve("cluster.properties"), "type=hdfs\n");
    user.host.variables.put("SOURCE", "web");
    user.open(new HttpDownload(), Values.of("datasource", "${SOURCE}"));
    assertThat(((CCombo) user.field("datasource")).getItems()).containsExactly("web");

    user.press("datasource", "New...");
    user.widgets(Text.class).get(0).setText("Web");
    user.press("OK");
    assertThat(user.status()).isEqualTo("There is already a data source called Web.");
    user.press("Cancel");

    user.press("datasource", "Edit...");
    user.type("base_url", "nonsense");
    user.press("OK");
    assertThat(user.status()).startsWith("Base URL must be");
    user.type("base_url", "http://127.0.0.1/b");
    user.press("OK");
    assertThat(file).hasContent("type=http\nbase_url=http://127.0.0.1/b\n");
    assertThat(user.ok()).as("the variable stays").isNull();
  }

  @Test
  void getFieldsTakesTheFormatFromTheFilesName() throws IOException {
    Path file = Files.writeString(folder.resolve("items.JSON"), "[{\"id\": 1}]");
    user.open(new OssInput(), Values.of("path", file.toString()));
    user.press("fields", "Get fields...");
    assertThat(user.status()).contains("Format = json");
    user.press("OK");
    assertThat(user.rows()).containsExactly("1|id|Long||id");
    assertThat(user.read("format")).isEqualTo("json");
  }

  @Test
  void previewNamesBadRecords() throws IOException {
    try (TestHttpServer server = TestHttpServer.start()) {
      Values field = Values.of("name", "n", "index", "0", "type", "Long");
      user.open(
          new HttpInput(),
          Values.of("urls", server.put("/n.csv", "1\nx\n" + "3\n".repeat(500)))
              .withRows(FieldSettings.FIELDS, List.of(field)));
      user.press("Preview");
      assertThat(user.status()).contains("Bad records: 1.", "n.csv, line 2, field n");
      user.press("More rows");
      assertThat(user.status()).startsWith("Rows: 501.");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Stop", "Cancel"})
  void aServerThatNeverAnswersFreezesNothingAndIsLetGo(String button) throws Exception {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      silent.setSoTimeout(30_000);
      user.open(
          new HttpInput(),
          Values.of("urls", "http://127.0.0.1:" + silent.getLocalPort() + "/a.csv"));
      user.press("fields", "Get fields...");
      try (Socket client = silent.accept()) {
        user.press(button);
        // Shorter than any timeout of Ladle's, so only the cancellation can end the request.
        client.setSoTimeout(10_000);
        Throwable end = catchThrowable(() -> client.getInputStream().readAllBytes());
        assertThat(end instanceof SocketTimeoutException).as("the request is still open").isFalse();
      }
      if (button.equals("Stop")) {
        assertThat(user.status()).isEqualTo("Stopped.");
        user.press("Cancel");
      }
      assertThat(user.ok()).isNull();
    }
  }

  @ParameterizedTest
  @CsvSource({"rows,report_id", "single,ID"})
  void aSampleRowGivesItsUrlAndFileName(String source, String asked) {
    user.host.variables.put("SERVER", "http://127.0.0.1:8080");
    user.open(
        new HttpDownload(),
        Values.of("source", source, "url", "${SERVER}/reports/${ID}.csv")
            .withRows("parameters", List.of(Values.of("name", "ID", "field", "report_id"))));
    user.press("url", "Sample row...");
    assertThat(user.widgets(Label.class))
        .map(Label::getText)
        .contains(asked)
        .doesNotContain("SERVER");
    List<Text> fields = user.widgets(Text.class);
    fields.get(0).setText("a b");
    assertThat(fields)
        .map(Text::getText)
        .containsExactly("a b", "http://127.0.0.1:8080/reports/a%20b.csv", "a b.csv");
  }

  @ParameterizedTest
  @CsvSource({
    "data/2027-*/a.csv, data/, ''",
    "a.csv, '', ''",
    "/in/a/b.csv, /in/a/, /in/",
    "/b.csv, /, /",
    "oss://lake, oss://lake/, oss://lake/",
    "oss://lake/in/*.gz, oss://lake/in/, oss://lake/",
    "file:///in/a.csv, file:///in/, file:///",
    "C:/in/a.csv, C:/in/, C:/"
  })
  void browsingStartsInAPathsFolderAndStopsAtItsRoot(String path, String start, String above) {
    assertThat(BrowseDialog.folderOf(path)).isEqualTo(start);
    assertThat(BrowseDialog.parentOf(start)).isEqualTo(above);
  }

  @Test
  void aNamePickedInHdfsIsNoPattern() {
    assertThat(BrowseDialog.escaped("/in/a[1]*.csv")).isEqualTo("/in/a\\[1\\]\\*.csv");
    assertThat(BrowseDialog.escaped("hdfs://[::1]:8020/{a}/"))
        .isEqualTo("hdfs://[::1]:8020/\\{a\\}/");
  }

  private Path dataSources() throws IOException {
    return Files.createDirectories(folder.resolve("ladle/datasources"));
  }

  private void doubleClick(String row) {
    user.status();
    assertThat(user.rows()).contains(row);
    Table table = user.widgets(Table.class).get(0);
    table.setSelection(user.rows().indexOf(row));
    table.notifyListeners(SWT.DefaultSelection, new Event());
    user.settle();
  }
}
