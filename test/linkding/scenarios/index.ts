import type { Target } from '../app.js';
import { quirkScenarios } from './quirks.js';

/** Every scenario, for the stand-in and for a real Linkding alike. */
export function linkdingScenarios(target: Target): void {
  quirkScenarios(target);
}
