// Starts a creature, adds its parts, and sets it walking.

import {button, byId, control, element, onClick, section, setPressed} from '../core/dom.js';
import {gesture, gestureOnSelection} from '../core/gestures.js';
import {showTab} from '../core/layout.js';
import {select} from '../core/selection.js';
import {on, state} from '../core/state.js';
import {playFromStart} from '../picture/transport.js';
import {resetView} from '../picture/view.js';
import {turnByCurve} from './curve_panel.js';
import {numberField} from './fields.js';

const SPEED_STEP = 0.1;
const creature = () => state.analysis?.selection?.creature;

/** @param {string} word */
const titled = (word) => word[0].toUpperCase() + word.slice(1).replaceAll('_', ' ');

/** A body whose height is an expression is measured in the picture. @param {object} request */
async function setWalking(request) {
  if (await gestureOnSelection({...request, height: state.shown?.handles?.joint?.bodyHeight})) {
    playFromStart();
  }
}

/** @param {string} from A built-in kind, or '' for a bare body. */
async function startCreature(from) {
  if (await gesture(() => ({gesture: 'new_creature', from}))) {
    resetView();
  }
}

/** @param {import('../core/types.js').Analysis['gaits']} gaits */
function buildGaits(gaits) {
  const buttons = gaits.map(({word, help}) => button(titled(word),
    () => setWalking({gesture: 'gait', gait: word}), {title: help}));
  const speed = numberField('Speed', SPEED_STEP, () => creature()?.fields.speed?.[0], (value) =>
    gesture(() => creature() && {gesture: 'set', at: creature()?.at, word: 'speed', values: [value]}));
  byId('gaits').append(element('div', {class: 'segments', role: 'group', 'aria-label': 'Gait'}, ...buttons),
    element('label', {class: 'unit'}, speed.node, 'm/s'));
  return () => {
    buttons.forEach((node, i) => setPressed(node, gaits[i].word === creature()?.gait));
    speed.update();
  };
}

/** @param {import('../core/types.js').Selection | undefined} part */
function nextStep(part) {
  if (part?.creature) {
    return part.creature.hasLegs ? '' : 'Next: add a pair of legs, and it walks.';
  }
  return part?.role === 'actor' ? '' : 'This joint is in no creature, so it cannot walk.';
}

function render() {
  const {selection: part, builtins = [], gaits = []} = state.analysis ?? {};
  const canAdd = part !== undefined && (part.role !== 'actor' || part.creature !== undefined);
  byId('creature-start').hidden = canAdd;
  byId('creature-build').hidden = !canAdd;
  byId('copy-builtin').hidden = !part?.isBuiltin;
  byId('copy-builtin').textContent = `Make this ${part?.word} editable`;
  byId('gaits').hidden = !part?.creature?.hasLegs;
  byId('add-title').textContent = part?.holder ? `Add to ${part.holder}` : 'Add';
  byId('next-step').textContent = nextStep(part);
  byId('add-legs').classList.toggle('primary', part?.creature?.hasLegs === false);
  control('add-legs').disabled = !part?.creature;
  section(byId('builtins'), builtins, () =>
    byId('builtins').append(...builtins.map((kind) => button(titled(kind), () => startCreature(kind)))));
  const speed = creature()?.fields.speed?.[0];
  section(byId('gaits'), [gaits, speed !== undefined && speed.number === undefined], () => buildGaits(gaits));
}

onClick('new-creature', () => startCreature(''));
onClick('another-creature', () => select(undefined));
onClick('copy-builtin', () => gestureOnSelection({gesture: 'copy_builtin'}));
onClick('add-legs', () => setWalking({gesture: 'add_legs'}));
onClick('animate', async () => await turnByCurve() && showTab('curves'));
for (const node of byId('creature-build').querySelectorAll('[data-part]')) {
  node.addEventListener('click', () =>
    gestureOnSelection({gesture: 'add_part', part: node.getAttribute('data-part')}));
}
on(['analysis'], render);
