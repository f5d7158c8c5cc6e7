package io.ladle.faults;

import static io.ladle.faults.Workload.pick;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.faults.Job.Result;
import io.ladle.faults.Job.Work;
import io.ladle.faults.Saboteur.Link;
import io.ladle.faults.Workload.Size;
import io.ladle.fixtures.s3.TestS3;
import io.ladle.pipeline.testing.TestTarget;
import io.ladle.pipeline.testing.TestTarget.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;

/**
 * One job under one fault, then a rerun. The seed gives the job, its data, the store, the fault and
 * how far into the job it strikes; where exactly that is still depends on the threads.
 */
final class Trial {
  private static final int TRIES = 16;

  /** How long such a job last took undisturbed, by its work, size and stores. */
  private static final Map<Object, Long> NANOS = new HashMap<>();

  private final Site site;
  private final Saboteur saboteur;
  private final long seed;
  private final Fault fault;
  private final Kind kind;
  private final Random random;
  private final Workload load;
  private final boolean firstRun;

  private TestTarget target;
  private Snapshot before;
  private Link link;

  Trial(Site site, Saboteur saboteur, long seed) throws IOException {
    this.site = site;
    this.saboteur = saboteur;
    this.seed = seed;
    random = new Random(new SplittableRandom(seed).nextLong());
    fault = Fault.of(seed);
    Kind picked = fault.pickTarget(random);
    Work work =
        pick(
            random,
            Work.DOWNLOAD,
            Work.COPY,
            pick(random, Work.RESULT_ROWS, Work.HOP_ROWS),
            pick(random, Work.HOP_ROWS, Work.READ_AND_WRITE));
    int die = random.nextInt(25);
    // A DataNode takes a moment to die, which a small job would not outlast.
    Size size =
        die == 0 || fault == Fault.DATANODE
            ? Size.LARGE
            : die < 5 || fault == Fault.FULL ? Size.MEDIUM : Size.SMALL;
    load = new Workload(site, work, size, random.nextLong(), random);
    if (fault == Fault.FULL && saboteur.smallDisk().isEmpty()) {
      kind = Kind.HDFS;
    } else {
      kind = fault == Fault.CUT && links(picked).isEmpty() ? Kind.S3 : picked;
    }
    firstRun = random.nextInt(4) == 0;
  }

  /** Tells how the job fared. A fault that comes too late is tried again, earlier. */
  String run() throws Exception {
    Object sort = Arrays.asList(load.job.work(), load.size, load.source, kind);
    if (!NANOS.containsKey(sort)) {
      finish(load, newTarget(), sort);
    }
    double fraction = random.nextDouble();
    for (int tries = 0; tries < TRIES; tries++, fraction *= 0.6) {
      target = newTarget();
      Job job = plantEarlierRun();
      long nanos = (long) (fraction * NANOS.get(sort));
      Optional<String> fate =
          fault == Fault.RIVAL ? race(job, nanos, sort) : strike(job, fraction, nanos, sort);
      if (fate.isPresent()) {
        return fate.get();
      }
      target.clear();
    }
    throw new AssertionError("The fault never struck");
  }

  private TestTarget newTarget() throws IOException {
    TestTarget folder =
        fault == Fault.FULL && kind == Kind.LOCAL
            ? site.folderUnder(saboteur.smallDisk().orElseThrow())
            : site.folder(kind);
    folder.put(Snapshot.THEIRS, "theirs");
    return folder;
  }

  private Job plantEarlierRun() throws IOException {
    Job job = into(load, target);
    boolean download = job.work() == Work.DOWNLOAD;
    if (!firstRun) {
      for (String name : load.earlierNames()) {
        target.put(name, Snapshot.OLD);
      }
      if (!download) {
        target.put(Workload.MARKER, "");
      }
    }
    before = Snapshot.of(target);
    return firstRun && !download ? job.with("on_duplicate", "stop") : job;
  }

  private static Job into(Workload load, TestTarget folder) {
    return load.job.into(folder.directory, folder.dataSource);
  }

  private Optional<String> strike(Job job, double fraction, long nanos, Object sort)
      throws Exception {
    Optional<Result> struck = sabotage(job, fraction, nanos);
    Threads.awaitLadle();
    if (struck.isEmpty()) {
      return Optional.empty();
    }
    Result result = struck.get();
    Snapshot found = Snapshot.of(target);
    Snapshot whole = finish(load, target, sort);

    found.assertMadeOf(List.of(before, whole));
    if (result.succeeded()) {
      load.assertDelivered(found);
    } else if (fault != Fault.STOP && fault != Fault.KILL) {
      assertThat(result.log()).contains("ERROR");
    }
    if (found.marked()) {
      assertThat(found.checksums())
          .as("a marker stands only beside one whole run")
          .isIn(before.checksums(), whole.checksums());
    }
    if (mustSucceed()) {
      assertThat(result.succeeded()).as(result.log()).isTrue();
    }
    if (fault == Fault.FULL) {
      assertThat(result.log()).containsPattern("(?i)no space left|quota");
    }
    boolean keptToResume = job.work() == Work.DOWNLOAD && load.size == Size.LARGE;
    if (fault != Fault.KILL && fault != Fault.CUT && !(fault == Fault.STOP && keptToResume)) {
      // After Stop a store takes no new request, such as for the removal of a lock.
      assertThat(found.leftovers())
          .as(result.log())
          .allMatch(name -> fault == Fault.STOP && name.contains("-lock."));
    }
    return Optional.of(
        result.succeeded()
            ? "finished"
            : found.equals(before) ? "ended untouched" : "ended midway");
  }

