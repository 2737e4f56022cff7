package dev.berth.cli;

import static dev.berth.cli.Shell.berth;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.berth.deepdesk.DeepDesk;
import dev.berth.eval.io.Disk;
import dev.berth.eval.io.Fields;
import dev.berth.eval.io.Json;
import dev.berth.eval.run.Runner;
import dev.berth.eval.score.Submission;
import dev.berth.eval.task.Selection;
import dev.berth.eval.task.Task;
import dev.berth.eval.task.TaskSet;
import dev.berth.flowbench.FlowBench;
import dev.berth.flowbench.Salt;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class HarborExportCommandsTest {
  private static final String SALT = "a salt that is long enough to be safe";

  @TempDir
  Path folder;

  private static List<String> identities(TaskSet tasks) {
    return tasks.stream().map(task -> task.id() + task.digest() + task.tags()).toList();
  }

  private Path export(Object... choice) {
    Path out = folder.resolve("out");
    Shell.Outcome done =
        berth(Stream.concat(Stream.of("harbor", "export", "-o", out), Stream.of(choice))
            .toArray());
    assertThat(done.status()).as(done.err()).isZero();
    return out;
  }

  private static Path onlyPackage(Path export) {
    return Iterables.getOnlyElement(Iterables.filter(Disk.list(export), Files::isDirectory));
  }

  private Shell.Outcome verify(Path task, String salt) {
    return new Shell(Map.of("BERTH_SALT", salt), "", false)
        .run(
            "harbor",
            "verify",
            task,
            "--workspace",
            task.resolve("solution/outputs"),
            "--logs",
            folder.resolve("logs"));
  }

  @Test
  void aHeldOutExportIsTheSameTasksInTheSameOrderAndIsVerifiedWithoutItsSalt() {
    Path out = export("flowbench", "--salt", SALT, "-i", "*top_product_lookup*", "-l", 11);

    TaskSet source = FlowBench.generate(Salt.of(SALT))
        .select(Selection.all().include("*top_product_lookup*").first(11));
    FlowBench loaded = FlowBench.load(out, Salt.of(SALT));
    assertThat(identities(loaded)).hasSize(11).isEqualTo(identities(source));
    assertThat(loaded.about())
        .containsEntry("trust", source.about().get("trust"))
        .containsKey("selection");
    assertThat(Runner.oracle(loaded).run().summary().mean()).hasValue(1);
    assertThat(berth("run", "flowbench", "--tasks", out, "-a", "oracle").err())
        .contains("its salt");

    Path task = out.resolve(source.iterator().next().id());
    assertThat(verify(task, "").out()).isEqualTo("reward 1.0000\n");
    assertThat(folder.resolve("logs/reward.txt")).hasContent("1.0");
  }

  @Test
  void aPackagesJarsHoldTheClassThatItsScriptStarts() throws IOException {
    Path tests = onlyPackage(export("flowbench", "-l", 1)).resolve("tests");
    String main =
        Files.readString(tests.resolve("berth.sh")).replaceFirst("(?s).*lib/\\*\" (\\S+).*", "$1");

    assertThat(Disk.list(tests.resolve("lib"))).anySatisfy(jar -> {
      try (ZipFile entries = new ZipFile(jar.toFile())) {
        assertThat(entries.getEntry(main.replace('.', '/') + ".class")).isNotNull();
      }
    });
  }

  @Test
  void aWorldThatWasChangedOrIsAnothersScoresNothing() throws IOException {
    Path task = onlyPackage(export("flowbench", "--salt", SALT, "-l", 1));
    Path world = task.resolve("tests/world.json");
    String text = Files.readString(world);

    Files.writeString(world, text.replaceFirst("\\[\"\\w+", "[\"0"));
    assertThat(verify(task, SALT).err()).contains(world + ": the draws do not have their sha256");
    Files.writeString(world, text.replace(Salt.of(SALT).worldId(), "0123456789abcdef"));
    assertThat(verify(task, SALT).err())
        .contains("is the world \"0123456789abcdef\", but the split");
    assertThat(folder.resolve("logs/reward.txt")).doesNotExist();
  }

  @Test
  void aHeldOutPackageThatHasNoWorldIsVerifiedWithItsSalt() throws IOException {
    Path task = onlyPackage(export("flowbench", "--salt", SALT, "-l", 1));
    Files.delete(task.resolve("tests/world.json"));
    Path card = task.resolve("tests/berth.json");
    Map<String, @Nullable Object> earlier =
        new HashMap<>(Fields.parse("card", Files.readString(card)).asMap());
    earlier.remove("evidence");
    earlier.put("variables", List.of("BERTH_SALT"));
    Files.writeString(card, Json.write(earlier));

    assertThat(FlowBench.load(task, Salt.of(SALT))).hasSize(1);
    assertThat(verify(task, SALT).out()).isEqualTo("reward 1.0000\n");
    for (String wrong : List.of("", "another")) {
      Shell.Outcome refused = verify(task, wrong);
      assertThat(refused.status()).isEqualTo(2);
      assertThat(refused.err()).contains("salt");
      assertThat(folder.resolve("logs/reward.txt")).doesNotExist();
    }
  }

  @Test
  void privateAnswersStayTheGold() throws IOException {
    String id = FlowBench.builtIn().iterator().next().id();
    Path answers =
        Files.writeString(folder.resolve("answers.csv"), "task_id,answer\n" + id + ",XYZ\n");
    assertThat(berth(
                "harbor", "export", "flowbench", "--answers", answers, "-o", folder.resolve("out"))
            .err())
        .contains("cannot be scored: the answers file has no answer for it");

    Path out = export("flowbench", "--answers", answers, "-l", 1);

    Task loaded = FlowBench.load(out).task(id);
    assertThat(loaded.digest())
        .isEqualTo(FlowBench.builtIn().withAnswers(answers).task(id).digest());
    assertThat(loaded.verifier().verify(Submission.of("XYZ")).value()).isEqualTo(1);
    assertThat(verify(out.resolve(id), "not read").out()).contains("reward 0.0000", "expected XYZ");
  }

  @Test
  void aDeepDeskExportIsTheSameTasksAndNoOthers() throws IOException {
    Path out = export("deepdesk", "--seed", "9,-4", "-i", "*-02-*");

    TaskSet source = DeepDesk.scenarios(9, -4).select(Selection.all().include("*-02-*"));
    assertThat(identities(DeepDesk.load(out))).hasSize(2).isEqualTo(identities(source));
    assertThat(berth("list", "deepdesk", "--tasks", out).out())
        .isEqualTo("seed9-02-cargo-reconciliation\nseed-4-02-cargo-reconciliation\n");
    assertThat(berth("list", "deepdesk", "--tasks", out, "--seed", 9).err())
        .contains("give --tasks or --seed, not both");
    assertThat(berth("list", "flowbench", "--tasks", out).err())
        .contains("is a task of deepdesk, not of flowbench");
    assertThat(berth("list", "deepdesk", "--tasks", folder).err())
        .contains("holds no package from berth harbor export deepdesk");

    Path scenario = Disk.list(out).get(0).resolve("tests/scenario.json");
    Files.writeString(
        scenario, Files.readString(scenario).replaceFirst("\"seed\": \"[^\"]*", "\"seed\": \"5"));
    assertThat(berth("list", "deepdesk", "--tasks", out).err())
        .contains(scenario + ": the seed \"5\" does not give the scenario");
  }

  @Test
  void verifyingRunsNoCommandThatOnlyThePackageNames() {
    Path ran = folder.resolve("ran");
    Path task = onlyPackage(export("userbench", "-l", 1, "--judge", "command:touch '" + ran + "'"));

    Shell.Outcome refused = verify(task, "");

    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains("judging.json: the judge has a command, server or key");
    assertThat(ran).doesNotExist();
  }

  @Test
  void aBenchmarkWithoutAPackagerIsNamed() {
    Shell.Outcome refused = berth("harbor", "export", "greetings", "-o", folder.resolve("out"));

    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err())
        .isEqualTo(
            "berth: the benchmark \"greetings\" has no Harbor packager on the class path; there is one for [deepdesk, flowbench, userbench]\n");
  }
}
