"""Floor 1: one deadline, retries and a bounded reader, over httpx2."""
