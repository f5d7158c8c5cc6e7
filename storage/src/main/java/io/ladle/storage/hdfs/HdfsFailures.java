package io.ladle.storage.hdfs;

import io.ladle.storage.TransientException;
import io.ladle.storage.remote.Causes;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.security.cert.CertificateException;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import javax.security.auth.login.LoginException;
import javax.security.sasl.SaslException;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.ipc.RpcException;
import org.apache.hadoop.net.ConnectTimeoutException;

/** Puts Hadoop's failures into the terms of {@link Store}, and into plain words. */
final class HdfsFailures {
  /** What a NameNode may get over. */
  private static final Set<String> PASSING =
      Set.of("SafeModeException", "RetriableException", "NotReplicatedYetException");

  private HdfsFailures() {}

  static IOException of(String subject, String user, Exception failure) {
    if (Causes.isWorded(failure)) {
      return (IOException) failure;
    }
    // A server's exception arrives as itself, or only as its name.
    Set<String> kinds = new HashSet<>();
    for (Throwable cause : Causes.of(failure)) {
      kinds.add(
          cause instanceof RemoteException
              ? ((RemoteException) cause).getClassName().replaceFirst(".*\\.", "")
              : cause.getClass().getSimpleName());
    }
    String said = Causes.innermostMessage(failure);
    if (Causes.include(failure, LoginException.class)) {
      return loginFailed(subject, user, said, failure);
    }
    if (said.contains("SIMPLE authentication is not enabled")
        || said.contains("Client cannot authenticate")) {
      return needsKerberos(subject);
    }
    if (said.contains("fall back to SIMPLE")) {
      return new AccessDeniedException(
          subject,
          null,
          "the cluster does not use Kerberos: leave " + HdfsType.PRINCIPAL + " blank");
    }
    if (said.contains("Kerberos principal")) {
      return new AccessDeniedException(
          subject, null, said + ". Check " + HdfsType.NAMENODE_PRINCIPAL);
    }
    if (kinds.contains("FileNotFoundException")) {
      return new NoSuchFileException(subject);
    }
    if (kinds.contains("FileAlreadyExistsException")) {
      return new FileAlreadyExistsException(subject);
    }
    if (kinds.contains("AccessControlException") || kinds.contains("AuthorizationException")) {
      return new AccessDeniedException(subject, null, said);
    }
    if (said.contains("Cannot obtain block length")) {
      return new TransientException(
          subject + ": its writer never closed it. Run hdfs debug recoverLease -path on it",
          failure);
    }
    if (kinds.contains("StandbyException")) {
      return new TransientException(
          subject + ": the NameNode is on standby. Name all of an HA pair in " + HdfsType.NAMENODES,
          failure);
    }
    if (kinds.stream().anyMatch(PASSING::contains) || said.contains("could only be")) {
      return new TransientException(subject + ": " + said, failure);
    }
    if (Causes.include(failure, RemoteException.class)
        || Causes.include(failure, CertificateException.class)
        || kinds.stream().anyMatch(kind -> kind.contains("Quota"))) {
      return new IOException(subject + ": " + said, failure);
    }
    return broken(subject, said, failure);
  }

  static IOException needsKerberos(String subject) {
    return new AccessDeniedException(
        subject,
        null,
        "the cluster requires Kerberos: set " + HdfsType.PRINCIPAL + " and " + HdfsType.KEYTAB);
  }

  /** For a feature that a cluster may lack: lets only the server's own refusal pass. */
  static void rethrowUnlessRefused(String subject, Exception failure) throws IOException {
    IOException worded = of(subject, "", failure);
    if (worded instanceof TransientException) {
      throw worded;
    }
  }

  private static IOException loginFailed(
      String subject, String user, String said, Exception failure) {
    String start = subject + ": the Kerberos login of " + user + " failed";
    if (Causes.include(failure, SocketException.class)
        || Causes.include(failure, SocketTimeoutException.class)
        || Causes.include(failure, UnknownHostException.class)) {
      return new TransientException(
          start + ": cannot reach the KDC that krb5.conf names (" + said + ")", failure);
    }
    // Java's words for a keytab without this principal.
    String reason =
        said.contains("Unable to obtain password") ? "the keytab has no key for it" : said;
    return new IOException(
        start + ": " + reason + ". Check " + HdfsType.PRINCIPAL + " and " + HdfsType.KEYTAB,
        failure);
  }

  private static IOException broken(String subject, String said, Exception failure) {
    if (Causes.include(failure, UnknownHostException.class)) {
      return new TransientException(
          subject
              + ": unknown host ("
              + said
              + "). A nameservice needs a data source with "
              + HdfsType.NAMENODES
              + " or "
              + HdfsType.CONFIG_DIR,
          failure);
    }
    if (Stream.of(
            ConnectException.class, ConnectTimeoutException.class, NoRouteToHostException.class)
        .anyMatch(type -> Causes.include(failure, type))) {
      return new TransientException(
          subject + ": cannot reach the cluster (" + said + "). Check its address and port",
          failure);
    }
    if (Causes.include(failure, RpcException.class) || said.contains("is incompatible with")) {
      return new IOException(
          subject
              + ": this port speaks another protocol ("
              + said
              + "). hdfs: needs the NameNode's RPC port, often 8020, and webhdfs: its HTTP port, often 9870",
          failure);
    }
    if (Causes.include(failure, SaslException.class)) {
      return new TransientException(subject + ": Kerberos authentication failed: " + said, failure);
    }
    return Causes.include(failure, IOException.class)
        ? new TransientException(subject + ": " + said, failure)
        : new IOException(subject + ": " + said, failure);
  }
}
