package dev.berth.eval.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.eval.agent.Limit;
import dev.berth.eval.agent.Limits;
import dev.berth.eval.agent.Step;
import dev.berth.eval.agent.Usage;
import dev.berth.eval.plugin.Options;
import dev.berth.eval.score.Finding;
import dev.berth.eval.score.Reward;
import dev.berth.eval.score.Submission;
import dev.berth.eval.task.Selection;
import dev.berth.eval.tool.ToolException;
import dev.berth.eval.tool.ToolResult;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Runs that users have stored must open whole in every release. Never edit these files. */
class FormatVersionTest {
  @Test
  void version1OpensWhole() throws Exception {
    Run run = Run.open(Path.of(getClass().getResource("format-1").toURI()));
    Trial full = run.trials().get(0);

    assertThat(run.spec())
        .isEqualTo(RunSpec.of("desk", "analyst")
            .withOptions(Options.none().with("seed", "7"))
            .withSelection(
                Selection.all().include("0*").exclude("09").sample(5, 3).first(5))
            .withLimits(Limits.defaults().withMaxTokens(5000))
            .withModel("lab/small"));
    assertThat(run.trials())
        .extracting(Trial::status)
        .containsExactly(Status.SCORED, Status.AGENT_FAILED, Status.UNSCORED, Status.SUBMITTED);
    assertThat(full.reward())
        .contains(Reward.of(0.75)
            .withPart("numbers", 75)
            .withFinding(Finding.of("OFF", "B4", "expected 1, found 2", 25))
            .withDetail("points", 75));
    assertThat(full.submission())
        .contains(Submission.of("é")
            .withFile("out.txt", "abc".getBytes(UTF_8))
            .withRejectedFile("big.bin", "is larger than 64 MB"));
    assertThat(full.steps())
        .containsExactly(
            Step.Turn.of("hm", Usage.of(10, 2).withCachedTokens(4)),
            Step.ToolCall.of("add", Map.of("a", 1), ToolResult.of(List.of(1))),
            Step.ToolCall.of(
                "ad",
                Map.of(),
                ToolResult.error(new ToolException("unknown_tool", "no such tool"))));
    assertThat(full.usage()).contains(Usage.of(10, 2).withCachedTokens(4));
    assertThat(full.limit()).contains(Limit.TOOL_CALLS);
    assertThat(full.startedAt()).contains(Instant.parse("2026-12-25T06:00:00Z"));
    assertThat(full.elapsed()).contains(Duration.ofMillis(1500));
    assertThat(run.trials().get(1).agentError()).contains("java.io.IOException: oops");
    assertThat(run.trials().get(1).steps()).containsExactly(Step.Turn.of("long", Usage.unknown()));
    assertThat(run.trials().get(2).error()).contains("provider down");
    assertThat(run.summary().mean()).hasValue(0.375);
    assertThat(run.summary().overall().notRun()).isEqualTo(1);
    assertThat(run.summary().byTag().get("task")).containsOnlyKeys("a", "b");
    assertThat(run.summary().about()).containsEntry("trust", "A sample.");
  }

  @Test
  void version2OpensWhole() throws Exception {
    Run run = Run.open(Path.of(getClass().getResource("format-2").toURI()));
    Trial rerun = run.trials().get(0);
    Trial crash = run.trials().get(1);

    assertThat(rerun.reruns()).isEqualTo(2);
    assertThat(rerun.firstCrash().agentError()).contains("java.io.IOException: first");
    assertThat(rerun.judgeUsage()).isEqualTo(Usage.of(500_000, 0));
    assertThat(crash.isCrash()).isTrue();
    assertThat(crash.submission()).contains(Submission.of("left behind"));
    assertThat(run.trials().get(2).isCrash()).isFalse();
    assertThat(run.summary().judgeCost()).hasValue(2);
    assertThat(run.summary().overall().meanRange().high()).isEqualTo(1);
    assertThat(run.summary().overall().meanWithRerunsAsZero()).hasValue(0);
  }
}
