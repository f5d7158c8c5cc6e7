package io.ladle.formats.json;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.ladle.formats.read.ReadOptions;
import io.ladle.formats.read.ReadSettings;
import java.io.IOException;
import java.util.List;

/** Follows {@code json_root} from the top of each document to its records. */
final class RootTraversal {
  /** Receives the records. */
  interface Visitor {
    /** Consumes the record at the parser. Returns false to end the traversal. */
    boolean visitRecord(JsonParser parser) throws IOException;

    /** Reports a document, or an array element on the path, whose root is absent or null. */
    default void reportMissingRoot(JsonLocation start, JsonLocation end) {}
  }

  private final JsonParser parser;
  private final Visitor visitor;
  private boolean isStopped;

  private RootTraversal(JsonParser parser, Visitor visitor) {
    this.parser = parser;
    this.visitor = visitor;
  }

  /**
   * @param hasArrayRecords whether a top-level array is one record rather than a list of records
   */
  static void visitRecords(
      JsonParser parser, ReadOptions options, boolean hasArrayRecords, Visitor visitor)
      throws IOException {
    PathNode top = new PathNode();
    top.addField(
        options.config().find(ReadSettings.JSON_ROOT).map(JsonPaths::parse).orElse(List.of()),
        0,
        0);
    RootTraversal traversal = new RootTraversal(parser, visitor);
    while (!traversal.isStopped && parser.nextToken() != null) {
      if (top.hasChildren()) {
        traversal.visitDocument(top, true);
      } else if (hasArrayRecords) {
        traversal.isStopped = !visitor.visitRecord(parser);
      } else {
        traversal.visitRoot();
      }
    }
  }

  private void visitDocument(PathNode node, boolean mayBeArray) throws IOException {
    JsonLocation start = parser.currentTokenLocation();
    if (!descend(node, mayBeArray)) {
      parser.finishToken();
      visitor.reportMissingRoot(start, parser.currentLocation());
    }
  }

  /** Consumes the value at the parser. Returns whether it contains the rest of the path. */
  private boolean descend(PathNode node, boolean mayBeArray) throws IOException {
    JsonToken token = parser.currentToken();
    if (!node.hasChildren() && token != JsonToken.VALUE_NULL) {
      visitRoot();
      return true;
    }
    if (token == JsonToken.START_ARRAY && mayBeArray) {
      return descendArray(node);
    }
    if (token != JsonToken.START_OBJECT) {
      parser.skipChildren();
      return false;
    }
    boolean hasRoot = false;
    while (!isStopped && parser.nextToken() == JsonToken.FIELD_NAME) {
      PathNode next = node.follow(parser.currentName()).target;
      parser.nextToken();
      if (next == null) {
        parser.skipChildren();
      } else {
        hasRoot |= descend(next, true);
      }
    }
    return hasRoot;
  }

  /** Applies the rest of the path to each element, unless the path selects one by index. */
  private boolean descendArray(PathNode node) throws IOException {
    boolean selectsElement = node.hasIndexChild();
    boolean hasRoot = !selectsElement;
    for (int i = 0; !isStopped && parser.nextToken() != JsonToken.END_ARRAY; i++) {
      if (selectsElement) {
        PathNode selected = node.follow(String.valueOf(i)).target;
        hasRoot |= selected == null ? descend(node, false) : descend(selected, true);
      } else {
        visitDocument(node, false);
      }
    }
    return hasRoot;
  }

  private void visitRoot() throws IOException {
    if (parser.currentToken() != JsonToken.START_ARRAY) {
      isStopped = !visitor.visitRecord(parser);
      return;
    }
    while (!isStopped && parser.nextToken() != JsonToken.END_ARRAY) {
      isStopped = !visitor.visitRecord(parser);
    }
  }
}
