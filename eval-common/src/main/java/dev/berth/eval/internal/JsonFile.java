package dev.berth.eval.internal;

import com.fasterxml.jackson.core.JsonParser;
import dev.berth.eval.fault.InputException;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads a file that holds one JSON value, or throws an {@link InputException}. */
public final class JsonFile {
  private JsonFile() {}

  /** Reads an object, within the limits on size, nesting and values. */
  public static Fields object(Path file) {
    return Fields.of(file.toString(), value(file));
  }

  /** Reads any value, within the same limits. */
  public static @Nullable Object value(Path file) {
    return parse(file, TextFile.readExact(file), new ValueCount(file.toString())::of);
  }

  /** Reads an object that Berth stored, of any size, since no run may grow too large to open. */
  public static Fields stored(Path file) {
    return Fields.of(
        file.toString(), parse(file, TextFile.readExactOfAnySize(file), UnaryOperator.identity()));
  }

  private static @Nullable Object parse(Path file, String text, UnaryOperator<JsonParser> watched) {
    try {
      return Json.parseWithout(null, text, watched);
    } catch (JsonSyntaxException e) {
      throw e.in(file + ":" + e.line());
    }
  }
}
