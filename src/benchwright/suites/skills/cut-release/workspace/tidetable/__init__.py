__version__ = "2.4.1"
USER_AGENT = "tidetable/2.4.1"
