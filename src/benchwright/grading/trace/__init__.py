"""What an agent's calls did, in terms that are the same under every harness."""
