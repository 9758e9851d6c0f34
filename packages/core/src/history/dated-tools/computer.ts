import type { Tool } from '../../spec/messages.ts';
import {
  type Action,
  type Actions,
  asOneFunction,
  type Definition,
  integer,
  integers,
  number,
  oneOf,
  string,
} from './action.ts';

const coordinate = integers(2, 'A point [x, y], in pixels from the top left corner of a screenshot.');
const duration = number('A time in seconds.');
const text = string(
  'The text to type, or keys in xdotool\'s notation, such as "Return" or "ctrl+s". With a mouse action: the keys to hold.',
);

export const scrollDirection = oneOf(['up', 'down', 'left', 'right'], 'Which way to scroll.');
export const scrollAmount = integer('How many steps to turn the wheel.');
export const repeat = integer('How many times to press. Default: 1.');
export const region = integers(
  4,
  'A rectangle [left, top, right, bottom], in the pixels of a full screenshot.',
);

/** The five ways to click. `action` makes each from its description. */
export function clicks(action: (does: string) => Action): Actions {
  return {
    left_click: action('Clicks the left button'),
    right_click: action('Clicks the right button'),
    middle_click: action('Clicks the middle button'),
    double_click: action('Clicks the left button twice'),
    triple_click: action('Clicks the left button three times'),
  };
}

const BASIC = {
  screenshot: { does: 'Takes a picture of the screen.' },
  cursor_position: { does: 'Tells where the pointer is.' },
  mouse_move: { does: 'Moves the pointer.', needs: { coordinate } },
  type: { does: 'Types text.', needs: { text } },
  key: { does: 'Presses a key, or several together.', needs: { text } },
} satisfies Actions;

// In the first version a click has no coordinate, and a drag starts at the pointer.
const { triple_click, ...firstClicks } = clicks((does) => ({
  does: `${does}, at the pointer. Use mouse_move first.`,
}));
export const FIRST_ACTIONS: Actions = {
  ...BASIC,
  ...firstClicks,
  left_click_drag: { does: 'Drags from the pointer to a point.', needs: { coordinate } },
};

export const ACTIONS: Actions = {
  ...BASIC,
  ...clicks((does) => ({ does: `${does}, at a point or else at the pointer.`, takes: { coordinate, text } })),
  left_click_drag: {
    does: 'Drags from start_coordinate to coordinate.',
    needs: { start_coordinate: coordinate, coordinate },
    takes: { text },
  },
  left_mouse_down: { does: 'Presses the left button and holds it.' },
  left_mouse_up: { does: 'Releases the left button.' },
  scroll: {
    does: 'Scrolls, at a point or else at the pointer.',
    needs: { scroll_direction: scrollDirection, scroll_amount: scrollAmount },
    takes: { coordinate, text },
  },
  hold_key: { does: 'Holds keys down for a time.', needs: { text, duration } },
  wait: { does: 'Waits.', needs: { duration } },
};

export const ZOOM_ACTIONS: Actions = {
  ...ACTIONS,
  zoom: { does: 'Takes an enlarged picture of a part of the screen.', needs: { region } },
};

export const COMPUTER_TOOLSET: Actions = { ...ZOOM_ACTIONS, key: { ...BASIC.key, takes: { repeat } } };

export function computer(tool: Tool, actions: Actions): Definition {
  const { display_width_px: width, display_height_px: height, display_number: display } = tool;
  const introduction = [
    "Works a computer's screen, mouse and keyboard.",
    typeof width === 'number' && typeof height === 'number' && `The screen is ${width} by ${height} pixels.`,
    typeof display === 'number' && `It is X11 display ${display}.`,
    'Take a screenshot to find a point before you click, and another to see what happened.',
  ];
  return asOneFunction(introduction.filter(Boolean).join(' '), 'action', actions);
}
