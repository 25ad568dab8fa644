// What tools/contact_sheet.ts and the sheet's page say to each other.

export interface SheetOptions {
  /** A paused session at step 0, which the sheet advances. */
  session: string;
  title: string;
  /** The times of the first and last pictures, in seconds. */
  from: number;
  to: number;
  frames: number;
  columns: number;
  /** Of each picture, in pixels. */
  width: number;
  height: number;
  /** Whether to pass over the scene's cameras. Without any, the next three apply anyway. */
  orbiting: boolean;
  azimuthDegrees: number;
  elevationDegrees: number;
  /** Whether the camera moves with the subject, where it would otherwise hold the whole motion. */
  follow: boolean;
  skeletons: boolean;
}

export type SheetResult = {pngBase64: string} | {error: string};

declare global {
  interface Window {
    drawContactSheet(options: SheetOptions): Promise<SheetResult>;
  }
}
