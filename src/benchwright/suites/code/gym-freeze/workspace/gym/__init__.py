class Refused(Exception):
    """The desk asked for something that the terms do not allow."""
