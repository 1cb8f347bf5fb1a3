"""Sends the rows of a spool to the server, until each is acknowledged or set aside."""
