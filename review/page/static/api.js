// Talks to the server.

const PENDING = 202;
const UNREACHABLE = "MinorityBot does not answer. Nothing is lost: start it again with 'minoritybot open'.";

class Refusal extends Error {
  constructor(message, final = false, card = null) {
    super(message);
    this.final = final; // asking again would not help
    this.card = card; // the row as it now stands, if it changed meanwhile
  }
}

// Gives null while the answer is not ready. The options are those of `fetch`.
export async function ask(path, body = {}, options = {}) {
  const { signal } = options;
  let reply;
  try {
    const headers = { "Content-Type": "application/json" };
    reply = await fetch(`api/${path}`, { method: "POST", headers, body: JSON.stringify(body), ...options });
  } catch (error) {
    throw signal?.aborted ? error : new Refusal(UNREACHABLE);
  }
  const answer = await reply.json().catch(() => null);
  signal?.throwIfAborted();
  if (!reply.ok || !answer) {
    const message = answer?.error ?? `The server failed (${reply.status}). See its terminal.`;
    throw new Refusal(message, reply.status < 500, answer?.card);
  }
  return reply.status === PENDING ? null : answer;
}

// Questions that may wait on the wiki. A new one replaces the last, and none holds a connection for long.
export class Lookup {
  #running = null;

  constructor(path) {
    this.path = path;
  }

  cancel() {
    this.#running?.abort();
  }

  async start(body, { done, slow, failed }) {
    this.cancel();
    const { signal } = (this.#running = new AbortController());
    try {
      let answer;
      while (!(answer = await ask(this.path, body, { signal }))) slow();
      done(answer);
    } catch (error) {
      if (!signal.aborted) failed(error.message);
    }
  }
}
