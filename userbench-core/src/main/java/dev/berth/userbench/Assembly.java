package dev.berth.userbench;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Suppliers;
import dev.berth.eval.agent.Agent;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.io.Text;
import dev.berth.userbench.internal.judge.Judge;
import dev.berth.userbench.internal.judge.ModelJudge;
import dev.berth.userbench.internal.judge.Scoring;
import dev.berth.userbench.internal.pack.Cohort;
import dev.berth.userbench.internal.published.PublishedProtocol;
import dev.berth.userbench.internal.task.Baseline;
import dev.berth.userbench.internal.task.Judging;
import dev.berth.userbench.internal.task.NoJudge;
import dev.berth.userbench.internal.task.PointTask;
import dev.berth.userbench.internal.task.Rules;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The tasks and the judge that a cohort comes to under a setup, and what they are fit for. */
final class Assembly {
  private final Cohort cohort;
  private final Setup setup;
  private final Judging judging;
  private final Supplier<Set<Scoring>> scorings;
  private final Rules rules;
  private final List<PointTask> tasks;

  Assembly(Cohort cohort, Setup setup) {
    this.cohort = cohort;
    this.setup = setup;
    judging = setup.judging();
    scorings = Suppliers.memoize(() -> setup.scoring != null
        ? Set.of(setup.scoring)
        : cohort.points().stream().map(point -> point.content().scoring()).collect(toSet()));
    rules = new Rules(
        setup.showsTrainPacks && setup.inline == null,
        setup.guidance,
        setup.presentation(),
        this::scoring,
        Optional.ofNullable(setup.published)
            .map(variables -> Suppliers.memoize(() -> setup.publishedProtocol(cohort.points()))));
    tasks = cohort.points().stream()
        .map(point -> new PointTask(point, rules, judging))
        .toList();
  }

  List<PointTask> tasks() {
    return tasks;
  }

  Judge judge() {
    return judging.judge();
  }

  Optional<PublishedProtocol> published() {
    return rules.published().map(Supplier::get);
  }

  boolean mixesScorings() {
    return scorings.get().size() != 1;
  }

  Scoring scoring() {
    if (scorings.get().size() > 1) {
      throw new InputException(
          "some of these tasks are scored by move and some by Jaccard, and one mean"
              + " cannot hold both; choose with --scoring move or --scoring jaccard");
    }
    return scorings.get().iterator().next();
  }

  Agent baseline() {
    return rules.writing(new Baseline(cohort.points(), judging, scoring()));
  }

  void requireScorable() {
    Scoring scoring = scoring();
    published().ifPresent(PublishedProtocol::requireReady);
    judge().requireReady();
    if (judge() instanceof ModelJudge model
        && !cohort.points().stream()
            .allMatch(point -> point.content().gold().labels().containsKey(scoring))) {
      model.requireUsableCache();
    }
  }

  /** Refuses the choices that no Harbor package can carry. */
  void requireExportable() {
    if (setup.published != null || setup.inline != null) {
      throw new InputException(
          "an export has Berth's own instruction and verifier, so it takes neither"
              + " --protocol published nor --inline; Harbor runs upstream's packages as they are");
    }
    if (setup.judgeModel != null) {
      throw new InputException("the judge " + Text.quote(setup.judgeName)
          + " is an object of this program, which no package can hold; choose a judge by name");
    }
    // Any other judge need only be usable where Harbor runs.
    if (judge() instanceof NoJudge) {
      judge().requireReady();
    }
    if (setup.guidance.profiles() != null || !setup.guidance.shared().isEmpty()) {
      throw new InputException(
          "skills and profiles belong to a run, not to its packages; give them to harbor run --skill");
    }
  }
}
