python3 /solution/oracle/follow.py --old-names
