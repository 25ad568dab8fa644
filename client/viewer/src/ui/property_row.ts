// One property, with a box for each of its numbers.

import {Euler, MathUtils, Quaternion} from 'three';

import type {Property} from '../../generated/kinema/v1/service_pb';
import {make} from './dom';

/** Longer properties are edited as one list. */
const MOST_BOXES = 4;

/** How a property's numbers are shown, and read back. */
interface Form {
  type: 'number' | 'checkbox' | 'color' | 'text';
  write(value: readonly number[]): string[];
  read(texts: readonly string[], before: readonly number[]): number[];
}

function short(number: number): string {
  return String(Math.abs(number) < 1e-9 ? 0 : Number(number.toPrecision(5)));
}

/** Numbers that the user has left alone keep all their digits. */
const NUMBERS: Form = {
  type: 'number',
  write: value => value.map(short),
  read: (texts, before) =>
    texts.map((text, i) => (text === short(before[i]) ? before[i] : parseFloat(text))),
};

const LIST: Form = {
  type: 'text',
  write: value => [value.map(short).join(', ')],
  read: ([text]) => text.split(',').map(parseFloat),
};

const SWITCH: Form = {
  type: 'checkbox',
  write: ([value]) => [String(value >= 0.5)],
  read: ([text]) => [text === 'true' ? 1 : 0],
};

const COLOR: Form = {
  type: 'color',
  write: value => [
    '#' +
      value
        .slice(0, 3)
        .map(part =>
          Math.round(255 * MathUtils.clamp(part, 0, 1))
            .toString(16)
            .padStart(2, '0'),
        )
        .join(''),
  ],
  read: ([text], before) => [
    ...[1, 3, 5].map(at => parseInt(text.slice(at, at + 2), 16) / 255),
    ...before.slice(3),
  ],
};

const EULER_DEGREES: Form = {
  type: 'number',
  write: value => {
    const {x, y, z} = new Euler().setFromQuaternion(new Quaternion().fromArray(value));
    return [x, y, z].map(angle => short(Number(MathUtils.radToDeg(angle).toFixed(3))));
  },
  read: texts => [
    ...new Quaternion().setFromEuler(
      new Euler(
        ...(texts.map(text => MathUtils.degToRad(parseFloat(text))) as [number, number, number]),
      ),
    ),
  ],
};

function formOf({target, value}: Property): Form {
  if (target.endsWith('rotation') && value.length === 4) return EULER_DEGREES;
  if (/(color|emissive)$/.test(target) && value.length >= 3) return COLOR;
  if (target.endsWith('.visible')) return SWITCH;
  return value.length > MOST_BOXES ? LIST : NUMBERS;
}

export class PropertyRow {
  readonly item: HTMLElement;
  private readonly form: Form;
  private readonly boxes: HTMLInputElement[];
  private readonly reset = make('button', 'icon', '↺');

  /** `onEdit` gets no value when the scene's own is wanted back. */
  constructor(
    private property: Property,
    label: string,
    onEdit: (value?: number[]) => void,
  ) {
    const form = (this.form = formOf(property));
    const texts = form.write(property.value);
    this.boxes = texts.map((_, i) => {
      const box = Object.assign(make('input'), {type: form.type});
      box.setAttribute('aria-label', texts.length > 1 ? `${label} ${'xyzw'[i]}` : label);
      if (form.type === 'number') box.step = 'any';
      box.addEventListener('change', () => {
        const typed = this.boxes.map(one => (form === SWITCH ? String(one.checked) : one.value));
        const value = form.read(typed, this.property.value);
        if (value.every(Number.isFinite)) onEdit(value);
        else box.value = form.write(this.property.value)[i];
      });
      return box;
    });
    this.reset.setAttribute('aria-label', `Reset ${label}`);
    this.reset.addEventListener('click', () => onEdit());
    const name = make('span', 'name', form === EULER_DEGREES ? `${label} °` : label);
    name.title = property.tracked ? `${property.target}: a track drives it` : property.target;
    this.item = make('li', '', name, make('span', 'boxes', ...this.boxes), this.reset);
  }

  show(property: Property, editable: boolean): void {
    this.property = property;
    this.reset.disabled = !editable || property.tracked;
    this.form.write(property.value).forEach((text, i) => {
      const box = this.boxes[i];
      box.disabled = this.reset.disabled;
      if (this.form === SWITCH) box.checked = text === 'true';
      else if (box !== document.activeElement) box.value = text;
    });
  }
}
