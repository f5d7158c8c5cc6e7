package io.ladle.storage.hdfs;

import io.ladle.settings.Config;
import io.ladle.settings.LadleException;
import io.ladle.storage.Retry.Attempt;
import io.ladle.storage.local.LocalStore;
import io.ladle.storage.remote.Call;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.util.Optional;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.authentication.util.KerberosUtil;
import org.jspecify.annotations.Nullable;

/** The user that a store acts as. It never falls back to Hadoop's JVM-wide login user. */
final class Identity {
  private static final String USER_VARIABLE = "HADOOP_USER_NAME";

  /** Prevents Kerberos from being enabled during a KMS request that relies on it being disabled. */
  private static final ReadWriteLock AUTHENTICATION_MODE_LOCK = new ReentrantReadWriteLock();

  private static final Object LOGIN_USER_LOCK = new Object();

  private final String name;
  private final @Nullable Path keytab;
  private @Nullable UserGroupInformation user;

  /** The data source's principal or user. Failing those, the URL's user, or Hadoop's default. */
  Identity(Config source, @Nullable String userInUrl) {
    keytab = source.find(HdfsType.KEYTAB).map(LocalStore::toPath).orElse(null);
    name =
        source
            .find(HdfsType.PRINCIPAL)
            .or(() -> source.find(HdfsType.USER))
            .or(() -> Optional.ofNullable(userInUrl))
            .or(() -> Optional.ofNullable(System.getenv(USER_VARIABLE)))
            .filter(text -> !text.isBlank())
            .orElseGet(() -> System.getProperty(USER_VARIABLE, System.getProperty("user.name")));
  }

  String name() {
    return name;
  }

  /** Logs in first if need be, and again when the ticket nears its end. */
  <T> T run(Attempt<T> work) throws IOException {
    renewTicket();
    try {
      return user().doAs((PrivilegedExceptionAction<T>) work::run);
    } catch (InterruptedException interrupted) {
      throw new InterruptedIOException("interrupted");
    }
  }

  /** Logs in from the keytab if the ticket is near its expiry. Does nothing without Kerberos. */
  void renewTicket() throws IOException {
    if (keytab != null) {
      user().checkTGTAndReloginFromKeytab();
    }
  }

  /**
   * Runs a KMS request from within {@link #run}. Once any data source has enabled Kerberos,
   * Hadoop's KMS client replaces a user without Kerberos credentials by the JVM-wide login user.
   * Such a user is therefore made the login user for the duration of {@code request}, one request
   * at a time.
   */
  <T> T runKmsRequest(Attempt<T> request) throws IOException {
    if (keytab != null) {
      return request.run();
    }
    AUTHENTICATION_MODE_LOCK.readLock().lock();
    try {
      if (!UserGroupInformation.isSecurityEnabled()) {
        return request.run();
      }
    } finally {
      AUTHENTICATION_MODE_LOCK.readLock().unlock();
    }
    synchronized (LOGIN_USER_LOCK) {
      UserGroupInformation loginUser = UserGroupInformation.getLoginUser();
      UserGroupInformation.setLoginUser(user());
      try {
        return request.run();
      } finally {
        UserGroupInformation.setLoginUser(loginUser);
      }
    }
  }

  private synchronized UserGroupInformation user() throws IOException {
    if (user == null) {
      user = keytab == null ? UserGroupInformation.createRemoteUser(name) : logIn(keytab);
      Call.progress();
    }
    return user;
  }

  private UserGroupInformation logIn(Path file) throws IOException {
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      throw new LadleException(
          HdfsType.KEYTAB + " must be a readable file, but " + file + " is not");
    }
    enableKerberos();
    return UserGroupInformation.loginUserFromKeytabAndReturnUGI(
        name, file.toAbsolutePath().toString());
  }

  /**
   * Hadoop has one switch for this, in Ladle's own copy of its classes. It says nothing of who is
   * logged in, and clusters without Kerberos still work once it is on.
   */
  private static synchronized void enableKerberos() {
    if (UserGroupInformation.isSecurityEnabled()) {
      return;
    }
    Configuration global = new Configuration(false);
    global.set("hadoop.security.authentication", "kerberos");
    // The cluster maps principals to users. The client only has to accept those of any realm.
    global.set("hadoop.security.auth_to_local", "RULE:[1:$1] RULE:[2:$1]");
    // A login is renewed only near its ticket's end, so this just spaces the tries at a dead KDC.
    global.set("hadoop.kerberos.min.seconds.before.relogin", "1");
    try {
      // Checked first, since Hadoop would fail with its switch already on.
      KerberosUtil.getDefaultRealm();
    } catch (ReflectiveOperationException | IllegalArgumentException noRealm) {
      throw new LadleException(
          "Java finds no Kerberos realm. Give this machine the cluster's krb5.conf, or start the"
              + " host with -Djava.security.krb5.conf=FILE",
          noRealm);
    }
    AUTHENTICATION_MODE_LOCK.writeLock().lock();
    try {
      UserGroupInformation.setConfiguration(global);
    } finally {
      AUTHENTICATION_MODE_LOCK.writeLock().unlock();
    }
  }
}
