"""Examining web pages in Chromium, inside the verifier's sandbox."""
