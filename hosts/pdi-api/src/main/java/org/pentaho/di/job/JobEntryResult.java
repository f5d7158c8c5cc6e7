package org.pentaho.di.job;

import java.util.Date;
import org.pentaho.di.core.Result;

public class JobEntryResult {
  public native String getJobEntryName();

  public native Date getLogDate();

  public native Result getResult();
}
