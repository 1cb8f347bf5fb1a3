"""What the rooms above share about threads, forks, finalizers and telling the user."""
