// The GM's requests that are not part of play: the home page, prep and the players' links.

import { refuse } from "./notices.js";

/**
 * Resolves to null, having told the GM why, if the server says no.
 * @param {string} path
 * @param {object | File} [body]
 * @param {(cause: string) => void} [failed]
 * @returns {Promise<any>}
 */
export async function request(path, body, failed = refuse) {
  const isFile = body instanceof File;
  const query = isFile ? `?name=${encodeURIComponent(body.name)}` : "";
  try {
    const response = await fetch(
      `api/${path}${query}`,
      body && { method: "POST", body: isFile ? body : JSON.stringify(body) },
    );
    if (response.ok) return await response.json();
    const { detail } = await response.json().catch(() => ({}));
    failed(typeof detail === "string" ? detail : "The program failed at that");
  } catch {
    failed("The table cannot be reached. Is `roundkeeper serve` still running?");
  }
  return null;
}
