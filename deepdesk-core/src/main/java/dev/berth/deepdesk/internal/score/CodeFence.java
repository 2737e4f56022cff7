package dev.berth.deepdesk.internal.score;

import com.google.common.base.CharMatcher;
import dev.berth.eval.internal.Text;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Models often wrap JSON in a Markdown code fence, with or without words around it. */
public final class CodeFence {
  private static final Pattern MARK =
      Pattern.compile("(?m)^[ \\t]*+(?:`{3,}+|~{3,}+)[A-Za-z0-9]*+|(?<!`)`{3,}+[ \\t]*+$");

  private CodeFence() {}

  /** Returns whether text starts as a JSON answer does, once any fence is off. */
  public static boolean holdsJson(String text) {
    return startsAsJson(strip(text));
  }

  /**
   * Returns what is inside a text's one fence, on the same lines as before, so that a message can
   * name them. Text with no fence or several is returned as it is.
   */
  static String strip(String text) {
    List<MatchResult> marks =
        startsAsJson(text) ? List.of() : MARK.matcher(text).results().limit(3).toList();
    if (marks.isEmpty() || marks.size() > 2) {
      return text;
    }
    int start = marks.get(0).end();
    return "\n".repeat(CharMatcher.is('\n').countIn(text.substring(0, start)))
        + text.substring(start, marks.size() == 2 ? marks.get(1).start() : text.length());
  }

  private static boolean startsAsJson(String text) {
    String content = Text.strip(text);
    return content.startsWith("{") || content.startsWith("[");
  }
}
