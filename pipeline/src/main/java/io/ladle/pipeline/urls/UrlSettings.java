package io.ladle.pipeline.urls;

import io.ladle.settings.Condition;
import io.ladle.settings.Config;
import io.ladle.settings.Editor;
import io.ladle.settings.Item;
import io.ladle.settings.Setting;
import io.ladle.settings.Table;
import io.ladle.storage.http.Header;
import io.ladle.storage.http.HtmlGuard;
import io.ladle.storage.http.HttpConnection;
import java.nio.charset.Charset;
import java.util.List;
import java.util.function.Function;

/** The settings of the components that work through a list of URLs. */
public final class UrlSettings {
  /** Where the URLs come from. */
  public enum Source {
    ROWS,
    URLS,
    LIST,
    SINGLE
  }

  public static final Setting<String> PARAMETER_NAME =
      Setting.text("name", "Parameter").required().help("The name to write as ${NAME}.");
  public static final Setting<String> PARAMETER_FIELD =
      Setting.text("field", "Field")
          .editor(Editor.FIELD)
          .help("The field that gives its value. Blank: the field of the same name.");
  public static final Setting<String> HEADER_NAME =
      Setting.of("name", "Header", Header::checkName).required().help("The header's name.");
  public static final Setting<String> HEADER_VALUE =
      Setting.text("value", "Value")
          .template()
          .secretWhen(HEADER_NAME.isBlank().or(HEADER_NAME.contains(Header.SECRET_NAME)))
          .help(
              "May use parameters. It is a secret, except in standard headers such as Accept, Content-Type and User-Agent.");

  public final Setting<Source> source;
  public final Setting<String> urls;
  public final Setting<String> separator;
  public final Setting<String> listDataSource;
  public final Setting<String> listFile;
  public final Setting<Charset> listEncoding;
  public final Setting<String> listDelimiter;
  public final Setting<String> url;
  public final Table parameters;
  public final Setting<String> fileName =
      Setting.text("file_name", "File name")
          .template()
          .help(
              "Such as ${FILENAME}; it may have folders. Blank: the last segment of the URL's path, decoded.");
  public final Setting<Boolean> stripQuery =
      Setting.flag("strip_query", "Drop the query from names", true)
          .help("N keeps the query in a name that is taken from the URL.");
  public final Setting<String> dataSource =
      Setting.dataSource("datasource", "HTTP data source", "http")
          .help("Gives a base URL, credentials, a proxy or a trust store.");
  public final Table headers =
      new Table(
          "headers",
          "header",
          "Headers",
          "Sent with each request, but never after a redirect to another origin. With a data source that has a base URL, they go only to its origin.",
          List.of(HEADER_NAME, HEADER_VALUE));
  public final Setting<Integer> parallel =
      Setting.integer("parallel", "Parallel requests", 1, 32)
          .byDefault("32")
          .allowBlankVariables()
          .help(
              "The most requests under way at once. A server that answers 429 or 503 gets fewer.");
  public final Setting<Integer> maxRedirects =
      Setting.integer("max_redirects", "Most redirects", 0, 100)
          .byDefault(Integer.toString(HttpConnection.DEFAULT_MAX_REDIRECTS))
          .help("A request that is redirected more often fails.");

  final Function<Config, HtmlGuard> htmlGuardFactory;

  /** For a component that parses the files. */
  public UrlSettings(Source byDefault) {
    this(byDefault, HtmlGuard::createForParsing);
  }

  public UrlSettings(Source byDefault, Function<Config, HtmlGuard> htmlGuardFactory) {
    this.htmlGuardFactory = htmlGuardFactory;
    source =
        Setting.choice("source", "Take URLs from", byDefault)
            .help(
                "rows: the incoming rows. urls: typed in here. list: a list file. single: one URL, from variables or a sub-job's parameters.");
    urls =
        Setting.text("urls", "URLs")
            .editor(Editor.LINES)
            .required()
            .when(source.is(Source.URLS))
            .help("One or more URLs, a line each or joined by the separator.");
    separator =
        Setting.delimiter("separator", "URL separator")
            .byDefault("|")
            .when(source.is(Source.URLS))
            .help("What stands between two URLs on one line.");
    Condition listed = source.is(Source.LIST);
    listDataSource =
        Setting.dataSource("list_datasource", "List data source", "oss", "hdfs", "http")
            .when(listed)
            .help("Where the list file lies, if it is not local.");
    listFile =
        Setting.text("list_file", "List file")
            .location(Editor.FILE, listDataSource)
            .required()
            .when(listed)
            .help(
                "A file, folder or pattern. One URL a line; blank lines and # lines are skipped. A .csv file has a header and gives rows.");
    listEncoding =
        Setting.charset("list_encoding", "List encoding")
            .when(listed)
            .help("The encoding of the list files.");
    listDelimiter =
        Setting.delimiter("list_delimiter", "List delimiter")
            .byDefault(",")
            .when(listed)
            .help("What stands between the columns of a .csv list.");
    url =
        Setting.text("url", "URL")
            .template()
            .byDefault("${URL}")
            .when(source.isNot(Source.URLS))
            .help(
                "The URL of a row. A parameter at its start is taken as a URL; further on it is percent-encoded.");
    parameters =
        new Table(
                "parameters",
                "parameter",
                "Parameters",
                "Names for the row's fields, to use in the URL, file name, checksum and headers. A field also serves under its own name, in any letter case.",
                List.of(PARAMETER_NAME, PARAMETER_FIELD))
            .when(source.is(Source.ROWS, Source.LIST));
  }

  /** The settings that say which URLs there are, and what their files are called. */
  public List<Item> items() {
    return List.of(source, urls, listDataSource, listFile, url, fileName, parameters);
  }

  /** The settings that say how they are requested. */
  public List<Item> requestItems() {
    return List.of(dataSource, parallel, headers);
  }

  /** The settings that few users change. */
  public List<Item> advancedItems() {
    return List.of(
        separator, listEncoding, listDelimiter, stripQuery, maxRedirects, HtmlGuard.ALLOW_HTML);
  }
}
