package org.pentaho.di.trans;

import java.util.Date;
import java.util.List;
import org.pentaho.di.core.Result;
import org.pentaho.di.core.logging.LoggingObjectInterface;
import org.pentaho.di.trans.step.StepInterface;

public class Trans implements LoggingObjectInterface {
  @Override
  public native LoggingObjectInterface getParent();

  public native Date getCurrentDate();

  public native boolean isStopped();

  public native Result getResult();

  public native List<StepInterface> findBaseSteps(String name);

  public native List<TransListener> getTransListeners();

  public native boolean isRunning();

  public native boolean isReadyToStart();

  public native boolean isPreview();
}
