package flagfall.client;

/**
 * Milliseconds, less those in which the virtual machine was paused. A paused client neither sends
 * requests nor reads answers, so that time says nothing about the daemon. Call advance() at every
 * tick; a longer gap counts as two ticks.
 */
final class RunningClock {
  final long tickMillis;
  private double counted;
  private long advancedAt = System.nanoTime();

  RunningClock(long tickMillis) {
    this.tickMillis = tickMillis;
  }

  synchronized double now() {
    return counted + Math.min((System.nanoTime() - advancedAt) / 1e6, 2 * tickMillis);
  }

  synchronized void advance() {
    counted = now();
    advancedAt = System.nanoTime();
  }
}
