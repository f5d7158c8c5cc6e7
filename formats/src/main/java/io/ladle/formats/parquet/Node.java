package io.ladle.formats.parquet;

import io.ladle.formats.columnar.BadFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/** A field of a file's schema, with the levels that say where its values belong. */
final class Node {
  private static final int MAX_DEPTH = 100;

  final SchemaElement element;
  final List<Node> children = new ArrayList<>();

  /** The definition level from which this field is present. */
  final int definition;

  /** The repetition level of a further value of this field, or of the repeated field above it. */
  final int repetition;

  /** The leaves below it are the column chunks from firstLeaf up to, but without, endLeaf. */
  final int firstLeaf;

  final int endLeaf;

  private Node(Iterator<SchemaElement> elements, @Nullable Node parent, int firstLeaf, int depth)
      throws IOException {
    if (depth > MAX_DEPTH) {
      throw new BadFile("its schema is nested more than " + MAX_DEPTH + " deep");
    }
    this.element = elements.next();
    this.firstLeaf = firstLeaf;
    FieldRepetitionType kind = element.getRepetition_type();
    definition =
        parent == null ? 0 : parent.definition + (kind == FieldRepetitionType.REQUIRED ? 0 : 1);
    repetition =
        parent == null ? 0 : parent.repetition + (kind == FieldRepetitionType.REPEATED ? 1 : 0);
    int leaf = firstLeaf;
    for (int i = 0; i < element.getNum_children(); i++) {
      Node child = new Node(elements, this, leaf, depth + 1);
      // A group without leaves has no column chunk, so the file stores nothing about it.
      if (child.endLeaf > child.firstLeaf) {
        children.add(child);
      }
      leaf = child.endLeaf;
    }
    endLeaf =
        parent != null && element.getNum_children() == 0 && element.isSetType() ? leaf + 1 : leaf;
  }

  /** The root of a schema, which the footer lists depth first. */
  static Node root(List<SchemaElement> schema) throws IOException {
    return new Node(schema.iterator(), null, 0, 0);
  }

  String name() {
    return element.getName();
  }

  boolean isLeaf() {
    return children.isEmpty();
  }

  boolean isRepeated() {
    return element.getRepetition_type() == FieldRepetitionType.REPEATED;
  }

  /** Whether it is one plain value a row. */
  boolean isFlat() {
    return isLeaf() && !isRepeated();
  }

  boolean isList() {
    return wrapsRepeatedField()
        && (element.getConverted_type() == ConvertedType.LIST
            || (element.isSetLogicalType() && element.getLogicalType().isSetLIST()));
  }

  boolean isMap() {
    return wrapsRepeatedField()
        && (element.getConverted_type() == ConvertedType.MAP
            || element.getConverted_type() == ConvertedType.MAP_KEY_VALUE
            || (element.isSetLogicalType() && element.getLogicalType().isSetMAP()));
  }

  private boolean wrapsRepeatedField() {
    return children.size() == 1 && children.get(0).isRepeated();
  }

  List<Node> leaves() {
    List<Node> leaves = new ArrayList<>();
    if (isLeaf()) {
      leaves.add(this);
    }
    children.forEach(child -> leaves.addAll(child.leaves()));
    return leaves;
  }
}
