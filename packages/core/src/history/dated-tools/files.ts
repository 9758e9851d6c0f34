import type { Tool } from '../../spec/messages.ts';
import { type Actions, asOneFunction, type Definition, integer, integers, string } from './action.ts';

const path = string('The absolute path of the file or directory.');
const newText = string('The text to put in.');

/** The commands that memory and the editor share. `insertField` is where the client reads the text of `insert`. */
function fileCommands(insertField: string): Actions {
  const range = integers(
    2,
    'The first and the last line to show, from 1. A last line of -1 is the end of the file.',
  );
  return {
    view: {
      does: 'Shows a file with line numbers, or lists a directory.',
      needs: { path },
      takes: { view_range: range },
    },
    create: {
      does: 'Writes a new file.',
      needs: { path, file_text: string('The whole content of the file.') },
    },
    str_replace: {
      does: 'Replaces text that occurs exactly once in a file.',
      needs: {
        path,
        old_str: string('The text to replace, with its exact white space and without line numbers.'),
        new_str: newText,
      },
    },
    insert: {
      does: 'Adds lines to a file.',
      needs: {
        path,
        insert_line: integer('The line after which the text goes. 0 is the start of the file.'),
        [insertField]: newText,
      },
    },
  };
}

const MEMORY =
  'Your memory: files under the directory /memories, which outlast this conversation. Every path must begin ' +
  'with /memories. Before you start on a task, view /memories to see what you noted earlier. As you work, write ' +
  'down your progress and whatever you will need later, because earlier parts of the conversation may be removed ' +
  'at any time. Keep the files few and up to date.';

export function memory(): Definition {
  return asOneFunction(MEMORY, 'command', {
    ...fileCommands('insert_text'),
    delete: { does: 'Deletes a file or a directory.', needs: { path } },
    rename: {
      does: 'Renames or moves a file or a directory.',
      needs: { old_path: string('The present path.'), new_path: string('The new path.') },
    },
  });
}

export function editor(
  { max_characters: limit }: Tool,
  version: { insertField: string; undo?: boolean },
): Definition {
  const cut =
    typeof limit === 'number' ? ` A view is cut after ${limit} characters: use view_range for more.` : '';
  return asOneFunction(`Views, creates and edits text files.${cut}`, 'command', {
    ...fileCommands(version.insertField),
    ...(version.undo && { undo_edit: { does: 'Takes back the last edit of a file.', needs: { path } } }),
  });
}
