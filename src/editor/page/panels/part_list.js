// The creatures, actors, joints and shapes of the text, as a list to select from.

import {byId, element, section} from '../core/dom.js';
import {selectAndReveal, selectedAt} from '../core/selection.js';
import {on, state} from '../core/state.js';

const list = byId('parts');
const parts = () => state.analysis?.parts ?? [];

/** @param {number} index */
function choose(index) {
  if (parts()[index]) {
    selectAndReveal(parts()[index].at);
  }
}

function build() {
  const items = parts().map(({role, word, name, depth}, index) => {
    const item = element('li', {id: `part-${index}`, role: 'option', class: `part-${role}`},
      ...(role === 'joint' ? [name] : [element('i', {}, word), ` ${name}`]));
    item.style.setProperty('--depth', String(depth));
    item.addEventListener('click', () => choose(index));
    return item;
  });
  list.append(...items);
  let marked = -1;
  return () => {
    const index = parts().findIndex((part) => part.at === state.analysis?.selection?.at);
    if (index !== marked) {
      items[marked]?.removeAttribute('aria-selected');
      items[index]?.setAttribute('aria-selected', 'true');
      items[index]?.scrollIntoView({block: 'nearest'});
      list.setAttribute('aria-activedescendant', items[index]?.id ?? '');
      marked = index;
    }
  };
}

list.addEventListener('keydown', (event) => {
  const step = {ArrowUp: -1, ArrowDown: 1}[event.key];
  if (step) {
    event.preventDefault();
    choose(Math.max(parts().findIndex((part) => part.at === selectedAt()) + step, 0));
  }
});

on(['analysis'], () => section(list, parts().map(({word, name, depth}) => [word, name, depth]), build));
