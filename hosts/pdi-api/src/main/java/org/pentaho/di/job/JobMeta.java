package org.pentaho.di.job;

import org.pentaho.di.core.variables.VariableSpace;
import org.pentaho.di.job.entry.JobEntryCopy;

public class JobMeta implements VariableSpace {
  @Override
  public native String getVariable(String name);

  public native JobEntryCopy findStart();

  public native JobEntryCopy findJobEntry(String name);

  public native int findNrPrevJobEntries(JobEntryCopy entry);

  public native JobEntryCopy findPrevJobEntry(JobEntryCopy entry, int index);
}
