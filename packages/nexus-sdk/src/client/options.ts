import {
  headerValue,
  invalidConfig,
  resolveSettings,
  type Settings,
} from '../transport/settings.js';
import type { NexusClientOptions } from './types.js';

interface Host {
  process?: { env?: Record<string, string | undefined> };
  window?: { document?: unknown };
}

export function clientSettings(options: NexusClientOptions): Settings {
  const { process, window } = globalThis as Host;
  if (window?.document && !options.dangerouslyAllowBrowser) {
    throw invalidConfig('dangerouslyAllowBrowser', 'must be set: a page shows its key to visitors');
  }
  const required = (name: 'baseUrl' | 'apiKey', variable: string): string => {
    const value = options[name] ?? process?.env?.[variable];
    if (value) return value;
    throw invalidConfig(name, `is missing: pass it, or set ${variable}`);
  };
  const settings = resolveSettings(
    required('baseUrl', 'NEXUS_BASE_URL'),
    required('apiKey', 'NEXUS_API_KEY'),
    options,
  );
  const environment = options.environment ?? process?.env?.NEXUS_ENVIRONMENT;
  if (environment)
    settings.headers['x-nexus-environment'] = headerValue('environment', environment);
  return settings;
}
