package dev.berth.eval.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import dev.berth.eval.FakeTasks;
import dev.berth.eval.fault.InputException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectionTest {
  private static final FakeTasks GROUPED = FakeTasks.numbered(
      100, n -> FakeTasks.yes("t" + n).tagged("group", n < 2 ? "rare" : n < 30 ? "some" : "most"));

  private static List<String> ids(TaskSet tasks, Selection selection) {
    return tasks.select(selection).stream().map(Task::id).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a*|a1 a2 a.b/c a[",
        "a?|a1 a2 a[",
        "a[1-1]|a1",
        "a[!1]|a2 a[",
        "*/c|a.b/c",
        "a.b*|a.b/c",
        "a[|a[",
        "[]A]1|A1",
        "a[^1]|a1"
      })
  void patternsMatchWholeIdsAsAShellDoes(String glob, String expected) {
    FakeTasks tasks = FakeTasks.of(
        Stream.of("a1", "a2", "a.b/c", "a[", "A1", "ba1").map(FakeTasks::yes).toArray(Task[]::new));

    assertThat(ids(tasks, Selection.all().include(glob))).containsExactly(expected.split(" "));
  }

  @Test
  void filtersComeBeforeTheLimitAndTheSubsetSaysWhatItIs() {
    Selection selection = Selection.all().first(2).exclude("t10").include("t1?");

    assertThat(ids(GROUPED, selection)).containsExactly("t11", "t12");
    assertThat(GROUPED.select(selection).about())
        .containsEntry("selection", "2 of 100 tasks (include \"t1?\", exclude \"t10\", first 2)");
  }

  @Test
  void anExcludeThatMatchesNothingIsPointedOut() {
    assertThat(GROUPED.select(Selection.all().exclude("t")).about().get("selection"))
        .endsWith("; \"t\" matches no whole id");
  }

  @Test
  void aChoiceOfNothingIsRefused() {
    assertThatThrownBy(() -> GROUPED.select(Selection.all().include("t1").include("T2")))
        .isInstanceOf(InputException.class)
        .hasMessage("the pattern \"T2\" matches no whole task id; the ids are t0, t1 and 98 more");
    assertThatThrownBy(() -> GROUPED.select(Selection.all().exclude("*")))
        .hasMessage("no task is left after exclude \"*\"");
  }

  @Property(seed = "3", tries = 30)
  void aSampleReachesEveryGroupInProportionWhateverTheOrder(@ForAll long seed) {
    Selection sample = Selection.all().sample(21, seed);

    assertThat(GROUPED.select(sample).stream()
            .collect(
                Collectors.groupingBy(task -> task.tags().get("group"), Collectors.counting())))
        .isEqualTo(Map.of("rare", 1L, "some", 6L, "most", 14L));
    assertThat(ids(new FakeTasks(Lists.reverse(GROUPED.tasks()), Map.of()), sample))
        .containsExactlyInAnyOrderElementsOf(ids(GROUPED, sample));
    assertThat(ids(GROUPED, Selection.all().sample(40, seed))).containsAll(ids(GROUPED, sample));
    assertThat(ids(GROUPED, Selection.all().sample(21, seed + 1)))
        .isNotEqualTo(ids(GROUPED, sample));
  }
}
