python3 /solution/oracle/follow.py --empty-list
