package io.ladle.settings;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FormTest {
  enum Format {
    CSV,
    EXCEL
  }

  static final Setting<Format> FORMAT = Setting.choice("format", "Format", Format.CSV);
  static final Setting<String> DELIMITER =
      Setting.delimiter("delimiter", "Delimiter").byDefault(",").when(FORMAT.is(Format.CSV));
  static final Setting<String> QUOTE = Setting.text("quote", "Quote").byDefault("\"");
  static final Setting<Integer> SHEET =
      Setting.integer("sheet", "Sheet", 0, 9).required().when(FORMAT.is(Format.EXCEL));
  static final Setting<Boolean> HEADER = Setting.flag("header", "Header", false);
  static final Setting<Long> SIZE = Setting.size("size", "Size");
  static final Setting<byte[]> KEY = Setting.hex("key", "Key", 4);
  static final Setting<String> NAME = Setting.text("name", "Name").required();
  static final Setting<String> VALUE =
      Setting.text("value", "Value").secretWhen(NAME.contains(Pattern.compile("token")));
  static final Table HEADERS = new Table("headers", "line", "Headers", "", List.of(NAME, VALUE));
  static final Form FORM =
      new Form("Test", "Test step", "")
          .tab("Main", FORMAT, DELIMITER, QUOTE, SHEET, HEADER, SIZE, KEY, HEADERS);

  static final Passwords REVERSING =
      new Passwords() {
        @Override
        public String encode(String clear) {
          return "Encrypted " + new StringBuilder(clear).reverse();
        }

        @Override
        public String decode(String stored) {
          return stored.startsWith("Encrypted ")
              ? new StringBuilder(stored.substring(10)).reverse().toString()
              : stored;
        }
      };

  private final Map<String, String> variables = new HashMap<>();
  private final Environment environment = new Environment(variables::get, REVERSING, Instant.EPOCH);

  private Config resolve(String... keysAndTexts) {
    return FORM.resolve(Values.of(keysAndTexts), environment);
  }

  @Test
  void everyTypeAcceptsAVariableAndEmptyTextSelectsTheDefault() {
    variables.putAll(
        Map.of("F", "Excel", "N", " 3 ", "B", "true", "K", "Encrypted Ff10", "BLANK", ""));
    Config config =
        resolve(
            "format", "${F}", "sheet", "${N}", "header", "%%B%%", "key", "${K}", "size", "1.5 KiB");
    assertThat(List.of(config.get(FORMAT), config.get(SHEET), config.get(HEADER), config.get(SIZE)))
        .containsExactly(Format.EXCEL, 3, true, 1536L);
    assertThat(config.get(KEY)).containsExactly(1, -1);
    assertThatThrownBy(() -> resolve("format", "${BLANK}"))
        .hasMessageContaining("${BLANK} is blank");
    assertThat(resolve("quote", "").get(QUOTE)).isEqualTo("\"");
  }

  @Test
  void delimitersTakeEscapes() {
    assertThat(
            Stream.of("\\t", "\\u0001", "%01", "$[1F]", "\\r\\n", " ", "@@", "\\", "$")
                .map(text -> resolve("delimiter", text).get(DELIMITER)))
        .containsExactly("\t", "\u0001", "\u0001", "\u001f", "\r\n", " ", "@@", "\\", "$");
  }

  @Test
  void aHiddenSettingIsNotValidatedAndHasItsDefault() {
    assertThat(resolve("sheet", "nonsense").find(SHEET)).isEmpty();
    assertThat(resolve("format", "excel", "sheet", "1", "delimiter", ";").get(DELIMITER))
        .isEqualTo(",");
  }

  @Test
  void everyProblemIsNamedButNoSecret() {
    Values values =
        Values.of("format", "excel", "header", "maybe", "key", "SECRET", "size", "${S}")
            .withRows(HEADERS, List.of(Values.of("value", "v")));
    assertThatThrownBy(() -> FORM.resolve(values, environment))
        .hasMessageContainingAll(
            "(sheet) must be set",
            "must be Y or N, but is \"maybe\"",
            "must be 4 hex digits",
            "${S} is not set",
            "row 1: \"Name\" (name) must be set")
        .hasMessageNotContaining("SECRET");
  }

  @Test
  void aDraftShowsWhatAnUnsetVariableMightNeed() {
    Config draft = FORM.draft(Values.of("format", "${LATER}", "sheet", "2"), environment);
    assertThat(draft.isShown(SHEET) && draft.isShown(DELIMITER)).isTrue();
    assertThat(draft.problems()).singleElement().matches(Problem::isUnsetVariable);
    assertThatThrownBy(() -> draft.get(FORMAT)).hasMessageContaining("${LATER}");
  }

  @Test
  void variablesNestButDoNotCircle() {
    variables.putAll(Map.of("A", "<${B}>", "B", "b", "Nb", "nested", "LOOP", "${LOOP}"));
    assertThat(resolve("quote", "${A} ${N${B}} %%C%% ${").get(QUOTE))
        .isEqualTo("<b> nested %%C%% ${");
    assertThatThrownBy(() -> resolve("quote", "${LOOP}")).hasMessageContaining("circle");
  }

  @Test
  void variablesNestThirtyTwoDeep() {
    variables.put("V1", "x");
    for (int depth = 2; depth <= 33; depth++) {
      variables.put("V" + depth, "${V" + (depth - 1) + "}");
    }
    assertThat(resolve("quote", "${V32}").get(QUOTE)).isEqualTo("x");
    assertThatThrownBy(() -> resolve("quote", "${V33}")).hasMessageContaining("32 deep");
  }

  @Test
  void secretsAreStoredEncodedUnlessTheyAreVariables() {
    Values values =
        Values.of("key", "abcd")
            .withRows(
                HEADERS,
                List.of(
                    Values.of("name", "token", "value", "xyz${V}"),
                    Values.of("name", "token", "value", "Bearer ${V}"),
                    Values.of("name", "accept", "value", "csv")));
    String xml = FormXml.write(FORM, values, REVERSING);
    assertThat(xml)
        .contains("<version>1</version>", "<key>Encrypted dcba</key>", "Bearer ${V}", ">csv<")
        .doesNotContain("xyz");
    assertThat(FormXml.read(FORM, xml, REVERSING)).isEqualTo(values);
  }

  @Test
  void aSecretMayHoldWhatLooksLikeAVariable() {
    variables.putAll(Map.of("PASSWORD", "pa${x}ss", "V", "v"));
    assertThat(storedAndUsed("pa${x}ss")).isEqualTo("pa${x}ss");
    assertThat(storedAndUsed("${PASSWORD}")).isEqualTo("pa${x}ss");
    assertThat(storedAndUsed("pa${V}ss")).isEqualTo("pavss");
    assertThat(storedAndUsed(REVERSING.encode("pa${V}ss"))).isEqualTo("pa${V}ss");
    for (String forgotten : List.of("${UNSET}", "Bearer ${UNSET}", "${V}:${UNSET}")) {
      assertThatThrownBy(() -> storedAndUsed(forgotten))
          .hasMessageContaining("${UNSET} is not set");
    }
    assertThatThrownBy(() -> resolve("key", "ab${UNSET}")).hasMessageContaining("is not set");
  }

  private String storedAndUsed(String secret) {
    Values values =
        Values.EMPTY.withRows(HEADERS, List.of(Values.of("name", "token", "value", secret)));
    String xml = FormXml.write(FORM, values, REVERSING);
    assertThat(xml).doesNotContain("pa${x}");
    return FORM.resolve(FormXml.read(FORM, xml, REVERSING), environment)
        .rows(HEADERS)
        .get(0)
        .get(VALUE);
  }

  @Test
  void anyTextSurvivesXml() {
    String[] pieces = {
      "\0", "\u0001", "\t", "\n", "\r", " ", "\\", "\\u0041", "<", "&", "]]>", "表", "😀", "\ud800",
      "\u0085", "\uffff", "a"
    };
    Random random = new Random(1);
    for (int i = 0; i < 500; i++) {
      Values values =
          Values.EMPTY.with(
              QUOTE,
              random
                  .ints(random.nextInt(6), 0, pieces.length)
                  .mapToObj(n -> pieces[n])
                  .collect(joining()));
      assertThat(FormXml.read(FORM, FormXml.write(FORM, values, REVERSING), REVERSING).text(QUOTE))
          .isEqualTo(values.text(QUOTE));
    }
  }

  @Test
  void whatThisReleaseCannotKeepIsRefused() {
    assertThatThrownBy(
            () -> FormXml.read(FORM, "<ladle><new>1</new><version>2</version></ladle>", REVERSING))
        .hasMessageContainingAll("Test step", "version 2");
    assertThatThrownBy(() -> FormXml.read(FORM, "<ladle><haeder>Y</haeder></ladle>", REVERSING))
        .hasMessageContaining("<haeder>");
  }

  @Test
  void theReferenceComesFromTheDeclaration() {
    assertThat(ReferenceTable.of(FORM))
        .contains(
            "| Sheet | `sheet` | required | Applies when `format` is `excel`. |",
            "One of `csv`, `excel`.",
            "`headers/line/name`");
  }
}
