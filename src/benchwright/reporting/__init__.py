"""Showing results: terminal, HTML, viewer and exports."""
