package io.ladle.settings;

/** Text refers to a variable that is not set, or that is blank where a value is required. */
public final class UnsetVariableException extends LadleException {
  private final boolean isBlank;

  UnsetVariableException(String variable, boolean isBlank) {
    super("the variable ${" + variable + "} is " + (isBlank ? "blank" : "not set"));
    this.isBlank = isBlank;
  }

  boolean isBlank() {
    return isBlank;
  }
}
