package org.pentaho.di.trans;

import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.variables.VariableSpace;
import org.pentaho.di.trans.step.StepMeta;

public class TransMeta implements VariableSpace {
  public enum TransformationType {
    Normal
  }

  @Override
  public native String getVariable(String name);

  public native String getName();

  public native boolean isSlaveTransformation();

  public native RowMetaInterface getPrevStepFields(String step) throws KettleStepException;

  public native RowMetaInterface getPrevStepFields(StepMeta step) throws KettleStepException;

  public native TransformationType getTransformationType();
}
