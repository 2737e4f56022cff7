package dev.berth.openenv;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.base.Throwables;
import com.google.common.base.Ticker;
import com.google.common.net.HostAndPort;
import com.google.common.net.HostSpecifier;
import com.google.common.net.InternetDomainName;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.io.Text;
import dev.berth.eval.run.OpenRun;
import dev.berth.eval.run.Trial;
import dev.berth.eval.task.TrainSplit;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.ScheduledExecutorScheduler;
import org.eclipse.jetty.websocket.server.WebSocketUpgradeHandler;
import org.jspecify.annotations.Nullable;

/**
 * Serves the episodes of {@link OpenRun}s to OpenEnv's clients, until it is closed.
 *
 * <pre>{@code
 * var tasks = FlowBench.trainSplit(null);
 * try (var run = OpenRun.of(tasks, RunSpec.of(tasks, "policy"), Substrate.named("tools"), null);
 *     var server = OpenEnvServer.builder(run).port(8000).start()) {
 *   train(server.address());
 * }
 * }</pre>
 *
 * <p>Jetty logs through SLF4J, which warns once if the application has no provider.
 */
public final class OpenEnvServer implements AutoCloseable {
  private static final Duration SWEEP_EVERY = Duration.ofMillis(500);
  private static final int SPARE_THREADS = 64;
  private static final int RESERVED_THREADS = 4;

  private final Sessions sessions;
  private final Server jetty;
  private final ScheduledExecutorService sweeper =
      Executors.newSingleThreadScheduledExecutor(new ThreadFactoryBuilder()
          .setNameFormat("berth-serve-sweeper")
          .setDaemon(true)
          .build());
  private final URI address;
  private final int capacity;

  private OpenEnvServer(Builder given) {
    Catalogue catalogue = new Catalogue(given.runs);
    Consumer<Trial> onTrial = given.onTrial;
    Ticker ticker = given.ticker;
    capacity = given.runs.stream().mapToInt(OpenRun::capacity).reduce(given.maxSessions, Math::min);
    sessions =
        new Sessions(() -> new Session(catalogue, onTrial, ticker), capacity, given.idleTimeout);
    // Each session may hold a thread while it waits for a judge.
    QueuedThreadPool threads = new QueuedThreadPool(given.maxSessions + SPARE_THREADS, 2);
    threads.setName("berth-serve");
    threads.setDaemon(true);
    threads.setStopTimeout(0);
    threads.setReservedThreads(RESERVED_THREADS);
    jetty = new Server(threads, new ScheduledExecutorScheduler("berth-serve-timer", true), null);
    ServerConnector connector = new NonBlockingConnector(jetty);
    connector.setHost(given.host);
    connector.setPort(given.port);
    connector.setAcceptQueueSize(given.maxSessions + SPARE_THREADS);
    jetty.addConnector(connector);
    JsonRpc rpc = new JsonRpc(catalogue, sessions);
    WebSocketUpgradeHandler sockets = WebSocketUpgradeHandler.from(
        jetty, new WebSockets(sessions, rpc, reservedFirst(threads))::addTo);
    sockets.setHandler(new HttpApi(catalogue, sessions, rpc));
    jetty.setHandler(new Gate(given.token, sockets));
    try {
      jetty.start();
    } catch (Exception e) {
      close();
      throw new InputException(
          "cannot listen on " + given.host + ":" + given.port + ": " + Throwables.getRootCause(e),
          e);
    }
    address = URI.create("http://" + given.host + ":" + connector.getLocalPort());
    long millis = SWEEP_EVERY.toMillis();
    var unused = sweeper.scheduleWithFixedDelay(() -> sweep(threads), millis, millis, MILLISECONDS);
  }

  /** The pool's queue wakes all its threads in turn, and each then starts with cold caches. */
  private static Executor reservedFirst(QueuedThreadPool threads) {
    return work -> {
      if (!threads.tryExecute(work)) {
        threads.execute(work);
      }
    };
  }

  /**
   * Starts to describe a server of one benchmark's splits. Close the runs after the server.
   *
   * @param runs a run of listed tasks, which is the split {@code test}, or one of a
   *     {@link TrainSplit}, or one of each
   */
  public static Builder builder(OpenRun... runs) {
    return new Builder(List.of(runs));
  }

