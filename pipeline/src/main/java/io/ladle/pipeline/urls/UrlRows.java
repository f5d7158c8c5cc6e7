package io.ladle.pipeline.urls;

import static java.util.stream.Collectors.toList;

import io.ladle.formats.Column;
import io.ladle.formats.ColumnType;
import io.ladle.pipeline.Row;
import io.ladle.pipeline.fetch.Fetcher;
import io.ladle.pipeline.urls.UrlSettings.Source;
import io.ladle.settings.Config;
import io.ladle.settings.Expander;
import io.ladle.settings.Item;
import io.ladle.settings.LadleException;
import io.ladle.settings.Parsers;
import io.ladle.settings.Setting;
import io.ladle.settings.UnsetVariableException;
import io.ladle.storage.Entry;
import io.ladle.storage.Location;
import io.ladle.storage.Stores;
import io.ladle.storage.http.Header;
import io.ladle.storage.http.HttpConnection;
import io.ladle.storage.http.HttpType;
import io.ladle.storage.http.Url;
import io.ladle.storage.http.UrlRedaction;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a list of URLs, and the request that each row stands for. For one thread at a time.
 */
public final class UrlRows implements Closeable {
  /** The one column of typed URLs and of plain lists. */
  static final List<Column> URL_COLUMN = List.of(new Column("url", ColumnType.STRING));

  private static final Pattern SCHEME = Pattern.compile("(?i)(Bearer|Basic|Token) ");

  /** In other headers, a row's value is sent unchanged even if it starts like an encoded one. */
  private static final Pattern CREDENTIAL_HEADER =
      Pattern.compile("(?i)auth|cookie|key|token|secret");

  private final UrlSettings settings;
  private final Config config;
  private final Stores stores;
  private final HttpConnection connection;
  private final Map<String, Template> templates = new HashMap<>();
  private List<Column> columns = List.of();
  private @Nullable ListFiles lists;

  public UrlRows(UrlSettings settings, Config config, Stores stores) throws IOException {
    this.settings = settings;
    this.config = config;
    this.stores = stores;
    this.connection =
        (HttpConnection)
            stores.connect(HttpType.INSTANCE, config.find(settings.dataSource).orElse(null));
  }

  /** Whether the rows come from the host, and not from {@link #ownRows}. */
  public boolean takesIncomingRows() {
    return config.get(settings.source) == Source.ROWS;
  }

  /**
   * The rows of every source but {@code rows}. A list is fetched and checked whole before its first
   * row, and then read as the rows are drawn.
   *
   * @param fetcher says what a missing list file means
   */
  public Counted ownRows(Fetcher fetcher) throws IOException {
    switch (config.get(settings.source)) {
      case URLS:
        return Counted.of(
            Parsers.list(config.get(settings.urls), config.get(settings.separator)).stream()
                .map(url -> new Row(URL_COLUMN, new Object[] {url}))
                .collect(toList()));
      case LIST:
        Location pattern =
            stores.locate(
                config.get(settings.listFile), config.find(settings.listDataSource).orElse(null));
        lists = new ListFiles(settings, config);
        return lists.fetch(pattern, fetcher);
      default:
        return Counted.of(List.of(new Row(List.of(), new Object[0])));
    }
  }

  /**
   * The URL, headers and file name of a row. Nothing is requested yet.
   *
   * @throws LadleException for a row that gives no usable URL or header
   */
  public UrlRequest request(Row row) {
    Url url = connection.url(template(config.get(settings.url), settings.url, row).fillUrl(row));
    StringBuilder identity = new StringBuilder(url.revealed());
    List<Header> headers = new ArrayList<>();
    for (Config header : config.rows(settings.headers)) {
      String headerName = header.get(UrlSettings.HEADER_NAME);
      Template template =
          template(header.find(UrlSettings.HEADER_VALUE).orElse(""), settings.headers, row);
      String value = template.fill(row);
      boolean fromRow = config.get(settings.source) != Source.SINGLE && template.hasParameters();
      if (fromRow
          ? CREDENTIAL_HEADER.matcher(headerName).find()
          : UrlSettings.HEADER_VALUE.isSecret(header.values())) {
        // A variable may hold the secret in the host's encoding, also after a scheme's name.
        Matcher scheme = SCHEME.matcher(value);
        int start = scheme.lookingAt() ? scheme.end() : 0;
        value =
            value.substring(0, start)
                + config.expander().environment().passwords().decode(value.substring(start));
      }
      headers.add(new Header(headerName, value));
      identity.append('\n').append(value);
    }
    Entry file =
        connection.file(
            url,
            headers,
            config.get(settings.maxRedirects),
            settings.htmlGuardFactory.apply(config));
    String name =
        config
            .find(settings.fileName)
            .map(text -> template(text, settings.fileName, row).fillPath(row))
            .filter(text -> !text.isBlank())
            .map(String::strip)
            .orElseGet(() -> nameFrom(url));
    return new UrlRequest(url, file.renamed(name), identity.toString());
  }

  /** A template of the same form filled from a row, or empty if that setting is blank. */
  public Optional<String> fill(Setting<String> setting, Row row) {
    return config.find(setting).map(text -> template(text, setting, row).fill(row));
  }

  /** The request of a row with these text values, for a dialog to show. */
  public UrlRequest sample(Map<String, String> valuesByField) {
    return request(
        new Row(
            valuesByField.keySet().stream()
                .map(name -> new Column(name, ColumnType.STRING))
                .collect(toList()),
            valuesByField.values().toArray()));
  }

  private String nameFrom(Url url) {
    // A slash in the query must not turn the name into a folder.
    return url.fileName()
        + url.query()
            .filter(query -> !config.get(settings.stripQuery))
            .map(query -> "?" + UrlRedaction.hashCredentials(query).replace("/", "%2F"))
            .orElse("");
  }

  private Template template(String text, Item setting, Row row) {
    if (!row.columns().equals(columns)) {
      columns = row.columns();
      templates.clear();
    }
    return templates.computeIfAbsent(text, unused -> compile(text, setting));
  }

  private Template compile(String text, Item setting) {
    Expander expander = config.expander();
    boolean single = config.get(settings.source) == Source.SINGLE;
    try {
      return new Template(
          text,
          expander,
          single
              ? Parameters.ofVariables(expander.environment())
              : Parameters.of(columns, config.rows(settings.parameters)));
    } catch (UnsetVariableException unset) {
      throw new LadleException(
          setting
              + " cannot be resolved: "
              + unset.getMessage()
              + (single ? "" : ", and " + Parameters.describe(columns)),
          unset);
    }
  }

  @Override
  public void close() throws IOException {
    if (lists != null) {
      lists.close();
    }
  }

  /** Rows that can be drawn once, and their number. */
  public static final class Counted {
    private final Iterator<Row> rows;
    private final long count;

    Counted(Iterator<Row> rows, long count) {
      this.rows = rows;
      this.count = count;
    }

    public static Counted of(List<Row> rows) {
      return new Counted(rows.iterator(), rows.size());
    }

    public Iterator<Row> rows() {
      return rows;
    }

    public long count() {
      return count;
    }
  }
}
