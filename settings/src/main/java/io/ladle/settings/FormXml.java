package io.ladle.settings;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;

/** The stored form of a component: one {@code <ladle>} element, the same on every host. */
public final class FormXml {
  public static final String ELEMENT = "ladle";

  /** Raise it only with a migration from every earlier one. */
  public static final int VERSION = 1;

  static final String VERSION_KEY = "version";

  // XML cannot hold most control characters, and hosts drop text that is all white space.
  private static final String ESCAPED = "escaped";
  private static final Pattern LOST_IN_XML =
      Pattern.compile(
          "[\\x00-\\x08\\x0B-\\x1F\\x7F-\\x9F\\u2028\\uFFFE\\uFFFF\\p{Cs}]|\\A\\s|\\s\\z");
  private static final Pattern TO_ESCAPE = Pattern.compile(LOST_IN_XML + "|\\\\");
  private static final Pattern ESCAPE = Pattern.compile("\\\\u(\\p{XDigit}{4})");

  /**
   * Marks text that was escaped and then passed to the host's encoder. That encoder uses the JVM's
   * default charset, so only ASCII is decoded to the same text on every machine.
   */
  private static final String ENCODED = "encoded";

  private static final Pattern NON_ASCII_OR_BACKSLASH = Pattern.compile("[^\\p{ASCII}]|\\\\");

  private FormXml() {}

  /** The element, with only the settings that differ from their defaults. */
  public static String write(Form form, Values values, Passwords passwords) {
    StringBuilder xml = new StringBuilder("<" + ELEMENT + ">\n");
    writeText(xml, "  ", VERSION_KEY, "", Integer.toString(VERSION));
    writeItems(xml, "  ", form.items(), values, passwords);
    return xml.append("</" + ELEMENT + ">\n").toString();
  }

  /**
   * Reads the element inside the host's node for a step or entry. Without one, all is default.
   *
   * @throws LadleException for a newer version or an unknown key, which saving again would lose
   */
  public static Values read(Form form, Node hostNode, Passwords passwords) {
    for (Element ladle : children(hostNode)) {
      if (ladle.getTagName().equals(ELEMENT)) {
        List<Element> settings = children(ladle);
        for (Element setting : settings) {
          if (setting.getTagName().equals(VERSION_KEY)) {
            checkVersion(form, setting.getTextContent().strip());
          }
        }
        settings.removeIf(setting -> setting.getTagName().equals(VERSION_KEY));
        return readItems(form, form.items(), settings, passwords);
      }
    }
    return Values.EMPTY;
  }

  /** Reads what {@link #write} gave, as a repository keeps it. */
  public static Values read(Form form, String xml, Passwords passwords) {
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      return read(
          form,
          factory.newDocumentBuilder().parse(new InputSource(new StringReader(xml))),
          passwords);
    } catch (ParserConfigurationException | SAXException | IOException broken) {
      throw new LadleException(
          "The stored settings of " + form.title() + " are damaged: " + broken.getMessage(),
          broken);
    }
  }

  private static void checkVersion(Form form, String version) {
    if (!version.matches("\\d{1,9}") || Integer.parseInt(version) > VERSION) {
      throw new LadleException(
          form.title()
              + " was saved in format version "
              + version
              + ", but this Ladle reads up to version "
              + VERSION
              + ". Install a newer Ladle.");
    }
  }

  private static void writeItems(
      StringBuilder xml,
      String indent,
      List<? extends Item> items,
      Values values,
      Passwords passwords) {
    for (Item item : items) {
      if (item instanceof Setting) {
        Setting<?> setting = (Setting<?>) item;
        String text = values.text(setting);
        if (!text.equals(setting.defaultText())) {
          writeSetting(xml, indent, setting.key(), text, setting.isSecret(values), passwords);
        }
      } else if (!values.rows((Table) item).isEmpty()) {
        Table table = (Table) item;
        xml.append(indent).append('<').append(table.key()).append(">\n");
        for (Values row : values.rows(table)) {
          xml.append(indent).append("  <").append(table.rowKey()).append(">\n");
          writeItems(xml, indent + "    ", table.columns(), row, passwords);
          xml.append(indent).append("  </").append(table.rowKey()).append(">\n");
        }
        xml.append(indent).append("</").append(table.key()).append(">\n");
      }
    }
  }

  private static void writeSetting(
      StringBuilder xml,
      String indent,
      String key,
      String text,
      boolean secret,
      Passwords passwords) {
    String stored =
        secret || UrlCredentials.containsCredentials(text) ? passwords.protect(text) : text;
    if (stored.equals(text) || (secret && text.chars().allMatch(c -> c < 0x80))) {
      writeText(xml, indent, key, "", stored);
    } else {
      String encoded = passwords.encode(escapeMatches(NON_ASCII_OR_BACKSLASH, text));
      writeText(xml, indent, key, " " + ENCODED + "=\"Y\"", encoded);
    }
  }

  private static String escapeMatches(Pattern pattern, String text) {
    return pattern
        .matcher(text)
        .replaceAll(match ->
            match.group().chars().mapToObj(c -> String.format("\\\\u%04x", c)).collect(joining()));
  }

  private static void writeText(
      StringBuilder xml, String indent, String key, String attributes, String text) {
    xml.append(indent).append('<').append(key).append(attributes);
    String content = text;
    if (LOST_IN_XML.matcher(text).find()) {
      xml.append(" " + ESCAPED + "=\"Y\"");
      content = escapeMatches(TO_ESCAPE, text);
    }
    content = content.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    xml.append('>').append(content).append("</").append(key).append(">\n");
  }

  private static Values readItems(
      Form form, List<? extends Item> items, List<Element> elements, Passwords passwords) {
    Values values = Values.EMPTY;
    for (Element element : elements) {
      Item item =
          items.stream()
              .filter(known -> known.key().equals(element.getTagName()))
              .findAny()
              .orElseThrow(() -> unknown(form, element));
      if (item instanceof Setting) {
        Setting<?> setting = (Setting<?>) item;
        values = values.with(setting, readText(element, setting, passwords));
      } else {
        Table table = (Table) item;
        List<Values> rows = new ArrayList<>();
        for (Element row : children(element)) {
          if (!row.getTagName().equals(table.rowKey())) {
            throw unknown(form, row);
          }
          rows.add(readItems(form, table.columns(), children(row), passwords));
        }
        values = values.withRows(table, rows);
      }
    }
    return values;
  }

  private static LadleException unknown(Form form, Element element) {
    return new LadleException(
        form.title()
            + " has no setting <"
            + element.getTagName()
            + ">. Check its spelling, or install the Ladle that saved it.");
  }

  private static String readText(Element element, Setting<?> setting, Passwords passwords) {
    String text = element.getTextContent();
    if (element.hasAttribute(ESCAPED)) {
      text = unescapeText(text);
    }
    if (element.hasAttribute(ENCODED)) {
      return unescapeText(passwords.decode(text));
    }
    return setting.mayBeSecret() ? passwords.decode(text) : text;
  }

  private static String unescapeText(String text) {
    return ESCAPE
        .matcher(text)
        .replaceAll(
            c -> Matcher.quoteReplacement(String.valueOf((char) Integer.parseInt(c.group(1), 16))));
  }

  private static List<Element> children(Node parent) {
    List<Element> children = new ArrayList<>();
    for (Node child = parent.getFirstChild(); child != null; child = child.getNextSibling()) {
      if (child instanceof Element) {
        children.add((Element) child);
      }
    }
    return children;
  }
}
