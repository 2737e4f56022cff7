package dev.berth.cli;

import static dev.berth.cli.Shell.berth;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.eval.agent.Environment;
import dev.berth.eval.agent.Substrate;
import dev.berth.eval.plugin.Options;
import dev.berth.eval.run.Benchmark;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.RunSpec;
import dev.berth.eval.run.Runner;
import dev.berth.eval.run.Workers;
import dev.berth.eval.task.PromptField;
import dev.berth.eval.task.PromptTemplate;
import dev.berth.eval.task.Selection;
import dev.berth.eval.task.Task;
import dev.berth.eval.task.TaskSet;
import dev.berth.flowbench.FlowBench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PromptTemplateCommandsTest {
  private static final String TEMPLATE = "Give an {answer_format}.\n{instruction}";
  private static final String FILLED = "Give an exact code.\nWhich currency does region NA use for"
      + " its orders of product category A in months 202601 to 202606? Give the three-letter code.";
  private static final TaskSet FIRST =
      FlowBench.builtIn().select(Selection.all().first(1));

  @TempDir
  Path folder;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private Shell.Outcome run(String name, Object... more) {
    List<Object> words = new ArrayList<>(
        List.of("run", "flowbench", "-l", 1, "--exec", "cat", "-o", folder.resolve(name)));
    words.addAll(List.of(more));
    return berth(words.toArray());
  }

  @Test
  void theAgentGetsTheFilledTemplateAndTheRunKeepsBoth() throws IOException {
    assertThat(run("a", "--prompt-template", file("t", TEMPLATE)).status()).isZero();
    assertThat(berth("rescore", folder.resolve("a"), "-o", folder.resolve("b")).status())
        .isZero();

    for (String name : List.of("a", "b")) {
      Run run = Run.open(folder.resolve(name));
      assertThat(run.trials().get(0).answer().orElseThrow()).startsWith(FILLED + "\n\n---");
      assertThat(run.trials().get(0).instruction()).hasValue(FILLED);
      assertThat(run.summary().setup()).containsEntry("prompt template", TEMPLATE);
      assertThat(run.summary().setup().get("prompt")).startsWith("the prompt template, in place");
    }
  }

  @Test
  void onlyTheSameTextResumesAndOtherTextsAreCompared() throws IOException {
    Path other = file("other", TEMPLATE + " Now!");
    assertThat(run("with", "--prompt-template", file("t", TEMPLATE)).status()).isZero();
    assertThat(run("without").status()).isZero();

    assertThat(
            run("with", "--prompt-template", file("moved", TEMPLATE + "\r\n")).status())
        .isZero();
    assertThat(run("with", "--prompt-template", other).err())
        .contains("the prompt template has changed: line 2 was \"{instruction}\" and is now"
            + " \"{instruction} Now!\"");
    assertThat(run("with").err()).containsPattern("prompt template was .* and is now not set");
    assertThat(run("without", "--prompt-template", other).err())
        .contains("the prompt template was not set");
    assertThat(Files.readString(folder.resolve("without/run.json"))).doesNotContain("template");
    assertThat(
            berth("compare", folder.resolve("with"), folder.resolve("without")).out())
        .containsPattern("The prompt template is .* in with and not set in without\\.");
  }

  @Test
  void whatCannotUseTheTemplateIsRefusedBeforeAnyTrial() throws IOException {
    Path file = file("t", TEMPLATE);
    Path out = folder.resolve("out");

    assertThat(berth("run", "all", "--exec", "cat", "--prompt-template", file, "-o", out)
            .err())
        .contains(file + ":1: unknown field {answer_format}; the fields of ");
    assertThat(berth("run", "flowbench", "--prompt-template", file, "-o", out).err())
        .contains("the oracle reads no prompt");
    assertThat(out).doesNotExist();
  }

  @Test
  void aWorkerNeedsOnlyTheSpec() throws IOException {
    Path template = file("t", TEMPLATE);
    Path spec =
        file("spec", run("a", "--prompt-template", template, "--print-spec").out());
    Files.delete(template);
    Workers workers = new Workers() {
      @Override
      public int slots() {
        return 1;
      }

      @Override
      public byte[] send(byte[] batch) throws InterruptedException {
        return Workers.serve(batch);
      }
    };

    Run run = Runner.of(RunSpec.read(spec, Options.none())).on(workers).run();

    assertThat(run.trials().get(0).answer().orElseThrow()).startsWith(FILLED);
    assertThat(run.trials().get(0).instruction()).hasValue(FILLED);
  }

  @Test
  void anMcpClientIsGreetedWithTheFilledTemplate() throws IOException {
    String hello = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"initialize\",\"params\":{"
        + "\"protocolVersion\":\"2025-06-18\",\"capabilities\":{},"
        + "\"clientInfo\":{\"name\":\"test\",\"version\":\"1\"}}}\n";
    String id = FIRST.iterator().next().id();

    assertThat(new Shell(Map.of(), hello, false)
            .run("mcp", "flowbench", "--task", id, "--prompt-template", file("t", TEMPLATE))
            .out())
        .contains(
            FILLED.replace("\n", "\\n") + "\\n\\nHand in your work by calling the tool `submit`.");
  }

  @ParameterizedTest
  @CsvSource({
    "tools, region_currency(region: string) -> string, to_local(",
    "code, run_code(code: string) -> string, to_local(amount_usd",
    "command, run_command(command: string) -> string, to_local --amount_usd"
  })
  void theToolsAreListedAsTheAgentCanCallThem(String substrate, String first, String later) {
    Run run = Runner.of(FIRST, "echo", Environment::instruction)
        .promptTemplate(PromptTemplate.of("{tool_signatures_and_descriptions}\n{instruction}"))
        .substrate(Substrate.named(substrate))
        .run();

    assertThat(run.trials().get(0).answer().orElseThrow()).startsWith(first).contains(later);
    assertThat(run.trials().get(0).instruction()).isEqualTo(run.trials().get(0).answer());
  }

  @ParameterizedTest
  @CsvSource({"flowbench, 3", "deepdesk, 4", "userbench, 3"})
  void aFieldHoldsOnlyWhatTheAgentIsHandedAnyway(String benchmark, int fields) throws IOException {
    Task task = Benchmark.named(benchmark).load(Options.none()).iterator().next();
    try (Environment environment = task.open()) {
      Path history = environment.workspace().resolve("history.md");
      String handed =
          environment.instruction() + (Files.exists(history) ? Files.readString(history) : "");

      assertThat(task.promptFields())
          .hasSize(fields)
          .extracting(PromptField::text)
          .allSatisfy(text -> assertThat(handed).contains(text));
    }
  }
}
