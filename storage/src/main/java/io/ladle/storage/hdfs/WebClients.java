package io.ladle.storage.hdfs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URL;
import java.net.URLEncoder;
import java.time.Duration;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.crypto.key.KeyProvider;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.security.token.delegation.DelegationTokenIdentifier;
import org.apache.hadoop.hdfs.web.SWebHdfsFileSystem;
import org.apache.hadoop.hdfs.web.URLConnectionFactory;
import org.apache.hadoop.hdfs.web.WebHdfsFileSystem;
import org.apache.hadoop.security.token.Token;
import org.jspecify.annotations.Nullable;

/** WebHDFS clients that keep clusters with and without Kerberos from disturbing each other. */
final class WebClients {
  private WebClients() {}

  /**
   * Once any data source has used Kerberos, Hadoop asks every cluster for a token, anonymously. A
   * client that gets none goes on with its user's name.
   */
  static FileSystem create(URI root, boolean kerberos, KeyProviders keyProviders) {
    if (isPlainHttp(root)) {
      return new WebHdfsFileSystem() {
        @Override
        public @Nullable Token<DelegationTokenIdentifier> getDelegationToken(String renewer)
            throws IOException {
          return kerberos ? super.getDelegationToken(renewer) : null;
        }

        @Override
        public @Nullable KeyProvider getKeyProvider() throws IOException {
          return keyProviders.getProvider(getKeyProviderUri(), getConf());
        }
      };
    }
    return new SWebHdfsFileSystem() {
      @Override
      public @Nullable Token<DelegationTokenIdentifier> getDelegationToken(String renewer)
          throws IOException {
        return kerberos ? super.getDelegationToken(renewer) : null;
      }

      @Override
      public @Nullable KeyProvider getKeyProvider() throws IOException {
        return keyProviders.getProvider(getKeyProviderUri(), getConf());
      }
    };
  }

  /**
   * Once Java has failed a host's Kerberos challenge, it never answers one from there again, for
   * any login. A streamed request sees the challenge without answering it. This one does nothing.
   */
  static void refuseKerberos(
      URI root, String address, String user, Configuration settings, Duration timeout)
      throws IOException {
    URL url =
        new URL(
            (isPlainHttp(root) ? "http://" : "https://")
                + address
                + "/webhdfs/v1/?op=GETFILESTATUS&user.name="
                + URLEncoder.encode(user, UTF_8));
    URLConnectionFactory connections =
        URLConnectionFactory.newDefaultURLConnectionFactory(
            HadoopSettings.connectMillis(timeout.toMillis()),
            (int) Math.min(Integer.MAX_VALUE, timeout.toMillis()),
            settings);
    HttpURLConnection request = (HttpURLConnection) connections.openConnection(url);
    try {
      request.setRequestMethod("PUT");
      request.setDoOutput(true);
      request.setFixedLengthStreamingMode(0);
      request.setInstanceFollowRedirects(false);
      request.getOutputStream().close();
      if (request.getResponseCode() == HttpURLConnection.HTTP_UNAUTHORIZED
          && !settings.getBoolean("dfs.webhdfs.oauth2.enabled", false)) {
        throw HdfsFailures.needsKerberos(root.toString());
      }
    } finally {
      request.disconnect();
      connections.destroy();
    }
  }

  private static boolean isPlainHttp(URI root) {
    return root.getScheme().equals("webhdfs");
  }
}
