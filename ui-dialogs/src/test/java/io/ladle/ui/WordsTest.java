package io.ladle.ui;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.pipeline.Component;
import io.ladle.settings.Form;
import io.ladle.settings.Item;
import io.ladle.settings.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;

class WordsTest {
  private static final Pattern LOOKUP = Pattern.compile("words\\s*\\.of\\(\\s*\"([^\"]+)\"");

  private final Words chinese = Words.in(Locale.SIMPLIFIED_CHINESE);

  @Test
  void everyTextHasItsChineseAndNoneIsLeftOver() throws IOException {
    Set<String> needed = englishTexts();
    Set<String> missing = new LinkedHashSet<>(needed);
    missing.removeAll(chinese.translated());
    assertThat(String.join("\n", missing)).as("missing from zh_CN.txt").isEmpty();
    assertThat(chinese.translated())
        .filteredOn(text -> !needed.contains(text) && !text.matches("(choice|message): .*"))
        .as("in zh_CN.txt, but no longer used")
        .isEmpty();
  }

  @Test
  void aTranslationKeepsTheSlotsAndVariablesOfItsEnglish() {
    for (String english : chinese.translated()) {
      assertThat(slots(chinese.of(english))).as(english).isEqualTo(slots(english));
    }
  }

  @Test
  void aMessageIsTranslatedByItsShape() {
    assertThat(chinese.message("must be a whole number from 1 to 32, but is \"$1 {0}\""))
        .isEqualTo("必须是 1 到 32 之间的整数，当前为“$1 {0}”");
    assertThat(chinese.message("HTTP 418")).isEqualTo("HTTP 418");
  }

  @Test
  void otherLanguagesGetEnglish() {
    assertThat(Words.in(Locale.GERMAN).of("Today: {0}", "a\\$1")).isEqualTo("Today: a\\$1");
    assertThat(Words.in(Locale.GERMAN).choice("replace")).isEqualTo("replace");
    assertThat(chinese.choice("replace")).isEqualTo("替换 (replace)");
  }

  @Test
  void everyComponentHasAnIcon() {
    for (Component component : AllForms.COMPONENTS) {
      String icon = "icons/" + component.form().id() + ".svg";
      assertThat(Words.class.getResource(icon)).as(icon).isNotNull();
    }
  }

  private static List<String> slots(String text) {
    return Pattern.compile("\\{\\d}|\\$\\{\\w+")
        .matcher(text)
        .results()
        .map(slot -> slot.group())
        .sorted()
        .toList();
  }

  private static Set<String> englishTexts() throws IOException {
    Set<String> texts = new LinkedHashSet<>();
    try (Stream<Path> sources = Files.list(Path.of("src/main/java/io/ladle/ui"))) {
      for (Path source : sources.sorted().toList()) {
        LOOKUP.matcher(Files.readString(source)).results().forEach(use -> texts.add(use.group(1)));
      }
    }
    Stream.of(ComponentDialog.Kind.values()).forEach(kind -> texts.add(kind.nameLabel));
    for (Form form : AllForms.all().map(Named::getPayload).map(Component::form).toList()) {
      texts.addAll(List.of(form.title(), form.description()));
      texts.addAll(form.tabs().keySet());
      form.items().forEach(item -> add(item, texts));
    }
    return texts;
  }

  private static void add(Item item, Set<String> texts) {
    texts.addAll(List.of(item.label(), item.help()));
    if (item instanceof Table table) {
      table.columns().forEach(column -> add(column, texts));
    }
  }
}
