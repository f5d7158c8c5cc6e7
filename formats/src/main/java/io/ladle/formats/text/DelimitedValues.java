package io.ladle.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.formats.read.Description;
import io.ladle.formats.read.ReadOptions;
import io.ladle.formats.read.RowOutput;
import io.ladle.formats.read.Texts;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.List;

/**
 * Splits records that another format has framed, such as the values of a sequence file, like lines
 * of the text format. The format needs {@link Format.Trait#DELIMITED} and not {@link
 * Format.Trait#LINES}. One instance serves one file.
 */
public final class DelimitedValues {
  private final ReadOptions options;
  private final Charset encoding;
  private final Tokenizer tokenizer;
  private final DelimitedRecords records;

  public DelimitedValues(ReadOptions options, RowOutput output) {
    this.options = options;
    this.encoding = options.encoding();
    this.tokenizer = DelimitedReader.tokenizer(options, Dialect.of(options.config()));
    this.records = new DelimitedRecords(options, output);
  }

  /**
   * Makes a row of the record with this number, or a bad record. The first one binds the fields.
   */
  public void accept(byte[] bytes, int from, int to, long rowNumber) {
    split(tokenizer, encoding, bytes, from, to, rowNumber);
    if (!records.isBound()) {
      records.bind(tokenizer);
      if (options.hasHeader()) {
        return;
      }
    }
    records.accept(tokenizer, rowNumber);
  }

  /** What Get fields proposes for a file that starts with these records. */
  public static Description describe(List<byte[]> sample, ReadOptions options) throws IOException {
    return Sniffer.describe(
        options,
        dialect -> {
          Tokenizer tokenizer = DelimitedReader.tokenizer(options, dialect);
          TextSample parsed = new TextSample(dialect);
          for (byte[] record : sample) {
            split(
                tokenizer,
                options.encoding(),
                record,
                0,
                record.length,
                parsed.getRows().size() + 1L);
            parsed.addRecord(tokenizer);
          }
          return parsed;
        });
  }

  private static void split(
      Tokenizer tokenizer, Charset encoding, byte[] bytes, int from, int to, long number) {
    if (encoding.equals(UTF_8)) {
      tokenizer.split(bytes, from, to, number);
      return;
    }
    try {
      ByteBuffer utf8 =
          UTF_8.encode(encoding.newDecoder().decode(ByteBuffer.wrap(bytes, from, to - from)));
      tokenizer.split(utf8.array(), 0, utf8.limit(), number);
    } catch (CharacterCodingException misfit) {
      throw Texts.wrongEncoding(number, encoding, misfit);
    }
  }
}
