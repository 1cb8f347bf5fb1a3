"""Pure functions from providers' messages to events, the same as TypeScript's."""
