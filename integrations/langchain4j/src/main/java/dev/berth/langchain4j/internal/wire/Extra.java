package dev.berth.langchain4j.internal.wire;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import java.util.EnumSet;
import java.util.regex.Pattern;

/**
 * What Berth asks of a server by its own choice. Some models and servers refuse one, and are then
 * asked without it. A setting of the user's is never dropped.
 */
public enum Extra {
  /** Temperature 0, for a judge. */
  COLD("temperature"),
  COUNTS_IN_THE_STREAM("stream_options|include_usage"),
  STREAM("\\bstream(ing)?\\b"),
  ENCRYPTED_REASONING("encrypted.content.{0,40}support|\\binclude\\b"),
  SHOWN_REASONING("summar|display|include.?thoughts|thinking.?(config|is not)|adaptive|'reasoning"),
  PROMPT_CACHE("cache_control|prompt caching");

  static final ImmutableSet<Extra> OF_A_JUDGE =
      Sets.immutableEnumSet(COLD, COUNTS_IN_THE_STREAM, STREAM);
  static final ImmutableSet<Extra> OF_AN_AGENT =
      Sets.immutableEnumSet(EnumSet.complementOf(EnumSet.of(COLD)));

  private final Pattern words;

  Extra(String words) {
    this.words = Pattern.compile(words, Pattern.CASE_INSENSITIVE);
  }

  boolean isNamedIn(String refusal) {
    return words.matcher(refusal).find();
  }
}
