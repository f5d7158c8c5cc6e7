package io.ladle.formats.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;

/** Parses a Databricks {@code _committed_N} file: {@code {"added":[...],"removed":[...]}}. */
public final class CommitMarkerParser {
  private static final JsonFactory FACTORY = new JsonFactory();

  private CommitMarkerParser() {}

  /** Passes on the file names, and returns false if the marker is empty or malformed. */
  public static boolean parseMarker(
      InputStream marker, Consumer<String> addedNames, Consumer<String> removedNames)
      throws IOException {
    try (JsonParser parser = FACTORY.createParser(marker)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        return false;
      }
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        boolean isAdded = key.equals("added");
        if (parser.nextToken() == JsonToken.START_ARRAY && (isAdded || key.equals("removed"))) {
          while (parser.nextToken() == JsonToken.VALUE_STRING) {
            (isAdded ? addedNames : removedNames).accept(parser.getText());
          }
          if (parser.currentToken() != JsonToken.END_ARRAY) {
            return false;
          }
        }
        parser.skipChildren();
      }
      return true;
    } catch (JsonProcessingException e) {
      return false;
    }
  }
}
