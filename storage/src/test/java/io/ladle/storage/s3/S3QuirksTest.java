package io.ladle.storage.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.fixtures.http.Call;
import io.ladle.fixtures.http.TestHttpServer.Handler;
import io.ladle.settings.Environment;
import io.ladle.settings.Values;
import io.ladle.storage.ChangedException;
import io.ladle.storage.Entry;
import io.ladle.storage.ListingFilter;
import io.ladle.storage.Location;
import io.ladle.storage.Store;
import io.ladle.storage.TransientException;
import io.ladle.storage.Upload;
import io.ladle.storage.contract.Session;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Answers that vendors' services give, and S3Proxy cannot be made to. */
class S3QuirksTest extends ScriptedService {
  @Test
  void goesOnFromTheLastKeyWithoutAMarker() throws IOException {
    server.on(
        "/b", page(true, "<EncodingType>url</EncodingType>", "a+b", "a%2Bb"), page(false, "", "c"));

    assertThat(Session.list(at("tencent", ""), false)).containsExactly("a b", "a+b", "c");
    assertThat(targets().get(1)).contains("marker=a%2Bb").doesNotContain("list-type");
  }

  @Test
  void goesOnFromTheLastKeyWithoutAToken() throws IOException {
    server.on("/b", page(true, "", "a"), page(false, "", "b"));

    assertThat(Session.list(at("other", ""), false)).containsExactly("a", "b");
    assertThat(targets().get(0)).contains("list-type=2");
    assertThat(targets().get(1)).contains("marker=a").doesNotContain("list-type");
  }

  @Test
  void takesHuaweisKeysAsTheyAre() throws IOException {
    server.on("/b", page(false, "", "a%20b", "a+b"));

    assertThat(Session.list(at("huawei", ""), false)).containsExactly("a%20b", "a+b");
    assertThat(targets().get(0)).doesNotContain("encoding-type", "list-type");
  }

  @Test
  void passesEmptyPagesAndTriesALaterPageAgain() throws IOException {
    server.on(
        "/b",
        page(true, token("1")),
        error(503, "SlowDown"),
        Call::reset,
        page(true, token("2"), "a"),
        page(false, "", "b"));
    session = new Session(folder, 2, Duration.ofSeconds(60), null);

    assertThat(Session.list(at("aws", ""), false)).containsExactly("a", "b");
  }

  static Stream<Handler> pagesWithoutProgress() {
    AtomicInteger tokens = new AtomicInteger();
    return Stream.of(
        page(true, ""),
        page(true, "", "a"),
        page(true, "", "a", "b"),
        page(true, token("same")),
        call -> page(true, token("t" + tokens.incrementAndGet()), "a", "b").handle(call));
  }

  @ParameterizedTest
  @MethodSource("pagesWithoutProgress")
  void refusesAListingThatMakesNoProgress(Handler always) throws IOException {
    server.on("/b", always);
    Location bucket = at("other", "");
    List<String> seen = new ArrayList<>();

    assertThatThrownBy(
            () -> bucket.store().list("", ListingFilter.ALL).forEach(file -> seen.add(file.path())))
        .hasMessageContaining("makes no progress");
    assertThat(seen).doesNotHaveDuplicates();
  }

  @Test
  void makesOneTryAndLeavesTheRestToRetry() throws IOException {
    server.otherwise(call -> call.respond(503, "Retry-After: 7"));

    assertThatThrownBy(() -> Session.stat(at("aws", "a")))
        .isInstanceOfSatisfying(
            TransientException.class, busy -> assertThat(busy.retryAfter()).hasSeconds(7));
    assertThat(server.calls()).hasSize(1);
  }

  @Test
  void refusesAnAnswerThatIgnoresTheRange() throws IOException {
    server.otherwise(call -> call.respond(200, new byte[] {1, 2, 3}, "ETag: \"v\""));
    Entry file = Entry.file(at("other", "a").store(), "a", "a", 3, null);

    assertThat(Session.read(file, 0, 2)).containsExactly(1, 2);
    assertThatThrownBy(() -> Session.read(file, 1, 2))
        .hasMessageContaining("ignored the byte range");
  }

  @Test
  void givesTheStoredBytesWhateverTheirContentEncoding() throws IOException {
    server.otherwise(call -> call.respond(200, new byte[] {1, 2, 3}, "Content-Encoding: gzip"));

    assertThat(
            Session.read(Entry.file(at("other", "a").store(), "a", "a", 3, null), 0, Store.TO_END))
        .containsExactly(1, 2, 3);
  }

