package dev.berth.flowbench;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A list of task records, and the id that says which world they are set in. */
record Split(String id, List<TaskRecord> records) {
  private static final Pattern GENERATED_ID =
      Pattern.compile("heldout-v1-([0-9a-f]{16})-n([1-9][0-9]{0,5})");
  private static final int PUBLIC_SIZE = 300;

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

  /**
   * Returns how many tasks the split has when whole. Only its owner knows that of an evaluator's.
   */
  int wholeSize() {
    Matcher generated = GENERATED_ID.matcher(id);
    if (generated.matches()) {
      return Vocabulary.REGIONS.size()
          + (Family.values().length - 1) * Integer.parseInt(generated.group(2));
    }
    return id.equals(Salt.PUBLIC_ID) ? PUBLIC_SIZE : records.size();
  }

  Optional<String> worldId() {
    return worldOf(id);
  }
}
