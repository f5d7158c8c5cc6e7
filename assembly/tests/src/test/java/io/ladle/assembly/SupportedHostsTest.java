package io.ladle.assembly;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Reports a supported host that the other tests cannot run on as a skipped test. */
class SupportedHostsTest {
  static List<String> getHostNames() {
    List<String> names =
        new ArrayList<>(
            List.of(
                "PDI 9.4 on Java 11",
                "PDI 10.2 on Java 17",
                "PDI 11.0 on Java 21",
                "Hop on Java 25"));
    if (Host.ALL_JAVA_VERSIONS) {
      names.addAll(List.of("PDI 11.0 on Java 25", "Hop on Java 21"));
    }
    return names;
  }

  @ParameterizedTest
  @MethodSource("getHostNames")
  void hostRunsOnExpectedJavaVersion(String hostName) throws Exception {
    Host host =
        Host.all().stream()
            .filter(candidate -> candidate.toString().equals(hostName))
            .findAny()
            .orElseGet(() -> {
              System.err.println("*** NOT TESTED: " + hostName + " is not installed. ***");
              return abort(hostName + " is not installed");
            });

    String javaVersion = host.ask("catalogue", Path.of(""), Map.of(), Map.of()).text("java");

    assertThat(hostName).endsWith(" on Java " + javaVersion);
  }
}
