package dev.berth.cli;

import static dev.berth.cli.Shell.berth;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.berth.eval.agent.Step;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.Trial;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The substrate changes how tools are reached, and neither the calls nor the marks. */
@Tag("slow")
class SubstratesTest {
  private static final Map<String, String> OUTER_TOOLS =
      Map.of("code", "run_code", "command", "run_command");

  @TempDir
  Path folder;

  private Run oracle(String selection, String substrate) {
    Path run = folder.resolve(substrate);
    List<Object> words = new ArrayList<>(List.of("run"));
    words.addAll(Splitter.on(' ').splitToList(selection));
    words.addAll(List.of("--substrate", substrate, "-o", run));
    Shell.Outcome outcome = berth(words.toArray());
    assertThat(outcome.status()).as(outcome.err()).isZero();
    return Run.open(run);
  }

  private static Stream<Step.ToolCall> calls(Trial trial, boolean outer) {
    return trial.steps().stream()
        .filter(Step.ToolCall.class::isInstance)
        .map(Step.ToolCall.class::cast)
        .filter(call -> call.isOuter() == outer);
  }

  private static Map<String, List<String>> innerCalls(Run run) {
    return run.trials().stream()
        .collect(toMap(
            Trial::taskId, trial -> calls(trial, false).map(Step.ToolCall::tool).toList()));
  }

  @ParameterizedTest
  @CsvSource({
    "flowbench --sample 20, 20, true",
    "deepdesk -i *04*, 1, true",
    "userbench --judge offline --sample 6, 6, false"
  })
  void theOracleGetsFullMarksWithTheSameCalls(String selection, int tasks, boolean callsTools) {
    Map<String, List<String>> direct = innerCalls(oracle(selection, "tools"));

    OUTER_TOOLS.forEach((substrate, outerTool) -> {
      Run run = oracle(selection, substrate);

      assertThat(run.spec().setup()).containsEntry("substrate", substrate);
      assertThat(innerCalls(run)).isEqualTo(direct);
      assertThat(run.trials()).hasSize(tasks).allSatisfy(trial -> {
        assertThat(trial.value()).hasValue(1.0);
        assertThat(trial.toolCalls() > 0).isEqualTo(callsTools);
        assertThat(calls(trial, true))
            .hasSize(trial.toolCalls())
            .allMatch(call -> call.tool().equals(outerTool));
      });
    });
  }

  @Test
  void theReportStatesTheSandboxsCaps() {
    Run run = oracle("flowbench -l 1 --option code-timeout=7 --option code-output=100", "code");

    assertThat(run.trials().get(0).value()).hasValue(1.0);
    assertThat(run.spec().setup().get("tool_exposure"))
        .contains("run_code", "7 s", "100 characters", "256 MB");
  }
}