  @Test
  void sendsAlibabaNoChunksChecksumsOrConditions() throws IOException {
    server.on("/b/a", call -> call.respond(404), call -> call.respond(200));

    Session.write(at("alibaba", "a"), new byte[0], Upload.Options.CREATE);

    Map<String, String> headers = server.calls().get(1).headers();
    assertThat(headers.get("x-amz-content-sha256")).doesNotContain("STREAMING");
    assertThat(headers.keySet())
        .noneMatch(name -> name.matches("(?i).*(checksum|trailer|content-encoding|none-match).*"));
  }

  @Test
  void writesASmallObjectInOneRequest() throws IOException {
    server.otherwise(call -> call.respond(200));

    try (Upload upload = Session.create(at("other", "a"), Upload.Options.REPLACE)) {
      upload.out().write(1);
      upload.finish();
      assertThat(server.calls()).isEmpty();
      upload.commit();
    }

    assertThat(targets()).containsExactly("/b/a");
  }

  @Test
  void knowsItsOwnObjectWhenTheAnswerToACommitIsLost() throws IOException {
    AtomicReference<String> writer = new AtomicReference<>();
    server.on(
        "/b/a",
        call -> call.respond(404),
        call -> {
          writer.set(call.headers().get("x-amz-meta-ladle-upload"));
          call.reset();
        },
        call -> call.respond(200, "x-amz-meta-ladle-upload: " + writer.get()));

    Session.write(at("minio", "a"), new byte[0], Upload.Options.CREATE);

    assertThat(server.calls()).extracting(Call::method).containsExactly("HEAD", "PUT", "HEAD");
    assertThat(server.calls().get(1).headers().get("If-None-Match")).isEqualTo("*");
  }

  @ParameterizedTest
  @CsvSource({
    "alibaba, , cn-hangzhou, ALIBABA https://oss-cn-hangzhou.aliyuncs.com cn-hangzhou false",
    "alibaba, , oss-cn-beijing, ALIBABA https://oss-cn-beijing.aliyuncs.com cn-beijing false",
    "other, lake.oss-cn-hangzhou-internal.aliyuncs.com, , ALIBABA https://oss-cn-hangzhou-internal.aliyuncs.com cn-hangzhou false",
    "other, HTTPS://OBS.cn-north-4.myhuaweicloud.com/, , HUAWEI https://obs.cn-north-4.myhuaweicloud.com cn-north-4 false",
    "tencent, , ap-guangzhou, TENCENT https://cos.ap-guangzhou.myqcloud.com ap-guangzhou false",
    "other, lake.cos-internal.ap-nanjing.tencentcos.cn, , TENCENT https://cos-internal.ap-nanjing.tencentcos.cn ap-nanjing false",
    "other, s3.oss-cn-hangzhou.aliyuncs.com, , ALIBABA https://s3.oss-cn-hangzhou.aliyuncs.com cn-hangzhou false",
    "other, s3.eu-west-1.amazonaws.com, , AWS https://s3.eu-west-1.amazonaws.com eu-west-1 false",
    "aws, , eu-west-1, AWS Amazon S3 eu-west-1 false",
    "minio, http://lake.example:9000, , MINIO http://lake.example:9000 us-east-1 true"
  })
  void worksOutTheAddressWithoutARequest(
      String provider, String endpoint, String region, String expected) {
    Values values =
        Values.of(
            "provider",
            provider,
            "endpoint",
            endpoint,
            "region",
            region,
            "bucket",
            "lake",
            "credentials",
            "anonymous");

    Address address =
        new Address(OssType.INSTANCE.form().resolve(values, Environment.of(Map.of())));

    assertThat(
            address.provider()
                + " "
                + address
                + " "
                + address.region().orElseThrow()
                + " "
                + address.isPathStyle())
        .isEqualTo(expected);
  }

  @Test
  void asksAgainWhenARangePastTheEndGivesTheWholeObject() throws IOException {
    byte[] bytes = {1, 2, 3};
    server.on("/b/a", call -> call.respond(200, bytes), call -> call.serve(bytes));
    Entry file = Entry.file(at("alibaba", "a").store(), "a", "a", Entry.UNKNOWN_SIZE, null);

    assertThat(Session.read(file, 1, 100)).containsExactly(2, 3);
  }

