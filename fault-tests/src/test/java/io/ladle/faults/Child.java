package io.ladle.faults;

import io.ladle.fixtures.Scratch;
import java.io.Closeable;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A JVM with a heap of 256 MB and no servers, which does what the test sends it. */
final class Child implements Closeable {

  /** Work for the child. All that it captures and returns must be serialisable. */
  interface Request<T> extends Callable<T>, Serializable {}

  private final Process process;
  private final Path errors;

  Child(Path folder, String... jvmOptions) throws IOException {
    Path own = Files.createTempDirectory(folder, "child");
    errors = own.resolve("errors.log");
    List<String> options = new ArrayList<>(List.of(jvmOptions));
    options.add("-Xmx256m");
    options.add("-XX:+ExitOnOutOfMemoryError");
    options.add("-XX:+DisplayVMOutputToStderr");
    options.add("-XX:-UsePerfData");
    options.add("-Djava.io.tmpdir=" + Files.createDirectory(own.resolve("tmp")));
    process = Scratch.java(Child.class, options).redirectError(errors.toFile()).start();
  }

  /** The answer fails if the child dies first. One request at a time. */
  @SuppressWarnings("unchecked")
  <T> CompletableFuture<T> start(Request<T> request) throws IOException {
    send(request, process.getOutputStream());
    return Threads.inBackground(() -> {
      try {
        return (T) new ObjectInputStream(process.getInputStream()).readObject();
      } catch (IOException ended) {
        throw new AssertionError("The child ended: " + Files.readString(errors), ended);
      }
    });
  }

  <T> T ask(Request<T> request) throws Exception {
    return start(request).get(3, TimeUnit.MINUTES);
  }

  /** {@code kill -9}. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  public static void main(String[] arguments) {
    PrintStream answers = System.out;
    System.setOut(System.err);
    try {
      while (true) {
        send(((Request<?>) new ObjectInputStream(System.in).readObject()).call(), answers);
      }
    } catch (Exception | Error failure) {
      failure.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
  }

  private static void send(Object message, OutputStream to) throws IOException {
    ObjectOutputStream out = new ObjectOutputStream(to);
    out.writeObject(message);
    out.flush();
  }
}
