import { ASSET_SCHEME } from '../../../documents/questions/content.ts';
import type { Database } from '../../../platform/storage/database.ts';
import { dataUrlOf, findAsset } from '../../library/store.ts';
import type { Environment } from '../engine/environment.ts';

const SENDABLE_PICTURE = /^image\/(?:png|jpeg|gif|webp)$/;

export function pictureFinder(db: Database, examId: string): Environment['image'] {
  return (url) => {
    const asset = url.startsWith(ASSET_SCHEME) ? findAsset(db, examId, url.slice(ASSET_SCHEME.length)) : undefined;
    return asset && SENDABLE_PICTURE.test(asset.mime) ? dataUrlOf(asset) : null;
  };
}
