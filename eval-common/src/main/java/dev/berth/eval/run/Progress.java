package dev.berth.eval.run;

/** How far a run has come. Trials kept from an earlier start count as done. */
public final class Progress {
  private final int done;
  private final int total;
  private final int unscored;

  Progress(int done, int total, int unscored) {
    this.done = done;
    this.total = total;
    this.unscored = unscored;
  }

  public int done() {
    return done;
  }

  public int total() {
    return total;
  }

  /** Returns how many of the done trials are unscored. */
  public int unscored() {
    return unscored;
  }

  @Override
  public String toString() {
    return done + "/" + total + (unscored == 0 ? "" : ", " + unscored + " unscored");
  }
}
