package io.ladle.assembly.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Runs inside a real host, and answers the tests' requests one after another, so that they share
 * one JVM. It knows the plugin only as the host does. Requests and answers are serialised maps.
 */
public abstract class Probe {
  /** The named values of a request: parameters, or constants to inject. */
  protected Map<String, String> values;

  protected Map<String, Object> answer;
  private Map<String, Object> request;

  /** Runs a job or a transformation. */
  protected abstract void run(String file, boolean isJob) throws Exception;

  /** Loads a file, and tells what the host makes of it. */
  protected abstract void inspect(String file, boolean isJob) throws Exception;

  /**
   * Injects rows and constants into a copy of the first step, or of the entry after Start, and
   * returns its XML.
   */
  protected abstract String inject(String file, boolean isJob, Map<String, List<String>> columns)
      throws Exception;

  /** Returns the host's CREATE TABLE statement for the rows of a transformation's first step. */
  protected abstract String generateSql(String file) throws Exception;

  /** Describes each of Ladle's plugins. */
  protected abstract void catalogue() throws Exception;

  @SuppressWarnings("unchecked")
  protected final void serve() throws Exception {
    BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      try (ObjectInputStream in = new ObjectInputStream(Files.newInputStream(Path.of(line)))) {
        request = (Map<String, Object>) in.readObject();
      }
      values = (Map<String, String>) request.get("values");
      answer = new ConcurrentHashMap<>();
      try {
        perform((String) request.get("command"), (String) request.get("file"));
      } catch (Exception | LinkageError failure) {
        failure.printStackTrace(System.out);
        answer.put("thrown", String.valueOf(failure));
      }
      try (ObjectOutputStream out = new ObjectOutputStream(Files.newOutputStream(Path.of(line)))) {
        out.writeObject(answer);
      }
      System.out.println("\nPROBE ANSWERED");
    }
    System.exit(0);
  }

  @SuppressWarnings("unchecked")
  private void perform(String command, String file) throws Exception {
    boolean isJob = file.matches(".*[.](kjb|hwf)");
    if (command.equals("run")) {
      run(file, isJob);
    } else if (command.equals("inspect")) {
      inspect(file, isJob);
    } else if (command.equals("sql")) {
      answer.put("sql", generateSql(file));
    } else if (command.equals("inject")) {
      answer.put("xml", inject(file, isJob, (Map<String, List<String>>) request.get("columns")));
    } else {
      answer.put("java", String.valueOf(Runtime.version().feature()));
      catalogue();
    }
  }

  /** Waits for the end of a run, and presses Stop if the file named by STOP_WHEN appears. */
  protected final void await(Runnable end, Runnable stop) throws Exception {
    Thread waiter = new Thread(end);
    waiter.start();
    while (values.containsKey("STOP_WHEN") && waiter.isAlive()) {
      if (Files.exists(Path.of(values.get("STOP_WHEN")))) {
        long pressed = System.nanoTime();
        stop.run();
        waiter.join();
        answer.put("stop millis", (System.nanoTime() - pressed) / 1_000_000);
      }
      waiter.join(10);
    }
    waiter.join();
  }

  @SuppressWarnings("unchecked")
  protected final void append(String key, Object element) {
    ((List<Object>) answer.computeIfAbsent(key, unused -> new CopyOnWriteArrayList<>()))
        .add(element);
  }

  protected static Map<String, Object> named(String[] names, Object[] row) {
    Map<String, Object> fields = new LinkedHashMap<>();
    for (int i = 0; i < names.length; i++) {
      fields.put(names[i], row[i]);
    }
    return fields;
  }

  protected final void describe(String id, ClassLoader loader, String image, String dialog) {
    answer.put(id + " icon", loader.getResource(image) != null);
    answer.put(id + " dialog", loader.getResource(dialog.replace('.', '/') + ".class") != null);
  }
}
