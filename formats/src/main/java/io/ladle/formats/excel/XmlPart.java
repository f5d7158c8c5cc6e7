package io.ladle.formats.excel;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import io.ladle.formats.codec.ZipArchive;
import io.ladle.formats.columnar.BadFile;
import io.ladle.storage.BlockInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.codehaus.stax2.XMLInputFactory2;
import org.jspecify.annotations.Nullable;

/** One XML file in an xlsx, element by element, within limits that no real workbook comes near. */
final class XmlPart implements Closeable {
  private static final int MAX_DEPTH = 100;

  /** Excel's own limit for a cell is 32,767 characters. */
  private static final int MAX_TEXT = 1 << 22;

  /** Deflate ends at about 1,030 to 1; sheets of one repeated row reach about 300. */
  private static final int MAX_RATIO = 500;

  private static final long FREE_BYTES = 64 << 20;

  private final ZipArchiveEntry entry;
  private final InputStream unzipped;
  private final XMLStreamReader xml;
  private final CRC32 crc = new CRC32();
  private long bytesRead;
  private long bytesAtLastEvent;
  private int depth;

  XmlPart(ZipFile zip, ZipArchiveEntry entry) throws IOException {
    if (entry.getSize() > FREE_BYTES && entry.getSize() / MAX_RATIO > entry.getCompressedSize()) {
      throw new BadFile(
          entry
              + " in it unpacks to more than "
              + MAX_RATIO
              + " times its size, as only a zip bomb does");
    }
    this.entry = entry;
    this.unzipped = ZipArchive.openMember(zip, entry);
    // A factory of its own, since a shared one would keep the names from every file it has read.
    XMLInputFactory factory = new InputFactoryImpl();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
    try {
      xml = factory.createXMLStreamReader(new Checked());
    } catch (XMLStreamException e) {
      throw damaged(e);
    }
  }

  /** How many elements are open, the current one included. */
  int depth() {
    return depth;
  }

  /** Moves to the next element, at any depth, inside the one at that depth; false at its end. */
  boolean nextInside(int parentDepth) throws IOException {
    while (depth >= parentDepth) {
      int event = next();
      if (event == XMLStreamConstants.START_ELEMENT) {
        return true;
      }
      if (event == XMLStreamConstants.END_DOCUMENT) {
        break;
      }
    }
    return false;
  }

  String name() {
    return xml.getLocalName();
  }

  /** The attribute of that name, in any namespace. An empty attribute counts as absent. */
  @Nullable String attribute(String name) {
    for (int i = xml.getAttributeCount() - 1; i >= 0; i--) {
      if (xml.getAttributeLocalName(i).equals(name)) {
        String value = xml.getAttributeValue(i);
        return value.isEmpty() ? null : value;
      }
    }
    return null;
  }

  String attribute(String name, String otherwise) {
    String value = attribute(name);
    return value == null ? otherwise : value;
  }

  /** The text of the current element, which is read to its end. */
  String text() throws IOException {
    String first = "";
    StringBuilder joined = null;
    for (int own = depth; depth >= own; ) {
      int event = next();
      if (event != XMLStreamConstants.CHARACTERS && event != XMLStreamConstants.CDATA) {
        continue;
      }
      if (first.isEmpty()) {
        first = xml.getText();
      } else {
        joined = append(joined == null ? new StringBuilder(first) : joined, xml.getText());
      }
    }
    return joined == null ? first : joined.toString();
  }

  /** The text of a string item: its runs, without their formatting and their phonetic guides. */
  String richText() throws IOException {
    String first = "";
    StringBuilder joined = null;
    for (int own = depth; nextInside(own); ) {
      if (name().equals("rPh")) {
        text();
      } else if (name().equals("t") && first.isEmpty()) {
        first = text();
      } else if (name().equals("t")) {
        joined = append(joined == null ? new StringBuilder(first) : joined, text());
      }
    }
    return unescape(joined == null ? first : joined.toString());
  }

  /** Characters that XML cannot hold are saved as {@code _x000D_}. */
  static String unescape(String text) {
    return text.contains("_x")
        ? Escapes.PATTERN
            .matcher(text)
            .replaceAll(code ->
                Matcher.quoteReplacement(
                    String.valueOf((char) Integer.parseInt(code.group(1), 16))))
        : text;
  }

  private StringBuilder append(StringBuilder text, String more) throws IOException {
    if (text.length() + more.length() > MAX_TEXT) {
      throw tooLong();
    }
    return text.append(more);
  }

  private int next() throws IOException {
    int event;
    try {
      event = xml.next();
    } catch (XMLStreamException e) {
      throw damaged(e);
    }
    bytesAtLastEvent = bytesRead;
    if (event == XMLStreamConstants.END_ELEMENT) {
      depth--;
    } else if (event == XMLStreamConstants.START_ELEMENT && ++depth > MAX_DEPTH) {
      throw new BadFile(entry + " in it is nested more than " + MAX_DEPTH + " deep");
    } else if (event == XMLStreamConstants.DTD) {
      throw new BadFile(entry + " in it has a DOCTYPE, which no workbook needs and XML bombs do");
    }
    return event;
  }

  private IOException tooLong() {
    return new BadFile(entry + " in it has a value of more than " + (MAX_TEXT >> 20) + " MiB");
  }

  private IOException damaged(XMLStreamException e) {
    Throwable cause = e.getNestedException() == null ? e.getCause() : e.getNestedException();
    return cause instanceof IOException
        ? (IOException) cause
        : new BadFile(
            entry
                + " in it is not well-formed XML: "
                + String.valueOf(e.getMessage()).replace('\n', ' '),
            e);
  }

  @Override
  public void close() throws IOException {
    unzipped.close();
  }

  private static final class Escapes {
    static final Pattern PATTERN = Pattern.compile("_x([0-9A-Fa-f]{4})_");
  }

  /** The zip library checks neither the size nor the checksum of a member. */
  private final class Checked extends BlockInputStream {
    @Override
    protected int readBlock(byte[] bytes, int offset, int length) throws IOException {
      if (bytesRead - bytesAtLastEvent > MAX_TEXT) {
        throw tooLong();
      }
      int read = unzipped.read(bytes, offset, length);
      bytesRead += Math.max(read, 0);
      crc.update(bytes, offset, Math.max(read, 0));
      if (bytesRead > entry.getSize() || (read < 0 && crc.getValue() != entry.getCrc())) {
        throw new BadFile(entry + " in it does not have the size and checksum that the zip states");
      }
      return read;
    }
  }
}
