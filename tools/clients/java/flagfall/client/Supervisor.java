package flagfall.client;

import flagfall.v1.Request;
import flagfall.v1.Response;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Keeps a daemon running, and gets each call its answer. docs/clients.md has the policy. */
final class Supervisor implements Daemon.Listener {
  private static final long LONGEST_TICK_MILLIS = 50;
  private static final long LEAST_TIME_TO_START_MILLIS = 5000;
  private static final long FIRST_PAUSE_MILLIS = 10;
  private static final long LONGEST_PAUSE_MILLIS = 1000;
  private static final int MOST_SPARES = 4;

  private enum State {
    STARTING,
    OPEN,
    CLOSING,
    CLOSED
  }

  private static final class Call {
    final Request request;
    final double madeAt;
    final CompletableFuture<Response> response = new CompletableFuture<>();
    Daemon daemon;
    int deaths;
    boolean isSuspect; // It may kill the daemon, so it is tried alone in a spare one.

    Call(Request request, double madeAt) {
      this.request = request;
      this.madeAt = madeAt;
    }
  }

  private final List<String> command;
  private final long timeoutMillis;
  private final Consumer<Restart> onRestart;
  private final RunningClock clock;
  private final CompletableFuture<Void> started = new CompletableFuture<>();

  // All guarded by this.
  private final Map<String, Call> calls = new LinkedHashMap<>(); // Oldest first.
  private final Deque<Call> suspects = new ArrayDeque<>();
  private final Set<Daemon> daemons = new HashSet<>(); // The main one and the spares.
  private Daemon main;
  private boolean mainTakesCalls;
  private State state = State.STARTING;
  private long nextId;
  private long pauseMillis;
  private double spawnAt;
  private String startFailure = "";

  Supervisor(List<String> command, long timeoutMillis, Consumer<Restart> onRestart) {
    this.command = command;
    this.timeoutMillis = timeoutMillis;
    this.onRestart = onRestart;
    clock = new RunningClock(Math.max(1, Math.min(timeoutMillis / 10, LONGEST_TICK_MILLIS)));
  }

