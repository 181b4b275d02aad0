package flagfall.client;

/**
 * The daemon has ended, or could not be started again. The client is about to try anew.
 *
 * @param reason how it ended, with its last words on stderr
 * @param pending how many calls wait for an answer
 */
public record Restart(String reason, int pending) {}
