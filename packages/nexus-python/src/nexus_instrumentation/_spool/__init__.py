"""Floor 3: the spool on disk, in the format that all three SDKs share."""
