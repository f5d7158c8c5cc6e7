package io.ladle.pipeline.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.formats.codec.Compression;
import io.ladle.formats.codec.MemberSelection;
import io.ladle.formats.codec.MemberVisitor;
import io.ladle.formats.codec.Signatures;
import io.ladle.formats.codec.UnpackLimits;
import io.ladle.formats.crypto.Encryption;
import io.ladle.settings.Config;
import io.ladle.settings.LadleException;
import io.ladle.storage.Content;
import io.ladle.storage.Entry;
import io.ladle.storage.Retry;
import io.ladle.storage.Spool;
import io.ladle.storage.Store;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Opens, verifies, decrypts and unpacks files, as the settings of one run say. For any thread. */
public final class Fetcher {
  /** So many spare requests let one large file be fetched in ranges. */
  public static final int REQUESTS_FOR_RANGES = RangesAhead.LANES;

  private static final int LONGEST_SUM_FILE = 1024 * 1024;

  private final FetchSettings settings;
  private final Retry retry;
  private final boolean ignoresMissing;
  private final Compression compression;
  private final String compressedSuffix;
  private final @Nullable String md5Extension;
  private final Encryption decryption;
  private final byte[] key;
  private final byte[] iv;
  private final UnpackLimits limits;
  private final List<String> memberPatterns;
  private final Charset memberNameCharset;

  /** Whether the content is parsed into rows, so that a tar file itself is never the result. */
  private final boolean parsesContent;

  /** Each holds about 5 MB. */
  private final Semaphore bzip2Decoders = new Semaphore(8, true);

  private final Semaphore spareRequests = new Semaphore(0);

  public Fetcher(FetchSettings settings, Config config, Retry retry) {
    this.settings = settings;
    this.retry = retry;
    this.ignoresMissing = config.get(settings.onMissing) == FetchSettings.OnMissing.IGNORE;
    this.compression = config.get(settings.compression);
    this.compressedSuffix = config.get(settings.compressedSuffix).replaceFirst("^\\*", "");
    this.md5Extension =
        config
            .find(settings.md5Extension)
            .map(text -> text.matches("\\p{Alnum}+") ? "." + text : text)
            .orElse(null);
    this.decryption = config.get(settings.decryption);
    this.key = config.find(settings.decryptionKey).orElse(new byte[0]);
    this.iv = config.find(settings.decryptionIv).orElse(new byte[0]);
    this.limits =
        new UnpackLimits(config.get(settings.maxUnpackRatio), config.get(settings.maxMembers));
    this.memberPatterns = config.get(settings.members);
    this.memberNameCharset = config.get(settings.memberNameEncoding);
    this.parsesContent = settings.parsesContent.test(config);
    if (decryption == Encryption.AES_256_GCM_PLAIN && iv.length == 0) {
      throw new LadleException(settings.decryptionIv + " must be set for " + decryption);
    }
  }

  public Retry retry() {
    return retry;
  }

  /** Allows so many more requests at once, for which the run has no files. */
  public void spare(int requests) {
    spareRequests.release(requests);
  }

  /** Throws for a path that does not exist or matches nothing, unless the settings ignore that. */
  public void missing(String what) throws IOException {
    if (!ignoresMissing) {
      throw new IOException(
          what + ". To skip what is missing, set " + settings.onMissing + " to ignore");
    }
    retry.log().detail(what + "; ignored");
  }

  /** Whether this is one of the MD5 files, which are never transferred themselves. */
  public boolean isSumFile(Entry file) {
    return md5Extension != null && endsWith(file.storedName(), md5Extension);
  }

  /** Whether files must pass a check of all their bytes before any is used. */
  public boolean verifies() {
    return md5Extension != null;
  }

  /** Whether the file's content is its stored bytes, with nothing to decrypt or unpack. */
  public boolean isVerbatim(Entry file) {
    return decryption == Encryption.NONE && codec(file) == Compression.NONE;
  }

  /** The file's relative path once decrypted and unpacked. Empty for an archive. */
  public Optional<String> resultPath(Entry file) {
    Compression codec = codec(file);
    return codec.isArchive()
        ? Optional.empty()
        : Optional.of(codec.unpackedName(decryptedName(file.relativePath())));
  }

  /**
   * Hands the visitor the file's content, or that of each member, but only after any MD5 check.
   *
   * @return false if the file is missing and the settings ignore that
   */
  public boolean read(Entry file, MemberVisitor visitor) throws IOException {
    try (StoredBytes stored = open(file, null)) {
      if (stored == null) {
        return false;
      }
      if (!verifies()) {
        unpack(file, stored, visitor);
        return true;
      }
      try (Spool spool = Spool.of(stored)) {
        stored.verify();
        unpack(file, spool.open(), visitor);
        return true;
      }
    }
  }

