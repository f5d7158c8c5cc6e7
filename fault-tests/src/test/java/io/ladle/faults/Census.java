package io.ladle.faults;

import java.io.File;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.management.ObjectName;

/**
 * What a JVM holds between runs.
 *
 * @param descriptors what its open files and sockets lead to; empty on systems other than Linux
 * @param hadoopClients how many HDFS clients are still reachable
 * @param loaders how many of the runs' context class loaders are still reachable
 */
record Census(
    List<String> threads,
    List<String> descriptors,
    List<String> temporaryFiles,
    long hadoopClients,
    long loaders,
    int classes,
    long heapBytes)
    implements Serializable {

  private static final List<WeakReference<ClassLoader>> LOADERS = new ArrayList<>();

  /**
   * Runs a job as a server does: on a new thread, with a context class loader of its own.
   *
   * @param stopNanos when to press Stop
   */
  static boolean runAsOnCarte(Job job, long stopNanos) throws Exception {
    ClassLoader loader = new URLClassLoader(new URL[0], Census.class.getClassLoader());
    LOADERS.add(new WeakReference<>(loader));
    io.ladle.pipeline.testing.TestRun host = job.host();
    Future<Job.Result> running =
        Threads.inBackground(() -> {
          Thread.currentThread().setContextClassLoader(loader);
          return job.run(host);
        });
    if (Threads.outlasts(running, stopNanos)) {
      host.cancellation.cancel();
    }
    return running.get().succeeded();
  }

  private static long instancesOf(String type) throws Exception {
    Object histogram =
        ManagementFactory.getPlatformMBeanServer()
            .invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                "gcClassHistogram",
                new Object[] {new String[0]},
                new String[] {String[].class.getName()});
    Matcher line =
        Pattern.compile("(\\d+) +\\d+ +" + Pattern.quote(type) + "\\s").matcher(histogram + "");
    return line.find() ? Long.parseLong(line.group(1)) : 0;
  }

  /** Descriptors are read before the collection, which would close those that were forgotten. */
  static Census take() throws Exception {
    List<String> descriptors = new ArrayList<>();
    for (File open :
        Objects.requireNonNullElse(new File("/proc/self/fd").listFiles(), new File[0])) {
      try {
        descriptors.add(
            Files.readSymbolicLink(open.toPath()).toString().replaceAll("\\[\\d+]", ""));
      } catch (NoSuchFileException closed) {
        // The listing's own.
      }
    }
    descriptors.removeIf(file -> file.endsWith(".jar"));
    System.gc();
    return new Census(
        Thread.getAllStackTraces().keySet().stream().map(Thread::getName).sorted().toList(),
        descriptors,
        List.of(new File(System.getProperty("java.io.tmpdir")).list()),
        instancesOf("org.apache.hadoop.hdfs.DFSClient"),
        LOADERS.stream().filter(loader -> loader.get() != null).count(),
        ManagementFactory.getClassLoadingMXBean().getLoadedClassCount(),
        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
  }
}
