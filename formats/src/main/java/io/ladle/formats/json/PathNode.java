package io.ladle.formats.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import io.ladle.formats.read.RowOutput;
import io.ladle.formats.read.Texts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A place in a JSON record that some field reads, or that leads to one. For one thread. */
final class PathNode {
  /** Keys that no field wants are remembered too, but a record may bring any number of them. */
  private static final int MAX_REMEMBERED_KEYS = 4096;

  /** Where a key leads, if anywhere. */
  static final class Edge {
    final @Nullable PathNode target;

    /** Whether the key is spelled as the field spells it. Such a key wins over others. */
    final boolean exact;

    /** The key as the parser can compare it, if this edge is remembered. */
    private @Nullable SerializedString spelling;

    /** The edge that came after this one last time. */
    private @Nullable Edge likelyNext;

    Edge(@Nullable PathNode target, boolean exact) {
      this.target = target;
      this.exact = exact;
    }
  }

  private final Map<String, PathNode> children = new LinkedHashMap<>();
  private final Map<String, Edge> remembered = new LinkedHashMap<>();
  private boolean hasIndexChild;

  /** Stands before an object's first key. */
  final Edge start = new Edge(null, false);

  /** The fields that read the value here, by their position. */
  int[] fields = {};

  /** For each of {@link #fields}: 0 if this is its column, else the number of the alias. */
  int[] pathIndexes = {};

  /**
   * Makes the field read the end of these steps. A key that holds dots may take several at once.
   */
  void addField(List<String> steps, int field, int pathIndex) {
    List<PathNode> along = new ArrayList<>(List.of(this));
    for (int i = 0; i < steps.size(); i++) {
      PathNode next = along.get(i).children.computeIfAbsent(steps.get(i), key -> new PathNode());
      along.get(i).hasIndexChild |= steps.get(i).chars().allMatch(Character::isDigit);
      for (int from = 0; from < i; from++) {
        along.get(from).children.putIfAbsent(String.join(".", steps.subList(from, i + 1)), next);
      }
      along.add(next);
    }
    PathNode end = along.get(steps.size());
    end.fields = Arrays.copyOf(end.fields, end.fields.length + 1);
    end.fields[end.fields.length - 1] = field;
    end.pathIndexes = Arrays.copyOf(end.pathIndexes, end.fields.length);
    end.pathIndexes[end.fields.length - 1] = pathIndex;
  }

  boolean hasChildren() {
    return !children.isEmpty();
  }

  /** Whether a path continues with an array index. */
  boolean hasIndexChild() {
    return hasIndexChild;
  }

  /** Returns the keys seen here that lead to no field, up to {@link #MAX_REMEMBERED_KEYS}. */
  List<String> getUnreadKeys() {
    return remembered.entrySet().stream()
        .filter(entry -> entry.getValue().target == null)
        .map(Map.Entry::getKey)
        .collect(Collectors.toList());
  }

  Edge follow(String key) {
    Edge edge = remembered.get(key);
    if (edge == null) {
      edge = find(key);
      if (remembered.size() < MAX_REMEMBERED_KEYS) {
        remembered.put(key, edge);
        // Half of a character has no UTF-8 to compare.
        edge.spelling = Texts.encode(key) == null ? null : new SerializedString(key);
      }
    }
    return edge;
  }

  /**
   * Follows an object's next key, or returns null at its end. Records mostly keep their keys in one
   * order, and comparing the likely key is far quicker than looking one up.
   */
  @Nullable Edge followAfter(Edge last, JsonParser parser) throws IOException {
    Edge likely = last.likelyNext;
    if (likely == null) {
      parser.nextToken();
    } else if (parser.nextFieldName(likely.spelling)) {
      return likely;
    }
    if (parser.currentToken() != JsonToken.FIELD_NAME) {
      return null;
    }
    Edge edge = follow(parser.currentName());
    last.likelyNext = edge.spelling == null ? null : edge;
    return edge;
  }

  private Edge find(String key) {
    PathNode exact = children.get(key);
    if (exact != null) {
      return new Edge(exact, true);
    }
    String wanted = RowOutput.normalize(key);
    for (Map.Entry<String, PathNode> child : children.entrySet()) {
      if (RowOutput.normalize(child.getKey()).equals(wanted)) {
        return new Edge(child.getValue(), false);
      }
    }
    return new Edge(null, false);
  }
}
