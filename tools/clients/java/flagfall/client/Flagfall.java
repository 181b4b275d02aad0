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
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/**
 * One Flagfall daemon for any number of threads. No call blocks.
 *
 * <p>A daemon that dies or hangs is restarted, and what was pending is sent again. A future gives
 * what an idle machine would, or it fails with {@link RefusedException}, {@link CrashException}, or
 * {@link TimeoutException} after the timeout.
 */
public final class Flagfall implements AutoCloseable {
  private final Supervisor supervisor;

  /** Runs the daemon in this jar, or else {@code flagfall} from the PATH. */
  public Flagfall() throws IOException {
    this(null, List.of());
  }

  /** With a timeout of 30 seconds. */
  public Flagfall(String binary, List<String> flags) throws IOException {
    this(binary, flags, Duration.ofSeconds(30));
  }

  public Flagfall(String binary, List<String> flags, Duration timeout) throws IOException {
    this(binary, flags, timeout, restart -> {});
  }

  /**
   * A null binary is the default one. The flags are those of {@code flagfall serve}.
   *
   * @throws IOException if the binary cannot be run, or refuses to serve; with its own message
   */
  public Flagfall(String binary, List<String> flags, Duration timeout, Consumer<Restart> onRestart)
      throws IOException {
    supervisor = new Supervisor(binary, List.copyOf(flags), timeout.toMillis(), onRestart);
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

  /** Any request, for a budget or deadline of your own. Its id is replaced; game.id is not. */
  public CompletableFuture<Response> request(Request request) {
    // Async, so that the caller's callbacks cannot hold up the thread that reads.
    return supervisor.submit(request).whenCompleteAsync((response, failure) -> {});
  }

  public long pid() {
    return supervisor.pid();
  }

  /** Waits for the pending calls, then ends the daemon. */
  @Override
  public void close() {
    supervisor.close();
  }
}
