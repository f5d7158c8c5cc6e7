package io.ladle.assembly;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.launcher.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The rules between modules. */
class ArchitectureTest {
  private final Path root = Project.root();

  @Test
  void aModuleDependsOnlyOnThoseListedBeforeIt() throws IOException {
    Set<String> earlier = new HashSet<>();
    for (String module : modules()) {
      // The parent is plain "ladle", so the first match is the module's own name.
      List<String> names = find("<artifactId>(ladle-[\\w-]+)<", root.resolve(module + "/pom.xml"));
      assertThat(names.subList(1, names.size())).as(module).isSubsetOf(earlier);
      earlier.add(names.get(0));
    }
    assertThat(earlier).contains("ladle-settings", "ladle-pdi");
  }

  @Test
  void modulesTakeEveryVersionFromTheRootPom() throws IOException {
    for (String module : modules()) {
      // The one literal version is the parent's.
      assertThat(find("[<.]version>([^$<\\s][^<]*)<", root.resolve(module + "/pom.xml")))
          .as(module)
          .hasSize(1);
    }
  }

  @Test
  void onlyTheHostModulesKnowKettleOrHop() throws IOException {
    for (String module : modules()) {
      if (!module.matches("hosts/(pdi|hop|benchmark).*")) {
        assertThat(
                find("<groupId>(.*pentaho.*|org.apache.hop)<", root.resolve(module + "/pom.xml")))
            .as(module)
            .isEmpty();
        assertThat(importers(module, "org\\.pentaho|org\\.apache\\.hop")).isEmpty();
      }
    }
    assertThat(importers("hosts/pdi", "org\\.pentaho")).isNotEmpty();
  }

  @Test
  void onlyDialogsKnowSwt() throws IOException {
    for (String module : modules()) {
      if (!module.equals("hosts/pdi-api")) {
        assertThat(importers(module, "org\\.eclipse\\.swt"))
            .allMatch(file -> file.toString().replace('\\', '/').contains("/ui/"));
      }
    }
    assertThat(importers("ui-dialogs", "org\\.eclipse\\.swt")).isNotEmpty();
  }

  private List<String> modules() throws IOException {
    return find("<module>(.+)</module>", root.resolve("pom.xml"));
  }

  private List<Path> importers(String module, String packages) throws IOException {
    Path sources = root.resolve(module + "/src/main");
    List<Path> found = new ArrayList<>();
    if (Files.exists(sources)) {
      try (Stream<Path> files = Files.walk(sources)) {
        for (Path file : files.filter(name -> name.toString().endsWith(".java")).toList()) {
          if (!find("import (?:static )?(" + packages + ")\\.", file).isEmpty()) {
            found.add(file);
          }
        }
      }
    }
    return found;
  }

  private static List<String> find(String pattern, Path file) throws IOException {
    return Pattern.compile(pattern)
        .matcher(Files.readString(file))
        .results()
        .map(match -> match.group(1))
        .toList();
  }
}