  /**
   * The stored bytes, for a caller that can wait until their end for the checks.
   *
   * @return null if the file is missing and the settings ignore that
   */
  public @Nullable StoredBytes open(Entry file, @Nullable Checksum checksum) throws IOException {
    List<Checksum> sums = new ArrayList<>();
    if (checksum != null) {
      sums.add(checksum);
    }
    try {
      if (md5Extension != null) {
        sums.add(fetchMd5(file, file.beside(md5Extension)));
      }
      return new StoredBytes(retry, retry.open(file, 0, Store.TO_END), sums, spareRequests);
    } catch (NoSuchFileException absent) {
      missing(LadleException.describe(absent));
      return null;
    }
  }

  /** Decrypts and unpacks stored bytes. A single stream is named by {@link #resultPath}. */
  public void unpack(Entry file, InputStream stored, MemberVisitor visitor) throws IOException {
    String name = decryptedName(file.relativePath());
    if (isVerbatim(file)) {
      visitor.visit(name, stored);
      return;
    }
    PushbackInputStream bytes =
        new PushbackInputStream(stored) {
          @Override
          public void close() {
            // The caller has yet to verify the stored bytes.
          }
        };
    int first = bytes.read();
    if (first >= 0) {
      bytes.unread(first);
    } else if (!promisesBytes(file.storedName()) && !promisesBytes(file.name())) {
      // A marker or an empty part is just empty. An empty .gz or .enc has been cut short.
      visitor.visit(name, bytes);
      return;
    }
    Compression codec = codec(file);
    boolean takesMuchMemory = codec.getStreamCodec() == Compression.BZIP2;
    if (takesMuchMemory) {
      // Stop ends those that hold the places, and so this wait.
      bzip2Decoders.acquireUninterruptibly();
    }
    try (InputStream decrypted = decryption.decrypt(bytes, key, iv)) {
      if (codec.isArchive()) {
        extractMembers(file, codec, decrypted, name, visitor);
      } else {
        decompress(codec, decrypted, name, visitor);
      }
    } finally {
      if (takesMuchMemory) {
        bzip2Decoders.release();
      }
    }
  }

  private void extractMembers(
      Entry file, Compression codec, InputStream archive, String name, MemberVisitor visitor)
      throws IOException {
    MemberSelection selection =
        new MemberSelection(
            memberPatterns, memberNameCharset, settings.memberNameEncoding.toString());
    codec.unpack(archive, name, limits, selection, visitor);
    for (String pattern : selection.getUnmatchedPatterns()) {
      missing(
          "No member of " + file + " matches the pattern " + pattern + " in " + settings.members);
    }
  }

  private void decompress(
      Compression codec, InputStream content, String name, MemberVisitor visitor)
      throws IOException {
    PushbackInputStream bytes = new PushbackInputStream(content, Signatures.HEADER_BYTES);
    byte[] header = bytes.readNBytes(Signatures.HEADER_BYTES);
    bytes.unread(header);
    if (Signatures.hasInternalCompression(header)) {
      visitor.visit(codec.unpackedName(name), bytes);
    } else {
      codec.unpack(bytes, name, limits, visitor);
    }
  }

  private static boolean promisesBytes(String name) {
    return endsWith(name, Encryption.EXTENSION)
        || Compression.AUTO.forName(name) != Compression.NONE;
  }

  /** A download has two names, the server's and the user's, and either may show the codec. */
  private Compression codec(Entry file) {
    Compression byStoredName = codec(file.storedName());
    return byStoredName != Compression.NONE ? byStoredName : codec(file.name());
  }

  private Compression codec(String name) {
    String plain = decryptedName(name);
    if (!endsWith(plain, compressedSuffix) && !endsWith(name, compressedSuffix)) {
      return Compression.NONE;
    }
    Compression byExtension = Compression.AUTO.forName(plain);
    return compression == Compression.AUTO
            || (parsesContent && compression == byExtension.getStreamCodec())
        ? byExtension
        : compression;
  }

  private String decryptedName(String name) {
    boolean marked =
        decryption != Encryption.NONE
            && endsWith(name, Encryption.EXTENSION)
            && name.length() > Encryption.EXTENSION.length();
    return marked ? name.substring(0, name.length() - Encryption.EXTENSION.length()) : name;
  }

  private Checksum fetchMd5(Entry file, Entry sumFile) throws IOException {
    try (Content text = retry.open(sumFile, 0, Store.TO_END)) {
      return Checksum.inMd5File(
          new String(text.readNBytes(LONGEST_SUM_FILE), UTF_8), sumFile, file.storedName());
    } catch (NoSuchFileException noSumFile) {
      // If the file itself is missing too, this says so.
      retry.open(file, 0, Store.TO_END).close();
      throw new IOException(
          file + " has no MD5 file: " + sumFile + " does not exist. See " + settings.md5Extension,
          noSumFile);
    }
  }

  private static boolean endsWith(String name, String suffix) {
    return name.regionMatches(true, name.length() - suffix.length(), suffix, 0, suffix.length());
  }
}
