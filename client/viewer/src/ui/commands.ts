// Binds commands to their keys and buttons, and lists them in the help.

import {find, make} from './dom';

export interface Command {
  /** The `data-command` of its button, if it has one. */
  id?: string;
  /** As `KeyboardEvent.key` has it, in lower case. */
  key: string;
  does: string;
  /** Whether holding the key repeats it. */
  repeats?: boolean;
  run(): void;
}

function keyName(key: string): string {
  return key === ' ' ? 'Space' : key[0].toUpperCase() + key.slice(1);
}

function belongsToTarget({target, key}: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (key === 'Escape') return !!target.closest('dialog');
  return (
    !!target.closest('dialog, input:not([type=range]), select, textarea') ||
    (key === ' ' && target.matches('button'))
  );
}

export function bindCommands(given: readonly Command[]): void {
  const help = find('help', HTMLDialogElement);
  const showHelp = (): void => help.showModal();
  const commands = [...given, {id: 'help', key: '?', does: 'Show these shortcuts', run: showHelp}];

  for (const command of commands) {
    const name = keyName(command.key);
    find('shortcuts', HTMLElement).append(
      make('dt', '', make('kbd', '', name)),
      make('dd', '', command.does),
    );
    for (const button of document.querySelectorAll<HTMLElement>(
      `[data-command="${command.id ?? ''}"]`,
    )) {
      button.title = `${command.does} (${name})`;
      button.setAttribute('aria-keyshortcuts', name);
      button.addEventListener('click', event => {
        // After a click with the mouse, Space should play and not press this button again.
        if (event.detail > 0) button.blur();
        command.run();
      });
    }
  }

  // A menu that kept the focus would take the keys.
  for (const menu of document.querySelectorAll('select'))
    menu.addEventListener('change', () => menu.blur());

  addEventListener('keydown', event => {
    // AltGr, which some layouts need for brackets, counts as Control with Alt.
    if (event.ctrlKey !== event.altKey || event.metaKey || belongsToTarget(event)) return;
    const command: Command | undefined = commands.find(({key}) => key === event.key.toLowerCase());
    if (!command) return;
    event.preventDefault();
    if (!event.repeat || command.repeats) command.run();
  });
}
