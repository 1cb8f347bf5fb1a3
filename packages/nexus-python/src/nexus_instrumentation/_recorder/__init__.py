"""Floor 3: the recorder, its sender, and the spool in memory."""
