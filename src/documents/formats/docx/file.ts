import type { GivenOutline } from '../../questions/roles.ts';
import { addAsset, assetAt } from '../assets.ts';
import type { PatchRequest, Reading, SourceFile, Written } from '../format.ts';
import { patchPaper } from '../paper/patch.ts';
import { readPaper } from '../paper/read.ts';
import { drawCroppedPictures } from './crops.ts';
import { openDocx } from './open.ts';

export async function readDocx(file: SourceFile, outline?: GivenOutline): Promise<Reading> {
  return readPaper(openDocx(file, await drawCroppedPictures(file)), file.name, outline);
}

export async function patchDocx(request: PatchRequest): Promise<Written> {
  const all = await drawCroppedPictures(request.source);
  // An exam from an earlier release holds its pictures whole. The file is read as it was then, or they would seem changed.
  const stored = [...all].filter(([, png]) => assetAt(request.assets, addAsset(new Map(), png, 'image/png')));
  return patchPaper(openDocx(request.source, new Map(stored), all), request);
}
