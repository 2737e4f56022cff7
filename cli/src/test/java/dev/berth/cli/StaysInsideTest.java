package dev.berth.cli;

import static dev.berth.cli.Shell.berth;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.cli.Shell.Outcome;
import dev.berth.deepdesk.DeepDesk;
import dev.berth.eval.io.Disk;
import dev.berth.eval.io.Json;
import dev.berth.eval.run.Run;
import dev.berth.userbench.UserBench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Names and links in a folder that someone else made do not reach the user's other files. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "links need a privilege there")
class StaysInsideTest {
  private static final String PRIVATE = "{\"private\": \"words\"}";

  @TempDir
  Path temp;

  private Path outside;

  @BeforeEach
  void writeAPrivateFile() throws IOException {
    outside = write(temp.resolve("home/private.json"), PRIVATE);
  }

  private static Path write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  private static Path link(Path name, Path target) throws IOException {
    Files.createDirectories(name.getParent());
    Files.deleteIfExists(name);
    return Files.createSymbolicLink(name, target);
  }

  private Path userBenchTask(String folder) throws IOException {
    Path task = temp.resolve(folder);
    write(task.resolve("task.toml"), "[metadata]\ndeveloper = 'd'\npoint_id = 's#2'\n");
    write(task.resolve("environment/history.md"), "> DEVELOPER\n\nstart\n\n> AGENT\n\nDone.");
    write(task.resolve("environment/train/_index.json"), "{\"sessions\": [{\"path\": \"a.md\"}]}");
    write(task.resolve("environment/train/a.md"), "> DEVELOPER\n\nearlier");
    write(task.resolve("tests/gold.json"), "{\"real\": \"why?\", \"prev_agent\": \"Done.\"}");
    return task;
  }

  private Outcome runUserBench(Path tasks) {
    return berth(
        "run", "userbench", "--tasks", tasks, "--judge", "offline", "-o", temp.resolve("run"));
  }

  private Outcome runFlowBench() {
    return berth("run", "flowbench", "-l", 2, "-o", temp.resolve("run"));
  }

