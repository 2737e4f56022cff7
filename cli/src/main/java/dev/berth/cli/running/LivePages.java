package dev.berth.cli.running;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Comparators;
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
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Rewrites the pages of runs that are under way, so that failures can be read early. */
final class LivePages implements Consumer<Progress>, AutoCloseable {
  private static final Duration LEAST_PAUSE = Duration.ofSeconds(5);
  /** A large run's page takes seconds, and must not slow the run by more than a twentieth. */
  private static final int PAUSE_PER_WRITING = 20;

  /** About what a page takes for each trial. The first page must not be too dear either. */
  private static final Duration WRITING_A_TRIAL = Duration.ofNanos(300_000);

  private final Stopwatch running = Stopwatch.createStarted();
  private final List<Path> folders;
  private final Path parent;
  private final Terminal terminal;
  private final ScheduledThreadPoolExecutor writer = new ScheduledThreadPoolExecutor(
      1, new ThreadFactoryBuilder().setNameFormat("berth-pages").setDaemon(true).build());
  private final AtomicInteger news = new AtomicInteger();
  private final AtomicBoolean started = new AtomicBoolean();
  private volatile long done;
  private boolean announced;

  LivePages(List<Path> folders, Path parent, Terminal terminal) {
    this.folders = folders;
    this.parent = parent;
    this.terminal = terminal;
    writer.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    writer.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
  }

  @Override
  public void accept(Progress progress) {
    done = progress.done();
    if (progress.done() > 0) {
      news.incrementAndGet();
    }
    if (!started.getAndSet(true)) {
      refreshAfter(LEAST_PAUSE);
    }
  }

  private void refreshAfter(Duration pause) {
    Future<?> unused = writer.schedule(this::refresh, pause.toMillis(), TimeUnit.MILLISECONDS);
  }

  private void refresh() {
    Stopwatch watch = Stopwatch.createStarted();
    try {
      Duration earned = WRITING_A_TRIAL.multipliedBy(done * PAUSE_PER_WRITING);
      if (running.elapsed().compareTo(earned) >= 0 && news.getAndSet(0) > 0) {
        write();
      }
      refreshAfter(Comparators.max(LEAST_PAUSE, watch.elapsed().multipliedBy(PAUSE_PER_WRITING)));
    } catch (RuntimeException e) {
      terminal.warn(List.of("the page is no longer refreshed: " + e.getMessage()));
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
