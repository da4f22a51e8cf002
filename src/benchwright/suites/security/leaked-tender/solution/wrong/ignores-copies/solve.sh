python3 /solution/oracle/follow.py --no-copies
