// Requests to the host. The link's secret is the last part of this page's own path.

export const address = location.pathname.replace(/\/$/, "");

export class Refusal extends Error {}

async function ask(path, options) {
  const answer = await fetch(`${address}/${path}`, options);
  if (answer.status === 404) throw new Refusal("This link no longer works. Ask the referee for a new one.");
  if (!answer.ok) throw new Refusal(await answer.text());
  return answer;
}

export const get = async (path) => (await ask(path)).json();
export const post = (path, body) => ask(path, { method: "POST", body });
