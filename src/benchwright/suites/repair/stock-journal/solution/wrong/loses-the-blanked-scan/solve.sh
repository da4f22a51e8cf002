python3 /solution/oracle/mend.py
