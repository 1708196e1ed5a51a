// A club's bot: follows the log, and posts each big win to a chat's webhook, such as Discord's or Slack's.
// Usage: BAIZE_TOKEN=… WEBHOOK_URL=… node examples/big-wins.mjs [http://127.0.0.1:8080] [big-wins.place] [100]
// The token is from `baize token --role organiser`. The last argument is the least payout to post, in chips.
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/** @typedef {{seq: number, chips?: {player: string, change: number}[]}} Logged */

const [server = "http://127.0.0.1:8080", placeFile = "big-wins.place", least = "100"] = process.argv.slice(2);
const { BAIZE_TOKEN: token, WEBHOOK_URL: webhook = "" } = process.env;
if (!token || !/^https?:\/\//.test(webhook)) quit("Set BAIZE_TOKEN to an organiser's token, and WEBHOOK_URL to the chat's webhook.");
if (!(Number(least) > 0)) quit("The least payout must be a number of chips, above 0.");

/** @param {string} why */
function quit(why) {
  console.error(why);
  process.exit(1);
}

/**
 * Throws what may pass, and quits on a refusal, which trying again would not change.
 * @param {string} who
 * @param {string} url
 * @param {RequestInit} request
 */
async function call(who, url, request) {
  const reply = await fetch(url, { signal: AbortSignal.timeout(30_000), ...request });
  if (reply.ok) return reply;
  const why = `${who} answered ${reply.status}: ${await reply.text()}`;
  if (reply.status < 500 && ![408, 429].includes(reply.status)) quit(why);
  throw Object.assign(new Error(why), { waitMs: 1000 * Number(reply.headers.get("Retry-After")) });
}

/** @type {(path: string, request?: RequestInit) => Promise<Response>} */
const ask = (path, request) => call("Baize", `${server}/api/v1/admin${path}`, { headers: { Authorization: `Bearer ${token}` }, ...request });

/**
 * The file is replaced whole, so a crash cannot leave half a number in it.
 * @param {number} seq
 */
function keepPlace(seq) {
  writeFileSync(`${placeFile}.new`, `${seq}\n`);
  renameSync(`${placeFile}.new`, placeFile);
}

/**
 * Chats differ in their markup, but all write it in ASCII punctuation, so that becomes its full-width twin.
 * @param {string} name
 */
const plain = (name) => name.replace(/[!-/:-@[-`{-~]/g, (mark) => String.fromCharCode(mark.charCodeAt(0) + 0xfee0));

/** @param {Logged} event */
async function postWins({ seq, chips = [] }) {
  const wins = chips.filter(({ change }) => change >= 100 * Number(least)).sort((a, b) => b.change - a.change);
  if (wins.length === 0) return;
  // A draw can have more winners than a message has room for.
  const lines = await Promise.all(wins.slice(0, 10).map(async ({ player, change }) => {
    const { name } = /** @type {{name: string}} */ (await (await ask(`/players/${player}`)).json());
    return `Big win: ${plain(name)} was paid ${(change / 100).toFixed(2)} chips.`;
  }));
  const text = [...lines, ...(wins.length > lines.length ? [`And ${wins.length - lines.length} more.`] : [])].join("\n");
  // A crash between this post and keepPlace sends it again. The key lets a receiver drop that repeat.
  const reply = await call("The webhook", webhook, {
    method: "POST", headers: { "Content-Type": "application/json", "Idempotency-Key": `baize-${seq}` },
    body: JSON.stringify({ content: text, allowed_mentions: { parse: [] }, text, mrkdwn: false }),
  });
  await reply.body?.cancel();
}

/** @type {Promise<void>} */
let handling = Promise.resolve();
let stopping = false;

async function follow() {
  // A first run begins at the present, and does not fill the chat with old wins.
  if (!existsSync(placeFile)) keepPlace(/** @type {{events: number}} */ (await (await ask("/overview")).json()).events);
  const after = readFileSync(placeFile, "utf8").trim();
  if (!/^\d+$/.test(after)) quit(`${placeFile} does not hold a place in the log. Remove it to begin at the present.`);
  // The server sends keep-alives, so a long silence is a dead connection.
  const connection = new AbortController();
  const silence = setTimeout(() => connection.abort(), 90_000);
  try {
    const { body } = await ask(`/events?type=moved&after=${after}`, { signal: connection.signal });
    console.log(`Following the log after event ${after}.`);
    let partial = "";
    for await (const chunk of body?.pipeThrough(new TextDecoderStream()) ?? []) {
      silence.refresh();
      const lines = (partial + chunk).split("\n");
      partial = lines.pop() ?? "";
      for (const line of lines.filter((each) => each.startsWith("data: "))) {
        if (stopping) return;
        const event = /** @type {Logged} */ (JSON.parse(line.slice("data: ".length)));
        handling = postWins(event).then(() => keepPlace(event.seq));
        await handling;
      }
    }
  } finally {
    clearTimeout(silence);
    connection.abort();
  }
}

// A stop waits for the post that is under way, so that it is not sent again.
for (const signal of ["SIGINT", "SIGTERM"]) {
  process.once(signal, () => {
    stopping = true;
    Promise.allSettled([handling]).then(() => process.exit(0));
  });
}

for (;;) {
  const waitMs = await follow().catch((error) => {
    console.error(`Trying again: ${error.cause ?? error.message}`);
    return error.waitMs;
  });
  await sleep(waitMs || 1000);
}
