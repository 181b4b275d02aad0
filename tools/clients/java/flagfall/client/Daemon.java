package flagfall.client;

import flagfall.v1.InfoRequest;
import flagfall.v1.Request;
import flagfall.v1.Response;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * One {@code flagfall serve} process, from its start to its end. It is ready once it has answered a
 * greeting, which shows that it accepts its flags.
 */
final class Daemon {
  /** Called on the thread that reads. */
  interface Listener {
    void onReady();

    void onResponse(Response response);

    /** The reason ends with the daemon's last words on stderr. */
    void onEnd(String reason);
  }

  private static final Request GREETING =
      Request.newBuilder().setId("start").setInfo(InfoRequest.getDefaultInstance()).build();
  private static final int KEPT_STDERR_LENGTH = 2000;
  private static final long TIME_TO_EXIT_MILLIS = 1000;
  // What a dead daemon wrote is already in the pipe, but a process that it left may hold that open.
  private static final long TIME_TO_DRAIN_MILLIS = 20;

  final CompletableFuture<Void> ended = new CompletableFuture<>();

  private final RunningClock clock;
  private final Listener listener;
  private final Process process;
  private final BlockingQueue<Request> unsent = new LinkedBlockingQueue<>(List.of(GREETING));
  private final CompletableFuture<Void> drained = new CompletableFuture<>();
  private final Thread writer;
  private volatile String lastWords = "";

  // All guarded by this.
  private boolean wasReady;
  private boolean isEnding;
  private double killAt;
  private double heardAt;
  private boolean isProbed;
  private String fault;

  Daemon(List<String> command, RunningClock clock, long timeToStartMillis, Listener listener)
      throws IOException {
    this.clock = clock;
    this.listener = listener;
    killAt = clock.now() + timeToStartMillis;
    process = new ProcessBuilder(command).start();
    writer = startThread(this::write, "flagfall-writer");
    startThread(this::relayStderr, "flagfall-stderr");
    startThread(this::read, "flagfall-reader");
  }

  static Thread startThread(Runnable work, String name) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  long pid() {
    return process.pid();
  }

  synchronized boolean wasReady() {
    return wasReady;
  }

  synchronized boolean isReady() {
    return wasReady && !isEnding;
  }

  /** Never blocks. */
  void send(Request request) {
    unsent.add(request);
  }

  /** Closes the input. A daemon that does not take the hint is killed. */
  synchronized void end() {
    if (!isEnding) {
      isEnding = true;
      killAt = clock.now() + TIME_TO_EXIT_MILLIS;
      writer.interrupt();
    }
  }

  synchronized void kill(String why) {
    end();
    // Unlike Process's own method, this does not wait for a blocked writer.
    if (process.toHandle().destroyForcibly() && fault == null) {
      fault = why;
    }
  }

  /** Kills a daemon that hangs. One that only searches still answers a greeting. */
  synchronized void watch(double now, double awaitedSince, double patience) {
    double silence = isReady() ? now - Math.max(heardAt, awaitedSince) : 0;
    if (now >= killAt || silence >= patience) {
      kill(wasReady ? "stopped answering" : "gave no answer after its start");
    } else if (silence >= patience / 4 && !isProbed) {
      isProbed = true;
      send(GREETING);
    }
  }

  /** Returns whether this response is the one that makes the daemon ready. */
  private synchronized boolean noteResponse() {
    heardAt = clock.now();
    isProbed = false;
    if (wasReady || isEnding) {
      return false;
    }
    wasReady = true;
    killAt = Double.POSITIVE_INFINITY;
    return true;
  }

  private synchronized String reason(int status) {
    String words = lastWords.strip();
    return "flagfall "
        + (fault != null ? fault : "exited with status " + status)
        + (words.isEmpty() ? "" : ": " + words);
  }

  private void read() {
    try (InputStream output = process.getInputStream()) {
      for (Response response; (response = Response.parseDelimitedFrom(output)) != null; ) {
        if (noteResponse()) {
          listener.onReady();
        } else {
          listener.onResponse(response);
        }
      }
    } catch (IOException brokenFrame) {
      // It has died in the middle of a response, or is as good as dead.
    }
    end();
    int status = waitForExit();
    long patience = wasReady() ? TIME_TO_DRAIN_MILLIS : TIME_TO_EXIT_MILLIS;
    drained.completeOnTimeout(null, patience, TimeUnit.MILLISECONDS).join();
    listener.onEnd(reason(status));
    ended.complete(null);
  }

  // Process.onExit() would depend on the common pool, which the host may have filled.
  private int waitForExit() {
    while (true) {
      try {
        return process.waitFor();
      } catch (InterruptedException interrupted) {
        kill("was interrupted");
      }
    }
  }

  private void write() {
    try (OutputStream input = process.getOutputStream()) {
      while (true) {
        unsent.take().writeDelimitedTo(input);
        if (unsent.isEmpty()) {
          input.flush();
        }
      }
    } catch (IOException | InterruptedException over) {
      // The reader notices too, and what was pending goes to the next daemon.
    }
  }

  private void relayStderr() {
    try (BufferedReader errors = process.errorReader(StandardCharsets.UTF_8)) {
      for (String line; (line = errors.readLine()) != null; ) {
        String words = lastWords + line + "\n";
        lastWords = words.substring(Math.max(0, words.length() - KEPT_STDERR_LENGTH));
        System.err.println(line);
      }
    } catch (IOException closed) {
      // There is no more to relay.
    }
    drained.complete(null);
  }
}
