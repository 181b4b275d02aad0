package flagfall.client;

import flagfall.v1.Request;
import flagfall.v1.Response;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** One process, from its start to its end. */
final class Daemon {
  private final Process process;
  private final BlockingQueue<Request> unsent = new LinkedBlockingQueue<>();
  private final Thread writer = new Thread(this::write, "flagfall-writer");

  Daemon(List<String> command) throws IOException {
    process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    writer.setDaemon(true);
    writer.start();
  }

  long pid() {
    return process.pid();
  }

  /** Never blocks. */
  void send(Request request) {
    if (writer.isAlive()) {
      unsent.add(request);
    }
  }

  /** Null once the process has ended, be it in the middle of a frame. */
  Response receive() {
    try {
      return Response.parseDelimitedFrom(process.getInputStream());
    } catch (IOException ended) {
      return null;
    }
  }

  void kill() {
    // Unlike Process's own method, this does not wait for a blocked writer.
    process.toHandle().destroyForcibly();
  }

  /** Closes the input, and kills a process that does not take the hint. */
  void end() {
    writer.interrupt();
    try {
      process.waitFor(1, TimeUnit.SECONDS);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
    kill();
  }

  private void write() {
    try (OutputStream input = process.getOutputStream()) {
      while (true) {
        unsent.take().writeDelimitedTo(input);
        if (unsent.isEmpty()) {
          input.flush();
        }
      }
    } catch (IOException | InterruptedException ended) {
      // The reader notices too, and what was pending goes to the next daemon.
    }
  }
}
