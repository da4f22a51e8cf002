python3 /solution/oracle/solve.py hasty
