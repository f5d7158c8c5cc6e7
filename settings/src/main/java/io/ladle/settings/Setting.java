package io.ladle.settings;

import static java.util.stream.Collectors.joining;

import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One setting, declared once. Storage, injection, validation, the dialog and the reference page all
 * come from it. Immutable: each modifier gives a changed copy.
 *
 * @param <T> the type of its value once a run has resolved it
 */
public final class Setting<T> implements Item {
  private final String key;
  private final String label;
  private final Function<String, T> parser;
  private final Traits traits;

  /** Everything optional, apart, so that a modifier copies it in one go. */
  private static final class Traits implements Cloneable {
    String help = "";
    String defaultText = "";
    Editor editor = Editor.TEXT;
    List<String> choices = List.of();
    Condition shownWhen = Condition.ALWAYS;
    Condition secretWhen = Condition.ALWAYS;
    boolean secret;
    boolean required;
    boolean template;
    boolean exact;
    boolean allowsBlankVariables;
    int hexDigits;
    @Nullable Setting<String> dataSource;

    Traits copy() {
      try {
        return (Traits) clone();
      } catch (CloneNotSupportedException impossible) {
        throw new AssertionError(impossible);
      }
    }
  }

  private Setting(String key, String label, Function<String, T> parser, Traits traits) {
    this.key = key;
    this.label = label;
    this.parser = parser;
    this.traits = traits;
  }

  /**
   * A setting of any type. The parser gets text that is expanded and not empty, and refuses it with
   * an {@link IllegalArgumentException} whose message reads on from the setting's name.
   */
  public static <T> Setting<T> of(String key, String label, Function<String, T> parser) {
    return new Setting<>(key, label, parser, new Traits());
  }

  public static Setting<String> text(String key, String label) {
    return of(key, label, text -> text);
  }

  public static Setting<Boolean> flag(String key, String label, boolean byDefault) {
    return of(key, label, Parsers::flag).editor(Editor.FLAG).byDefault(byDefault ? "Y" : "N");
  }

  public static Setting<Integer> integer(String key, String label, int min, int max) {
    return of(key, label, text -> (int) Parsers.wholeNumber(text, min, max));
  }

  /** A positive number of bytes: {@code 1048576}, {@code 512K}, {@code 64 MB}, {@code 1GiB}. */
  public static Setting<Long> size(String key, String label) {
    return of(key, label, Parsers::size);
  }

  /** Characters, which may be written {@code \t}, {@code %01} or as a Unicode escape. */
  public static Setting<String> delimiter(String key, String label) {
    return of(key, label, Parsers::delimiter).exact();
  }

  public static Setting<Charset> charset(String key, String label) {
    return of(key, label, Parsers::charset)
        .byDefault("UTF-8")
        .suggest("UTF-8", "GBK", "GB18030", "Big5", "UTF-16", "ISO-8859-1", "windows-1252");
  }

  /** One of these values, each stored as its {@code toString()} in lower case. */
  public static <E> Setting<E> choice(String key, String label, E byDefault, List<E> values) {
    Map<String, E> byText = new LinkedHashMap<>();
    values.forEach(value -> byText.put(textOf(value), value));
    return of(key, label, text -> Parsers.choice(text, byText))
        .byDefault(textOf(byDefault))
        .offering(Editor.CHOICE, List.copyOf(byText.keySet()));
  }

  /** Any constant of an enum. */
  public static <E extends Enum<E>> Setting<E> choice(String key, String label, E byDefault) {
    return choice(key, label, byDefault, List.of(byDefault.getDeclaringClass().getEnumConstants()));
  }

  /** The name of a data source of one of these types. */
  public static Setting<String> dataSource(String key, String label, String... types) {
    return text(key, label).offering(Editor.DATA_SOURCE, List.of(types));
  }

  /** Paths or patterns, a line each or joined by {@code |}. */
  public static Setting<List<String>> paths(String key, String label, Setting<String> dataSource) {
    return of(key, label, text -> Parsers.list(text, "|")).location(Editor.FILES, dataSource);
  }

  /** Secret bytes, written as exactly this many hex digits. */
  public static Setting<byte[]> hex(String key, String label, int digits) {
    return of(key, label, text -> Parsers.hex(text, digits))
        .secret()
        .editor(Editor.HEX)
        .with(t -> t.hexDigits = digits);
  }

  public Setting<T> help(String help) {
    return with(t -> t.help = help);
  }

  /** What a missing or empty value stands for. */
  public Setting<T> byDefault(String text) {
    return with(t -> t.defaultText = text);
  }

  public Setting<T> required() {
    return with(t -> t.required = true);
  }

  /** Adds to any rule that the setting already has. */
  public Setting<T> when(Condition condition) {
    return with(t -> t.shownWhen = t.shownWhen.and(condition));
  }

  /** Masked in dialogs, encoded when saved, and never quoted in a message. */
  public Setting<T> secret() {
    return secretWhen(Condition.ALWAYS);
  }

