package io.ladle.pipeline.fetch;

import io.ladle.formats.codec.Compression;
import io.ladle.formats.codec.MemberSelection;
import io.ladle.formats.crypto.Encryption;
import io.ladle.pipeline.Run;
import io.ladle.settings.Condition;
import io.ladle.settings.Config;
import io.ladle.settings.Item;
import io.ladle.settings.Parsers;
import io.ladle.settings.Setting;
import io.ladle.storage.Stores;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;

/** The settings of every component that fetches files. */
public final class FetchSettings {
  /** What a path that does not exist means. */
  public enum OnMissing {
    FAIL,
    IGNORE
  }

  public final Setting<OnMissing> onMissing;
  public final Setting<Compression> compression;
  public final Setting<String> compressedSuffix;
  public final Setting<List<String>> members;
  public final Setting<Charset> memberNameEncoding;
  public final Setting<String> md5Extension;
  public final Setting<Encryption> decryption;
  public final Setting<byte[]> decryptionKey;
  public final Setting<byte[]> decryptionIv;
  public final Setting<Integer> retries;
  public final Setting<Integer> timeout;
  public final Setting<Integer> maxUnpackRatio;
  public final Setting<Integer> maxMembers;

  final Predicate<Config> parsesContent;

  /** The settings of a component that copies files. */
  public FetchSettings(String prefix, Compression byDefault, Condition applies) {
    this(prefix, byDefault, applies, config -> false);
  }

  /**
   * @param prefix goes before each key
   * @param byDefault the compression of a component that does not set one
   * @param applies when the component fetches at all; retries and the timeout always apply
   * @param parsesContent whether a run parses the files into records
   */
  public FetchSettings(
      String prefix, Compression byDefault, Condition applies, Predicate<Config> parsesContent) {
    this.parsesContent = parsesContent;
    onMissing =
        Setting.choice(prefix + "on_missing", "If a file is missing", OnMissing.FAIL)
            .when(applies)
            .help("Whether a path that does not exist (404, 410) or matches nothing is an error.");
    compression =
        Setting.choice(prefix + "compression", "Unpack", byDefault, Compression.SELECTABLE)
            .when(applies)
            .help(
                "How files are unpacked; auto goes by the extension. Each member of an archive is a file of its own.");
    Condition unpacking = applies.and(compression.isNot(Compression.NONE));
    compressedSuffix =
        Setting.text(prefix + "compressed_suffix", "Unpack names ending in")
            .byDefault("*")
            .when(unpacking)
            .help(
                "Only names that end so are unpacked; the others pass as they are. * stands for all.");
    Condition extracting =
        applies.and(
            compression.is(
                Compression.SELECTABLE.stream()
                    .filter(value -> value == Compression.AUTO || value.isArchive())
                    .toArray(Compression[]::new)));
    members =
        Setting.of(prefix + "members", "Archive members", FetchSettings::parsePatterns)
            .byDefault(MemberSelection.ALL)
            .when(extracting)
            .help(
                "Patterns for the members to extract, with * and ?, separated by |. A pattern without a slash applies to the file name in any directory. Each must match a member of every archive.");
    memberNameEncoding =
        Setting.charset(prefix + "member_name_encoding", "Member name encoding")
            .suggest("UTF-8", "GBK", "Big5", "Shift_JIS", "IBM437", "IBM850")
            .when(extracting)
            .help(
                "The charset of member names that the archive does not mark as UTF-8. A name that is not valid in it is an error.");
    md5Extension =
        Setting.text(prefix + "md5_extension", "MD5 file extension")
            .suggest(".md5")
            .when(applies)
            .help(
                "Each file is checked against the MD5 in the file beside it whose name is longer by this. A missing or different sum fails the file.");
    decryption =
        Setting.choice(prefix + "decryption", "Decrypt", Encryption.NONE)
            .when(applies)
            .help(
                "aes-256-gcm opens what Ladle writes; aes-256-gcm-plain opens a single GCM message from another tool.");
    Condition decrypting = applies.and(decryption.isNot(Encryption.NONE));
    decryptionKey =
        Setting.hex(prefix + "decryption_key", "Decryption key", 64)
            .required()
            .when(decrypting)
            .help(
                "64 hex digits. Prefer a variable: the host's encoding of saved secrets only obscures them.");
    decryptionIv =
        Setting.hex(prefix + "decryption_iv", "Decryption IV", 32)
            .when(decrypting)
            .help("32 hex digits, if the files were written with an IV.");
    retries =
        Setting.integer(prefix + "retries", "Retries", 0, 1000)
            .byDefault("3")
            .allowBlankVariables()
            .help(
                "Tries after the first. A broken read goes on from its offset if the file is unchanged, and progress earns the tries back.");
    timeout =
        Setting.integer(prefix + "timeout", "Timeout (s)", 1, 86_400)
            .byDefault("60")
            .allowBlankVariables()
            .help("Seconds without progress before a try is given up.");
    maxUnpackRatio =
        Setting.integer(
                prefix + "max_unpack_ratio", "Highest unpacking ratio", 1, Integer.MAX_VALUE)
            .byDefault("200")
            .when(unpacking)
            .help(
                "Past its first unpacked GiB, a file that has grown more than this many times is refused as a bomb.");
    maxMembers =
        Setting.integer(prefix + "max_members", "Most archive members", 1, Integer.MAX_VALUE)
            .byDefault("100000")
            .when(unpacking)
            .help("An archive with more members is refused.");
  }

  private static List<String> parsePatterns(String text) {
    List<String> patterns = Parsers.list(text, "|");
    if (patterns.isEmpty()) {
      throw new IllegalArgumentException("must contain a pattern, such as *.csv");
    }
    return patterns;
  }

  /** The settings that say what is done to each file. */
  public List<Item> items() {
    return List.of(
        onMissing,
        compression,
        compressedSuffix,
        members,
        md5Extension,
        decryption,
        decryptionKey,
        decryptionIv);
  }

  /** The settings that few users change. */
  public List<Item> advancedItems() {
    return List.of(retries, timeout, maxUnpackRatio, maxMembers, memberNameEncoding);
  }

  /** Access to every location, with these retries and this timeout. */
  public Stores openStores(Config config, Run run) {
    return run.openStores(config.get(retries), Duration.ofSeconds(config.get(timeout)));
  }
}
