package dev.berth.userbench.internal.task;

import dev.berth.eval.fault.InputException;
import dev.berth.userbench.internal.judge.Exchange;
import dev.berth.userbench.internal.judge.Judge;
import dev.berth.userbench.internal.judge.Scoring;
import dev.berth.userbench.internal.judge.Verdict;

/** Stands in until the user names a judge, so that tasks can be listed and selected. */
public final class NoJudge implements Judge {
  @Override
  public String id() {
    return "nobody yet";
  }

  @Override
  public String method() {
    return "none";
  }

  @Override
  public void requireReady() {
    throw refusal();
  }

  @Override
  public Verdict label(Exchange exchange, Scoring scoring) {
    throw refusal();
  }

  private static InputException refusal() {
    return new InputException("no judge is named, and this text may be private, so Berth chooses"
        + " none. Name one with --judge, " + Judges.VARIABLE + " or judgedBy: PROVIDER/MODEL is"
        + " sent the messages, and --judge offline sends nothing and gives a smoke result");
  }
}