  @Test
  void tellsAListingsOwnEtagFromAChangedObject() throws IOException {
    String object = "<Contents><Key>a</Key><Size>3</Size><ETag>%s</ETag></Contents>";
    Handler asBefore = page(false, String.format(object, "x-1"));
    server.on("/b", asBefore, asBefore, page(false, String.format(object, "x-2")));
    server.put("/b/a", new byte[] {1, 2, 3});
    Entry listed = at("minio", "").store().list("", ListingFilter.ALL).findAny().orElseThrow();

    assertThat(Session.read(listed, 1, 1)).containsExactly(2);
    assertThatThrownBy(() -> Session.read(listed, 1, 1)).isInstanceOf(ChangedException.class);
  }

  @Test
  void anEmptyObjectWithKeysBelowItIsAFolder() throws IOException {
    server.otherwise(call -> call.respond(200));
    server.on(
        "/b",
        call ->
            (call.target().contains("in%2F") ? page(false, "", "in/a") : page(false, ""))
                .handle(call));

    assertThat(Session.list(at("other", "in"), false)).containsExactly("a");
    assertThat(Session.stat(at("other", "in")).orElseThrow().isFolder()).isTrue();
    assertThat(Session.list(at("other", "empty"), false)).containsExactly("empty");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a//b", "a/../b", "./a"})
  void sendsAKeyAsItIs(String key) throws IOException {
    server.put("/b/" + key, "x");

    assertThat(Session.read(at("other", key))).asString().isEqualTo("x");
  }

  @Test
  void signsByTheServicesClock() throws IOException {
    String date = "Date: Tue, 15 Nov 1994 08:12:31 GMT";
    server.otherwise(call ->
        call.respond(
            call.headers().get("X-Amz-Date").startsWith("1994") ? 200 : 403, new byte[1], date));

    Entry file = Entry.file(at("other", "a").store(), "a", "a", 1, null);

    assertThat(Session.stat(at("aws", "a"))).isPresent();
    assertThat(Session.read(file, 0, Store.TO_END)).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({
    "403, AccessDenied, must be addressed using the specified endpoint, the bucket is in eu-west-1, false",
    "307, TemporaryRedirect, , the bucket is in eu-west-1, false",
    "400, IllegalLocationConstraintException, , the bucket is in eu-west-1, false",
    "403, SecondLevelDomainForbidden, , path_style, false",
    "403, PathStyleDomainForbidden, , path_style, false",
    "403, SecurityTokenExpired, , session_token, false",
    "403, InvalidObjectState, , archived, false",
    "400, UserNetworkTooSlow, , UserNetworkTooSlow, true",
    "400, ThrottlingException, , ThrottlingException, true",
    "522, Unknown, , 522, true",
    "507, XMinioStorageFull, , XMinioStorageFull, false"
  })
  void explainsEachVendorsRefusals(
      int status, String code, String message, String words, boolean passing) throws IOException {
    String xml = "<Error><Code>" + code + "</Code><Message>" + message + "</Message></Error>";
    server.otherwise(
        call -> call.respond(status, xml.getBytes(UTF_8), "x-amz-bucket-region: eu-west-1"));
    Entry file = Entry.file(at("other", "a").store(), "a", "a", 3, null);

    assertThatThrownBy(() -> Session.read(file, 0, Store.TO_END))
        .hasMessageContaining(words)
        .matches(failure -> (failure instanceof TransientException) == passing);
  }

  @Test
  void listingSkipsDirectoryMarkersWithoutSlash() throws IOException {
    String marker = "<Contents><Key>a.parquet</Key><Size>0</Size></Contents>";
    server.on("/b", page(true, marker + token("1")), page(false, "", "a.parquet/part-0"));

    assertThat(Session.list(at("other", ""), false)).containsExactly("a.parquet/part-0");
    assertThat(server.calls()).hasSize(2);
  }

  @Test
  void findsSubdirectoriesOfLargeDirectoryByName() throws IOException {
    server.on(
        "/b",
        page(true, token("1"), "t/0"),
        page(false, ""),
        page(false, "", "t/_delta_log/0.json"));

    assertThat(at("other", "").store().findSubdirectories("t/", List.of(".hoodie", "_delta_log")))
        .containsExactly("_delta_log");
  }
}
