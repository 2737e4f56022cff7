package dev.berth.userbench.internal.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.google.common.collect.ImmutableMap;
import com.google.common.io.ByteSource;
import com.google.common.io.MoreFiles;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.io.Disk;
import dev.berth.eval.io.Fields;
import dev.berth.eval.io.Json;
import dev.berth.eval.io.JsonSyntaxException;
import dev.berth.eval.io.Text;
import dev.berth.eval.io.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads upstream's {@code cohort.json}, which holds every history and may be hundreds of megabytes.
 * It is streamed, and each point is remembered as a range of bytes to be read again.
 */
final class CohortFile {
  // A million values with their names. Each point takes some heap, however short it is.
  private static final int MAX_TOKENS = 2_000_000;
  private static final JsonFactory FACTORY = JsonFactory.builder()
      .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
      .streamReadConstraints(StreamReadConstraints.builder()
          .maxNestingDepth(Json.MAX_FILE_DEPTH)
          .maxTokenCount(MAX_TOKENS)
          .maxStringLength(TextFile.MAX_MEGABYTES << 20)
          .build())
      .build();

  private record Range(String place, ByteSource bytes) implements Point.Content {
    @Override
    public byte[] history() {
      return json().text("context").getBytes(UTF_8);
    }

    @Override
    public Gold gold() {
      return Gold.read(json());
    }

    private Fields json() {
      try {
        return Fields.parse(place, new String(bytes.read(), UTF_8));
      } catch (IOException e) {
        throw new InputException(place + ": cannot be read: " + Disk.reason(e), e);
      }
    }
  }

  /** A point whose developer may come later in the file. */
  private record Unowned(String id, long historyBytes, Range range) {}

  private final String name;
  private final ByteSource source;
  private final JsonParser parser;
  private final Map<String, Point> points = new HashMap<>();
  private final Map<String, String> profiles = new LinkedHashMap<>();
  private final List<String> withoutPoints = new ArrayList<>();

  private CohortFile(String name, ByteSource source, JsonParser parser) {
    this.name = name;
    this.source = source;
    this.parser = parser;
  }

  static Cohort read(Path file) {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new InputException(
          file + ": a cohort is read more than once, so it must be a regular file");
    }
    try {
      ByteSource bytes = MoreFiles.asByteSource(file);
      // Ranges of bytes need UTF-8, so any other file is held in memory.
      boolean isUtf8 = TextFile.charsetOf(file, bytes.slice(0, 32).read()).equals(UTF_8);
      return read(
          file.toString(), isUtf8 ? bytes : ByteSource.wrap(TextFile.read(file).getBytes(UTF_8)));
    } catch (IOException e) {
      throw Disk.unreadable(file, e);
    }
  }

  static Cohort read(String name, ByteSource source) {
    try (JsonParser parser = FACTORY.createParser(source.openStream())) {
      CohortFile file = new CohortFile(name, source, parser);
      try {
        return file.cohort();
      } catch (StreamConstraintsException e) {
        String limit = parser.currentTokenCount() > MAX_TOKENS
            ? "more than the limit of 1,000,000 values in one file"
            : JsonSyntaxException.reason(e);
        throw new InputException(file.place() + ": " + limit, e);
      }
    } catch (JsonParseException e) {
      throw new InputException(
          name + ":" + e.getLocation().getLineNr() + ": not valid JSON at column "
              + e.getLocation().getColumnNr() + ": "
              + JsonSyntaxException.reason(e)
              + "; it must be whole, and saved as UTF-8",
          e);
    } catch (IOException e) {
      throw new InputException(name + ": cannot be read: " + Disk.reason(e), e);
    }
  }

  private Cohort cohort() throws IOException {
    parser.nextToken();
    if (parser.currentLocation().getByteOffset() < 0) {
      throw new InputException(name + ": not UTF-8 text; save it as UTF-8");
    }
    expect(JsonToken.START_ARRAY, "a folder of tasks, or a cohort.json with a list of developers");
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      developer();
    }
    if (parser.nextToken() != null) {
      throw new InputException(place() + ": more text follows the list of developers");
    }
    if (points.isEmpty()) {
      throw new InputException(name + ": holds no points");
    }
    List<String> warnings = withoutPoints.isEmpty()
        ? List.of()
        : List.of(Text.count(withoutPoints.size(), "developer") + " had an empty list of points ("
            + Text.firstOf(withoutPoints, 3) + ")");
    return new Cohort(List.copyOf(points.values()), ImmutableMap.copyOf(profiles), warnings);
  }

  private void developer() throws IOException {
    expect(JsonToken.START_OBJECT, "a developer, as an object");
    String place = place();
    Map<String, @Nullable Object> members = new HashMap<>();
    List<Unowned> unowned = new ArrayList<>();
    boolean listsPoints = false;
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String field = parser.currentName();
      parser.nextToken();
      if (field.equals("points")) {
        expect(JsonToken.START_ARRAY, "a list of points");
        listsPoints = true;
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          unowned.add(point(unowned.size() + 1));
        }
      } else {
        members.put(field, text());
      }
    }
    Fields json = Fields.of(place, members);
    String developer = json.text("user");
    if (!listsPoints) {
      throw json.error("the developer " + Text.quote(developer) + " has no \"points\"");
    }
    if (unowned.isEmpty()) {
      withoutPoints.add(developer);
    }
    if (json.has("profile") && !json.text("profile").isBlank()) {
      profiles.put(developer, json.text("profile"));
    }
    unowned.forEach(point -> add(developer, point));
  }

  private Unowned point(int number) throws IOException {
    expect(JsonToken.START_OBJECT, "a point, as an object");
    String place = place() + ": a developer's point " + number;
    long start = parser.currentTokenLocation().getByteOffset();
    Map<String, @Nullable Object> members = new HashMap<>();
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String field = parser.currentName();
      parser.nextToken();
      members.put(field, text());
    }
    Fields json = Fields.of(place, members);
    long length = parser.currentTokenLocation().getByteOffset() + 1 - start;
    int historyBytes = json.text("context").getBytes(UTF_8).length;
    if (historyBytes == 0) {
      throw json.error("\"context\" is empty, so there is no session to continue");
    }
    return new Unowned(
        json.text("point_id"), historyBytes, new Range(place, source.slice(start, length)));
  }

  private void add(String developer, Unowned point) {
    String taskName = TaskNames.published(developer, point.id);
    Point earlier = points.put(
        taskName,
        new Point(
            taskName,
            TaskNames.legacy(developer, point.id),
            developer,
            point.id,
            Point.NO_PROFILE,
            point.historyBytes,
            /* published= */ false,
            point.range));
    if (earlier != null) {
      throw new InputException(point.range.place + ": " + Text.quote(point.id) + " and "
          + Text.quote(earlier.id()) + " would both be the task " + taskName);
    }
  }

  /** Reads a value of which only text is of use. Any other is kept just to be named in an error. */
  private @Nullable Object text() throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.VALUE_STRING || token == JsonToken.VALUE_NULL) {
      return parser.getValueAsString();
    }
    Object shown = new Json.Written(parser.getText() + (token.isStructStart() ? "..." : ""));
    parser.skipChildren();
    return shown;
  }

  private void expect(JsonToken token, String what) {
    if (parser.currentToken() != token) {
      throw new InputException(place() + ": expected " + what);
    }
  }

  private String place() {
    return name + ":" + parser.currentTokenLocation().getLineNr();
  }
}
