// Asking the server, by routes that are relative to the page's own address.

const RETRY = 500; // milliseconds
const LONGEST_WAIT = 35000; // for news; the server answers sooner, unless the network has gone without a word
const AWAY = "Ballast is not answering. Nothing is lost: this page carries on by itself once Ballast is running again.";

class Refused extends Error {}

// Gives null where there is no news. Throws `Refused` with the server's reason, or another error if it is away.
async function request(route, { query = {}, body, method = body ? "POST" : "GET", signal } = {}) {
  const sent = body ? { headers: { "content-type": "application/json" }, body: JSON.stringify(body) } : {};
  const search = String(new URLSearchParams(query));
  const answer = await fetch(search ? `${route}?${search}` : route, { method, signal, ...sent });
  if (answer.status === 204) return null;
  const content = await answer.json();
  if (!answer.ok) throw new Refused(content.error);
  return content;
}

// Asks until the server answers, and says so while it is away.
async function insist(route, options = {}) {
  for (;;) {
    try {
      const limits = [options.signal, options.query?.after && AbortSignal.timeout(LONGEST_WAIT)].filter(Boolean);
      const answer = await request(route, { ...options, signal: AbortSignal.any(limits) });
      notice("away", "");
      return answer;
    } catch (error) {
      options.signal?.throwIfAborted();
      notice("away", error instanceof Refused ? "" : AWAY);
      if (error instanceof Refused) throw error;
      // What is asked again must not wait for news, or the notice would stay up after the server is back.
      options = { ...options, query: { ...options.query, after: "" } };
      await pause(RETRY);
    }
  }
}

// Asks once. Gives undefined, and says why, if that fails.
async function attempt(route, options) {
  notice("refusal", "");
  try {
    return await request(route, options);
  } catch (error) {
    notice("refusal", error instanceof Refused ? error.message : "Ballast did not answer. Try again when it is back.");
  }
}

function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

function byId(id) {
  return document.getElementById(id);
}

function notice(id, text) {
  if (byId(id).textContent !== text) Object.assign(byId(id), { textContent: text, hidden: !text });
}
