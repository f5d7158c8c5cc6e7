package io.ladle.generator;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.pipeline.Component;
import io.ladle.settings.Form;
import io.ladle.settings.Item;
import io.ladle.settings.ReferenceTable;
import io.ladle.storage.DataSourceType;
import io.ladle.storage.DataSources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the manual in step with the code. -Dladle.updateDocs writes the settings tables anew. */
class ManualTest {
  private static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();
  private static final Pattern SETTINGS =
      Pattern.compile("(?s)(<!-- settings: (\\w+) -->\n).*?(<!-- /settings -->)");
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");

  private static Map<String, Form> forms() throws Exception {
    return Stream.concat(
            Components.all().stream().map(Component::form),
            DataSources.TYPES.stream().map(DataSourceType::form))
        .collect(Collectors.toMap(Form::id, form -> form));
  }

  private static List<Path> pages() throws IOException {
    try (Stream<Path> files = Stream.concat(Files.list(ROOT), Files.list(ROOT.resolve("docs")))) {
      return files.filter(file -> file.toString().endsWith(".md")).toList();
    }
  }

  @Test
  void eachFormHasItsCurrentTableOnOnePage() throws Exception {
    Map<String, Form> undocumented = forms();
    for (Path page : pages()) {
      String text = Files.readString(page);
      String current =
          SETTINGS
              .matcher(text)
              .replaceAll(block ->
                  Matcher.quoteReplacement(
                      block.group(1)
                          + ReferenceTable.of(undocumented.remove(block.group(2)))
                          + "\n"
                          + block.group(3)));
      if (Boolean.getBoolean("ladle.updateDocs")) {
        Files.writeString(page, current);
      } else {
        assertThat(text)
            .withFailMessage("%s is out of date: run the tests with -Dladle.updateDocs", page)
            .isEqualTo(current);
      }
    }
    assertThat(undocumented.keySet()).isEmpty();
  }

  @Test
  void everySettingHasHelp() throws Exception {
    for (Form form : forms().values()) {
      for (Item item : form.items()) {
        assertThat(item.help()).as(item + " of " + form.id()).isNotBlank();
      }
    }
  }

  @Test
  void everyLinkLeadsSomewhere() throws IOException {
    List<String> broken = new ArrayList<>();
    for (Path page : pages()) {
      for (Matcher link = LINK.matcher(Files.readString(page)); link.find(); ) {
        Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        if (!Files.exists(target)
            || (link.group(2) != null && !anchors(target).contains(link.group(2)))) {
          broken.add(page.getFileName() + ": " + link.group());
        }
      }
    }
    assertThat(broken).isEmpty();
  }

  private static List<String> anchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.startsWith("#"))
        .map(heading ->
            heading.replaceAll("[^\\w -]", "").strip().replace(' ', '-').toLowerCase(Locale.ROOT))
        .toList();
  }
}
