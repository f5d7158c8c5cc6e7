package io.ladle.storage.http;

import static java.util.stream.Collectors.joining;

import io.ladle.settings.Parsers;
import io.ladle.storage.Entry;
import io.ladle.storage.InflatingInput;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;

/**
 * Undoes a Content-Encoding that the server applied unasked, to give the file that its name
 * promises.
 */
final class ContentCoding {
  private static final int BUFFER = 64 * 1024;
  private static final Pattern GZIP_NAME = Pattern.compile("(?i)\\.(t?gz|gzip|svgz)$");

  private ContentCoding() {}

  /**
   * Other values, such as the "UTF-8" or "aws-chunked" that uploads leave behind, encode nothing.
   */
  static boolean isEncoded(Exchange answer) {
    return !coding(answer).isEmpty() && answer.length() != 0;
  }

  private static String coding(Exchange answer) {
    String header = answer.listHeader("Content-Encoding");
    return header.isEmpty()
        ? header
        : Parsers.list(header.toLowerCase(Locale.ROOT).replace("x-", ""), ",").stream()
            .filter(Set.of("gzip", "deflate", "br", "zstd", "compress")::contains)
            .collect(joining(", "));
  }

  static InputStream decode(Exchange answer, Entry entry) throws IOException {
    String coding = coding(answer);
    if (coding.equals("deflate")) {
      return inflate(answer);
    }
    if (!coding.equals("gzip")) {
      throw new IOException(
          entry
              + ": the server sent it with Content-Encoding "
              + coding
              + ", which Ladle did not ask for and cannot decode");
    }
    if (!GZIP_NAME.matcher(entry.name()).find()) {
      return gunzip(answer);
    }
    // Most servers only mislabel a .gz file, but some do compress it a second time.
    byte[] head = answer.readNBytes(BUFFER);
    InputStream body = new SequenceInputStream(new ByteArrayInputStream(head), answer);
    try (InputStream inner = new GZIPInputStream(new ByteArrayInputStream(head))) {
      return inner.read() == 0x1f && inner.read() == 0x8b ? gunzip(body) : body;
    } catch (IOException noGzipInside) {
      return body;
    }
  }

  /** Some servers leave out the zlib wrapper (RFC 9110, section 8.4.1.2). */
  private static InputStream inflate(InputStream answer) throws IOException {
    byte[] head = answer.readNBytes(2);
    int mark = head.length < 2 ? 0 : ByteBuffer.wrap(head).getChar();
    Inflater inflater = new Inflater((mark & 0x8f00) != 0x0800 || mark % 31 != 0);
    return new InflaterInputStream(
        new SequenceInputStream(new ByteArrayInputStream(head), answer), inflater, BUFFER) {
      @Override
      public void close() throws IOException {
        super.close();
        inflater.end();
      }
    };
  }

  private static InputStream gunzip(InputStream body) {
    return new FilterInputStream(InflatingInput.gzip(body)) {
      @Override
      public void close() throws IOException {
        super.close();
        body.close();
      }
    };
  }
}
