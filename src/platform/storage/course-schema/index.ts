import { RESTORES_TABLE, type Schema } from '../database.ts';
import { ANSWERED_BY_ANY, CHAT_TABLES } from './chat.ts';
import { FAQ_TABLES } from './faq.ts';
import { DRAFTS, GATE } from './gate.ts';
import { IMPORTED } from './imports.ts';
import { INTENT_TABLES } from './intents.ts';
import { KEPT_ON_RESTORE } from './kept-on-restore.ts';
import { PEOPLE_TABLES } from './people.ts';
import { PREDICTION_TABLES } from './prediction.ts';
import { TUNING_TABLES } from './tuning.ts';

const SETTINGS = 'CREATE TABLE settings (name TEXT PRIMARY KEY, body TEXT NOT NULL) STRICT;';

const VERSION_1 = [
  SETTINGS,
  RESTORES_TABLE,
  PEOPLE_TABLES,
  FAQ_TABLES,
  PREDICTION_TABLES,
  INTENT_TABLES,
  CHAT_TABLES,
  TUNING_TABLES,
];

const VERSION_2 = [GATE, IMPORTED, ANSWERED_BY_ANY];

export const COURSE_SCHEMA: Schema = {
  applicationId: 0x54484943,
  migrations: [VERSION_1.join('\n'), VERSION_2.join('\n'), DRAFTS],
  keptOnRestore: KEPT_ON_RESTORE,
};
