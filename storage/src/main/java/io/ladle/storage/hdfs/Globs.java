package io.ladle.storage.hdfs;

import io.ladle.storage.Entry;
import io.ladle.storage.ListingFilter;
import io.ladle.storage.TreeListing;
import io.ladle.storage.remote.Causes;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.GlobExpander;
import org.apache.hadoop.fs.GlobPattern;
import org.jspecify.annotations.Nullable;

/** Lists by Hadoop's globs: {@code * ? [a-z] [^a] {a,b}}, and a backslash to escape. */
final class Globs {
  private static final Pattern SPECIAL = Pattern.compile("[*?\\[{\\\\]");

  private Globs() {}

  static Stream<Entry> list(TreeListing.Tree store, String pattern, ListingFilter filter)
      throws IOException {
    Matcher special = SPECIAL.matcher(pattern);
    if (!special.find()) {
      return TreeListing.list(store, pattern, Globs::createMatcher, filter);
    }
    List<String> alternatives;
    try {
      // Only braces with a slash in them are expanded. The others match one name.
      alternatives = GlobExpander.expand(pattern);
      alternatives.forEach(glob -> Stream.of(glob.split("/")).forEach(Globs::createMatcher));
    } catch (IOException | RuntimeException malformed) {
      if (store.stat(pattern).isPresent()) {
        return TreeListing.list(store, pattern, TreeListing.Syntax.WILDCARDS, filter);
      }
      throw new IOException(
          store.url(pattern) + " is not a valid pattern: " + Causes.innermostMessage(malformed),
          malformed);
    }
    if (alternatives.equals(List.of(pattern))) {
      return TreeListing.list(store, pattern, Globs::createMatcher, filter);
    }
    if (store.stat(pattern).isPresent()) {
      return TreeListing.list(store, pattern, TreeListing.Syntax.WILDCARDS, filter);
    }
    int depth = pattern.substring(0, special.start()).split("/+", -1).length - 1;
    Map<String, Entry> files = new TreeMap<>();
    for (String glob : alternatives) {
      try (Stream<Entry> matches = TreeListing.list(store, glob, Globs::createMatcher, filter)) {
        matches.forEach(file -> files.put(file.path(), below(depth, file)));
      }
    }
    return files.values().stream();
  }

  private static Entry below(int depth, Entry file) {
    String[] parts = file.path().split("/", depth + 1);
    return file.withRelativePath(parts[parts.length - 1]);
  }

  private static @Nullable Predicate<String> createMatcher(String segment) {
    if (!SPECIAL.matcher(segment).find()) {
      return null;
    }
    return new GlobPattern(segment)::matches;
  }
}
