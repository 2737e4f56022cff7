package dev.berth.sandbox.internal.pool;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.sun.management.OperatingSystemMXBean;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.sandbox.internal.wire.Message;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.function.IntFunction;

/**
 * Lends each child to one trial at a time, so that a script can only end its own JVM.
 *
 * <p>The children together stay within a budget of memory, and no more start at once than there are
 * processors; a trial that finds no room waits. This object's monitor guards all its state, and is
 * never held while a child starts.
 *
 * <p>Each child is counted as its heap plus 200 MB. One whose script had to be stopped, or was seen
 * to recurse very deeply, serves no other trial. A child ends after 30 idle seconds, and at once
 * when its parent dies.
 */
public final class Pool {
  /** What a child needs beside its heap: classes, compiled code and stacks. */
  private static final int OVERHEAD_MEGABYTES = 200;

  private static final Duration TIME_TO_START = Duration.ofMinutes(5);
  private static final Duration PATIENCE = Duration.ofHours(1);

  private record Idle(Child child, long sinceNanos) {}

  private final IntFunction<ProcessBuilder> command;
  private final long budgetMegabytes;
  private final Duration keepIdle;
  private final ScheduledThreadPoolExecutor reaper =
      new ScheduledThreadPoolExecutor(1, Daemons::of);
  private final Deque<Idle> idle = new ArrayDeque<>();
  private final Set<Child> alive = new HashSet<>();
  private long usedMegabytes;
  private int starting;
  private long lastFreedNanos = System.nanoTime();

  /** One child may always run, whatever the budget. */
  public Pool(IntFunction<ProcessBuilder> command, long budgetMegabytes, Duration keepIdle) {
    this.command = command;
    this.budgetMegabytes = budgetMegabytes;
    this.keepIdle = keepIdle;
    reaper.setKeepAliveTime(keepIdle.toMillis(), MILLISECONDS);
    reaper.allowCoreThreadTimeOut(true);
  }

  /** Returns a pool that takes at most half of the machine's or the container's memory. */
  public static Pool ofThisMachine() {
    long bytes =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    return new Pool(ChildCommand::withHeap, (bytes >> 20) / 2, Duration.ofSeconds(30));
  }

  /** Returns how many children with some heap can be lent at once. */
  public int capacity(int megabytes) {
    return (int) Math.max(1, budgetMegabytes / footprint(megabytes));
  }

  /**
   * Returns a child that has opened a fresh context. Give it back, or discard it.
   *
   * @throws InfrastructureException a fatal one if a new child does not start
   */
  public Child take(int megabytes, Message open) throws InterruptedException {
    while (true) {
      Optional<Child> used = idleOrRoom(megabytes);
      if (used.isEmpty()) {
        return start(megabytes, open);
      }
      try {
        return opened(used.get(), open);
      } catch (IOException e) {
        // It retired or died while idle, at no cost to any trial.
      }
    }
  }

  public synchronized void giveBack(Child child) {
    idle.push(new Idle(child, System.nanoTime()));
    var unused = reaper.schedule(this::reap, keepIdle.toNanos(), NANOSECONDS);
    freed();
  }

  public synchronized void discard(Child child) {
    child.kill();
    if (alive.remove(child)) {
      usedMegabytes -= footprint(child.megabytes());
      freed();
    }
  }

  /** Returns an idle child, or empty once room is reserved for a new one. */
  private synchronized Optional<Child> idleOrRoom(int megabytes) throws InterruptedException {
    long arrival = System.nanoTime();
    while (true) {
      Optional<Idle> match =
          idle.stream().filter(one -> one.child.megabytes() == megabytes).findFirst();
      if (match.isPresent()) {
        idle.remove(match.get());
        return Optional.of(match.get().child);
      }
      while (!hasRoom(megabytes) && !idle.isEmpty()) {
        discard(idle.removeLast().child);
      }
      if (hasRoom(megabytes) && starting < Runtime.getRuntime().availableProcessors()) {
        starting++;
        usedMegabytes += footprint(megabytes);
        return Optional.empty();
      }
      long now = System.nanoTime();
      long left = PATIENCE.toNanos() - Math.min(now - arrival, now - lastFreedNanos);
      if (left <= 0) {
        throw new InfrastructureException(
            "no code sandbox came free in an hour; run fewer trials at a time");
      }
      NANOSECONDS.timedWait(this, left);
    }
  }

  private Child start(int megabytes, Message open) throws InterruptedException {
    boolean adopted = false;
    try {
      Child child = Child.start(command.apply(megabytes), megabytes);
      adopt(child);
      adopted = true;
      return opened(child, open);
    } catch (IOException e) {
      throw InfrastructureException.fatal("the code sandbox cannot start: " + e.getMessage());
    } finally {
      endStart(adopted ? 0 : footprint(megabytes));
    }
  }

  private synchronized void adopt(Child child) {
    alive.add(child);
  }

  private synchronized void endStart(long unusedMegabytes) {
    starting--;
    usedMegabytes -= unusedMegabytes;
    freed();
  }

  private Child opened(Child child, Message open) throws InterruptedException, IOException {
    boolean ready = false;
    try {
      child.send(open);
      ready = child.receive(TIME_TO_START).isPresent();
      if (!ready) {
        throw new IOException("it gave no answer in " + TIME_TO_START.toMinutes() + " minutes");
      }
      return child;
    } catch (Child.GoneException e) {
      throw new IOException(e.getMessage(), e);
    } finally {
      if (!ready) {
        discard(child);
      }
    }
  }

  private synchronized void reap() {
    while (!idle.isEmpty() && System.nanoTime() - idle.getLast().sinceNanos >= keepIdle.toNanos()) {
      discard(idle.removeLast().child);
    }
  }

  private boolean hasRoom(int megabytes) {
    return usedMegabytes == 0 || usedMegabytes + footprint(megabytes) <= budgetMegabytes;
  }

  private void freed() {
    lastFreedNanos = System.nanoTime();
    notifyAll();
  }

  private static long footprint(int heapMegabytes) {
    return (long) heapMegabytes + OVERHEAD_MEGABYTES;
  }
}
