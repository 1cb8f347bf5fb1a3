"""The way of an event into the spool, and what a recorder remembers meanwhile."""
