package dev.berth.langchain4j.internal.chat;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Stopwatch;
import dev.berth.eval.agent.Environment;
import dev.berth.eval.agent.LimitException;
import dev.berth.eval.agent.Limits;
import dev.berth.eval.agent.Meter;
import dev.berth.eval.agent.Trace;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.eval.plugin.Options;
import dev.berth.eval.plugin.internal.Settings;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Gets a reply from a model, or gives up with an {@link InfrastructureException}. One serves all
 * the trials of a run.
 */
public final class Caller {
  private static final Duration LONGEST_SILENCE = Duration.ofMinutes(10);
  private static final Duration LONGEST_WITHOUT_A_LIMIT = Duration.ofHours(1);
  private static final Duration LONGEST_LOAN = Duration.ofDays(7);
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);
  private static final Duration LONGEST_BACKOFF = Duration.ofMinutes(1);
  private static final int USUAL_RETRIES = 6;
  private static final int MOST_TIMEOUTS = 3;
  private static final int MOST_FAILURES_IN_A_ROW = 8;

  private final Model model;
  private final String name;
  private final int retries;
  private final @Nullable Duration timeout;
  private final AtomicLong replies = new AtomicLong();
  private final AtomicInteger failuresInARow = new AtomicInteger();

  private Caller(Model model, String name, int retries, @Nullable Duration timeout) {
    this.model = model;
    this.name = name;
    this.retries = retries;
    this.timeout = timeout;
  }

  public static Caller of(ChatModel own) {
    requireNonNull(own);
    return new Caller((request, progress) -> own.chat(request), "the model", USUAL_RETRIES, null);
  }

  public static Caller of(Model model, String name, Options options) {
    Settings settings = new Settings(options);

    return new Caller(
        model,
        name,
        settings.maxRetries().orElse(USUAL_RETRIES),
        settings.requestTimeout().orElse(null));
  }

  public Caller withModel(Model other) {
    return new Caller(other, name, retries, timeout);
  }

  public Caller withRetries(int count) {
    checkArgument(count >= 0, "retries must be 0 or more, got %s", count);
    return new Caller(model, name, count, timeout);
  }

  public Caller withTimeout(Duration limit) {
    checkArgument(
        limit.toMillis() > 0 && limit.toDays() <= 1,
        "a request's time limit must be from a millisecond to a day, got %s",
        limit);
    return new Caller(model, name, retries, limit);
  }

  /** Asks a judge's model, and puts each try through the meter. */
  public Completion callAsJudge(ChatRequest request, Meter meter) throws InterruptedException {
    return call(request, null, meter, reply -> reply);
  }

  /**
   * Asks the agent's model.
   *
   * @param trial its clock stops for failed requests, and its trace counts their cost
   * @param record gets the reply while the trial is still held open, so that one past the time
   *     limit is not lost
   * @throws LimitException if the trial is out of time, or its own turns have filled the model's
   *     context
   */
  Completion call(ChatRequest request, Environment trial, UnaryOperator<Completion> record)
      throws InterruptedException {
    return call(request, trial, Meter.UNLIMITED, record);
  }

  private Completion call(
      ChatRequest request,
      @Nullable Environment trial,
      Meter judge,
      UnaryOperator<Completion> record)
      throws InterruptedException {
    long repliesBefore = replies.get();
    int timeouts = 0;
    for (int retry = 0; ; retry++) {
      Fault fault;
      try {
        judge.requireRoom();
        boolean afterATimeout = timeouts > 0;
        return once(request, trial, completion -> {
          judge.add(completion.usage());
          replies.incrementAndGet();
          if (trial == null) {
            succeeded();
          } else if (afterATimeout) {
            trial.trace().noteSecondChance();
          }
          return record.apply(completion);
        });
      } catch (LimitException | InfrastructureException | InterruptedException e) {
        throw e;
      } catch (Exception e) {
        fault = Fault.of(e);
      }
      judge.add(fault.billed());
      if (trial != null) {
        trial.trace().addDiscarded(fault.billed());
      }
      // A first prompt that does not fit is the setup's fault.
      if (fault.kind() == Fault.Kind.CONTEXT_FULL && trial != null && hasTurns(request)) {
        trial.trace().stopForContext();
      }
      timeouts += fault.kind() == Fault.Kind.TIMEOUT ? 1 : 0;
      requireWorthRetrying(
          fault,
          retry,
          retry >= retries || timeouts >= MOST_TIMEOUTS,
          replies.get() > repliesBefore);
      Duration wait = Collections.max(List.of(fault.retryAfter(), backoff(fault, retry)));
      if (trial == null) {
        TimeUnit.NANOSECONDS.sleep(wait.toNanos());
      } else {
        trial.trace().backOff(wait);
      }
    }
  }

  /**
   * Records that a conversation came to its end, which one reply does not show: every second
   * request may fail.
   */
  void succeeded() {
    failuresInARow.set(0);
  }

  private void requireWorthRetrying(
      Fault fault, int retry, boolean lastTry, boolean othersGotThrough) {
    String message =
        name + ": " + fault.getMessage() + (retry == 0 ? "" : " (" + (retry + 1) + " tries)");
    if (fault.kind() == Fault.Kind.FATAL
        || (fault.kind() == Fault.Kind.UNREACHABLE && replies.get() == 0)) {
      throw InfrastructureException.fatal(message);
    } else if (fault.retryAfter().compareTo(LONGEST_WAIT) > 0) {
      throw InfrastructureException.fatal(
          message + "; it asks for a wait of " + fault.retryAfter().toMinutes() + " minutes");
    } else if (lastTry
        && fault.kind() == Fault.Kind.RATE_LIMIT
        && (retries == 0 || !othersGotThrough)) {
      throw InfrastructureException.fatal(message + "; lower -n or raise --max-retries");
    } else if (lastTry
        || fault.kind() == Fault.Kind.OF_THIS_REQUEST
        || fault.kind() == Fault.Kind.CONTEXT_FULL) {
      // Thought that is not streamed looks like a dead server, and a refusal may be of the model's
      // own words.
      boolean mayBeTheModels =
          fault.kind() == Fault.Kind.TIMEOUT || fault.kind() == Fault.Kind.OF_THIS_REQUEST;
      throw failuresInARow.incrementAndGet() % MOST_FAILURES_IN_A_ROW == 0
          ? InfrastructureException.fatal(
              message + "; " + MOST_FAILURES_IN_A_ROW + " trials in a row have failed")
          : mayBeTheModels
              ? InfrastructureException.unattributed(message)
              : new InfrastructureException(message);
    }
  }

  /** Rate limits are mostly by the minute, so their six waits add up to one. */
  private static Duration backoff(Fault fault, int retry) {
    long millis = Math.min(
        LONGEST_BACKOFF.toMillis(),
        (fault.kind() == Fault.Kind.RATE_LIMIT ? 1000L : 250L) << Math.min(retry, 10));
    return Duration.ofMillis(millis + ThreadLocalRandom.current().nextLong(millis / 4));
  }

  private static boolean hasTurns(ChatRequest request) {
    return request.messages().stream().anyMatch(AiMessage.class::isInstance);
  }

  private Completion once(
      ChatRequest request, @Nullable Environment trial, UnaryOperator<Completion> record)
      throws Exception {
    if (trial == null) {
      return record.apply(withoutALimit(request, false));
    }
    Trace trace = trial.trace();
    boolean mayBeSilent = hasTurns(request) && !trial.outputs().isEmpty();
    Optional<Limits> limits = trial.limits();
    if (limits.isEmpty()) {
      return trace.awaitProvider(
          Duration.ZERO, () -> record.apply(withoutALimit(request, mayBeSilent)));
    }
    Duration silence = requireNonNullElse(
        timeout, Collections.min(List.of(LONGEST_SILENCE, limits.get().timeout())));
    // Enough to see a silence out that starts at the limit, and to give back all the time of a
    // failure.
    Duration loan = Collections.min(List.of(LONGEST_LOAN, trace.timeLeft().orElseThrow()))
        .plus(silence)
        .plusSeconds(10);
    return trace.awaitProvider(
        loan,
        () -> record.apply(new OpenRequest(model, request, mayBeSilent)
            .await(silence, () -> trace.timeLeft().orElseThrow().minus(loan))));
  }

  private Completion withoutALimit(ChatRequest request, boolean mayBeSilent)
      throws InterruptedException {
    Stopwatch clock = Stopwatch.createStarted();
    Completion completion = new OpenRequest(model, request, mayBeSilent)
        .await(
            requireNonNullElse(timeout, LONGEST_SILENCE),
            () -> LONGEST_WITHOUT_A_LIMIT.minus(clock.elapsed()));
    if (completion.isOutOfTime()) {
      throw new Fault(Fault.Kind.OF_THIS_REQUEST, "its reply did not end in an hour")
          .billing(completion.usage());
    }
    return completion;
  }
}
