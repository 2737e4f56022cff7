package dev.berth.openenv;

import com.google.common.collect.ImmutableMap;
import dev.berth.eval.agent.ClientLeftException;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.eval.io.Text;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** The open sessions, up to the server's capacity. Safe for use from many threads. */
final class Sessions {
  private final Supplier<Session> maker;
  private final int capacity;
  private final Duration idleTimeout;
  private final Map<String, Session> open = new ConcurrentHashMap<>();
  private volatile boolean stopped;

  Sessions(Supplier<Session> maker, int capacity, Duration idleTimeout) {
    this.maker = maker;
    this.capacity = capacity;
    this.idleTimeout = idleTimeout;
  }

  synchronized Session create() {
    if (stopped) {
      throw new Refusal(Refusal.Code.SESSION_ERROR, "the server is stopping");
    } else if (open.size() >= capacity) {
      throw new Refusal(
          Refusal.Code.CAPACITY_REACHED,
          "the server is at its capacity of " + Text.count(capacity, "session")
              + "; close one, or start another server",
          ImmutableMap.of("active_sessions", open.size(), "max_sessions", capacity));
    }
    Session session = maker.get();
    open.put(session.id, session);
    return session;
  }

  Session withId(String id) {
    Session session = open.get(id);
    if (session == null) {
      throw new Refusal(
          Refusal.Code.SESSION_ERROR,
          "no session has the id " + Text.quote(id) + "; it may have been closed as idle");
    }
    return session;
  }

  /** Abandons its episode, if one is under way. */
  void close(Session session, String why) {
    try {
      session.close(new ClientLeftException(why));
    } finally {
      open.remove(session.id);
    }
  }

  /** Ends late episodes and idle sessions. That may take a verifier's time, so others do it. */
  void sweep(Executor workers) {
    for (Session session : open.values()) {
      if (session.isLate()) {
        workers.execute(session::endIfLate);
      } else if (session.isIdleFor(idleTimeout)) {
        workers.execute(() -> close(session, "it was idle"));
      }
    }
  }

  void stop() {
    InfrastructureException cause = new InfrastructureException("the server was stopped during it");
    synchronized (this) {
      stopped = true;
      // A harness that loses one connection drops its others, while a verdict may hold us up.
      open.values().forEach(session -> session.blame(cause));
    }
    open.values().forEach(session -> session.close(cause));
    open.clear();
  }
}
