import type { Limits, ModelRoles } from '../../../src/exam/hardening/settings.ts';

export function usesService(models: ModelRoles): boolean {
  return Object.values(models).some((model) => model?.kind === 'server');
}

/** A cap with no price would never be reached. */
export function isCapEnforceable(limits: Limits): boolean {
  return limits.maxCost === undefined || limits.price !== undefined;
}
