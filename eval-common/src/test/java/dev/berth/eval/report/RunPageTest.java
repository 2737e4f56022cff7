package dev.berth.eval.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.eval.agent.Agent;
import dev.berth.eval.agent.Environment;
import dev.berth.eval.agent.Step;
import dev.berth.eval.agent.Usage;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.eval.run.Comparison;
import dev.berth.eval.run.Price;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.RunRecorder;
import dev.berth.eval.run.RunSpec;
import dev.berth.eval.run.Runner;
import dev.berth.eval.task.Task;
import dev.berth.eval.task.TaskSet;
import dev.berth.eval.task.Traits;
import dev.berth.eval.tool.ToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunPageTest {
  private static final Agent SPENDER = environment -> {
    environment.trace().addTurn("hush-turn", Usage.of(1_000_000, 0));
    return "hush-answer";
  };

  @TempDir
  Path folder;

  private static TaskSet tasks(boolean secret) {
    return TaskSet.of(
            "riddles",
            IntStream.range(0, 4)
                .mapToObj(n -> Task.builder("t" + n)
                    .instruction("hush-question")
                    .tag(Task.CLUSTER, "hush-cluster" + n)
                    .expect("hush-gold")
                    .build())
                .toList())
        .withTraits(Traits.builder().secret(secret).build());
  }

  private static Runner capped(boolean secret) {
    return Runner.of(tasks(secret), "mine", SPENDER)
        .concurrency(1)
        .price(Price.perMillion(1, 1))
        .maxCost(2);
  }

  @Test
  void aSecretRunsWordsAreOnlyInItsPrivatePage() {
    Runner.of(tasks(true), "mine", SPENDER).run(folder);
    Report report = Report.of(Run.open(folder));

    assertThat(report.writeInto(folder))
        .containsExactly(folder.resolve("report.html"), folder.resolve("report-private.html"));
    assertThat(folder.resolve("report.html")).content(UTF_8).isEqualTo(report.html());
    assertThat(report.html() + report.inlineHtml()).doesNotContain("hush").contains("t3");
    assertThat(folder.resolve("report-private.html"))
        .content(UTF_8)
        .contains("hush-question", "hush-gold", "hush-answer", "hush-turn", "hush-cluster");
  }

  @Test
  void aSecretRunsErrorsAreOnlyInItsPrivatePage() {
    Run run = Runner.of(tasks(true), "mine", environment -> {
          throw InfrastructureException.fatal("refused " + environment.instruction());
        })
        .concurrency(1)
        .run(folder);
    Report.of(run).writeInto(folder);

    assertThat(Report.of(run).html() + Report.of(run).inlineHtml())
        .doesNotContain("hush")
        .contains("Stopped after 1 of 4 trials: </b>an error that only report-private.html gives");
    assertThat(folder.resolve("report-private.html"))
        .content(UTF_8)
        .containsPattern("Stopped after 1 of 4 trials: </b>[^<]*refused hush-question");
  }

  @Test
  void aSecretRunsSummaryNamesNoCluster() {
    Runner.of(tasks(true), "mine", SPENDER).run(folder.resolve("secret"));
    Runner.of(tasks(false), "mine", SPENDER).run(folder.resolve("public"));

    assertThat(folder.resolve("secret/summary.json")).content(UTF_8).doesNotContain("hush");
    assertThat(folder.resolve("public/summary.json")).content(UTF_8).contains("hush-cluster");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void tablesToPassOnQuoteErrorsUnlessTheRunIsSecret(boolean secret) {
    Run run = Runner.of(tasks(secret), "mine", environment -> {
          throw new InfrastructureException("refused " + environment.instruction());
        })
        .run();
    Report report = Report.of(run);

    assertThat(List.of(report.markdown(), report.latex()))
        .allSatisfy(text -> assertThat(text.contains("hush-question")).isEqualTo(!secret));
    assertThat(run.summary().toString()).contains("refused hush-question");
  }

  @Test
  void aComparisonOfSecretRunsQuotesNoError() {
    Agent failsOnce = new Agent() {
      private boolean failed;

      @Override
      public String run(Environment environment) {
        if (!failed) {
          failed = true;
          throw new InfrastructureException("refused " + environment.instruction());
        }
        return "1";
      }
    };
    Report report = Report.of(Comparison.of(
        Runner.of(tasks(true), "one", failsOnce).concurrency(1).run(),
        Runner.of(tasks(true), "other", SPENDER).run()));

    assertThat(List.of(report.csv(), report.markdown(), report.latex(), report.html()))
        .allSatisfy(text -> assertThat(text).doesNotContain("hush"));
    assertThat(report.csv()).contains("INCOMPLETE");
  }

  @Test
  void otherRunsHaveOnePage() {
    Report report = Report.of(Runner.of(tasks(false), "mine", SPENDER).run());

    assertThat(report.writeInto(folder)).containsExactly(folder.resolve("report.html"));
    assertThat(report.html()).contains("hush-gold").doesNotContain("Unfinished", "Stopped after");
  }

  @Test
  void theReasonForStoppingAndThePagesLastUntilTheRunResumes() {
    capped(true).run(folder);
    Run stopped = Run.open(folder);
    List<Path> pages = Report.of(stopped).writeInto(folder);

    assertThat(stopped.stopReason()).hasValue("the cost has reached the cap");
    assertThat(Report.of(stopped).html())
        .contains("Stopped after 2 of 4 trials: </b>the cost has reached the cap");

    capped(true).maxCost(10).run(folder);

    assertThat(Run.open(folder).stopReason()).isEmpty();
    assertThat(pages).hasSize(2).noneMatch(Files::exists);
  }

  @Test
  void anInterruptedRunsPageSaysSo() {
    Thread caller = Thread.currentThread();
    Run run = Runner.of(tasks(true), "mine", environment -> {
          caller.interrupt();
          new CountDownLatch(1).await();
          return "never";
        })
        .concurrency(1)
        .run(folder);

    assertThat(Thread.interrupted()).isTrue();
    assertThat(Report.of(run).html()).contains("</b>it was interrupted");
  }

  @Test
  void aRunStaysSecretWhenItResumesWithoutTheTrait() {
    capped(true).run(folder);

    assertThat(capped(false).maxCost(10).run(folder).isSecret()).isTrue();
  }

  @Test
  void aPageOfARunUnderWaySaysHowFarItHasCome() {
    TaskSet tasks = tasks(false);
    try (RunRecorder recorder = RunRecorder.inMemory(tasks, RunSpec.of("riddles", "mine"))) {
      recorder.recordMissing(tasks.task("t2"), 1);

      assertThat(Report.of(recorder.run()).html())
          .contains("Unfinished: </b>1 of 4 trials had run", "no prediction");
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void thePrivatePageIsItsOwnersAloneAndNeverWrittenThroughALink() throws IOException {
    Report report = Report.of(Runner.of(tasks(true), "mine", SPENDER).run());
    Path page = report.writeInto(folder).get(1);

    assertThat(Files.getPosixFilePermissions(page))
        .allMatch(permission -> permission.name().startsWith("OWNER"));

    Path other = Files.writeString(folder.resolve("other"), "kept");
    Files.delete(page);
    Files.createSymbolicLink(page, other);

    assertThatThrownBy(() -> report.writeInto(folder)).hasMessageContaining("is a link");
    assertThat(other).hasContent("kept");
  }

  @Test
  void aScriptWithManyCallsHidesNoLaterStep() {
    List<Step> steps = new ArrayList<>(
        Collections.nCopies(1000, Step.ToolCall.of("get", Map.of(), ToolResult.of(1))));
    steps.add(
        Step.ToolCall.of("run", Map.of("code", "a\nb"), ToolResult.of("done")).withOuter(true));
    steps.add(Step.ToolCall.of("(user)", Map.of(), ToolResult.of("go on")).withOuter(true));

    assertThat(Conversation.of(steps))
        .hasSize(55)
        .startsWith(
            new Block("code", "run", "a\nb"),
            new Block("calls", "1000 calls of the task's tools", ""),
            new Block("inner call", "get {}", "1"))
        .contains(new Block("inner gap", "950 calls left out here", ""))
        .endsWith(new Block("call", "Output", "done"), new Block("told", "user", "go on"));
  }

  @Test
  void aResultsLinesAreShownAsLines() {
    assertThat(Outline.of(Map.of("turns", List.of(Map.of("text", "one\ntwo"), List.of(1, 2)))))
        .isEqualTo("turns:\n  - text:\n      one\n      two\n  - [1,2]");
  }
}