  private static void assertRefused(Outcome outcome, String... words) {
    assertThat(outcome.status()).as(outcome.err()).isEqualTo(2);
    assertThat(outcome.err()).contains(words);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "environment/history.md",
        "environment/train/unlisted.md",
        "tests/gold.json",
        "tests/verify.py",
        "task.toml"
      })
  void aPackagesFileMayNotBeALinkToTheOutside(String name) throws IOException {
    Path task = userBenchTask("tasks/t");
    link(task.resolve(name), outside);

    assertRefused(runUserBench(task), name, "a link leads it outside");
  }

  @Test
  void norMayItsFolder() throws IOException {
    Path task = userBenchTask("tasks/t");
    link(
        task.resolve("environment"),
        Files.move(task.resolve("environment"), temp.resolve("moved")));

    assertRefused(runUserBench(task), "environment: a link leads it outside");
  }

  @ParameterizedTest
  @ValueSource(strings = {"flowbench", "deepdesk"})
  void norMayAnExportsGold(String benchmark) throws IOException {
    assertThat(berth("harbor", "export", benchmark, "-l", 1, "-o", temp.resolve("pack"))
            .status())
        .isZero();
    Path tests = find(temp.resolve("pack"), "tests");
    link(tests, Files.move(tests, temp.resolve("moved")));

    assertRefused(
        berth("list", benchmark, "--tasks", temp.resolve("pack")),
        "tests: a link leads it outside");
  }

  @Test
  void anExportedJobsOwnCopyIsNotReadFromTheOutside() throws IOException {
    assertThat(runFlowBench().status()).isZero();
    berth("harbor", "export-job", temp.resolve("run"), "-o", temp.resolve("job"));
    Path copy = find(temp.resolve("job"), "berth/trial.json");
    link(
        copy,
        write(outside, Files.readString(copy).replace("\"answer\":\"", "\"answer\":\"private")));

    berth("harbor", "import-job", temp.resolve("job"), "-o", temp.resolve("again"));

    assertThat(temp.resolve("again/trials.jsonl"))
        .content()
        .contains("scored")
        .doesNotContain("private");
  }

  private static Path find(Path folder, String ending) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.endsWith(ending)).findFirst().orElseThrow();
    }
  }

  @Test
  void aFolderOfLinksToWholeTasksIsASubset() throws IOException {
    link(temp.resolve("subset/t"), userBenchTask("tasks/t"));

    assertThat(runUserBench(temp.resolve("subset")).out()).contains("1 of 1 trial passed");
  }

  @Test
  void aSnapshotInHuggingFacesCacheLoads() throws IOException {
    Path task = userBenchTask("hub/dataset/snapshots/abc/t");
    Path blobs = Files.createDirectories(temp.resolve("hub/dataset/blobs"));
    try (Stream<Path> files = Files.walk(task)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        link(
            file, file.getParent().relativize(Files.move(file, blobs.resolve(file.getFileName()))));
      }
    }

    assertThat(runUserBench(task.getParent()).out()).contains("1 of 1 trial passed");
  }

  @ParameterizedTest
  @CsvSource({"../../tests/gold.json, not in the pack", "a:b.md, no colon or backslash"})
  void aTrainSessionIsAFileOfThePack(String name, String cause) throws IOException {
    Path train = userBenchTask("tasks/t").resolve("environment/train");
    write(
        train.resolve("_index.json"),
        Json.write(Map.of("sessions", List.of(Map.of("path", name)))));
    Files.write(
        train.resolve(name),
        new byte[] {'\n'},
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND);

    assertRefused(runUserBench(temp.resolve("tasks")), name, cause);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aSkillMayNotLinkToTheOutside(boolean toAFolder) throws IOException {
    Path skill = write(temp.resolve("skill/SKILL.md"), "Be brief.").getParent();
    link(skill.resolve("notes"), toAFolder ? outside.getParent() : outside);

    assertRefused(
        berth("run", "userbench", "--skill", skill, "-o", temp.resolve("run")),
        "notes: a link leads it outside");
  }

  @ParameterizedTest
  @CsvSource({"../../up, up", "/etc/x, etc-x", "aux, aux-file"})
  void aDevelopersIdBecomesAPlainName(String developer, String profile) throws IOException {
    Map<String, String> point = Map.of(
        "point_id", "../s#2", "context", "> AGENT\n\nDone.", "real", "ok", "prev_agent", "Done.");
    Path cohort = write(
        temp.resolve("in/cohort.json"),
        Json.write(
            List.of(Map.of("user", developer, "profile", "Terse.", "points", List.of(point)))));

    assertThat(UserBench.load(cohort).writeProfiles(temp.resolve("a/b/profiles")))
        .containsExactly(Map.entry(developer, temp.resolve("a/b/profiles").resolve(profile)));
    assertThat(Disk.list(temp))
        .extracting(Path::getFileName)
        .map(Path::toString)
        .containsExactly("a", "home", "in");
  }

  @ParameterizedTest
  @ValueSource(strings = {"trials.jsonl", "predictions.jsonl", ".lock", "artifacts"})
  void resumingWritesThroughNoLink(String name) throws IOException {
    assertThat(runFlowBench().status()).isZero();
    Disk.deleteTree(temp.resolve("run/artifacts"));
    link(
        temp.resolve("run").resolve(name),
        name.equals("artifacts") ? outside.getParent() : outside);

    assertRefused(runFlowBench(), name + ": is a link");
    assertThat(outside).hasContent(PRIVATE);
  }

  @Test
  void aReportThatNobodyNamedIsWrittenThroughNoLink() throws IOException {
    assertThat(runFlowBench().status()).isZero();
    link(temp.resolve("run/report.html"), outside);

    Outcome report = berth("report", temp.resolve("run"));

    assertThat(report.out()).contains("2 of 2 trials passed");
    assertThat(report.err()).contains("report.html: is a link");
    assertThat(outside).hasContent(PRIVATE);
  }

  @Test
  void aStoredTrialNamesOnlyArtifacts() throws IOException {
    assertThat(berth("run", "deepdesk", "-l", 1, "-o", temp.resolve("run")).status())
        .isZero();
    Path log = temp.resolve("run/trials.jsonl");
    write(log, Files.readString(log).replaceAll("[0-9a-f]{64}\\.json", "../../home/private.json"));

    Outcome rescored = berth("rescore", temp.resolve("run"), "-o", temp.resolve("again"));

    assertThat(rescored.out()).contains("1 unscored", "is not the name of an artifact");
  }

  @Test
  void aFolderOfAnswersSkipsALinkToTheOutside() throws IOException {
    write(temp.resolve("inbox/own.json"), "[]");
    link(temp.resolve("inbox/linked.json"), outside);

    Run run = DeepDesk.scenario(7).task("01").scoreFolder(temp.resolve("inbox"));

    assertThat(run.taskIds()).singleElement().asString().contains("own.json");
    assertThat(run.toString()).contains("linked.json");
  }

  @ParameterizedTest
  @ValueSource(strings = {"verifier/no-verdict.json", "agent"})
  void aJobsTrialBringsInNoOutsideFile(String name) throws IOException {
    write(
        outside.resolveSibling("trajectory.json"),
        "{\"steps\": [{\"source\": \"user\", \"message\": \"private words\"}]}");
    Path trial = temp.resolve("job/t__1");
    write(trial.resolve("result.json"), """
        {"task_name": "t", "trial_name": "t__1", "config": {"task": {"path": "t"}},
         "exception_info": {"exception_type": "RewardFileNotFoundError"}}
        """);
    link(trial.resolve(name), name.equals("agent") ? outside.getParent() : outside);

    berth("harbor", "import-job", trial.getParent(), "-o", temp.resolve("run"));

    assertThat(temp.resolve("run/trials.jsonl"))
        .content()
        .contains("unscored")
        .doesNotContain("private");
  }

  @Test
  void anExportsOutputsAreInItsWorkspace() throws IOException {
    assertThat(berth("harbor", "export", "flowbench", "-l", 1, "-o", temp.resolve("pack"))
            .status())
        .isZero();
    Path card = find(temp.resolve("pack"), "tests/berth.json");
    String sound = Files.readString(card);
    Path workspace = link(temp.resolve("work/out"), outside.getParent()).getParent();
    Object[] verify = {
      "harbor",
      "verify",
      card.getParent().getParent(),
      "--workspace",
      workspace,
      "--logs",
      temp.resolve("logs")
    };

    write(card, sound.replace("answer.txt", "../home/private.json"));
    assertRefused(berth(verify), "must be files in the workspace");

    write(card, sound.replace("answer.txt", "out/private.json"));
    assertThat(berth(verify).status()).isZero();
    assertThat(temp.resolve("logs/verdict.json"))
        .content()
        .contains("NO_ANSWER")
        .doesNotContain("words");
  }
}
