import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;

import flagfall.client.Flagfall;
import flagfall.client.RefusedException;
import flagfall.v1.Analyze;
import flagfall.v1.Color;
import flagfall.v1.Game;
import flagfall.v1.Rules;
import flagfall.v1.Ruling;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import org.junit.Test;

/** The Java client against the real binary, which FLAGFALL names. */
public final class JavaClientTest {
  private static final List<String> FENS =
      List.of("7k/8/6K1/8/8/8/8/R7 b", "7k/8/8/6K1/8/8/8/R7 w", "r6k/8/8/6K1/8/8/8/8 w");
  private static final List<String> RESULTS = List.of("1-0", "1/2-1/2", "0-1");

  private static Flagfall start(int timeoutSeconds, String... flags) throws IOException {
    return new Flagfall(
        System.getenv("FLAGFALL"), List.of(flags), Duration.ofSeconds(timeoutSeconds));
  }

  private static Game at(String fen) {
    return Game.newBuilder().setFen(fen).build();
  }

  private static void stop(long pid) throws Exception {
    assertEquals(0, new ProcessBuilder("sh", "-c", "kill -STOP " + pid).start().waitFor());
  }

  private static Class<?> failureOf(CompletableFuture<?> call) {
    return assertThrows(CompletionException.class, call::join).getCause().getClass();
  }

  @Test
  public void rulesAnalysesAndReportsRefusals() throws Exception {
    try (Flagfall client = start(60, "--rules", "fide")) {
      assertEquals(Rules.RULES_FIDE, client.info().join().getDefaultRules());
      Game game = Game.newBuilder().addAllMoves(List.of("f3", "e5", "g4")).build();
      Analyze question = Analyze.newBuilder().setWinner(Color.COLOR_BLACK).build();
      assertEquals(List.of("d8h4"), client.analyze(game, question).join().getLineList());
      assertEquals(RefusedException.class, failureOf(client.adjudicate(at("nonsense"))));
      assertEquals(RefusedException.class, failureOf(client.adjudicate(at("x".repeat(2 << 20)))));
    }
  }

  @Test
  public void losesNoRulingIn100Kills() throws Exception {
    try (Flagfall client = start(60)) {
      for (Set<Long> killed = new HashSet<>(); killed.size() < 100; ) {
        client.info().join();
        long pid = client.pid();
        ProcessHandle daemon = ProcessHandle.of(pid).orElseThrow();
        // Stopped, it dies with every request unanswered; running, in the middle of them.
        boolean stopped = killed.size() % 2 == 0;
        if (stopped) {
          stop(pid);
        }
        List<CompletableFuture<Ruling>> calls = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
          calls.add(client.adjudicate(at(FENS.get(i % 3))));
        }
        if (!stopped) {
          calls.get(0).join();
        }
        daemon.destroyForcibly();
        killed.add(pid);
        for (int i = 0; i < calls.size(); i++) {
          assertEquals(RESULTS.get(i % 3), calls.get(i).join().getResult());
        }
      }
    }
  }

  @Test
  public void timesOutOnAHungDaemonAndReplacesIt() throws Exception {
    try (Flagfall client = start(2)) {
      stop(client.pid());
      assertEquals(TimeoutException.class, failureOf(client.info()));
      assertEquals("0-1", client.adjudicate(at("")).join().getResult());
    }
  }

  @Test
  public void finishesPendingCallsWhenClosed() throws Exception {
    Flagfall client = start(60);
    ProcessHandle daemon = ProcessHandle.of(client.pid()).orElseThrow();
    CompletableFuture<Ruling> call = client.adjudicate(at(""));
    client.close();
    assertEquals("0-1", call.join().getResult());
    assertFalse(daemon.onExit().join().isAlive());
    assertEquals(IllegalStateException.class, failureOf(client.info()));
  }

  @Test
  public void closesAtEveryStepOfARestart() throws Exception {
    for (int millis = 0; millis < 25; millis++) {
      Flagfall client = start(60);
      client.info().join();
      ProcessHandle.of(client.pid()).orElseThrow().destroyForcibly();
      Thread.sleep(millis);
      client.close();
      assertFalse(ProcessHandle.of(client.pid()).map(ProcessHandle::isAlive).orElse(false));
    }
  }

  @Test
  public void saysAtOnceThatTheBinaryIsMissing() {
    assertThrows(
        IOException.class, () -> new Flagfall("/no/such/flagfall", List.of(), Duration.ZERO));
  }
}
