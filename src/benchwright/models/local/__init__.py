"""A small open model, fetched and served on this machine, so that trying benchwright needs no key."""
