package dev.berth.eval.agent;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Stopwatch;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.berth.eval.fault.InfrastructureException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What has happened in a trial so far, and the budgets it is held to. The toolbox adds tool calls;
 * the agent adds its model's turns. Safe for use from many threads.
 */
public final class Trace {
  private final List<Step> steps = new ArrayList<>();
  private Usage usage = Usage.of(0, 0);
  private Usage discarded = Usage.of(0, 0);
  private int turns;
  private int toolCalls;
  private @Nullable Limits limits;
  private @Nullable Deadline deadline;
  private boolean stopped;
  private boolean ranOutInAPause;
  private Meter meter = Meter.UNLIMITED;
  private boolean announcesRequests;
  private boolean secondChance;
  private @Nullable Limit limitReached;
  private @Nullable String hostFault;
  private @Nullable InfrastructureException outage;

  private Briefing briefing;
  private @Nullable String gap;
  private Instant startedAt = Instant.now();
  private final Stopwatch clock = Stopwatch.createStarted();

  Trace(String instruction) {
    briefing = new Briefing(instruction, List.of(), Optional.empty());
  }

  public synchronized Briefing briefing() {
    return briefing;
  }

  synchronized void rebrief(UnaryOperator<Briefing> change) {
    briefing = change.apply(briefing);
  }

  /**
   * Records that the steps differ from what the agent saw and said, so that nobody trains on them.
   * The score is not affected.
   *
   * @param reason the same words in every trial, since an export counts trials by it
   */
  public synchronized void noteGap(String reason) {
    gap = requireNonNullElse(gap, reason);
  }

  /** Returns what {@link #noteGap} was first told. */
  public synchronized Optional<String> gap() {
    return Optional.ofNullable(gap);
  }

  /** Returns when the limits were set, or else when the environment was opened. */
  public synchronized Instant startedAt() {
    return startedAt.truncatedTo(ChronoUnit.MILLIS);
  }

  /** Returns the time from then until now, or until the environment closed. */
  public synchronized Duration elapsed() {
    return clock.elapsed();
  }

  /**
   * Records a reply of the agent's model.
   *
   * @throws LimitException once the turn is recorded, if it went past a limit
   * @throws InfrastructureException if the cost cap is reached, for an agent that does not call
   *     {@link #requireTurn}
   */
  public void addTurn(String text, Usage used) {
    addTurn(Step.Turn.of(text, used));
  }

  /** As {@link #addTurn(String, Usage)}, for a reply of which more is known. */
  public synchronized void addTurn(Step.Turn turn) {
    steps.add(turn);
    usage = usage.plus(turn.usage());
    turns++;
    if (!turn.isReplayed()) {
      meter.add(turn.usage());
    }
    if (limits != null) {
      stopIf(turns > limits.maxTurns(), Limit.TURNS);
      long tokens = usage.inputTokens() + usage.outputTokens();
      stopIf(tokens > limits.maxTokens().orElse(Long.MAX_VALUE), Limit.TOKENS);
    }
    // A first reply may well be the whole of the work, but a second shows a loop.
    if (turns > 1 && !announcesRequests) {
      requireRoom();
    }
  }

  /**
   * Call it before asking the model, so as not to pay for a reply that could not count.
   *
   * @throws LimitException if no turn is left
   * @throws InfrastructureException if the cost cap is reached, which leaves the trial unscored
   */
  public synchronized void requireTurn() {
    if (limits != null) {
      stopIf(turns >= limits.maxTurns(), Limit.TURNS);
    }
    admitRequest();
  }

  /**
   * Returns whether the cost cap allows another request. Unlike {@link #requireTurn}, it never
   * voids the trial.
   */
  public synchronized boolean hasRoom() {
    try {
      meter.requireRoom();
      return true;
    } catch (InfrastructureException reached) {
      return false;
    }
  }

  private synchronized void admitRequest() {
    requireOpen();
    announcesRequests = true;
    requireRoom();
  }

  /** Voids the trial even if the agent goes on, since it has less than its budgets allow. */
  private void requireRoom() {
    try {
      meter.requireRoom();
    } catch (InfrastructureException e) {
      fail(String.valueOf(e.getMessage()));
      throw e;
    }
  }

  /**
   * Makes a request whose time counts against the agent only if it succeeds, so that an outage
   * cannot end as a score. The trial therefore outlasts its time limit while the request is open,
   * by {@code atMost} or less.
   *
   * @throws InfrastructureException in place of the request, if the cost cap is reached
   */
  public <T> T awaitProvider(Duration atMost, Callable<T> request) throws Exception {
    admitRequest();
    return await(atMost, request, true);
  }

  /**
   * Records that a limit is reached that the trace does not count itself, such as a sandbox's
   * memory.
   *
   * @throws LimitException always
   */
  public synchronized void stopAt(Limit limit) {
    stopIf(true, limit);
  }

  /**
   * Waits for something that the host owes the agent, such as a sandbox. Up to {@code atMost} of
   * that time does not count against the agent, however the wait ends.
   */
  public <T> T awaitHost(Duration atMost, Callable<T> wait) throws Exception {
    return await(atMost, wait, false);
  }

  private <T> T await(Duration atMost, Callable<T> wait, boolean successCounts) throws Exception {
    long allowed = allow(atMost);
    long start = System.nanoTime();
    boolean counts = false;
    try {
      T result = wait.call();
      counts = successCounts;
      return result;
    } finally {
      moveDeadline((counts ? 0 : Math.min(allowed, System.nanoTime() - start)) - allowed);
    }
  }

  /** Sleeps before a failed request is made again. The time does not count against the agent. */
  public void backOff(Duration wait) throws InterruptedException {
    TimeUnit.NANOSECONDS.sleep(allow(wait));
  }

