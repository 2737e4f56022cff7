package dev.berth.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.berth.eval.agent.Environment;
import dev.berth.eval.agent.Limit;
import dev.berth.eval.agent.Limits;
import dev.berth.eval.agent.Substrate;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.io.Fields;
import dev.berth.eval.run.Crashes;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.Runner;
import dev.berth.eval.run.Status;
import dev.berth.eval.run.Trial;
import dev.berth.process.Programs;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class ExecAgentTest {
  /** Starts five processes that each leave the command in another way, and notes their ids. */
  private static final String STRAYS = """
      stray='echo $$ >> "$0"; exec sleep 300'
      ids="$BERTH_CWD/ids"; : > "$ids"
      sh -c "$stray" "$ids" &
      (env -i PATH="$PATH" sh -c "$stray" "$ids" &)
      (setsid sh -c "trap '' TERM; $stray" "$ids" &)
      env -i PATH="$PATH" bash -c 'set -m; sh -c "$0" "$1" &' "$stray" "$ids"
      (setsid sh -c 'env -i PATH="$PATH" setsid sh -c "$0" "$1" & wait' "$stray" "$ids" &)
      until [ "$(wc -l < "$ids")" -eq 5 ]; do sleep 0.01; done
      """;

  @TempDir
  Path folder;

  private final Map<String, String> variables = new HashMap<>();
  private UnaryOperator<Environment.Builder> task = UnaryOperator.identity();

  @BeforeEach
  void needsAShell() {
    assumeTrue(Programs.find("bash").isPresent(), "needs bash");
    assumeTrue(
        Programs.find("setsid").isPresent() || Programs.find("perl").isPresent(), "needs setsid");
  }

  private Runner runner(String command, String... passed) {
    return Runner.of(
        new Sample(() -> task.apply(Sample.environment())), "exec", agent(command, passed));
  }

  /** These tests hold with no sandbox, so that they run on any machine. */
  private ExecAgent agent(String command, String... passed) {
    Map<String, String> all = new HashMap<>(System.getenv());
    all.putAll(variables);
    ExecAgent agent =
        new ExecAgent(new ShellProgram(command, folder, all), folder, all).unconfined();
    for (String name : passed) {
      agent = agent.passing(name);
    }
    return agent;
  }

  private Trial trial(String command) {
    return runner(command).run().trials().get(0);
  }

  private static String answer(Trial trial) {
    return trial.submission().orElseThrow(() -> new AssertionError(trial)).answer();
  }

  private String answer(String command) {
    Trial trial = trial(command);
    assertThat(trial.agentError()).isEmpty();
    return answer(trial);
  }

  @Test
  void theInstructionComesOnStandardInputAndInAFileElsewhere() {
    task = builder -> builder.service("the-portal", URI.create("http://127.0.0.1:1/"));

    assertThat(answer("cat"))
        .startsWith(Sample.INSTRUCTION + "\n\n---\n")
        .contains("berth-tool help", "berth-tool submit ANSWER", "BERTH_THE_PORTAL_URL")
        .doesNotContain("127.0.0.1", "/")
        .isEqualTo(answer("ls -A; cat \"$BERTH_INSTRUCTION_FILE\""));
    assertThat(answer("echo $BERTH_THE_PORTAL_URL")).isEqualTo("http://127.0.0.1:1/");
  }

  @Test
  void aPathWithoutTheUsualProgramsIsNotTakenForAnOutage() {
    variables.put("PATH", folder.toString());

    assertThat(trial("true").error().orElseThrow()).contains("a program was not found");
  }

  @Test
  void itWorksOnTheWorkspacesFiles() {
    task = builder -> builder.input("in.txt", "42".getBytes(UTF_8)).output("out.txt");

    assertThat(trial("cp in.txt out.txt; echo done").value()).hasValue(1);
  }

  @Test
  void aRelativeScriptIsFoundWhereBerthStarted() throws IOException {
    Path script = Files.writeString(folder.resolve("agent.sh"), "#!/bin/sh\nls -A; echo \"$1\"");
    assertThat(script.toFile().setExecutable(true)).isTrue();

    assertThat(answer("./agent.sh 'çay 🧂'")).isEqualTo("çay 🧂");
  }

  @Test
  void toolsAreCommandsThatNeedNoEnvironment() {
    Trial trial = trial("""
        berth-tool next --value 9223372036854775806
        env -i PATH="$PATH" berth-tool echo --value 'ığ "🧂"
        $x'
        berth-tool echo --value ''
        berth-tool next --value one 2>/dev/null || echo "status $?"
        berth-tool help | grep -c -e '^next --value <integer>' -e '^submit ANSWER'
        """);

    assertThat(answer(trial)).isEqualTo("9223372036854775807\nığ \"🧂\"\n$x\n\nstatus 1\n2");
    assertThat(trial.toolCalls()).isEqualTo(4);
  }

  @Test
  void commandsFollowTheSubstrate() {
    Run run = runner("berth-tool next 1 || berth-tool run_command 'next 41'")
        .substrate(Substrate.named("command"))
        .run();

    assertThat(answer(run.trials().get(0))).isEqualTo("42");
  }

  @Test
  void eachTrialHasItsOwnAddressAndLeavesNoFiles() {
    List<Trial> trials = runner("berth-tool next 1 >&2; cat \"$BERTH_MCP_CONFIG\"")
        .attempts(32)
        .concurrency(32)
        .run()
        .trials();

    assertThat(trials).allMatch(trial -> trial.toolCalls() == 1);
    assertThat(trials.stream()
            .map(trial -> Fields.parse("config", answer(trial)))
            .map(config -> config.object("mcpServers").object("berth").text("url")))
        .doesNotHaveDuplicates();
    assertThat(Path.of(answer("echo \"$BERTH_MCP_CONFIG\"")).getParent()).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "berth-tool submit 42; berth-tool submit 43; echo 44 | 42",
        "berth-tool submit a b; berth-tool submit --answer -5 | -5",
        "berth-tool submit '{\"answer\": 1}' | {\"answer\": 1}",
        "berth-tool submit answer=1; exit 1 | answer=1",
        "berth-tool submit 42; exit 75 | 42",
        "berth-tool submit 42; head -c 3000000 /dev/zero | 42"
      })
  void theFirstSubmissionIsTheAnswer(String command, String expected) {
    assertThat(answer(trial(command))).isEqualTo(expected);
  }

  @Test
  void whatAFailedCommandPrintedIsItsErrorAndNeverItsAnswer() {
    String command = "echo 42; echo 'çöktü' >&2; exit 3";
    Trial trial = trial(command);

    assertThat(trial.value()).isEmpty();
    assertThat(trial.agentError().orElseThrow())
        .endsWith("the command exited with status 3; standard output: 42; standard error: çöktü");
    assertThat(runner(command).crashes(Crashes.FAIL).run().summary().mean()).hasValue(0);
  }

  @Test
  void aFailedCommandsFilesAreScoredOnlyIfItIsBlamed() {
    task = builder -> builder.output("out.txt");
    Runner runner = runner("echo 42 > out.txt; exit 1");

    assertThat(runner.run().summary().mean()).isEmpty();
    assertThat(runner.crashes(Crashes.FAIL).run().summary().mean()).hasValue(1);
  }

  @Test
  void aCommandThatGivesUpAtALimitHasFailed() {
    Run run = runner("set -e; berth-tool next 1; berth-tool next 2; echo 42")
        .limits(Limits.defaults().withMaxToolCalls(1))
        .run();

    assertThat(run.trials().get(0).status()).isEqualTo(Status.AGENT_FAILED);
  }

  @Test
  void aWarningAboutAnotherDiskVoidsNothing() {
    assumeTrue(folder.toFile().getUsableSpace() > 1 << 30, "needs a disk with room");

    assertThat(trial("echo 'cache: No space left on device' >&2; echo 42").value())
        .hasValue(1);
  }

  @Test
  void aFailureInAPipelineOrAScriptIsACrash() {
    for (String command : List.of(
        "sh -c 'echo Credit balance is too low; exit 1' | tee log",
        "sh -c 'ls absent | tail -1'")) {
      assertThat(trial(command).isCrash()).as(command).isTrue();
    }
    assertThat(answer("yes 42 | head -1")).isEqualTo("42");
    assertThat(trial("echo 'giving up' >&2; berth-tool submit ''").value()).hasValue(0);
  }

  @Test
  void anEditedScriptIsAnotherAgent(@TempDir Path runs) throws IOException {
    Path script = Files.writeString(folder.resolve("agent.sh"), "echo 42");
    Runner before = runner("sh agent.sh");
    before.run(runs);
    Files.writeString(script, "echo 4300");

    assertThatThrownBy(() -> runner("sh agent.sh").attempts(2).run(runs))
        .hasMessageContainingAll("holds a different run", "scripts", "agent.sh");
    assertThat(before.attempts(2).run(runs).stopReason().orElseThrow())
        .startsWith("agent.sh has changed");

    Files.writeString(script, "echo 42");
    assertThat(runner("sh agent.sh").attempts(2).run(runs).summary().overall().passed())
        .isEqualTo(2);
  }

  @Test
  void aScriptThatOnlyEverCrashedMayBeMendedInTheSameFolder(@TempDir Path runs) throws IOException {
    Path script = Files.writeString(folder.resolve("agent.sh"), "exit 2");
    runner("sh agent.sh").run(runs);
    Files.writeString(script, "echo 42");

    assertThat(runner("sh agent.sh").run(runs).summary().mean()).hasValue(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "true | AGENT_FAILED",
        "exit 1 | UNSCORED",
        "kill -KILL $$ | UNSCORED",
        "kill 0 | UNSCORED",
        "rm -rf \"$PWD\" | AGENT_FAILED",
        "berth-tool next 1 >&2; exit 127 | UNSCORED",
        "echo 41 > out.txt; exit 127 | UNSCORED",
        "echo 42; exit 75 | UNSCORED",
        "berth-tool broken; echo 42 | UNSCORED"
      })
  void onlyWhatIsKnownToBeTheAgentsFaultCounts(String command, Status expected) {
    task = builder -> builder.output("out.txt");
    Run run = runner(command).run();

    assertThat(run.trials().get(0).status()).isEqualTo(expected);
    assertThat(run.stopReason()).isEmpty();
  }

  @Test
  void aProgramThatIsNotThereStopsTheRun() {
    task = builder -> builder.input("out.txt", new byte[] {1}).output("out.txt");
    Run run = runner("./missing.sh").attempts(3).concurrency(1).run();

    assertThat(run.trials()).extracting(Trial::status).containsExactly(Status.UNSCORED);
    assertThat(run.stopReason().orElseThrow()).contains("127", "BERTH_CWD", "missing.sh");
  }

  @Test
  void floodsAndUnreadInputBlockNothing() {
    task = builder -> Environment.builder("x".repeat(5_000_000));
    Trial trial = trial("""
        yes 42 | head -c 30000000
        yes noise | head -c 30000000 >&2; echo last words >&2
        """);

    assertThat(trial.status()).isEqualTo(Status.AGENT_FAILED);
    assertThat(trial.agentError().orElseThrow())
        .contains("printed over 1 MB")
        .endsWith("noise\nlast words")
        .hasSizeLessThan(2200);
    assertThat(answer("yes >&2 & yes 7 | head -c 1000000")).hasSize(999_999);
  }

  private void needsProc() {
    assumeTrue(Files.exists(Path.of("/proc/self/stat")), "needs /proc");
    assumeTrue(Programs.find("setsid").isPresent(), "needs setsid");
  }

  private void assertNoStrayLives() throws IOException {
    List<String> ids = Files.readAllLines(folder.resolve("ids"));
    // The command of a dead process that nobody has collected is unknown.
    assertThat(ids)
        .hasSize(5)
        .noneMatch(id -> ProcessHandle.of(Long.parseLong(id))
            .flatMap(process -> process.info().command())
            .isPresent());
  }

  @Test
  void allThatTheCommandStartedEndsWithItAndNothingElse() throws IOException {
    needsProc();
    Process bystander = new ProcessBuilder("sleep", "300").start();
    try {
      assertThat(answer(STRAYS + "echo 42")).isEqualTo("42");

      assertNoStrayLives();
      assertThat(bystander.isAlive()).isTrue();
    } finally {
      bystander.destroyForcibly();
    }
  }

  @Test
  void theTimeLimitEndsItAllAndKeepsWhatWasSubmitted() throws IOException {
    needsProc();
    Trial trial = OutOfTime.onceItMakes(
        environment -> folder.resolve("submitted"),
        new Sample(Sample::environment),
        agent(STRAYS + "berth-tool submit 42; : > \"$BERTH_CWD/submitted\"; sleep 300"));

    assertNoStrayLives();
    assertThat(trial.limit()).contains(Limit.TIME);
    assertThat(trial.value()).hasValue(1);
  }

  @Test
  void theSaltAndJudgesKeysAreWithheld() {
    task = builder -> builder.secretVariables(Set.of("T_JUDGE"));
    variables.putAll(Map.of(
        "BERTH_SALT", "pepper",
        "SIMBENCH_JUDGE", "offline",
        "T_JUDGE", "judge-key-1",
        "T_SALT_COPY", "pepper",
        "T_HEADER", "Bearer judge-key-1",
        "T_PLAIN", "peppermint",
        "GEMINI_API_KEY", "gemini",
        "CURSOR_API_KEY", "cursor"));
    String command = "env | grep -E '^(T_|BERTH_SALT|SIMBENCH_J|GEMINI_API|CURSOR_API)' | sort";

    assertThat(answer(command)).isEqualTo("T_PLAIN=peppermint");
    assertThat(answer(runner(command, "GEMINI_API_KEY").run().trials().get(0)))
        .isEqualTo("GEMINI_API_KEY=gemini\nT_PLAIN=peppermint");
    for (String refused : List.of("T_JUDGE", "T_HEADER", "T_SALT_COPY")) {
      assertThat(runner(command, refused).attempts(2).run().stopReason().orElseThrow())
          .startsWith("--exec-env: " + refused + " holds the salt, or the key of this run's judge");
    }
    assertThatThrownBy(() -> ExecAgent.of("true").passing("BERTH_SALT"))
        .isInstanceOf(InputException.class);
    assertThatThrownBy(() -> ExecAgent.of("true").passing("KEY=hunter2"))
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void theAgentsOwnKeyIsNotStored() {
    variables.put("MY_API_KEY", "made-up-0123456789abcdef");
    Trial trial = trial("echo \"401: $MY_API_KEY\"; echo \"bad $MY_API_KEY\" >&2; exit 1");

    assertThat(answer("echo \"401: $MY_API_KEY\"")).isEqualTo("401: [secret]");
    assertThat(trial.agentError().orElseThrow())
        .endsWith("401: [secret]; standard error: bad [secret]");
  }

  @Test
  void aCommandThatSpellsOutAKeyIsRefused() {
    variables.put("MY_API_KEY", "made-up-0123456789abcdef");

    for (String key : List.of("made-up-0123456789abcdef", "sk-" + "x".repeat(40))) {
      assertThatThrownBy(() -> runner("KEY=" + key + " true"))
          .hasMessageContaining("would be stored")
          .hasMessageNotContaining(key);
    }
  }

  @Test
  void proxiesAreToldToLeaveLoopbackAlone() {
    variables.putAll(Map.of("http_proxy", "unused", "no_proxy", "a", "NO_PROXY", "*"));

    assertThat(answer("echo \"$no_proxy $NO_PROXY\"; berth-tool next 1"))
        .isEqualTo("a,127.0.0.1 *\n2");
  }

  @Test
  void theReportSaysThatItIsNotSandboxed() {
    assertThat(runner("echo 42").run().summary().toString()).contains("not sandboxed");
  }
}
