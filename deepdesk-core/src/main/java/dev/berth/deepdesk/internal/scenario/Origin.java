package dev.berth.deepdesk.internal.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import dev.berth.deepdesk.internal.desk.Level;
import dev.berth.eval.io.Text;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a scenario is a function of.
 *
 * @param name starts its tasks' ids
 * @param key starts its random numbers. Whoever has it can generate the answers
 * @param fingerprint a mark of the scenario from which the key cannot be read
 */
public record Origin(Level level, long seed, String name, String key, String fingerprint) {
  public static final int HARD_VERSION = 1;

  private static final Pattern SALTED = Pattern.compile("hard-?[0-9]+-([0-9a-f]{8})");

  public static Origin standard(long seed) {
    return new Origin(
        Level.STANDARD,
        seed,
        "seed" + seed,
        "deepdesk " + Facts.VERSION + " " + seed,
        Facts.fingerprint(seed));
  }

  /** Each task has a scenario of its own, since one task's inputs are another's answers. */
  public static Origin hard(long seed, String task) {
    return ofKey(seed, "hard" + seed, "deepdesk hard " + HARD_VERSION + " " + seed + " " + task);
  }

  /** Returns a hard scenario whose key tells nothing of the salt, or of its other scenarios. */
  public static Origin hard(long seed, String task, String salt) {
    HashFunction keyed = Hashing.hmacSha256(salt.getBytes(UTF_8));
    return ofKey(
        seed,
        "hard" + seed + "-" + Text.sha256("deepdesk salt " + salt).substring(0, 8),
        keyed.hashString(hard(seed, task).key, UTF_8).toString());
  }

  /** Returns a scenario of the train split, whose key was derived from its secret. */
  public static Origin train(Level level, long seed, String key) {
    return level == Level.HARD
        ? ofKey(seed, "train" + seed, "deepdesk train hard " + key)
        : new Origin(level, seed, "train" + seed, "deepdesk train " + key, Facts.fingerprint(key));
  }

  /** Returns the mark in its name by which scenarios of the same salt are known, if it has one. */
  public Optional<String> saltMark() {
    Matcher salted = SALTED.matcher(name);
    return salted.matches() ? Optional.of(salted.group(1)) : Optional.empty();
  }

  /** Returns the hard scenario of a key that was derived earlier. */
  public static Origin ofKey(long seed, String name, String key) {
    return new Origin(
        Level.HARD,
        seed,
        name,
        key,
        "deepdesk-hard-v" + HARD_VERSION + "-"
            + Text.sha256("deepdesk fingerprint " + key).substring(0, 16));
  }

  /** Returns random numbers for one purpose, which those for another do not disturb. */
  public Draws draws(String purpose) {
    return new Draws(key + " " + purpose);
  }

  /** Leaves out the key. */
  @Override
  public String toString() {
    return level == Level.STANDARD ? "seed " + seed : "hard seed " + seed;
  }
}
