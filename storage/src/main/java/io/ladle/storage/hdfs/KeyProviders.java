package io.ladle.storage.hdfs;

import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.crypto.key.KeyProvider;
import org.apache.hadoop.crypto.key.KeyProviderCryptoExtension;
import org.apache.hadoop.crypto.key.KeyProviderCryptoExtension.CryptoExtension;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.util.KMSUtil;
import org.jspecify.annotations.Nullable;

/**
 * The encryption zone key providers of one store. A KMS client retains the authentication cookie of
 * its first caller, so Hadoop's JVM-wide cache would give that identity to every data source.
 */
final class KeyProviders implements Closeable {
  /** The KMS did not decrypt a file's key. During a create, the empty file already exists. */
  static final class KeyDecryptionException extends IOException {
    KeyDecryptionException(Exception cause) {
      super(cause);
    }
  }

  private final Identity identity;
  private final Map<URI, KeyProvider> providersByUri = new HashMap<>();

  KeyProviders(Identity identity) {
    this.identity = identity;
  }

  /** Returns null if {@code uri} is null, which means that the cluster has no key provider. */
  synchronized @Nullable KeyProvider getProvider(@Nullable URI uri, Configuration settings)
      throws IOException {
    if (uri == null) {
      return null;
    }
    KeyProvider provider = providersByUri.get(uri);
    if (provider == null) {
      provider = KMSUtil.createKeyProviderFromUri(settings, uri);
      if (provider instanceof CryptoExtension) {
        provider = new KmsClient(provider);
      }
      providersByUri.put(uri, provider);
    }
    return provider;
  }

  @Override
  public synchronized void close() {
    providersByUri.values().forEach(IOUtils::closeStream);
    providersByUri.clear();
  }

  /** Decrypts as the store's identity. An HDFS client makes no other KMS request. */
  private final class KmsClient extends KeyProviderCryptoExtension implements CryptoExtension {
    KmsClient(KeyProvider provider) {
      super(provider, (CryptoExtension) provider);
    }

    @Override
    public KeyVersion decryptEncryptedKey(EncryptedKeyVersion key) throws IOException {
      return identity.runKmsRequest(() -> {
        try {
          return super.decryptEncryptedKey(key);
        } catch (IOException | GeneralSecurityException e) {
          throw new KeyDecryptionException(e);
        }
      });
    }
  }
}
