package io.ladle.formats.codec;

import io.ladle.settings.LadleException;
import io.ladle.storage.Wildcards;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Decodes the member names of one archive, and selects the members to extract. */
public final class MemberSelection {
  /** The pattern that selects every member, and that an empty archive satisfies too. */
  public static final String ALL = "*";

  private final List<String> patterns;
  private final Set<String> unmatchedPatterns;
  private final Charset nameCharset;
  private final String charsetSetting;

  /**
   * @param patterns wildcard patterns; one without a slash applies to the last segment of a name
   * @param nameCharset the charset of names that the archive does not mark
   * @param charsetSetting the setting that errors name for {@code nameCharset}
   */
  public MemberSelection(List<String> patterns, Charset nameCharset, String charsetSetting) {
    this.patterns = patterns;
    this.unmatchedPatterns = new LinkedHashSet<>(patterns);
    this.unmatchedPatterns.remove(ALL);
    this.nameCharset = nameCharset;
    this.charsetSetting = charsetSetting;
  }

  /** Selects every member, for callers that do not use the names. Latin-1 decodes any bytes. */
  static MemberSelection selectAll() {
    return new MemberSelection(List.of(ALL), StandardCharsets.ISO_8859_1, "");
  }

  /** Returns the patterns that no member has matched. */
  public Set<String> getUnmatchedPatterns() {
    return unmatchedPatterns;
  }

  /** Returns whether to extract the file of this name, and records the patterns that match it. */
  boolean selectMember(String name) {
    if (name.startsWith("__MACOSX/") || name.contains("/__MACOSX/")) {
      return false;
    }
    boolean selected = false;
    for (String pattern : patterns) {
      String subject =
          pattern.contains("/")
              ? removeRootPrefix(name)
              : name.substring(name.lastIndexOf('/') + 1);
      if (Wildcards.matches(removeRootPrefix(pattern), subject)) {
        unmatchedPatterns.remove(pattern);
        selected = true;
      }
    }
    return selected;
  }

  private static String removeRootPrefix(String path) {
    return path.substring(path.startsWith("./") ? 2 : path.startsWith("/") ? 1 : 0);
  }

  /** Decodes a name strictly: commons-compress substitutes "?" for malformed UTF-8. */
  String decodeName(String archiveName, byte[] rawName) {
    try {
      return nameCharset.newDecoder().decode(ByteBuffer.wrap(rawName)).toString();
    } catch (CharacterCodingException e) {
      throw new LadleException(
          String.format(
              "The member name \"%s\" in %s is not valid %s. Set %s to the charset of the names, such as GBK, IBM437 or IBM850",
              new String(rawName, nameCharset), archiveName, nameCharset, charsetSetting),
          e);
    }
  }
}
