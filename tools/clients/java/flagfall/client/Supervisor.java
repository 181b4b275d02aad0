package flagfall.client;

import flagfall.v1.ErrorCode;
import flagfall.v1.Request;
import flagfall.v1.Response;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Keeps a daemon running, and gets each call its answer. docs/libraries.md has the policy. */
final class Supervisor implements Daemon.Listener {
  private static final long LONGEST_TICK_MILLIS = 50;
  private static final long LEAST_TIME_TO_START_MILLIS = 5000;
  private static final long FIRST_PAUSE_MILLIS = 10;
  private static final long LONGEST_PAUSE_MILLIS = 1000;
  private static final long LONGEST_SILENCE_MILLIS = 10_000;
  private static final int DEATHS_OF_A_SUSPECT = 2;
  // A daemon may be killed from outside, so one death alone with it does not convict a request.
  private static final int DEATHS_OF_A_CULPRIT = DEATHS_OF_A_SUSPECT + 5;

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
    int deaths; // Of daemons that had it in hand.
    String obstacle = ""; // Why it last went unanswered.

    Call(Request request, double madeAt) {
      this.request = request;
      this.madeAt = madeAt;
    }
  }

  private final String binary; // Null for the default.
  private final List<String> flags;
  private final long timeoutMillis;
  private final Consumer<Restart> onRestart;
  private final RunningClock clock;
  private final CompletableFuture<Void> started = new CompletableFuture<>();

  // All guarded by this.
  private final Map<String, Call> calls = new LinkedHashMap<>(); // Oldest first.
  private final Set<Call> unsent = new LinkedHashSet<>();
  private final Set<Call> sent = new LinkedHashSet<>();
  private final Map<Call, Double> paused = new LinkedHashMap<>(); // With the time of the next try.
  private final Set<Call> suspects = new HashSet<>(); // While any, calls are sent one at a time.
  private Daemon daemon; // The latest.
  private boolean isRunning;
  private State state = State.STARTING;
  private long nextId;
  private long pauseMillis;
  private double spawnAt;
  private String startFailure = "";

  Supervisor(String binary, List<String> flags, long timeoutMillis, Consumer<Restart> onRestart) {
    this.binary = binary;
    this.flags = flags;
    this.timeoutMillis = timeoutMillis;
    this.onRestart = onRestart;
    clock = new RunningClock(Math.max(1, Math.min(timeoutMillis / 10, LONGEST_TICK_MILLIS)));
  }

  void start() throws IOException {
    synchronized (this) {
      spawn();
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
    return daemon.pid();
  }

  synchronized CompletableFuture<Response> submit(Request request) {
    if (state != State.OPEN) {
      return CompletableFuture.failedFuture(new IllegalStateException("Flagfall is closed"));
    }
    Call call = new Call(request.toBuilder().setId(Long.toString(nextId++)).build(), clock.now());
    calls.put(call.request.getId(), call);
    unsent.add(call);
    advance();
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
    Daemon last;
    synchronized (this) {
      state = State.CLOSED;
      last = daemon;
    }
    last.end();
    last.ended.join();
  }

  @Override
  public synchronized void onReady() {
    startFailure = "";
    if (state == State.STARTING) {
      state = State.OPEN;
      started.complete(null);
    }
    advance();
  }

  @Override
  public synchronized void onResponse(Response response) {
    Call call = calls.get(response.getId());
    if (!sent.remove(call)) {
      return;
    }
    if (!response.hasError()) {
      withdraw(call).complete(response);
    } else if (response.getError().getCode() == ErrorCode.ERROR_CODE_UNAVAILABLE) {
      call.deaths = 0;
      call.obstacle = response.getError().getMessage();
      suspects.remove(call);
      double now = clock.now();
      paused.put(call, now + (now - call.madeAt) / 4);
    } else {
      withdraw(call).completeExceptionally(new RefusedException(response.getError()));
    }
    advance();
  }

  @Override
  public synchronized void onEnd(String reason) {
    isRunning = false;
    if (state == State.STARTING) {
      state = State.CLOSED;
      started.completeExceptionally(new IOException(reason));
    }
    if (state == State.CLOSED) {
      return;
    }
    for (Call call : List.copyOf(sent)) {
      call.deaths++;
      call.obstacle = reason;
      unsent.add(call);
      if (call.deaths >= DEATHS_OF_A_CULPRIT) {
        withdraw(call).completeExceptionally(new CrashException(reason));
      } else if (call.deaths >= DEATHS_OF_A_SUSPECT) {
        suspects.add(call);
      }
    }
    sent.clear();
    if (daemon.wasReady()) {
      pauseMillis = 0;
      spawnAt = clock.now();
    } else {
      backOff(reason);
    }
    report(reason);
    if (!calls.isEmpty()) {
      advance();
    }
  }

  /** Starts a daemon if one is due, and sends what may be sent. */
  private void advance() {
    if (!isRunning && state != State.CLOSED && clock.now() >= spawnAt) {
      try {
        spawn();
      } catch (IOException failure) {
        String reason = "flagfall could not be run: " + failure.getMessage();
        backOff(reason);
        report(reason);
      }
    }
    while (!unsent.isEmpty() && daemon.isReady() && (suspects.isEmpty() || sent.isEmpty())) {
      Call call = unsent.iterator().next();
      unsent.remove(call);
      sent.add(call);
      daemon.send(call.request);
    }
  }

  /** Returns the future, for the caller to complete. */
  private CompletableFuture<Response> withdraw(Call call) {
    calls.remove(call.request.getId());
    List.of(unsent, sent, paused.keySet(), suspects).forEach(group -> group.remove(call));
    return call.response;
  }

  private void spawn() throws IOException {
    List<String> command = new ArrayList<>(List.of(binary == null ? Binary.path() : binary, "serve"));
    command.addAll(flags);
    daemon = new Daemon(command, clock, Math.max(timeoutMillis, LEAST_TIME_TO_START_MILLIS), this);
    isRunning = true;
  }

  private void backOff(String reason) {
    pauseMillis = Math.min(Math.max(2 * pauseMillis, FIRST_PAUSE_MILLIS), LONGEST_PAUSE_MILLIS);
    spawnAt = clock.now() + pauseMillis;
    startFailure = reason;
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
    double now = clock.now();
    double awaitedSince = calls.isEmpty() ? now : calls.values().iterator().next().madeAt;
    daemon.watch(now, awaitedSince, Math.min(timeoutMillis, LONGEST_SILENCE_MILLIS));
    for (Call call :
        calls.values().stream().takeWhile(old -> now - old.madeAt >= timeoutMillis).toList()) {
      String obstacle = startFailure.isEmpty() ? call.obstacle : startFailure;
      String message = "flagfall did not answer in " + timeoutMillis + " ms";
      withdraw(call)
          .completeExceptionally(
              new TimeoutException(obstacle.isEmpty() ? message : message + "; " + obstacle));
    }
    for (Call call : paused.keySet().stream().filter(due -> paused.get(due) <= now).toList()) {
      paused.remove(call);
      unsent.add(call);
    }
    advance();
    return state != State.CLOSED || isRunning;
  }
}
