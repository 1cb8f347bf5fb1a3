"""What a spool must do, the one in memory, and the one in a file."""
