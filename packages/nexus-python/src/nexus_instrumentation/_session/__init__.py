"""The handle on a session, and the ways to make one current or to pass it on."""
