package org.pentaho.di.core;

import java.util.Date;
import org.apache.commons.vfs2.FileObject;

public class ResultFile {
  public static final int FILE_TYPE_GENERAL = 0;

  public ResultFile(int type, FileObject file, String originParent, String origin) {}

  public native FileObject getFile();

  public native String getComment();

  public native void setComment(String comment);

  public native String getOrigin();

  public native String getOriginParent();

  public native String getXML();

  public native Date getTimestamp();
}
