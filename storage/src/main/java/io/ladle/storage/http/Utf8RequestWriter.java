package io.ladle.storage.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.io.HttpMessageWriter;
import org.apache.hc.core5.http.io.SessionOutputBuffer;
import org.apache.hc.core5.http.message.BasicLineFormatter;
import org.apache.hc.core5.http.message.RequestLine;
import org.apache.hc.core5.util.CharArrayBuffer;

/**
 * Writes a request's head in UTF-8. HttpCore's writer uses the charset of the responses, which must
 * be ISO-8859-1 to preserve their bytes, and replaces the bytes 0x80 to 0x9F with "?". {@link
 * Header} has already rejected control characters.
 */
final class Utf8RequestWriter implements HttpMessageWriter<ClassicHttpRequest> {
  private static final String CRLF = "\r\n";

  @Override
  public void write(ClassicHttpRequest request, SessionOutputBuffer buffer, OutputStream out)
      throws IOException {
    CharArrayBuffer head = new CharArrayBuffer(256);
    BasicLineFormatter.INSTANCE.formatRequestLine(head, new RequestLine(request));
    head.append(CRLF);
    for (org.apache.hc.core5.http.Header header : request.getHeaders()) {
      BasicLineFormatter.INSTANCE.formatHeader(head, header);
      head.append(CRLF);
    }
    head.append(CRLF);
    buffer.write(head.toString().getBytes(UTF_8), out);
  }
}
