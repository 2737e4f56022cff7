package dev.berth.eval.agent;

import dev.berth.eval.fault.InfrastructureException;

/** Holds a model's requests to a run's cost cap. It must be safe to call from many threads. */
public interface Meter {
  /** Allows every request. */
  Meter UNLIMITED = new Meter() {
    @Override
    public void requireRoom() {}

    @Override
    public void add(Usage paid) {}
  };

  /**
   * Call it before each request.
   *
   * @throws InfrastructureException if the run may spend no more
   */
  void requireRoom();

  /** Counts the tokens that a request has cost. */
  void add(Usage paid);
}
