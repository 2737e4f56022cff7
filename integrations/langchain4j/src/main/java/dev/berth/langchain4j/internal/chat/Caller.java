package dev.berth.langchain4j.internal.chat;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Stopwatch;
import dev.berth.eval.agent.Environment;
import dev.berth.eval.agent.LimitException;
import dev.berth.eval.agent.Limits;
import dev.berth.eval.agent.Meter;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.eval.internal.Threads;
import dev.berth.eval.plugin.Options;
import dev.berth.eval.plugin.internal.Settings;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Gets a reply from a model, or gives up with an {@link InfrastructureException}. One serves all
 * the trials of a run.
 */
public final class Caller {
  private static final Duration LONGEST_REQUEST = Duration.ofMinutes(10);
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);
  private static final Duration LONGEST_BACKOFF = Duration.ofMinutes(1);
  private static final int MOST_TIMEOUTS = 3;
  private static final int MOST_FAILURES_IN_A_ROW = 8;

  private final ChatModel model;
  private final String name;
  private final int retries;
  private final @Nullable Duration timeout;
  private final AtomicLong replies = new AtomicLong();
  private final AtomicInteger failuresInARow = new AtomicInteger();

  public Caller(ChatModel model, String name) {
    this(model, name, 6, null);
  }

  private Caller(ChatModel model, String name, int retries, @Nullable Duration timeout) {
    this.model = model;
    this.name = name;
    this.retries = retries;
    this.timeout = timeout;
  }

  public static Caller of(ChatModel model, String name, Options options) {
    Settings settings = new Settings(options);
    Caller usual = new Caller(model, name);
    return new Caller(
        model,
        name,
        settings.maxRetries().orElse(usual.retries),
        settings.requestTimeout().orElse(null));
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
    return call(request, null, meter);
  }

  /**
   * Asks the agent's model.
   *
   * @param trial its clock stops for failed requests, and its trace counts their cost
   * @throws LimitException if the trial is out of time, or its own turns have filled the model's
   *     context
   */
  public Completion call(ChatRequest request, Environment trial) throws InterruptedException {
    return call(request, trial, Meter.UNLIMITED);
  }

  private Completion call(ChatRequest request, @Nullable Environment trial, Meter judge)
      throws InterruptedException {
    long repliesBefore = replies.get();
    int timeouts = 0;
    for (int retry = 0; ; retry++) {
      Fault fault;
      try {
        judge.requireRoom();
        Completion completion = once(request, trial);
        judge.add(completion.usage());
        replies.incrementAndGet();
        if (trial == null) {
          succeeded();
        } else if (timeouts > 0) {
          trial.trace().noteSecondChance();
        }
        return completion;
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
      if (fault.kind() == Fault.Kind.CONTEXT_FULL
          && trial != null
          && request.messages().size() > 1) {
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
      // Endless thought looks like a dead server, and a refusal may be of the model's own words.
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

  private Completion once(ChatRequest request, @Nullable Environment trial) throws Exception {
    if (trial == null) {
      return within(requireNonNullElse(timeout, LONGEST_REQUEST), request, false);
    }
    Duration limit = timeout != null
        ? timeout
        : Collections.min(
            List.of(LONGEST_REQUEST, trial.limits().map(Limits::timeout).orElse(LONGEST_REQUEST)));
    // With a margin, so that the request's limit comes before the trial's.
    return trial
        .trace()
        .awaitProvider(
            limit.plusSeconds(10),
            () -> within(
                limit,
                request,
                request.messages().size() > 1 && !trial.outputs().isEmpty()));
  }

  /** On a thread of its own, since a chat model need have no time limit. */
  private Completion within(Duration limit, ChatRequest request, boolean mayBeSilent)
      throws ExecutionException, InterruptedException {
    Stopwatch clock = Stopwatch.createStarted();
    FutureTask<Completion> reply =
        new FutureTask<>(() -> Completion.of(model.chat(request), clock.elapsed(), mayBeSilent));
    Threads.start(reply);
    try {
      return reply.get(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      throw new Fault(
          Fault.Kind.TIMEOUT,
          "no reply in " + limit.toMillis() / 1000.0
              + " s; see --request-timeout and --max-output-tokens");
    } catch (ExecutionException e) {
      Fault fault = Fault.of(requireNonNullElse(e.getCause(), e));
      if (fault.kind() != Fault.Kind.MALFORMED_CALL) {
        throw fault;
      }
      // A retry would be an extra chance.
      return Completion.ofMalformedCall(clock.elapsed());
    } finally {
      reply.cancel(true);
    }
  }
}