  void start() throws IOException {
    synchronized (this) {
      main = spawn();
    }
    Daemon.startThread(
        () -> {
          while (tick()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(clock.tickMillis));
          }
        },
        "flagfall-supervisor");
    try {
      started.join();
    } catch (CompletionException refused) {
      throw new IOException(refused.getCause().getMessage());
    }
  }

  synchronized long pid() {
    return main.pid();
  }

  synchronized CompletableFuture<Response> submit(Request request) {
    if (state != State.OPEN) {
      return CompletableFuture.failedFuture(new IllegalStateException("Flagfall is closed"));
    }
    Call call = new Call(request.toBuilder().setId(Long.toString(nextId++)).build(), clock.now());
    calls.put(call.request.getId(), call);
    if (mainTakesCalls && !main.isEnding()) {
      send(call, main);
    }
    return call.response;
  }

  void close() {
    List<Call> awaited;
    synchronized (this) {
      if (state == State.OPEN) {
        state = State.CLOSING;
      }
      awaited = List.copyOf(calls.values());
    }
    awaited.forEach(call -> call.response.exceptionally(failure -> null).join());
    List<Daemon> last;
    synchronized (this) {
      state = State.CLOSED;
      last = List.copyOf(daemons);
    }
    last.forEach(Daemon::end);
    last.forEach(daemon -> daemon.ended.join());
  }

  @Override
  public synchronized void onReady(Daemon daemon) {
    startFailure = "";
    if (daemon != main) {
      tryNextSuspect(daemon);
      replenish();
      return;
    }
    mainTakesCalls = true;
    if (state == State.STARTING) {
      state = State.OPEN;
      started.complete(null);
    }
    calls.values().stream().filter(call -> !call.isSuspect).forEach(call -> send(call, main));
  }

  @Override
  public synchronized void onResponse(Daemon daemon, Response response) {
    Call call = calls.get(response.getId());
    if (call == null || call.daemon != daemon) {
      return;
    }
    if (response.hasError()) {
      fail(call, new RefusedException(response.getError()));
    } else {
      calls.remove(response.getId()).response.complete(response);
    }
    if (daemon != main && !daemon.isEnding()) {
      tryNextSuspect(daemon);
    }
  }

  @Override
  public synchronized void onEnd(Daemon daemon, String reason) {
    daemons.remove(daemon);
    if (state == State.STARTING) {
      state = State.CLOSED;
      started.completeExceptionally(new IOException(reason));
    }
    if (state == State.CLOSED) {
      return;
    }
    List<Call> lost = calls.values().stream().filter(call -> call.daemon == daemon).toList();
    for (Call call : lost) {
      call.daemon = null;
      call.deaths++;
      if (daemon != main) {
        fail(call, new CrashException(reason));
      } else if (call == lost.get(0) || call.deaths > 1) {
        call.isSuspect = true;
        suspects.push(call); // Newest first, since slow calls are among the oldest.
      }
    }
    if (daemon.wasReady()) {
      pauseMillis = 0;
      spawnAt = clock.now();
    } else {
      backOff(reason);
    }
    if (daemon == main) {
      mainTakesCalls = false;
      report(reason);
    }
    if (!calls.isEmpty()) {
      replenish();
    }
  }

  private void send(Call call, Daemon daemon) {
    double left = call.madeAt + timeoutMillis - clock.now();
    int latest = Math.max(1, (int) Math.ceil(left / 2));
    int wanted = call.request.getDeadlineMs();
    int deadline = wanted > 0 ? Math.min(wanted, latest) : latest;
    call.daemon = daemon;
    daemon.send(call.request.toBuilder().setDeadlineMs(deadline).build());
  }

  private void fail(Call call, Exception failure) {
    calls.remove(call.request.getId());
    call.response.completeExceptionally(failure);
  }

  private void tryNextSuspect(Daemon spare) {
    for (Call call; (call = suspects.poll()) != null; ) {
      if (!call.response.isDone()) {
        send(call, spare);
        return;
      }
    }
    spare.end();
  }

  private Daemon spawn() throws IOException {
    long timeToStart = Math.max(timeoutMillis, LEAST_TIME_TO_START_MILLIS);
    Daemon daemon = new Daemon(command, clock, timeToStart, this);
    daemons.add(daemon);
    return daemon;
  }

  private void replenish() {
    if (state == State.CLOSED || clock.now() < spawnAt) {
      return;
    }
    try {
      if (!daemons.contains(main)) {
        main = spawn();
      }
      List<Daemon> spares = daemons.stream().filter(daemon -> daemon != main).toList();
      boolean hasRoom = spares.size() < MOST_SPARES && spares.stream().allMatch(Daemon::wasReady);
      if (!suspects.isEmpty() && hasRoom) {
        spawn();
      }
    } catch (IOException failure) {
      String reason = "flagfall could not be run: " + failure.getMessage();
      backOff(reason);
      if (!daemons.contains(main)) {
        report(reason);
      }
    }
  }

  private void backOff(String reason) {
    pauseMillis = Math.min(Math.max(2 * pauseMillis, FIRST_PAUSE_MILLIS), LONGEST_PAUSE_MILLIS);
    spawnAt = clock.now() + pauseMillis;
    startFailure = "; " + reason;
  }

  private void report(String reason) {
    Restart restart = new Restart(reason, calls.size());
    CompletableFuture.runAsync(() -> onRestart.accept(restart))
        .exceptionally(
            failure -> {
              System.getLogger(Flagfall.class.getName())
                  .log(System.Logger.Level.WARNING, "onRestart failed", failure);
              return null;
            });
  }

  /** Returns whether there is anything left to supervise. */
  private synchronized boolean tick() {
    clock.advance();
    double latest = clock.now() - timeoutMillis;
    for (Call call : calls.values().stream().takeWhile(old -> old.madeAt <= latest).toList()) {
      // A sound daemon answers by the deadline, so silence means that it hangs.
      if (call.daemon != null && (call.daemon != main || main.heardAt() <= call.madeAt)) {
        call.daemon.kill("stopped answering");
      }
      String message = "flagfall did not answer in " + timeoutMillis + " ms" + startFailure;
      fail(call, new TimeoutException(message));
    }
    daemons.forEach(Daemon::killIfOverdue);
    replenish();
    return state != State.CLOSED || !daemons.isEmpty();
  }
}
