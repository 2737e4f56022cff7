package dev.berth.eval.io;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.berth.eval.fault.InputException;
import java.io.IOException;
import java.util.regex.Pattern;

/** Text that is not JSON. The message may quote that text; the line and column never do. */
public final class JsonSyntaxException extends Exception {
  private static final long serialVersionUID = 1L;

  // Jackson adds advice on its own settings, which Berth's users cannot follow.
  private static final Pattern ADVICE = Pattern.compile(
      "(: was expecting \\(JSON|: enable `| \\(for \\w+ starting at|, from `).*", Pattern.DOTALL);

  private final int line;
  private final int column;

  JsonSyntaxException(JsonProcessingException cause, JsonParser parser) {
    super(reason(cause), cause);
    JsonLocation place = requireNonNullElse(cause.getLocation(), parser.currentLocation());
    this.line = place.getLineNr();
    this.column = place.getColumnNr();
  }

  /** Words a parser's failure as this exception does, for a reader that streams JSON itself. */
  public static String reason(IOException cause) {
    String message = cause instanceof JsonProcessingException parsing
        ? parsing.getOriginalMessage()
        : String.valueOf(cause.getMessage());
    if (cause instanceof JsonEOFException || message.startsWith("Unexpected end-of-input")) {
      return "the text ends in the middle of a value";
    } else if (cause instanceof StreamConstraintsException) {
      return message.contains("nesting")
          ? "nested more than " + Json.MAX_FILE_DEPTH + " deep"
          : message.startsWith("Number") ? "a number is too long" : "a text or a name is too long";
    }
    return Text.printable(Text.shorten(ADVICE.matcher(message).replaceFirst(""), 200));
  }

  InputException in(String place) {
    return new InputException(
        place + (line > 1 ? ":" + line : "") + ": not valid JSON: " + getMessage(), this);
  }

  public int line() {
    return line;
  }

  public int column() {
    return column;
  }
}
