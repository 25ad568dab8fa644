// New sessions: from the gallery of examples, and from files that are dropped or chosen.

import type {Session} from '../../generated/kinema/v1/session_pb';
import {describeError, type Kinema} from '../service/client';
import {createFromFiles, MODEL, type ReadFile, SCENE_TEXT} from '../service/upload';
import {find, make} from './dom';
import type {Notices} from './notices';

const NEEDS_CONVERTING = /\.(fbx|dae|ply)$/i;

interface Example {
  name: string;
  description: string;
  hasPicture: boolean;
}

/** By path. */
type Files = Map<string, File>;

async function readExampleFile(name: string): Promise<Blob | undefined> {
  const response = await fetch(`examples/${name}`);
  return response.ok ? response.blob() : undefined;
}

async function gather(entry: FileSystemEntry, files: Files): Promise<void> {
  if (entry.name.startsWith('.')) return;
  if (entry.isFile) {
    files.set(
      entry.fullPath,
      await new Promise<File>((resolve, reject) =>
        (entry as FileSystemFileEntry).file(resolve, reject),
      ),
    );
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return;
    for (const inner of batch) await gather(inner, files);
  }
}

function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export class Opener {
  private readonly gallery = find('gallery', HTMLDialogElement);
  private readonly chooser = find('chooser', HTMLInputElement);
  private readonly cards = find('examples', HTMLElement);

  constructor(
    private readonly kinema: Kinema,
    private readonly notices: Notices,
    private readonly onStarted: (session: Session) => void,
  ) {
    this.chooser.addEventListener('change', () => {
      const files = [...(this.chooser.files ?? [])];
      this.chooser.value = '';
      if (files.length > 0)
        this.report(this.openFiles(new Map(files.map(file => [file.name, file]))));
    });
    addEventListener('dragover', event => {
      event.preventDefault();
      document.body.classList.add('dropping');
    });
    addEventListener('dragleave', () => document.body.classList.remove('dropping'));
    addEventListener('drop', event => {
      document.body.classList.remove('dropping');
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      this.report(this.openDropped(event.dataTransfer));
    });
  }

  chooseFiles(): void {
    this.chooser.click();
  }

  showGallery(): void {
    this.gallery.showModal();
    if (this.cards.childElementCount === 0) this.report(this.fillGallery());
  }

  private async fillGallery(): Promise<void> {
    const examples = (await (await fetch('examples.json')).json()) as Example[];
    this.cards.replaceChildren(
      ...examples.map(({name, description, hasPicture}) => {
        const picture = hasPicture
          ? Object.assign(make('img'), {loading: 'lazy', alt: '', src: `gallery/${name}.jpg`})
          : make('span', 'blank');
        const card = make('button', '', picture, make('span', 'name', name));
        card.title = description;
        card.addEventListener('click', () =>
          this.report(this.start(`${name}.yaml`, readExampleFile, true)),
        );
        return card;
      }),
    );
  }

  private async openDropped(dropped: DataTransfer): Promise<void> {
    // These are gone once the event has been handled.
    const entries = [...dropped.items].flatMap(item => item.webkitGetAsEntry() ?? []);
    const files: Files = new Map([...dropped.files].map(file => [file.name, file]));
    if (entries.some(entry => entry.isDirectory)) {
      files.clear();
      for (const entry of entries) await gather(entry, files);
    }
    await this.openFiles(files);
  }

  private async openFiles(files: Files): Promise<void> {
    const paths = [...files.keys()].sort((a, b) => a.split('/').length - b.split('/').length);
    const models = paths.filter(path => MODEL.test(path));
    let main = models.at(0);
    // Beside a model, a text is a scene only if it names one.
    for (const path of paths.filter(one => SCENE_TEXT.test(one)).reverse()) {
      const text = ((await files.get(path)?.text()) ?? '').replaceAll('\0', '');
      if (
        models.length === 0 ||
        (text.includes('nodes') && models.some(model => text.includes(baseName(model))))
      )
        main = path;
    }
    const unconverted = paths.find(path => NEEDS_CONVERTING.test(path));
    if (main === undefined && unconverted !== undefined)
      throw new Error(`${baseName(unconverted)} has to be converted; open it with “kinema view”`);
    if (main === undefined)
      throw new Error(
        `${baseName(paths.at(0) ?? 'That')} is not a scene, nor a glTF, BVH, OBJ, STL, URDF, C3D or TRC file`,
      );
    const folder = main.slice(0, main.lastIndexOf('/') + 1);
    // Files that were dropped one by one have lost their folders.
    const read: ReadFile = name => {
      const namesake = paths.find(
        path => baseName(path).toLowerCase() === baseName(name).toLowerCase(),
      );
      return Promise.resolve(files.get(folder + name) ?? files.get(namesake ?? ''));
    };
    await this.start(baseName(main), read, false);
  }

  private async start(name: string, read: ReadFile, passing: boolean): Promise<void> {
    this.gallery.close();
    this.notices.tell('opening', `Opening ${name}…`);
    const {session, warnings} = await createFromFiles(this.kinema, name, read, passing);
    if (!session) throw new Error('The server sent no session');
    this.onStarted(session);
    this.notices.set('opening', warnings.map(({text}) => `Warning: ${text}`).join('\n'));
    await this.kinema.playSession({session: session.name});
  }

  private report(work: Promise<void>): void {
    work.catch((error: unknown) => {
      this.gallery.close();
      this.notices.set('opening', describeError(error));
    });
  }
}
