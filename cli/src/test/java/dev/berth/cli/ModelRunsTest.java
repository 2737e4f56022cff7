package dev.berth.cli;

import static dev.berth.cli.Shell.berth;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.berth.cli.Shell.Outcome;
import dev.berth.eval.agent.Environment;
import dev.berth.eval.agent.Step;
import dev.berth.eval.io.Fields;
import dev.berth.eval.io.Json;
import dev.berth.eval.plugin.Options;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.RunSpec;
import dev.berth.eval.run.Runner;
import dev.berth.eval.run.Status;
import dev.berth.eval.run.Trial;
import dev.berth.eval.task.Selection;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class ModelRunsTest {
  @TempDir
  Path folder;

  /**
   * A model that makes the oracle's calls, one a turn, and gives up if a tool is not offered or a
   * result is not the oracle's.
   */
  private static Function<Fields, Object> following(Runner oracle) {
    Map<String, Trial> plans = new HashMap<>();
    for (Trial trial : oracle.run().trials()) {
      try (Environment environment = oracle.tasks().task(trial.taskId()).open()) {
        plans.put(environment.instruction(), trial);
      }
    }
    boolean direct = oracle.spec().setup().get("substrate").equals("tools");
    return request -> {
      List<Fields> messages = request.objects("messages");
      Trial plan = plans.get(messages.get(0).text("content"));
      List<Step.ToolCall> steps =
          plan.steps().stream().map(Step.ToolCall.class::cast).toList();
      List<Step.ToolCall> own = steps.stream().filter(call -> !call.isOuter()).toList();
      List<Step.ToolCall> calls =
          direct ? own : steps.stream().filter(Step.ToolCall::isOuter).toList();
      int done = messages.size() / 2;
      if (done > 0
          && !bare(Iterables.getLast(messages).text("content"))
              .equals(bare(own.get(done - 1).result().text()))) {
        return ModelServer.says("lost");
      } else if (done == calls.size()) {
        return ModelServer.says(plan.submission().orElseThrow().answer());
      }
      Step.ToolCall next = calls.get(done);
      boolean offered = request.objects("tools").stream()
          .anyMatch(tool -> tool.object("function").text("name").equals(next.tool()));
      return offered ? ModelServer.calls(next.tool(), next.arguments()) : ModelServer.says("lost");
    };
  }

  /** Substrates differ in how they quote and space a result. */
  private static String bare(String result) {
    return result.replaceAll("[\\s\"]", "");
  }

  @ParameterizedTest
  @CsvSource({
    "flowbench, tools, *_t0",
    "flowbench, command, *_t0",
    "flowbench, code, *_t0",
    "deepdesk, tools, *04*"
  })
  void aModelThatFollowsTheReferencePlansGetsFullMarks(
      String benchmark, String substrate, String tasks) throws IOException {
    Runner oracle = Runner.of(RunSpec.of(benchmark, "oracle")
        .withSelection(Selection.all().include(tasks))
        .withOptions(Options.none().with(Options.SUBSTRATE, substrate)));
    try (ModelServer server = new ModelServer(following(oracle))) {
      Outcome run = berth(
          "run",
          benchmark,
          "-i",
          tasks,
          "--substrate",
          substrate,
          "-m",
          "openai/plans",
          "--base-url",
          server.url(),
          "-o",
          folder,
          "--json");

      assertThat(run.status()).as(run.err()).isZero();
      assertThat(run.json().number("mean")).isEqualTo(1);
      assertThat(run.json().textsByName("setup"))
          .containsEntry("substrate", substrate)
          .containsEntry("model", "plans");
      assertThat(server.requests).hasValueGreaterThan(20);
    }
  }

  @Test
  void aWrongModelIsOneMessageAndItsFolderTakesTheRightOne() throws IOException {
    try (ModelServer server = new ModelServer(
        request -> request.text("model").equals("right") ? ModelServer.says("0") : 404)) {
      Outcome wrong =
          berth("run", "flowbench", "-m", "openai/wrong", "--base-url", server.url(), "-o", folder);

      assertThat(wrong.status()).isEqualTo(1);
      assertThat(wrong.out()).isEmpty();
      assertThat(wrong.err())
          .containsOnlyOnce("HTTP 404")
          .contains("berth: stopped: openai/wrong: ", "check the model's name");
      assertThat(server.requests).hasValueLessThanOrEqualTo(4);
      assertThat(berth(
                  "run",
                  "flowbench",
                  "-l",
                  3,
                  "-m",
                  "openai/right",
                  "--base-url",
                  server.url(),
                  "-o",
                  folder)
              .status())
          .isZero();
    }
  }

  @Test
  void theCapHoldsALoopingModelToTheRequestsInFlight() throws IOException {
    try (ModelServer server =
        new ModelServer(request -> ModelServer.calls("region_currency", Map.of("region", "EU")))) {
      Outcome run = berth(
          "run",
          "flowbench",
          "-m",
          "openai/loop",
          "--base-url",
          server.url(),
          "--price",
          "500,5000",
          "--max-cost",
          5,
          "-o",
          folder,
          "--json");

      // Each request costs 1, and three others may be in flight when the fifth returns.
      assertThat(server.requests.get()).isBetween(5, 8);
      assertThat(run.json().number("cost")).isEqualTo(server.requests.get());
      assertThat(run.json().count("agent_failed") + run.json().count("scored")).isZero();
      assertThat(run.err()).contains("stopped: the cost has reached the cap");
    }
  }

  @Test
  void theCapCountsTheJudgeAndNeedsItsPrice() throws IOException {
    try (ModelServer server =
        new ModelServer(request -> ModelServer.says("{\"act\": \"approve\"}"))) {
      List<Object> command = new ArrayList<>(List.of(
          "run",
          "userbench",
          "-n",
          1,
          "-m",
          "openai/agent",
          "--base-url",
          server.url(),
          "--judge",
          "openai/judge",
          "--judge-base-url",
          server.url(),
          "--price",
          "500,5000",
          "--max-cost",
          23,
          "-o",
          folder,
          "--json"));
      assertThat(berth(command.toArray()).err()).contains("--judge-price");
      assertThat(server.requests).hasValue(0);

      command.addAll(List.of("--judge-price", "5000,50000"));
      Outcome run = berth(command.toArray());

      // The real messages have stored labels, so a trial costs 1 and 10. The third is not judged.
      assertThat(server.requests).hasValue(5);
      assertThat(List.of(run.json().number("cost"), run.json().number("judge_cost")))
          .containsExactly(3.0, 20.0);
      assertThat(List.of(run.json().count("scored"), run.json().count("unscored")))
          .containsExactly(2, 1);
      assertThat(run.err()).contains("stopped: the cost has reached the cap");
    }
  }

  @Test
  void theCapCountsAJudgesUnusableReplies() throws IOException {
    try (ModelServer server = new ModelServer(request -> request.text("model").equals("agent")
        ? ModelServer.says("go on")
        : ModelServer.BREAKS_OFF)) {
      Outcome run = berth(
          "run",
          "userbench",
          "-n",
          1,
          "-m",
          "openai/agent",
          "--base-url",
          server.url(),
          "--judge",
          "openai/judge",
          "--judge-base-url",
          server.url(),
          "--price",
          "0,0",
          "--judge-price",
          "500,5000",
          "--max-cost",
          2,
          "-o",
          folder,
          "--json");

      assertThat(server.requests).hasValue(1 + 2);
      assertThat(run.json().number("judge_cost")).isEqualTo(2);
    }
  }

  @Test
  void aKeyInAJudgesCommandOrAnExtraBodyIsRefused() throws IOException {
    String key = "sk-" + "x".repeat(40);

    assertThat(berth("run", "userbench", "--judge", "command:K=" + key + " true", "-o", folder)
            .err())
        .contains("--judge: holds a key")
        .doesNotContain(key);
    try (ModelServer server = new ModelServer(request -> ModelServer.says("0"))) {
      assertThat(berth(
                  "run",
                  "flowbench",
                  "-m",
                  "openai/m",
                  "--base-url",
                  server.url(),
                  "--extra-body",
                  Json.write(Map.of("key", key)),
                  "-o",
                  folder)
              .err())
          .contains("--extra-body: holds a key")
          .doesNotContain(key);
    }
  }

  @Test
  void oneCapHoldsForAllTheBenchmarksAndTheRunResumesAboveIt() throws IOException {
    try (ModelServer server = new ModelServer(request -> ModelServer.says("ok"))) {
      // 1,000 tokens at 500 and 100 at 5,000 a million make 1 a trial.
      Function<Integer, Outcome> run = cap -> berth(
          "run",
          "all",
          "-l",
          2,
          "-n",
          1,
          "-m",
          "openai/m",
          "--base-url",
          server.url(),
          "--price",
          "500,5000",
          "--max-cost",
          cap,
          "-o",
          folder);

      assertThat(run.apply(3).err()).contains("berth: stopped: the cost", "-o " + folder);
      assertThat(server.requests).hasValue(3);
      Outcome rest = run.apply(8);
      assertThat(rest.status()).isZero();
      assertThat(rest.out()).contains("2000 tokens in (0 cached), 200 out; cost 2.0000");
      // Two tasks of each benchmark, and the one of the sample plug-in.
      assertThat(server.requests).hasValue(7);
      berth(
          "run",
          "all",
          "-l",
          2,
          "-k",
          3,
          "-n",
          1,
          "-m",
          "openai/m",
          "--base-url",
          server.url(),
          "--price",
          "500,5000",
          "--max-cost",
          8,
          "-o",
          folder);
      assertThat(server.requests).hasValue(8);
    }
    assertThat(berth("run", "flowbench", "--max-cost", 1).err())
        .contains("--max-cost: a cost cap needs a price");
  }

  @Test
  void aRerunFromTheCacheAsksNeitherTheModelNorTheJudge() throws IOException {
    AtomicInteger count = new AtomicInteger();
    try (ModelServer server = new ModelServer(request -> ModelServer.says(
        request.text("model").equals("judge")
            ? "{\"act\": \"" + (count.incrementAndGet() % 3 == 0 ? "approve" : "directive") + "\"}"
            : "message " + count.incrementAndGet()))) {
      Function<String, Run> run = name -> {
        berth(
            "run",
            "userbench",
            "-l",
            6,
            "-m",
            "openai/m",
            "--base-url",
            server.url(),
            "--judge",
            "openai/judge",
            "--judge-base-url",
            server.url(),
            "--cache",
            folder.resolve("gold"),
            "--reply-cache",
            folder.resolve("replies"),
            "-o",
            folder.resolve(name));
        return Run.open(folder.resolve(name));
      };

      assertThat(run.apply("first").trials())
          .allMatch(trial -> trial.status() == Status.SCORED)
          .isEqualTo(run.apply("second").trials());
      assertThat(server.requests).hasValue(12);
    }
  }

  @Test
  void aJudgesWrongKeyStopsScoringAtOnce() throws IOException {
    berth("run", "userbench", "-a", "baseline", "-o", folder);
    try (ModelServer server = new ModelServer(request -> 401)) {
      Outcome scored = berth(
          "score",
          "userbench",
          "--predictions",
          folder.resolve("predictions.jsonl"),
          "-n",
          1,
          "--judge",
          "openai/judge",
          "--judge-base-url",
          server.url());

      assertThat(scored.status()).isEqualTo(1);
      assertThat(scored.err())
          .containsOnlyOnce("HTTP 401")
          .contains("stopped: the judge openai/judge");
      assertThat(server.requests).hasValue(1);
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aJudgeMayBeACommand() {
    Outcome run = berth(
        "run",
        "userbench",
        "-a",
        "baseline",
        "--judge",
        "command:grep -q '<message>' && echo '{\"act\": \"directive\"}'",
        "-o",
        folder,
        "--json");

    // 13 of the built-in set's 30 stored labels are directive.
    assertThat(run.json().whole("passed")).isEqualTo(13);
  }
}
