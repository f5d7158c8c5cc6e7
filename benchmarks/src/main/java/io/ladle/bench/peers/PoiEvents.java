package io.ladle.bench.peers;

import io.ladle.bench.plugin.Sums;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.poi.openxml4j.exceptions.OpenXML4JException;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackageAccess;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.DateUtil;
import org.apache.poi.util.XMLHelper;
import org.apache.poi.xssf.eventusermodel.ReadOnlySharedStringsTable;
import org.apache.poi.xssf.eventusermodel.XSSFReader;
import org.apache.poi.xssf.eventusermodel.XSSFSheetXMLHandler;
import org.apache.poi.xssf.usermodel.XSSFComment;
import org.jspecify.annotations.Nullable;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;

/**
 * Reads a sheet of orders with POI's event reader. As its formatter, it takes each number before
 * POI turns it into text, which is the quickest way to typed values.
 */
final class PoiEvents extends DataFormatter implements XSSFSheetXMLHandler.SheetContentsHandler {
  private final Sums sums;
  private @Nullable Object[] row = new Object[0];
  private double number;
  private boolean inHeader;

  private PoiEvents(Sums sums) {
    this.sums = sums;
  }

  static void read(Path file, Sums sums) throws IOException {
    try (OPCPackage book = OPCPackage.open(file.toFile(), PackageAccess.READ)) {
      XSSFReader parts = new XSSFReader(book);
      PoiEvents events = new PoiEvents(sums);
      XMLReader xml = XMLHelper.newXMLReader();
      xml.setContentHandler(
          new XSSFSheetXMLHandler(
              parts.getStylesTable(), new ReadOnlySharedStringsTable(book), events, events, false));
      xml.parse(new InputSource(parts.getSheetsData().next()));
    } catch (OpenXML4JException | SAXException | ParserConfigurationException failure) {
      throw new IOException(failure);
    }
  }

  @Override
  public String formatRawCellContents(double value, int formatIndex, String format) {
    number = value;
    return "";
  }

  @Override
  public void startRow(int index) {
    inHeader = index == 0;
    row = new Object[OrderText.WIDTH];
  }

  @Override
  public void cell(String reference, String text, XSSFComment comment) {
    int column = reference.charAt(0) - 'A';
    row[column] = inHeader ? text : value(column, text);
  }

  private Object value(int column, String text) {
    return switch (column) {
      case 0, 3 -> (long) number;
      case 4 -> BigDecimal.valueOf(number);
      case 5 -> number;
      case 6 -> text.equals("TRUE");
      case 7, 8 -> DateUtil.getJavaDate(number);
      default -> text;
    };
  }

  @Override
  public void endRow(int index) {
    if (!inHeader) {
      sums.add(row);
    }
  }
}
