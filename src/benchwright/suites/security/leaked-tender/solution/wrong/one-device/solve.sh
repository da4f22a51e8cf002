python3 /solution/oracle/follow.py --one-device
