package io.ladle.storage.s3;

import io.ladle.storage.Retry;
import io.ladle.storage.TransientException;
import io.ladle.storage.Upload;
import io.ladle.storage.remote.Call;
import io.ladle.storage.s3.Provider.Trait;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.NoSuchUploadException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/**
 * An object being written: one PUT if it is small, else a multipart upload. Either way it appears
 * in one step, so it needs no temporary name. The bytes are kept until the service has them, so
 * each request is tried again here.
 */
final class S3Upload implements Upload {
  private static final long FIRST_PART_BYTES = 8L * 1024 * 1024;
  private static final long SMALL_BYTES = 1024 * 1024;
  private static final int MOST_PARTS = 10_000;
  private static final int PARTS_UNDER_WAY = 3;
  private static final String CONTENT_TYPE = "application/octet-stream";

  /** Tells this upload's object from another writer's, when the answer to a commit was lost. */
  private static final String WRITER_METADATA = "ladle-upload";

  /** A part on its way. */
  private final class Sending {
    final int number;
    final Part part;
    Call<CompletedPart> call;

    Sending(int number, Part part) {
      this.number = number;
      this.part = part;
      call = send(number, part);
    }

    CompletedPart await() throws IOException {
      for (int failures = 1; ; failures++) {
        try {
          return call.await();
        } catch (TransientException failure) {
          retry.pause(failures, failure);
          call = send(number, part);
        }
      }
    }
  }

  private final S3Store store;
  private final String key;
  private final Options options;
  private final Retry retry;
  private final String writer = UUID.randomUUID().toString();
  private final OutputStream out = new Splitter();
  private final Deque<Sending> underWay = new ArrayDeque<>();
  private final List<CompletedPart> sent = new ArrayList<>();
  private Part filling = new Part();
  private volatile @Nullable String uploadId;
  private List<String> earlierIds = List.of();
  private boolean writable = true;

  /** False while a step is under way, and so for good after one has failed. */
  private boolean intact = true;

  private boolean commitSent;

  S3Upload(S3Store store, String key, Options options) {
    this.store = store;
    this.key = key;
    this.options = options;
    this.retry = store.connection().retry();
  }

  /** Parts double every thousand, so that the protocol's 10,000 hold almost 8 TiB. */
  static long partBytes(int number) {
    return FIRST_PART_BYTES << ((number - 1) / 1000);
  }

  @Override
  public OutputStream out() {
    return out;
  }

  @Override
  public void finish() throws IOException {
    begin();
    writable = false;
    // A small object waits for the commit, and then takes one request instead of three.
    boolean small = uploadId == null && filling.size() <= SMALL_BYTES && filling.isInMemory();
    if (filling.size() > 0 && !small) {
      sendFilling();
    }
    awaitParts(0);
    intact = true;
  }

  @Override
  public void commit() throws IOException {
    if (uploadId != null) {
      finish();
    }
    begin();
    writable = false;
    retry.call(() -> store.call(key, this::publish));
    uploadId = null;
    // Only now: a run that fails leaves a rival's upload alone, and no object rests on those parts.
    for (String id : earlierIds) {
      store
          .connection()
          .workers()
          .cleanUp("an earlier upload of " + store.url(key), () -> abort(id));
    }
    filling.close();
  }

  private void begin() throws IOException {
    if (!intact) {
      throw new IOException(store.url(key) + " is closed");
    }
    intact = false;
  }

  private boolean publish(S3Client client) throws IOException {
    if (commitSent || !options.replaces()) {
      Optional<HeadObjectResponse> present = store.head(client, key);
      if (isOurs(present)) {
        return true;
      }
      if (present.isPresent() && !options.replaces()) {
        throw new FileAlreadyExistsException(store.url(key));
      }
    }
    boolean conditional =
        !options.replaces() && store.connection().provider().has(Trait.CONDITIONAL_WRITES);
    String ifNoneMatch = conditional ? "*" : null;
    // A second PUT does no harm where it may replace, and needs no right to read.
    commitSent = uploadId != null;
    try {
      if (uploadId == null) {
        client.putObject(
            request ->
                request
                    .bucket(store.bucket())
                    .key(key)
                    .metadata(metadata())
                    .ifNoneMatch(ifNoneMatch),
            filling.body(CONTENT_TYPE));
      } else {
        complete(client, ifNoneMatch);
      }
      return true;
    } catch (S3Exception refusal) {
      boolean taken = refusal.statusCode() == 412;
      // An earlier try, whose answer was lost, may have got through only now.
      if ((taken || refusal instanceof NoSuchUploadException) && isOurs(store.head(client, key))) {
        return true;
      }
      if (taken) {
        throw new FileAlreadyExistsException(store.url(key));
      }
      throw refusal;
    }
  }

