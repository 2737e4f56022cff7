package dev.berth.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.deepdesk.DeepDesk;
import dev.berth.eval.harbor.export.HarborExport;
import dev.berth.eval.plugin.Options;
import dev.berth.eval.run.Benchmark;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.Runner;
import dev.berth.eval.task.Selection;
import dev.berth.eval.task.Task;
import dev.berth.eval.task.TaskSet;
import dev.berth.eval.task.TaskSetCheck;
import dev.berth.flowbench.FlowBench;
import dev.berth.userbench.UserBench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a user has learnt on one benchmark holds on the others. */
@Tag("slow")
class EntryPointsTest {
  @TempDir
  Path temp;

  private static List<String> ids(TaskSet tasks) {
    return tasks.stream().map(Task::id).toList();
  }

  @ParameterizedTest
  @ValueSource(classes = {DeepDesk.class, FlowBench.class, UserBench.class})
  void eachIsBuiltInLoadedAndSelectedAsItsOwnType(Class<?> type)
      throws ReflectiveOperationException {
    assertThat(type.getMethod("load", Path.class).getReturnType()).isEqualTo(type);
    assertThat(type.getMethod("select", Selection.class).getReturnType()).isEqualTo(type);
    TaskSet whole = (TaskSet) type.getMethod("builtIn").invoke(null);
    List<String> all = ids(whole);

    TaskSet chosen =
        whole.select(Selection.all().first(3)).select(Selection.all().exclude(all.get(0)));

    assertThat(ids(chosen)).isEqualTo(all.subList(1, 3));
    assertThat(chosen.traits().idsLeftOut())
        .hasSize(all.size() - 2)
        .doesNotContainAnyElementsOf(ids(chosen));
    assertThat(chosen.about().get(TaskSet.SELECTION))
        .matches("3 of " + all.size() + " tasks .*, then 2 of 3 tasks .*");
    assertThat(Runner.oracle(chosen).run().summary().overall().passed()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"deepdesk", "flowbench", "userbench"})
  void eachKeepsTheContract(String benchmark) {
    assertThat(TaskSetCheck.of(Benchmark.named(benchmark).load(Options.none())).problems())
        .isEmpty();
  }

  @Test
  void aSelectionOfFlowBenchScoresAndWritesOnlyItsTasks() throws IOException {
    Path answers = temp.resolve("answers.jsonl");
    FlowBench.builtIn().writeAnswers(answers);

    FlowBench chosen = FlowBench.builtIn().select(Selection.all().first(5)).withAnswers(answers);
    chosen.writeTasks(temp.resolve("tasks.jsonl"));

    assertThat(chosen.score(answers).summary().overall().passed()).isEqualTo(5);
    assertThat(chosen.smokeCheck(answers).checked()).isEqualTo(5);
    assertThat(Files.readAllLines(temp.resolve("tasks.jsonl"))).hasSize(5);
  }

  @Test
  void aPartOfDeepDeskThatWasExportedScoresFiles() {
    DeepDesk.scenario(7).write(temp.resolve("desk"));
    HarborExport.write(DeepDesk.scenario(7).select(Selection.all().first(1)), temp.resolve("pack"));

    DeepDesk loaded = DeepDesk.load(temp.resolve("pack"));

    assertThat(loaded.task("01").score(temp.resolve("desk/oracle/01.json")).points())
        .isEqualTo(100);
    assertThatThrownBy(() -> loaded.task("04")).hasMessageContaining("an id such as seed7-01");
  }

  @Test
  void aPlanThatNotepadSavedAsUnicodeOpens() throws IOException {
    Run run =
        Runner.oracle(FlowBench.builtIn().select(Selection.all().first(2))).run(temp);
    Path plan = temp.resolve("run.json");
    Files.writeString(plan, Files.readString(plan).replace("\n", "\r\n"), UTF_16);

    assertThat(Run.open(temp).summary().toJson()).isEqualTo(run.summary().toJson());
  }
}