  private Optional<Result> sabotage(Job job, double fraction, long nanos) throws Exception {
    long bytes = (long) (fraction * load.size.bytes);
    return switch (fault) {
      case KILL -> {
        saboteur.warmUpChild(job, kind);
        // A young JVM is slower than this one.
        yield saboteur.kill(job, nanos * 2);
      }
      case STOP -> saboteur.stop(job, nanos);
      case CUT -> cut(job, fraction);
      case DATANODE -> saboteur.killDataNode(job, nanos, random.nextInt(3));
      case FAILOVER -> saboteur.failOver(job, nanos);
      case FULL ->
          kind == Kind.LOCAL
              ? saboteur.fillDisk(job, bytes)
              : saboteur.setQuota(job, target, bytes);
      case STRANGER -> besideAStranger(job, nanos);
      case RIVAL -> throw new IllegalStateException();
    };
  }

  private boolean mustSucceed() {
    return switch (fault) {
      case DATANODE, FAILOVER, STRANGER, CUT -> true;
      default -> false;
    };
  }

  private Optional<Result> cut(Job job, double fraction) throws IOException {
    link = pick(random, links(kind).toArray(Link[]::new));
    return saboteur.cut(job, link, load.size.bytes, fraction);
  }

  private List<Link> links(Kind written) {
    List<Kind> stores = Arrays.asList(written, load.source);
    List<Link> links = new ArrayList<>();
    if (load.source == Kind.LOCAL && load.job.work() != Work.COPY) {
      links.add(Link.WEB);
    }
    if (stores.contains(Kind.S3)) {
      links.add(Link.S3);
    }
    if (stores.contains(Kind.HDFS)) {
      links.add(Link.NAMENODE);
    }
    return links;
  }

  /** The stranger may not write where the job does, so borrowing its identity would show. */
  private Optional<Result> besideAStranger(Job job, long nanos) throws Exception {
    if (kind == Kind.HDFS) {
      site.hdfs.writeDataSource(site.dataSources(), "stranger", "user", "guest");
    } else {
      TestS3.shared().writeDataSource(site.dataSources(), "stranger", "secret_key", "wrong");
    }
    Job stranger = job.into(target.directory + "/stranger", "stranger");
    Optional<List<Result>> results = saboteur.race(job, stranger, nanos, false);
    results.ifPresent(both -> {
      assertThat(both.get(1).succeeded()).as("the stranger is refused").isFalse();
      assertThat(both.get(1).log()).containsPattern("guest|secret_key");
    });
    return results.map(both -> both.get(0));
  }

  private Optional<String> race(Job job, long nanos, Object sort) throws Exception {
    Workload other = load.withOtherData(site, new Random(seed));
    Snapshot others = finish(other, newTarget(), sort);
    Job rival = into(other, target).with(rule(job, job.settings().get("on_duplicate")));
    boolean inChild = random.nextInt(3) > 0;
    if (inChild) {
      saboteur.warmUpChild(rival, kind);
    }
    // Jobs that start together also end together, which is where they can do harm.
    Optional<List<Result>> results = saboteur.race(job, rival, nanos / 4, inChild);
    if (results.isEmpty()) {
      return Optional.empty();
    }
    Snapshot found = Snapshot.of(target);
    // Without a source version, skip would keep the rival's newer file of the same size.
    Snapshot whole = finish(load, target, sort, rule(job, "replace"));

    found.assertMadeOf(List.of(before, whole, others));
    long succeeded = results.get().stream().filter(Result::succeeded).count();
    if (job.work().writesRows() && (succeeded == 2 || found.marked())) {
      assertThat(found.checksums())
          .as("the parts are those of one run, after %s", results.get())
          .isIn(whole.checksums(), others.checksums());
    } else if (!job.work().writesRows() && (succeeded > 0 || found.marked())) {
      assertThat(found.data().keySet()).isEqualTo(whole.data().keySet());
      assertThat(found.data().containsValue(Snapshot.OLD)).as("an old file stayed").isFalse();
    }
    return Optional.of(succeeded + " of 2 finished");
  }

  private static String[] rule(Job job, String rule) {
    return job.work() == Work.DOWNLOAD ? new String[0] : new String[] {"on_duplicate", rule};
  }

  /** An undisturbed run must deliver everything, whatever it finds, and leave nothing else. */
  private Snapshot finish(Workload work, TestTarget folder, Object sort, String... settings)
      throws IOException {
    Result result = into(work, folder).with(settings).run();
    assertThat(result.succeeded()).as(result.log()).isTrue();
    NANOS.put(sort, result.nanos());
    Snapshot found = Snapshot.of(folder);
    work.assertDelivered(found);
    assertThat(found.leftovers()).isEmpty();
    return found;
  }

  @Override
  public String toString() {
    return String.format(
        "seed %d: %s%s, %s from %s to %s, %s",
        seed, fault, link == null ? "" : " " + link, load.size, load.source, kind, load.job);
  }
}
