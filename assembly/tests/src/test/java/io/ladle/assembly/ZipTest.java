package io.ladle.assembly;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.launcher.Project;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the zips hold. */
class ZipTest {
  /** The hosts' loaders are child-first, so a copy of any of these would split the type in two. */
  private static final Pattern HOSTS_OWN =
      Pattern.compile(
          "(org/(pentaho|apache/hop|eclipse/swt|apache/commons/vfs2|slf4j|apache/log4j"
              + "|apache/logging|w3c/dom|xml/sax)|(javax|jakarta)/(xml|servlet))/.*");

  private static final String BOWL = "org/pentaho/di/core/bowl/Bowl.class";

  @ParameterizedTest
  @ValueSource(strings = {"pdi", "hop"})
  void isOneFolderWithOneScannedJarAndItsNotices(String host) throws IOException {
    assertThat(Files.size(Project.zip(host))).isLessThanOrEqualTo(100_000_000);
    try (ZipFile zip = new ZipFile(Project.zip(host).toFile())) {
      List<String> names = zip.stream().map(ZipEntry::getName).toList();
      assertThat(names)
          .allMatch(name -> name.startsWith("ladle/") && !name.contains("+"))
          .contains("ladle/LICENSE", "ladle/NOTICE", "ladle/samples/" + host + "/");
      assertThat(names).filteredOn(name -> name.matches("ladle/[^/]+\\.jar")).hasSize(1);

      String notices =
          new String(
              zip.getInputStream(zip.getEntry("ladle/THIRD-PARTY.txt")).readAllBytes(), UTF_8);
      List<String> listed =
          Pattern.compile("\\([\\w.-]+:([\\w.-]+):([\\w.-]+) - ")
              .matcher(notices)
              .results()
              .map(library -> library.group(1) + "-" + library.group(2))
              .toList();
      assertThat(names)
          .filteredOn(name -> name.matches("ladle/lib/(?!ladle-).*\\.jar"))
          .map(name -> name.replaceAll("^ladle/lib/|(-nohive)?\\.jar$", ""))
          .containsExactlyInAnyOrderElementsOf(listed);
      assertThat(notices).doesNotContain("GPL", "General Public", "Unknown license");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"pdi", "hop"})
  void bundlesNothingOfTheHostsAndNoTooNewBytecode(String host) throws IOException {
    Map<String, byte[]> jars =
        Archives.read(Files.newInputStream(Project.zip(host)), name -> name.endsWith(".jar"));
    List<String> faults = new ArrayList<>();
    for (Map.Entry<String, byte[]> jar : jars.entrySet()) {
      boolean scanned = !jar.getKey().contains("/lib/");
      int newestJava = !scanned ? 11 : host.equals("pdi") ? 8 : 21;
      Archives.classes(jar.getValue())
          .forEach((name, bytes) -> {
            if (HOSTS_OWN.matcher(name).matches() && !name.equals(BOWL)) {
              faults.add(jar.getKey() + " has " + name);
            }
            int java = ByteBuffer.wrap(bytes).getShort(6) - 44;
            if (java > newestJava && !name.matches("META-INF/versions/.*|module-info.class")) {
              faults.add(jar.getKey() + " has " + name + " for Java " + java);
            }
          });
    }
    assertThat(jars).hasSizeGreaterThan(10);
    assertThat(faults).isEmpty();
  }
}
