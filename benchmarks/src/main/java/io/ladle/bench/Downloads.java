package io.ladle.bench;

import static io.ladle.launcher.Flow.tags;

import io.ladle.bench.Servers.Web;
import io.ladle.bench.data.Blobs;
import io.ladle.bench.data.Output;
import io.ladle.bench.race.Contender.Launch;
import io.ladle.bench.race.Race;
import io.ladle.fixtures.http.TestCertificate;
import io.ladle.launcher.Flow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The workloads of HTTP download. On PDI every job gets its URLs from the same result rows. */
final class Downloads {
  private static final String ID = "LadleHttpDownload";
  private static final String HTTP_ENTRY = "HTTP entry";
  private static final String SUB_JOB = "sub-job per row";

  private final Lab lab;
  private final Web web;
  private final Blobs blobs;
  private final String base;

  private Downloads(Lab lab, Web web, Blobs blobs) throws IOException {
    this.lab = lab;
    this.web = web;
    this.blobs = blobs;
    this.base = lab.servers.url(web);
    if (web == Web.TLS) {
      lab.trustTls();
    }
  }

  private static Downloads smallFiles(Lab lab, Web web) throws IOException {
    return new Downloads(lab, web, new Blobs(lab.count(2000), 32 << 10));
  }

  private static Downloads file(Lab lab, Web web, long size) throws IOException {
    return new Downloads(lab, web, new Blobs(1, lab.count(size)));
  }

  static Race withLatency(Lab lab) throws IOException {
    Downloads each = smallFiles(lab, Web.SLOW);
    return each.race(", " + Servers.LATENCY_MILLIS + " ms a request")
        .peer(HTTP_ENTRY, each.httpEntry())
        .slowPeer(SUB_JOB, each.subJob(true))
        .peer("rclone", each.rclone())
        .peer("rclone, 32 transfers", each.rclone("--transfers", "32", "--checkers", "32"))
        .peer("curl -Z", each.curl())
        .target(10, HTTP_ENTRY)
        .target(2, "rclone");
  }

  static Race small(Lab lab) throws IOException {
    Downloads each = smallFiles(lab, Web.PLAIN);
    return each.race("")
        .peer(SUB_JOB, each.subJob(true))
        .peer(SUB_JOB + ", without result files", each.subJob(false))
        .peer(HTTP_ENTRY, each.httpEntry())
        .peer("rclone", each.rclone())
        .target(3, SUB_JOB);
  }

  static Race large(Lab lab) throws IOException {
    Downloads one = file(lab, Web.PLAIN, Lab.GIB);
    return one.race("")
        .peer(HTTP_ENTRY, one.httpEntry())
        .peer("curl", one.curl())
        .target(4, HTTP_ENTRY);
  }

  static Race narrow(Lab lab) throws IOException {
    Downloads one = file(lab, Web.NARROW, Lab.GIB / 2);
    return one.race(", " + Servers.NARROW_MB_A_SECOND + " MB/s a connection")
        .peer(HTTP_ENTRY, one.httpEntry())
        .peer("curl", one.curl());
  }

  static Race smallOverTls(Lab lab) throws IOException {
    return smallFiles(lab, Web.TLS).overTls();
  }

  static Race largeOverTls(Lab lab) throws IOException {
    return file(lab, Web.TLS, Lab.GIB).overTls();
  }

  private Race overTls() {
    return race(", over HTTPS").peer(HTTP_ENTRY, httpEntry()).peer("curl -Z", curl());
  }

  static Race insideSubJob(Lab lab) throws IOException {
    Downloads each = smallFiles(lab, Web.PLAIN);
    return each.emptyRace(", in a sub-job for each")
        .ladle("Ladle, with result files", each.ladleInSubJob(""))
        .ladle("Ladle, without", each.ladleInSubJob(tags("report", "failed")))
        .peer("HTTP entry, without", each.subJob(false));
  }

  private Launch ladleInSubJob(String settings) {
    Flow single =
        download(Flow.job(), tags("source", "single", "file_name", "${FILENAME}") + settings);
    return lab.onPdiWithMinimalLog(() -> Stock.forEachRow(lab, rows(), single));
  }

  static Race oneFile(Lab lab, long size) throws IOException {
    return file(lab, Web.PLAIN, size).race("");
  }

  static Race longList(Lab lab, long urls) throws IOException {
    Downloads each = new Downloads(lab, Web.PLAIN, new Blobs(lab.count(urls), 100));
    return each.emptyRace(", from a list file, with report=failed")
        .ladle(lab.run(() -> each.fromList(tags("report", "failed"))));
  }

  private Race emptyRace(String detail) {
    return new Race(
        "Download " + Lab.files(blobs) + detail, log -> blobs.verify(Output.local(lab.out())));
  }

  private Race race(String detail) {
    return emptyRace(detail).ladle(lab.run(this::ladle));
  }

  private Flow ladle() throws IOException {
    if (blobs.count() == 1) {
      return download(Flow.job(), tags("source", "urls", "urls", base + blobs.name(0)));
    }
    return lab.isPdi() ? download(rows(), tags("file_name", "${FILENAME}")) : fromList("");
  }

  private Flow fromList(String settings) throws IOException {
    Path list = lab.write("urls.txt", blobs.names().map(name -> base + name));
    return download(Flow.job(), tags("source", "list", "list_file", list.toString()) + settings);
  }

  private Flow download(Flow job, String settings) {
    return job.ladle("download", ID, settings + tags("target", lab.out().toString()));
  }

  private Flow rows() throws IOException {
    Path list =
        lab.write(
            "rows.csv",
            blobs.names().map(name -> base + name + "," + name + ",," + lab.out().resolve(name)));
    return Stock.withResultRows(lab, list, List.of("URL", "FILENAME", "UPLOAD", "DESTINATION"));
  }

  private Launch httpEntry() {
    String first = blobs.name(0);
    return lab.onPdi(() ->
        blobs.count() == 1
            ? Stock.http(base + first, lab.out().resolve(first).toString(), false)
            : Stock.httpForEachRow(rows()));
  }

  private Launch subJob(boolean resultFiles) {
    Flow fetch = Stock.http("${URL}", lab.out() + "/${FILENAME}", resultFiles);
    return lab.onPdiWithMinimalLog(() -> Stock.forEachRow(lab, rows(), fetch));
  }

  private Launch rclone(String... options) {
    return () -> {
      List<String> words = new ArrayList<>(List.of("copy", ":http:", lab.out().toString()));
      Collections.addAll(words, "--config", "", "--http-url", base, "--no-traverse");
      Collections.addAll(words, "--files-from", lab.write("names.txt", blobs.names()).toString());
      Collections.addAll(words, options);
      return Lab.tool("rclone", words.toArray(String[]::new));
    };
  }

  private Launch curl() {
    return () -> {
      Stream<String> trust =
          web == Web.TLS
              ? Stream.of("cacert " + lab.write("ca.pem", TestCertificate.shared().pem().lines()))
              : Stream.empty();
      Stream<String> files =
          blobs.names().map(name -> "url " + base + name + "\noutput " + lab.out().resolve(name));
      Path config = lab.write("curl.txt", Stream.concat(trust, files));
      return Lab.tool("curl", "-q", "-Z", "--fail", "--no-progress-meter", "-K", config.toString());
    };
  }
}
