package io.ladle.storage.http;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hc.core5.http.ContentLengthStrategy;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.HttpMessage;

/**
 * Determines the length of a response body by RFC 9112, section 6.3. Unlike HttpCore's strategy, it
 * accepts a header that a proxy has repeated with the same value, and the coding {@code identity}.
 */
final class ResponseFraming implements ContentLengthStrategy {
  /** The response does not define where its body ends, so a retry cannot help. */
  static final class InvalidFramingException extends HttpException {
    InvalidFramingException(String message) {
      super(message);
    }
  }

  @Override
  public long determineLength(HttpMessage response) throws InvalidFramingException {
    List<String> codings = getDistinctValues(response, HttpHeaders.TRANSFER_ENCODING);
    if (codings.equals(List.of("chunked"))) {
      return CHUNKED;
    }
    if (!codings.isEmpty()) {
      throw new InvalidFramingException(
          "the response has the unsupported Transfer-Encoding " + String.join(", ", codings));
    }
    List<String> lengths = getDistinctValues(response, HttpHeaders.CONTENT_LENGTH);
    if (lengths.isEmpty()) {
      return UNDEFINED;
    }
    if (lengths.size() > 1
        || !lengths.get(0).chars().allMatch(c -> c >= '0' && c <= '9')
        || lengths.get(0).length() > 18) {
      throw new InvalidFramingException(
          "the response has the invalid Content-Length " + String.join(", ", lengths));
    }
    return Long.parseLong(lengths.get(0));
  }

  private static List<String> getDistinctValues(HttpMessage response, String name) {
    return Stream.of(response.getHeaders(name))
        .flatMap(header -> Stream.of(Objects.toString(header.getValue(), "").split(",", -1)))
        .map(value -> value.strip().toLowerCase(Locale.ROOT))
        .filter(value -> !value.isEmpty() && !value.equals("identity"))
        .distinct()
        .collect(toList());
  }
}