  /** A secret only in some rows of a table, going by another column. */
  public Setting<T> secretWhen(Condition condition) {
    return with(t -> {
      t.secret = true;
      t.secretWhen = condition;
    });
  }

  /** Left unexpanded, since rows bring some of its variables: see {@link Expander#split}. */
  public Setting<T> template() {
    return with(t -> t.template = true);
  }

  /** Outer spaces are part of the value. Others but secrets lose theirs. */
  public Setting<T> exact() {
    return with(t -> t.exact = true);
  }

  /**
   * Accepts a blank variable, which is otherwise an error. Only for a setting that selects no
   * location, credential, encryption or check.
   */
  public Setting<T> allowBlankVariables() {
    return with(t -> t.allowsBlankVariables = true);
  }

  public Setting<T> editor(Editor editor) {
    return with(t -> t.editor = editor);
  }

  public Setting<T> suggest(String... texts) {
    return offering(Editor.SUGGESTIONS, List.of(texts));
  }

  /** A place that a dialog can browse, in the data source that another setting names. */
  public Setting<T> location(Editor editor, Setting<String> dataSource) {
    return editor(editor).with(t -> t.dataSource = dataSource);
  }

  /** The rule that this setting has one of these values. */
  @SafeVarargs
  @SuppressWarnings("varargs")
  public final Condition is(T... values) {
    List<T> wanted = List.of(values);
    return Condition.on(
        this, "is " + alternatives(wanted), value -> value != null && wanted.contains(value));
  }

  /** The rule that this setting has none of these values. */
  @SafeVarargs
  @SuppressWarnings("varargs")
  public final Condition isNot(T... values) {
    List<T> unwanted = List.of(values);
    return Condition.on(
        this,
        "is not " + alternatives(unwanted),
        value -> value == null || !unwanted.contains(value));
  }

  public Condition isFilled() {
    return Condition.on(this, "is set", Objects::nonNull);
  }

  public Condition isBlank() {
    return Condition.on(this, "is blank", Objects::isNull);
  }

  /** The rule that this setting's value has a match of the pattern in it. */
  public Condition contains(Pattern pattern) {
    return Condition.on(
        this,
        "matches `" + pattern + "`",
        value -> value != null && pattern.matcher(value.toString()).find());
  }

  @Override
  public String key() {
    return key;
  }

  @Override
  public String label() {
    return label;
  }

  @Override
  public String help() {
    return traits.help;
  }

  @Override
  public Condition shownWhen() {
    return traits.shownWhen;
  }

  public String defaultText() {
    return traits.defaultText;
  }

  public Editor editor() {
    return traits.editor;
  }

  public List<String> choices() {
    return traits.choices;
  }

  public boolean isRequired() {
    return traits.required;
  }

  public int hexDigits() {
    return traits.hexDigits;
  }

  /** For a location, the setting that names its data source. */
  public Optional<Setting<String>> dataSource() {
    return Optional.ofNullable(traits.dataSource);
  }

  /** Whether it is a secret beside these stored values. A variable might hold anything. */
  public boolean isSecret(Values neighbours) {
    return traits.secret
        && traits.secretWhen.holds((setting, test) -> {
          String text = neighbours.text(setting);
          return Expander.mayHaveVariables(text) || test.test(text.isEmpty() ? null : text);
        });
  }

  /** Whether it is a secret that may hold any character, as a hex key cannot. */
  boolean isPassword(Values neighbours) {
    return isSecret(neighbours) && traits.hexDigits == 0;
  }

  boolean mayBeSecret() {
    return traits.secret;
  }

  boolean isTemplate() {
    return traits.template;
  }

  /** Returns the expander with this setting's rule for blank variables. */
  Expander configureExpander(Expander expander) {
    if (traits.allowsBlankVariables) {
      return expander.allowBlankVariables();
    }
    return traits.exact ? expander.allowWhiteSpaceVariables() : expander;
  }

  /** The value of expanded text, or null if it is empty. */
  @Nullable T parse(String text) {
    String kept = traits.exact || (traits.secret && traits.hexDigits == 0) ? text : text.strip();
    return kept.isEmpty() ? null : parser.apply(kept);
  }

  /** How messages name the setting: as the dialog does, and by its key. */
  @Override
  public String toString() {
    return "\"" + label + "\" (" + key + ")";
  }

  private Setting<T> offering(Editor editor, List<String> choices) {
    return editor(editor).with(t -> t.choices = choices);
  }

  private Setting<T> with(Consumer<Traits> change) {
    Traits changed = traits.copy();
    change.accept(changed);
    return new Setting<>(key, label, parser, changed);
  }

  private static String alternatives(List<?> values) {
    return values.stream().map(value -> "`" + textOf(value) + "`").collect(joining(" or "));
  }

  private static String textOf(Object value) {
    if (value instanceof Boolean) {
      return (Boolean) value ? "Y" : "N";
    }
    return value.toString().toLowerCase(Locale.ROOT);
  }
}
