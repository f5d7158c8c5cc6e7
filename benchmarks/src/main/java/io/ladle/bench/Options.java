package io.ladle.bench;

import static java.util.Objects.requireNonNull;

import io.ladle.bench.race.Contender.Role;
import io.ladle.launcher.Project;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The command line. */
public final class Options {
  static final String USAGE =
      """
      Usage: ladle bench [OPTION ...] [GROUP or WORKLOAD ...]
        --runs N           the median of N runs (default 3; 1 in a 256 MB heap)
        --scale F          F times the usual sizes; above 1, Ladle alone in a 256 MB heap
        --peers WHICH      none, usual, or all, which adds the slow ones that no target names
        --pdi PATH         the PDI to run (default: the first of PDI_HOME or ~/pdi, else Hop)
        --hop              run on embedded Hop
        --java-option X    for the host's JVM, such as -XX:StartFlightRecording=filename=/tmp/a.jfr
        --publish          put all saved results into docs/speed.md; runs only what is named
        --help             this text\
      """;

  private static final Map<String, Set<Role>> PEERS =
      Map.of(
          "none", Set.of(Role.LADLE),
          "usual", Set.of(Role.LADLE, Role.PEER),
          "all", Set.of(Role.values()));

  final List<String> names = new ArrayList<>();
  final List<String> javaOptions = new ArrayList<>();
  BigDecimal scale = BigDecimal.ONE;
  boolean publish;
  boolean help;
  private @Nullable Integer runs;
  private @Nullable Set<Role> roles;
  private @Nullable Path pdi;
  private boolean hop;

  Options(String... arguments) {
    for (Iterator<String> rest = List.of(arguments).iterator(); rest.hasNext(); ) {
      String argument = rest.next();
      switch (argument) {
        case "--runs" ->
            runs = Integer.valueOf(value(argument, rest, "[1-9]\\d{0,3}", "a number from 1"));
        case "--scale" ->
            scale =
                new BigDecimal(
                    value(argument, rest, "(?=.*[1-9])\\d*\\.?\\d+", "a number above 0"));
        case "--peers" ->
            roles = PEERS.get(value(argument, rest, "none|usual|all", "none, usual or all"));
        case "--pdi" -> pdi = Path.of(value(argument, rest, ".+", "PDI's folder"));
        case "--java-option" ->
            javaOptions.add(value(argument, rest, "-.+", "an option of the JVM"));
        case "--hop" -> hop = true;
        case "--publish" -> publish = true;
        case "--help" -> help = true;
        default -> names.add(argument);
      }
    }
  }

  private static String value(String option, Iterator<String> rest, String pattern, String what) {
    String value = rest.hasNext() ? rest.next() : "";
    if (!value.matches(pattern)) {
      throw new IllegalArgumentException(option + " must be followed by " + what);
    }
    return value;
  }

  boolean isEnlarged() {
    return scale.compareTo(BigDecimal.ONE) > 0;
  }

  int runs(boolean smallHeap) {
    return runs != null ? runs : smallHeap ? 1 : 3;
  }

  Set<Role> roles() {
    return roles != null ? roles : requireNonNull(PEERS.get(isEnlarged() ? "none" : "usual"));
  }

  /** Empty for Hop. */
  Optional<Path> pdiHome() throws IOException {
    if (hop || pdi != null) {
      return hop ? Optional.empty() : Optional.ofNullable(pdi);
    }
    return Project.namedPdiHomes().isEmpty()
        ? Project.pdiHomes().stream().min(Comparator.comparing(Options::versionOrder))
        : Optional.of(Project.namedPdiHomes().get(0));
  }

  /** Puts 9.4 before 10.2. */
  private static String versionOrder(Path home) {
    return home.getFileName().toString().replaceAll("(?<!\\d)(\\d)(?!\\d)", "0$1");
  }
}
