package dev.berth.cli.running;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.berth.cli.terminal.Terminal;
import dev.berth.eval.report.Report;
import dev.berth.eval.run.Progress;
import dev.berth.eval.run.Run;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Rewrites the pages of runs that are under way, so that failures can be read early. */
final class LivePages implements Consumer<Progress>, AutoCloseable {
  private static final int PAUSE_SECONDS = 5;

  /** About what a page takes for each trial, so that a large run's page takes seconds. */
  private static final Duration WRITING_A_TRIAL = Duration.ofNanos(300_000);

  private final Stopwatch writing = Stopwatch.createUnstarted();
  private final Stopwatch running = Stopwatch.createStarted();
  private final List<Path> folders;
  private final Path parent;
  private final Terminal terminal;
  private final ScheduledThreadPoolExecutor writer = new ScheduledThreadPoolExecutor(
      1, new ThreadFactoryBuilder().setNameFormat("berth-pages").setDaemon(true).build());
  private final AtomicBoolean hasNews = new AtomicBoolean();
  private final AtomicBoolean started = new AtomicBoolean();
  private volatile long done;
  private boolean announced;

  LivePages(List<Path> folders, Path parent, Terminal terminal) {
    this.folders = folders;
    this.parent = parent;
    this.terminal = terminal;
    writer.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
  }

  @Override
  public void accept(Progress progress) {
    done = progress.done();
    if (progress.done() > 0) {
      hasNews.set(true);
    }
    if (!started.getAndSet(true)) {
      Future<?> unused = writer.scheduleWithFixedDelay(
          this::refresh, PAUSE_SECONDS, PAUSE_SECONDS, TimeUnit.SECONDS);
    }
  }

  /** Returns whether all the pages, with one more, take at most a twentieth of the run's time. */
  static boolean canAfford(Duration running, Duration writing, long trials) {
    return writing.plus(WRITING_A_TRIAL.multipliedBy(trials)).multipliedBy(20).compareTo(running)
        <= 0;
  }

  private void refresh() {
    if (!canAfford(running.elapsed(), writing.elapsed(), done) || !hasNews.getAndSet(false)) {
      return;
    }
    writing.start();
    try {
      write();
    } catch (RuntimeException e) {
      terminal.warn(List.of("the page is no longer refreshed: " + e.getMessage()));
      writer.shutdown();
    } finally {
      writing.stop();
    }
  }

  private void write() {
    for (Path folder : folders) {
      if (!writer.isShutdown()) {
        Report.of(Run.open(folder)).writeInto(folder);
      }
    }
    if (!announced) {
      announced = true;
      terminal.say((terminal.watched() ? "\r\u001b[K" : "") + "Results so far: "
          + (folders.contains(parent)
              ? parent.resolve(Report.RUN_PAGE)
              : Report.RUN_PAGE + " in each folder of " + parent));
    }
  }

  /** Waits for a page that is being written, which must not replace the final one. */
  @Override
  public void close() {
    writer.shutdown();
    Uninterruptibles.awaitTerminationUninterruptibly(writer);
  }
}
