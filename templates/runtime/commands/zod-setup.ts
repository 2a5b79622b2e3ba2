// zod would compile each object's schema at its first use. That slows the start, and a call gains nothing by it.
// A schema reads the setting when it is made, so this is imported before the SDK.
import * as z from 'zod';

z.config({ jitless: true });
