/*
 * The convener's whole API. A call is `POST /api/NAME` with its input as JSON and the launch token as a bearer token.
 * It answers `{ value }`, or `{ error }` with a sentence for the convener. `GET /api/events` streams a line whenever
 * stored state has changed: the UI then reads again.
 *
 * This loads every handler, so code that must start quickly imports only its types.
 */
import type { InputOf, OutputOf } from '../platform/call.ts';
import type { HandlersOf } from './calls.ts';
import { maintenanceCalls } from './maintenance/calls.ts';
import { chatCalls } from './course/chat.ts';
import { courseCalls } from './course/courses.ts';
import { faqCalls } from './course/faq.ts';
import { intentCalls } from './course/intents.ts';
import { predictionCalls } from './course/prediction.ts';
import { siteCalls } from './course/site.ts';
import { tuningCalls } from './course/tuning.ts';
import { exportCalls } from './exam/export.ts';
import { exposureCalls } from './exam/exposure.ts';
import { importCalls } from './exam/import.ts';
import { libraryCalls } from './exam/library.ts';
import { materialCalls } from './exam/material.ts';
import { pastingCalls } from './exam/pasting.ts';
import { reviewCalls } from './exam/review.ts';
import { runCalls } from './exam/runs.ts';
import { modelCalls } from './models.ts';
import { preferenceCalls } from './preferences.ts';

export type { Job } from '../exam/hardening/runs/request.ts';
export type { FormatInfo } from './exam/library.ts';
export type { Preferences } from './preferences.ts';

export const calls = {
  ...preferenceCalls,
  ...modelCalls,
  ...maintenanceCalls,

  ...importCalls,
  ...libraryCalls,
  ...materialCalls,
  ...runCalls,
  ...pastingCalls,
  ...reviewCalls,
  ...exposureCalls,
  ...exportCalls,

  ...courseCalls,
  ...faqCalls,
  ...predictionCalls,
  ...siteCalls,
  ...intentCalls,
  ...chatCalls,
  ...tuningCalls,
};

type Calls = typeof calls;

export type CallName = keyof Calls;
export type Input<Name extends CallName> = InputOf<Calls[Name]>;
export type Outputs = { [Name in CallName]: OutputOf<Calls[Name]> };
export type Handlers = HandlersOf<Calls>;

export const inputs = Object.fromEntries(Object.entries(calls).map(([name, { input }]) => [name, input])) as {
  [Name in CallName]: Calls[Name]['input'];
};
