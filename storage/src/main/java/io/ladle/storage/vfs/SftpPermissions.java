package io.ladle.storage.vfs;

import io.ladle.storage.FileModes;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import org.apache.commons.vfs2.FileObject;
import org.apache.commons.vfs2.provider.sftp.SftpFileObject;
import org.apache.commons.vfs2.provider.sftp.SftpFileSystem;
import org.apache.commons.vfs2.util.FileObjectUtils;

/**
 * Copies the owner, group and mode of an SFTP file. Commons VFS has no API that reads them for any
 * scheme, so this calls the host's JSch channel by reflection.
 */
final class SftpPermissions {
  private final Object channel;
  private final String path;

  private SftpPermissions(Object channel, String path) {
    this.channel = channel;
    this.path = path;
  }

  /** Does nothing unless both are SFTP files and {@code source} exists. */
  static void copyPermissions(FileObject source, FileObject target) throws IOException {
    if (!(target.getFileSystem() instanceof SftpFileSystem) || !source.isFile()) {
      return;
    }
    try {
      Object fileSystem = target.getFileSystem();
      Object channel = getAccessibleMethod("getChannel").invoke(fileSystem);
      try {
        new SftpPermissions(channel, getRemotePath(target))
            .copyAttributesFrom(getRemotePath(source));
      } finally {
        getAccessibleMethod("putChannel").invoke(fileSystem, channel);
      }
    } catch (ReflectiveOperationException e) {
      throw new IOException("Cannot copy the permissions of the replaced file:", e);
    }
  }

  private void copyAttributesFrom(String sourcePath) throws ReflectiveOperationException {
    Method stat = channel.getClass().getMethod("stat", String.class);
    Object previous = stat.invoke(channel, sourcePath);
    Object actual = stat.invoke(channel, path);
    int mode = getAttribute(previous, "getPermissions") & FileModes.PERMISSION_BITS;
    int groupId = getAttribute(previous, "getGId");
    int userId = getAttribute(previous, "getUId");
    if (groupId != getAttribute(actual, "getGId") && !trySetAttribute("chgrp", groupId)) {
      mode = FileModes.restrictToAnyGroup(mode);
    }
    if (mode != (getAttribute(actual, "getPermissions") & FileModes.PERMISSION_BITS)) {
      trySetAttribute("chmod", mode);
    }
    if (userId != getAttribute(actual, "getUId")) {
      trySetAttribute("chown", userId);
    }
  }

  /** Returns false if the server rejects the command, as gateways to object stores do. */
  private boolean trySetAttribute(String command, int value) throws ReflectiveOperationException {
    try {
      channel.getClass().getMethod(command, int.class, String.class).invoke(channel, value, path);
      return true;
    } catch (InvocationTargetException e) {
      if (e.getCause() != null && e.getCause().getCause() != null) {
        // JSch sets a cause for an I/O error, and none for a status from the server.
        throw e;
      }
      return false;
    }
  }

  private static int getAttribute(Object attributes, String getter)
      throws ReflectiveOperationException {
    return (int) attributes.getClass().getMethod(getter).invoke(attributes);
  }

  private static String getRemotePath(FileObject file)
      throws IOException, ReflectiveOperationException {
    Field relativePath = SftpFileObject.class.getDeclaredField("relPath");
    relativePath.setAccessible(true);
    return (String) relativePath.get(FileObjectUtils.getAbstractFileObject(file));
  }

  private static Method getAccessibleMethod(String name) throws NoSuchMethodException {
    for (Method method : SftpFileSystem.class.getDeclaredMethods()) {
      if (method.getName().equals(name)) {
        method.setAccessible(true);
        return method;
      }
    }
    throw new NoSuchMethodException("SftpFileSystem." + name);
  }
}
