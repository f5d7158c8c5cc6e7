package org.pentaho.di.core.variables;

public class Variables implements VariableSpace {
  @Override
  public native String getVariable(String name);

  public native void copyVariablesFrom(VariableSpace source);
}
