package io.ladle.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.pipeline.FileReference;
import io.ladle.pipeline.Run;
import io.ladle.settings.LadleException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.vfs2.FileName;
import org.apache.commons.vfs2.FileObject;
import org.apache.commons.vfs2.FileSystemManager;
import org.apache.commons.vfs2.FileType;
import org.apache.commons.vfs2.provider.AbstractFileName;
import org.apache.commons.vfs2.provider.UriParser;
import org.jspecify.annotations.Nullable;

/**
 * Carries file references through a host's result files, which are VFS objects. VFS would decode
 * {@code %}, connect to a server, or block on a scheme that it lacks. So only local files are
 * resolved by the host, and the comment of each result file contains its exact reference: {@code
 * Ladle: LOCATION} or {@code Ladle (datasource=NAME, path=RELATIVE_PATH): LOCATION}.
 */
public final class ResultFiles {
  private static final Pattern COMMENT =
      Pattern.compile("(?s)Ladle(?: \\(datasource=([^,]*), path=([^)]*)\\))?: (.*)");

  /** The methods of a remote result file that access its store. */
  private static final Set<String> STORE_METHODS =
      Set.of(
          "exists",
          "getType",
          "isFile",
          "isFolder",
          "isHidden",
          "isReadable",
          "getContent",
          "findFiles",
          "delete",
          "deleteAll",
          "moveTo");

  private static final String LOCAL = "file://";
  private static final Pattern SLASH_BEFORE_DRIVE_OR_SHARE = Pattern.compile("^/(?=[A-Za-z]:|//)");

  private ResultFiles() {}

  public static String formatComment(FileReference file) {
    String dataSourceName = file.getDataSourceName().orElse("");
    String relativePath = file.getRelativePath().filter(path -> path.contains("/")).orElse("");
    String attributes =
        dataSourceName.isEmpty() && relativePath.isEmpty()
            ? ""
            : " (datasource="
                + URLEncoder.encode(dataSourceName, UTF_8)
                + ", path="
                + URLEncoder.encode(relativePath, UTF_8)
                + ")";
    return "Ladle" + attributes + ": " + file.getLocation();
  }

  /**
   * Returns the VFS object of a result file.
   *
   * @param run gives access to a remote file. It must stay usable until the end of the job.
   */
  public static FileObject createFileObject(
      FileReference file, FileSystemManager manager, Run run) {
    String location = file.getLocation();
    if (!file.isLocal()) {
      return createProxy(location, name -> new RemoteFileObject(name, file, manager, run));
    }
    try {
      return manager.toFileObject(new File(location));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /**
   * What to write into a result's XML, whose reader resolves every name. A local file's own
   * spelling would be decoded once too often. A remote file goes as a local name that does not
   * exist, beside its comment.
   */
  public static FileObject safeToResolve(FileObject file) {
    FileName name = file.getName();
    return name instanceof NameOnly
        ? createProxy("file:///ladle-remote/" + file.toString().replace("://", "/"), null)
        : createProxy(spelling(name), null);
  }

  /** Returns the reference to a result file, whoever added it. */
  public static FileReference toReference(FileObject file, @Nullable String comment) {
    Matcher matcher = COMMENT.matcher(Objects.toString(comment, ""));
    if (matcher.matches()) {
      return new FileReference(
          matcher.group(3), decodeAttribute(matcher.group(1)), decodeAttribute(matcher.group(2)));
    }
    String spelling = spelling(file.getName());
    return new FileReference(
        spelling.startsWith(LOCAL)
            ? SLASH_BEFORE_DRIVE_OR_SHARE
                .matcher(spelling.substring(LOCAL.length()))
                .replaceFirst("")
            : spelling);
  }

  private static @Nullable String decodeAttribute(@Nullable String value) {
    return value == null || value.isEmpty() ? null : URLDecoder.decode(value, UTF_8);
  }

  private static String spelling(FileName name) {
    try {
      return name.getRootURI().replaceFirst("/$", "") + name.getPathDecoded();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /**
   * A job may have a million result files, so the delegate is created only on use.
   *
   * @param delegateFactory null for an object that has only a name
   */
  @SuppressWarnings("ReferenceEquality") // The proxy implements equals as identity.
  private static FileObject createProxy(
      String location, @Nullable Function<AbstractFileName, FileObject> delegateFactory) {
    int pathStart = location.indexOf('/', location.indexOf("://") + 3);
    AbstractFileName name =
        pathStart < 0
            ? new NameOnly(location, "/", FileType.FILE)
            : new NameOnly(
                location.substring(0, pathStart),
                UriParser.encode(location.substring(pathStart)),
                FileType.FILE);
    return (FileObject)
        Proxy.newProxyInstance(
            ResultFiles.class.getClassLoader(),
            new Class<?>[] {FileObject.class},
            (self, method, arguments) -> {
              switch (method.getName()) {
                case "getName":
                  return name;
                case "toString":
                case "getPublicURIString":
                  return location;
                case "hashCode":
                  return location.hashCode();
                case "equals":
                  return self == arguments[0];
                case "close":
                case "refresh":
                  return null;
                default:
                  if (delegateFactory == null || !STORE_METHODS.contains(method.getName())) {
                    throw new LadleException(
                        "The remote result file "
                            + location
                            + " does not support "
                            + method.getName()
                            + "()");
                  }
                  return invokeMethod(method, delegateFactory.apply(name), arguments);
              }
            });
  }

  private static @Nullable Object invokeMethod(Method method, FileObject file, Object[] arguments)
      throws Throwable {
    try {
      return method.invoke(file, arguments);
    } catch (InvocationTargetException e) {
      throw Objects.requireNonNull(e.getCause());
    }
  }

  private static final class NameOnly extends AbstractFileName {
    private final String root;

    NameOnly(String root, String path, FileType type) {
      super(root.substring(0, root.indexOf(':')), path, type);
      this.root = root;
    }

    @Override
    public FileName createName(String path, FileType type) {
      return new NameOnly(root, path, type);
    }

    @Override
    protected void appendRootUri(StringBuilder buffer, boolean addPassword) {
      buffer.append(root);
    }

    @Override
    public String toString() {
      return root + getPath();
    }
  }
}
