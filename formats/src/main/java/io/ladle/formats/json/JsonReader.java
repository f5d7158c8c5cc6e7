package io.ladle.formats.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.ladle.formats.read.Description;
import io.ladle.formats.read.FieldPresence;
import io.ladle.formats.read.FormatReader;
import io.ladle.formats.read.ReadOptions;
import io.ladle.formats.read.ReadSettings;
import io.ladle.formats.read.RowOutput;
import io.ladle.formats.read.Source;
import io.ladle.formats.read.Texts;
import io.ladle.formats.text.Utf8Input;
import io.ladle.settings.LadleException;
import java.io.BufferedInputStream;
import java.io.CharConversionException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The json format: an array, one object, an object a line, or objects one after another. */
public final class JsonReader implements FormatReader {
  private interface Work<T> {
    T on(JsonParser parser, boolean hasArrayRecords) throws IOException;
  }

  /** The parser detects an unexpected character at most this many bytes from its position. */
  private static final int ERROR_CONTEXT_BYTES = 4;

  /** The initial size. It grows as {@link ArrayRecordDetector} requires. */
  private static final int LOOKAHEAD_BUFFER_BYTES = 1024;

  private static final Pattern JSON_LINES_NAME = Pattern.compile("(?is).*\\.(?:jsonl|ndjson)");

  private final FieldPresence fieldPresence = new FieldPresence();
  private final RecentBytes input = new RecentBytes();
  private @Nullable JsonFactory factory;

  @Override
  public void read(Source source, ReadOptions options, RowOutput output) throws IOException {
    JsonRecords records = new JsonRecords(factory(options), options, output, input);
    parse(
        source,
        options,
        output.recordFields().stream().anyMatch(field -> field.index() > 0),
        (parser, hasArrayRecords) -> {
          RootTraversal.visitRecords(parser, options, hasArrayRecords, records);
          return records;
        });
    records.finish(fieldPresence);
  }

  @Override
  public FieldPresence getFieldPresence() {
    return fieldPresence;
  }

  @Override
  public Description describe(Source source, ReadOptions options) throws IOException {
    return parse(
        source,
        options,
        false,
        (parser, hasArrayRecords) -> JsonSample.describe(parser, options, hasArrayRecords));
  }

  private JsonFactory factory(ReadOptions options) {
    if (factory == null) {
      int depth = options.config().get(ReadSettings.MAX_JSON_DEPTH);
      factory =
          JsonFactory.builder()
              .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
              .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
              // Python writes NaN unless it is told not to.
              .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
              .streamReadConstraints(
                  StreamReadConstraints.builder()
                      .maxNestingDepth(depth)
                      .maxStringLength(options.config().get(ReadSettings.MAX_RECORD_SIZE))
                      .build())
              .streamWriteConstraints(
                  StreamWriteConstraints.builder().maxNestingDepth(depth).build())
              .build();
    }
    return factory;
  }

  /**
   * @param readsLaterIndex whether a field has an index above 0, which a scalar record lacks
   */
  private <T> T parse(Source source, ReadOptions options, boolean readsLaterIndex, Work<T> work)
      throws IOException {
    JsonParser parser = null;
    try {
      BufferedInputStream utf8 =
          new BufferedInputStream(
              Utf8Input.of(source.stream(), options.encoding()), LOOKAHEAD_BUFFER_BYTES);
      boolean hasArrayRecords =
          options.config().find(ReadSettings.JSON_ROOT).isEmpty()
              && ArrayRecordDetector.hasArrayRecords(
                  factory(options),
                  utf8,
                  readsLaterIndex || JSON_LINES_NAME.matcher(source.fileName()).matches(),
                  options.config().get(ReadSettings.MAX_RECORD_SIZE));
      input.open(utf8);
      parser = factory(options).createParser(input);
      return work.on(parser, hasArrayRecords);
    } catch (CharacterCodingException | CharConversionException misfit) {
      throw Texts.wrongEncoding(lineOf(parser), options.encoding(), misfit);
    } catch (JsonProcessingException malformed) {
      throw explain(malformed, lineOf(parser), options);
    } finally {
      if (parser != null) {
        parser.close();
      }
    }
  }

  private static long lineOf(@Nullable JsonParser parser) {
    return parser == null ? 1 : parser.currentLocation().getLineNr();
  }

  private LadleException explain(
      JsonProcessingException exception, long line, ReadOptions options) {
    String message = String.valueOf(exception.getOriginalMessage());
    long offset = exception.getLocation() == null ? -1 : exception.getLocation().getByteOffset();
    String context =
        input.getText(Math.max(1, offset - ERROR_CONTEXT_BYTES), offset + ERROR_CONTEXT_BYTES);
    if (offset >= 0 && (context.contains("\ufeff") || context.contains("\032"))) {
      return new LadleException(
          "line "
              + line
              + " contains "
              + (context.contains("\ufeff") ? "a byte order mark" : "a Ctrl-Z character")
              + ", which is not valid JSON and usually results from concatenating files. Read the"
              + " original files",
          exception);
    }
    if (message.startsWith("Invalid UTF-8")) {
      return Texts.wrongEncoding(line, options.encoding(), exception);
    }
    if (exception instanceof StreamConstraintsException && message.contains("nesting depth")) {
      return new LadleException(
          "line " + line + " nests too deeply; raise " + ReadSettings.MAX_JSON_DEPTH, exception);
    }
    if (exception instanceof StreamConstraintsException && message.startsWith("String")) {
      return tooLong(line);
    }
    return new LadleException(
        "line " + line + " is not valid JSON: " + plain(exception), exception);
  }

  /** The parser's message without its advice to programmers. */
  public static String plain(JsonProcessingException exception) {
    return String.valueOf(exception.getOriginalMessage())
        .replaceAll(
            "(?s) ?\\((?:start marker|for \\w+ starting|not recognized as one).*|, from `[^`]*`",
            "");
  }

  static LadleException tooLong(long line) {
    return new LadleException(
        "the record on line " + line + " is too long; raise " + ReadSettings.MAX_RECORD_SIZE);
  }
}
