package flagfall.client;

import flagfall.v1.ErrorCode;

/** The daemon refused the request: a bad FEN, an illegal move and the like. */
public final class RefusedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final ErrorCode code;

  RefusedException(flagfall.v1.Error error) {
    super(error.getMessage());
    code = error.getCode();
  }

  public ErrorCode code() {
    return code;
  }
}
