package flagfall.client;

import flagfall.v1.Adjudicate;
import flagfall.v1.Analysis;
import flagfall.v1.Analyze;
import flagfall.v1.Game;
import flagfall.v1.Info;
import flagfall.v1.InfoRequest;
import flagfall.v1.Request;
import flagfall.v1.Response;
import flagfall.v1.Ruling;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * One Flagfall daemon for any number of threads. No call blocks.
 *
 * <p>A daemon that dies or hangs is restarted, and what was pending is sent again. A future fails
 * with {@link RefusedException}, or with {@link TimeoutException} after the timeout; searches are
 * cut short at half of that.
 */
public final class Flagfall implements AutoCloseable {
  private static final long FIRST_PAUSE_MILLIS = 10;
  private static final long LONGEST_PAUSE_MILLIS = 1000;

  private record Pending(Request request, CompletableFuture<Response> response) {}

  private final List<String> command = new ArrayList<>();
  private final long timeoutMillis;
  private final Thread supervisor = new Thread(this::supervise, "flagfall-supervisor");

  // All guarded by this.
  private final Map<String, Pending> pending = new LinkedHashMap<>();
  private Daemon daemon;
  private long nextId;
  private long signsOfLife;
  private boolean closed;

  /** Runs {@code flagfall} from the PATH, with a timeout of ten seconds. */
  public Flagfall() throws IOException {
    this("flagfall", List.of(), Duration.ofSeconds(10));
  }

  /** The flags are those of {@code flagfall serve}. Throws if the binary cannot be run. */
  public Flagfall(String binary, List<String> flags, Duration timeout) throws IOException {
    command.addAll(List.of(binary, "serve"));
    command.addAll(flags);
    timeoutMillis = timeout.toMillis();
    daemon = new Daemon(command);
    supervisor.setDaemon(true);
    supervisor.start();
  }

  /** Rules on the flag of the side to move. */
  public CompletableFuture<Ruling> adjudicate(Game game) {
    return adjudicate(game, Adjudicate.getDefaultInstance());
  }

  public CompletableFuture<Ruling> adjudicate(Game game, Adjudicate question) {
    return request(Request.newBuilder().setGame(game).setAdjudicate(question).build())
        .thenApply(Response::getRuling);
  }

  public CompletableFuture<Analysis> analyze(Game game, Analyze question) {
    return request(Request.newBuilder().setGame(game).setAnalyze(question).build())
        .thenApply(Response::getAnalysis);
  }

  public CompletableFuture<Info> info() {
    return request(Request.newBuilder().setInfo(InfoRequest.getDefaultInstance()).build())
        .thenApply(Response::getInfo);
  }

  /** Any request, for a budget or deadline of your own. Its id is replaced. */
  public synchronized CompletableFuture<Response> request(Request request) {
    if (closed) {
      return CompletableFuture.failedFuture(new IllegalStateException("Flagfall is closed"));
    }
    String id = Long.toString(nextId++);
    int latest = (int) Math.max(1, Math.min(timeoutMillis / 2, Integer.MAX_VALUE));
    int deadline = request.getDeadlineMs() > 0 ? Math.min(request.getDeadlineMs(), latest) : latest;
    Request sent = request.toBuilder().setId(id).setDeadlineMs(deadline).build();
    CompletableFuture<Response> response = new CompletableFuture<>();
    pending.put(id, new Pending(sent, response));
    daemon.send(sent);
    long signsBefore = signsOfLife;
    // Async, so that the caller's callbacks cannot hold up the thread that reads.
    return response
        .orTimeout(timeoutMillis, TimeUnit.MILLISECONDS)
        .whenCompleteAsync((answer, failure) -> forget(id, signsBefore));
  }

  public synchronized long pid() {
    return daemon.pid();
  }

  /** Waits for the pending calls, then ends the daemon. */
  @Override
  public void close() {
    List<Pending> awaited;
    synchronized (this) {
      closed = true;
      awaited = List.copyOf(pending.values());
    }
    awaited.forEach(call -> call.response().exceptionally(failure -> null).join());
    Daemon last;
    synchronized (this) {
      supervisor.interrupt();
      last = daemon;
    }
    last.end();
  }

  private synchronized void forget(String id, long signsBefore) {
    // A sound daemon answers by the deadline, so silence means that it hangs.
    if (pending.remove(id) != null && signsOfLife == signsBefore) {
      daemon.kill();
    }
  }

  private void supervise() {
    long pause = FIRST_PAUSE_MILLIS;
    try {
      while (true) {
        pause = readToEnd() ? FIRST_PAUSE_MILLIS : Math.min(2 * pause, LONGEST_PAUSE_MILLIS);
        Thread.sleep(pause);
        restart();
      }
    } catch (InterruptedException closing) {
      // From close().
    }
  }

  /** Returns whether the daemon answered at all. */
  private boolean readToEnd() {
    Daemon current;
    synchronized (this) {
      current = daemon;
    }
    boolean hasAnswered = false;
    for (Response response; (response = current.receive()) != null; hasAnswered = true) {
      deliver(response);
    }
    current.end();
    return hasAnswered;
  }

  private synchronized void deliver(Response response) {
    signsOfLife++;
    Pending call = pending.remove(response.getId());
    if (call != null && response.hasError()) {
      call.response().completeExceptionally(new RefusedException(response.getError()));
    } else if (call != null) {
      call.response().complete(response);
    }
  }

  private synchronized void restart() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    try {
      daemon = new Daemon(command);
      signsOfLife++;
      pending.values().forEach(call -> daemon.send(call.request()));
    } catch (IOException failure) {
      System.getLogger(Flagfall.class.getName())
          .log(System.Logger.Level.WARNING, "flagfall could not be restarted", failure);
    }
  }
}
