package io.ladle.pipeline.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.formats.crypto.Encryption;
import io.ladle.pipeline.fetch.Checksum;
import io.ladle.settings.Config;
import io.ladle.settings.LadleException;
import io.ladle.storage.Entry;
import io.ladle.storage.Location;
import io.ladle.storage.Log;
import io.ladle.storage.Retry;
import io.ladle.storage.Store;
import io.ladle.storage.Stores;
import io.ladle.storage.Upload;
import java.io.IOException;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/** The folder that gets the data, and how files are made in it. Paths are relative to it. */
final class Target {
  private final Location folder;
  private final Store store;
  private final Retry retry;
  private final OnDuplicate onDuplicate;
  private final Upload.Options options;
  private final Optional<String> marker;
  private final Encryption encryption;
  private final byte[] key;
  private final byte[] iv;

  Target(Config config, Stores stores) throws IOException {
    this(config, folderOf(config, stores), stores.retry());
  }

  Target(Config config, Location directory, Retry retry) {
    folder = directory;
    store = directory.store();
    this.retry = retry;
    onDuplicate = config.get(WriteSettings.ON_DUPLICATE);
    Upload.Options naming =
        onDuplicate == OnDuplicate.STOP ? Upload.Options.CREATE : Upload.Options.REPLACE;
    options = config.get(WriteSettings.TEMP_FILE) ? naming : naming.inPlace();
    marker = config.find(WriteSettings.MARKER);
    encryption = config.get(WriteSettings.ENCRYPTION);
    key = config.find(WriteSettings.KEY).orElse(new byte[0]);
    iv = config.find(WriteSettings.IV).orElse(new byte[0]);
  }

  static Location folderOf(Config config, Stores stores) throws IOException {
    Location directory =
        stores.locate(
            config.get(WriteSettings.DIRECTORY),
            config.find(WriteSettings.DATASOURCE).orElse(null));
    return config.find(WriteSettings.HIERARCHY).map(directory::child).orElse(directory);
  }

  /** The failure of {@code stop}. */
  static LadleException exists(Object file) {
    return new LadleException(
        String.format(
            "%s exists already, so nothing was written. To write anyway, set %s to replace or skip",
            file, WriteSettings.ON_DUPLICATE));
  }

  OnDuplicate onDuplicate() {
    return onDuplicate;
  }

  Log log() {
    return retry.log();
  }

  void checkNotStopped() {
    retry.cancellation().check();
  }

  Location locate(String path) {
    return path.isEmpty() ? folder : folder.child(path);
  }

  List<Entry> children(String path) throws IOException {
    return retry.call(() -> store.children(locate(path).path()));
  }

  /** The names of the temporary files directly in the folder. */
  List<String> temporaryFiles() throws IOException {
    return retry.call(() -> store.temporaryFiles(folder.path()));
  }

  Upload.Options options() {
    return options;
  }

  Optional<String> getMarker() {
    return marker;
  }

  boolean isMarker(String name) {
    return marker.isPresent() && marker.get().equals(name);
  }

  Upload create(String path) throws IOException {
    return retry.call(() -> store.create(locate(path).path(), options));
  }

  void delete(String path) throws IOException {
    delete(locate(path));
  }

  void delete(Location file) throws IOException {
    retry.call(() -> {
      store.delete(file.path());
      return file;
    });
  }

  /** What encryption adds to names. */
  String encryptedExtension() {
    return encryption == Encryption.NONE ? "" : Encryption.EXTENSION;
  }

  OutputStream encrypt(OutputStream out) throws IOException {
    return encryption.encrypt(out, key, iv);
  }

  /** Returns a SHA-256 digest of the text that also depends on the encryption key and IV. */
  String digestWithKey(String text) {
    MessageDigest digest = Checksum.digest("SHA-256");
    digest.update(key);
    digest.update(iv);
    return Base64.getUrlEncoder()
        .withoutPadding()
        .encodeToString(digest.digest(text.getBytes(UTF_8)));
  }

  /** Before the first write. */
  void removeMarker() throws IOException {
    if (marker.isPresent()) {
      delete(marker.get());
    }
  }

  /** After everything else has succeeded. */
  void writeMarker() throws IOException {
    if (marker.isPresent()) {
      writeEmpty(marker.get());
    }
  }

  /** An empty file is never partial, so it needs no temporary name that could be left behind. */
  void writeEmpty(String path) throws IOException {
    retry.call(() -> {
      try (Upload empty = store.create(locate(path).path(), Upload.Options.REPLACE.inPlace())) {
        empty.commit();
        return empty;
      }
    });
  }

  boolean has(String path) throws IOException {
    return retry.call(() -> store.stat(locate(path).path())).isPresent();
  }

  @Override
  public String toString() {
    return folder.toString();
  }
}
