package flagfall.client;

/** This request kills the daemon, even when it is sent alone. */
public final class CrashException extends RuntimeException {
  private static final long serialVersionUID = 1;

  CrashException(String reason) {
    super("this request kills the daemon: " + reason);
  }
}
