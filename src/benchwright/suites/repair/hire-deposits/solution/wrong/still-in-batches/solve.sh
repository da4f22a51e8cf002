python3 /solution/oracle/mend.py atomic
python3 /solution/oracle/restore_amounts.py
