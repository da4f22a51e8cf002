"""Planning episodes, running one, and scheduling many."""
