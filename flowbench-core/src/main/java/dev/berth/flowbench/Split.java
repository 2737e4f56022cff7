package dev.berth.flowbench;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A list of task records, and the id that says which world they are set in. */
record Split(String id, List<TaskRecord> records) {
  private static final Pattern GENERATED_ID =
      Pattern.compile("heldout-v1-([0-9a-f]{16})-n[1-9][0-9]*");

  static String generatedId(Salt salt, int tasksPerFamily) {
    return "heldout-v1-" + salt.worldId() + "-n" + tasksPerFamily;
  }

  /**
   * Returns the world of a split id; empty for an evaluator's own split, whose world is unknown.
   */
  static Optional<String> worldOf(String splitId) {
    if (splitId.equals(Salt.PUBLIC_ID)) {
      return Optional.of(Salt.PUBLIC_ID);
    }
    Matcher generated = GENERATED_ID.matcher(splitId);
    return generated.matches() ? Optional.of(generated.group(1)) : Optional.empty();
  }

  Optional<String> worldId() {
    return worldOf(id);
  }
}
