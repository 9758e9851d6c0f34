import { type Actions, integer, number, oneOf, string } from './action.ts';
import { clicks, region, repeat, scrollAmount, scrollDirection } from './computer.ts';

type Schema = Record<string, unknown>;

const xy = { x: integer('Pixels from the left of the viewport.'), y: integer('Pixels from its top.') };
const ref = string('A reference that read_page or find gave, such as "ref_3".');

function target(description: string, types: string[], fields: Record<string, Schema>): Schema {
  const properties = { type: oneOf(types, 'The kind of target.'), ...fields };
  const required = types.length === 1 ? Object.keys(properties) : ['type'];
  return { type: 'object', description, properties, required };
}

const point = target('A point.', ['coordinate'], xy);
const element = target('An element.', ['ref'], { ref });
const either = target(
  'A point (type "coordinate", x and y) or an element (type "ref" and ref).',
  ['coordinate', 'ref'],
  { ...xy, ref },
);
const keys = string('Keys, such as "Return" or "ctrl+a".');
const duration = number('A time in seconds, at most 30.');
const modifiers = string('Keys to hold meanwhile, such as "shift".');
const strings = (description: string): Schema => ({ type: 'array', items: { type: 'string' }, description });

/** The actions that work on one tab. */
const ON_A_TAB: Actions = {
  navigate: { does: 'Opens a page.', needs: { url: string('A URL, or "back", "forward" or "reload".') } },
  screenshot: { does: 'Takes a picture of the viewport.' },
  zoom: { does: 'Takes an enlarged picture of a part of the viewport.', needs: { region } },
  read_page: {
    does: "Lists the page's elements as a tree, each with a reference that other actions take.",
    takes: {
      filter: oneOf(
        ['interactive', 'all'],
        'Only controls, or also what is out of view. Default: what is in view.',
      ),
      depth: integer('How many levels of the tree to list. Default: 15.'),
      ref: string('The reference of an element, to list only what is inside it.'),
    },
  },
  get_page_text: { does: "Gives the page's text." },
  find: {
    does: 'Finds elements, and gives their references.',
    needs: { query: string('What to find, in plain words.') },
  },
  ...clicks((does) => ({ does: `${does}.`, needs: { target: either }, takes: { modifiers } })),
  hover: { does: 'Rests the pointer on a target.', needs: { target: either } },
  mouse_move: { does: 'Moves the pointer.', needs: { target: point } },
  left_mouse_down: { does: 'Presses the left button and holds it.', needs: { target: point } },
  left_mouse_up: { does: 'Releases the left button.', needs: { target: point } },
  left_click_drag: { does: 'Drags from one point to the target.', needs: { from: point, target: point } },
  scroll: {
    does: 'Scrolls at a point, by 1 to 10 steps.',
    needs: { target: point, scroll_direction: scrollDirection },
    takes: { scroll_amount: scrollAmount },
  },
  scroll_to: { does: 'Scrolls until an element is in view.', needs: { target: element } },
  type: { does: 'Types where the focus is.', needs: { text: string('The text to type.') } },
  key: {
    does: 'Presses keys. A space separates one press from the next.',
    needs: { text: keys },
    takes: { repeat },
  },
  hold_key: { does: 'Holds keys down for a time.', needs: { text: keys, duration } },
  wait: { does: 'Waits.', needs: { duration } },
  form_input: {
    does: 'Sets a field of a form.',
    needs: {
      target: element,
      value: {
        description: "The text, a number, an option's value or label, or true or false for a checkbox.",
        anyOf: [{ type: 'string' }, { type: 'number' }, { type: 'boolean' }],
      },
    },
  },
  file_upload: {
    does: 'Puts files into a file field. Give paths, document_ids or both.',
    needs: { target: element },
    takes: {
      paths: strings("Paths on the browser's machine."),
      document_ids: strings('The ids of files that the application has provided.'),
    },
    off: true,
  },
  read_console: { does: 'Gives what the console has logged since it was last read.', off: true },
  read_network: { does: 'Lists the requests that the page has made since they were last listed.', off: true },
  javascript_exec: {
    does: 'Runs JavaScript in the page, and gives the value of its last expression.',
    needs: { text: string('The code, with no "return".') },
    off: true,
  },
};

const tab_id = string('The id of the tab. Default: the active tab.');
const thatTab = { tab_id: string('The id of the tab.') };

export const BROWSER_TOOLSET: Actions = {
  ...Object.fromEntries(
    Object.entries(ON_A_TAB).map(([name, action]) => [
      name,
      { ...action, takes: { ...action.takes, tab_id } },
    ]),
  ),
  list_tabs: { does: 'Lists the open tabs.' },
  new_tab: { does: 'Opens an empty tab.' },
  switch_tab: { does: 'Makes a tab the active one.', needs: thatTab },
  close_tab: { does: 'Closes a tab.', needs: thatTab },
};
