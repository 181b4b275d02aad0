// A player's games, from Lichess or chess.com. This is the page's only use of the network.

const LICHESS = "https://lichess.org";
const CHESS_COM = "https://api.chess.com";
/** In milliseconds. Lichess asks for this pause after a 429. */
const PAUSE_WHEN_ASKED = 60_000;
const LONGEST_SILENCE = 30_000;

/**
 * @typedef {object} Source
 * @property {string} offer The words on its button, which name the site.
 * @property {string} name
 * @property {string} address Where the games can be downloaded.
 * @property {(download: Download) => AsyncGenerator<Batch>} batches Newest first.
 * @typedef {{ text: string, oldest?: number }} Batch Whole games, and the time of the oldest.
 * @typedef {(address: string, type?: string) => AsyncGenerator<string>} Download
 */

/**
 * One request at a time, as both sites ask.
 * @param {AbortSignal} signal
 * @param {(news: string) => void} tell
 * @param {string} address
 */
export async function* download(signal, tell, address, type = "application/json") {
  const request = new AbortController();
  signal.throwIfAborted();
  signal.addEventListener("abort", () => request.abort(signal.reason), { signal: request.signal });
  const giveUp = () => request.abort(new Error("the site stopped answering"));
  /** @type {<T>(answer: Promise<T>) => Promise<T>} */
  const patiently = (answer) => {
    const timer = setTimeout(giveUp, LONGEST_SILENCE);
    return answer
      .catch(() => Promise.reject(request.signal.reason ?? new Error("the connection failed")))
      .finally(() => clearTimeout(timer));
  };
  /** @type {RequestInit} */
  const options = {
    headers: { Accept: type },
    credentials: "omit",
    referrerPolicy: "no-referrer",
    signal: request.signal,
  };
  try {
    let response = await patiently(fetch(address, options));
    if (response.status === 429) {
      tell("The site asks for a pause. Trying again in a minute…");
      await new Promise((done) => {
        setTimeout(done, PAUSE_WHEN_ASKED);
        request.signal.onabort = done;
      });
      response = await patiently(fetch(address, options));
    }
    if (response.status === 404) throw new Error("the site knows nothing of that name");
    if (response.status === 429) throw new Error("the site still asks for a pause");
    if (!response.ok || !response.body) throw new Error(`the site answered ${response.status}`);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let piece; !(piece = await patiently(reader.read())).done;) yield piece.value;
  } finally {
    request.abort();
  }
}

/** @param {AsyncGenerator<string>} pieces */
async function joined(pieces) {
  let text = "";
  for await (const piece of pieces) text += piece;
  return text;
}

/**
 * @param {string} offer
 * @param {string} name
 * @param {string} path
 * @returns {Source}
 */
function lichessStream(offer, name, path) {
  const address = LICHESS + path;
  /** @param {Download} download */
  async function* batches(download) {
    let pending = "";
    for await (const piece of download(address, "application/x-ndjson")) {
      const end = (pending += piece).lastIndexOf("\n") + 1;
      const text = pending.slice(0, end);
      const last = text.trimEnd().split("\n").at(-1);
      if (last) yield { text, oldest: JSON.parse(last).createdAt };
      pending = pending.slice(end);
    }
    if (pending.trim()) throw new Error("the download was cut short");
  }
  return { offer, name, address, batches };
}

/**
 * @param {string} id
 * @returns {Source}
 */
function lichessGame(id) {
  const address = `${LICHESS}/game/export/${id}`;
  /** @param {Download} download */
  async function* batches(download) {
    yield { text: await joined(download(address)) };
  }
  return { offer: "Fetch this game from Lichess", name: `Lichess game ${id}`, address, batches };
}

/** @param {string} name */
function lichessPlayer(name) {
  return lichessStream("Check games on Lichess", `${name} on Lichess`, `/api/games/user/${name}`);
}

/**
 * @param {string} name
 * @returns {Source}
 */
function chessComPlayer(name) {
  const games = `${CHESS_COM}/pub/player/${name.toLowerCase()}/games`;
  const address = `${games}/archives`;
  /** @param {Download} download */
  async function* batches(download) {
    /** @type {string[]} */
    const archives = JSON.parse(await joined(download(address))).archives;
    const months = archives.map((archive) => archive.slice(-7));
    for (const month of months.sort().reverse()) {
      const text = await joined(download(`${games}/${month}`));
      yield { text, oldest: Date.parse(`${month.replace("/", "-")}-01`) };
    }
  }
  return { offer: "Check games on chess.com", name: `${name} on chess.com`, address, batches };
}

/**
 * @param {string} text Which is no position.
 * @returns {Source[]}
 */
export function sourcesIn(text) {
  const bare = text.trim().replace(/^(https?:\/\/)?(\w+\.)?(?=lichess\.org|chess\.com)/, "");
  const [, name] = bare.match(/^@?([\w-]{2,30})$/) ?? [];
  if (name) return [lichessPlayer(name), chessComPlayer(name)];
  const [, user] = bare.match(/^lichess\.org\/@\/([\w-]+)/) ?? [];
  if (user) return [lichessPlayer(user)];
  const [, member] =
    bare.match(/^chess\.com\/(?:\w\w\/)?(?:member|games\/archive)\/([\w-]+)/) ?? [];
  if (member) return [chessComPlayer(member)];
  const [, kind, id] = bare.match(/^lichess\.org\/(tournament|swiss)\/(\w{8})\b/) ?? [];
  const offer = "Fetch this tournament from Lichess";
  if (id) return [lichessStream(offer, `Lichess tournament ${id}`, `/api/${kind}/${id}/games`)];
  const [, game] =
    bare.match(/^lichess\.org\/(?!analysis|training|practice)(\w{8})(?:\w{4})?(?:[/?#]|$)/) ?? [];
  return game ? [lichessGame(game)] : [];
}

/** @param {string} text */
export function adviceOnLink(text) {
  if (!/^\S*chess\.com\/(game|live|daily|analysis\/game)\/\S*$/.test(text.trim())) return undefined;
  return "chess.com does not give out single games. Enter a player's name, or paste the PGN.";
}
