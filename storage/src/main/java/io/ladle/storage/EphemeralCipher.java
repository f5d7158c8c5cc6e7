package io.ladle.storage;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * AES-CTR for one temporary file, with a random key that exists only in memory. Each position of
 * the file must be written at most once. Thread-safe.
 */
public final class EphemeralCipher {
  private static final int KEY_BYTES = 16;
  private static final int BLOCK_BYTES = 16;

  /** Many short calls make the JIT compiler switch to the AES instructions early. */
  private static final int UPDATE_BYTES = 1024;

  private final SecretKey key;
  private final Cipher cipher;
  private final byte[] output = new byte[UPDATE_BYTES];
  private long nextPosition = -1;

  public EphemeralCipher() {
    byte[] keyBytes = new byte[KEY_BYTES];
    new SecureRandom().nextBytes(keyBytes);
    key = new SecretKeySpec(keyBytes, "AES");
    try {
      cipher = Cipher.getInstance("AES/CTR/NoPadding");
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("AES/CTR is not available in this JVM", e);
    }
  }

  /** Encrypts or decrypts, in place, the bytes that belong at {@code position} of the file. */
  public synchronized void applyKeystream(long position, byte[] bytes, int offset, int length) {
    try {
      if (position != nextPosition) {
        byte[] counter =
            ByteBuffer.allocate(BLOCK_BYTES).putLong(Long.BYTES, position / BLOCK_BYTES).array();
        cipher.init(Cipher.ENCRYPT_MODE, key, new IvParameterSpec(counter));
        cipher.update(counter, 0, (int) (position % BLOCK_BYTES), output);
      }
      for (int processedBytes = 0; processedBytes < length; processedBytes += UPDATE_BYTES) {
        int count =
            cipher.update(
                bytes,
                offset + processedBytes,
                Math.min(UPDATE_BYTES, length - processedBytes),
                output);
        System.arraycopy(output, 0, bytes, offset + processedBytes, count);
      }
      nextPosition = position + length;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("AES/CTR failed at position " + position, e);
    }
  }
}
