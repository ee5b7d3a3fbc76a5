// Offers the server's completions while a word is typed, and on Ctrl+Space.

import {element} from './dom.js';
import {ask} from './server.js';
import {state} from './state.js';
import {editor, position} from './text.js';

/** @typedef {{text: string, values: string, help: string}} Choice */

/** @param {Choice} choice @returns {CodeMirror.Hint} */
function asHint({text, values, help}) {
  return {
    text,
    render: (item) => item.append(
      element('code', {}, element('b', {}, text), ` ${values}`),
      element('span', {}, help.replaceAll('`', ''))),
  };
}

/** @param {boolean} wasAsked @returns {Promise<CodeMirror.Hints | null>} */
async function findHints(wasAsked) {
  const to = editor.getCursor();
  const revision = state.revision;
  /** @type {import('./server.js').Reply<{from: number, choices: Choice[]}>} */
  const reply =
    await ask('text', {op: 'complete', text: state.text, cursor: editor.indexFromPos(to)});
  if (reply.refused !== undefined) {
    return null;
  }
  if (revision !== state.revision) {
    return findHints(wasAsked);
  }
  // A finished word closes the list, so that Enter then starts a new line.
  const from = position(reply.from);
  const typed = editor.getRange(from, to);
  const isFinished = typed === '' || reply.choices.some((choice) => choice.text === typed);
  return isFinished && !wasAsked ? null : {from, to, list: reply.choices.map(asHint)};
}

/**
 * The list can lag behind a quick typist, whose Enter is then meant for the text.
 * @param {CodeMirror.Editor} cm @param {{close: () => void, pick: () => void}} list
 */
function pickOrBreakLine(cm, list) {
  const shown = cm.state.completionActive?.data;
  if (shown && CodeMirror.cmpPos(shown.to, cm.getCursor()) === 0) {
    return list.pick();
  }
  list.close();
  return CodeMirror.Pass;
}

/** @param {boolean} wasAsked */
function offer(wasAsked) {
  editor.showHint({
    hint: () => findHints(wasAsked),
    completeSingle: false,
    closeCharacters: /[^\p{L}\p{N}_]/u,
    extraKeys: {Enter: pickOrBreakLine, Tab: pickOrBreakLine},
  });
}

editor.addKeyMap({'Ctrl-Space': () => offer(true)});
editor.on('inputRead', (_, change) => {
  if (change.origin === '+input' && !editor.state.completionActive && /[\p{L}_]$/u.test(change.text[0])) {
    offer(false);
  }
});
