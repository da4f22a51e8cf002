python3 /solution/oracle/mend.py latest
python3 /solution/oracle/restore_amounts.py
