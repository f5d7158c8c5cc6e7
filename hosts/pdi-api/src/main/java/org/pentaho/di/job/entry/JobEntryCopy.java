package org.pentaho.di.job.entry;

public class JobEntryCopy {
  public native String getName();

  public native boolean isStart();
}
