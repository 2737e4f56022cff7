package dev.berth.cli;

import dev.berth.eval.run.Run;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags and the output that commands with a summary share. */
final class Results {
  static final int INCOMPLETE = 1;

  @Option(
      names = {"-m", "--model"},
      paramLabel = "PROVIDER/MODEL",
      order = 3,
      description = "The agent's model, which the report names.")
  @Nullable
  String model;

  @Option(
      names = "--setup",
      paramLabel = "KEY=VALUE",
      order = 40,
      description =
          "A fact for the report: framework, substrate, prompt, tool_exposure, limits or one of your own. Repeatable.")
  Map<String, String> setup = new LinkedHashMap<>();

  @Option(names = "--json", order = 41, description = "Print the summary as JSON.")
  boolean json;

  /** Adds what the user stated about the agent. */
  <T> T describe(
      T subject,
      BiFunction<T, String, T> withModel,
      BiFunction<T, Map.Entry<String, String>, T> withFact) {
    T described = Flags.apply("-m", model, subject, withModel);
    for (Map.Entry<String, String> fact : setup.entrySet()) {
      described = Flags.apply("--setup", fact, described, withFact);
    }
    return described;
  }

  String show(Run run) {
    return json ? run.summary().toJson() : run.summary().toString();
  }

  static int status(List<Run> runs) {
    return runs.stream().allMatch(run -> run.summary().overall().isComplete()) ? 0 : INCOMPLETE;
  }
}