  /** Returns what a client takes as its {@code base_url}. */
  public URI address() {
    return address;
  }

  /**
   * Returns how many sessions may be open at once. The heap or the substrate may have room for
   * fewer than were asked for.
   */
  public int capacity() {
    return capacity;
  }

  private void sweep(Executor workers) {
    try {
      sessions.sweep(workers);
    } catch (RuntimeException | Error e) {
      // A schedule that throws is never run again.
      Refusal unusedButLogged = Refusal.of(e);
    }
  }

  /** Waits for the verdicts under way, leaves the open episodes unscored, and stops listening. */
  @Override
  public void close() {
    sweeper.shutdownNow();
    sessions.stop();
    LifeCycle.stop(jetty);
  }

  /** Collects a server's settings. Each method throws {@link InputException} for a bad value. */
  public static final class Builder {
    private static final int MAX_PORT = 65_535;
    private static final int MAX_SESSIONS = 100_000;

    private final List<OpenRun> runs;
    private String host = "127.0.0.1";
    private int port;
    private @Nullable String token;
    private int maxSessions = 1024;
    private Duration idleTimeout = Duration.ofHours(1);
    private Consumer<Trial> onTrial = trial -> {};
    private Ticker ticker = Ticker.systemTicker();

    private Builder(List<OpenRun> runs) {
      require(
          runs.stream().map(run -> run.tasks().benchmark()).distinct().count() == 1
              && runs.stream()
                      .map(run -> run.tasks() instanceof TrainSplit)
                      .distinct()
                      .count()
                  == runs.size(),
          "a server takes one benchmark's test split, its train split, or both");
      this.runs = runs;
    }

    /** Sets the address to listen on. Any but loopback, the default, needs a {@link #token}. */
    @CanIgnoreReturnValue
    public Builder host(String host) {
      require(
          HostSpecifier.isValid(host) || InternetDomainName.isValid(host),
          "expected a host's name or address, found " + Text.quote(host));
      this.host = HostAndPort.fromString(host).toString();
      return this;
    }

    /** Sets the port. The default, 0, takes a free one. */
    @CanIgnoreReturnValue
    public Builder port(int port) {
      require(
          0 <= port && port <= MAX_PORT,
          "the port must be from 0 to " + MAX_PORT + ", got " + port);
      this.port = port;
      return this;
    }

    /**
     * Sets what every request must carry: as a bearer token, or as the password of the user
     * {@code berth}.
     */
    @CanIgnoreReturnValue
    public Builder token(String token) {
      require(
          token.matches("[\\w.~-]{16,}"),
          "a token must be 16 or more ASCII letters, digits and the signs . _ ~ -");
      this.token = token;
      return this;
    }

    /** Sets how many sessions may be open at once. The default is 1,024. */
    @CanIgnoreReturnValue
    public Builder maxSessions(int count) {
      require(
          0 < count && count <= MAX_SESSIONS,
          "the sessions must be from 1 to " + MAX_SESSIONS + ", got " + count);
      maxSessions = count;
      return this;
    }

    /** Sets how long a session may send nothing before it is closed. The default is an hour. */
    @CanIgnoreReturnValue
    public Builder idleTimeout(Duration time) {
      require(
          time.toDays() <= 365 && time.toMillis() > 0,
          "the idle time must be from a millisecond to a year");
      idleTimeout = time;
      return this;
    }

    /** Sets a listener for each episode as it ends. Many threads call it, and it must not throw. */
    @CanIgnoreReturnValue
    public Builder onTrial(Consumer<Trial> listener) {
      onTrial = listener;
      return this;
    }

    @CanIgnoreReturnValue
    Builder ticker(Ticker other) {
      ticker = other;
      return this;
    }

    /**
     * Starts to listen.
     *
     * @throws InputException if the address cannot be used, or needs a token
     */
    public OpenEnvServer start() {
      require(
          token != null || Gate.isLoopback(host),
          "listening on " + host + " needs a token (--token-file or BERTH_SERVE_TOKEN)");
      return new OpenEnvServer(this);
    }

    private static void require(boolean holds, String otherwise) {
      if (!holds) {
        throw new InputException(otherwise);
      }
    }
  }
}
