"""Teammates: their scripts, the conversation, negotiations, and work that is handed over."""
