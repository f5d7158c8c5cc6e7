package io.ladle.formats.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.ladle.formats.ColumnType;
import io.ladle.formats.read.FieldPresence;
import io.ladle.formats.read.FieldSettings;
import io.ladle.formats.read.OutputField;
import io.ladle.formats.read.ReadOptions;
import io.ladle.formats.read.ReadSettings;
import io.ladle.formats.read.RowBuilder;
import io.ladle.formats.read.RowOutput;
import io.ladle.settings.LadleException;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns the records of one JSON file into rows, and skips what no field wants. */
final class JsonRecords implements RootTraversal.Visitor {
  private static final int UNSET = Integer.MAX_VALUE;

  private final JsonFactory factory;
  private final ReadOptions options;
  private final RowOutput output;
  private final RowBuilder rows;
  private final List<OutputField> fields;
  private final ColumnType[] types;
  private final int maxRecordSize;
  private final @Nullable String nullValue;
  private final RecentBytes input;

  /** The values of the current record, by field. */
  private final @Nullable Object[] values;

  /**
   * By field, the rank of the key that gave the value, or {@link #UNSET}. The lowest wins: the
   * column before its aliases, and an exact spelling before one that differs in case.
   */
  private final int[] ranks;

  /** By field, a different value of the same rank as the one in {@link #values}. */
  private final Map<Integer, String> conflicts = new HashMap<>();

  /**
   * An object's values go by their keys, also for a field with an index, which goes by its name.
   */
  private final PathNode inObjects = new PathNode();

  private final PathNode inArrays = new PathNode();
  private final boolean[] found;
  private boolean anyFound;
  private boolean hasCompetingKeys;
  private long row;
  private long line;
  private long size;

  /** Rows before the first that has any field. They wait, since all may come of a wrong root. */
  private long withheld;

  JsonRecords(JsonFactory factory, ReadOptions options, RowOutput output, RecentBytes input) {
    this.factory = factory;
    this.options = options;
    this.output = output;
    this.rows = output.bindByField();
    this.fields = output.recordFields();
    this.types = fields.stream().map(field -> field.column().type()).toArray(ColumnType[]::new);
    this.maxRecordSize = options.config().get(ReadSettings.MAX_RECORD_SIZE);
    this.nullValue = options.config().find(ReadSettings.NULL_VALUE).orElse(null);
    this.input = input;
    this.values = new Object[fields.size()];
    this.ranks = new int[fields.size()];
    this.found = new boolean[fields.size()];
    for (int i = 0; i < fields.size(); i++) {
      OutputField field = fields.get(i);
      List<String> paths = field.getPaths();
      for (int pathIndex = 0; pathIndex < paths.size(); pathIndex++) {
        List<String> steps = JsonPaths.parse(paths.get(pathIndex));
        inObjects.addField(steps, i, pathIndex);
        if (field.index() < 0) {
          inArrays.addField(steps, i, pathIndex);
        }
      }
      if (field.index() >= 0) {
        inArrays.addField(List.of(String.valueOf(field.index())), i, 0);
      }
      found[i] = output.isPartition(field);
    }
    anyFound = fields.stream().allMatch(output::isPartition);
  }

