python3 /solution/oracle/mend.py order
python3 /solution/oracle/restore_amounts.py
