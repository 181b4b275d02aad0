import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import flagfall.client.CrashException;
import flagfall.client.Flagfall;
import flagfall.client.RefusedException;
import flagfall.client.Restart;
import flagfall.v1.Analyze;
import flagfall.v1.Color;
import flagfall.v1.Game;
import flagfall.v1.Rules;
import flagfall.v1.Ruling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** The Java client against the real binary, which FLAGFALL names. */
public final class JavaClientTest {
  private static final List<String> FENS =
      List.of("7k/8/6K1/8/8/8/8/R7 b", "7k/8/8/6K1/8/8/8/R7 w", "r6k/8/8/6K1/8/8/8/8 w");
  private static final List<String> RESULTS = List.of("1-0", "1/2-1/2", "0-1");

  @Rule public final TemporaryFolder scratch = new TemporaryFolder();

  private static Flagfall start(int timeoutSeconds, String... flags) throws IOException {
    return new Flagfall(
        System.getenv("FLAGFALL"), List.of(flags), Duration.ofSeconds(timeoutSeconds));
  }

  private static Game at(String fen) {
    return Game.newBuilder().setFen(fen).build();
  }

  private static void stop(long pid) throws Exception {
    assertEquals(0, new ProcessBuilder("tests/clients/stop", "" + pid).start().waitFor());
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
    BlockingQueue<Restart> restarts = new LinkedBlockingQueue<>();
    try (Flagfall client =
        new Flagfall(System.getenv("FLAGFALL"), List.of(), Duration.ofMillis(200), restarts::add)) {
      stop(client.pid());
      assertEquals(TimeoutException.class, failureOf(client.info()));
      assertEquals("flagfall stopped answering", restarts.take().reason());
      Ruling ruling = null;
      while (ruling == null) {
        ruling = client.adjudicate(at("")).exceptionally(late -> null).join();
      }
      assertEquals("0-1", ruling.getResult());
    }
  }

  @Test
  public void asksAgainWhileTheDaemonIsUnavailable() throws Exception {
    String busy = "tests/clients/busy_daemon.py";
    try (Flagfall client = new Flagfall(busy, List.of())) {
      assertEquals("1-0", client.adjudicate(at("")).join().getResult());
    }
    try (Flagfall client = new Flagfall(busy, List.of(), Duration.ofMillis(200))) {
      for (String message = ""; !message.contains("too busy"); ) {
        CompletableFuture<Ruling> call = client.adjudicate(at("never"));
        assertEquals(TimeoutException.class, failureOf(call));
        message = call.handle((ruling, failure) -> failure.getMessage()).join();
      }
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

  @Test
  public void failsToStartWithTheDaemonsOwnMessage() {
    String badFlag = assertThrows(IOException.class, () -> start(60, "--rules", "x9")).getMessage();
    assertTrue(badFlag, badFlag.contains("x9"));
    String badLog = assertThrows(IOException.class, () -> start(60, "--log", "/")).getMessage();
    assertTrue(badLog, badLog.contains("directory"));
  }

  @Test
  public void failsOnlyTheRequestsThatKillTheDaemon() throws Exception {
    Set<Integer> poisoned = Set.of(0, 7, 29);
    try (Flagfall client =
        new Flagfall("tests/clients/fragile_daemon.py", List.of(), Duration.ofSeconds(60))) {
      List<CompletableFuture<Ruling>> calls = new ArrayList<>();
      for (int i = 0; i < 30; i++) {
        String id = poisoned.contains(i) ? "poison" : "";
        calls.add(client.adjudicate(at(FENS.get(i % 3)).toBuilder().setId(id).build()));
      }
      for (int i = 0; i < calls.size(); i++) {
        if (poisoned.contains(i)) {
          assertEquals(CrashException.class, failureOf(calls.get(i)));
        } else {
          assertEquals(RESULTS.get(i % 3), calls.get(i).join().getResult());
        }
      }
      assertEquals("0-1", client.adjudicate(at("")).join().getResult());
    }
  }

  @Test
  public void outlastsARestartThatCannotSpawnAndACallbackThatThrows() throws Exception {
    Path binary = Path.of(System.getenv("FLAGFALL"));
    Path link = Files.createSymbolicLink(scratch.getRoot().toPath().resolve("flagfall"), binary);
    BlockingQueue<Restart> restarts = new LinkedBlockingQueue<>();
    Consumer<Restart> onRestart =
        restart -> {
          restarts.add(restart);
          throw new IllegalStateException("the host's own bug");
        };
    try (Flagfall client =
        new Flagfall(link.toString(), List.of(), Duration.ofSeconds(60), onRestart)) {
      Files.delete(link);
      ProcessHandle.of(client.pid()).orElseThrow().destroyForcibly();
      CompletableFuture<Ruling> call = client.adjudicate(at(""));
      Set<Boolean> reasonsSeen = new HashSet<>();
      while (reasonsSeen.size() < 2) {
        reasonsSeen.add(restarts.take().reason().contains("could not be run"));
      }
      Files.createSymbolicLink(link, binary);
      assertEquals("0-1", call.join().getResult());
    }
  }

  @Test
  public void sendsTheGamesOwnIdAndNoDeadline() throws Exception {
    Path log = scratch.newFile().toPath();
    try (Flagfall client = start(60, "--log", log.toString())) {
      client.adjudicate(Game.newBuilder().setId("round 7").build()).join();
    }
    assertTrue(Files.readString(log).contains("\"id\":\"round 7\""));
    assertFalse(Files.readString(log).contains("deadlineMs"));
  }
}
