package io.ladle.formats.excel;

import io.ladle.formats.codec.ZipArchive;
import io.ladle.formats.columnar.BadFile;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** An Office Open XML workbook (ECMA-376), transitional or strict. */
final class XlsxWorkbook implements Workbook {
  private static final int MAX_PARTS = 100_000;

  private final ZipFile zip;

  /** Part names do not depend on letter case, and some writers use backslashes. */
  private final Map<String, ZipArchiveEntry> parts = new HashMap<>();

  private final List<String> names = new ArrayList<>();
  private final List<String> sheetParts = new ArrayList<>();
  private final Set<Integer> hidden = new HashSet<>();
  private final Styles styles = new Styles();
  private final SharedStrings strings = new SharedStrings();
  private final List<Link> links = new ArrayList<>();
  private boolean textsLoaded;

  private XlsxWorkbook(ZipFile zip) {
    this.zip = zip;
  }

  static Workbook open(SeekableByteChannel file) throws IOException {
    // Web applications often append their page to a download.
    XlsxWorkbook book =
        new XlsxWorkbook(ZipArchive.openDirectory(file, true, XlsxWorkbook::checkCount));
    try {
      book.readContents();
      return book;
    } catch (IOException | RuntimeException e) {
      book.close();
      throw e;
    }
  }

  private void readContents() throws IOException {
    zip.getEntries().asIterator().forEachRemaining(entry -> parts.put(key(entry.getName()), entry));
    String main = target(links(""), "officeDocument").orElse("xl/workbook.xml");
    if (main.endsWith(".bin")) {
      throw new BadFile("it is a binary workbook (xlsb); save it as xlsx");
    }
    if (!parts.containsKey(main)) {
      throw new BadFile(
          parts.containsKey("content.xml")
              ? "it is an OpenDocument file; save it as xlsx"
              : "it is a zip file, not a workbook; if it holds workbooks, set compression to zip");
    }
    links.addAll(links(main));
    Map<String, Link> byId = new HashMap<>();
    links.forEach(link -> byId.put(link.id, link));
    try (XmlPart xml = part(main)) {
      while (xml.nextInside(0)) {
        if (xml.depth() == 1 && !xml.name().equals("workbook")) {
          throw new BadFile("it is another kind of Office document, not a workbook");
        } else if (xml.depth() == 2 && xml.name().equals("workbookPr")) {
          styles.countFrom1904(Set.of("1", "true").contains(xml.attribute("date1904", "0")));
        } else if (xml.depth() == 3 && xml.name().equals("sheet")) {
          addSheet(xml, byId.get(xml.attribute("id", "")));
        }
      }
    }
  }

  private void addSheet(XmlPart xml, @Nullable Link link) throws IOException {
    checkCount(names.size());
    if (link != null && !link.type.endsWith("/worksheet")) {
      return;
    }
    if (!xml.attribute("state", "visible").equals("visible")) {
      hidden.add(names.size());
    }
    names.add(XmlPart.unescape(bounded(xml.attribute("name", ""))));
    sheetParts.add(link == null ? "the sheet " + names.get(names.size() - 1) : link.target);
  }

  @Override
  public List<String> sheetNames() {
    return names;
  }

  @Override
  public boolean isHidden(int sheet) {
    return hidden.contains(sheet);
  }

  @Override
  public Sheet open(int sheet) throws IOException {
    if (!textsLoaded) {
      textsLoaded = true;
      readStyles();
      readStrings();
    }
    return new XlsxSheet(part(sheetParts.get(sheet)), strings, styles);
  }

  private void readStyles() throws IOException {
    Optional<String> name = target(links, "styles");
    if (name.isEmpty()) {
      return;
    }
    try (XmlPart xml = part(name.get())) {
      String section = "";
      while (xml.nextInside(0)) {
        if (xml.depth() == 2) {
          section = xml.name();
        } else if (section.equals("numFmts") && xml.name().equals("numFmt")) {
          styles.addFormat(
              Integer.parseInt(xml.attribute("numFmtId", "0")), xml.attribute("formatCode", ""));
        } else if (section.equals("cellXfs") && xml.name().equals("xf")) {
          styles.addStyle(Integer.parseInt(xml.attribute("numFmtId", "0")));
        }
      }
    }
  }

  private void readStrings() throws IOException {
    // Some writers link to a table that they leave out when every text is inline.
    Optional<String> name = target(links, "sharedStrings").filter(parts::containsKey);
    if (name.isEmpty()) {
      return;
    }
    try (XmlPart xml = part(name.get())) {
      while (xml.nextInside(0)) {
        if (xml.name().equals("si")) {
          strings.add(xml.richText());
        }
      }
    }
  }

  /** The relationships of a part, or for the empty name those of the package. */
  private List<Link> links(String part) throws IOException {
    String folder = part.substring(0, part.lastIndexOf('/') + 1);
    String name = folder + "_rels/" + part.substring(folder.length()) + ".rels";
    List<Link> found = new ArrayList<>();
    if (!parts.containsKey(name)) {
      return found;
    }
    try (XmlPart xml = part(name)) {
      while (xml.nextInside(0)) {
        checkCount(found.size());
        String target = xml.attribute("Target", "");
        found.add(
            new Link(
                bounded(xml.attribute("Id", "")),
                bounded(xml.attribute("Type", "")),
                key(bounded(target.startsWith("/") ? target : folder + target))));
      }
    }
    return found;
  }

  private static Optional<String> target(List<Link> links, String type) {
    return links.stream()
        .filter(link -> link.type.endsWith("/" + type))
        .map(link -> link.target)
        .findFirst();
  }

  private XmlPart part(String name) throws IOException {
    ZipArchiveEntry entry = parts.get(name);
    if (entry == null) {
      throw new BadFile(name + " is missing from it");
    }
    return new XmlPart(zip, entry);
  }

  private static String key(String name) {
    Deque<String> steps = new ArrayDeque<>();
    for (String step : name.toLowerCase(Locale.ROOT).replace('\\', '/').split("/", -1)) {
      if (step.equals("..")) {
        steps.pollLast();
      } else if (!step.isEmpty() && !step.equals(".")) {
        steps.add(step);
      }
    }
    return String.join("/", steps);
  }

  /** What is kept of the table of contents stays small, whatever the file holds. */
  private static String bounded(String name) {
    return name.substring(0, Math.min(name.length(), 255));
  }

  private static void checkCount(long count) throws IOException {
    if (count > MAX_PARTS) {
      throw new BadFile("it has more than " + MAX_PARTS + " parts");
    }
  }

  @Override
  public void close() throws IOException {
    try (zip) {
      strings.close();
    }
  }

  private static final class Link {
    final String id;
    final String type;
    final String target;

    Link(String id, String type, String target) {
      this.id = id;
      this.type = type;
      this.target = target;
    }
  }
}
