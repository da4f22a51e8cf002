"""Whether a text states a fact: a number, date, time or name, however it is spelt, tied to its subject."""