  private void complete(S3Client client, @Nullable String ifNoneMatch) throws IOException {
    String etag =
        client
            .completeMultipartUpload(request ->
                request
                    .bucket(store.bucket())
                    .key(key)
                    .uploadId(uploadId)
                    .ifNoneMatch(ifNoneMatch)
                    .multipartUpload(upload -> upload.parts(sent)))
            .eTag();
    // The status 200 is sent before the work is done, and so promises nothing.
    if (etag == null && !isOurs(store.head(client, key))) {
      throw new TransientException(
          store.url(key) + ": the service did not confirm that the upload is complete", null);
    }
  }

  private boolean isOurs(Optional<HeadObjectResponse> object) {
    return object
        .flatMap(head -> S3Store.metadata(head, WRITER_METADATA))
        .equals(Optional.of(writer));
  }

  private Map<String, String> metadata() {
    Map<String, String> metadata = new HashMap<>(Map.of(WRITER_METADATA, writer));
    options.note().ifPresent(note -> metadata.put(S3Store.NOTE_METADATA, note));
    return metadata;
  }

  private int nextNumber() {
    return sent.size() + underWay.size() + 1;
  }

  private void sendFilling() throws IOException {
    if (nextNumber() > MOST_PARTS) {
      throw new IOException(store.url(key) + " is larger than an object can be");
    }
    if (uploadId == null) {
      earlierIds = store.earlierUploads().of(key);
      retry.call(() -> store.call(key, this::initiate));
    }
    awaitParts(PARTS_UNDER_WAY - 1);
    underWay.add(new Sending(nextNumber(), filling));
    filling = new Part();
  }

  private boolean initiate(S3Client client) {
    uploadId =
        client
            .createMultipartUpload(request ->
                request
                    .bucket(store.bucket())
                    .key(key)
                    .contentType(CONTENT_TYPE)
                    .metadata(metadata()))
            .uploadId();
    return true;
  }

  private Call<CompletedPart> send(int number, Part part) {
    return store.start(
        key,
        client -> {
          String etag =
              client
                  .uploadPart(
                      request ->
                          request
                              .bucket(store.bucket())
                              .key(key)
                              .uploadId(uploadId)
                              .partNumber(number),
                      part.body(CONTENT_TYPE))
                  .eTag();
          return CompletedPart.builder().partNumber(number).eTag(etag).build();
        });
  }

  private void awaitParts(int left) throws IOException {
    while (underWay.size() > left) {
      sent.add(underWay.element().await());
      underWay.remove().part.close();
    }
  }

  @Override
  public void close() throws IOException {
    intact = false;
    writable = false;
    List<Sending> unwanted = List.copyOf(underWay);
    underWay.clear();
    unwanted.forEach(sending -> sending.call.abandon());
    String id = uploadId;
    uploadId = null;
    if (id != null) {
      store
          .connection()
          .workers()
          .cleanUp(
              "the multipart upload of " + store.url(key),
              () -> {
                // A part that arrives after the abort would be kept, and billed.
                unwanted.forEach(sending -> sending.call.settle());
                abort(id);
              });
    }
    filling.close();
    for (Sending sending : unwanted) {
      sending.part.close();
    }
  }

  private void abort(String id) {
    try {
      store
          .connection()
          .client()
          .abortMultipartUpload(request -> request.bucket(store.bucket()).key(key).uploadId(id));
    } catch (NoSuchUploadException gone) {
      // It was completed after all, or a lifecycle rule removed it.
    }
  }

  private final class Splitter extends OutputStream {
    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      if (!writable) {
        throw new IOException(store.url(key) + " is closed");
      }
      begin();
      for (int done = 0; done < length; ) {
        if (filling.size() == partBytes(nextNumber())) {
          sendFilling();
        }
        int count = (int) Math.min(length - done, partBytes(nextNumber()) - filling.size());
        filling.write(bytes, offset + done, count);
        done += count;
      }
      intact = true;
    }
  }
}
