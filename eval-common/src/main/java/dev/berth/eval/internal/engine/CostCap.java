package dev.berth.eval.internal.engine;

import dev.berth.eval.agent.Meter;
import dev.berth.eval.agent.Usage;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.eval.internal.store.Outcome;
import dev.berth.eval.internal.store.Rates;
import dev.berth.eval.internal.store.Spec;
import dev.berth.eval.internal.store.StoredRun;
import dev.berth.eval.internal.store.Tokens;
import dev.berth.eval.internal.store.TrialRecord;
import java.util.Optional;

/**
 * Charges a run's agent and judge to a purse, at the run's prices. Each request asks first, so only
 * those in flight can pass the cap. Safe for use from many threads.
 */
record CostCap(Spec spec, Purse purse) {
  /** Counts what the earlier parts of the run have cost. */
  static CostCap of(StoredRun soFar, Purse purse) {
    if (purse.left().isPresent()) {
      purse.subtract(soFar.totalCost());
    }
    return new CostCap(soFar.spec(), purse);
  }

  CostCap share(double fraction) {
    return new CostCap(spec, purse.share(fraction));
  }

  Meter ofAgent() {
    return meter(spec.price(), StopReason.AGENT_UNPRICED, StopReason.AGENT_UNREPORTED);
  }

  Meter ofJudge() {
    return meter(spec.judgePrice(), StopReason.JUDGE_UNPRICED, StopReason.JUDGE_UNREPORTED);
  }

  private Meter meter(Optional<Rates> price, StopReason unpriced, StopReason unreported) {
    if (purse.left().isEmpty()) {
      return Meter.UNLIMITED;
    }
    return new Meter() {
      @Override
      public void requireRoom() {
        purse.refusal().ifPresent(why -> {
          throw InfrastructureException.fatal(why.words());
        });
      }

      @Override
      public void add(Usage reported) {
        Usage paid = reported.orEstimate();
        price.ifPresent(known -> purse.subtract(known.costOf(paid)));
        if (price.isEmpty() && !paid.equals(Tokens.ZERO)) {
          purse.cannotCount(unpriced);
        } else if (paid.isPartial() && !price.orElseThrow().isFree()) {
          purse.cannotCount(unreported);
        }
      }
    };
  }

  /** Notices an agent that did its work without reporting one turn, such as another program. */
  void played(TrialRecord trial) {
    boolean worked = trial.status() != Outcome.AGENT_FAILED
        && trial.work().submission() != null
        && !trial.isCrash();
    if (worked && trial.work().tokens().used() == null) {
      ofAgent().add(Usage.unknown());
    }
  }
}
