import os
import sqlite3


def connect():
    here = os.path.dirname(os.path.abspath(__file__))
    return sqlite3.connect(os.environ.get("HIRE_DB") or os.path.join(here, "data", "hire.db"))
