/** The daemon refused the request: a bad FEN, an illegal move and the like. */
export class RefusedError extends Error {
  override readonly name = "RefusedError";

  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export class TimeoutError extends Error {
  override readonly name = "TimeoutError";
}

/** The daemon would not start. The message holds its own words. */
export class StartError extends Error {
  override readonly name = "StartError";
}

/** This request kills the daemon, even when it is sent alone. */
export class CrashError extends Error {
  override readonly name = "CrashError";
}
