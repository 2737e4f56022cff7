package dev.berth.openenv;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ticker;
import dev.berth.eval.agent.ClientLeftException;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.eval.io.Json;
import dev.berth.eval.io.Text;
import dev.berth.eval.run.OpenRun;
import dev.berth.eval.run.Trial;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One client's place on the server, which has one episode at a time. It does one thing at a time.
 */
final class Session {
  final String id = UUID.randomUUID().toString();

  private final Catalogue catalogue;
  private final Consumer<Trial> onTrial;
  private final Ticker ticker;
  private final ReentrantLock lock = new ReentrantLock();
  private final AtomicReference<@Nullable Runnable> disconnect = new AtomicReference<>();
  private volatile @Nullable Play play;
  private volatile @Nullable Throwable blamed;
  private volatile long lastUsedNanos;
  private boolean closed;

  Session(Catalogue catalogue, Consumer<Trial> onTrial, Ticker ticker) {
    this.catalogue = catalogue;
    this.onTrial = onTrial;
    this.ticker = ticker;
    lastUsedNanos = ticker.read();
  }

  Observation reset(Message request) {
    return use(() -> {
      String episodeId =
          request.text("episode_id").orElseGet(() -> UUID.randomUUID().toString());
      Catalogue.Choice choice = catalogue.choose(request);
      fail(new ClientLeftException("it asked for another task"));
      play = null;
      OpenRun.Episode episode;
      try {
        episode = choice.run().start(choice.task());
      } catch (InfrastructureException e) {
        Refusal unusedButLogged = Refusal.of(e);
        throw Refusal.unscored("its task cannot be opened or scored");
      }
      Play started = new Play(episode, episodeId, choice.task().id(), onTrial);
      play = started;
      return started.first();
    });
  }

  Observation step(Message action) {
    Object type = requireNonNullElse(action.get("type"), "call_tool");
    if (type.equals("list_tools")) {
      return use(() -> new Observation(Map.of("tools", tools()), null, isConcluded()));
    } else if (type.equals("call_tool") && action.get("tool_name") instanceof String tool) {
      return call(tool, action);
    }
    return refuse("expected an action such as "
        + "{\"type\": \"call_tool\", \"tool_name\": NAME, \"arguments\": {...}}, found "
        + Text.quote(action.members()));
  }

  Observation refuse(String reason) {
    return use(() -> playing().refuse(reason));
  }

  Observation call(String tool, Message request) {
    Object arguments = requireNonNullElse(request.get("arguments"), Map.of());
    return use(() -> playing().call(tool, arguments, request.size()));
  }

  List<Json.Written> tools() {
    return use(() -> play == null ? catalogue.first().tools() : play.tools());
  }

  Map<String, Object> state() {
    return use(() -> play == null ? Map.of("step_count", 0) : play.state());
  }

  /** Returns whether its client has been told how its last episode ended. */
  boolean isConcluded() {
    Play current = play;
    return current != null && current.isConcluded();
  }

  private Play playing() {
    Play current = play;
    if (current == null) {
      throw new Refusal(
          Refusal.Code.SESSION_ERROR,
          "this session has no episode; call reset, also after an idle or lost connection");
    }
    return current;
  }

  private <T> T use(Supplier<T> work) {
    lock.lock();
    try {
      if (closed) {
        throw new Refusal(Refusal.Code.SESSION_ERROR, "the session is closed");
      }
      return work.get();
    } finally {
      lastUsedNanos = ticker.read();
      lock.unlock();
    }
  }

  /** Gives it to a WebSocket, with the way to close that. */
  void attach(Runnable closeSocket) {
    if (!disconnect.compareAndSet(null, closeSocket)) {
      throw new Refusal(Refusal.Code.SESSION_ERROR, "the session already has a WebSocket");
    }
  }

  void detach() {
    fail(new ClientLeftException("it disconnected"));
    disconnect.set(null);
  }

  /** Sets the cause to record, even if the client leaves first. It does not wait for the lock. */
  void blame(Throwable cause) {
    blamed = cause;
  }

  private void fail(Throwable cause) {
    lock.lock();
    try {
      if (play != null) {
        play.fail(requireNonNullElse(blamed, cause));
      }
    } finally {
      lock.unlock();
    }
  }

  boolean isIdleFor(Duration time) {
    return !lock.isLocked() && ticker.read() - lastUsedNanos >= time.toNanos();
  }

  boolean isLate() {
    Play current = play;
    return current != null && current.isLate();
  }

  /** Ends an episode whose time is up, or interrupts its call, whose thread then ends it. */
  void endIfLate() {
    Play current = play;
    if (current == null || !current.isLate()) {
      return;
    } else if (!lock.tryLock()) {
      current.interruptCall();
      return;
    }
    try {
      current.endIfLate();
    } finally {
      lock.unlock();
    }
  }

  /** Takes what to record of an episode that is under way. */
  void close(Throwable cause) {
    Optional.ofNullable(play).ifPresent(Play::interruptCall);
    lock.lock();
    try {
      closed = true;
      fail(cause);
    } finally {
      lock.unlock();
    }
    Optional.ofNullable(disconnect.getAndSet(null)).ifPresent(Runnable::run);
  }
}
