/**
 * An engine for Nine Men's Morris and its relatives: lines in, lines out. protocol.md describes the lines.
 * It thinks in a worker of its own, and shares nothing with other engines.
 */
export class Engine implements AsyncIterable<string> {
  /** Starts an engine. It takes lines at once. */
  constructor();

  /** Sends a line, or several. The last needs no line end. An engine that has ended ignores them. */
  send(lines: string): void;

  /** Ends the input, as closing a pipe does: the engine finishes its commands, and then ends. */
  endInput(): void;

  /**
   * The next line of output, or `null` once the engine has ended. Each line is given only once.
   * It rejects if the engine has failed, as when one of its files cannot be loaded.
   */
  receive(): Promise<string | null>;

  /** The next lines, up to and including the first that begins with `start`. It rejects if none can come. */
  until(start: string): Promise<string[]>;

  /** The lines as they come, until the engine ends. Leaving the loop does not end it. */
  [Symbol.asyncIterator](): AsyncIterator<string>;

  /** Ends the engine now, without its answers, and frees its worker. */
  terminate(): void;
}