  @Override
  public boolean visitRecord(JsonParser parser) throws IOException {
    if (++row < options.startRow()) {
      parser.skipChildren();
      return true;
    }
    line = parser.currentTokenLocation().getLineNr();
    size = 0;
    Arrays.fill(ranks, UNSET);
    hasCompetingKeys = false;
    rows.begin(row, line);
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      visitTree(parser, inObjects, 0);
    } else if (!readUnnamedRecord(parser)) {
      release();
      rows.begin(row, line);
      rows.reject(
          textOfTree(parser),
          "the record is not an object, and the fields do not select its value; check "
              + ReadSettings.JSON_ROOT);
      return row < options.endRow();
    }
    if (anyFound) {
      if (hasCompetingKeys || withheld > 0) {
        release();
        rebuildRow();
      }
      rows.end();
    } else {
      withheld++;
    }
    return row < options.endRow();
  }

  @Override
  public void reportMissingRoot(JsonLocation start, JsonLocation end) {
    rows.begin(row + 1, start.getLineNr());
    rows.reject(
        input.getText(start.getByteOffset(), end.getByteOffset()).strip(),
        "the path "
            + options.config().get(ReadSettings.JSON_ROOT)
            + " is absent or null, as in an error response; check "
            + ReadSettings.JSON_ROOT);
  }

  /** Reads an array, or a scalar as a record of one column. Returns false if no field applies. */
  private boolean readUnnamedRecord(JsonParser parser) throws IOException {
    boolean isArray = parser.currentToken() == JsonToken.START_ARRAY;
    if (inArrays.fields.length > 0 || (isArray && inArrays.hasIndexChild())) {
      visit(parser, inArrays, 0);
      return true;
    }
    PathNode first = inArrays.follow("0").target;
    if (first == null || first.fields.length < fields.size()) {
      return false;
    }
    visit(parser, first, 0);
    return true;
  }

  /** Sets only the winning values, so that a value that lost cannot make the record bad. */
  private void rebuildRow() {
    rows.begin(row, line);
    conflicts.forEach((field, text) ->
        rows.setBad(
            field, text, "the record has duplicate keys for the column, with different values"));
    conflicts.clear();
    for (int field = 0; field < ranks.length; field++) {
      if (ranks[field] != UNSET) {
        rows.set(field, values[field]);
      }
    }
  }

  private void release() {
    if (withheld > 0) {
      for (; withheld > 0; withheld--) {
        rows.begin(row - withheld);
        rows.end();
      }
    }
  }

  /** Reports the fields that the file's records have, and the keys that no field reads. */
  void finish(FieldPresence presence) {
    if (withheld > 0) {
      throw new LadleException(
          "no record has any of the fields; check "
              + ReadSettings.JSON_ROOT
              + " and the columns of "
              + FieldSettings.FIELDS);
    }
    if (!anyFound || row < options.startRow()) {
      return;
    }
    for (int i = 0; i < found.length; i++) {
      OutputField field = fields.get(i);
      if (!field.isOptional()) {
        presence.addResult(field.column().name(), field.path(), found[i]);
        if (!found[i]) {
          output.notice(
              "no record has "
                  + field.path()
                  + ", so the field "
                  + field.column().name()
                  + " is null");
        }
      }
    }
    output.reportUnreadColumns(inObjects.getUnreadKeys());
  }

  /**
   * @param inexactRank 1 if a key on the path to the node is not spelled as in the field, else 0
   */
  private void visit(JsonParser parser, PathNode node, int inexactRank) throws IOException {
    JsonToken token = parser.currentToken();
    if (token.isStructStart()) {
      visitTree(parser, node, inexactRank);
      return;
    }
    for (int i = 0; i < node.fields.length; i++) {
      int field = node.fields[i];
      setValue(
          field, 2 * node.pathIndexes[i] + inexactRank, readScalar(parser, token, types[field]));
    }
  }

  /** Apart from {@link #visit}, so that flat records give the JIT no recursion to unroll. */
  private void visitTree(JsonParser parser, PathNode node, int inexactRank) throws IOException {
    if (node.fields.length == 0) {
      visitChildren(parser, node, inexactRank);
    } else {
      String json = textOfTree(parser);
      for (int i = 0; i < node.fields.length; i++) {
        setValue(node.fields[i], 2 * node.pathIndexes[i] + inexactRank, json);
      }
      if (node.hasChildren()) {
        try (JsonParser again = factory.createParser(json)) {
          again.nextToken();
          visitChildren(again, node, inexactRank);
        }
      }
    }
  }

  private void visitChildren(JsonParser parser, PathNode node, int inexactRank) throws IOException {
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      PathNode.Edge edge = node.start;
      while ((edge = node.followAfter(edge, parser)) != null) {
        parser.nextToken();
        follow(parser, edge, inexactRank);
      }
    } else {
      for (int i = 0; parser.nextToken() != JsonToken.END_ARRAY; i++) {
        follow(parser, node.follow(String.valueOf(i)), inexactRank);
      }
    }
  }

  private void follow(JsonParser parser, PathNode.Edge edge, int inexactRank) throws IOException {
    if (edge.target == null) {
      parser.skipChildren();
    } else {
      visit(parser, edge.target, edge.exact ? inexactRank : 1);
    }
  }

  private @Nullable Object readScalar(JsonParser parser, JsonToken token, ColumnType type)
      throws IOException {
    if (token == JsonToken.VALUE_NULL || (nullValue != null && isNullValue(parser, nullValue))) {
      return null;
    }
    if (token.isBoolean()) {
      return token == JsonToken.VALUE_TRUE;
    }
    if (!token.isNumeric() || type == ColumnType.STRING || parser.isNaN()) {
      String text = parser.getText();
      size += text.length();
      checkSize(0);
      return text;
    }
    if (token == JsonToken.VALUE_NUMBER_INT && parser.getTextLength() <= 18) {
      return parser.getLongValue();
    }
    if (type == ColumnType.DOUBLE
        && token == JsonToken.VALUE_NUMBER_FLOAT
        && Double.isFinite(parser.getDoubleValue())) {
      return parser.getDoubleValue();
    }
    try {
      return new BigDecimal(
          parser.getTextCharacters(), parser.getTextOffset(), parser.getTextLength());
    } catch (NumberFormatException e) {
      // The exponent exceeds an int.
      return parser.getText();
    }
  }

  /** Whether the scalar at the parser has the text of {@code null_value}. */
  static boolean isNullValue(JsonParser parser, String nullValue) throws IOException {
    return parser.getTextLength() == nullValue.length() && parser.getText().equals(nullValue);
  }

  private void setValue(int field, int rank, @Nullable Object value) {
    if (ranks[field] != UNSET) {
      resolveCompetingKey(field, rank, value);
      return;
    }
    found[field] = true;
    anyFound = true;
    ranks[field] = rank;
    values[field] = value;
    rows.set(field, value);
  }

  private void resolveCompetingKey(int field, int rank, @Nullable Object value) {
    hasCompetingKeys = true;
    if (rank < ranks[field]) {
      conflicts.remove(field);
      ranks[field] = rank;
      values[field] = value;
    } else if (rank == ranks[field] && !Objects.equals(value, values[field])) {
      conflicts.put(field, values[field] + ", " + value);
    }
  }

  /** The value at the parser as compact JSON, with its numbers as they are written. */
  private String textOfTree(JsonParser parser) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator copy = factory.createGenerator(text)) {
      int depth = 0;
      do {
        JsonToken token = parser.currentToken();
        if (token.isNumeric()) {
          copy.writeNumber(parser.getText());
        } else {
          copy.copyCurrentEvent(parser);
        }
        depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        checkSize(text.getBuffer().length());
      } while (depth > 0 && parser.nextToken() != null);
    }
    size += text.getBuffer().length();
    return text.toString();
  }

  private void checkSize(int more) {
    if (size + more > maxRecordSize) {
      throw JsonReader.tooLong(line);
    }
  }
}
