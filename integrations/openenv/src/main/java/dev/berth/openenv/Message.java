package dev.berth.openenv;

import dev.berth.eval.io.Json;
import dev.berth.eval.io.JsonSyntaxException;
import dev.berth.eval.io.Text;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object from a client. A member that is null counts as absent.
 *
 * @param size the characters of the whole message that it came in
 */
record Message(Map<?, ?> members, int size) {
  static final int MAX_SIZE = 1 << 20;

  static Message parse(String text) {
    try {
      if (Json.parse(text) instanceof Map<?, ?> members) {
        return new Message(members, text.length());
      }
      throw Refusal.invalid("expected a JSON object, found " + Text.quote(text));
    } catch (JsonSyntaxException e) {
      throw new Refusal(Refusal.Code.INVALID_JSON, "invalid JSON: " + e.getMessage());
    }
  }

  static Refusal tooLarge() {
    return Refusal.invalid("the message is larger than " + (MAX_SIZE >> 20) + " MB");
  }

  @Nullable
  Object get(String name) {
    return members.get(name);
  }

  Optional<String> text(String name) {
    return as(name, String.class, "text");
  }

  String requiredText(String name) {
    return text(name).orElseThrow(() -> missing(name));
  }

  Optional<Long> whole(String name) {
    return as(name, Long.class, "a whole number of at most 63 bits");
  }

  /** Returns an empty one if it is absent. */
  Message object(String name) {
    return new Message(as(name, Map.class, "an object").orElse(Map.of()), size);
  }

  static Refusal missing(String name) {
    return Refusal.invalid(Text.quote(name) + " is missing");
  }

  private <T> Optional<T> as(String name, Class<T> type, String expected) {
    Object value = get(name);
    if (value != null && !type.isInstance(value)) {
      throw Refusal.invalid(
          Text.quote(name) + " must be " + expected + ", found " + Text.quote(value));
    }
    return Optional.ofNullable(type.cast(value));
  }
}
