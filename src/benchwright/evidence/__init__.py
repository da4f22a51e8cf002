"""What the host recorded: events, frozen workspaces and the run store."""
