/** Why something was not done, in words for the user. */
export class Failure extends Error {
  /** What does the job outside a browser. */
  readonly command: string | null;

  constructor(message: string, command: string | null = null) {
    super(message);
    this.command = command;
  }

  static from(error: unknown): Failure {
    if (error instanceof Failure) return error;
    return new Failure(`something went wrong in the page (${error})`);
  }
}
