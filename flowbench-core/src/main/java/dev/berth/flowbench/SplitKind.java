package dev.berth.flowbench;

/** Where a split comes from, which decides how far its scores can be trusted. */
enum SplitKind {
  PUBLIC(
      "public",
      "Smoke result on the public split, not an official score: anyone can recompute its answers."),
  BUILT_IN(
      "built-in smoke set",
      "Smoke result on the built-in set, not an official score: anyone can recompute its answers."),
  HELD_OUT(
      "generated held-out",
      "Result on a generated held-out split: it holds as long as the split's secrets were kept from the agent."),
  EVALUATOR(
      "private evaluator",
      "Result against a private evaluator's answers, which Berth cannot check.");

  private final String label;
  private final String trust;

  SplitKind(String label, String trust) {
    this.label = label;
    this.trust = trust;
  }

  static SplitKind of(Split split, Salt builtIn) {
    return split
        .worldId()
        .map(world -> world.equals(Salt.PUBLIC_ID)
            ? PUBLIC
            : world.equals(builtIn.worldId()) ? BUILT_IN : HELD_OUT)
        .orElse(EVALUATOR);
  }

  String label() {
    return label;
  }

  String trust() {
    return trust;
  }
}
