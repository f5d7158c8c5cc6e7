package io.ladle.formats.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.ladle.storage.BlockInputStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * Distinguishes top-level arrays that are records, as in the JSON Lines {@code [1,"a"]} and {@code
 * [2,"b"]}, from top-level arrays that contain records.
 */
final class ArrayRecordDetector {
  /** Bounds the lookahead in an array of arrays. */
  private static final int MAX_NESTED_ARRAYS = 100;

  private ArrayRecordDetector() {}

  /**
   * Returns whether the top-level arrays are records, and resets {@code utf8} to its start.
   *
   * @param acceptsSingleRecord whether an array of scalars is a record even if it is the only
   *     document
   * @param maxBytes the limit of the lookahead
   */
  static boolean hasArrayRecords(
      JsonFactory factory, BufferedInputStream utf8, boolean acceptsSingleRecord, int maxBytes)
      throws IOException {
    utf8.mark(maxBytes);
    try (JsonParser parser = factory.createParser(limitStream(utf8, maxBytes))) {
      return scanDocuments(parser, acceptsSingleRecord);
    } catch (JsonProcessingException e) {
      // The array exceeds maxBytes, or it is malformed, which the reader reports with its line.
      return false;
    } finally {
      utf8.reset();
      utf8.mark(0);
    }
  }

  private static boolean scanDocuments(JsonParser parser, boolean acceptsSingleRecord)
      throws IOException {
    int nestedArrayCount = 0;
    for (int index = 0; parser.nextToken() == JsonToken.START_ARRAY; index++) {
      boolean hasScalar = false;
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        JsonToken token = parser.currentToken();
        hasScalar |= token.isScalarValue() && token != JsonToken.VALUE_NULL;
        if (!hasScalar
            && (token == JsonToken.START_OBJECT
                || (token == JsonToken.START_ARRAY && ++nestedArrayCount > MAX_NESTED_ARRAYS))) {
          return false;
        }
        parser.skipChildren();
      }
      if (hasScalar) {
        return acceptsSingleRecord || index > 0 || parser.nextToken() != null;
      }
    }
    return false;
  }

  private static InputStream limitStream(InputStream source, int maxBytes) {
    return new BlockInputStream() {
      private int remainingBytes = maxBytes;

      @Override
      protected int readBlock(byte[] buffer, int offset, int length) throws IOException {
        int count =
            remainingBytes == 0
                ? -1
                : source.read(buffer, offset, Math.min(length, remainingBytes));
        remainingBytes -= Math.max(count, 0);
        return count;
      }
    };
  }
}