  /** Gives back time that a failed request took. It has no effect once the time is up. */
  public synchronized void giveBack(Duration time) {
    if (timeLeft().filter(Duration::isZero).isEmpty()) {
      moveDeadline(time.toNanos());
    }
  }

  /**
   * Voids the trial for a failure of the provider during it, also if that comes to light only after
   * the time limit.
   */
  public synchronized void noteOutage(InfrastructureException failure) {
    outage = requireNonNullElse(outage, failure);
  }

  /** Returns what {@link #noteOutage} was first told. */
  public synchronized Optional<InfrastructureException> outage() {
    return Optional.ofNullable(outage);
  }

  /**
   * Records a call of one of the agent's own tools, such as its shell. It counts against no limit.
   */
  public void addOwnCall(Step.ToolCall call) {
    add(call.withOuter(true));
  }

  /** Returns the time until the limit; empty if there is none. */
  public synchronized Optional<Duration> timeLeft() {
    return Optional.ofNullable(deadline).map(Deadline::left);
  }

  private synchronized long allow(Duration more) {
    checkArgument(
        !more.isNegative() && more.toDays() <= 365,
        "a wait must be from nothing to a year, got %s",
        more);
    // Time that has run out cannot be bought back.
    requireOpen();
    moveDeadline(more.toNanos());
    return more.toNanos();
  }

  private synchronized void moveDeadline(long nanos) {
    if (deadline != null) {
      deadline.move(nanos);
    }
  }

  /** Stops work that no budget counts, once any of them is spent. */
  synchronized void requireOpen() {
    stopIf(false, Limit.TIME);
  }

  synchronized boolean isStopped() {
    return stopped;
  }

  /**
   * Records the tokens of a reply that was of no use through the provider's fault. They cost, but
   * count against no limit.
   */
  public synchronized void addDiscarded(Usage used) {
    discarded = discarded.plus(used);
    meter.add(used);
  }

  public synchronized Usage discardedUsage() {
    return discarded;
  }

  /**
   * Records that a reply came only when its request was made again, after a failure that may have
   * been the model's own. Summaries count the trial as one that ran again.
   */
  public synchronized void noteSecondChance() {
    secondChance = true;
  }

  public synchronized boolean hadSecondChance() {
    return secondChance;
  }

  /** Counts time that did not pass, such as what a replayed turn once took. */
  public synchronized void charge(Duration time) {
    checkArgument(
        !time.isNegative() && time.toDays() <= 365,
        "a time must be from nothing to a year, got %s",
        time);
    moveDeadline(-time.toNanos());
  }

  public synchronized List<Step> steps() {
    return List.copyOf(steps);
  }

  /** Returns the total over the recorded turns, or empty if there are none. */
  public synchronized Optional<Usage> usage() {
    return turns == 0 ? Optional.empty() : Optional.of(usage);
  }

  public synchronized int toolCalls() {
    return toolCalls;
  }

  /** Returns the first limit that stopped the agent. */
  public synchronized Optional<Limit> limitReached() {
    return Optional.ofNullable(limitReached);
  }

  /** Returns what failed on the host, if anything: it voids the trial even if the agent goes on. */
  public synchronized Optional<String> hostFault() {
    return Optional.ofNullable(hostFault).or(() -> outage().map(Throwable::getMessage));
  }

  synchronized Optional<Limits> limits() {
    return Optional.ofNullable(limits);
  }

  synchronized void enforce(Limits budgets, Meter costs, Pauses pauses) {
    checkState(limits == null, "this environment's limits are already set");
    limits = budgets;
    meter = costs;
    deadline = new Deadline(budgets.timeout(), pauses);
    if (stopped) {
      deadline.stop();
    } else {
      startedAt = Instant.now();
      clock.reset().start();
    }
  }

  /** Counts a call before it runs, so that parallel calls cannot pass the limit together. */
  synchronized void admitToolCall() {
    if (limits != null) {
      stopIf(toolCalls >= limits.maxToolCalls(), Limit.TOOL_CALLS);
    }
    // Its result would go to the model, in a request that is not announced.
    if (turns > 0 && !announcesRequests) {
      requireRoom();
    }
    toolCalls++;
  }

  synchronized void add(Step.ToolCall call) {
    steps.add(call);
  }

  @CanIgnoreReturnValue
  synchronized InfrastructureException fail(String fault) {
    // What fails after the deadline cannot have cost the agent anything, and must not excuse it.
    if (!pastDeadline() && hostFault == null) {
      hostFault = fault;
    }
    return new InfrastructureException(fault);
  }

  /** Ends the agent's time, so that closing an environment does not count against it. */
  synchronized void stopClock() {
    if (!stopped) {
      clock.stop();
    }
    stopped = true;
    if (deadline != null) {
      deadline.stop();
    }
  }

  /** Returns whether the agent's time ran out, and records it. */
  synchronized boolean isLate() {
    boolean late = pastDeadline();
    if (late && limitReached == null && !ranOutInAPause) {
      limitReached = Limit.TIME;
    }
    return late;
  }

  /** Voids the trial if the time ran out, and a long pause of this process may be why. */
  private boolean pastDeadline() {
    if (deadline == null || !deadline.left().isZero()) {
      return false;
    }
    if (deadline.hadLongPause() && limitReached != Limit.TIME && hostFault == null) {
      hostFault = "Berth was suspended, and the time limit passed meanwhile";
      ranOutInAPause = true;
    }
    return true;
  }

  private void stopIf(boolean spent, Limit limit) {
    if (limitReached == null && spent) {
      limitReached = limit;
    } else if (limitReached == null && isLate()) {
      throw new LimitException(Limit.TIME);
    }
    if (limitReached != null) {
      throw new LimitException(limitReached);
    }
  }
}
