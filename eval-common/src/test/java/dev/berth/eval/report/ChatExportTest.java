package dev.berth.eval.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.eval.agent.Agent;
import dev.berth.eval.agent.Environment;
import dev.berth.eval.agent.Limits;
import dev.berth.eval.agent.Step;
import dev.berth.eval.agent.SubmitTool;
import dev.berth.eval.agent.Substrate;
import dev.berth.eval.agent.Usage;
import dev.berth.eval.io.Disk;
import dev.berth.eval.run.Rescoring;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.RunRecorder;
import dev.berth.eval.run.RunSpec;
import dev.berth.eval.run.Runner;
import dev.berth.eval.task.Task;
import dev.berth.eval.task.TaskList;
import dev.berth.eval.task.TaskSet;
import dev.berth.eval.task.Traits;
import dev.berth.eval.tool.Parameter;
import dev.berth.eval.tool.Tool;
import dev.berth.eval.tool.ToolResult;
import dev.berth.eval.tool.ToolSpec;
import dev.berth.eval.tool.ValueType;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ChatExportTest {
  private static final TaskList TASKS = TaskSet.of(
      "doubles",
      List.of(task("a", "twice", "4"), task("b", "double", "hush-gold"), task("c", "twice", "4")));
  private static final Agent CALLER = environment -> environment
      .tools()
      .call(environment.tools().specs().get(0).name(), Map.of("n", 2))
      .text();

  @TempDir
  Path folder;

  private static Task task(String id, String tool, String gold) {
    ToolSpec spec = ToolSpec.of(
        tool,
        "Doubles.",
        ValueType.INTEGER,
        Parameter.required("n", ValueType.INTEGER, "A number."));
    return Task.builder(id)
        .instruction("Double 2.")
        .tools(Tool.of(spec, given -> 4L))
        .expect(gold)
        .oracle(environment -> environment.tools().call(tool, Map.of("n", 2)).text())
        .build();
  }

  private static String lines(String... tools) {
    return String.join(
        "", Stream.of(tools).map(tool -> """
        {"messages":[{"role":"user","content":"Double 2."},\
        {"role":"assistant","content":"","tool_calls":[{"id":"call00001","type":"function",\
        "function":{"name":"TOOL","arguments":{"n":2}}}]},\
        {"role":"tool","content":"4","tool_call_id":"call00001","name":"TOOL"},\
        {"role":"assistant","content":"4"}],\
        "tools":[{"type":"function","function":{"name":"TOOL","description":"Doubles.","parameters":\
        {"type":"object","properties":{"n":{"type":"integer","description":"A number."}},\
        "required":["n"],"additionalProperties":false}}}]}
        """.replace("TOOL", tool)).toList());
  }

  private static String text(ChatExport export) throws IOException {
    StringWriter out = new StringWriter();
    export.writeTo(out);
    return out.toString();
  }

  private static Runner runner() {
    return Runner.of(TASKS, "mine", CALLER);
  }

  @Test
  void anAgentThatWasGivenASubmitToolEndsByCallingIt() throws IOException {
    Agent client =
        environment -> SubmitTool.offerIn(environment).name().equals("submit") ? "4" : "";

    assertThat(text(ChatExport.of(Runner.of(TASKS, "client", client).run())).lines())
        .hasSize(3)
        .allSatisfy(line -> assertThat(line)
            .contains("""
                "function":{"name":"submit","arguments":{"answer":"4"}}}]}],"tools":""")
            .contains("{\"name\":\"submit\",\"description\":")
            .doesNotContain("takes_answer"));
  }

  @Test
  void eachSetOfToolsIsStoredOnceAndSurvivesEveryWayToARun() throws IOException {
    Run first = runner().run(folder.resolve("first"));
    Run merged = Run.merge(List.of(
        runner().shard(1, 2).run(folder.resolve("1")),
        runner().shard(2, 2).run(folder.resolve("2"))));
    merged.saveTo(folder.resolve("merged"));
    Rescoring.of(first, TASKS).run(folder.resolve("rescored"));
    try (RunRecorder recorder =
        RunRecorder.open(TASKS, RunSpec.of("doubles", "mine"), folder.resolve("own"))) {
      for (Task task : TASKS) {
        try (Environment environment = task.open()) {
          environment.tools().call(task.id().equals("b") ? "double" : "twice", "{\"n\": 2}");
          recorder.record(task, 1, environment, "4");
        }
      }
    }

    for (String name : List.of("first", "merged", "rescored", "own")) {
      assertThat(text(ChatExport.of(Run.open(folder.resolve(name)))))
          .isEqualTo(lines("twice", "double", "twice"));
      assertThat(Disk.list(folder.resolve(name).resolve("artifacts"))).hasSize(2);
    }
    assertThat(text(ChatExport.of(runner().attempts(2).run(folder.resolve("first")))))
        .isEqualTo(lines("twice", "twice", "double", "double", "twice", "twice"));
  }

  @Test
  void aMinimumKeepsTheTrialsThatReachIt() {
    Path file = folder.resolve("train.jsonl");

    assertThat(ChatExport.of(runner().run()).minReward(1).write(file))
        .hasToString("Exported 2 transcripts\n  left out 1: the reward is below the minimum");
    assertThat(file).content(UTF_8).isEqualTo(lines("twice", "twice"));
  }

  @Test
  void anOracleOnASubstrateHasTheSubstratesTools() throws IOException {
    assertThat(text(ChatExport.of(
            Runner.oracle(TASKS).substrate(Substrate.named("command")).run())))
        .contains("\"function\":{\"name\":\"run_command\",\"description\"")
        .doesNotContain("\"name\":\"twice\"");
  }

  @Test
  void anUnreadableCallInsideASubstrateLeavesTheTranscriptWhole() throws IOException {
    Agent scripted = environment -> {
      Tool script = Tool.of(
          ToolSpec.of("script", "Runs.", ValueType.BOOLEAN),
          given -> environment.tools().call("twice", "[4").isError());
      environment.through(List.of(script)).tools().call("script", Map.of());
      return "4";
    };

    assertThat(text(ChatExport.of(Runner.of(TASKS, "mine", scripted).run())).lines())
        .hasSize(3)
        .allSatisfy(line -> assertThat(line).contains("\"role\":\"tool\",\"content\":\"true\""));
  }

  @Test
  void anOwnAgentsSystemPromptComesFirst() throws IOException {
    Run run = Runner.of(TASKS, "mine", environment -> {
          environment
              .trace()
              .addOwnCall(Step.ToolCall.of("(system)", Map.of(), ToolResult.of("Be brief.")));
          environment.trace().addTurn("It is 4.", Usage.of(1, 1));
          return "4";
        })
        .run();

    assertThat(text(ChatExport.of(run))).startsWith("""
        {"messages":[{"role":"system","content":"Be brief."},{"role":"user","content":"Double 2."},\
        {"role":"assistant","content":"It is 4."}],""");
  }

  private static Arguments leftOut(String reason, Agent agent) {
    return Arguments.of(reason, agent);
  }

  static Stream<Arguments> unfaithful() {
    return Stream.of(
        leftOut("the trial is unscored", environment -> {
          throw new IOException("down");
        }),
        leftOut("the agent handed in nothing", environment -> ""),
        leftOut(
            "a limit stopped the agent",
            environment -> CALLER.run(environment) + CALLER.run(environment)),
        leftOut(
            "the agent could work on files without the task's tools",
            environment -> "4" + Disk.list(environment.workspace())),
        leftOut("a call's arguments were no JSON object, and are not stored", environment -> {
          environment.tools().call("any", "[4");
          return "4";
        }),
        leftOut("the agent used tools of its own", environment -> {
          environment.trace().addOwnCall(Step.ToolCall.of("bash", Map.of(), ToolResult.of("4")));
          return "4";
        }),
        leftOut("the steps do not end in a reply with the answer", environment -> {
          environment.trace().addTurn("", Usage.of(1, 1));
          return "4";
        }),
        leftOut("the steps are not one conversation", environment -> {
          environment.trace().addTurn("5", Usage.of(1, 1));
          environment.trace().addTurn("4", Usage.of(1, 1));
          return "4";
        }));
  }

  @ParameterizedTest
  @MethodSource("unfaithful")
  void whatCannotBeRebuiltIsCountedAndLeftOut(String reason, Agent agent) {
    Runner.of(TASKS, "mine", agent)
        .limits(Limits.defaults().withMaxToolCalls(1))
        .run(folder);

    ChatExport.Counts counts =
        ChatExport.of(Run.open(folder), runner().run()).write(folder.resolve("train.jsonl"));

    assertThat(counts.leftOut()).isEqualTo(Map.of(reason, 3));
    assertThat(folder.resolve("train.jsonl"))
        .content(UTF_8)
        .isEqualTo(lines("twice", "double", "twice"));
  }

  @Test
  void aRunOfFormat1LeavesTheFileAsItWas() throws Exception {
    Run old = Run.open(Path.of(Run.class.getResource("format-1").toURI()));
    Path file = Files.writeString(folder.resolve("train.jsonl"), lines("kept"));

    assertThatThrownBy(() -> ChatExport.of(old).write(file))
        .hasMessageContainingAll(
            "there is no transcript to export", "left out 2: the run lacks the tools' schemas");
    assertThat(Disk.list(folder)).containsExactly(file);
    assertThat(file).hasContent(lines("kept"));
  }

  @Test
  void aRunThatHasLostItsSchemasCanStillBeRescored() throws IOException {
    runner().run(folder);
    Disk.deleteTree(folder.resolve("artifacts"));
    Run rescored = Rescoring.of(Run.open(folder), TASKS).run(folder.resolve("again"));

    assertThat(rescored.summary().overall().scored()).isEqualTo(3);
    assertThatThrownBy(() -> text(ChatExport.of(rescored)))
        .hasMessageContaining("left out 3: the run lacks");
  }

  @Test
  void secretTasksAreRefusedBeforeAnyLineUnlessAllowed() throws IOException {
    Run secret = Runner.of(TASKS.withTraits(Traits.builder().secret(true).build()), "mine", CALLER)
        .run();
    StringWriter out = new StringWriter();

    assertThatThrownBy(() -> ChatExport.of(runner().run(), secret).writeTo(out))
        .hasMessageContaining("add --allow-secret");
    assertThat(out.toString()).isEmpty();
    assertThat(text(ChatExport.of(secret).allowSecret(true)))
        .isEqualTo(lines("twice", "double", "twice"));
  }

  @Test
  void itNeverReplacesARunsOwnLog() {
    Run run = runner().run(folder);

    assertThatThrownBy(() -> ChatExport.of(run).write(folder.resolve("trials.jsonl")))
        .hasMessageContaining("belongs to the run");
  }
}
