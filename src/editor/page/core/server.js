// Requests to kinrender, as server/editor_server.h and worker_loop.h describe them.

const ROOT = new URL('..', import.meta.url);
const TAB = crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
const FORBIDDEN = 403;
const LINE_END = 10;

/** @type {Set<string>} */
const workers = new Set();

/**
 * Any request can come back `refused`, with the reason; `isOffline` if the server was not reached.
 * @template T
 * @typedef {{refused: string, isOffline?: boolean} | (T & {refused?: undefined, bytes: Blob})} Reply
 */

/** @param {string} path @param {object} body @returns {Promise<Reply<any>>} */
export async function post(path, body) {
  try {
    const response = await fetch(new URL(path, ROOT), {method: 'POST', body: JSON.stringify(body)});
    if (!response.ok) {
      return {refused: await response.text(), isOffline: response.status === FORBIDDEN};
    }
    const bytes = new Uint8Array(await response.arrayBuffer());
    const end = bytes.includes(LINE_END) ? bytes.indexOf(LINE_END) : bytes.length;
    const head = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
    return {...head, bytes: new Blob([bytes.subarray(end + 1)])};
  } catch {
    return {refused: 'kinrender is not running', isOffline: true};
  }
}

/** @param {string} worker @param {object} request @returns {Promise<Reply<any>>} */
export function ask(worker, request) {
  workers.add(worker);
  return post(`ask/${TAB}-${worker}`, request);
}

/** Its unanswered requests come back refused. @param {string | undefined} worker */
export function stop(worker) {
  if (worker !== undefined && workers.delete(worker)) {
    fetch(new URL(`stop/${TAB}-${worker}`, ROOT), {method: 'POST', keepalive: true}).catch(() => {});
  }
}

window.addEventListener('pagehide', () => workers.forEach(stop));
