package dev.berth.eval.task;

import dev.berth.eval.agent.Meter;
import dev.berth.eval.score.Reward;
import dev.berth.eval.score.Submission;
import dev.berth.eval.score.Verifier;

/** A verifier that asks a model. A run records the tokens, and counts them against its cost cap. */
public interface JudgedVerifier extends Verifier {
  /** As {@link #verify(Submission)}, and puts each request to the model through the meter. */
  Reward verify(Submission submission, Meter meter);

  @Override
  default Reward verify(Submission submission) {
    return verify(submission, Meter.UNLIMITED);
  }
}
