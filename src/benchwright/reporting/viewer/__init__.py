"""The viewer: one front end, served on loopback or written into one file."""
