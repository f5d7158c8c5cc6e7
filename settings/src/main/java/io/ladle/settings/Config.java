package io.ladle.settings;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The typed values of a form or of one table row, resolved once. Immutable after construction. */
public final class Config {
  private final Values values;
  private final Expander expander;
  private final Map<String, Item> items = new LinkedHashMap<>();
  private final Map<String, Optional<Object>> resolved = new HashMap<>();
  private final Map<String, List<Config>> tables = new HashMap<>();
  private final Map<String, Problem> faults = new LinkedHashMap<>();
  private final List<Problem> problems = new ArrayList<>();

  Config(List<? extends Item> declared, List<Form.Check> checks, Values values, Expander expander) {
    this.values = values;
    this.expander = expander;
    declared.forEach(item -> items.put(item.key(), item));
    for (String key : values.keys()) {
      if (!items.containsKey(key)) {
        throw new LadleException("There is no setting \"" + key + "\"");
      }
    }
    for (Item item : declared) {
      if (item instanceof Table) {
        resolveTable((Table) item);
      } else {
        resolve((Setting<?>) item);
      }
    }
    problems.addAll(0, faults.values());
    if (problems.isEmpty()) {
      checks.forEach(check -> check.apply(this).ifPresent(problems::add));
    }
  }

  /** The value of a setting that is required or has a default. */
  public <T> T get(Setting<T> setting) {
    return find(setting).orElseThrow(() -> new LadleException(setting + " must be set"));
  }

  /** The value, unless it is blank. A hidden setting has its default. */
  @SuppressWarnings("unchecked") // The setting's own parser made it.
  public <T> Optional<T> find(Setting<T> setting) {
    Optional<Object> value = resolved.get(setting.key());
    if (value == null) {
      throw new IllegalArgumentException(setting + " is not in this form");
    }
    Problem fault = faults.get(setting.key());
    if (fault != null) {
      throw new LadleException(fault.toString());
    }
    return (Optional<T>) value;
  }

  public List<Config> rows(Table table) {
    return tables.getOrDefault(table.key(), List.of());
  }

  /** Whether the item applies, or might once the variables are known. */
  public boolean isShown(Item item) {
    return item.shownWhen().holds(this::mayPass);
  }

  public List<Problem> problems() {
    return Collections.unmodifiableList(problems);
  }

  /** The text that this was resolved from. */
  public Values values() {
    return values;
  }

  /** Expands more text, with the same variables and the same instant. */
  public Expander expander() {
    return expander;
  }

  private boolean mayPass(Setting<?> named, Predicate<@Nullable Object> test) {
    // A rule may have been built from the setting before a modifier copied it.
    Setting<?> setting = (Setting<?>) requireNonNull(items.get(named.key()), named.key());
    Optional<Object> value = resolve(setting);
    Problem fault = faults.get(setting.key());
    return (fault != null && fault.isUnsetVariable()) || test.test(value.orElse(null));
  }

  private Optional<Object> resolve(Setting<?> setting) {
    Optional<Object> known = resolved.get(setting.key());
    if (known != null) {
      return known;
    }
    // Stands in while the setting's own rule is evaluated, which may look at the setting itself.
    resolved.put(
        setting.key(), Optional.<Object>of(values.text(setting)).filter(text -> !"".equals(text)));
    Optional<Object> value =
        isShown(setting)
            ? parse(setting)
            : Optional.ofNullable(setting.parse(setting.defaultText()));
    resolved.put(setting.key(), value);
    return value;
  }

  private Optional<Object> parse(Setting<?> setting) {
    String text = values.text(setting);
    try {
      if (!setting.isTemplate()) {
        Expander configured = setting.configureExpander(expander);
        text = setting.isPassword(values) ? configured.expandSecret(text) : configured.expand(text);
      }
      text = setting.mayBeSecret() ? expander.environment().passwords().decode(text) : text;
      Object value = setting.parse(text);
      if (value == null) {
        value = setting.parse(setting.defaultText());
      }
      if (value == null && setting.isRequired()) {
        faults.put(setting.key(), new Problem(setting, "must be set"));
      }
      return Optional.ofNullable(value);
    } catch (UnsetVariableException unset) {
      faults.put(
          setting.key(), new Problem(setting, "cannot be resolved: " + unset.getMessage(), true));
    } catch (LadleException unusable) {
      faults.put(
          setting.key(), new Problem(setting, "cannot be resolved: " + unusable.getMessage()));
    } catch (IllegalArgumentException refused) {
      boolean quotable =
          !setting.mayBeSecret()
              && text.length() <= 60
              && !text.contains("://")
              && !text.contains("@");
      faults.put(
          setting.key(),
          new Problem(
              setting, refused.getMessage() + (quotable ? ", but is \"" + text + "\"" : "")));
    }
    return Optional.empty();
  }

  private void resolveTable(Table table) {
    List<Config> rows = new ArrayList<>();
    for (Values rowValues : isShown(table) ? values.rows(table) : List.<Values>of()) {
      Config row = new Config(table.columns(), List.of(), rowValues, expander);
      rows.add(row);
      for (Problem problem : row.problems) {
        problems.add(
            new Problem(table, "row " + rows.size() + ": " + problem, problem.isUnsetVariable()));
      }
    }
    tables.put(table.key(), List.copyOf(rows));
  }
}
